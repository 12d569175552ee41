#include "library/library.h"

#include <cuda.h>
#include <library_types.h>

bool library_enter_context(void) {
    CUcontext context = NULL;
    unsigned version;
    if (cuCtxGetCurrent(&context) == CUDA_SUCCESS && context &&
        cuCtxGetApiVersion(context, &version) == CUDA_SUCCESS)
        return true;
    // A context that is current but dead is a primary one whose device was reset.
    CUdevice device = 0;
    if (context) cuCtxGetDevice(&device);
    return cuInit(0) == CUDA_SUCCESS &&
           cuDevicePrimaryCtxRetain(&context, device) == CUDA_SUCCESS &&
           cuCtxSetCurrent(context) == CUDA_SUCCESS;
}

bool library_version_part(int property, int major, int minor, int patch, int *value) {
    if (!value || property < MAJOR_VERSION || property > PATCH_LEVEL) return false;
    *value = property == MAJOR_VERSION ? major : property == MINOR_VERSION ? minor : patch;
    return true;
}

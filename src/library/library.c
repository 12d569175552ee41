#include "library/library.h"

#include <cuda.h>
#include <library_types.h>

bool library_enter_context(void) {
    CUdevice device = 0;
    if (cuCtxGetDevice(&device) == CUDA_SUCCESS) return true;
    CUcontext context;
    return cuInit(0) == CUDA_SUCCESS &&
           cuDevicePrimaryCtxRetain(&context, device) == CUDA_SUCCESS &&
           cuCtxSetCurrent(context) == CUDA_SUCCESS;
}

bool library_version_part(int property, int major, int minor, int patch, int *value) {
    if (!value || property < MAJOR_VERSION || property > PATCH_LEVEL) return false;
    *value = property == MAJOR_VERSION ? major : property == MINOR_VERSION ? minor : patch;
    return true;
}

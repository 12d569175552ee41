// The launch calls of CUDA 3 and before, in which a function keeps its block shape and arguments.
#include <stdlib.h>
#include <string.h>

#include "cpu/module/module.h"

enum { STORED_PARAMETER_BYTES = 4096 };

CUresult cpu_cuFuncSetBlockShape(CUfunction function, int x, int y, int z) {
    TRY(function_resolve(&function, NULL));
    const ArchLimits *limit = &devices.arch->limits;
    REQUIRE(x > 0 && y > 0 && z > 0 && x <= limit->block.x && y <= limit->block.y &&
            z <= limit->block.z);
    memcpy(function->stored.block, (int[]){x, y, z}, sizeof function->stored.block);
    return CUDA_SUCCESS;
}

CUresult cpu_cuFuncSetSharedSize(CUfunction function, unsigned bytes) {
    TRY(function_resolve(&function, NULL));
    function->stored.shared_bytes = bytes;
    return CUDA_SUCCESS;
}

// The kernel's own declaration says how many bytes it takes.
CUresult cpu_cuParamSetSize(CUfunction function, unsigned bytes) {
    REQUIRE(bytes <= STORED_PARAMETER_BYTES);
    return function_resolve(&function, NULL);
}

CUresult cpu_cuParamSetv(CUfunction function, int offset, void *value, unsigned size) {
    TRY(function_resolve(&function, NULL));
    REQUIRE(offset >= 0 && (size_t)offset + size <= STORED_PARAMETER_BYTES && (value || !size));
    StoredLaunch *stored = &function->stored;
    if (!stored->parameters) stored->parameters = calloc(1, STORED_PARAMETER_BYTES);
    REQUIRE_OR(stored->parameters, OUT_OF_MEMORY);
    if (size) memcpy(stored->parameters + offset, value, size);
    return CUDA_SUCCESS;
}

CUresult cpu_cuParamSeti(CUfunction function, int offset, unsigned value) {
    return cpu_cuParamSetv(function, offset, &value, sizeof value);
}

CUresult cpu_cuParamSetf(CUfunction function, int offset, float value) {
    return cpu_cuParamSetv(function, offset, &value, sizeof value);
}

CUresult cpu_cuLaunchGridAsync(CUfunction function, int width, int height, CUstream stream) {
    TRY(function_resolve(&function, NULL));
    const StoredLaunch *stored = &function->stored;
    size_t size = STORED_PARAMETER_BYTES;
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, stored->parameters,
                     CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_END};
    return cpu_cuLaunchKernel(function, (unsigned)width, (unsigned)height, 1, stored->block[0],
                              stored->block[1], stored->block[2], stored->shared_bytes, stream,
                              NULL, extra);
}

CUresult cpu_cuLaunchGrid(CUfunction function, int width, int height) {
    return cpu_cuLaunchGridAsync(function, width, height, NULL);
}

CUresult cpu_cuLaunch(CUfunction function) { return cpu_cuLaunchGrid(function, 1, 1); }

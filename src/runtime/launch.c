#include "runtime/launch.h"

#include <string.h>

#include "base/arena.h"
#include "runtime/device_launches.h"
#include "runtime/modules.h"
#include "runtime/references.h"

static Status prepare(CUfunction *function, const void *kernel, size_t shared) {
    TRY(kernel_find(function, kernel));
    if (shared > UINT_MAX) return cudaErrorInvalidValue;
    return textures_refresh();
}

Status launch(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared,
              CUstream stream) {
    CUfunction function;
    TRY(prepare(&function, kernel, shared));
    if (may_launch_children(function))
        return launch_with_children(
            &(CUlaunchConfig){grid.x, grid.y, grid.z, block.x, block.y, block.z, shared, stream},
            function, arguments);
    return cuLaunchKernel(function, grid.x, grid.y, grid.z, block.x, block.y, block.z, shared,
                          stream, arguments, NULL);
}

Status launch_cooperative(const void *kernel, dim3 grid, dim3 block, void **arguments,
                          size_t shared, CUstream stream) {
    CUfunction function;
    TRY(prepare(&function, kernel, shared));
    return cuLaunchCooperativeKernel(function, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                                     shared, stream, arguments);
}

static CUlaunchConfig driver_config(const cudaLaunchConfig_t *config) {
    dim3 grid = config->gridDim, block = config->blockDim;
    return (CUlaunchConfig){grid.x,
                            grid.y,
                            grid.z,
                            block.x,
                            block.y,
                            block.z,
                            config->dynamicSmemBytes,
                            config->stream,
                            (CUlaunchAttribute *)config->attrs,
                            config->numAttrs};
}

Status launch_with_attributes(const cudaLaunchConfig_t *config, const void *kernel,
                              void **arguments, CUstream default_stream) {
    if (!config) return cudaErrorInvalidValue;
    CUfunction function;
    TRY(prepare(&function, kernel, config->dynamicSmemBytes));
    CUlaunchConfig converted = driver_config(config);
    if (!converted.hStream) converted.hStream = default_stream;
    if (may_launch_children(function)) return launch_with_children(&converted, function, arguments);
    return cuLaunchKernelEx(&converted, function, arguments, NULL);
}

static bool is_within(unsigned long long size, int limit) {
    CUdevice device;
    int most;
    return size && !cuCtxGetDevice(&device) &&
           !cuDeviceGetAttribute(&most, (CUdevice_attribute)limit, device) &&
           size <= (unsigned)most;
}

Status launch_status_in_cuda12(Status status, dim3 grid, dim3 block) {
    if (status != cudaErrorInvalidValue) return status;
    // The limits on these are numbered in a row.
    unsigned long long sizes[] = {
        1ULL * block.x * block.y * block.z, block.x, block.y, block.z, grid.x, grid.y, grid.z};
    for (unsigned i = 0; i < COUNT_OF(sizes); i++)
        if (!is_within(sizes[i], cudaDevAttrMaxThreadsPerBlock + i))
            return cudaErrorInvalidConfiguration;
    return status;
}

// Launches nest when an argument's evaluation launches too. The stack is a ring, so entries that
// exceptions leave behind are overwritten in time.
enum { MOST_NESTED = 32 };
static _Thread_local struct {
    struct Configuration {
        dim3 grid, block;
        size_t shared;
        CUstream stream;
    } ring[MOST_NESTED];
    unsigned top, depth;
} pending;

Status configuration_push(dim3 grid, dim3 block, size_t shared, CUstream stream) {
    pending.ring[pending.top++ % MOST_NESTED] = (struct Configuration){grid, block, shared, stream};
    if (pending.depth < MOST_NESTED) pending.depth++;
    return cudaSuccess;
}

Status configuration_pop(dim3 *grid, dim3 *block, size_t *shared, CUstream *stream) {
    // clang's stubs launch whatever this returns, so without a configuration they get an empty one.
    struct Configuration top = {0};
    if (pending.depth) top = pending.ring[--pending.top % MOST_NESTED];
    *grid = top.grid;
    *block = top.block;
    *shared = top.shared;
    *stream = top.stream;
    if (!pending.depth) return cudaErrorMissingConfiguration;
    pending.depth--;
    return cudaSuccess;
}

static _Thread_local struct {
    _Alignas(16) char bytes[4096]; // the limit for as long as these calls existed
    size_t size;
} laid_out;

Status argument_set(const void *value, size_t size, size_t offset) {
    if (!pending.depth) return cudaErrorMissingConfiguration;
    if (!value || offset > sizeof laid_out.bytes || size > sizeof laid_out.bytes - offset)
        return cudaErrorInvalidValue;
    memcpy(laid_out.bytes + offset, value, size);
    if (offset + size > laid_out.size) laid_out.size = offset + size;
    return cudaSuccess;
}

Status launch_configured(const void *kernel, CUstream default_stream) {
    size_t size = laid_out.size;
    laid_out.size = 0;
    struct Configuration c;
    CUfunction function;
    TRY(configuration_pop(&c.grid, &c.block, &c.shared, &c.stream));
    TRY(prepare(&function, kernel, c.shared));
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, laid_out.bytes, CU_LAUNCH_PARAM_BUFFER_SIZE,
                     &size, CU_LAUNCH_PARAM_END};
    return cuLaunchKernel(function, c.grid.x, c.grid.y, c.grid.z, c.block.x, c.block.y, c.block.z,
                          c.shared, c.stream ? c.stream : default_stream, NULL,
                          size ? extra : NULL);
}

Status kernel_attributes(struct cudaFuncAttributes *attributes, const void *kernel) {
    if (!attributes) return cudaErrorInvalidValue;
    CUfunction function;
    TRY(kernel_find(&function, kernel));
    int values[CU_FUNC_ATTRIBUTE_MAX] = {0};
    for (unsigned i = 0; i < COUNT_OF(values); i++) {
        Status status = cuFuncGetAttribute(&values[i], (CUfunction_attribute)i, function);
        // A device without clusters need not know their attributes.
        if (status && i < CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET) return status;
    }
    *attributes = (struct cudaFuncAttributes){
        .sharedSizeBytes = values[CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES],
        .constSizeBytes = values[CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES],
        .localSizeBytes = values[CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES],
        .maxThreadsPerBlock = values[CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK],
        .numRegs = values[CU_FUNC_ATTRIBUTE_NUM_REGS],
        .ptxVersion = values[CU_FUNC_ATTRIBUTE_PTX_VERSION],
        .binaryVersion = values[CU_FUNC_ATTRIBUTE_BINARY_VERSION],
        .cacheModeCA = values[CU_FUNC_ATTRIBUTE_CACHE_MODE_CA],
        .maxDynamicSharedSizeBytes = values[CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES],
        .preferredShmemCarveout = values[CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT],
        .clusterDimMustBeSet = values[CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET],
        .requiredClusterWidth = values[CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH],
        .requiredClusterHeight = values[CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT],
        .requiredClusterDepth = values[CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH],
        .clusterSchedulingPolicyPreference =
            values[CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE],
        .nonPortableClusterSizeAllowed =
            values[CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED],
    };
    return cudaSuccess;
}

// The driver's callback has no room for a closure.
static _Thread_local struct {
    size_t (*function)(void *closure, int block_size);
    void *closure;
} shared_callback;

static size_t call_shared_callback(int block_size) {
    return shared_callback.function(shared_callback.closure, block_size);
}

Status kernel_best_block_size(int *grid_size, int *block_size, const void *kernel,
                              size_t (*shared)(void *closure, int block_size), void *closure,
                              size_t fixed_shared, int limit, unsigned flags) {
    CUfunction function;
    TRY(kernel_find(&function, kernel));
    shared_callback.function = shared;
    shared_callback.closure = closure;
    return cuOccupancyMaxPotentialBlockSizeWithFlags(grid_size, block_size, function,
                                                     shared ? call_shared_callback : NULL,
                                                     fixed_shared, limit, flags);
}

Status kernel_cluster_occupancy(CUresult (*query)(int *, CUfunction, const CUlaunchConfig *),
                                int *answer, const void *kernel, const cudaLaunchConfig_t *config) {
    if (!config) return cudaErrorInvalidValue;
    CUfunction function;
    TRY(kernel_find(&function, kernel));
    CUlaunchConfig converted = driver_config(config);
    return query(answer, function, &converted);
}

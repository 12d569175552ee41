// Kernel launches: what a card checks, and each way of asking for one.
#include <stdlib.h>
#include <string.h>

#include "anywarp/launch_queue.h"
#include "cpu/graph/capture.h"
#include "cpu/watcher.h"
#include "ptx/ptx.h"

// A program that has not asked how many blocks fit was written for some real card.
enum { MULTIPROCESSORS_OF_A_LARGE_CARD = 148 };

static CUresult check_extent(const char *kernel, const char *what, const uint32_t size[3],
                             ArchExtent most) {
    if (size[0] - 1 < (uint32_t)most.x && size[1] - 1 < (uint32_t)most.y &&
        size[2] - 1 < (uint32_t)most.z)
        return CUDA_SUCCESS;
    return explain(CUDA_ERROR_INVALID_VALUE,
                   "cannot launch %s with a %s of %ux%ux%u: %s allows from 1x1x1 to %dx%dx%d",
                   kernel, what, size[0], size[1], size[2], device_description(), most.x, most.y,
                   most.z);
}

static CUresult check_block(CUfunction function, const uint32_t block[3]) {
    const ExecKernel *kernel = function->kernel;
    const ArchLimits *limit = &devices.arch->limits;
    TRY(check_extent(kernel->name, "block", block, limit->block));
    uint32_t threads = block[0] * block[1] * block[2];
    if (threads > (uint32_t)limit->threads_per_block)
        return explain(CUDA_ERROR_INVALID_VALUE,
                       "cannot launch %s with %u threads in a block: %s allows %d", kernel->name,
                       threads, device_description(), limit->threads_per_block);
    if (kernel->max_threads && threads > kernel->max_threads)
        return explain(
            CUDA_ERROR_INVALID_VALUE,
            "cannot launch %s with %u threads in a block: its __launch_bounds__ allow %u",
            kernel->name, threads, kernel->max_threads);
    const uint32_t *required = kernel->required_block;
    if (required[0] && (block[0] != required[0] || block[1] != MAX(required[1], 1) ||
                        block[2] != MAX(required[2], 1)))
        return explain(CUDA_ERROR_INVALID_VALUE,
                       "cannot launch %s with a block of %ux%ux%u: its .reqntid asks for %ux%ux%u",
                       kernel->name, block[0], block[1], block[2], required[0], MAX(required[1], 1),
                       MAX(required[2], 1));
    return CUDA_SUCCESS;
}

static CUresult check_shared(CUfunction function, uint32_t bytes) {
    if (bytes <= (uint32_t)function->max_dynamic_shared) return CUDA_SUCCESS;
    int optin = devices.arch->limits.shared_per_block_optin - (int)function->kernel->shared_bytes;
    return explain(
        CUDA_ERROR_INVALID_VALUE,
        "cannot launch %s with %u bytes of dynamic shared memory: on %s it has %d%s",
        function->kernel->name, bytes, device_description(), function->max_dynamic_shared,
        (int64_t)bytes <= optin ? "; raise cudaFuncAttributeMaxDynamicSharedMemorySize" : "");
}

static CUresult check_resource(const ExecKernel *kernel, const char *what, uint32_t bytes,
                               int most) {
    if (bytes <= (uint32_t)most) return CUDA_SUCCESS;
    return explain(CUDA_ERROR_INVALID_PTX,
                   "kernel %s uses %u bytes of %s, and %s has %d; use less, or a newer card",
                   kernel->name, bytes, what, device_description(), most);
}

// What the card's own compiler would refuse. Only the kernel that is at fault fails, when launched.
static CUresult check_fits_card(CUfunction function) {
    const ExecKernel *kernel = function->kernel;
    const ArchLimits *limit = &devices.arch->limits;
    TRY(check_resource(kernel, "static shared memory", kernel->shared_bytes,
                       limit->shared_per_block));
    TRY(check_resource(kernel, "constant memory", kernel->constant_bytes, limit->constant_memory));
    TRY(check_resource(kernel, "local memory", kernel->local_bytes, limit->local_per_thread));
    TRY(check_resource(kernel, "parameters", kernel->parameter_bytes, limit->parameter_bytes));
    PtxNeed need =
        ptx_kernel_need(ptx_find_function(exec_module_ptx(function->module->exec), kernel->name));
    if (card_meets_need(need.architecture)) return CUDA_SUCCESS;
    return explain(CUDA_ERROR_INVALID_PTX,
                   "kernel %s uses %s (%s), which needs sm_%u or newer, and this is %s; use a "
                   "newer card (--arch sm_%u), or do without",
                   kernel->name, need.feature, need.instruction->name, need.architecture,
                   device_description(), need.architecture);
}

static CUresult check_resident(CUfunction function, const ExecLaunch *launch) {
    TRY(device_require(ARCH_FIRST_WITH_COOPERATIVE_LAUNCH, "cooperative launches"));
    uint64_t multiprocessors = (uint64_t)device_multiprocessors();
    if (!devices.card && !function->occupancy_is_known)
        multiprocessors = MAX(multiprocessors, MULTIPROCESSORS_OF_A_LARGE_CARD);
    int threads = (int)(launch->block[0] * launch->block[1] * launch->block[2]);
    uint64_t room = multiprocessors * (uint64_t)function_blocks_per_multiprocessor(
                                          function, threads, launch->dynamic_shared_bytes);
    uint64_t blocks = (uint64_t)launch->grid[0] * launch->grid[1] * launch->grid[2];
    if (blocks <= room) return CUDA_SUCCESS;
    return explain(CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE,
                   "cannot launch %s cooperatively with %llu blocks: %s holds %llu at once",
                   launch->kernel->name, (unsigned long long)blocks, device_description(),
                   (unsigned long long)room);
}

static CUresult take_packed_arguments(ExecLaunch *launch, void **extra, void **padded) {
    const size_t *size = NULL;
    for (; extra && extra[0] != CU_LAUNCH_PARAM_END; extra += 2) {
        REQUIRE(extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER ||
                extra[0] == CU_LAUNCH_PARAM_BUFFER_SIZE);
        if (extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER)
            launch->parameters = extra[1];
        else
            size = extra[1];
    }
    size_t needed = launch->kernel->parameter_bytes;
    if (!needed) return CUDA_SUCCESS;
    REQUIRE(launch->parameters && size);
    if (*size >= needed) return CUDA_SUCCESS;
    *padded = calloc(1, needed);
    REQUIRE_OR(*padded, OUT_OF_MEMORY);
    launch->parameters = memcpy(*padded, launch->parameters, *size);
    return CUDA_SUCCESS;
}

// The runtime asks for the queue as it loads a module. Nothing else empties it.
static void warn_of_unread_queue(CUmodule module) {
    if (module->is_queue_noted) return;
    module->is_queue_noted = true;
    if (exec_module_variable(module->exec, __ANYWARP_LAUNCH_QUEUE_NAME))
        tell_user("this module launches kernels from the device, and they will not run: that needs "
                  "the runtime API's <<<...>>>, not cuLaunchKernel");
}

CUresult launch_prepare(ExecLaunch *launch, CUDA_KERNEL_NODE_PARAMS *params, bool cooperative,
                        void **padded) {
    *padded = NULL;
    if (!params->func) params->func = (CUfunction)params->kern;
    TRY(function_resolve(&params->func, params->ctx));
    CUfunction function = params->func;
    warn_of_unread_queue(function->module);
    *launch = (ExecLaunch){function->kernel,
                           {params->gridDimX, params->gridDimY, params->gridDimZ},
                           {params->blockDimX, params->blockDimY, params->blockDimZ},
                           params->sharedMemBytes,
                           cooperative,
                           params->kernelParams};
    if (devices.card && !function->fits_card) {
        TRY(check_fits_card(function));
        function->fits_card = true;
    }
    TRY(check_extent(launch->kernel->name, "grid", launch->grid, devices.arch->limits.grid));
    TRY(check_block(function, launch->block));
    TRY(check_shared(function, launch->dynamic_shared_bytes));
    if (cooperative) TRY(check_resident(function, launch));
    if (!params->kernelParams) return take_packed_arguments(launch, params->extra, padded);
    REQUIRE(!params->extra || params->extra[0] == CU_LAUNCH_PARAM_END);
    return CUDA_SUCCESS;
}

CUresult launch_queue(CUstream stream, CUfunction function, ExecLaunch launch) {
    Error error;
    if (watcher) watcher->launch(stream, function, &launch);
    return exec_queue_launch(stream->queue, &launch, &error) ? CUDA_SUCCESS : explain_error(&error);
}

static CUresult submit(CUDA_KERNEL_NODE_PARAMS *params, bool cooperative, CUstream stream) {
    TRY(stream_enter(&stream));
    params->ctx = stream->object.context;
    if (stream->capture)
        return capture_node(stream,
                            &(CUgraphNodeParams){CU_GRAPH_NODE_TYPE_KERNEL, .kernel = *params},
                            &(NodeExtras){.cooperative = cooperative});
    ExecLaunch launch;
    void *padded;
    CUresult status = launch_prepare(&launch, params, cooperative, &padded);
    if (!status && params->func->object.context != params->ctx)
        status = explain(CUDA_ERROR_INVALID_HANDLE,
                         "cannot launch %s: it was loaded in another context than the stream's",
                         launch.kernel->name);
    if (!status) status = launch_queue(stream, params->func, launch);
    free(padded);
    return status;
}

CUresult cpu_cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                            unsigned block_x, unsigned block_y, unsigned block_z,
                            unsigned shared_bytes, CUstream stream, void **arguments,
                            void **extra) {
    CUDA_KERNEL_NODE_PARAMS params = {function, grid_x,  grid_y,       grid_z,    block_x,
                                      block_y,  block_z, shared_bytes, arguments, extra};
    return submit(&params, false, stream);
}

CUresult cpu_cuLaunchCooperativeKernel(CUfunction function, unsigned grid_x, unsigned grid_y,
                                       unsigned grid_z, unsigned block_x, unsigned block_y,
                                       unsigned block_z, unsigned shared_bytes, CUstream stream,
                                       void **arguments) {
    CUDA_KERNEL_NODE_PARAMS params = {function, grid_x,  grid_y,       grid_z,   block_x,
                                      block_y,  block_z, shared_bytes, arguments};
    return submit(&params, true, stream);
}

// Attributes that let a GPU start work early are met by running it in order. So an event that would
// fire during the kernel fires after it.
CUresult cpu_cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction function, void **arguments,
                              void **extra) {
    REQUIRE(config && (config->attrs || !config->numAttrs));
    const CUlaunchAttribute *end = config->attrs + config->numAttrs;
    bool cooperative = false;
    for (const CUlaunchAttribute *attribute = config->attrs; attribute < end; attribute++) {
        const CUlaunchAttributeValue *value = &attribute->value;
        REQUIRE((unsigned)attribute->id <= CU_LAUNCH_ATTRIBUTE_NVLINK_UTIL_CENTRIC_SCHEDULING);
        if (attribute->id == CU_LAUNCH_ATTRIBUTE_COOPERATIVE) cooperative = value->cooperative;
        if (attribute->id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION &&
            (value->clusterDim.x | value->clusterDim.y | value->clusterDim.z) > 1)
            return explain(CUDA_ERROR_NOT_SUPPORTED,
                           "thread block clusters are not supported on the CPU device");
        if (attribute->id == CU_LAUNCH_ATTRIBUTE_DEVICE_UPDATABLE_KERNEL_NODE &&
            value->deviceUpdatableKernelNode.deviceUpdatable)
            return explain(CUDA_ERROR_NOT_SUPPORTED,
                           "device-updatable kernel nodes are not supported on the CPU device");
    }
    CUDA_KERNEL_NODE_PARAMS params = {function,          config->gridDimX,
                                      config->gridDimY,  config->gridDimZ,
                                      config->blockDimX, config->blockDimY,
                                      config->blockDimZ, config->sharedMemBytes,
                                      arguments,         extra};
    TRY(submit(&params, cooperative, config->hStream));
    for (const CUlaunchAttribute *attribute = config->attrs; attribute < end; attribute++)
        if (attribute->id == CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_EVENT ||
            attribute->id == CU_LAUNCH_ATTRIBUTE_LAUNCH_COMPLETION_EVENT)
            TRY(cpu_cuEventRecord(attribute->value.programmaticEvent.event, config->hStream));
    return CUDA_SUCCESS;
}

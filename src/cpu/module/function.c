// A function's attributes, and its occupancy on the card that the device imitates.
#include "base/arena.h"
#include "cpu/module/module.h"
#include "ptx/ptx.h"

enum { SHARED_GRANULE = 128 };

HandleKind function_handles = HANDLE_KIND(struct CUfunc_st);

CUresult function_resolve(CUfunction *function, CUcontext context) {
    if (!handle_is_live(&function_handles, *function))
        return kernel_resolve(function, (CUkernel)*function, context);
    return context_status((*function)->object.context);
}

int function_max_threads(CUfunction function) {
    const ExecKernel *kernel = function->kernel;
    int most = devices.arch->limits.threads_per_block;
    uint32_t required = kernel->required_block[0] * MAX(kernel->required_block[1], 1) *
                        MAX(kernel->required_block[2], 1);
    uint32_t bound = required ? required : kernel->max_threads;
    return bound ? MIN((int)bound, most) : most;
}

// Only a GPU's compiler knows the count. This is the most that leaves a multiprocessor full.
int function_registers(CUfunction function) {
    const ArchLimits *limit = &devices.arch->limits;
    int count = MIN(32, limit->registers_per_multiprocessor / limit->threads_per_multiprocessor);
    return function->kernel->max_registers ? MIN(count, (int)function->kernel->max_registers)
                                           : count;
}

static int target_of(CUfunction function) {
    return (int)exec_module_ptx(function->module->exec)->target;
}

CUresult cpu_cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
    TRY(function_resolve(&function, NULL));
    REQUIRE((unsigned)attribute < CU_FUNC_ATTRIBUTE_MAX);
#define IS(name, expression)                                                                       \
    case CU_FUNC_ATTRIBUTE_##name: return GIVE(value, (int)(expression))
    switch (attribute) {
        IS(MAX_THREADS_PER_BLOCK, function_max_threads(function));
        IS(SHARED_SIZE_BYTES, function->kernel->shared_bytes);
        IS(CONST_SIZE_BYTES, function->kernel->constant_bytes);
        IS(LOCAL_SIZE_BYTES, function->kernel->local_bytes);
        IS(NUM_REGS, function_registers(function));
        IS(PTX_VERSION, target_of(function));
        IS(BINARY_VERSION, devices.arch->number);
        IS(MAX_DYNAMIC_SHARED_SIZE_BYTES, function->max_dynamic_shared);
        IS(PREFERRED_SHARED_MEMORY_CARVEOUT, function->carveout);
    default: return GIVE(value, 0);
    }
}

CUresult cpu_cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
    TRY(function_resolve(&function, NULL));
    if (attribute == CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT) {
        REQUIRE(value >= CU_SHAREDMEM_CARVEOUT_DEFAULT &&
                value <= CU_SHAREDMEM_CARVEOUT_MAX_SHARED);
        function->carveout = value;
        return CUDA_SUCCESS;
    }
    if (attribute > CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET && attribute < CU_FUNC_ATTRIBUTE_MAX)
        return explain(CUDA_ERROR_NOT_SUPPORTED,
                       "thread block clusters are not supported on the CPU device");
    REQUIRE(attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES && value >= 0);
    int most = devices.arch->limits.shared_per_block_optin,
        fixed = (int)function->kernel->shared_bytes;
    if (value > most - fixed)
        return explain(CUDA_ERROR_INVALID_VALUE,
                       "kernel %s cannot have %d bytes of dynamic shared memory beside its %d "
                       "static ones: %s has %d for a block",
                       function->kernel->name, value, fixed, device_description(), most);
    function->max_dynamic_shared = value;
    return CUDA_SUCCESS;
}

CUresult cpu_cuFuncSetCacheConfig(CUfunction function, CUfunc_cache config) {
    REQUIRE((unsigned)config <= CU_FUNC_CACHE_PREFER_EQUAL);
    return function_resolve(&function, NULL);
}

CUresult cpu_cuFuncSetSharedMemConfig(CUfunction function, CUsharedconfig config) {
    REQUIRE((unsigned)config <= CU_SHARED_MEM_CONFIG_EIGHT_BYTE_BANK_SIZE);
    return function_resolve(&function, NULL);
}

CUresult cpu_cuFuncGetModule(CUmodule *module, CUfunction function) {
    TRY(function_resolve(&function, NULL));
    return GIVE(module, function->module);
}

CUresult cpu_cuFuncGetName(const char **name, CUfunction function) {
    TRY(function_resolve(&function, NULL));
    return GIVE(name, function->kernel->name);
}

CUresult cpu_cuFuncGetParamInfo(CUfunction function, size_t index, size_t *offset, size_t *size) {
    TRY(function_resolve(&function, NULL));
    REQUIRE(index < function->kernel->parameter_count);
    if (size) *size = function->kernel->parameters[index].size;
    return GIVE(offset, function->kernel->parameters[index].offset);
}

CUresult cpu_cuFuncLoad(CUfunction function) { return function_resolve(&function, NULL); }

CUresult cpu_cuFuncIsLoaded(CUfunctionLoadingState *state, CUfunction function) {
    TRY(function_resolve(&function, NULL));
    return GIVE(state, CU_FUNCTION_LOADING_STATE_LOADED);
}

int function_blocks_per_multiprocessor(CUfunction function, int threads, size_t dynamic_shared) {
    const ArchLimits *limit = &devices.arch->limits;
    if (threads > function_max_threads(function) ||
        dynamic_shared > (size_t)function->max_dynamic_shared)
        return 0;
    int blocks =
        MIN(limit->blocks_per_multiprocessor,
            limit->threads_per_multiprocessor / (int)align_up((uint64_t)threads, WARP_SIZE));
    size_t shared =
        align_up(function->kernel->shared_bytes + dynamic_shared + (size_t)limit->shared_reserved,
                 SHARED_GRANULE);
    return shared ? MIN(blocks, (int)((size_t)limit->shared_per_multiprocessor / shared)) : blocks;
}

static CUresult enter_occupancy(CUfunction *function, unsigned flags) {
    TRY(function_resolve(function, NULL));
    REQUIRE(flags <= CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE);
    (*function)->occupancy_is_known = true;
    return CUDA_SUCCESS;
}

CUresult cpu_cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, CUfunction function,
                                                                  int threads,
                                                                  size_t dynamic_shared,
                                                                  unsigned flags) {
    TRY(enter_occupancy(&function, flags));
    REQUIRE(threads > 0);
    return GIVE(blocks, function_blocks_per_multiprocessor(function, threads, dynamic_shared));
}

CUresult cpu_cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function,
                                                         int threads, size_t dynamic_shared) {
    return cpu_cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, function, threads,
                                                                    dynamic_shared, 0);
}

// The largest block among those that keep the most threads resident.
CUresult cpu_cuOccupancyMaxPotentialBlockSizeWithFlags(int *grid, int *block, CUfunction function,
                                                       CUoccupancyB2DSize shared_for,
                                                       size_t dynamic_shared, int thread_limit,
                                                       unsigned flags) {
    TRY(enter_occupancy(&function, flags));
    REQUIRE(grid && block && thread_limit >= 0);
    int most = function_max_threads(function), best_resident = 0;
    *grid = *block = 0;
    for (int threads = thread_limit ? MIN(thread_limit, most) : most; threads > 0;
         threads = (threads - 1) / WARP_SIZE * WARP_SIZE) {
        int blocks = function_blocks_per_multiprocessor(
            function, threads, shared_for ? shared_for(threads) : dynamic_shared);
        if (blocks * threads <= best_resident) continue;
        best_resident = blocks * threads;
        *block = threads;
        *grid = blocks * device_multiprocessors();
    }
    return CUDA_SUCCESS;
}

CUresult cpu_cuOccupancyMaxPotentialBlockSize(int *grid, int *block, CUfunction function,
                                              CUoccupancyB2DSize shared_for, size_t dynamic_shared,
                                              int thread_limit) {
    return cpu_cuOccupancyMaxPotentialBlockSizeWithFlags(grid, block, function, shared_for,
                                                         dynamic_shared, thread_limit, 0);
}

CUresult cpu_cuOccupancyAvailableDynamicSMemPerBlock(size_t *size, CUfunction function, int blocks,
                                                     int threads) {
    TRY(enter_occupancy(&function, 0));
    REQUIRE(blocks > 0 && threads > 0 &&
            blocks <= function_blocks_per_multiprocessor(function, threads, 0));
    const ArchLimits *limit = &devices.arch->limits;
    int share = limit->shared_per_multiprocessor / blocks / SHARED_GRANULE * SHARED_GRANULE;
    int available = share - limit->shared_reserved - (int)function->kernel->shared_bytes;
    return GIVE(size, (size_t)MIN(available, function->max_dynamic_shared));
}

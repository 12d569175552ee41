// A context's limits and cache settings.
#include "cpu/context.h"

_Static_assert((int)EXEC_LIMIT_STACK_BYTES == CU_LIMIT_STACK_SIZE &&
                   (int)EXEC_LIMIT_PRINTF_BYTES == CU_LIMIT_PRINTF_FIFO_SIZE &&
                   (int)EXEC_LIMIT_HEAP_BYTES == CU_LIMIT_MALLOC_HEAP_SIZE,
               "the executor's limits are the first of the API's");

void context_reset_limits(CUcontext context) {
    context->limits[CU_LIMIT_DEV_RUNTIME_SYNC_DEPTH] = 2;
    context->limits[CU_LIMIT_DEV_RUNTIME_PENDING_LAUNCH_COUNT] = 2048;
    context->limits[CU_LIMIT_MAX_L2_FETCH_GRANULARITY] = 64;
    context->limits[CU_LIMIT_PERSISTING_L2_CACHE_SIZE] = 0;
    context->cache_config = CU_FUNC_CACHE_PREFER_NONE;
    context->shared_config = CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE;
}

static bool is_executors(CUlimit limit) { return (unsigned)limit < EXEC_LIMIT_COUNT; }

static CUresult check_limit(CUlimit limit) {
    REQUIRE((unsigned)limit < CU_LIMIT_MAX);
    bool is_for_device_launches = limit == CU_LIMIT_DEV_RUNTIME_SYNC_DEPTH ||
                                  limit == CU_LIMIT_DEV_RUNTIME_PENDING_LAUNCH_COUNT;
    REQUIRE_OR(limit <= CU_LIMIT_PERSISTING_L2_CACHE_SIZE &&
                   device_has(is_for_device_launches ? ARCH_FIRST_WITH_DEVICE_LAUNCHES : 20),
               UNSUPPORTED_LIMIT);
    return CUDA_SUCCESS;
}

CUresult cpu_cuCtxGetLimit(size_t *value, CUlimit limit) {
    CUcontext context;
    TRY(context_enter(&context));
    TRY(check_limit(limit));
    return GIVE(value, is_executors(limit) ? exec_context_limit(context->exec, (ExecLimit)limit)
                                           : context->limits[limit]);
}

CUresult cpu_cuCtxSetLimit(CUlimit limit, size_t value) {
    CUcontext context;
    TRY(context_enter(&context));
    TRY(check_limit(limit));
    Error error;
    if (is_executors(limit) &&
        !exec_context_set_limit(context->exec, (ExecLimit)limit, value, &error))
        return explain_error(&error);
    REQUIRE(limit != CU_LIMIT_MAX_L2_FETCH_GRANULARITY || value <= 128);
    context->limits[limit] = value;
    return CUDA_SUCCESS;
}

CUresult cpu_cuCtxGetCacheConfig(CUfunc_cache *config) {
    CUcontext context;
    TRY(context_enter(&context));
    return GIVE(config, context->cache_config);
}

CUresult cpu_cuCtxSetCacheConfig(CUfunc_cache config) {
    CUcontext context;
    TRY(context_enter(&context));
    REQUIRE((unsigned)config <= CU_FUNC_CACHE_PREFER_EQUAL);
    context->cache_config = config;
    return CUDA_SUCCESS;
}

CUresult cpu_cuCtxGetSharedMemConfig(CUsharedconfig *config) {
    CUcontext context;
    TRY(context_enter(&context));
    return GIVE(config, context->shared_config);
}

CUresult cpu_cuCtxSetSharedMemConfig(CUsharedconfig config) {
    CUcontext context;
    TRY(context_enter(&context));
    REQUIRE((unsigned)config <= CU_SHARED_MEM_CONFIG_EIGHT_BYTE_BANK_SIZE);
    // Only Kepler's banks could be widened.
    if (config && devices.arch->number / 10 == 3) context->shared_config = config;
    return CUDA_SUCCESS;
}

CUresult cpu_cuCtxResetPersistingL2Cache(void) { return context_enter(NULL); }

CUresult cpu_cuCtxGetStreamPriorityRange(int *least, int *greatest) {
    TRY(context_enter(NULL));
    if (least) *least = 0;
    if (greatest) *greatest = device_greatest_priority();
    return CUDA_SUCCESS;
}

// The lives of contexts, primary and created.
#include "cpu/context.h"

#include "cpu/graph/capture.h"
#include "cpu/lock.h"
#include "cpu/memory/allocation.h"
#include "cpu/module/module.h"
#include "cpu/stream/event.h"
#include "cpu/stream/stream.h"
#include "cpu/texture/texture.h"

HandleKind context_handles = HANDLE_KIND(struct CUctx_st);
pthread_mutex_t contexts_lock = PTHREAD_MUTEX_INITIALIZER;
static CUcontext primaries[MAX_DEVICES];

CUresult context_resolve(CUcontext *context) {
    if (!*context) return context_enter(context);
    REQUIRE_OR(handle_is_live(&context_handles, *context), INVALID_CONTEXT);
    return context_status(*context);
}

static CUresult check_flags(unsigned flags) {
    unsigned schedule = flags & CU_CTX_SCHED_MASK;
    REQUIRE(flags <= CU_CTX_FLAGS_MASK && !(schedule & (schedule - 1)));
    return CUDA_SUCCESS;
}

static void deactivate(CUcontext context) {
    ExecContext *exec = context->exec;
    if (!exec) return;
    exec_context_wait(exec);
    streams_destroy_all(context);
    events_destroy_all(context);
    modules_unload_all(context);
    textures_destroy_all(context);
    arrays_destroy_all(context);
    allocations_free_all(context);
    handle_each (CUcontext, other, &context_handles, NULL) list_remove(&other->peers, context);
    list_free(&context->peers);
    context->exec = NULL;
    exec_context_destroy(exec);
}

static CUresult activate(CUcontext context) {
    context->exec = exec_context_create();
    REQUIRE_OR(context->exec, OUT_OF_MEMORY);
    context->object.id = handle_unique_id();
    context_reset_limits(context);
    CUresult status = stream_create(&context->legacy_stream, context, EXEC_QUEUE_LEGACY);
    if (status) deactivate(context);
    return status;
}

CUresult cpu_cuCtxCreate_v2(CUcontext *out, unsigned flags, CUdevice device) {
    TRY(device_check(device));
    TRY(check_flags(flags));
    REQUIRE(out);
    HOLD(&contexts_lock);
    CUcontext context = handle_new(&context_handles, NULL);
    REQUIRE_OR(context, OUT_OF_MEMORY);
    context->device = device;
    context->flags = flags;
    context->references = 1;
    CUresult status = activate(context);
    if (!status) status = cpu_cuCtxPushCurrent(context);
    if (!status) return GIVE(out, context);
    deactivate(context);
    handle_delete(&context_handles, context);
    return status;
}

CUresult cpu_cuCtxCreate_v1(CUcontext *context, unsigned flags, CUdevice device) {
    return cpu_cuCtxCreate_v2(context, flags, device);
}

CUresult cpu_cuCtxCreate_v3(CUcontext *context, CUexecAffinityParam *affinity, int count,
                            unsigned flags, CUdevice device) {
    if (affinity && count > 0)
        return explain(
            CUDA_ERROR_UNSUPPORTED_EXEC_AFFINITY,
            "the CPU device has no execution affinity; ANYWARP_THREADS limits its workers");
    return cpu_cuCtxCreate_v2(context, flags, device);
}

CUresult cpu_cuCtxCreate(CUcontext *context, CUctxCreateParams *params, unsigned flags,
                         CUdevice device) {
    if (!params) return cpu_cuCtxCreate_v2(context, flags, device);
    if (params->cigParams)
        return explain(CUDA_ERROR_NOT_SUPPORTED,
                       "the CPU device cannot share a context with graphics");
    return cpu_cuCtxCreate_v3(context, params->execAffinityParams, params->numExecAffinityParams,
                              flags, device);
}

static CUresult release_created(CUcontext context, bool all_references) {
    REQUIRE(context);
    HOLD(&contexts_lock);
    REQUIRE_OR(handle_is_live(&context_handles, context) && !context->is_primary, INVALID_CONTEXT);
    if (!all_references && --context->references) return CUDA_SUCCESS;
    deactivate(context);
    context_pop_if_current(context);
    handle_delete(&context_handles, context);
    return CUDA_SUCCESS;
}

CUresult cpu_cuCtxDestroy(CUcontext context) { return release_created(context, true); }

CUresult cpu_cuCtxDetach(CUcontext context) {
    REQUIRE_OR(context && context == current_context, INVALID_CONTEXT);
    if (context->is_primary) return cpu_cuDevicePrimaryCtxRelease(context->device);
    return release_created(context, false);
}

CUresult cpu_cuCtxAttach(CUcontext *context, unsigned flags) {
    REQUIRE(context && !flags);
    TRY(context_enter(context));
    HOLD(&contexts_lock);
    (*context)->references++;
    return CUDA_SUCCESS;
}

// The caller holds the lock.
static CUresult find_primary(CUcontext *context, CUdevice device) {
    TRY(device_check(device));
    if (!primaries[device]) {
        primaries[device] = handle_new(&context_handles, NULL);
        REQUIRE_OR(primaries[device], OUT_OF_MEMORY);
        primaries[device]->device = device;
        primaries[device]->is_primary = true;
    }
    return GIVE(context, primaries[device]);
}

CUresult cpu_cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
    HOLD(&contexts_lock);
    TRY(find_primary(context, device));
    if (!(*context)->exec) TRY(activate(*context));
    (*context)->references++;
    return CUDA_SUCCESS;
}

CUresult cpu_cuDevicePrimaryCtxRelease(CUdevice device) {
    CUcontext context;
    HOLD(&contexts_lock);
    TRY(find_primary(&context, device));
    REQUIRE_OR(context->references, INVALID_CONTEXT);
    if (!--context->references) deactivate(context);
    return CUDA_SUCCESS;
}

CUresult cpu_cuDevicePrimaryCtxReset(CUdevice device) {
    CUcontext context;
    HOLD(&contexts_lock);
    TRY(find_primary(&context, device));
    deactivate(context);
    context->flags = 0;
    return CUDA_SUCCESS;
}

CUresult cpu_cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *active) {
    CUcontext context;
    HOLD(&contexts_lock);
    TRY(find_primary(&context, device));
    TRY(GIVE(flags, context->flags));
    return GIVE(active, context->exec != NULL);
}

CUresult cpu_cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags) {
    CUcontext context;
    HOLD(&contexts_lock);
    TRY(find_primary(&context, device));
    TRY(check_flags(flags));
    context->flags = flags;
    return CUDA_SUCCESS;
}

CUresult cpu_cuCtxSetFlags(unsigned flags) {
    CUcontext context;
    TRY(context_enter(&context));
    TRY(check_flags(flags));
    context->flags = flags;
    return CUDA_SUCCESS;
}

// Queries of a context's identity still work after a fault.
static CUresult identify(CUcontext *context) {
    CUresult status = context_resolve(context);
    bool is_gone =
        status == CUDA_ERROR_INVALID_CONTEXT || status == CUDA_ERROR_CONTEXT_IS_DESTROYED;
    return is_gone ? status : CUDA_SUCCESS;
}

CUresult cpu_cuCtxGetFlags(unsigned *flags) {
    CUcontext context = NULL;
    TRY(identify(&context));
    return GIVE(flags, context->flags);
}

CUresult cpu_cuCtxGetDevice_v2(CUdevice *device, CUcontext context) {
    if (!context) context = current_context;
    REQUIRE_OR(context, INVALID_CONTEXT);
    if (!handle_is_live(&context_handles, context) || !context->is_primary) TRY(identify(&context));
    return GIVE(device, context->device);
}

CUresult cpu_cuCtxGetDevice(CUdevice *device) { return cpu_cuCtxGetDevice_v2(device, NULL); }

CUresult cpu_cuCtxGetId(CUcontext context, unsigned long long *id) {
    TRY(identify(&context));
    return GIVE(id, context->object.id);
}

CUresult cpu_cuCtxGetApiVersion(CUcontext context, unsigned *version) {
    TRY(identify(&context));
    return GIVE(version, 3020);
}

CUresult cpu_cuCtxSynchronize_v2(CUcontext context) {
    TRY(context_resolve(&context));
    TRY(capture_forbid_context_wait(context));
    return (CUresult)exec_context_wait(context->exec);
}

CUresult cpu_cuCtxSynchronize(void) { return cpu_cuCtxSynchronize_v2(NULL); }

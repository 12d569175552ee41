#include "cpu/stream/stream.h"

#include "cpu/graph/capture.h"

HandleKind stream_handles = HANDLE_KIND(struct CUstream_st);
_Thread_local bool null_stream_is_per_thread;

// The per-thread stream that this thread used last. Its address is the thread's token.
static _Thread_local CUstream own_stream;

CUresult stream_create(CUstream *out, CUcontext context, ExecQueueKind kind) {
    ExecQueue *queue = exec_queue_create(context->exec, kind);
    REQUIRE_OR(queue, OUT_OF_MEMORY);
    CUstream stream = handle_new(&stream_handles, context);
    if (!stream) {
        exec_queue_destroy(queue);
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    stream->queue = queue;
    stream->kind = kind;
    stream->hints.sync_policy = CU_SYNC_POLICY_AUTO;
    return GIVE(out, stream);
}

static void destroy(CUstream stream) {
    if (stream->capture) capture_abandon(stream);
    exec_queue_destroy(stream->queue);
    handle_delete(&stream_handles, stream);
}

void streams_destroy_all(CUcontext context) {
    handle_each (CUstream, stream, &stream_handles, context) destroy(stream);
}

void streams_destroy_per_thread(void) {
    if (!own_stream) return;
    pthread_mutex_lock(&contexts_lock);
    handle_each (CUstream, stream, &stream_handles, NULL)
        if (stream->thread == &own_stream) destroy(stream);
    pthread_mutex_unlock(&contexts_lock);
    own_stream = NULL;
}

static bool is_own(CUstream stream, CUcontext context) {
    return stream->object.id && stream->object.context == context && stream->thread == &own_stream;
}

static CUresult find_own_stream(CUcontext context) {
    if (own_stream && is_own(own_stream, context)) return CUDA_SUCCESS;
    handle_each (CUstream, stream, &stream_handles, context)
        if (is_own(stream, context)) {
            own_stream = stream;
            return CUDA_SUCCESS;
        }
    TRY(stream_create(&own_stream, context, EXEC_QUEUE_BLOCKING));
    own_stream->thread = &own_stream;
    thread_needs_cleanup();
    return CUDA_SUCCESS;
}

CUresult stream_resolve(CUstream *stream) {
    if ((uintptr_t)*stream > (uintptr_t)CU_STREAM_PER_THREAD) {
        REQUIRE_OR(handle_is_live(&stream_handles, *stream), INVALID_HANDLE);
        return context_status((*stream)->object.context);
    }
    CUcontext context;
    TRY(context_enter(&context));
    if (*stream ? *stream == CU_STREAM_LEGACY : !null_stream_is_per_thread) {
        *stream = context->legacy_stream;
        return CUDA_SUCCESS;
    }
    TRY(find_own_stream(context));
    *stream = own_stream;
    return CUDA_SUCCESS;
}

CUresult stream_enter(CUstream *stream) {
    TRY(stream_resolve(stream));
    return captures_in_progress ? capture_admit(*stream) : CUDA_SUCCESS;
}

static int clamp_priority(int priority) {
    return MAX(device_greatest_priority(), MIN(priority, 0));
}

CUresult cpu_cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority) {
    CUcontext context;
    TRY(context_enter(&context));
    REQUIRE(stream && flags <= CU_STREAM_NON_BLOCKING);
    TRY(stream_create(stream, context, flags ? EXEC_QUEUE_INDEPENDENT : EXEC_QUEUE_BLOCKING));
    (*stream)->hints.priority = clamp_priority(priority);
    return CUDA_SUCCESS;
}

CUresult cpu_cuStreamCreate(CUstream *stream, unsigned flags) {
    return cpu_cuStreamCreateWithPriority(stream, flags, 0);
}

CUresult cpu_cuStreamDestroy(CUstream stream) {
    REQUIRE_OR(handle_is_live(&stream_handles, stream), INVALID_HANDLE);
    TRY(context_status(stream->object.context));
    destroy(stream);
    return CUDA_SUCCESS;
}

static CUresult enter_to_observe(CUstream *stream) {
    TRY(stream_enter(stream));
    TRY(capture_forbid(*stream));
    return capture_forbid_unsafe_call();
}

CUresult cpu_cuStreamSynchronize(CUstream stream) {
    TRY(enter_to_observe(&stream));
    return (CUresult)exec_queue_wait(stream->queue);
}

CUresult cpu_cuStreamQuery(CUstream stream) {
    TRY(enter_to_observe(&stream));
    REQUIRE_OR(exec_queue_is_idle(stream->queue), NOT_READY);
    return context_status(stream->object.context);
}

CUresult cpu_cuStreamGetFlags(CUstream stream, unsigned *flags) {
    TRY(stream_resolve(&stream));
    return GIVE(flags, stream->kind == EXEC_QUEUE_INDEPENDENT ? CU_STREAM_NON_BLOCKING
                                                              : CU_STREAM_DEFAULT);
}

CUresult cpu_cuStreamGetPriority(CUstream stream, int *priority) {
    TRY(stream_resolve(&stream));
    return GIVE(priority, stream->hints.priority);
}

CUresult cpu_cuStreamGetId(CUstream stream, unsigned long long *id) {
    TRY(stream_resolve(&stream));
    return GIVE(id, stream->object.id);
}

CUresult cpu_cuStreamGetCtx(CUstream stream, CUcontext *context) {
    TRY(stream_resolve(&stream));
    return GIVE(context, stream->object.context);
}

CUresult cpu_cuStreamGetCtx_v2(CUstream stream, CUcontext *context, CUgreenCtx *green) {
    if (green) *green = NULL;
    return cpu_cuStreamGetCtx(stream, context);
}

CUresult cpu_cuStreamGetDevice(CUstream stream, CUdevice *device) {
    TRY(stream_resolve(&stream));
    return GIVE(device, stream->object.context->device);
}

CUresult launch_hint_get(const LaunchHints *hints, CUlaunchAttributeID id,
                         CUlaunchAttributeValue *value) {
    REQUIRE(value);
    switch (id) {
    case CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW: value->accessPolicyWindow = hints->window; break;
    case CU_LAUNCH_ATTRIBUTE_PRIORITY: value->priority = hints->priority; break;
    case CU_LAUNCH_ATTRIBUTE_SYNCHRONIZATION_POLICY: value->syncPolicy = hints->sync_policy; break;
    case CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN: value->memSyncDomain = hints->domain; break;
    case CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP:
        value->memSyncDomainMap = hints->domain_map;
        break;
    case CU_LAUNCH_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT:
        value->sharedMemCarveout = hints->carveout;
        break;
    default: return CUDA_ERROR_INVALID_VALUE;
    }
    return CUDA_SUCCESS;
}

CUresult launch_hint_set(LaunchHints *hints, CUlaunchAttributeID id,
                         const CUlaunchAttributeValue *value) {
    REQUIRE(value);
    switch (id) {
    case CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW: hints->window = value->accessPolicyWindow; break;
    case CU_LAUNCH_ATTRIBUTE_PRIORITY: hints->priority = clamp_priority(value->priority); break;
    case CU_LAUNCH_ATTRIBUTE_SYNCHRONIZATION_POLICY: hints->sync_policy = value->syncPolicy; break;
    case CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN: hints->domain = value->memSyncDomain; break;
    case CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP:
        hints->domain_map = value->memSyncDomainMap;
        break;
    case CU_LAUNCH_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT:
        hints->carveout = value->sharedMemCarveout;
        break;
    default: return CUDA_ERROR_INVALID_VALUE;
    }
    return CUDA_SUCCESS;
}

CUresult cpu_cuStreamGetAttribute(CUstream stream, CUstreamAttrID id, CUstreamAttrValue *value) {
    TRY(stream_resolve(&stream));
    return launch_hint_get(&stream->hints, id, value);
}

CUresult cpu_cuStreamSetAttribute(CUstream stream, CUstreamAttrID id,
                                  const CUstreamAttrValue *value) {
    TRY(stream_resolve(&stream));
    return launch_hint_set(&stream->hints, id, value);
}

CUresult cpu_cuStreamCopyAttributes(CUstream to, CUstream from) {
    TRY(stream_resolve(&to));
    TRY(stream_resolve(&from));
    to->hints = from->hints;
    return CUDA_SUCCESS;
}

#include "cpu/stream/event.h"

#include "cpu/graph/capture.h"
#include "cpu/lock.h"

static HandleKind event_handles = HANDLE_KIND(struct CUevent_st);
// One thread may record an event while another waits for it.
static pthread_mutex_t markers_lock = PTHREAD_MUTEX_INITIALIZER;

CUresult event_check(CUevent event) {
    REQUIRE_OR(handle_is_live(&event_handles, event), INVALID_HANDLE);
    return context_status(event->object.context);
}

static void release_at_scope_end(ExecMarker **marker) { exec_marker_release(*marker); }

static ExecMarker *retain_marker(CUevent event) {
    if (event->counts) return shared_event_marker(event);
    HOLD(&markers_lock);
    return event->marker ? exec_marker_retain(event->marker) : NULL;
}

#define MARKER_OF(name, event)                                                                     \
    __attribute__((cleanup(release_at_scope_end))) ExecMarker *name = retain_marker(event)

static void set_marker(CUevent event, ExecMarker *marker) {
    HOLD(&markers_lock);
    exec_marker_release(event->marker);
    event->marker = marker;
    event->capture_id = 0;
}

CUresult event_record(CUevent event, CUstream stream) {
    if (event->counts) return shared_event_record(event, stream);
    Error error;
    ExecMarker *marker = exec_queue_mark(stream->queue, &error);
    if (!marker) return explain_error(&error);
    set_marker(event, marker);
    return CUDA_SUCCESS;
}

CUresult event_await(CUevent event, CUstream stream) {
    MARKER_OF(marker, event);
    Error error;
    if (marker && !exec_queue_await(stream->queue, marker, &error)) return explain_error(&error);
    return CUDA_SUCCESS;
}

static void destroy(CUevent event) {
    if (event->counts) shared_event_close(event);
    set_marker(event, NULL);
    list_free(&event->capture_frontier);
    handle_delete(&event_handles, event);
}

void events_destroy_all(CUcontext context) {
    handle_each (CUevent, event, &event_handles, context) destroy(event);
}

CUresult cpu_cuEventCreate(CUevent *event, unsigned flags) {
    CUcontext context;
    TRY(context_enter(&context));
    REQUIRE(event &&
            !(flags & ~(CU_EVENT_BLOCKING_SYNC | CU_EVENT_DISABLE_TIMING | CU_EVENT_INTERPROCESS)));
    REQUIRE(!(flags & CU_EVENT_INTERPROCESS) || flags & CU_EVENT_DISABLE_TIMING);
    *event = handle_new(&event_handles, context);
    REQUIRE_OR(*event, OUT_OF_MEMORY);
    (*event)->flags = flags;
    return CUDA_SUCCESS;
}

CUresult cpu_cuEventDestroy(CUevent event) {
    TRY(event_check(event));
    destroy(event);
    return CUDA_SUCCESS;
}

CUresult cpu_cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned flags) {
    TRY(stream_enter(&stream));
    TRY(event_check(event));
    REQUIRE(flags <= CU_EVENT_RECORD_EXTERNAL);
    REQUIRE_OR(event->object.context == stream->object.context, INVALID_HANDLE);
    if (!flags)
        return stream->capture ? capture_record_event(stream, event) : event_record(event, stream);
    REQUIRE_OR(stream->capture, ILLEGAL_STATE);
    return capture_node(
        stream, &(CUgraphNodeParams){CU_GRAPH_NODE_TYPE_EVENT_RECORD, .eventRecord = {event}},
        NULL);
}

CUresult cpu_cuEventRecord(CUevent event, CUstream stream) {
    return cpu_cuEventRecordWithFlags(event, stream, CU_EVENT_RECORD_DEFAULT);
}

CUresult cpu_cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
    TRY(stream_enter(&stream));
    TRY(event_check(event));
    REQUIRE(flags <= CU_EVENT_WAIT_EXTERNAL);
    if (flags) {
        REQUIRE_OR(stream->capture, ILLEGAL_STATE);
        return capture_node(
            stream, &(CUgraphNodeParams){CU_GRAPH_NODE_TYPE_WAIT_EVENT, .eventWait = {event}},
            NULL);
    }
    if (stream->capture || event->capture_id) return capture_await_event(stream, event);
    return event_await(event, stream);
}

static CUresult enter_to_observe(CUevent event) {
    TRY(event_check(event));
    return event->capture_id ? capture_forbid_event(event) : capture_forbid_unsafe_call();
}

CUresult cpu_cuEventQuery(CUevent event) {
    TRY(enter_to_observe(event));
    MARKER_OF(marker, event);
    REQUIRE_OR(!marker || exec_marker_is_reached(marker), NOT_READY);
    return event_check(event);
}

CUresult cpu_cuEventSynchronize(CUevent event) {
    TRY(enter_to_observe(event));
    CUcontext context = event->object.context;
    MARKER_OF(marker, event);
    if (marker) exec_marker_wait(marker);
    return context_status(context);
}

CUresult cpu_cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
    REQUIRE(milliseconds);
    TRY(enter_to_observe(start));
    TRY(enter_to_observe(end));
    MARKER_OF(first, start);
    MARKER_OF(last, end);
    REQUIRE_OR(first && last && !((start->flags | end->flags) & CU_EVENT_DISABLE_TIMING),
               INVALID_HANDLE);
    REQUIRE_OR(exec_marker_is_reached(first) && exec_marker_is_reached(last), NOT_READY);
    int64_t nanoseconds = (int64_t)(exec_marker_time(last) - exec_marker_time(first));
    return GIVE(milliseconds, (float)((double)nanoseconds / 1e6));
}

// The legacy stream waits for the blocking streams by itself, and they for it.
CUresult cpu_cuCtxRecordEvent(CUcontext context, CUevent event) {
    TRY(context_resolve(&context));
    TRY(event_check(event));
    TRY(capture_forbid_context_wait(context));
    handle_each (CUstream, stream, &stream_handles, context) {
        if (stream->kind != EXEC_QUEUE_INDEPENDENT) continue;
        TRY(event_record(event, stream));
        TRY(event_await(event, context->legacy_stream));
    }
    return event_record(event, context->legacy_stream);
}

CUresult cpu_cuCtxWaitEvent(CUcontext context, CUevent event) {
    TRY(context_resolve(&context));
    TRY(enter_to_observe(event));
    TRY(capture_forbid_context_wait(context));
    handle_each (CUstream, stream, &stream_handles, context)
        if (stream->kind != EXEC_QUEUE_BLOCKING) TRY(event_await(event, stream));
    return CUDA_SUCCESS;
}

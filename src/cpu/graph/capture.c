#include "cpu/graph/capture.h"

#include <stdlib.h>

#include "cpu/lock.h"
#include "cpu/stream/event.h"

typedef struct Capture {
    uint64_t id;
    CUgraph graph;
    bool owns_graph, is_invalid;
    CUstreamCaptureMode mode;
    pthread_t thread;
    List streams; // the first is where it began
} Capture;

_Atomic int captures_in_progress;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static List captures;
static _Thread_local CUstreamCaptureMode thread_mode;

static CUresult invalidate(Capture *capture, CUresult status) {
    if (status) capture->is_invalid = true;
    return status;
}

static CUresult join(Capture *capture, CUstream stream) {
    TRY(list_push(&capture->streams, stream));
    stream->capture = capture;
    return CUDA_SUCCESS;
}

static void leave(CUstream stream) {
    stream->capture = NULL;
    list_free(&stream->capture_frontier);
}

static void finish(Capture *capture, bool keeps_graph) {
    list_each (CUstream, stream, &capture->streams) leave(stream);
    if (capture->owns_graph && !keeps_graph) graph_destroy(capture->graph);
    list_remove(&captures, capture);
    captures_in_progress = (int)captures.count;
    list_free(&capture->streams);
    free(capture);
}

static CUresult begin(CUstream stream, CUgraph graph, const CUgraphNode *dependencies, size_t count,
                      CUstreamCaptureMode mode) {
    TRY(stream_resolve(&stream));
    REQUIRE((unsigned)mode <= CU_STREAM_CAPTURE_MODE_RELAXED);
    REQUIRE_OR(stream->kind != EXEC_QUEUE_LEGACY, STREAM_CAPTURE_UNSUPPORTED);
    HOLD(&lock);
    REQUIRE_OR(!stream->capture, ILLEGAL_STATE);
    Capture *capture = malloc(sizeof *capture);
    REQUIRE_OR(capture, OUT_OF_MEMORY);
    *capture = (Capture){handle_unique_id(), graph, .mode = mode, .thread = pthread_self()};
    CUresult status = graph ? CUDA_SUCCESS : cpu_cuGraphCreate(&capture->graph, 0);
    capture->owns_graph = !graph && !status;
    if (!status) status = join(capture, stream);
    if (!status) status = list_merge(&stream->capture_frontier, dependencies, count);
    if (!status) status = list_push(&captures, capture);
    if (status) finish(capture, false);
    captures_in_progress = (int)captures.count;
    return status;
}

CUresult cpu_cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
    return begin(stream, NULL, NULL, 0, mode);
}

CUresult cpu_cuStreamBeginCaptureToGraph(CUstream stream, CUgraph graph,
                                         const CUgraphNode *dependencies,
                                         const CUgraphEdgeData *data, size_t count,
                                         CUstreamCaptureMode mode) {
    (void)data;
    TRY(nodes_check(graph, dependencies, count));
    return begin(stream, graph, dependencies, count, mode);
}

// Whether the last work of every other stream leads to the first stream.
static bool is_joined(const Capture *capture) {
    CUstream origin = capture->streams.at[0];
    list_each (CUstream, stream, &capture->streams)
        list_each (CUgraphNode, node, &stream->capture_frontier)
            if (!node->dependents.count && !list_has(&origin->capture_frontier, node)) return false;
    return true;
}

CUresult cpu_cuStreamEndCapture(CUstream stream, CUgraph *graph) {
    TRY(stream_resolve(&stream));
    HOLD(&lock);
    Capture *capture = stream->capture;
    if (graph) *graph = NULL;
    REQUIRE_OR(capture, ILLEGAL_STATE);
    if (stream != capture->streams.at[0])
        return invalidate(capture, CUDA_ERROR_STREAM_CAPTURE_UNMATCHED);
    REQUIRE_OR(capture->mode == CU_STREAM_CAPTURE_MODE_RELAXED ||
                   pthread_equal(capture->thread, pthread_self()),
               STREAM_CAPTURE_WRONG_THREAD);
    CUresult status = capture->is_invalid ? CUDA_ERROR_STREAM_CAPTURE_INVALIDATED : CUDA_SUCCESS;
    if (!status && !is_joined(capture)) status = CUDA_ERROR_STREAM_CAPTURE_UNJOINED;
    if (!status && graph) *graph = capture->graph;
    finish(capture, !status && graph);
    return status;
}

void capture_abandon(CUstream stream) {
    HOLD(&lock);
    Capture *capture = stream->capture;
    if (stream == capture->streams.at[0]) {
        finish(capture, false);
        return;
    }
    list_remove(&capture->streams, stream);
    leave(stream);
}

CUresult capture_node(CUstream stream, CUgraphNodeParams *params, const NodeExtras *extras) {
    HOLD(&lock);
    Capture *capture = stream->capture;
    REQUIRE_OR(capture, STREAM_CAPTURE_INVALIDATED);
    List *frontier = &stream->capture_frontier;
    CUgraphNode node;
    TRY(invalidate(capture, graph_add(&node, capture->graph, (CUgraphNode *)frontier->at,
                                      frontier->count, params, extras)));
    node->hints = stream->hints;
    frontier->count = 0;
    return invalidate(capture, list_push(frontier, node));
}

CUresult capture_record_event(CUstream stream, CUevent event) {
    HOLD(&lock);
    REQUIRE_OR(stream->capture, STREAM_CAPTURE_INVALIDATED);
    event->capture_id = stream->capture->id;
    event->capture_frontier.count = 0;
    return list_merge(&event->capture_frontier, stream->capture_frontier.at,
                      stream->capture_frontier.count);
}

// Null if it has ended.
static Capture *capture_of(CUevent event) {
    list_each (Capture *, capture, &captures)
        if (capture->id == event->capture_id) return capture;
    return NULL;
}

CUresult capture_await_event(CUstream stream, CUevent event) {
    HOLD(&lock);
    Capture *capture = capture_of(event);
    if (!capture && event->capture_id) return CUDA_ERROR_INVALID_VALUE;
    if (!capture)
        return event->marker && stream->capture
                   ? invalidate(stream->capture, CUDA_ERROR_STREAM_CAPTURE_ISOLATION)
                   : CUDA_SUCCESS;
    if (stream->kind == EXEC_QUEUE_LEGACY)
        return invalidate(capture, CUDA_ERROR_STREAM_CAPTURE_IMPLICIT);
    if (stream->capture && stream->capture != capture)
        return invalidate(capture, invalidate(stream->capture, CUDA_ERROR_STREAM_CAPTURE_MERGE));
    if (!stream->capture) TRY(join(capture, stream));
    return list_merge(&stream->capture_frontier, event->capture_frontier.at,
                      event->capture_frontier.count);
}

// A capture that has a stream of the context, or with `only_blocking` a blocking one.
static Capture *capture_in(CUcontext context, bool only_blocking) {
    list_each (Capture *, capture, &captures)
        list_each (CUstream, stream, &capture->streams)
            if (stream->object.context == context &&
                (!only_blocking || stream->kind == EXEC_QUEUE_BLOCKING))
                return capture;
    return NULL;
}

static Capture *capture_blocking(CUstream stream) {
    return stream->kind == EXEC_QUEUE_LEGACY ? capture_in(stream->object.context, true) : NULL;
}

static CUresult forbid(Capture *capture, CUresult status) {
    return capture ? invalidate(capture, status) : CUDA_SUCCESS;
}

CUresult capture_admit(CUstream stream) {
    HOLD(&lock);
    REQUIRE_OR(!stream->capture || !stream->capture->is_invalid, STREAM_CAPTURE_INVALIDATED);
    return forbid(capture_blocking(stream), CUDA_ERROR_STREAM_CAPTURE_IMPLICIT);
}

CUresult capture_forbid(CUstream stream) {
    if (!captures_in_progress) return CUDA_SUCCESS;
    HOLD(&lock);
    return forbid(stream->capture, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
}

CUresult capture_forbid_event(CUevent event) {
    HOLD(&lock);
    Capture *capture = capture_of(event);
    return capture ? invalidate(capture, CUDA_ERROR_CAPTURED_EVENT) : CUDA_ERROR_INVALID_VALUE;
}

CUresult capture_forbid_context_wait(CUcontext context) {
    if (!captures_in_progress) return CUDA_SUCCESS;
    HOLD(&lock);
    return forbid(capture_in(context, false), CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
}

CUresult capture_forbid_unsafe_call(void) {
    if (!captures_in_progress || thread_mode == CU_STREAM_CAPTURE_MODE_RELAXED) return CUDA_SUCCESS;
    HOLD(&lock);
    list_each (Capture *, capture, &captures) {
        bool objects = pthread_equal(capture->thread, pthread_self())
                           ? capture->mode != CU_STREAM_CAPTURE_MODE_RELAXED
                           : capture->mode == CU_STREAM_CAPTURE_MODE_GLOBAL &&
                                 thread_mode == CU_STREAM_CAPTURE_MODE_GLOBAL;
        if (objects) return invalidate(capture, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
    }
    return CUDA_SUCCESS;
}

CUresult cpu_cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode *mode) {
    REQUIRE(mode && (unsigned)*mode <= CU_STREAM_CAPTURE_MODE_RELAXED);
    CUstreamCaptureMode previous = thread_mode;
    thread_mode = *mode;
    return GIVE(mode, previous);
}

CUresult cpu_cuStreamGetCaptureInfo(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id,
                                    CUgraph *graph, const CUgraphNode **dependencies,
                                    const CUgraphEdgeData **data, size_t *count) {
    TRY(stream_resolve(&stream));
    REQUIRE(dependencies || !data);
    HOLD(&lock);
    REQUIRE_OR(!capture_blocking(stream), STREAM_CAPTURE_IMPLICIT);
    Capture *capture = stream->capture;
    if (!capture) return GIVE(status, CU_STREAM_CAPTURE_STATUS_NONE);
    if (id) *id = capture->id;
    if (graph) *graph = capture->graph;
    if (dependencies) *dependencies = (const CUgraphNode *)stream->capture_frontier.at;
    if (count) *count = stream->capture_frontier.count;
    // Null is how every call that takes edge data spells "all default".
    if (data) *data = NULL;
    return GIVE(status, capture->is_invalid ? CU_STREAM_CAPTURE_STATUS_INVALIDATED
                                            : CU_STREAM_CAPTURE_STATUS_ACTIVE);
}

CUresult cpu_cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status) {
    return cpu_cuStreamGetCaptureInfo(stream, status, NULL, NULL, NULL, NULL, NULL);
}

CUresult cpu_cuStreamUpdateCaptureDependencies(CUstream stream, CUgraphNode *dependencies,
                                               const CUgraphEdgeData *data, size_t count,
                                               unsigned flags) {
    (void)data;
    TRY(stream_enter(&stream));
    REQUIRE(flags <= CU_STREAM_SET_CAPTURE_DEPENDENCIES);
    HOLD(&lock);
    REQUIRE_OR(stream->capture, ILLEGAL_STATE);
    TRY(nodes_check(stream->capture->graph, dependencies, count));
    if (flags) stream->capture_frontier.count = 0;
    return list_merge(&stream->capture_frontier, dependencies, count);
}

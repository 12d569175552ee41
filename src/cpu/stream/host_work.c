// Host functions in streams: the program's callbacks, and the work of our own libraries.
#include <stdlib.h>
#include <string.h>

#include "cpu/graph/capture.h"
#include "cpu/watcher.h"
#include "driver/extensions.h"
#include "exec/checker.h"

typedef struct HostCall {
    CUhostFn function;
    void *data;
    _Alignas(16) char copy[];
} HostCall;

static void run_host_call(void *data, ErrorCode fault) {
    HostCall *call = data;
    if (!fault) call->function(call->data);
    free(call);
}

static CUresult queue_or_free(ExecQueue *queue, ExecHostFunction *function, void *data) {
    Error error;
    if (exec_queue_call(queue, function, data, &error)) return CUDA_SUCCESS;
    free(data);
    return explain_error(&error);
}

static CUresult queue_call(ExecQueue *queue, CUhostFn function, void *data, size_t size,
                           CUstream watched) {
    HostCall *call = malloc(sizeof *call + size);
    REQUIRE_OR(call, OUT_OF_MEMORY);
    call->function = function;
    call->data = size ? memcpy(call->copy, data, size) : data;
    if (checker) checker->calling(queue, data, size);
    if (watched && watcher) watcher->host_call(watched, function);
    return queue_or_free(queue, run_host_call, call);
}

CUresult queue_host_call(ExecQueue *queue, CUhostFn function, void *data, size_t size) {
    return queue_call(queue, function, data, size, NULL);
}

CUresult stream_host_call(CUstream stream, CUhostFn function, void *data, size_t size) {
    return queue_call(stream->queue, function, data, size, stream);
}

static CUresult submit(CUstream stream, CUhostFn function, void *data, size_t size) {
    TRY(stream_enter(&stream));
    REQUIRE(function);
    if (!stream->capture) return stream_host_call(stream, function, data, size);
    CUgraphNodeParams params = {CU_GRAPH_NODE_TYPE_HOST, .host = {function, data}};
    return capture_node(stream, &params, &(NodeExtras){.host_data_size = size});
}

CUresult cpu_cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data) {
    return submit(stream, function, data, 0);
}

CUresult anywarp_enqueue(CUstream stream, void (*run)(void *arguments), const void *arguments,
                         size_t size) {
    return submit(stream, run, (void *)arguments, size);
}

typedef struct Callback {
    CUstreamCallback function;
    CUstream handle;
    void *data;
} Callback;

static void run_callback(void *data, ErrorCode fault) {
    Callback *callback = data;
    callback->function(callback->handle, (CUresult)fault, callback->data);
    free(callback);
}

CUresult cpu_cuStreamAddCallback(CUstream handle, CUstreamCallback function, void *data,
                                 unsigned flags) {
    CUstream stream = handle;
    TRY(stream_enter(&stream));
    REQUIRE(function && !flags);
    TRY(capture_forbid(stream));
    Callback *callback = malloc(sizeof *callback);
    REQUIRE_OR(callback, OUT_OF_MEMORY);
    *callback = (Callback){function, handle, data};
    return queue_or_free(stream->queue, run_callback, callback);
}

typedef struct Loop {
    void (*body)(void *context, size_t index);
    void *context;
} Loop;

static void run_loop(const void *data, uint64_t begin, uint64_t end) {
    const Loop *loop = data;
    for (uint64_t index = begin; index < end; index++) loop->body(loop->context, index);
}

// Loops run in a context of their own, since a caller on a worker has no current one.
static ExecContext *loop_context;
static void create_loop_context(void) { loop_context = exec_context_create(); }

void anywarp_parallel_for(size_t count, void (*body)(void *context, size_t index), void *context) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_loop_context);
    Loop loop = {body, context};
    Error error;
    ExecQueue *queue =
        count > 1 && loop_context ? exec_queue_create(loop_context, EXEC_QUEUE_INDEPENDENT) : NULL;
    if (!queue || !exec_queue_parallel(queue, run_loop, &loop, sizeof loop, count, true, &error))
        run_loop(&loop, 0, count);
    if (queue) exec_queue_destroy(queue);
}

unsigned anywarp_worker_count(void) { return exec_thread_count(); }

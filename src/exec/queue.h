// Ordered, asynchronous queues of work. Work of one queue runs in order, and different queues make
// progress together. A thread that waits for work helps to run it.
//
// Functions that queue work copy their arguments. They return false, with `error` filled in, if
// nothing was queued. After a fault, queued work is dropped, but markers are still reached and host
// functions still called.
#ifndef ANYWARP_EXEC_QUEUE_H
#define ANYWARP_EXEC_QUEUE_H

#include "exec/module.h"
#include "jit/abi.h"

typedef struct ExecQueue ExecQueue;
typedef struct ExecMarker ExecMarker;

typedef enum ExecQueueKind {
    EXEC_QUEUE_INDEPENDENT,
    EXEC_QUEUE_BLOCKING, // its work waits for earlier work of the context's legacy queue
    EXEC_QUEUE_LEGACY,   // its work waits for earlier work of the blocking ones; one a context
} ExecQueueKind;

// Null if memory is exhausted.
ExecQueue *exec_queue_create(ExecContext *context, ExecQueueKind kind);
// Returns at once. What it holds still runs.
void exec_queue_destroy(ExecQueue *queue);

// Both take in the work that new work of this queue would wait for.
bool exec_queue_is_idle(ExecQueue *queue);
ErrorCode exec_queue_wait(ExecQueue *queue); // returns the sticky fault

// The caller has checked the shape against the device's limits: no dimension is zero, and a block
// has at most 1024 threads.
typedef struct ExecLaunch {
    const ExecKernel *kernel;
    uint32_t grid[3], block[3];
    uint32_t dynamic_shared_bytes;
    bool cooperative;
    void *const *arguments; // a pointer to each parameter's value; or, if that is null,
    const void *parameters; // kernel->parameter_bytes bytes, laid out already
    uint32_t probes;        // the instrumentation to add, which calls `probe`
    Probe *probe;
    void *probe_state;
} ExecLaunch;

// Compiles first, on the calling thread, if this kernel is new in this block shape.
bool exec_queue_launch(ExecQueue *queue, const ExecLaunch *launch, Error *error);

// Calls `function` on a worker, with the sticky fault. It may block without stalling other queues.
typedef void ExecHostFunction(void *data, ErrorCode fault);
bool exec_queue_call(ExecQueue *queue, ExecHostFunction *function, void *data, Error *error);

// Calls `function` on the workers, for ranges that together cover [0, count), with a copy of the
// `size` bytes at `data`. With `wait`, returns when it is done, which is cheaper than a later wait.
typedef void ExecRangeFunction(const void *data, uint64_t begin, uint64_t end);
bool exec_queue_parallel(ExecQueue *queue, ExecRangeFunction *function, const void *data,
                         size_t size, uint64_t count, bool wait, Error *error);

// `depth` slices of `height` rows of `width` bytes. Height and depth are 1 for a plain range.
typedef struct ExecExtent {
    size_t width, height, depth;
} ExecExtent;

typedef struct ExecRegion {
    void *start;
    size_t row_pitch, slice_pitch; // in bytes
} ExecRegion;

bool exec_queue_copy(ExecQueue *queue, ExecRegion to, ExecRegion from, ExecExtent extent, bool wait,
                     Error *error);
// Repeats the low `value_bytes` (1, 2 or 4) bytes of `value`. The width is a multiple of that.
bool exec_queue_fill(ExecQueue *queue, ExecRegion to, ExecExtent extent, uint32_t value,
                     uint32_t value_bytes, bool wait, Error *error);

// Follows one launch, copy, fill or call.
typedef struct ExecObserver {
    // Called once, when the work is done or dropped. It must not call the executor.
    void (*finish)(struct ExecObserver *observer);
    uint64_t start_ns; // when a thread took the work up; 0 if none did
} ExecObserver;

// Applies to the next work that this thread queues.
void exec_observe_next_work(ExecObserver *observer);

// A marker is one point in one queue, reached when all before it is done. It is counted by
// reference, starts with one, and may outlive its queue and its context. Null on failure.
ExecMarker *exec_queue_mark(ExecQueue *queue, Error *error);
// Later work of `queue` waits for the marker, which may be another context's.
bool exec_queue_await(ExecQueue *queue, ExecMarker *marker, Error *error);

ExecMarker *exec_marker_retain(ExecMarker *marker);
void exec_marker_release(ExecMarker *marker); // accepts null
bool exec_marker_is_reached(const ExecMarker *marker);
void exec_marker_wait(ExecMarker *marker);
// When it was reached, in nanoseconds of CLOCK_MONOTONIC; 0 until then.
uint64_t exec_marker_time(const ExecMarker *marker);

#endif

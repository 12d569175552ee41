// Streams: the executor's queues behind handles, and the default ones.
#ifndef ANYWARP_CPU_STREAM_STREAM_H
#define ANYWARP_CPU_STREAM_STREAM_H

#include "cpu/context.h"
#include "exec/queue.h"

// Hints to a GPU's scheduler and caches, which are kept only to be read back.
typedef struct LaunchHints {
    CUaccessPolicyWindow window;
    int priority;
    CUsynchronizationPolicy sync_policy;
    CUlaunchMemSyncDomain domain;
    CUlaunchMemSyncDomainMap domain_map;
    unsigned carveout;
} LaunchHints;

CUresult launch_hint_get(const LaunchHints *hints, CUlaunchAttributeID id,
                         CUlaunchAttributeValue *value);
CUresult launch_hint_set(LaunchHints *hints, CUlaunchAttributeID id,
                         const CUlaunchAttributeValue *value);

struct CUstream_st {
    Object object;
    ExecQueue *queue;
    ExecQueueKind kind;
    const void *thread;      // for a per-thread default stream, a token of its thread
    struct Capture *capture; // while set, work goes into a graph
    List capture_frontier;   // the nodes that the next one captured will depend on
    LaunchHints hints;
};

extern HandleKind stream_handles;
// Set during a call through a _ptsz or _ptds entry point.
extern _Thread_local bool null_stream_is_per_thread;

// Replaces a handle by its stream, and fails on its context's sticky error.
CUresult stream_resolve(CUstream *stream);
// The same, for a call that adds work or waits, which a capture elsewhere may forbid.
CUresult stream_enter(CUstream *stream);

CUresult stream_create(CUstream *out, CUcontext context, ExecQueueKind kind);
void streams_destroy_all(CUcontext context);
void streams_destroy_per_thread(void);

// How often a host function looks at memory that it waits for.
enum { POLL_MICROSECONDS = 20 };

// Queues function(data), or with a `size`, function(a copy of that many bytes at data).
CUresult queue_host_call(ExecQueue *queue, CUhostFn function, void *data, size_t size);
// The same, for work that the program asked for, which tools see.
CUresult stream_host_call(CUstream stream, CUhostFn function, void *data, size_t size);

CUresult memory_operations_check(const CUDA_BATCH_MEM_OP_NODE_PARAMS *batch);
CUresult memory_operations_queue(CUstream stream, const CUDA_BATCH_MEM_OP_NODE_PARAMS *batch);

#endif

// Events shared between processes. Such an event is two counts in shared memory: of its recordings,
// and of those that have been reached.
#include <unistd.h>

#include "base/arena.h"
#include "cpu/memory/blocks.h"
#include "cpu/memory/ipc.h"
#include "cpu/stream/event.h"

typedef struct EventCounts {
    _Atomic uint64_t recorded, reached;
} EventCounts;

typedef struct Recording {
    EventCounts *counts;
    uint64_t number;
    ExecContext *context;
} Recording;

static void announce(void *data) {
    const Recording *recording = data;
    _Atomic uint64_t *reached = &recording->counts->reached;
    uint64_t seen = *reached;
    while (seen < recording->number &&
           !atomic_compare_exchange_weak(reached, &seen, recording->number))
        continue;
}

CUresult shared_event_record(CUevent event, CUstream stream) {
    Recording recording = {event->counts, ++event->counts->recorded};
    return queue_host_call(stream->queue, announce, &recording, sizeof recording);
}

static void watch(void *data) {
    const Recording *recording = data;
    while (recording->counts->reached < recording->number &&
           !exec_context_fault(recording->context))
        usleep(POLL_MICROSECONDS);
}

ExecMarker *shared_event_marker(CUevent event) {
    Recording recording = {event->counts, event->counts->recorded, event->object.context->exec};
    if (recording.counts->reached >= recording.number) return NULL;
    ExecQueue *queue = exec_queue_create(recording.context, EXEC_QUEUE_INDEPENDENT);
    Error error;
    ExecMarker *marker = queue && !queue_host_call(queue, watch, &recording, sizeof recording)
                             ? exec_queue_mark(queue, &error)
                             : NULL;
    if (queue) exec_queue_destroy(queue);
    if (!marker) watch(&recording);
    return marker;
}

static Range range_of(EventCounts *counts) { return (Range){address_of(counts), sizeof *counts}; }

void shared_event_close(CUevent event) {
    exec_context_wait(event->object.context->exec);
    if (event->counts_block.size)
        block_give_back(event->counts_block, CU_DEVICE_CPU);
    else
        ipc_unmap(range_of(event->counts));
}

CUresult cpu_cuIpcGetEventHandle(CUipcEventHandle *handle, CUevent event) {
    TRY(event_check(event));
    REQUIRE(handle && event->flags & CU_EVENT_INTERPROCESS);
    if (!event->counts) {
        if (event->marker) exec_marker_wait(event->marker);
        // The counts get a page to themselves, so that exporting it disturbs no neighbour.
        size_t page = (size_t)getpagesize();
        TRY(block_take(&event->counts_block, 2 * page, CU_DEVICE_CPU));
        event->counts = pointer_of(align_up(event->counts_block.start, page));
        *event->counts = (EventCounts){0};
    }
    REQUIRE(event->counts_block.size);
    return ipc_export(handle->reserved, range_of(event->counts));
}

CUresult cpu_cuIpcOpenEventHandle(CUevent *event, CUipcEventHandle handle) {
    Range range;
    TRY(ipc_map(&range, handle.reserved));
    CUresult status = cpu_cuEventCreate(event, CU_EVENT_INTERPROCESS | CU_EVENT_DISABLE_TIMING);
    if (status)
        ipc_unmap(range);
    else
        (*event)->counts = pointer_of(range.start);
    return status;
}

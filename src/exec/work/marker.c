// A marker is a task with nothing to run. It is reached when its queue lets go of it.
#include <stdatomic.h>
#include <stdlib.h>

#include "exec/checker.h"
#include "exec/device/output.h"
#include "exec/host.h"
#include "exec/work/order.h"

struct ExecMarker {
    Task task; // its queue lives at least until the marker is reached
    _Atomic uint32_t references;
    _Atomic uint64_t time;
};

static void reach(Task *task) {
    ExecMarker *marker = (ExecMarker *)task;
    atomic_store(&marker->time, monotonic_ns());
    exec_marker_release(marker);
}

static const TaskKind marker_kind = {.release = reach};

ExecMarker *exec_queue_mark(ExecQueue *queue, Error *error) {
    ExecMarker *marker = task_new(&marker_kind, sizeof *marker, error);
    if (!marker) return NULL;
    atomic_init(&marker->references, 2); // the caller's and the queue's
    if (queue_submit(queue, &marker->task, false, error)) return marker;
    exec_marker_release(marker);
    return NULL;
}

bool exec_queue_await(ExecQueue *queue, ExecMarker *marker, Error *error) {
    pool_lock();
    if (checker) checker->following(queue, marker->task.ticket);
    bool queued = exec_marker_time(marker) ||
                  queue_follow(queue, marker->task.queue, marker->task.ticket, error);
    pool_unlock_after_submit();
    return queued;
}

ExecMarker *exec_marker_retain(ExecMarker *marker) {
    atomic_fetch_add(&marker->references, 1);
    return marker;
}

void exec_marker_release(ExecMarker *marker) {
    if (marker && atomic_fetch_sub(&marker->references, 1) == 1) free(marker);
}

uint64_t exec_marker_time(const ExecMarker *marker) { return atomic_load(&marker->time); }

bool exec_marker_is_reached(const ExecMarker *marker) {
    if (!exec_marker_time(marker)) return false;
    if (checker) {
        pool_lock();
        checker->following(NULL, marker->task.ticket);
        pool_unlock();
    }
    output_flush();
    return true;
}

void exec_marker_wait(ExecMarker *marker) {
    pool_lock();
    if (checker) checker->following(NULL, marker->task.ticket);
    if (!exec_marker_time(marker)) queue_wait_for(marker->task.queue, marker->task.ticket);
    pool_unlock();
    output_flush();
}

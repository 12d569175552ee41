#include "check/watch/streams.h"

#include "exec/work/order.h"

enum { TASKS_KEPT = 4096 };

// Under the pool's lock. All the host's threads share a clock, as their own order is not seen.
static Clock queues[TRACKS], host_clock, all_work, work_of_kind[EXEC_QUEUE_LEGACY + 1];
static bool has_blocked[TRACKS];
static struct {
    uint64_t ticket;
    Clock clock;
} markers[TASKS_KEPT];
static _Thread_local Work *expected;

static void join(Clock *clock, const Clock *other) {
    for (unsigned i = 0; i < TRACKS; i++)
        if (other->tickets[i] > clock->tickets[i]) clock->tickets[i] = other->tickets[i];
}

// What new work of the queue comes after.
static Clock *catch_up(const ExecQueue *queue) {
    Clock *clock = &queues[queue->number % TRACKS];
    join(clock, &host_clock);
    if (queue->kind != EXEC_QUEUE_INDEPENDENT) join(clock, &work_of_kind[EXEC_QUEUE_LEGACY]);
    if (queue->kind == EXEC_QUEUE_LEGACY) join(clock, &work_of_kind[EXEC_QUEUE_BLOCKING]);
    return clock;
}

void streams_expect(Work *work) { expected = work; }

void streams_queuing(const ExecQueue *queue, const Task *task, uint64_t ticket) {
    const uint32_t track = queue->number % TRACKS;
    Clock *clock = catch_up(queue);
    clock->tickets[track] = all_work.tickets[track] = ticket;
    join(&work_of_kind[queue->kind], clock);
    // A host function can wait for anything, and tell the host that it has run.
    if (task->kind->may_block) {
        has_blocked[track] = true;
        join(&host_clock, &all_work);
    }
    if (!task->kind->run) {
        markers[ticket % TASKS_KEPT].ticket = ticket;
        markers[ticket % TASKS_KEPT].clock = *clock;
    }
    if (!expected) return;
    expected->clock = *clock;
    expected->ticket = ticket;
    expected->track = track;
    expected->is_ordered = has_blocked[track];
    expected = NULL;
}

void streams_following(const ExecQueue *queue, uint64_t marker_ticket) {
    const size_t slot = marker_ticket % TASKS_KEPT;
    Clock *clock = queue ? catch_up(queue) : &host_clock;
    join(clock, markers[slot].ticket == marker_ticket ? &markers[slot].clock : &all_work);
    if (queue) join(&work_of_kind[queue->kind], clock);
}

void streams_drained(const ExecQueue *queue) {
    join(&host_clock, queue ? catch_up(queue) : &all_work);
}

History history;

void history_add(Work *work) {
    static uint64_t next_block = 1;
    work->first_block = next_block;
    next_block += work->block_count;
    history.works[history.count++ % HISTORY_LENGTH] = *work;
}

const Work *history_launch_of(uint64_t block) {
    for (uint64_t age = 1; age <= HISTORY_LENGTH && age <= history.count; age++) {
        const Work *work = &history.works[(history.count - age) % HISTORY_LENGTH];
        if (block - work->first_block < work->block_count) return work;
    }
    return NULL;
}

void history_forget(const ExecModule *module) {
    for (Work *work = history.works; work < history.works + HISTORY_LENGTH; work++)
        if (work->kernel && work->kernel->module == module) *work = (Work){0};
}

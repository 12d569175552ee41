#include "exec/work/order.h"

#include <stdlib.h>

#include "exec/checker.h"
#include "exec/context_state.h"
#include "exec/device/output.h"
#include "exec/work/thread.h"

// Past this many tasks a submitter waits, as it does on a GPU, so that memory stays bounded.
enum { LONGEST_QUEUE = 1 << 15 };

enum { WAITER_SPINS, WAITER_SLEEPS, WAITER_DONE };

// A thread, or another queue, that waits for a queue to finish its tasks up to a ticket.
typedef struct Waiter {
    struct Waiter *next;
    uint64_t ticket;
    ExecQueue *follower; // null for a thread
    _Atomic uint32_t state;
} Waiter;

// Holds its queue up until `leader` is far enough.
typedef struct Gate {
    Task task;
    ExecQueue *leader;
    Waiter waiter;
} Gate;

static ExecQueue *busy_queues;
static uint64_t last_ticket;

static void release_queue(ExecQueue *queue) {
    if (!--queue->references) free(queue);
}

static void release_gate(Task *task) {
    release_queue(((Gate *)task)->leader);
    free(task);
}

static const TaskKind gate_kind = {.release = release_gate};

static _Thread_local ExecObserver *next_observer __attribute__((tls_model("initial-exec")));

void exec_observe_next_work(ExecObserver *observer) { next_observer = observer; }

void *task_new(const TaskKind *kind, size_t size, Error *error) {
    ExecObserver *observer = next_observer;
    next_observer = NULL;
    Task *task = calloc(1, size);
    if (!task) {
        if (observer) observer->finish(observer);
        error_set(error, ERROR_OUT_OF_MEMORY, "out of host memory");
        return NULL;
    }
    task->kind = kind;
    task->observer = observer;
    task->vacancies = kind->run != NULL;
    return task;
}

void release_task(Task *task) {
    if (task->observer) task->observer->finish(task->observer);
    if (task->kind->release)
        task->kind->release(task);
    else
        free(task);
}

static bool has_finished(const ExecQueue *queue, uint64_t ticket) {
    return !queue->head || queue->head->ticket > ticket;
}

static void add_waiter(ExecQueue *queue, Waiter *waiter) {
    waiter->next = queue->waiters;
    queue->waiters = waiter;
}

static void pop(ExecQueue *queue) {
    Task *task = queue->head;
    queue->head = task->next;
    queue->length--;
    release_task(task);
}

// Sets the first task going. False if it has nothing to do or to wait for.
static bool start_head(ExecQueue *queue) {
    Task *task = queue->head;
    if (task->kind == &gate_kind) {
        Gate *gate = (Gate *)task;
        if (has_finished(gate->leader, gate->waiter.ticket)) return false;
        add_waiter(gate->leader, &gate->waiter);
        return true;
    }
    if (!task->kind->run) return false;
    if (exec_context_fault(queue->context) && !task->kind->may_block) return false;
    pool_offer(task);
    return true;
}

// Wakes the threads whose wait is over, and adds such queues to `to_advance`.
static void release_waiters(ExecQueue *queue, ExecQueue **to_advance) {
    for (Waiter **link = &queue->waiters, *waiter; (waiter = *link);) {
        if (!has_finished(queue, waiter->ticket)) {
            link = &waiter->next;
            continue;
        }
        *link = waiter->next;
        if (waiter->follower) {
            waiter->follower->next_to_advance = *to_advance;
            *to_advance = waiter->follower;
        } else if (atomic_exchange(&waiter->state, WAITER_DONE) == WAITER_SLEEPS) {
            futex_wake(&waiter->state, 1);
        }
    }
}

static void retire(ExecQueue *queue) {
    ExecQueue **link = &busy_queues;
    while (*link != queue) link = &(*link)->next_busy;
    *link = queue->next_busy;
    if (checker && !busy_queues) checker->idle();
    release_queue(queue);
}

// For a queue whose first task, if any, has not been started.
static void advance(ExecQueue *first) {
    first->next_to_advance = NULL;
    for (ExecQueue *to_advance = first, *queue; (queue = to_advance);) {
        to_advance = queue->next_to_advance;
        while (queue->head && !start_head(queue)) pop(queue);
        release_waiters(queue, &to_advance);
        if (!queue->head) retire(queue);
    }
}

void task_finished(Task *task) {
    ExecQueue *queue = task->queue;
    pop(queue);
    advance(queue);
}

static void push(ExecQueue *queue, Task *task) {
    task->queue = queue;
    task->ticket = ++last_ticket;
    queue->length++;
    if (queue->head) {
        queue->tail = queue->tail->next = task;
        return;
    }
    queue->head = queue->tail = task;
    queue->references++;
    queue->next_busy = busy_queues;
    busy_queues = queue;
    advance(queue);
}

static bool push_gate(ExecQueue *queue, ExecQueue *leader, uint64_t ticket, Error *error) {
    Gate *gate = task_new(&gate_kind, sizeof *gate, error);
    if (!gate) return false;
    leader->references++;
    gate->leader = leader;
    gate->waiter = (Waiter){.ticket = ticket, .follower = queue};
    push(queue, &gate->task);
    return true;
}

// Whether one is the legacy queue and the other a blocking one.
static bool take_turns(const ExecQueue *a, const ExecQueue *b) {
    return a->context == b->context && a->kind != b->kind && a->kind != EXEC_QUEUE_INDEPENDENT &&
           b->kind != EXEC_QUEUE_INDEPENDENT;
}

static bool await_turn(ExecQueue *queue, Error *error) {
    for (ExecQueue *other = busy_queues; other; other = other->next_busy)
        if (take_turns(queue, other) && other->tail->ticket > queue->last_ticket &&
            !push_gate(queue, other, other->tail->ticket, error))
            return false;
    queue->last_ticket = last_ticket;
    return true;
}

bool queue_append(ExecQueue *queue, Task *task, Error *error) {
    if (!await_turn(queue, error)) {
        release_task(task);
        return false;
    }
    if (checker) checker->queuing(queue, task, last_ticket + 1);
    push(queue, task);
    return true;
}

bool queue_follow(ExecQueue *queue, ExecQueue *other, uint64_t ticket, Error *error) {
    return await_turn(queue, error) && push_gate(queue, other, ticket, error);
}

// The task that has to finish before the queue can move.
static Task *first_obstacle(const ExecQueue *queue) {
    while (queue->head->kind == &gate_kind) queue = ((const Gate *)queue->head)->leader;
    return queue->head;
}

static void idle_until_finished(ExecQueue *queue, uint64_t ticket) {
    Waiter waiter = {.ticket = ticket};
    add_waiter(queue, &waiter);
    pool_unlock();
    Spin spin = {0};
    while (atomic_load(&waiter.state) == WAITER_SPINS && pool_has_idle_core() && spin_on(&spin)) {
    }
    atomic_compare_exchange_strong(&waiter.state, &(uint32_t){WAITER_SPINS}, WAITER_SLEEPS);
    while (atomic_load(&waiter.state) == WAITER_SLEEPS) futex_wait(&waiter.state, WAITER_SLEEPS);
    pool_lock();
}

void queue_wait_for(ExecQueue *queue, uint64_t ticket) {
    queue->references++;
    while (!has_finished(queue, ticket))
        if (!pool_help(first_obstacle(queue))) idle_until_finished(queue, ticket);
    release_queue(queue);
}

bool queue_submit(ExecQueue *queue, Task *task, bool wait, Error *error) {
    pool_lock();
    bool queued = queue_append(queue, task, error);
    if (wait && checker) checker->drained(queue);
    if (wait)
        queue_wait_for(queue, last_ticket);
    else if (queue->length > LONGEST_QUEUE)
        queue_wait_for(queue, (queue->head->ticket + last_ticket) / 2);
    pool_unlock_after_submit();
    if (wait) output_flush();
    return queued;
}

static ExecQueue *find_unfinished(const ExecContext *context, const ExecQueue *queue,
                                  uint64_t ticket) {
    for (ExecQueue *other = busy_queues; other; other = other->next_busy) {
        bool counts =
            queue ? other == queue || take_turns(queue, other) : other->context == context;
        if (counts && !has_finished(other, ticket)) return other;
    }
    return NULL;
}

void queues_drain(const ExecContext *context, const ExecQueue *queue) {
    uint64_t ticket = last_ticket;
    if (checker) checker->drained(queue);
    for (ExecQueue *other; (other = find_unfinished(context, queue, ticket));)
        queue_wait_for(other, ticket);
}

void queues_cancel(const ExecContext *context) {
    for (const ExecQueue *queue = busy_queues; queue; queue = queue->next_busy)
        if (queue->context == context && queue->head->kind->cancel)
            queue->head->kind->cancel(queue->head);
}

void queues_abandon(void) {
    for (ExecQueue *queue; (queue = busy_queues);) {
        atomic_store(&queue->context->fault, ERROR_LAUNCH_FAILED);
        queue->waiters = NULL;
        while (queue->head) pop(queue);
        retire(queue);
    }
}

ExecQueue *exec_queue_create(ExecContext *context, ExecQueueKind kind) {
    static _Atomic uint32_t created;
    ExecQueue *queue = malloc(sizeof *queue);
    if (queue)
        *queue =
            (ExecQueue){.context = context, .kind = kind, .number = created++, .references = 1};
    return queue;
}

void exec_queue_destroy(ExecQueue *queue) {
    pool_lock();
    release_queue(queue);
    pool_unlock();
}

bool exec_queue_is_idle(ExecQueue *queue) {
    pool_lock();
    bool idle = !find_unfinished(queue->context, queue, last_ticket);
    if (idle && checker) checker->drained(queue);
    pool_unlock();
    if (idle) output_flush();
    return idle;
}

ErrorCode exec_queue_wait(ExecQueue *queue) {
    const ExecContext *context = queue->context;
    pool_lock();
    queue->references++;
    queues_drain(context, queue);
    release_queue(queue);
    pool_unlock();
    output_flush();
    return exec_context_fault(context);
}

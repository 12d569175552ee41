// The order of work: queues as lists of tasks, and those who wait for points in them.
#ifndef ANYWARP_EXEC_WORK_ORDER_H
#define ANYWARP_EXEC_WORK_ORDER_H

#include "exec/queue.h"
#include "exec/work/pool.h"

// Guarded by the pool's lock.
struct ExecQueue {
    ExecContext *context; // outlived by an idle queue, while a waiter still refers to that
    ExecQueueKind kind;
    uint32_t number;     // in the order of creation
    uint32_t references; // its creator's, one while it is busy, and one for each waiter
    uint32_t length;
    Task *head, *tail;
    uint64_t last_ticket;
    struct Waiter *waiters;
    ExecQueue *next_busy, *next_to_advance;
};

// Zeroed, and `size` bytes long with what follows the Task. Null on failure.
void *task_new(const TaskKind *kind, size_t size, Error *error);
void release_task(Task *task);

// Takes over the task, also on failure. With `wait`, returns when it has finished.
bool queue_submit(ExecQueue *queue, Task *task, bool wait, Error *error);

// The rest need the pool's lock.

bool queue_append(ExecQueue *queue, Task *task, Error *error);
// Later tasks of `queue` wait until `other` has finished those up to `ticket`.
bool queue_follow(ExecQueue *queue, ExecQueue *other, uint64_t ticket, Error *error);
// Helps, spins or sleeps until the queue has finished its tasks up to `ticket`.
void queue_wait_for(ExecQueue *queue, uint64_t ticket);
// Waits for the context's tasks so far: all of them, or those that `queue` is ordered with.
void queues_drain(const ExecContext *context, const ExecQueue *queue);
// Asks the context's running tasks to stop.
void queues_cancel(const ExecContext *context);
// In the child of a fork, where nothing runs them: drops all tasks, and faults their contexts.
void queues_abandon(void);

#endif

// The workers, and the one lock that guards them and every queue.
//
// There are as many slots as the host has threads, and running a task takes one. A thread that
// waits for a task can take a slot too, so it neither idles nor crowds out a worker.
#ifndef ANYWARP_EXEC_WORK_POOL_H
#define ANYWARP_EXEC_WORK_POOL_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Task Task;

// All but `run` are called with the lock held, and may be null.
typedef struct TaskKind {
    // Several threads may be in it at once. Each returns when there is nothing left to claim.
    void (*run)(Task *task);
    void (*prepare)(Task *task);  // it is about to be offered
    void (*cancel)(Task *task);   // asks those that run it to stop
    void (*time_out)(Task *task); // it has run for longer than the host's timeout
    void (*release)(Task *task);  // in place of free
    bool may_block;               // so it takes no slot, and only a worker runs it
} TaskKind;

struct Task {
    const TaskKind *kind;
    uint32_t vacancies; // how many more threads can usefully join it
    struct ExecObserver *observer;

    // The pool's.
    uint32_t runners;
    bool urgent;      // it gets a thread even if no slot is free
    uint64_t noticed; // when the watchman first saw it in its present state
    Task *next_offered;

    // The queue's.
    struct ExecQueue *queue;
    Task *next;
    uint64_t ticket; // rises with every task of the process
};

void pool_lock(void);
// Also calls in the workers that the offered tasks need.
void pool_unlock(void);
// The same, for a thread that may be about to wait: the last slot is left to it for a moment.
void pool_unlock_after_submit(void);

// The rest need the lock.

// The task may run now. When it has, the pool hands it to task_finished.
void pool_offer(Task *task);
void task_finished(Task *task);

// Runs part of an offered task on this thread, without the lock meanwhile. False if the task has
// no use for the thread.
bool pool_help(Task *task);

// In the child of a fork: forgets the threads and the offers, and leaves the lock held.
void pool_reset(void);

// Whether a thread can spin without taking a core from one that works. Needs no lock.
bool pool_has_idle_core(void);

#endif

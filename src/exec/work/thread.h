// Starting our own threads, and the two ways in which they wait.
#ifndef ANYWARP_EXEC_WORK_THREAD_H
#define ANYWARP_EXEC_WORK_THREAD_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { CACHE_LINE = 64 };

// The thread takes none of the host program's asynchronous signals. It is detached if `joinable`
// is null.
bool thread_start(pthread_t *joinable, const char *name, size_t stack_bytes, void *(*body)(void *),
                  void *argument);

// Sleeps while `word` holds `expected`. May return early.
void futex_wait(_Atomic uint32_t *word, uint32_t expected);
void futex_wake(_Atomic uint32_t *word, uint32_t threads);

// A short busy wait, which saves a sleep and a wake when the next event is near. Starts as zeros.
typedef struct Spin {
    uint64_t deadline;
    uint32_t turns;
} Spin;

// Lets a moment pass. False once it is time to sleep instead.
bool spin_on(Spin *spin);

#endif

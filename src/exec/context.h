// The executor runs compiled kernels on the CPU. Its interface is this header, module.h and
// queue.h. Every function may be called from any thread.
//
// A context is the unit of failure: the first kernel of it that faults cancels the others, and the
// work queued after it is dropped. All contexts share one pool of workers.
#ifndef ANYWARP_EXEC_CONTEXT_H
#define ANYWARP_EXEC_CONTEXT_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

typedef struct ExecContext ExecContext;

// The rate at which a kernel's clock() counts.
enum { EXEC_CLOCK_KHZ = 1000000 };

typedef enum ExecLimit {
    EXEC_LIMIT_STACK_BYTES,  // of one GPU thread
    EXEC_LIMIT_PRINTF_BYTES, // only reported: output is never dropped
    EXEC_LIMIT_HEAP_BYTES,   // behind device malloc; fixed from its first use
    EXEC_LIMIT_COUNT,
} ExecLimit;

// How many threads run kernels at once: ANYWARP_THREADS, or what the affinity mask and the cgroup's
// quota allow. Starts none of them.
uint32_t exec_thread_count(void);
// The seconds that one kernel may run for (ANYWARP_TIMEOUT), or 0 if there is no limit.
double exec_timeout_seconds(void);

// Null if memory is exhausted.
ExecContext *exec_context_create(void);
// Waits for its work. Its queues must have been destroyed and its modules unloaded.
void exec_context_destroy(ExecContext *context);

// The sticky fault, or ERROR_NONE. Costs one load. Its message has already gone to stderr.
ErrorCode exec_context_fault(const ExecContext *context);
// Waits for all that its queues hold now, destroyed queues included. Returns the sticky fault.
ErrorCode exec_context_wait(ExecContext *context);
// Makes `code` the sticky fault, unless there is one already, and stops its running kernels.
void exec_context_cancel(ExecContext *context, ErrorCode code);

size_t exec_context_limit(const ExecContext *context, ExecLimit limit);
bool exec_context_set_limit(ExecContext *context, ExecLimit limit, size_t value, Error *error);
// Whether `size` bytes at `address` lie in the heap behind device malloc.
bool exec_context_heap_holds(const ExecContext *context, const void *address, size_t size);

#endif

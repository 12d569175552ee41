#include <stdlib.h>

#include "base/arena.h"
#include "exec/checker.h"
#include "exec/context_state.h"
#include "exec/device/output.h"
#include "exec/work/order.h"

const Checker *checker;

enum {
    DEFAULT_STACK_BYTES = 1024,
    LARGEST_STACK_BYTES = 512 << 10,
    DEFAULT_PRINTF_BYTES = 132 << 16,
    DEFAULT_HEAP_BYTES = 8 << 20,
};

static void before_fork(void) { pool_lock(); }

// The child has none of our threads. Contexts that were idle go on working in it.
static void after_fork_in_child(void) {
    pool_reset();
    queues_abandon();
    output_reset();
    pool_unlock();
}

static void prepare_for_forks(void) {
    pthread_atfork(before_fork, pool_unlock, after_fork_in_child);
}

ExecContext *exec_context_create(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_for_forks);
    ExecContext *context = malloc(sizeof *context);
    if (!context) return NULL;
    *context = (ExecContext){
        .limits = {[EXEC_LIMIT_STACK_BYTES] = DEFAULT_STACK_BYTES,
                   [EXEC_LIMIT_PRINTF_BYTES] = DEFAULT_PRINTF_BYTES,
                   [EXEC_LIMIT_HEAP_BYTES] = DEFAULT_HEAP_BYTES},
        .failing = PTHREAD_MUTEX_INITIALIZER,
        .heap = HEAP_INITIALIZER,
    };
    return context;
}

void exec_context_destroy(ExecContext *context) {
    exec_context_wait(context);
    heap_destroy(&context->heap);
    free(context);
}

ErrorCode exec_context_fault(const ExecContext *context) { return atomic_load(&context->fault); }

ErrorCode exec_context_wait(ExecContext *context) {
    pool_lock();
    queues_drain(context, NULL);
    pool_unlock();
    output_flush();
    return exec_context_fault(context);
}

void exec_context_cancel(ExecContext *context, ErrorCode code) {
    pool_lock();
    if (atomic_compare_exchange_strong(&context->fault, &(ErrorCode){ERROR_NONE}, code))
        queues_cancel(context);
    pool_unlock();
}

size_t exec_context_limit(const ExecContext *context, ExecLimit limit) {
    return atomic_load(&context->limits[limit]);
}

bool exec_context_set_limit(ExecContext *context, ExecLimit limit, size_t value, Error *error) {
    if (limit == EXEC_LIMIT_STACK_BYTES) {
        if (value > LARGEST_STACK_BYTES)
            return error_set(error, ERROR_INVALID_VALUE, "a thread's stack is at most %d bytes",
                             LARGEST_STACK_BYTES);
        value = align_up(value, 16);
    }
    if (limit == EXEC_LIMIT_HEAP_BYTES && heap_was_used(&context->heap))
        return error_set(error, ERROR_INVALID_VALUE,
                         "the heap's size cannot change once a kernel has called malloc");
    atomic_store(&context->limits[limit], value);
    return true;
}

bool exec_context_heap_holds(const ExecContext *context, const void *address, size_t size) {
    return heap_holds((Heap *)&context->heap, address, size);
}

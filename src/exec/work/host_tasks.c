// Tasks that run the host's own functions: once, or over a range that is split among threads.
#include <stdatomic.h>
#include <string.h>

#include "exec/device/output.h"
#include "exec/host.h"
#include "exec/work/order.h"

typedef struct Call {
    Task task;
    ExecHostFunction *function;
    void *data;
} Call;

static void run_call(Task *task) {
    const Call *call = (Call *)task;
    output_flush();
    call->function(call->data, exec_context_fault(task->queue->context));
}

bool exec_queue_call(ExecQueue *queue, ExecHostFunction *function, void *data, Error *error) {
    static const TaskKind kind = {.run = run_call, .may_block = true};
    Call *call = task_new(&kind, sizeof *call, error);
    if (!call) return false;
    call->function = function;
    call->data = data;
    return queue_submit(queue, &call->task, false, error);
}

enum { RANGES_A_THREAD = 4 };

typedef struct Loop {
    Task task;
    ExecRangeFunction *function;
    uint64_t count, step;
    _Atomic uint64_t next;
    _Alignas(max_align_t) char data[];
} Loop;

static void run_loop(Task *task) {
    Loop *loop = (Loop *)task;
    for (uint64_t begin; (begin = atomic_fetch_add(&loop->next, loop->step)) < loop->count;)
        loop->function(loop->data, begin,
                       loop->count - begin < loop->step ? loop->count : begin + loop->step);
}

bool exec_queue_parallel(ExecQueue *queue, ExecRangeFunction *function, const void *data,
                         size_t size, uint64_t count, bool wait, Error *error) {
    static const TaskKind kind = {.run = run_loop};
    Loop *loop = task_new(&kind, sizeof *loop + size, error);
    if (!loop) return false;
    uint32_t threads = host()->threads;
    loop->function = function;
    loop->count = count;
    loop->step = count / ((uint64_t)threads * RANGES_A_THREAD) + 1;
    if (count) loop->task.vacancies = count < threads ? (uint32_t)count : threads;
    if (size) memcpy(loop->data, data, size);
    return queue_submit(queue, &loop->task, wait, error);
}

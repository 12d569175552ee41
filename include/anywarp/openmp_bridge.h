// The OpenMP calls that clang emits, over GCC's runtime.
//
// The host code of a CUDA source shares its threads with the C++ files that g++ compiles, and build
// systems link only libgomp. These are static, so they displace nothing in LLVM's own runtime.
#pragma once

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

namespace __anywarp {
namespace openmp {

typedef unsigned long long Count;
#define __AW_GOMP(result, name, ...) result name(__VA_ARGS__) asm(#name);
__AW_GOMP(void, GOMP_parallel, void (*)(void *), void *, unsigned threads, unsigned flags)
__AW_GOMP(void, GOMP_parallel_start, void (*)(void *), void *, unsigned threads)
__AW_GOMP(void, GOMP_parallel_end)
__AW_GOMP(void, GOMP_barrier)
__AW_GOMP(void, GOMP_critical_name_start, void *lock)
__AW_GOMP(void, GOMP_critical_name_end, void *lock)
__AW_GOMP(bool, GOMP_single_start)
__AW_GOMP(bool, GOMP_loop_ull_ordered_dynamic_start, bool, Count, Count, Count, Count, Count *,
          Count *)
__AW_GOMP(bool, GOMP_loop_ull_dynamic_start, bool, Count, Count, Count, Count, Count *, Count *)
__AW_GOMP(bool, GOMP_loop_ull_guided_start, bool, Count, Count, Count, Count, Count *, Count *)
__AW_GOMP(bool, GOMP_loop_ull_ordered_dynamic_next, Count *, Count *)
__AW_GOMP(bool, GOMP_loop_ull_dynamic_next, Count *, Count *)
__AW_GOMP(bool, GOMP_loop_ull_guided_next, Count *, Count *)
__AW_GOMP(void, GOMP_loop_end_nowait)
__AW_GOMP(void, GOMP_ordered_start)
__AW_GOMP(void, GOMP_ordered_end)
__AW_GOMP(int, omp_get_thread_num)
__AW_GOMP(int, omp_get_num_threads)
__AW_GOMP(int, omp_get_level)
#undef __AW_GOMP

// Each call starts with the source's location and the thread's number, which go unused.
#define __AW_KMPC_AS(result, name, ...)                                                            \
    __attribute__((used, nodebug)) static result name(__VA_ARGS__) asm("__kmpc_" #name);           \
    static result name(__VA_ARGS__)
#define __AW_KMPC(result, name, ...) __AW_KMPC_AS(result, name, void *, int, ##__VA_ARGS__)

// Parallel regions.

enum { MOST_CAPTURES = 96 };
struct Region {
    void (*body)(int *, int *, ...);
    void *captures[MOST_CAPTURES];
};
static __thread int requested_threads;

static void run_region(void *region) {
    int thread = omp_get_thread_num();
    void **c = ((Region *)region)->captures;
#define __AW_FOUR(i) c[i], c[i + 1], c[i + 2], c[i + 3]
#define __AW_SIXTEEN(i) __AW_FOUR(i), __AW_FOUR(i + 4), __AW_FOUR(i + 8), __AW_FOUR(i + 12)
    // The body reads as many as it has parameters.
    ((Region *)region)
        ->body(&thread, &thread, __AW_SIXTEEN(0), __AW_SIXTEEN(16), __AW_SIXTEEN(32),
               __AW_SIXTEEN(48), __AW_SIXTEEN(64), __AW_SIXTEEN(80));
#undef __AW_FOUR
#undef __AW_SIXTEEN
}

__AW_KMPC_AS(void, fork_call, void *, int count, void (*body)(int *, int *, ...), ...) {
    if (count > MOST_CAPTURES) {
        fprintf(stderr,
                "anywarp: a parallel region uses over %d variables; move it to a .cpp file\n",
                MOST_CAPTURES);
        abort();
    }
    Region region = {body, {}};
    va_list captures;
    va_start(captures, body);
    for (int i = 0; i < count; i++) region.captures[i] = va_arg(captures, void *);
    va_end(captures);
    int threads = requested_threads;
    requested_threads = 0;
    GOMP_parallel(run_region, &region, threads, 0);
}
__AW_KMPC_AS(int, global_thread_num, void *) { return 0; }
__AW_KMPC(void, push_num_threads, int threads) { requested_threads = threads; }
__AW_KMPC(void, push_proc_bind, int) {}
__AW_KMPC(void, serialized_parallel) { requested_threads = 0, GOMP_parallel_start(0, 0, 1); }
__AW_KMPC(void, end_serialized_parallel) { GOMP_parallel_end(); }

// Synchronisation.

__AW_KMPC(void, barrier) { GOMP_barrier(); }
__AW_KMPC_AS(void, flush, void *) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
__AW_KMPC(void, critical, void *lock) { GOMP_critical_name_start(lock); }
__AW_KMPC(void, critical_with_hint, void *lock, int) { GOMP_critical_name_start(lock); }
__AW_KMPC(void, end_critical, void *lock) { GOMP_critical_name_end(lock); }
__AW_KMPC(int, master) { return omp_get_thread_num() == 0; }
__AW_KMPC(void, end_master) {}
__AW_KMPC(int, masked, int thread) { return omp_get_thread_num() == thread; }
__AW_KMPC(void, end_masked) {}
__AW_KMPC(int, single) { return GOMP_single_start(); }
__AW_KMPC(void, end_single) {}
__AW_KMPC(void, ordered) { GOMP_ordered_start(); }
__AW_KMPC(void, end_ordered) { GOMP_ordered_end(); }
// The result 1 has each thread combine its own part, under the lock.
__AW_KMPC(int, reduce, int, size_t, void *, void *, void *lock) {
    return GOMP_critical_name_start(lock), 1;
}
__AW_KMPC(int, reduce_nowait, int, size_t, void *, void *, void *lock) {
    return GOMP_critical_name_start(lock), 1;
}
__AW_KMPC(void, end_reduce, void *lock) { GOMP_critical_name_end(lock), GOMP_barrier(); }
__AW_KMPC(void, end_reduce_nowait, void *lock) { GOMP_critical_name_end(lock); }

// Loops. clang has made each count up in steps of 1, and both bounds are inclusive.

enum { SCHEDULE_MASK = 0xff, STATIC_CHUNKS = 33, GUIDED = 36, FIRST_ORDERED = 65 };

template <class T, class Step>
void share(int schedule, int *is_last, T *low, T *high, Step *stride, Step chunk) {
    Count thread = omp_get_thread_num(), threads = omp_get_num_threads(),
          count = Count(*high - *low) + 1;
    if ((schedule & SCHEDULE_MASK) == STATIC_CHUNKS) {
        if (chunk < 1) chunk = 1;
        *is_last = (count - 1) / chunk % threads == thread;
        *stride = chunk * threads;
        *low += chunk * thread;
        *high = *low + chunk - 1;
        return;
    }
    Count each = count / threads, extra = count % threads;
    Count first = thread * each + (thread < extra ? thread : extra), mine = each + (thread < extra);
    *is_last = mine && first + mine == count;
    *stride = count;
    *low += first;
    *high = *low + mine - 1;
}

struct Loop {
    Count origin, count, start, end;
    bool (*next)(Count *, Count *);
    bool is_first, has_chunk;
};
// By level of nesting. Loops deeper than this take the slots of others.
static __thread Loop loops[16];

static void start_loop(int schedule, Count origin, Count count, long chunk) {
    Loop &loop = loops[omp_get_level() % 16];
    bool ordered = (schedule & SCHEDULE_MASK) >= FIRST_ORDERED,
         guided = (schedule & SCHEDULE_MASK) == GUIDED;
    loop = {origin,
            count,
            0,
            0,
            ordered  ? GOMP_loop_ull_ordered_dynamic_next
            : guided ? GOMP_loop_ull_guided_next
                     : GOMP_loop_ull_dynamic_next,
            true,
            false};
    loop.has_chunk = (ordered  ? GOMP_loop_ull_ordered_dynamic_start
                      : guided ? GOMP_loop_ull_guided_start
                               : GOMP_loop_ull_dynamic_start)(
        true, 0, count, 1, chunk < 1 ? 1 : chunk, &loop.start, &loop.end);
}

template <class T, class Step> int take_chunk(int *is_last, T *low, T *high, Step *stride) {
    Loop &loop = loops[omp_get_level() % 16];
    if (!loop.is_first) loop.has_chunk = loop.next(&loop.start, &loop.end);
    loop.is_first = false;
    if (!loop.has_chunk) return GOMP_loop_end_nowait(), 0;
    *is_last = loop.end == loop.count;
    *low = loop.origin + loop.start;
    *high = loop.origin + loop.end - 1;
    *stride = 1;
    return 1;
}

#define __AW_LOOPS(suffix, T, Step)                                                                \
    __AW_KMPC(void, for_static_init_##suffix, int schedule, int *is_last, T *low, T *high,         \
              Step *stride, Step, Step chunk) {                                                    \
        share(schedule, is_last, low, high, stride, chunk);                                        \
    }                                                                                              \
    __AW_KMPC(void, dispatch_init_##suffix, int schedule, T low, T high, Step, Step chunk) {       \
        start_loop(schedule, low, Count(high - low) + 1, chunk);                                   \
    }                                                                                              \
    __AW_KMPC(int, dispatch_next_##suffix, int *is_last, T *low, T *high, Step *stride) {          \
        return take_chunk(is_last, low, high, stride);                                             \
    }                                                                                              \
    __AW_KMPC(void, dispatch_fini_##suffix) {}
__AW_LOOPS(4, int, int)
__AW_LOOPS(4u, unsigned, int)
__AW_LOOPS(8, long, long)
__AW_LOOPS(8u, unsigned long, long)
__AW_KMPC(void, for_static_fini) {}
__AW_KMPC(void, dispatch_deinit) {}

// Tasks. Each runs at once on the thread that makes it, which satisfies any dependences.

struct Task {
    void *shared;
    int (*run)(int, Task *);
    int part;
    int (*destroy)(int, Task *);
};
enum { TASK_ALIGNMENT = 64 };

__AW_KMPC(Task *, omp_task_alloc, int, size_t size, size_t shared_size, int (*run)(int, Task *)) {
    size = (size + TASK_ALIGNMENT - 1) / TASK_ALIGNMENT * TASK_ALIGNMENT;
    void *memory;
    if (posix_memalign(&memory, TASK_ALIGNMENT, size + shared_size)) abort();
    *(Task *)memory = {(char *)memory + size, run, 0, 0};
    return (Task *)memory;
}
__AW_KMPC(void, omp_task_begin_if0, Task *) {}
__AW_KMPC(void, omp_task_complete_if0, Task *task) {
    if (task->destroy) task->destroy(0, task);
    free(task);
}
__AW_KMPC(int, omp_task, Task *task) {
    // An untied task submits itself again for each of its parts.
    bool is_whole = task->part == 0;
    task->run(0, task);
    if (is_whole) omp_task_complete_if0(0, 0, task);
    return 0;
}
__AW_KMPC(int, omp_task_with_deps, Task *task, int, void *, int, void *) {
    return omp_task(0, 0, task);
}
__AW_KMPC(int, omp_taskwait) { return 0; }
__AW_KMPC(int, omp_taskyield, int) { return 0; }
__AW_KMPC(void, taskgroup) {}
__AW_KMPC(void, end_taskgroup) {}

#undef __AW_LOOPS
#undef __AW_KMPC
#undef __AW_KMPC_AS

} // namespace openmp
} // namespace __anywarp

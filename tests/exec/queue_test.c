// Queues and the pool, with host functions standing where kernels would.
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "exec/host.h"
#include "exec/queue.h"
#include "testing.h"

static ExecContext *context;
static ExecQueue *first, *second, *legacy, *blocking;
static _Atomic int gate, count, mistakes;
static _Thread_local Error error;

static int open_context(void **state) {
    (void)state;
    gate = count = mistakes = 0;
    context = exec_context_create();
    first = exec_queue_create(context, EXEC_QUEUE_INDEPENDENT);
    second = exec_queue_create(context, EXEC_QUEUE_INDEPENDENT);
    legacy = exec_queue_create(context, EXEC_QUEUE_LEGACY);
    blocking = exec_queue_create(context, EXEC_QUEUE_BLOCKING);
    return 0;
}

static int close_context(void **state) {
    (void)state;
    gate = 1;
    exec_queue_destroy(first);
    exec_queue_destroy(second);
    exec_queue_destroy(legacy);
    exec_queue_destroy(blocking);
    exec_context_destroy(context);
    return mistakes;
}

static void wait_until(_Atomic int *value, int least) {
    for (int turns = 0; *value < least && turns < 200000; turns++) usleep(100);
    mistakes += *value < least;
}

static void block(void *data, ErrorCode fault) {
    (void)data, (void)fault;
    wait_until(&gate, 1);
}

static void take_turn(const void *turn, uint64_t begin, uint64_t end) {
    mistakes += begin != 0 || end != 1 || count++ != *(const int *)turn;
}

static void queue_turn(ExecQueue *queue, int turn) {
    assert_true(exec_queue_parallel(queue, take_turn, &turn, sizeof turn, 1, false, &error));
}

TEST(work_runs_in_order_however_much_is_queued) {
    for (int turn = 0; turn < 100000; turn++) queue_turn(first, turn);
    assert_int_equal(exec_queue_wait(first), ERROR_NONE);
    assert_int_equal(count, 100000);
}

TEST(work_runs_with_nobody_waiting_and_past_a_blocked_queue) {
    exec_queue_call(first, block, NULL, &error);
    queue_turn(first, 1);
    queue_turn(second, 0);
    wait_until(&count, 1);
    assert_false(exec_queue_is_idle(first));
    gate = 1;
    wait_until(&count, 2);
}

static void meet(const void *parties, uint64_t begin, uint64_t end) {
    (void)begin, (void)end;
    count++;
    wait_until(&count, *(const int *)parties);
}

TEST(more_queues_than_threads_progress_together) {
    int parties = (int)exec_thread_count() + 5;
    for (int i = 0; i < parties; i++) {
        ExecQueue *queue = exec_queue_create(context, EXEC_QUEUE_INDEPENDENT);
        exec_queue_parallel(queue, meet, &parties, sizeof parties, 1, false, &error);
        exec_queue_destroy(queue);
    }
    exec_context_wait(context);
    assert_int_equal(count, parties);
}

static void crowd(const void *data, uint64_t begin, uint64_t end) {
    (void)data, (void)begin, (void)end;
    int threads = (int)exec_thread_count(), present = ++count;
    mistakes += present > threads;
    if (present == threads) gate = 1;
    wait_until(&gate, 1);
    usleep(1000);
    count--;
}

TEST(a_task_gets_every_thread_and_no_more) {
    for (int waits = 0; waits < 2; waits++) {
        gate = 0;
        exec_queue_parallel(first, crowd, NULL, 0, 1000, waits, &error);
        wait_until(&gate, 1);
        exec_queue_wait(first);
    }
}

TEST(the_legacy_queue_takes_turns_with_blocking_ones_only) {
    exec_queue_call(blocking, block, NULL, &error);
    assert_false(exec_queue_is_idle(legacy));
    queue_turn(first, 0);
    exec_queue_wait(first);
    for (int turn = 1; turn < 50; turn++) queue_turn(turn % 3 ? legacy : blocking, turn);
    usleep(5000);
    assert_int_equal(count, 1);
    gate = 1;
    exec_queue_wait(blocking);
    assert_int_equal(count, 50);
}

TEST(markers_order_queues_and_tell_the_time) {
    ExecMarker *start = exec_queue_mark(first, &error);
    assert_true(exec_marker_is_reached(start));
    exec_queue_call(first, block, NULL, &error);
    queue_turn(first, 0);
    ExecMarker *middle = exec_queue_mark(first, &error);
    exec_queue_await(second, middle, &error);
    exec_marker_release(middle);
    queue_turn(second, 1);
    ExecMarker *end = exec_queue_mark(second, &error);
    usleep(5000);
    assert_int_equal(exec_marker_time(end), 0);
    gate = 1;
    exec_marker_wait(end);
    assert_int_equal(count, 2);
    assert_true(exec_marker_time(end) - exec_marker_time(start) >= 5000000);
    exec_marker_release(start);
    exec_marker_release(end);
}

static void note_fault(void *seen, ErrorCode fault) { *(ErrorCode *)seen = fault; }

TEST(a_fault_drops_work_but_not_host_functions) {
    ErrorCode seen = ERROR_NONE;
    exec_queue_call(first, block, NULL, &error);
    queue_turn(first, 0);
    exec_queue_call(first, note_fault, &seen, &error);
    exec_context_cancel(context, ERROR_ASSERT);
    exec_context_cancel(context, ERROR_LAUNCH_FAILED);
    gate = 1;
    assert_int_equal(exec_queue_wait(first), ERROR_ASSERT);
    assert_int_equal(seen, ERROR_ASSERT);
    assert_int_equal(count, 0);
}

TEST(copies_and_fills_keep_to_their_rows) {
    enum { WIDTH = 1002, PITCH = 1024, HEIGHT = 300, DEPTH = 3, SLICE = PITCH * (HEIGHT + 1) };
    static uint8_t pitched[DEPTH * SLICE], packed[DEPTH * HEIGHT * WIDTH];
    ExecExtent extent = {WIDTH, HEIGHT, DEPTH};
    ExecRegion wide = {pitched, PITCH, SLICE}, tight = {packed, WIDTH, WIDTH * HEIGHT};
    exec_queue_fill(first, wide, extent, 0xffff0201, 2, false, &error);
    exec_queue_copy(first, tight, wide, extent, true, &error);
    for (size_t i = 0; i < sizeof packed; i++) mistakes += packed[i] != 1 + i % 2;
    for (size_t i = 0; i < sizeof pitched; i++)
        mistakes += (pitched[i] != 0) != (i % PITCH < WIDTH && i % SLICE / PITCH < HEIGHT);

    for (size_t i = 0; i < sizeof packed; i++) packed[i] = i % 251;
    exec_queue_copy(first, (ExecRegion){packed + 1}, tight, (ExecExtent){sizeof packed - 1, 1, 1},
                    true, &error);
    for (size_t i = 1; i < sizeof packed; i++) mistakes += packed[i] != (i - 1) % 251;
    assert_true(exec_queue_copy(first, wide, tight, (ExecExtent){0}, true, &error));
}

static void add_range(const void *data, uint64_t begin, uint64_t end) {
    (void)data;
    count += (int)(end - begin);
}

static void *submit_and_wait(void *queue) {
    for (int i = 0; i < 2000; i++) {
        exec_queue_parallel(queue, add_range, NULL, 0, 10, i % 7 == 0, &error);
        if (i % 11 == 0) exec_context_wait(context);
    }
    return NULL;
}

TEST(host_threads_share_queues) {
    ExecQueue *queues[] = {first, first, second, legacy, blocking, legacy};
    pthread_t threads[6];
    for (int i = 0; i < 6; i++) pthread_create(&threads[i], NULL, submit_and_wait, queues[i]);
    for (int i = 0; i < 6; i++) pthread_join(threads[i], NULL);
    exec_context_wait(context);
    assert_int_equal(count, 6 * 2000 * 10);
}

TEST(idle_workers_use_no_time) {
    exec_queue_parallel(first, add_range, NULL, 0, 1000, true, &error);
    usleep(20000);
    clock_t before = clock();
    usleep(200000);
    assert_true(clock() - before < CLOCKS_PER_SEC / 100);
}

TEST(a_child_process_loses_only_the_contexts_that_were_busy) {
    ExecContext *idle = exec_context_create();
    ExecQueue *queue = exec_queue_create(idle, EXEC_QUEUE_LEGACY);
    exec_queue_call(first, block, NULL, &error);
    pid_t child = fork();
    if (child == 0) {
        queue_turn(queue, 0);
        wait_until(&count, 1);
        _exit(mistakes || exec_context_wait(idle) || exec_queue_wait(first) != ERROR_LAUNCH_FAILED);
    }
    assert_int_equal(outcome_of(child), 0);
    assert_int_equal(exec_context_fault(context), ERROR_NONE);
    exec_queue_destroy(queue);
    exec_context_destroy(idle);
}

#define context_test(test) cmocka_unit_test_setup_teardown(test, open_context, close_context)

int main(void) {
    const struct CMUnitTest tests[] = {
        context_test(work_runs_in_order_however_much_is_queued),
        context_test(work_runs_with_nobody_waiting_and_past_a_blocked_queue),
        context_test(more_queues_than_threads_progress_together),
        context_test(a_task_gets_every_thread_and_no_more),
        context_test(the_legacy_queue_takes_turns_with_blocking_ones_only),
        context_test(markers_order_queues_and_tell_the_time),
        context_test(a_fault_drops_work_but_not_host_functions),
        context_test(copies_and_fills_keep_to_their_rows),
        context_test(host_threads_share_queues),
        context_test(idle_workers_use_no_time),
        context_test(a_child_process_loses_only_the_contexts_that_were_busy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Modules, launches and faults. Each test is a process of its own, with its output in files: cmocka
// has signal handlers, and settings are read only once.
#include <dlfcn.h>
#include <fenv.h>
#include <glob.h>
#include <pthread.h>
#include <signal.h>

#include "exec/queue.h"
#include "image/elf.h"
#include "testing.h"

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : (fputs("failed: " #condition "\n", stderr), exit(1)))

static ExecContext *context;
static ExecModule *module;
static ExecQueue *queue;
static Error error;
static _Atomic uint32_t cell;

static void open_context(void) {
    MappedFile text;
    REQUIRE(mapped_file_open(&text, KERNELS, &error));
    context = exec_context_create();
    queue = exec_queue_create(context, EXEC_QUEUE_INDEPENDENT);
    module = exec_module_load(context, text.data, text.size, &error);
    mapped_file_close(&text);
    REQUIRE(module);
}

static void launch_on(ExecQueue *on, const char *name, uint32_t blocks, uint32_t threads,
                      const volatile void *pointer) {
    ExecLaunch launch = {exec_module_kernel(module, name),
                         {blocks, 1, 1},
                         {threads, 1, 1},
                         .parameters = (void *)&pointer};
    if (exec_queue_launch(on, &launch, &error)) return;
    tell_user("%s", error.message);
    exit(1);
}

static ErrorCode run(const char *name, uint32_t blocks, uint32_t threads,
                     const volatile void *pointer) {
    launch_on(queue, name, blocks, threads, pointer);
    return exec_queue_wait(queue);
}

// Runs `body` in a child with one worker, and checks how it ends and the start of its stderr.
static void expect(void (*body)(void), int outcome, const char *message) {
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        REQUIRE(freopen("out", "w", stdout) && freopen("err", "w", stderr));
        signal(SIGSEGV, SIG_DFL);
        alarm(100);
        setenv("ANYWARP_CACHE", ".", 1);
        setenv("ANYWARP_THREADS", "1", 1);
        open_context();
        body();
        exit(0);
    }
    int got = outcome_of(child);
    const char *said = read_file("err");
    if (got != outcome || strncmp(said, message, *message ? strlen(message) : 1) != 0)
        fail_msg("the child ended with %d and said: %s", got, said);
}

#define CHILD_TEST(name, outcome, message)                                                         \
    static void name##_body(void);                                                                 \
    TEST(name) { expect(name##_body, outcome, message); }                                          \
    static void name##_body(void)

CHILD_TEST(variables_get_their_initial_values, 0, "") {
    const ExecVariable *table = exec_module_variable(module, "table");
    const uint32_t *const *pointers = exec_module_variable(module, "pointers")->address;
    REQUIRE(table->kind == EXEC_VARIABLE_CONSTANT && table->size == 12);
    REQUIRE(*pointers[0] == 7 && *pointers[1] == 30 && (uintptr_t)pointers[2] == 4);
    REQUIRE(!exec_module_variable(module, "count") && !exec_module_kernel(module, "table"));
    REQUIRE(exec_module_kernel_at(module, 5) && !exec_module_kernel_at(module, 6));
    exec_module_unload(module);
}

static size_t cache_entries(void) {
    glob_t found = {0};
    size_t count = glob("kernels/*", 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static void run_many_shapes(void) {
    for (uint32_t threads = 30; threads < 40; threads++) {
        cell = 0;
        REQUIRE(run("count", 50, threads, &cell) == ERROR_NONE && cell == 50 * threads);
    }
}

static void run_without_compiler(void) {
    run_many_shapes();
    REQUIRE(!dlopen(COMPILER, RTLD_LAZY | RTLD_NOLOAD));
}

TEST(variants_are_bounded_and_a_warm_cache_needs_no_compiler) {
    expect(run_many_shapes, 0, "");
    assert_int_equal(cache_entries(), 7);
    expect(run_without_compiler, 0, "");
}

CHILD_TEST(a_fault_is_sticky_in_its_own_context, 0, "anywarp: kernel count touched address 0x40,") {
    REQUIRE(run("count", 100, 32, (void *)0x40) == ERROR_ILLEGAL_ADDRESS);
    REQUIRE(run("count", 1, 32, &cell) == ERROR_ILLEGAL_ADDRESS && cell == 0);
    open_context();
    REQUIRE(run("count", 1, 32, &cell) == ERROR_NONE && cell == 32);
}

CHILD_TEST(
    a_trap_stops_other_kernels, 0,
    "anywarp: kernel fall trapped at line 20 of its PTX (block: [0,0,0], thread: [0,0,0])\n") {
    launch_on(exec_queue_create(context, EXEC_QUEUE_INDEPENDENT), "meet", 1, 1, &cell);
    while (!cell) usleep(100);
    launch_on(queue, "fall", 1, 1, NULL);
    REQUIRE(exec_context_wait(context) == ERROR_LAUNCH_FAILED);
}

CHILD_TEST(a_message_speaks_of_the_source, 0,
           "anywarp: kernel check(int*) trapped at app.cu:12 (") {
    REQUIRE(run("_Z5checkPi", 1, 1, NULL) == ERROR_LAUNCH_FAILED);
}

CHILD_TEST(kernels_of_two_queues_meet_with_one_thread, 0, "") {
    launch_on(exec_queue_create(context, EXEC_QUEUE_INDEPENDENT), "meet", 1, 1, &cell);
    REQUIRE(run("meet", 1, 1, &cell) == ERROR_NONE && cell == 2);
}

CHILD_TEST(a_timeout_ends_a_kernel, 0, "anywarp: kernel meet ran past the limit of 0.05 seconds") {
    setenv("ANYWARP_TIMEOUT", "0.05", 1);
    REQUIRE(run("meet", 1, 1, &cell) == ERROR_LAUNCH_TIMEOUT);
}

CHILD_TEST(exit_does_not_wait_for_kernels, 0, "") {
    launch_on(queue, "meet", 1, 1, &cell);
    while (!cell) usleep(100);
}

CHILD_TEST(the_programs_rounding_mode_is_its_own, 0, "") {
    fesetround(FE_DOWNWARD);
    for (int i = 0; i < 100; i++) {
        volatile float x = 1;
        REQUIRE(run("third", 1, 1, &x) == ERROR_NONE && x == 0x1.555556p-2F);
        x = 1;
        REQUIRE(x / 3 == 0x1.555554p-2F);
    }
}

CHILD_TEST(a_thread_that_masks_signals_survives_a_fault, 0, "anywarp: kernel count touched") {
    sigset_t all;
    sigfillset(&all);
    sigdelset(&all, SIGALRM);
    pthread_sigmask(SIG_SETMASK, &all, NULL);
    REQUIRE(run("count", 1, 1, NULL) == ERROR_ILLEGAL_ADDRESS);
}

static void crash_after_a_launch(void) {
    REQUIRE(run("count", 1, 1, &cell) == ERROR_NONE);
    *(volatile int *)(uintptr_t)(cell * 64) = 1;
}

static void leave_with_42(int number) { _exit(number == SIGSEGV ? 42 : 1); }

static void crash_with_a_handler(void) {
    signal(SIGSEGV, leave_with_42);
    crash_after_a_launch();
}

TEST(the_programs_own_crash_stays_its_own) {
    expect(crash_after_a_launch, -SIGSEGV, "");
    expect(crash_with_a_handler, 42, "");
}

static void print_around_a_kernel(void) {
    launch_on(queue, "greet", 1, 2, NULL);
    launch_on(queue, "count", 1, 1, &cell);
    while (!cell) usleep(100);
    puts("before");
    exec_queue_wait(queue);
    puts("after");
}

TEST(output_appears_at_the_wait) {
    expect(print_around_a_kernel, 0, "");
    assert_string_equal(read_file("out"), "before\nhi\nhi\nafter\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(variables_get_their_initial_values),
        scratch_test(variants_are_bounded_and_a_warm_cache_needs_no_compiler),
        scratch_test(a_fault_is_sticky_in_its_own_context),
        scratch_test(a_trap_stops_other_kernels),
        scratch_test(a_message_speaks_of_the_source),
        scratch_test(kernels_of_two_queues_meet_with_one_thread),
        scratch_test(a_timeout_ends_a_kernel),
        scratch_test(exit_does_not_wait_for_kernels),
        scratch_test(the_programs_rounding_mode_is_its_own),
        scratch_test(a_thread_that_masks_signals_survives_a_fault),
        scratch_test(the_programs_own_crash_stays_its_own),
        scratch_test(output_appears_at_the_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

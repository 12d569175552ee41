#include "exec/device/runner.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/arena.h"
#include "exec/device/machine.h"
#include "exec/host.h"

// One mapping: a guard, the kernel's stack, and the signal handler's. Pages cost only once touched.
enum {
    GUARD_BYTES = 16 << 20, // more than any one frame
    STACK_BYTES = 48 << 20,
    SIGNAL_STACK_BYTES = 256 << 10,
    MAPPING_BYTES = GUARD_BYTES + STACK_BYTES + SIGNAL_STACK_BYTES,
};

typedef struct Runner {
    char *mapping;
    Scheduler *scheduler;
    Text text;
    bool blocks_faults; // this thread of the host program masks the signals that we need

    // For the grid in hand.
    Grid *grid;
    const Kernel *kernel;
    Error *fault;
    sigjmp_buf escape;
    volatile sig_atomic_t in_kernel;
    siginfo_t signal;
} Runner;

// This model never allocates, so a signal handler may read it.
static _Thread_local Runner *this_runner __attribute__((tls_model("initial-exec")));
static pthread_key_t runner_key;

static const int fault_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
static struct sigaction earlier_actions[COUNT_OF(fault_signals)];
static sigset_t fault_set;

// Does what would have happened without us.
static void pass_on(int number, siginfo_t *info, void *machine_state) {
    size_t index = 0;
    while (index + 1 < COUNT_OF(fault_signals) && fault_signals[index] != number) index++;
    struct sigaction earlier = earlier_actions[index];
    bool was_sent = info->si_code <= 0;
    if (earlier.sa_handler == SIG_IGN && was_sent) return;
    if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN) {
        signal(number, SIG_DFL);
        if (was_sent) raise(number); // a real fault comes again by itself
        return;
    }
    if (earlier.sa_flags & SA_RESETHAND) earlier_actions[index].sa_handler = SIG_DFL;
    if (!(earlier.sa_flags & SA_NODEFER)) sigaddset(&earlier.sa_mask, number);
    pthread_sigmask(SIG_BLOCK, &earlier.sa_mask, NULL);
    if (earlier.sa_flags & SA_SIGINFO)
        earlier.sa_sigaction(number, info, machine_state);
    else
        earlier.sa_handler(number);
}

static void on_signal(int number, siginfo_t *info, void *machine_state) {
    Runner *runner = this_runner;
    if (runner && runner->in_kernel && info->si_code > 0) {
        runner->signal = *info;
        siglongjmp(runner->escape, 1);
    }
    pass_on(number, info, machine_state);
}

static void describe_signal(const Runner *runner) {
    const siginfo_t *info = &runner->signal;
    if (info->si_signo == SIGILL)
        error_set(runner->fault, ERROR_ILLEGAL_INSTRUCTION, "reached code that cannot be run");
    else if (info->si_signo == SIGFPE)
        error_set(runner->fault, ERROR_LAUNCH_FAILED, "raised an arithmetic exception");
    else if (info->si_code == SI_KERNEL) // the CPU does not say which
        error_set(runner->fault, ERROR_ILLEGAL_ADDRESS, "used a wild or misaligned address");
    else if (info->si_signo == SIGBUS && info->si_code == BUS_ADRALN)
        error_set(runner->fault, ERROR_MISALIGNED_ADDRESS, "used the misaligned address %p",
                  info->si_addr);
    else if ((uintptr_t)info->si_addr - (uintptr_t)runner->mapping < GUARD_BYTES)
        error_set(runner->fault, ERROR_ILLEGAL_ADDRESS, "overflowed its stack");
    else
        error_set(runner->fault, ERROR_ILLEGAL_ADDRESS,
                  "touched address 0x%zx, which is not in memory that it may use",
                  (size_t)info->si_addr);
}

static char *stack_top(const Runner *runner) { return runner->mapping + GUARD_BYTES + STACK_BYTES; }

static void destroy_runner(void *argument) {
    Runner *runner = argument;
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_sp == stack_top(runner))
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    if (runner->mapping != MAP_FAILED) munmap(runner->mapping, MAPPING_BYTES);
    if (runner->scheduler) scheduler_destroy(runner->scheduler);
    free(runner->text.bytes);
    free(runner);
    this_runner = NULL;
}

static void install_handlers(void) {
    pthread_key_create(&runner_key, destroy_runner);
    // With SA_NODEFER no mask needs restoring after the jump, which saves each launch a system
    // call.
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < COUNT_OF(fault_signals); i++) {
        sigaddset(&fault_set, fault_signals[i]);
        sigaction(fault_signals[i], &action, &earlier_actions[i]);
    }
}

static Runner *create_runner(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static _Atomic uint32_t created;
    pthread_once(&once, install_handlers);
    Runner *runner = calloc(1, sizeof *runner);
    if (!runner) return NULL;
    runner->mapping = mmap(NULL, MAPPING_BYTES, PROT_NONE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    runner->scheduler = scheduler_create(created++ % host()->threads);
    if (runner->mapping == MAP_FAILED || !runner->scheduler ||
        mprotect(runner->mapping + GUARD_BYTES, MAPPING_BYTES - GUARD_BYTES,
                 PROT_READ | PROT_WRITE) != 0) {
        destroy_runner(runner);
        return NULL;
    }
    madvise(runner->mapping, MAPPING_BYTES, MADV_NOHUGEPAGE);

    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && (current.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = stack_top(runner), .ss_size = SIGNAL_STACK_BYTES}, NULL);
    sigset_t mask;
    pthread_sigmask(SIG_BLOCK, NULL, &mask);
    runner->blocks_faults = sigismember(&mask, SIGSEGV) == 1;
    pthread_setspecific(runner_key, runner);
    return this_runner = runner;
}

static void run_blocks(void *argument) {
    Runner *runner = argument;
    runner->signal.si_signo = 0;
    if (sigsetjmp(runner->escape, 0) == 0) {
        runner->in_kernel = true;
        while (!atomic_load_explicit(&runner->grid->launch.cancelled, memory_order_relaxed) &&
               scheduler_run_chunk(runner->scheduler, runner->grid)) {
        }
    }
    runner->in_kernel = false;
    if (runner->signal.si_signo) describe_signal(runner);
}

bool runner_run(Grid *grid, const Kernel *kernel, Error *fault) {
    Runner *runner = this_runner ? this_runner : create_runner();
    if (!runner) return error_set(fault, ERROR_OUT_OF_MEMORY, "found no host memory to run in");
    runner->grid = grid;
    runner->kernel = kernel;
    runner->fault = fault;
    fault->code = ERROR_NONE;

    sigset_t mask;
    if (runner->blocks_faults) pthread_sigmask(SIG_UNBLOCK, &fault_set, &mask);
    FloatMode mode = swap_float_mode(grid->layout->flushes_subnormals ? FLUSHING_FLOAT_MODE
                                                                      : DEFAULT_FLOAT_MODE);
    call_on_stack(runner, run_blocks, stack_top(runner));
    swap_float_mode(mode);
    if (runner->blocks_faults) pthread_sigmask(SIG_SETMASK, &mask, NULL);
    return fault->code == ERROR_NONE;
}

void runner_fail(ErrorCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_vset(this_runner->fault, code, format, arguments);
    va_end(arguments);
    siglongjmp(this_runner->escape, 1);
}

const Kernel *runner_kernel(void) { return this_runner->kernel; }

Text *runner_text(void) { return &this_runner->text; }

#include "exec/work/thread.h"

#include <linux/futex.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/arena.h"
#include "exec/host.h"

// A few times what a sleep and a wake cost.
enum { SPIN_NS = 100000, PAUSES_A_TURN = 4, TURNS_A_CLOCK_READING = 16 };

bool thread_start(pthread_t *joinable, const char *name, size_t stack_bytes, void *(*body)(void *),
                  void *argument) {
    static const int synchronous[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGSYS, SIGPROF};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(synchronous); i++) sigdelset(&blocked, synchronous[i]);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    pthread_attr_setsigmask_np(&attributes, &blocked);
    pthread_t thread;
    bool started = pthread_create(&thread, &attributes, body, argument) == 0;
    pthread_attr_destroy(&attributes);
    if (!started) return false;
    pthread_setname_np(thread, name);
    if (joinable)
        *joinable = thread;
    else
        pthread_detach(thread);
    return true;
}

void futex_wait(_Atomic uint32_t *word, uint32_t expected) {
    syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, expected, NULL, NULL, 0);
}

void futex_wake(_Atomic uint32_t *word, uint32_t threads) {
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, threads, NULL, NULL, 0);
}

bool spin_on(Spin *spin) {
    for (int i = 0; i < PAUSES_A_TURN; i++) {
#if defined(__x86_64__)
        __builtin_ia32_pause();
#elif defined(__aarch64__)
        __asm__ volatile("isb");
#endif
    }
    if (++spin->turns % TURNS_A_CLOCK_READING) return true;
    uint64_t now = monotonic_ns();
    if (!spin->deadline) spin->deadline = now + SPIN_NS;
    return now < spin->deadline;
}

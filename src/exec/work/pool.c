#include "exec/work/pool.h"

#include <string.h>
#include <time.h>

#include "exec/host.h"
#include "exec/queue.h"
#include "exec/work/thread.h"

enum {
    SPARE_WORKERS = 256, // beyond the slots, for tasks that block or starve
    WORKER_STACK_BYTES = 8 << 20,
    WATCHMAN_STACK_BYTES = 1 << 20,
    STARTS_AT_ONCE = 2, // each new worker starts more, so no thread pays for them all
    TICK_NS = 2000000,
    LOCK_TURNS = 64,
};

// Idle workers wait at a semaphore. Its word holds the calls that no worker has answered yet, and
// the workers that spin on it, so that a caller knows whether it needs a system call.
enum { ONE_CALL = 1, ONE_SPINNER = 1 << 16 };
static uint32_t calls_of(uint32_t bell) { return bell % ONE_SPINNER; }
static uint32_t spinners_of(uint32_t bell) { return bell / ONE_SPINNER; }

static struct {
    _Alignas(CACHE_LINE) pthread_mutex_t lock;
    Task *offered; // oldest first; each stays until it has finished
    _Atomic uint32_t slots_taken;
    uint32_t workers;
    uint32_t idle;   // workers at the bell, less the calls
    uint32_t coming; // called or started, and yet to look for a task
    _Alignas(CACHE_LINE) _Atomic uint32_t bell;
    _Alignas(CACHE_LINE) _Atomic uint32_t watching;
    bool has_watchman;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER};

static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

static uint32_t slots_taken(void) {
    return atomic_load_explicit(&pool.slots_taken, memory_order_relaxed);
}

static void take_slots(int count) {
    atomic_store_explicit(&pool.slots_taken, slots_taken() + count, memory_order_relaxed);
}

static uint32_t free_slots(void) { return host()->threads - least(slots_taken(), host()->threads); }

bool pool_has_idle_core(void) { return slots_taken() < host()->cores; }

void pool_lock(void) {
    for (Spin spin = {0}; spin.turns < LOCK_TURNS; spin_on(&spin))
        if (pthread_mutex_trylock(&pool.lock) == 0) return;
    pthread_mutex_lock(&pool.lock);
}

void pool_offer(Task *task) {
    if (task->kind->prepare) task->kind->prepare(task);
    task->urgent = task->kind->may_block;
    Task **link = &pool.offered;
    while (*link) link = &(*link)->next_offered;
    *link = task;
}

static void join(Task *task) {
    int slots = !task->kind->may_block;
    if (!task->runners++) task->noticed = 0;
    if (task->observer && !task->observer->start_ns) task->observer->start_ns = monotonic_ns();
    task->vacancies--;
    task->urgent = false;
    take_slots(slots);
    pool_unlock();

    task->kind->run(task);

    pool_lock();
    take_slots(-slots);
    task->vacancies = 0;
    if (--task->runners) return;
    Task **link = &pool.offered;
    while (*link != task) link = &(*link)->next_offered;
    *link = task->next_offered;
    task_finished(task);
}

bool pool_help(Task *task) {
    // With no worker at all, as when the system refuses threads, the waiter must do everything.
    bool barred = task->kind->may_block ? pool.workers > 0 : !free_slots();
    if (barred || !task->vacancies) return false;
    join(task);
    return true;
}

// The task that most needs a thread, or null.
static Task *choose_task(void) {
    Task *best = NULL;
    for (Task *task = pool.offered; task; task = task->next_offered) {
        if (task->urgent) return task;
        if (task->vacancies && (!best || task->runners < best->runners)) best = task;
    }
    return free_slots() ? best : NULL;
}

// One core is left to the host program.
static bool start_spinning(void) {
    uint32_t spinners = spinners_of(atomic_load(&pool.bell)), cores = host()->cores;
    if (spinners + 1 >= cores || spinners + slots_taken() >= cores) return false;
    atomic_fetch_add(&pool.bell, ONE_SPINNER);
    return true;
}

static void await_call(bool spinning) {
    for (Spin spin = {0};;) {
        uint32_t bell = atomic_load(&pool.bell), self = spinning ? ONE_SPINNER : 0;
        if (calls_of(bell)) {
            if (atomic_compare_exchange_weak(&pool.bell, &bell, bell - ONE_CALL - self)) return;
        } else if (!spinning) {
            futex_wait(&pool.bell, bell);
            // The call may have been withdrawn. Spinning spares the next caller another wake.
            spin = (Spin){0};
            spinning = start_spinning();
        } else if (!spin_on(&spin)) {
            spinning = !atomic_compare_exchange_weak(&pool.bell, &bell, bell - ONE_SPINNER);
        }
    }
}

static void *work(void *unused) {
    for (;;) {
        pool_lock();
        pool.coming--;
        for (Task *task; (task = choose_task());) join(task);
        pool.idle++;
        bool spinning = start_spinning();
        pool_unlock();
        await_call(spinning);
    }
    return unused;
}

// Kernels of different queues may wait for each other, so one that finds no slot for a whole tick
// gets a thread regardless.
static void inspect(Task *task, uint64_t now) {
    double timeout_ns = host()->timeout_seconds * NS_PER_SECOND;
    if (!task->noticed)
        task->noticed = now;
    else if (!task->runners)
        task->urgent = true;
    else if (timeout_ns > 0 && (double)(now - task->noticed) > timeout_ns && task->kind->time_out)
        task->kind->time_out(task);
}

static void *keep_watch(void *unused) {
    for (;;) {
        while (!atomic_load(&pool.watching)) futex_wait(&pool.watching, 0);
        nanosleep(&(struct timespec){.tv_nsec = TICK_NS}, NULL);
        pool_lock();
        uint64_t now = monotonic_ns();
        for (Task *task = pool.offered; task; task = task->next_offered) inspect(task, now);
        atomic_store(&pool.watching, 0); // until pool_unlock finds a reason to go on
        pool_unlock();
    }
    return unused;
}

static void alert_watchman(void) {
    if (atomic_load(&pool.watching)) return;
    if (!pool.has_watchman)
        pool.has_watchman =
            thread_start(NULL, "anywarp-watch", WATCHMAN_STACK_BYTES, keep_watch, NULL);
    atomic_store(&pool.watching, pool.has_watchman);
    futex_wake(&pool.watching, 1);
}

// Returns how many sleepers must be woken.
static uint32_t call_workers(uint32_t count) {
    uint32_t calls = least(count, pool.idle), sleepers = 0;
    if (calls) {
        pool.idle -= calls;
        pool.coming += calls;
        uint32_t bell = atomic_fetch_add(&pool.bell, calls) + calls;
        sleepers = least(calls, calls_of(bell) - least(calls_of(bell), spinners_of(bell)));
    }
    for (uint32_t starts = least(count - calls, STARTS_AT_ONCE); starts; starts--) {
        if (pool.workers >= host()->threads + SPARE_WORKERS ||
            !thread_start(NULL, "anywarp-worker", WORKER_STACK_BYTES, work, NULL))
            break;
        pool.workers++;
        pool.coming++;
    }
    return sleepers;
}

static void withdraw_calls(uint32_t count) {
    uint32_t bell = atomic_load(&pool.bell), calls;
    do calls = least(count, calls_of(bell));
    while (calls && !atomic_compare_exchange_weak(&pool.bell, &bell, bell - calls));
    pool.idle += calls;
    pool.coming -= calls;
}

static void unlock_leaving(uint32_t slots_left) {
    uint32_t urgent = 0, unstarted = 0, vacancies = 0, slots = free_slots();
    for (const Task *task = pool.offered; task; task = task->next_offered) {
        urgent += task->urgent;
        unstarted += !task->urgent && !task->runners;
        vacancies += task->vacancies - task->urgent;
    }
    if (unstarted > slots || (pool.offered && host()->timeout_seconds > 0)) alert_watchman();

    // A slot is left only if some worker is coming, which calls another if it is still free.
    uint32_t useful = urgent + least(vacancies, slots);
    uint32_t wanted = urgent + least(vacancies, slots > 1 ? slots - slots_left : slots);
    uint32_t sleepers = 0;
    if (wanted > pool.coming)
        sleepers = call_workers(wanted - pool.coming);
    else if (useful < pool.coming)
        withdraw_calls(pool.coming - useful);
    pthread_mutex_unlock(&pool.lock);
    if (sleepers) futex_wake(&pool.bell, sleepers);
}

void pool_unlock(void) { unlock_leaving(0); }

void pool_unlock_after_submit(void) { unlock_leaving(1); }

void pool_reset(void) {
    memset(&pool, 0, sizeof pool);
    pthread_mutex_init(&pool.lock, NULL);
    pthread_mutex_lock(&pool.lock);
}

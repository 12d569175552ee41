// Joins the checker to a process that `anywarp check` started, and receives its kernels' probes.
#include <stdlib.h>
#include <unistd.h>

#include "check/watch/order.h"
#include "check/watch/placement.h"
#include "exec/device/runner.h"
#include "exec/host.h"

enum { PROBES_A_HEARTBEAT = 1 << 14 };

pthread_mutex_t order_lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local Run *current_run;
static _Atomic bool has_failed;
static pid_t joined_process;

static uint32_t lanes_with(const Event *event, unsigned argument) {
    uint32_t lanes = 0;
    each_lane (lane, event->lanes)
        lanes |= (uint32_t)(event->arguments[argument][lane] != 0) << lane;
    return lanes;
}

static bool visit_targets(const Event *event, bool keeps_shadows, Error *fault) {
    fault->code = ERROR_NONE;
    if (!is_aligned(event, fault)) return false;
    for (uint32_t left = event->lanes; left && !fault->code;) {
        const Target target = find_target(event, left, fault);
        if (target.lanes && keeps_shadows) check_access(event, &target);
        left &= ~(target.lanes | (left & -left));
    }
    return !fault->code;
}

static void handle_access(const Event *event, bool keeps_shadows) {
    Error fault;
    if (!visit_targets(event, keeps_shadows, &fault))
        arena_fail(&event->run->arena, fault.code, "%s", fault.message);
}

// A load that may have been hoisted counts when its value is used, unless its warp has
// synchronised since, which would make that a different access.
static void handle_early_read(Event *event) {
    WarpState *warp = warp_state(event);
    const bool is_use = event->code.event == CHECK_USE;
    if (is_use) event->line = (uint32_t)event->arguments[1][__builtin_ctz(event->lanes)];
    __typeof__(&*warp->early_reads) early = &warp->early_reads[event->line % EARLY_READS];
    if (!is_use) {
        early->line = event->line;
        early->epoch = warp->epoch;
    } else if (early->line == event->line && early->epoch == warp->epoch) {
        event->lanes = lanes_with(event, 2);
    } else {
        return;
    }
    event->code.event = CHECK_READ;
    handle_access(event, is_use);
}

static void report_mask(const Event *event, uint32_t lane, const char *problem) {
    Finding *finding = event_finding(event, lane, KIND_BARRIER_DIVERGENCE, "warp collective", 0);
    if (finding) finding_publish(finding, KIND_BARRIER_DIVERGENCE, "%s", problem);
}

static void handle(void *context) {
    Event *event = context;
    Run *run = event->run;
    if (run->history_seen != history.count || !run->work.first_block) note_concurrent_work(run);
    event->block = block_state(run, event->warp);
    switch ((CheckEvent)event->code.event) {
    case CHECK_EARLY_READ:
    case CHECK_USE: handle_early_read(event); break;
    case CHECK_FENCE:
        order_fence(event, event->code.space == SPACE_SHARED ? SCOPE_BLOCK : SCOPE_DEVICE);
        break;
    case CHECK_ARRIVAL: order_arrival(event); break;
    case CHECK_DEPARTURE: order_departure(event); break;
    case CHECK_WARP_SYNCED: order_warp(event); break;
    case CHECK_COLLECTIVE:
        each_lane (lane, event->lanes)
            if (!(event->arguments[0][lane] >> lane & 1))
                report_mask(event, lane, "a thread is missing from its own member mask");
        break;
    case CHECK_ENDLESS:
        each_lane (lane, lanes_with(event, 0))
            end_deadlock(event, lane,
                         "nothing in this loop can end it; a flag that it waits for must be "
                         "volatile or atomic");
        break;
    default: handle_access(event, true); break;
    }
    static _Thread_local uint32_t probes;
    if (++probes % PROBES_A_HEARTBEAT == 0 && run->has_progressed)
        last_progress_ns = monotonic_ns();
}

static void on_probe(const Launch *launch, const Warp *warp, uint32_t lanes, uint64_t code,
                     uint32_t line, const uint64_t (*arguments)[WARP_SIZE]) {
    if (!lanes) return;
    Run *run = current_run = launch->probe_state;
    Event event = {run, warp, lanes, line, {.bits = code}, arguments};
    Error fault;
    bool goes_on;
    if (run->checks_order) {
        pthread_mutex_lock(&order_lock);
        goes_on = arena_try(&run->arena, &fault, handle, &event);
        pthread_mutex_unlock(&order_lock);
    } else {
        goes_on = visit_targets(&event, false, &fault);
    }
    if (!goes_on) runner_fail(fault.code, "%s", fault.message);
}

// Barriers and collectives have probes before them, so the run is known by then.
static void on_fault(const Warp *warp, uint32_t lanes, Fault fault, uint32_t line) {
    if (fault != FAULT_DEADLOCK || !(checker->probes & PROBES_ORDER)) return;
    const Event event = {current_run, warp, lanes,
                         line ? line : block_state(current_run, warp)->waiting_line};
    Finding *finding =
        event_finding(&event, (uint32_t)__builtin_ctz(lanes), KIND_DEADLOCK, "wait", 0);
    if (finding)
        finding_publish(finding, KIND_DEADLOCK,
                        "all threads of a block wait at barriers that none can complete");
}

static void on_abandoned(const Warp *warp, uint32_t lanes, uint32_t line) {
    if (checker->probes & PROBES_ORDER)
        report_mask(&(Event){current_run, warp, lanes, line}, (uint32_t)__builtin_ctz(lanes),
                    "the member mask names threads that wait elsewhere, or with another mask");
}

static bool on_launching(Grid *grid, const ExecKernel *kernel, Error *error) {
    Run *run = grid->launch.probe_state = malloc(sizeof *run);
    if (!run) return error_set(error, ERROR_OUT_OF_MEMORY, "out of host memory");
    const uint32_t *blocks = grid->launch.grid, *threads = grid->launch.block;
    *run = (Run){{.kernel = (const Kernel *)kernel,
                  .grid = {blocks[0], blocks[1], blocks[2]},
                  .block = {threads[0], threads[1], threads[2]},
                  .block_count = grid->block_count},
                 grid,
                 regions_enter(),
                 checker->probes & PROBES_ORDER};
    grid->launch.probe = on_probe;
    // One worker makes each probe and its access one step, and findings the same from run to run.
    if (run->checks_order) grid->worker_count = 1;
    streams_expect(&run->work);
    return true;
}

static void on_launched(Grid *grid) {
    Run *run = grid->launch.probe_state;
    if (!run) return;
    streams_expect(NULL);
    if (grid->launch.cancelled) has_failed = true;
    last_progress_ns = monotonic_ns();
    arena_free(&run->arena);
    free(run);
    regions_leave();
}

static void on_queuing(const ExecQueue *queue, const struct Task *task, uint64_t ticket) {
    open_device_memory();
    streams_queuing(queue, task, ticket);
}

static void on_exported(uint64_t start) {
    keep_device_memory_open();
    Region *region = region_at(start);
    if (region) region->tracks_writes = false;
}

static void on_unloading(const ExecModule *module) {
    pthread_mutex_lock(&order_lock);
    history_forget(module);
    pthread_mutex_unlock(&order_lock);
    regions_free_variables(module);
}

__attribute__((constructor)) static void join(void) {
    const char *path = getenv(LOG_VARIABLE);
    const Log *log = path ? findings_open(path) : NULL;
    if (!log) return;
    static Checker hooks;
    hooks = (Checker){
        .probes = log->only_memory ? PROBES_BOUNDS : PROBES_BOUNDS | PROBES_ORDER,
        .place = place_block,
        .vacate = vacate_block,
        .allocated = region_add,
        .freed = region_free,
        .exported = on_exported,
        .loaded = regions_add_variables,
        .unloading = on_unloading,
        .refused = report_refusal,
        .launching = on_launching,
        .transferring = check_transfer,
        .calling = trust_library_call,
        .launched = on_launched,
        .queuing = on_queuing,
        .following = streams_following,
        .drained = streams_drained,
        .idle = close_device_memory,
        .faulting = on_fault,
        .abandoned = on_abandoned,
    };
    checker = &hooks;
    joined_process = getpid();
}

// After the program's own destructors. Once a kernel has failed, nothing can be freed.
__attribute__((destructor)) static void leave(void) {
    if (checker && !has_failed && getpid() == joined_process) report_leaks();
}

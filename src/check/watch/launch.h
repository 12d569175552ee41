// The checker's view of a running launch.
#ifndef ANYWARP_CHECK_WATCH_LAUNCH_H
#define ANYWARP_CHECK_WATCH_LAUNCH_H

#include "check/watch/regions.h"
#include "check/watch/streams.h"
#include "exec/scheduler.h"
#include "jit/ir/ir.h"
#include "jit/probes/check_abi.h"

// Guards all shadows, the history, and every Run but for its first four members.
extern pthread_mutex_t order_lock;

typedef struct Run {
    Work work;
    const Grid *grid;
    uint64_t number; // from regions_enter
    bool checks_order;

    Arena arena; // failing it ends the launch
    Map blocks;  // by ThreadBlock
    struct BlockState *last_block;

    uint64_t history_seen;
    uint64_t ordered_below;      // blocks with lower numbers belong to launches that come before
    VEC(const Work *) transfers; // that are not ordered with it
    bool has_met_others;         // through an atomic, with a launch of another stream

    Map flags, publications;
    uint32_t releases;

    struct Spins *spins;
    bool has_progressed;
} Run;

// One call of a probe.
typedef struct Event {
    Run *run;
    const Warp *warp;
    uint32_t lanes, line;
    CheckCode code;
    const uint64_t (*arguments)[WARP_SIZE];
    struct BlockState *block;
} Event;

static inline uint32_t event_bytes(const Event *event) {
    return 1U << (event->code.element_log + event->code.count_log);
}

static inline uint64_t block_number(const Run *run, const Warp *warp) {
    const uint32_t *index = warp->block->index, *size = run->work.grid;
    return ((uint64_t)index[2] * size[1] + index[1]) * size[0] + index[0];
}

static inline Actor event_actor(const Event *event, uint32_t lane) {
    const Work *work = &event->run->work;
    return (Actor){work->kernel,
                   work->grid,
                   work->block,
                   block_number(event->run, event->warp),
                   event->warp->index * WARP_SIZE + lane,
                   event->line};
}

static inline const char *event_deed(const Event *event) {
    if (event->code.event == CHECK_WRITE) return "write";
    return event->code.event == CHECK_UPDATE ? "atomic update" : "read";
}

// Null for a repeat. Else the main site is filled in.
static inline Finding *event_finding(const Event *event, uint32_t lane, Kind kind, const char *deed,
                                     uint32_t other_line) {
    const uint32_t line = event->line, first = line < other_line ? line : other_line;
    Finding *finding = finding_begin(
        (FindingKey){kind, (uintptr_t)event->run->work.kernel, first, line + other_line - first});
    if (finding) describe_actor(&finding->sites[ROLE_MAIN], deed, event_actor(event, lane));
    return finding;
}

// The memory that some lanes of an access lie in.
typedef struct Target {
    Space space;
    uint64_t base;        // what to take from an address for its offset in the space
    uint64_t start, size; // in the space
    Region *region;       // of global memory; null for the engine's own
    uint32_t lanes;
} Target;

// The target of the lowest of `lanes`, and those of them that lie in it. If that lane lies in
// none, this reports it and gives no lanes, and `fault` is set if the access cannot go ahead.
Target find_target(const Event *event, uint32_t lanes, Error *fault);
bool is_aligned(const Event *event, Error *fault);
void describe_target(Finding *finding, const Event *event, const Target *target, uint64_t *offset);

// Finds races and uninitialised reads, and keeps the shadows.
void check_access(const Event *event, const Target *target);
void note_concurrent_work(Run *run);
void check_transfer(ExecQueue *queue, ExecRegion to, ExecRegion from, ExecExtent extent);
void trust_library_call(ExecQueue *queue, const void *arguments, size_t size);

// For a strong read of `address`. Ends a launch that does nothing but wait.
void note_poll(const Event *event, uint32_t lane, const void *address, bool host_can_write);
_Noreturn void end_deadlock(const Event *event, uint32_t lane, const char *message);
extern _Atomic uint64_t last_progress_ns; // of any work

#endif

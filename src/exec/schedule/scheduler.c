#include "exec/scheduler.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "exec/schedule/waiting.h"

enum { IDLE_GANGS_KEPT = 8, MOST_RESIDENT_GANGS = 2048 };

struct Scheduler {
    uint32_t processor;
    Gang *idle;     // most recently used first
    Gang *resident; // oldest first. Between chunks, only what a fault left behind
    uint32_t resident_count;
};

Scheduler *scheduler_create(uint32_t processor) {
    Scheduler *scheduler = calloc(1, sizeof *scheduler);
    if (scheduler) scheduler->processor = processor;
    return scheduler;
}

static void destroy_gangs(Gang **list) {
    while (*list) {
        Gang *gang = *list;
        *list = gang->next;
        gang_destroy(gang);
    }
}

void scheduler_destroy(Scheduler *scheduler) {
    destroy_gangs(&scheduler->idle);
    destroy_gangs(&scheduler->resident);
    free(scheduler);
}

static Gang *take_gang(Scheduler *scheduler, const GangShape *shape) {
    Gang **link = &scheduler->idle;
    for (unsigned seen = 0; *link && seen < IDLE_GANGS_KEPT; link = &(*link)->next, seen++) {
        Gang *gang = *link;
        if (memcmp(&gang->shape, shape, sizeof *shape) != 0) continue;
        *link = gang->next;
        return gang;
    }
    destroy_gangs(link);
    Gang *gang = gang_create(shape, scheduler->processor);
    if (!gang) aw_fault(NULL, 0, FAULT_OUT_OF_MEMORY, 0);
    return gang;
}

// Steps all the warps, round after round, for as long as they stay whole. True once they end.
static bool run_rounds(Grid *grid, Warp *first, Warp *end) {
    for (;;) {
        uint32_t flags = grid->step(&grid->launch, first, end, POINT_START);
        for (uint32_t yields = 1; flags & STEP_YIELDED && !(flags & STEP_PARKED); yields++) {
            if (yields == grid->yields_until_streaming && !grid->launch.streams)
                grid->launch.streams = true;
            flags = (flags & STEP_AT_BARRIER) |
                    grid->step(&grid->launch, first, end, POINT_FIRST_YIELD);
        }
        if (!flags || flags & STEP_PARKED) return !flags;
    }
}

static void retire(Scheduler *scheduler, Gang **link) {
    Gang *gang = *link;
    *link = gang->next;
    gang->next = scheduler->idle;
    scheduler->idle = gang;
    scheduler->resident_count--;
}

static void admit(Scheduler *scheduler, Grid *grid, uint64_t first, uint32_t count) {
    const uint32_t *size = grid->launch.block;
    const GangShape shape = {*grid->layout,
                             {size[0], size[1], size[2]},
                             grid->shared_bytes,
                             count,
                             grid->is_interleaved};
    Gang **link = &scheduler->resident;
    while (*link) link = &(*link)->next;
    Gang *gang = *link = take_gang(scheduler, &shape);
    gang->next = NULL;
    scheduler->resident_count++;
    Warp *begin = gang_warp(gang, 0, 0), *end = gang_end(gang);
    if (grid->slice_warps) {
        const uint64_t slices = grid->unit_count / grid->block_count;
        const uint32_t warp = (uint32_t)(first % slices) * grid->slice_warps;
        begin = gang_warp(gang, 0, warp);
        if (warp + grid->slice_warps < gang->warps_per_block)
            end = gang_warp(gang, 0, warp + grid->slice_warps);
        first /= slices;
    }
    gang_start(gang, grid, first);
    if (run_rounds(grid, begin, end)) retire(scheduler, link);
}

// Returns whether any thread got further.
static bool run_resident_gangs(Scheduler *scheduler, Grid *grid) {
    bool progressed = false;
    for (Gang **link = &scheduler->resident; *link;) {
        const Outcome outcome = waiting_run(*link, grid);
        progressed |= outcome != OUTCOME_SPINNING;
        if (outcome == OUTCOME_WHOLE && run_rounds(grid, gang_warp(*link, 0, 0), gang_end(*link)))
            retire(scheduler, link);
        else if (outcome != OUTCOME_PROGRESS)
            link = &(*link)->next;
        if (grid->launch.cancelled) aw_fault(NULL, 0, FAULT_CANCELLED, 0);
    }
    return progressed;
}

// Large chunks keep each worker on its own stretch of memory, and smaller ones even out the end.
// Blocks that may wait for each other go one at a time, so that none lies claimed but unstarted.
static uint64_t claim(Grid *grid, uint64_t *first) {
    enum { CHUNKS_PER_WORKER = 8 };
    *first = atomic_load_explicit(&grid->next_unit, memory_order_relaxed);
    if (*first >= grid->unit_count) return 0;
    const uint64_t gangs =
        (grid->unit_count - *first) / grid->gang_blocks / CHUNKS_PER_WORKER / grid->worker_count;
    const uint64_t wanted = grid->gang_blocks * (gangs && !grid->layout->may_spin ? gangs : 1);
    *first = atomic_fetch_add_explicit(&grid->next_unit, wanted, memory_order_relaxed);
    if (*first >= grid->unit_count) return 0;
    return wanted < grid->unit_count - *first ? wanted : grid->unit_count - *first;
}

static void finish_resident_gangs(Scheduler *scheduler, Grid *grid) {
    while (scheduler->resident) {
        if (run_resident_gangs(scheduler, grid)) continue;
        // What they wait for may be a block that has not started, or one on a sleeping thread.
        sched_yield();
        uint64_t first;
        if (scheduler->resident_count < MOST_RESIDENT_GANGS && claim(grid, &first))
            admit(scheduler, grid, first, 1);
    }
}

bool scheduler_run_chunk(Scheduler *scheduler, Grid *grid) {
    destroy_gangs(&scheduler->resident);
    scheduler->resident_count = 0;
    uint64_t first, left = claim(grid, &first);
    if (!left) return false;
    for (uint32_t count; left && !grid->launch.cancelled; first += count, left -= count) {
        count = left < grid->gang_blocks ? (uint32_t)left : grid->gang_blocks;
        admit(scheduler, grid, first, count);
        finish_resident_gangs(scheduler, grid);
    }
    if (grid->launch.streams) atomic_thread_fence(memory_order_seq_cst);
    return true;
}

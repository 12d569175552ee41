// Chooses how many blocks run together, and in what order. A GPU's order suits no cache: a block
// covers a short piece of each of many rows, and a grid-stride loop leaps megabytes at each turn.
#include <unistd.h>

#include "exec/scheduler.h"

enum {
    GANG_WARPS = 256,      // enough for long runs of memory, and to hide the cost of a round
    GANG_BYTES = 24 << 10, // state that is used again and again should stay in the L1 cache
    INTERLEAVED_BYTES = 192 << 10, // longer rows are worth the L2 cache
    ROUND_WARPS = 16,              // when they go round many times
    GANGS_PER_WORKER = 16,
};

static uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }

static uint64_t cache_bytes(void) {
    enum { TYPICAL_BYTES = 32 << 20 };
    static _Atomic uint64_t known; // asking can take a trip through the hypervisor
    if (!known) {
        const long bytes = sysconf(_SC_LEVEL3_CACHE_SIZE);
        known = bytes > 0 && bytes < 4L * TYPICAL_BYTES ? (uint64_t)bytes : TYPICAL_BYTES;
    }
    return known;
}

// An output that fills most of the last cache will be gone from it before anything reads it.
static void plan_streaming(Grid *grid) {
    enum { SURELY_CACHED_BYTES = 64 << 10 };
    const uint32_t *block = grid->launch.block;
    const double bytes =
        (double)grid->block_count * block[0] * block[1] * block[2] * grid->layout->streamed_bytes;
    grid->yields_until_streaming =
        bytes < SURELY_CACHED_BYTES ? UINT32_MAX : (uint32_t)(0.75 * (double)cache_bytes() / bytes);
    grid->launch.streams = !grid->yields_until_streaming;
}

// With too few blocks to go round, workers share them, if their warps have nothing in common.
static void plan_slices(Grid *grid, uint64_t warps, uint32_t workers) {
    enum { UNITS_PER_WORKER = 2 };
    const KernelLayout *layout = grid->layout;
    const uint64_t slices =
        smaller(warps, (uint64_t)workers * UNITS_PER_WORKER / grid->block_count);
    grid->unit_count = grid->block_count;
    if (workers < 2 || slices < 2 || grid->shared_bytes || layout->has_barriers ||
        layout->may_split || grid->launch.probe)
        return;
    grid->slice_warps = (uint32_t)((warps + slices - 1) / slices);
    grid->unit_count *= (warps + grid->slice_warps - 1) / grid->slice_warps;
}

void grid_plan(Grid *grid, uint32_t available_workers) {
    const Launch *launch = &grid->launch;
    const KernelLayout *layout = grid->layout;
    grid->block_count = (uint64_t)launch->grid[0] * launch->grid[1] * launch->grid[2];
    const uint32_t rows = launch->block[1] * launch->block[2];
    const uint64_t warps = (launch->block[0] * rows + WARP_SIZE - 1) / WARP_SIZE;
    plan_slices(grid, warps, available_workers);
    grid->worker_count = (uint32_t)smaller(available_workers, grid->unit_count);
    grid->gang_blocks = 1;
    plan_streaming(grid);
    const uint64_t share = grid->block_count / available_workers / GANGS_PER_WORKER;
    if (share < 2 || layout->may_spin) return;

    const uint64_t block_bytes =
        grid->shared_bytes +
        warps * (layout->warp_bytes + (uint64_t)layout->local_bytes * WARP_SIZE);
    grid->is_interleaved = rows > 1 && launch->grid[0] > 1 && !layout->repeats_barriers;
    uint64_t blocks = smaller(
        GANG_WARPS / warps, (grid->is_interleaved ? INTERLEAVED_BYTES : GANG_BYTES) / block_bytes);
    if (layout->repeats_barriers) blocks = smaller(blocks, ROUND_WARPS / warps);
    if (blocks > 1) grid->gang_blocks = (uint32_t)smaller(blocks, share);
}

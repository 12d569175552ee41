// Runs a launch's blocks on the calling thread: holds their state, steps their warps, and releases
// lanes that wait for each other. Any number of threads may work on one grid.
#ifndef ANYWARP_EXEC_SCHEDULER_H
#define ANYWARP_EXEC_SCHEDULER_H

#include "jit/abi.h"

typedef struct Grid {
    // Filled by the caller, who then calls grid_plan.
    Launch launch;
    KernelStep *step;
    const KernelLayout *layout;
    uint32_t shared_bytes; // static and dynamic

    uint64_t block_count;
    uint32_t worker_count; // how many workers can find something to do
    uint32_t slice_warps;  // if not 0, a block's warps are claimed this many at a time
    uint64_t unit_count;   // of what workers claim: blocks, or such slices
    uint32_t gang_blocks;  // how many run together
    bool is_interleaved;   // warp 0 of each of them runs first, and not all the warps of block 0
    uint32_t yields_until_streaming;
    _Atomic uint64_t next_unit;
} Grid;

void grid_plan(Grid *grid, uint32_t available_workers);

// One for each thread that runs kernels. It keeps its memory between launches.
typedef struct Scheduler Scheduler;
Scheduler *scheduler_create(uint32_t processor); // null if out of memory
void scheduler_destroy(Scheduler *scheduler);

// Claims the grid's next chunk of blocks and runs it to its end. Returns false if none was left.
// While all its threads spin it takes in further blocks, so cooperative launches need nothing more.
// It holds no lock, and a fault may leave it by longjmp.
bool scheduler_run_chunk(Scheduler *scheduler, Grid *grid);

#endif

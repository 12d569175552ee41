// A gang is a few neighbouring blocks whose warps take turns on one worker.
#ifndef ANYWARP_EXEC_GANG_H
#define ANYWARP_EXEC_GANG_H

#include <stddef.h>

#include "exec/scheduler.h"

// All that a gang's memory depends on, so that the next launch can use it as it is.
typedef struct GangShape {
    KernelLayout layout;
    uint32_t block[3];
    uint32_t shared_bytes, block_count, is_interleaved;
} GangShape;

typedef struct Gang {
    GangShape shape;
    uint32_t warps_per_block;
    char *warps; // records of layout.warp_bytes, in the order that they run
    ThreadBlock *blocks;
    uint32_t (*tids)[3][WARP_SIZE];
    char *windows; // shared and local memory, far from all else
    size_t window_bytes;
    struct Waiting *waiting; // if the kernel may split its warps
    struct Gang *next;
} Gang;

Gang *gang_create(const GangShape *shape, uint32_t processor); // null if out of memory
void gang_destroy(Gang *gang);
// Makes it the grid's blocks from number `first` on, all at their start.
void gang_start(Gang *gang, const Grid *grid, uint64_t first);

static inline Warp *gang_warp(const Gang *gang, uint32_t block, uint32_t warp) {
    const size_t place = gang->shape.is_interleaved ? warp * gang->shape.block_count + block
                                                    : block * gang->warps_per_block + warp;
    return (Warp *)(gang->warps + place * gang->shape.layout.warp_bytes);
}

static inline Warp *gang_end(const Gang *gang) {
    const size_t count = (size_t)gang->shape.block_count * gang->warps_per_block;
    return (Warp *)(gang->warps + count * gang->shape.layout.warp_bytes);
}

#endif

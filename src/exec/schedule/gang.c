#include "exec/schedule/gang.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "base/arena.h"
#include "exec/schedule/waiting.h"

// Long enough for a loop that merely reads volatile memory to end unparked.
enum { FIRST_PATIENCE = 64 };

static uint32_t thread_count(const GangShape *shape) {
    return shape->block[0] * shape->block[1] * shape->block[2];
}

static uint32_t lanes_of_warp(const Gang *gang, uint32_t warp) {
    const uint32_t threads = thread_count(&gang->shape) - warp * WARP_SIZE;
    return threads < WARP_SIZE ? (1U << threads) - 1 : ALL_LANES;
}

// An odd number of cache lines, so that the blocks do not all use the same cache sets.
static size_t shared_stride(const GangShape *shape) {
    return shape->shared_bytes ? align_up(shape->shared_bytes, WINDOW_ALIGNMENT) | WINDOW_ALIGNMENT
                               : 0;
}

// No 32-bit offset gets past the guards. Under a limit on address space, small ones must do.
static char *map_windows(Gang *gang, size_t bytes) {
    bytes = align_up(bytes, WINDOW_PADDING) + (size_t)2 * WINDOW_PADDING;
    for (size_t guard = (size_t)1 << 31; guard >= WINDOW_PADDING; guard >>= 15) {
        char *mapping = mmap(NULL, bytes + 2 * guard, PROT_NONE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (mapping == MAP_FAILED) continue;
        gang->windows = mapping;
        gang->window_bytes = bytes + 2 * guard;
        if (mprotect(mapping + guard, bytes, PROT_READ | PROT_WRITE) != 0) return NULL;
        return mapping + guard + WINDOW_PADDING;
    }
    return NULL;
}

static void lay_out(Gang *gang, char *windows, uint32_t processor) {
    const GangShape *shape = &gang->shape;
    for (uint32_t thread = 0; thread < gang->warps_per_block * WARP_SIZE; thread++)
        for (unsigned axis = 0; axis < 3; axis++)
            gang->tids[thread / WARP_SIZE][axis][thread % WARP_SIZE] =
                thread_index(shape->block, thread, axis);
    char *local = windows + shape->block_count * shared_stride(shape);
    for (uint32_t block = 0; block < shape->block_count; block++) {
        gang->blocks[block] =
            (ThreadBlock){windows + block * shared_stride(shape), .processor = processor};
        for (uint32_t index = 0; index < gang->warps_per_block; index++) {
            const uint32_t (*tids)[WARP_SIZE] = gang->tids[index];
            *gang_warp(gang, block, index) = (Warp){
                .lanes = lanes_of_warp(gang, index),
                .tid = {tids[0][0], tids[1][0], tids[2][0]},
                .index = index,
                .block = &gang->blocks[block],
                .local = local,
                .tids = tids,
            };
            local += (size_t)shape->layout.local_bytes * WARP_SIZE;
        }
    }
}

Gang *gang_create(const GangShape *shape, uint32_t processor) {
    Gang *gang = calloc(1, sizeof *gang);
    if (!gang) return NULL;
    gang->shape = *shape;
    gang->warps_per_block = (thread_count(shape) + WARP_SIZE - 1) / WARP_SIZE;
    const size_t warps = (size_t)shape->block_count * gang->warps_per_block;
    gang->warps = aligned_alloc(64, warps * shape->layout.warp_bytes);
    gang->blocks = calloc(shape->block_count, sizeof *gang->blocks);
    gang->tids = aligned_alloc(64, gang->warps_per_block * sizeof *gang->tids);
    const size_t window_bytes =
        shape->block_count * shared_stride(shape) + warps * WARP_SIZE * shape->layout.local_bytes;
    char *windows = window_bytes ? map_windows(gang, window_bytes) : NULL;
    if (gang->warps && gang->blocks && gang->tids && (windows || !window_bytes)) {
        lay_out(gang, windows, processor);
        if (!shape->layout.may_split || waiting_create(gang)) return gang;
    }
    gang_destroy(gang);
    return NULL;
}

void gang_destroy(Gang *gang) {
    if (gang->windows) munmap(gang->windows, gang->window_bytes);
    waiting_destroy(gang->waiting);
    free(gang->warps);
    free(gang->blocks);
    free(gang->tids);
    free(gang);
}

void gang_start(Gang *gang, const Grid *grid, uint64_t first) {
    const uint32_t *size = grid->launch.grid;
    uint32_t x = (uint32_t)first, y = 0, z = 0;
    if (first >= size[0]) {
        const uint64_t row = first / size[0];
        x = (uint32_t)(first % size[0]);
        y = (uint32_t)(row % size[1]);
        z = (uint32_t)(row / size[1]);
    }
    for (ThreadBlock *block = gang->blocks; block < gang->blocks + gang->shape.block_count;
         block++) {
        block->index[0] = x;
        block->index[1] = y;
        block->index[2] = z;
        if (++x < size[0]) continue;
        x = 0;
        if (++y < size[1]) continue;
        y = 0;
        z++;
    }
    if (!gang->shape.layout.has_points) return;
    const uint32_t last = gang->warps_per_block - 1, last_lanes = lanes_of_warp(gang, last);
    for (char *record = gang->warps, *end = (char *)gang_end(gang); record < end;
         record += gang->shape.layout.warp_bytes) {
        Warp *warp = (Warp *)record;
        warp->point = POINT_START;
        warp->lanes = warp->index == last ? last_lanes : ALL_LANES;
        warp->patience = FIRST_PATIENCE;
    }
}

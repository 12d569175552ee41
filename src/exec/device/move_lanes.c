// The slow way for a load or store whose pattern does not suit a vector move.
#include <string.h>

#include "jit/abi.h"

static inline __attribute__((always_inline)) void move(const Warp *warp, const LanePattern *pattern,
                                                       const uint64_t *rows, uint32_t lanes,
                                                       char *vectors, uint32_t line, size_t size) {
    const int row_shift = __builtin_ctz(pattern->row_lanes),
              wrap_shift = __builtin_ctz(pattern->wrap_row_lanes);
    const size_t count = pattern->element_count;
    for (; lanes; lanes &= lanes - 1) {
        const unsigned lane = (unsigned)__builtin_ctz(lanes);
        uint64_t address = rows[lane >> row_shift] + (uint64_t)pattern->steps[lane];
        if (pattern->wrap_scale) {
            const int64_t index =
                (int64_t)rows[WRAP_ROWS + (lane >> wrap_shift)] + pattern->wrap_steps[lane];
            address -= (uint64_t)(index >> 32) * pattern->wrap_scale;
        }
        if (address & (pattern->alignment - 1)) aw_fault(warp, 1U << lane, FAULT_MISALIGNED, line);
        for (size_t i = 0; i < count; i++) {
            char *place = (char *)(uintptr_t)address + i * size,
                 *cell = vectors + (i * WARP_SIZE + lane) * size;
            if (pattern->is_store)
                memcpy(place, cell, size);
            else
                memcpy(cell, place, size);
        }
    }
}

void aw_move_lanes(const Warp *warp, const LanePattern *pattern, const uint64_t *rows,
                   uint32_t lanes, char *vectors, uint32_t line) {
    switch (pattern->element_bytes) {
    case 1: move(warp, pattern, rows, lanes, vectors, line, 1); break;
    case 2: move(warp, pattern, rows, lanes, vectors, line, 2); break;
    case 4: move(warp, pattern, rows, lanes, vectors, line, 4); break;
    default: move(warp, pattern, rows, lanes, vectors, line, 8);
    }
}

#include "model_memory.h"

#include <string.h>

enum { SEVERAL = UINT16_MAX };

void refuse(Arena *arena, const char *why) { arena_fail(arena, ERROR_INVALID_VALUE, "%s", why); }

void start_block(Memory *memory, uint32_t index) {
    uint32_t size = memory->kernel->block_bytes;
    if (!index) memory->block_cells = arena_array(memory->arena, Cell, size);
    memset(memory->block_cells, 0, size * sizeof(Cell));
    memset(memory->shared_cells, 0, sizeof memory->shared_cells);
    memset(memory->local_is_set, 0, sizeof memory->local_is_set);
    memory->block_start = SUMS_BYTES + (size_t)index * size;
}

static bool precedes(Moment earlier, Moment now) {
    return earlier.phase < now.phase || earlier.thread == now.thread ||
           (earlier.warp == now.warp && earlier.warp_phase < now.warp_phase);
}

// Makes `record` stand for the access at `now` too.
static void note(Moment *record, Moment now) {
    if (!precedes(*record, now)) {
        now.thread = SEVERAL;
        if (record->warp != now.warp) now.warp = SEVERAL;
    }
    *record = now;
}

// `*cell` is null for memory that needs no watching.
static uint8_t *locate(Memory *memory, Moment now, uint64_t address, bool writes, bool is_atomic,
                       Cell **cell) {
    uint64_t at = address % INPUT_AT, region = address - at;
    *cell = NULL;
    if (!writes &&
        ((region == INPUT_AT && at < INPUT_BYTES) || (region == CONST_AT && at < CONST_BYTES)))
        return (uint8_t *)&memory->kernel->input[at];
    if (region == LOCAL_AT && at < THREAD_LOCAL_BYTES &&
        (memory->local_is_set[now.thread][at] |= writes))
        return &memory->local[now.thread][at];
    if (region == SHARED_AT && at < SHARED_BYTES && (memory->shared_cells[at].is_set |= writes)) {
        *cell = &memory->shared_cells[at];
        return &memory->shared[at];
    }
    at = address - OUTPUT_AT;
    if (at < SUMS_BYTES && is_atomic) return &memory->output[at];
    if (at - memory->block_start >= memory->kernel->block_bytes)
        refuse(memory->arena, "an access is out of bounds, or reads what was never written");
    *cell = &memory->block_cells[at - memory->block_start];
    return &memory->output[at];
}

uint64_t load(Memory *memory, Moment now, uint64_t address, unsigned bytes, bool is_atomic) {
    uint64_t bits = 0;
    for (unsigned i = 0; i < bytes; i++) {
        Cell *cell;
        bits |= (uint64_t)*locate(memory, now, address + i, false, is_atomic, &cell) << 8 * i;
        if (!cell) continue;
        if (!precedes(cell->write, now) && !(is_atomic && cell->is_atomic))
            refuse(memory->arena, "a load races with a store");
        if (!is_atomic) note(&cell->read, now);
    }
    return bits;
}

void store(Memory *memory, Moment now, uint64_t address, unsigned bytes, bool is_atomic,
           uint64_t bits) {
    for (unsigned i = 0; i < bytes; i++, bits >>= 8) {
        Cell *cell;
        uint8_t *byte = locate(memory, now, address + i, true, is_atomic, &cell);
        if (cell) {
            bool is_harmless =
                is_atomic == cell->is_atomic && (is_atomic || *byte == (uint8_t)bits);
            if (!precedes(cell->read, now) || (!precedes(cell->write, now) && !is_harmless))
                refuse(memory->arena, "a store races with another access");
            note(&cell->write, now);
            cell->is_atomic = is_atomic;
        }
        *byte = (uint8_t)bits;
    }
}

// The host's model of a kernel's memory. It refuses races and accesses out of bounds.
#ifndef ANYWARP_TESTS_RANDOM_MODEL_MEMORY_H
#define ANYWARP_TESTS_RANDOM_MODEL_MEMORY_H

#include "kernel.h"

// Each array has addresses of its own, the same in its space and as generic ones.
enum {
    INPUT_AT = 1 << 24,
    SHARED_AT = 2 << 24,
    LOCAL_AT = 3 << 24,
    CONST_AT = 4 << 24,
    OUTPUT_AT = 5 << 24
};

enum { MAX_CALL_DEPTH = 16, THREAD_LOCAL_BYTES = MAX_CALL_DEPTH * LOCAL_BYTES };

// When and by whom. Barriers advance `phase`, and full warp barriers `warp_phase`.
typedef struct Moment {
    uint32_t phase, warp_phase;
    uint16_t thread, warp;
} Moment;

typedef struct Cell {
    Moment write, read;
    bool is_set, is_atomic;
} Cell;

typedef struct Memory {
    Arena *arena;
    const Kernel *kernel;
    uint8_t *output;
    size_t block_start;
    Cell *block_cells, shared_cells[SHARED_BYTES];
    uint8_t shared[SHARED_BYTES];
    uint8_t local[MAX_THREADS][THREAD_LOCAL_BYTES];
    bool local_is_set[MAX_THREADS][THREAD_LOCAL_BYTES];
} Memory;

// Phases must start at 1. These fail the arena.
void start_block(Memory *memory, uint32_t index);
uint64_t load(Memory *memory, Moment now, uint64_t address, unsigned bytes, bool is_atomic);
void store(Memory *memory, Moment now, uint64_t address, unsigned bytes, bool is_atomic,
           uint64_t bits);

_Noreturn void refuse(Arena *arena, const char *why);

#endif

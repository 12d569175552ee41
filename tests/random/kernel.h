// A random kernel, as flat lists of steps. print.c turns it into PTX, and evaluate.c runs it on the
// host, one thread at a time, with no code of the engine's.
#ifndef ANYWARP_TESTS_RANDOM_KERNEL_H
#define ANYWARP_TESTS_RANDOM_KERNEL_H

#include <stdio.h>

#include "base/arena.h"

enum {
    INPUT_BYTES = 8192,
    CONST_BYTES = 128,
    LOCAL_BYTES = 64,
    MAX_THREADS = 256,
    // Shared memory: a table, a word for each thread to trade within its warp, a flag for each,
    // sums.
    SHARED_TABLE_BYTES = 4096,
    SHARED_TRADE = SHARED_TABLE_BYTES,
    SHARED_FLAGS = SHARED_TRADE + 4 * MAX_THREADS,
    SHARED_SUMS = SHARED_FLAGS + 4 * MAX_THREADS,
    SUMS_BYTES = 256,
    SHARED_BYTES = SHARED_SUMS + SUMS_BYTES,
};

typedef enum Op {
#define PURE(id, ...) OP_##id,
#include "ops.def"
    OP_LABEL,
    OP_BRANCH,
    OP_SWITCH, // to label `number` + a, of `count`
    OP_EXIT,
    OP_RETURN,
    OP_CALL,       // routine a, with depth b and the values c and d. Gives `to` and `also`
    OP_LOAD,       // from a + offset, to `elements`
    OP_STORE,      // `elements` to a + offset
    OP_ATOMIC,     // combines b into [a] by the pure operation `number`
    OP_LOCKED_ADD, // adds b to [a + 4] under the spin lock at [a]
    OP_PUBLISH,    // a volatile store of b, which is not zero, to [a]
    OP_AWAIT,      // spins until [a] is not zero, and gives it
    // The rest wait for other threads. A warp's members are in d.
    OP_BARRIER, // `number` says whether threads may reach it in different places
    OP_BARRIER_COUNT,
    OP_WARP_SYNC,
    OP_SHUFFLE_UP,
    OP_SHUFFLE_DOWN,
    OP_SHUFFLE_BFLY,
    OP_SHUFFLE_IDX,
    OP_VOTE_ALL,
    OP_VOTE_ANY,
    OP_VOTE_UNI,
    OP_BALLOT,
    OP_MATCH,
    OP_REDUCE_ADD,
    OP_REDUCE_MAX,
    OP_REDUCE_XOR,
} Op;

// %tid and its kin take three each.
enum { TID = 0, NTID = 3, CTAID = 6, NCTAID = 9, LANEID = 12 };

typedef enum Space { SPACE_GENERIC, SPACE_GLOBAL, SPACE_SHARED, SPACE_LOCAL, SPACE_CONST } Space;

// Kinds: registers are 'p' (predicate), 'h', 'r' and 'd' (16, 32 and 64 bits). 'i' is a constant,
// 's' a special register, 'v' the address of a Space's array, 'f' that of a routine, 'b' the
// kernel's `block_bytes`, and 0 nothing.
typedef struct Value {
    char kind;
    uint64_t number;
} Value;

// Registers with a fixed job in every routine, with their kinds.
enum {
    REG_DEPTH,   // r: how much deeper a routine may recurse
    REG_INPUT,   // d
    REG_OUTPUT,  // d
    REG_SCRATCH, // d: the generic address of the kernel's local array
    REG_WORD,    // r: an argument, then a result. In the kernel, a parameter
    REG_LONG,    // d: the same
    FIXED_REGISTERS
};

typedef struct Step {
    Op op;
    Value to, also, a, b, c, d;
    Value guard;
    bool inverted; // the guard
    uint32_t number, count;
    Space space;
    uint8_t bytes; // of each of `count` elements
    bool is_signed;
    int32_t offset;
    Value elements[4];
    bool in_step; // a collective without .sync, or a volatile access that relies on the same
    bool removed; // by the shrinker
} Step;

typedef struct Routine {
    VEC(Step) steps;
    uint32_t registers, labels;
} Routine;

// The output has SUMS_BYTES for all blocks to share, then `block_bytes` for each.
typedef struct Kernel {
    VEC(Routine) routines; // the last is the entry
    uint32_t grid[3], block[3];
    uint32_t block_bytes;
    uint32_t word;
    uint64_t long_word;
    uint8_t input[INPUT_BYTES]; // the constant array is its start
} Kernel;

static inline uint32_t volume(const uint32_t extents[3]) {
    return extents[0] * extents[1] * extents[2];
}

static inline size_t output_bytes(const Kernel *kernel) {
    return SUMS_BYTES + (size_t)volume(kernel->grid) * kernel->block_bytes;
}

typedef struct PureInfo {
    const char *ptx, *kinds;
} PureInfo;
extern const PureInfo pure_ops[OP_LABEL];

void generate_kernel(Arena *arena, uint64_t seed, Kernel *kernel);
void print_kernel(const Kernel *kernel, FILE *out);

// Fills `output`, which starts as zeros. Returns null, or why the kernel has no one right answer:
// a race, a deadlock, a use of an undefined value and so on.
const char *evaluate_kernel(const Kernel *kernel, uint8_t *output);

// Takes out steps for as long as `still_fails`.
void shrink_kernel(Kernel *kernel, bool (*still_fails)(const Kernel *kernel));

#endif

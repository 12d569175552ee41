// What the parts of the generator share.
#ifndef ANYWARP_TESTS_RANDOM_GENERATOR_H
#define ANYWARP_TESTS_RANDOM_GENERATOR_H

#include "kernel.h"

// Each kernel has a random subset, so that simple kernels are as common as those with everything.
typedef enum Feature {
    FEATURE_LOOPS = 1 << 0,
    FEATURE_GOTOS = 1 << 1,
    FEATURE_EXITS = 1 << 2,
    FEATURE_SHARED = 1 << 3,
    FEATURE_WARP = 1 << 4,
    FEATURE_APART = 1 << 5, // barriers and collectives that are met from different branches
    FEATURE_LOCAL = 1 << 6,
    FEATURE_CALLS = 1 << 7,
    FEATURE_ATOMICS = 1 << 8,
    FEATURE_SPINS = 1 << 9,
    FEATURE_LONGS = 1 << 10,
    FEATURE_FIXED_LOCALS = 1 << 11, // local arrays have only constant indices
    FEATURE_IN_STEP = 1 << 12,   // old code, which counts on a warp coming together after a branch
    FEATURE_RECURSION = 1 << 13, // and no exit from a routine that may be part of it
} Feature;

// Only UNIFORM is a promise. The others tempt the engine to assume too much.
typedef enum Flavour { UNIFORM, AFFINE, VARYING } Flavour;

enum { WORDS = 5, UNIFORMS = 2, LONGS = 2, FLAGS = 2, MAX_LOOPS = 3 };

// Who is sure to be here.
typedef struct Place {
    bool whole_block;
    bool in_tiles; // other lanes than the members may be running too
    Value members; // the lanes of the warp, if they are known
    // The loops that a thread may leave or repeat on its own.
    unsigned loop_count;
    uint32_t breaks[MAX_LOOPS], continues[MAX_LOOPS];
    unsigned depth, loop_depth;
    Value counter; // of the innermost loop
    bool may_return;
} Place;

typedef struct Generator {
    Arena *arena;
    Kernel *kernel;
    Routine routine;
    uint64_t state;
    unsigned features;
    int budget; // of statements
    bool is_entry;
    uint32_t collective_routines; // a bit for each routine that the whole block must call
    Value counter;
    Value words[WORDS], uniforms[UNIFORMS], longs[LONGS], flags[FLAGS];
    Value thread; // its linear index in the block
    Value block;  // the offset of the block's output
} Generator;

static inline Value constant(uint64_t bits) { return (Value){'i', bits}; }
static inline Value constant32(int64_t bits) { return constant((uint32_t)bits); }
static inline Value special(unsigned which) { return (Value){'s', which}; }
static inline uint32_t thread_count(const Generator *g) { return volume(g->kernel->block); }
static const Value NOTHING = {0};

// values.c
uint64_t random_bits(Generator *g);
unsigned below(Generator *g, unsigned limit);
static inline bool one_in(Generator *g, unsigned count) { return below(g, count) == 0; }
#define PICK(g, ...)                                                                               \
    ((const int64_t[]){                                                                            \
        __VA_ARGS__}[below(g, sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))])
Op op_between(Generator *g, Op first, Op last);

Value new_register(Generator *g, char kind);
Step *add_step(Generator *g, Step step); // valid until the next
Value compute3(Generator *g, Op op, Value a, Value b, Value c);
static inline Value compute(Generator *g, Op op, Value a, Value b) {
    return compute3(g, op, a, b, NOTHING);
}
Step *assign(Generator *g, Value to, Value from);

Flavour any_flavour(Generator *g);
Value grid_index(Generator *g, unsigned axis);
Value random_word(Generator *g, Flavour flavour, int depth);
Value random_long(Generator *g, Flavour flavour, int depth);
Value random_condition(Generator *g, Flavour flavour, int depth);
void absorb(Generator *g, Value value); // into a variable, and so into the output

// accesses.c
void clear_memory(Generator *g);
void random_load(Generator *g);
void random_store(Generator *g);
void store_result(Generator *g, Value value);
void stride_over_grid(Generator *g, Place inside);
void random_local_store(Generator *g);
void random_atomic(Generator *g);
void trade_in_block(Generator *g);
void trade_in_warp(Generator *g);
void pass_along(Generator *g);

// statements.c
uint32_t new_label(Generator *g);
void place_label(Generator *g, uint32_t label);
void branch(Generator *g, uint32_t label, Value guard, bool inverted);
void random_statements(Generator *g, Place place, unsigned count);

#endif

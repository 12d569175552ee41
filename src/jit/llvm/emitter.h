// Turns a planned function into LLVM code for a whole warp. Private to this folder.
#ifndef ANYWARP_JIT_EMITTER_H
#define ANYWARP_JIT_EMITTER_H

#include "jit/analysis/cfg.h"
#include "jit/analysis/flow.h"
#include "jit/llvm/code.h"

enum { MOST_COMPONENTS = 2 * MOST_ROWS, MOST_PIECES = 4, VECTOR_BYTES = WARP_SIZE * 8 };

// Where the code finds a value. Its components are one vector if it is varying (an i32 mask for a
// predicate); otherwise each row's scalar, then those of the index that may wrap.
typedef struct Home {
    const Block *block;
    Value *components;
    Value *slots;              // hold them for other blocks, if the function has points
    Value *incoming;           // a phi's slots, which the edges write
    Value pieces[MOST_PIECES]; // a predicate as vectors, in its own block
    Value *parts;              // the elements of a load
    Value arguments;           // where a call leaves its results
    bool leaves_block;
    bool steers; // a predicate that is wanted as a mask, by a branch or a vote
} Home;

typedef struct BlockCode {
    Label entry, resume;
    Value lanes; // slot: the mask of those that wait for this block
} BlockCode;

// Stack memory for moving between vectors and single lanes. No operation leaves anything in it.
typedef enum Buffer { BUFFER_INDEX, BUFFER_DATA, BUFFER_ROWS, BUFFER_COUNT } Buffer;

typedef struct Emitter {
    Code *code;
    const Plan *plan;
    const Value *functions; // by Function.index
    uint32_t local_bytes;
    Value launch, warp;
    Value outside;    // the warp's live lanes that did not enter this function
    Value frame_base; // the local offset of this function's frame
    Value arguments;  // of a device function: one vector for each, then for each result
    Value buffers[BUFFER_COUNT];
    Value step_flags, spin_lanes, spin_turns; // slots
    Map patterns;                             // the LanePatterns made so far
    Label done;
    Home *homes; // by id
    BlockCode *blocks;
    const Block *block;
    const BlockList *waiting;
    Value mask; // the active lanes; never 0
    uint32_t line;
} Emitter;

// values.c
static inline Home *home_of(const Emitter *e, const Inst *inst) { return &e->homes[inst->id]; }
unsigned component_count(const Shape *shape);
LLVMTypeRef component_type(const Emitter *e, const Shape *shape, unsigned index);
void define(Emitter *e, const Inst *inst, const Value *components);
void define_one(Emitter *e, const Inst *inst, Value component);
// The first lane of row `row`, with the warp cut into at least as many `rows` as the value has.
Value row_of(Emitter *e, const Inst *inst, unsigned rows, unsigned row);
static inline Value scalar_of(Emitter *e, const Inst *inst) { return row_of(e, inst, 1, 0); }
Value wrap_row_of(Emitter *e, const Inst *inst, unsigned row);
Value unsigned_wrap_row(Emitter *e, const Inst *inst, unsigned row); // I64; it wraps at 2^32
Value vector_of(Emitter *e, const Inst *inst);
Value mask_of(Emitter *e, const Inst *predicate);
Value piece_of(Emitter *e, const Inst *predicate, unsigned piece);
// The components that `inst` has as a value of a wider shape.
void components_as(Emitter *e, const Inst *inst, const Shape *shape, Value *components);
// Takes `fresh` in the lanes of `mask`, and `old` elsewhere: two vectors, or two masks.
Value merge_lanes(Emitter *e, Value mask, Value fresh, Value old);
Value is_full(Emitter *e);
Value buffer(Emitter *e, Buffer which);
Value spill(Emitter *e, Buffer which, unsigned position, Value vector); // returns where it went
Value load_lane(Emitter *e, Type type, Value array, Value lane);
void store_lane(Emitter *e, Value value, Value array, Value lane);

// leaves.c
Value leaf_row(Emitter *e, const Inst *leaf, unsigned row);
Value leaf_vector(Emitter *e, const Inst *leaf);
Value window_base(Emitter *e, Space space); // for all lanes: local offsets include the lane's
Value warp_field(Emitter *e, size_t offset);
Value load_warp_word(Emitter *e, size_t offset);

// arithmetic.c: `args` are all scalars, or all vectors.
Value emit_operation(Emitter *e, const Inst *inst, Value *args);
void emit_pure(Emitter *e, const Inst *inst);
// floats.c
Value emit_float_operation(Emitter *e, const Inst *inst, Value *args);
// predicates.c: varying results that are predicates, or that a predicate chooses.
Value emit_predicate(Emitter *e, const Inst *inst);
Value emit_varying_select(Emitter *e, const Inst *inst);

// memory.c
void emit_access(Emitter *e, const Inst *inst);
Value launch_streams(Emitter *e);
void emit_prefetch(Emitter *e, const Inst *inst);
// Faults on a misaligned access, if one scalar can tell. Returns whether it could.
bool check_root_alignment(Emitter *e, const Inst *access);
void emit_fence(Emitter *e, LLVMAtomicOrdering ordering, Space space);
// The lanes of a row that are active, as a mask.
Value row_lanes(Emitter *e, unsigned rows, unsigned row);
// A row's address. For an inactive row it may be anything.
Value row_pointer(Emitter *e, const Inst *access, unsigned rows, unsigned row);
Value checked_row_pointer(Emitter *e, const Inst *access, unsigned rows, unsigned row);
Value low_address_bits(Emitter *e, const Inst *access, Value address); // 0 if it is aligned
Value load_memory(Emitter *e, const Inst *access, LLVMTypeRef type, Value pointer);
void store_memory(Emitter *e, const Inst *access, Value value, Value pointer);
// A transfer's data: one slot for each element of a load, one vector for each of a store.
typedef struct Transfer {
    Emitter *e;
    const Inst *access;
    Type type;
    unsigned size, count;
    Value data[MOST_ELEMENTS];
} Transfer;
static inline bool moves_quads(const Transfer *t) { return t->count == 4 && t->size == 4; }
void transfer_to_buffer(const Transfer *t);
void transfer_from_buffer(const Transfer *t);
// patterned.c
void emit_patterned(const Transfer *t);
// For addresses found to be dense at run time. Returns the label for a mask that it cannot take, or
// null.
Label move_dense(const Transfer *t, unsigned rows, const Value *pointers);
// whole_warp.c: all 32 lanes, each `steps[lane]` bytes from its row's pointer.
void move_whole_warp(const Transfer *t, unsigned rows, const Value *pointers, const int64_t *steps);
bool is_dense(const Transfer *t, const int64_t *steps, unsigned first, unsigned lanes);
// gather.c: each lane's address is base + scale * index[lane].
typedef struct Index {
    Value base, vector;
    Type type;
    bool is_signed;
    uint64_t scale;
} Index;
Index index_of(Emitter *e, const Inst *access); // checks the alignment
Value lane_pointer(Emitter *e, const Index *index, Value spilled, Value lane);
void emit_gather_or_scatter(const Transfer *t);
// atomics.c
void emit_atomic(Emitter *e, const Inst *inst);

// collectives.c: `operand` is from the lanes in `came`.
Value collective_operand(Emitter *e, const Inst *inst);
Value all_members(Emitter *e, const Inst *inst);
void emit_collective(Emitter *e, const Inst *inst, Value operand, Value came);
void emit_collective_in_place(Emitter *e, const Inst *inst);
Value reduce_lanes(Emitter *e, Op op, Type type, Value vector, Value mask);

// calls.c
void emit_call(Emitter *e, const Inst *inst);
void emit_service(Emitter *e, const Inst *inst);
void emit_probe(Emitter *e, const Inst *inst);
void take_argument(Emitter *e, const Inst *inst, Value arguments);
void put_arguments(Emitter *e, const Inst *inst, Value arguments);
void emit_fault(Emitter *e, Fault fault, Value lanes);
void fault_unless(Emitter *e, Value condition, Fault fault, Value lanes);

// control.c
void emit_blocks(Emitter *e);
void emit_inst(Emitter *e, const Inst *inst);
void take_lanes(Emitter *e); // those that wait for the current block become the active ones
// Goes to the first of the blocks that may have lanes, or ends.
void go_on(Emitter *e, const BlockList *waiting);
// Jumps to `label` in `block`, when only the blocks in `waiting` have been given lanes.
void enter_block(Emitter *e, const Block *block, Label label, const BlockList *waiting);
// Hands `lanes` to a block. `components` has, for each phi in turn, MOST_COMPONENTS values.
void arrive(Emitter *e, const Block *block, Value lanes, const Value *components);
Value other_lanes(Emitter *e); // live, but not active
void poll_for_cancellation(Emitter *e);
// parking.c: emits the block's first instruction, where lanes may stop and resume.
void emit_point(Emitter *e, const Block *block);
void emit_spin_in_place(Emitter *e);
// by_lane.c
void emit_by_lane(Emitter *e, const LaneRange *range);

#endif

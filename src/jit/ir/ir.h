// The engine's IR: a small, typed program for one thread. ops.def lists its operations.
// Lowering writes it through build.h; the emitter turns it into code for a whole warp.
#ifndef ANYWARP_JIT_IR_H
#define ANYWARP_JIT_IR_H

#include <stdio.h>

#include "base/map.h"
#include "jit/abi.h"

typedef enum Type { VOID, I1, I8, I16, I32, I64, F32, F64 } Type;

typedef enum Op {
#define OP(name, traits) OP_##name,
#include "jit/ir/ops.def"
    OP_COUNT
} Op;

typedef enum Trait {
    TRAIT_LEAF = 1,
    TRAIT_PURE = 2,
    TRAIT_COMMUTES = 4,
    TRAIT_COMPARES = 8,
    TRAIT_READS = 16,
    TRAIT_WRITES = 32, // has an effect, so it stays even when its result is unused
    TRAIT_COLLECTIVE = 64,
    TRAIT_ENDS = 128,
} Trait;

// A global address is its own generic address. SPACE_PARAM is the kernel's parameter buffer.
typedef enum Space {
    SPACE_GENERIC,
    SPACE_GLOBAL,
    SPACE_SHARED,
    SPACE_LOCAL,
    SPACE_CONST,
    SPACE_PARAM,
} Space;

typedef enum Special {
    SPECIAL_TID_X,
    SPECIAL_TID_Y,
    SPECIAL_TID_Z,
    SPECIAL_NTID_X,
    SPECIAL_NTID_Y,
    SPECIAL_NTID_Z,
    SPECIAL_CTAID_X,
    SPECIAL_CTAID_Y,
    SPECIAL_CTAID_Z,
    SPECIAL_NCTAID_X,
    SPECIAL_NCTAID_Y,
    SPECIAL_NCTAID_Z,
    SPECIAL_LANE,
    SPECIAL_WARP,
    SPECIAL_PROCESSOR,
    SPECIAL_PROCESSOR_COUNT,
    SPECIAL_GRID_ID,
    SPECIAL_DYNAMIC_SHARED_BYTES,
    SPECIAL_WORKSPACE_HIGH,
    SPECIAL_WORKSPACE_LOW,
    SPECIAL_LOCAL_BYTES, // the size of a thread's local window
} Special;

// All work on I32 and I64; EXCHANGE and CAS also on I16; FADD only on F32 and F64.
typedef enum AtomicOp {
    ATOMIC_ADD,
    ATOMIC_AND,
    ATOMIC_OR,
    ATOMIC_XOR,
    ATOMIC_UMIN,
    ATOMIC_UMAX,
    ATOMIC_SMIN,
    ATOMIC_SMAX,
    ATOMIC_EXCHANGE,
    ATOMIC_CAS,
    ATOMIC_INC,
    ATOMIC_DEC,
    ATOMIC_FADD,
} AtomicOp;

typedef enum PauseKind {
    PAUSE_SPIN,  // the loop may be waiting for another thread
    PAUSE_YIELD, // only for a better order; skipped if the warp is in pieces
} PauseKind;

typedef enum InstFlag {
    INST_VOLATILE = 1,  // also relaxed, acquire and release: another thread may be at this address
    INST_INVARIANT = 2, // a load of memory that does not change during the launch
    INST_CONTRACT = 4,  // an FMUL, FADD or FSUB that may fuse with its neighbour
    INST_LOCKSTEP = 8,  // a collective among the active lanes, which waits for no others
    INST_DISJOINT = 16, // an OR whose operands share no bit, so that it is also an ADD
    INST_PACKED = 32,   // an access of several elements that is aligned only as one of them
    INST_STREAMS = 64,  // a store that may bypass the caches, in a launch that overflows them
} InstFlag;

typedef struct Inst Inst;
typedef struct Block Block;
typedef struct Function Function;
typedef struct Loop Loop;
typedef VEC(Inst *) InstList;
typedef VEC(Block *) BlockList;

// Something assignable, such as a PTX register. SSA construction replaces it.
typedef struct Var {
    Type type;
    uint32_t index;
    Block *value_block; // while building: `value` is its value at the end of this block
    Inst *value;
} Var;

// An instruction is also the value that it gives.
struct Inst {
    Op op : 8;
    Type type : 8;
    Space space : 8;
    unsigned flags : 8;
    uint32_t line; // in the PTX
    InstList args;
    union {
        uint64_t imm;
        Var *var;         // GET, SET
        Function *callee; // CALL
    };
    Block *block; // null for a leaf
    Inst *previous, *next;
    Inst *replacement; // set by ir_replace, until ir_apply_replacements
    uint32_t id;       // unique in the program
    uint32_t uses;     // after remove_dead_code
    uint64_t ones;     // the bits that may be 1, after analyse_known_bits
    const struct Shape *shape;
    void *scratch; // belongs to the running pass
};

struct Block {
    Function *function;
    Inst *first, *last; // phis come first; the last one ends the block
    BlockList predecessors;
    Block *successors[2];
    uint32_t successor_count;
    // The rest is filled by analyse_cfg.
    uint32_t index;
    Block *dominator;
    uint32_t dominance_enter, dominance_leave;
    Loop *loop;        // the innermost
    struct Flow *flow; // from plan_flow
    void *scratch;
};

struct Loop {
    Block *header;
    Loop *parent;
    uint32_t depth;      // 1 for an outermost loop
    uint32_t last_index; // its blocks are those from header->index to this
    bool has_children, has_barrier;
};

typedef struct Program {
    Arena *arena;
    const struct JitVariant *variant;
    VEC(Function *) functions; // the kernel is the first
    Map leaves;
    uint32_t inst_count;
    bool flushes_subnormals; // the processor will take them as zeros, in operands and results
} Program;

struct Function {
    Program *program;
    const char *name;
    BlockList blocks; // the first is the entry, which has no predecessor
    VEC(Var *) vars;
    VEC(Loop *) loops;    // after analyse_cfg; inner ones first
    uint32_t frame_bytes; // local memory for each call; frames are aligned to FRAME_ALIGNMENT
    uint32_t index;
    bool is_recursive;
};

enum { FRAME_ALIGNMENT = 16, MOST_ELEMENTS = 8 };

extern const uint8_t op_traits[OP_COUNT];
extern const char *const op_names[OP_COUNT];

static inline bool op_is(Op op, Trait trait) { return op_traits[op] & trait; }
static inline bool type_is_float(Type type) { return type == F32 || type == F64; }
static inline unsigned type_bits(Type type) {
    return (const uint8_t[]){0, 1, 8, 16, 32, 64, 32, 64}[type];
}
static inline unsigned type_bytes(Type type) { return type_bits(type) / 8; }
static inline Type integer_type(unsigned bits) {
    return bits == 1 ? I1 : bits == 8 ? I8 : bits == 16 ? I16 : bits == 32 ? I32 : I64;
}
static inline uint64_t low_bits(unsigned count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}
static inline uint64_t type_mask(Type type) { return low_bits(type_bits(type)); }
static inline int64_t sign_extend(uint64_t value, Type type) {
    unsigned spare = (64 - type_bits(type)) % 64;
    return (int64_t)(value << spare) >> spare;
}
static inline bool space_is_flat(Space space) { return space <= SPACE_GLOBAL; }
static inline Inst *ir_arg(const Inst *inst, unsigned index) { return inst->args.at[index]; }
static inline bool ir_is_const(const Inst *inst) { return inst->op == OP_CONST; }
static inline bool ir_equals(const Inst *inst, uint64_t value) {
    return ir_is_const(inst) && inst->imm == (value & type_mask(inst->type));
}

static inline bool ir_is_access(const Inst *inst) {
    return inst->op == OP_LOAD || inst->op == OP_STORE || inst->op == OP_ATOMIC;
}
// What __syncthreads() is.
static inline bool ir_is_plain_barrier(const Inst *barrier) {
    return barrier->imm == BARRIER_WAIT && ir_equals(ir_arg(barrier, 0), 0) &&
           ir_equals(ir_arg(barrier, 1), 0);
}
static inline Type ir_access_type(const Inst *access) {
    return access->op == OP_STORE ? ir_arg(access, 1)->type : access->type;
}
static inline unsigned ir_access_count(const Inst *access) {
    if (access->op == OP_STORE) return access->args.count - 1;
    return access->op == OP_LOAD ? (unsigned)access->imm : 1;
}

static inline unsigned ir_access_alignment(const Inst *access) {
    return type_bytes(ir_access_type(access)) *
           (access->flags & INST_PACKED ? 1 : ir_access_count(access));
}

#define each_inst(inst, block) for (Inst *inst = (block)->first; inst; (inst) = (inst)->next)
// Allows the body to remove `inst`, and skips what the body inserts after it.
#define each_inst_safe(inst, block)                                                                \
    for (Inst *inst = (block)->first, *following_; (inst) && (following_ = (inst)->next, true);    \
         (inst) = following_)

#define each_phi(phi, block)                                                                       \
    for (Inst *phi = (block)->first; (phi) && (phi)->op == OP_PHI; (phi) = (phi)->next)

static inline Arena *ir_arena(const Function *function) { return function->program->arena; }

Function *ir_new_function(Program *program, const char *name); // with its entry block
Block *ir_new_block(Function *function);
Var *ir_new_var(Function *function, Type type);
Inst *ir_leaf(Program *program, Op op, Type type, uint64_t imm);
Inst *ir_new_inst(Program *program, Op op, Type type, unsigned count, Inst *const *args);

Inst *ir_new_phi(Block *block, Type type); // at the block's start, with its operands still null
Inst *ir_first_after_phis(const Block *block);
uint32_t ir_count_insts(const Function *function);

// `before` may be null, for the end of the block.
void ir_insert(Block *block, Inst *before, Inst *inst);
void ir_remove(Inst *inst);
// Removes `inst`. Its users see `with` once they go through ir_resolve_args.
void ir_replace(Inst *inst, Inst *with);
void ir_replace_load(Inst *load, Inst *const *elements); // and its parts
void ir_resolve_args(Inst *inst);
void ir_apply_replacements(Function *function);

void ir_add_edge(Block *from, Block *to);
unsigned ir_predecessor_index(const Block *block, const Block *predecessor);
void ir_remove_predecessor(Block *block, const Block *predecessor);
void ir_move_successors(Block *from, Block *to);
// Moves `first` and all after it to a new block, which the old one jumps to.
Block *ir_split_block(Inst *first);
// Sends the edges from `sources` to `target` through one new block.
Block *ir_merge_edges(Block *target, unsigned count, Block *const *sources);

void ir_print(const Function *function, FILE *out);
// Fails the arena with the name of the `stage` that broke an invariant.
void ir_validate(const Function *function, const char *stage);

#endif

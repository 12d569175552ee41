// A generic address is a window's base plus an offset. Where the window is the same on every path,
// the access moves to that space. Offsets, however they arose, are recomputed in 32 bits, since a
// vector of them is half the size and cannot be upset by a wrap-around.
#include "jit/analysis/cfg.h"
#include "jit/passes/passes.h"

enum { NOT_YET_KNOWN = SPACE_PARAM + 1, MIXED };

typedef struct Narrowing {
    Function *function;
    uint8_t *windows; // by id: the space that a value points into; SPACE_GENERIC for none
    bool (*wanted)[2];
    Inst *(*narrowed)[2]; // by id: [0] the low half, [1] the offset from the window
} Narrowing;

static unsigned window_of(const Narrowing *n, const Inst *value) {
    if (value->op == OP_WINDOW) return (unsigned)value->imm;
    if (value->op == OP_UNDEF) return NOT_YET_KNOWN;
    return value->block ? n->windows[value->id] : SPACE_GENERIC;
}

static bool is_window(unsigned window) { return window >= SPACE_SHARED && window <= SPACE_PARAM; }

static unsigned infer_window(const Narrowing *n, const Inst *inst) {
    if (inst->type != I64) return SPACE_GENERIC;
    if (inst->op == OP_PHI || inst->op == OP_SELECT) {
        unsigned window = NOT_YET_KNOWN;
        for (unsigned i = inst->op == OP_SELECT; i < inst->args.count; i++) {
            const unsigned other = window_of(n, ir_arg(inst, i));
            if (other != NOT_YET_KNOWN)
                window = window == NOT_YET_KNOWN || window == other ? other : MIXED;
        }
        return window;
    }
    // Compilers write OR for an addition that the alignment of a variable makes carry-free.
    const bool adds_low_bits = inst->op == OP_OR && ir_is_const(ir_arg(inst, 1)) &&
                               ir_arg(inst, 1)->imm < WINDOW_ALIGNMENT;
    if (inst->op != OP_ADD && inst->op != OP_SUB && !adds_low_bits) return SPACE_GENERIC;
    const unsigned left = window_of(n, ir_arg(inst, 0)), right = window_of(n, ir_arg(inst, 1));
    if (left == NOT_YET_KNOWN || right == NOT_YET_KNOWN) return NOT_YET_KNOWN;
    if (right == SPACE_GENERIC) return left;
    if (inst->op == OP_SUB) return left == right && is_window(left) ? SPACE_GENERIC : MIXED;
    return left == SPACE_GENERIC ? right : MIXED;
}

static void infer_windows(Narrowing *n) {
    vec_each (block, &n->function->blocks)
        each_inst (inst, block) n->windows[inst->id] = NOT_YET_KNOWN;
    for (bool changed = true; changed;) {
        changed = false;
        vec_each (block, &n->function->blocks)
            each_inst (inst, block) {
                const unsigned old = n->windows[inst->id], window = infer_window(n, inst);
                if (window == old || old == MIXED) continue;
                n->windows[inst->id] = (uint8_t)(old == NOT_YET_KNOWN ? window : MIXED);
                changed = true;
            }
    }
}

// Whether the low half of the result depends only on the low halves of the operands.
static bool can_narrow(const Inst *inst) {
    if (inst->type != I64) return false;
    switch (inst->op) {
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_SELECT:
    case OP_PHI: return true;
    case OP_SHL: return ir_is_const(ir_arg(inst, 1));
    default: return false;
    }
}

// An operand of an offset is an offset only if it holds the window.
static bool is_offset(const Narrowing *n, const Inst *operand, bool of_offset) {
    return of_offset && is_window(window_of(n, operand));
}

// The difference of two pointers into one window is the difference of their offsets.
static bool takes_offsets(const Narrowing *n, const Inst *inst, bool offset) {
    return offset || (inst->op == OP_SUB && window_of(n, inst) == SPACE_GENERIC);
}

static void want(Narrowing *n, Inst *root, bool offset) {
    typedef struct {
        Inst *value;
        bool offset;
    } Wish;
    VEC(Wish) work = {0};
    vec_push(ir_arena(n->function), &work, (Wish){root, offset});
    while (work.count) {
        const Wish wish = work.at[--work.count];
        if (!can_narrow(wish.value) || n->wanted[wish.value->id][wish.offset]) continue;
        n->wanted[wish.value->id][wish.offset] = true;
        const bool offsets = takes_offsets(n, wish.value, wish.offset);
        vec_each (arg, &wish.value->args)
            vec_push(ir_arena(n->function), &work, (Wish){arg, is_offset(n, arg, offsets)});
    }
}

static Inst *narrowed(const Narrowing *n, Builder *b, Inst *value, bool offset) {
    if (can_narrow(value)) return n->narrowed[value->id][offset];
    if (value->op == OP_WINDOW && offset) return ir_const(b, I32, 0);
    return value->op == OP_UNDEF ? ir_undef(b, I32) : ir_resize(b, I32, value, false);
}

static Inst *narrow_arg(const Narrowing *n, Builder *b, const Inst *inst, unsigned i, bool offset) {
    Inst *arg = ir_arg(inst, i);
    return narrowed(n, b, arg, is_offset(n, arg, takes_offsets(n, inst, offset)));
}

static Inst *narrow_inst(const Narrowing *n, Inst *inst, bool offset) {
    if (inst->op == OP_PHI) return ir_new_phi(inst->block, I32);
    Builder b = ir_builder_before(inst);
    const unsigned first = inst->op == OP_SELECT;
    Inst *x = narrow_arg(n, &b, inst, first, offset),
         *y = narrow_arg(n, &b, inst, first + 1, offset);
    return first ? ir_select(&b, ir_arg(inst, 0), x, y) : ir_binary(&b, inst->op, x, y);
}

static void narrow_wanted(Narrowing *n, const InstList *originals) {
    vec_each (inst, originals)
        for (unsigned offset = 0; offset < 2; offset++)
            if (n->wanted[inst->id][offset])
                n->narrowed[inst->id][offset] = narrow_inst(n, inst, offset);
    vec_each (inst, originals)
        for (unsigned offset = 0; offset < 2; offset++) {
            if (inst->op != OP_PHI || !n->wanted[inst->id][offset]) continue;
            vec_each (predecessor, &inst->block->predecessors) {
                Builder b = ir_builder_before(predecessor->last);
                n->narrowed[inst->id][offset]->args.at[predecessor_index] =
                    narrow_arg(n, &b, inst, predecessor_index, offset);
            }
        }
}

// The 64-bit value that an access's offset can be computed from, or null.
static Inst *wide_address(const Narrowing *n, const Inst *inst) {
    if (!ir_is_access(inst) || inst->space == SPACE_GLOBAL) return NULL;
    Inst *address = ir_arg(inst, 0);
    if (inst->space == SPACE_GENERIC) return is_window(window_of(n, address)) ? address : NULL;
    while (address->op == OP_ADD && ir_is_const(ir_arg(address, 1))) address = ir_arg(address, 0);
    return address->op == OP_TRUNC ? ir_arg(address, 0) : NULL;
}

static void rewrite_access(const Narrowing *n, Inst *access, Inst *wide) {
    Builder b = ir_builder_before(access);
    const bool was_generic = access->space == SPACE_GENERIC;
    Inst *offset = narrowed(n, &b, wide, was_generic);
    if (was_generic)
        access->space = window_of(n, wide);
    else
        for (Inst *sum = ir_arg(access, 0); sum->op == OP_ADD; sum = ir_arg(sum, 0))
            offset = ir_binary(&b, OP_ADD, offset, ir_arg(sum, 1));
    access->args.at[0] = offset;
}

void infer_address_spaces(Function *function) {
    Arena *arena = ir_arena(function);
    const uint32_t ids = function->program->inst_count;
    Narrowing n = {function, arena_array(arena, uint8_t, ids),
                   arena_alloc(arena, ids, sizeof *n.wanted),
                   arena_alloc(arena, ids, sizeof *n.narrowed)};
    analyse_dominators(function);
    infer_windows(&n);
    InstList originals = {0};
    vec_each (block, &function->blocks)
        each_inst (inst, block) {
            vec_push(arena, &originals, inst);
            inst->scratch = wide_address(&n, inst);
            if (inst->scratch) want(&n, inst->scratch, inst->space == SPACE_GENERIC);
        }
    narrow_wanted(&n, &originals);
    vec_each (inst, &originals)
        if (inst->scratch) rewrite_access(&n, inst, inst->scratch);
}

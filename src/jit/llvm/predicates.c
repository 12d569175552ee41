// Varying predicates. Each is made both as vectors and as a mask, and LLVM drops the one not used.
#include "jit/llvm/emitter.h"

static unsigned piece_count(const Emitter *e) { return WARP_SIZE / e->code->target->piece_lanes; }

static Value compare_vectors(Emitter *e, const Inst *inst, Value *pieces) {
    const unsigned width = e->code->target->piece_lanes;
    Value x = vector_of(e, ir_arg(inst, 0)), y = vector_of(e, ir_arg(inst, 1));
    for (unsigned i = 0; i < piece_count(e); i++)
        pieces[i] = emit_operation(
            e, inst,
            (Value[]){slice(e->code, x, i * width, width), slice(e->code, y, i * width, width)});
    return pieces_to_mask(e->code, pieces);
}

// A comparison of a pattern with a value that is the same along each row.
typedef struct Bound {
    unsigned side, rows; // which operand has the pattern
    int64_t lowest, highest;
} Bound;

static bool find_bound(const Inst *inst, Bound *bound) {
    if (type_is_float(ir_arg(inst, 0)->type)) return false;
    for (bound->side = 0; bound->side < 2; bound->side++) {
        const Shape *pattern = ir_arg(inst, bound->side)->shape;
        bound->rows = shape_flat_rows(ir_arg(inst, 1 - bound->side)->shape);
        if (!bound->rows || shape_is_varying(pattern) || pattern->wrap_scale) continue;
        if (pattern->rows > bound->rows) bound->rows = pattern->rows;
        shape_span(pattern, bound->rows, &bound->lowest, &bound->highest);
        const uint64_t span = (uint64_t)bound->highest - (uint64_t)bound->lowest;
        if (bound->rows <= 4 && span <= type_mask(pattern->type) / 4) return true;
    }
    return false;
}

// Whether the comparison gives `answer` in every lane of a row, judged by the row's two ends.
static Value holds_along_row(Emitter *e, const Inst *inst, const Bound *bound, unsigned row,
                             bool answer) {
    const Code *c = e->code;
    const Inst *pattern = ir_arg(inst, bound->side);
    Value first = row_of(e, pattern, bound->rows, row), args[2];
    Value other = args[1 - bound->side] =
        row_of(e, ir_arg(inst, 1 - bound->side), bound->rows, row);
    Value low = binary_imm(c, LLVMAdd, first, (uint64_t)bound->lowest);
    Value high = binary_imm(c, LLVMAdd, first, (uint64_t)bound->highest);
    if (inst->op == OP_EQ || inst->op == OP_NE) {
        if (answer == (inst->op == OP_EQ)) return constant(c, I1, 0);
        return compare_imm(c, LLVMIntUGT, binary(c, LLVMSub, other, low),
                           (uint64_t)(bound->highest - bound->lowest));
    }
    args[bound->side] = answer == !bound->side ? high : low;
    Value holds = compare_imm(c, LLVMIntEQ, emit_operation(e, inst, args), answer);
    const Shape *shape = pattern->shape;
    if (bound->rows == 1 && !shape_is_constant(shape) && shape_is_separable(shape, 1, shape->align))
        return holds;
    const bool is_signed = inst->op == OP_SLT || inst->op == OP_SLE;
    return both(c, holds, compare_ints(c, is_signed ? LLVMIntSLE : LLVMIntULE, low, high));
}

// A bounds check nearly always has one answer for the whole warp, which scalars can find.
static Value compare_with_bound(Emitter *e, const Inst *inst, const Bound *bound) {
    const Code *c = e->code;
    Value result = new_slot(c, code_type(c, I32, 0)), pieces[MOST_PIECES];
    Label after = new_label(c);
    for (int answer = 1; answer >= 0; answer--) {
        Value holds = constant(c, I1, 1);
        for (unsigned row = 0; row < bound->rows; row++)
            holds = both(c, holds, holds_along_row(e, inst, bound, row, answer));
        Label otherwise = continue_if(c, holds, answer ? ODDS_EVEN : ODDS_LIKELY);
        store_slot(c, word(c, answer ? ALL_LANES : 0), result);
        jump(c, after);
        place_label(c, otherwise);
    }
    store_slot(c, compare_vectors(e, inst, pieces), result);
    fall_into(c, after);
    return load_slot(c, result);
}

static bool has_pieces(const Emitter *e, const Inst *predicate) {
    const Home *home = home_of(e, predicate);
    return ir_is_const(predicate) || (home->pieces[0] && home->block == e->block);
}

static Value combine(Emitter *e, const Inst *inst, Value *pieces) {
    const Inst *x = ir_arg(inst, 0), *y = ir_arg(inst, 1);
    if (!has_pieces(e, x) || !has_pieces(e, y))
        return emit_operation(e, inst, (Value[]){mask_of(e, x), mask_of(e, y)});
    for (unsigned i = 0; i < piece_count(e); i++)
        pieces[i] = emit_operation(e, inst, (Value[]){piece_of(e, x, i), piece_of(e, y, i)});
    return pieces_to_mask(e->code, pieces);
}

void emit_predicate(Emitter *e, const Inst *inst) {
    Home *home = home_of(e, inst);
    Bound bound;
    if (!op_is(inst->op, TRAIT_COMPARES))
        define_one(e, inst, combine(e, inst, home->pieces));
    else if (home->steers && e->code->target->tier == TIER_FULL && find_bound(inst, &bound))
        define_one(e, inst, compare_with_bound(e, inst, &bound));
    else
        define_one(e, inst, compare_vectors(e, inst, home->pieces));
}

// A SELECT, or the extension of a predicate.
Value emit_varying_select(Emitter *e, const Inst *inst) {
    const Code *c = e->code;
    const Inst *condition = ir_arg(inst, 0);
    const bool selects = inst->op == OP_SELECT;
    Value x = selects ? vector_of(e, ir_arg(inst, 1)) : NULL,
          y = selects ? vector_of(e, ir_arg(inst, 2)) : NULL;
    if (selects && shape_is_uniform(condition->shape))
        return choose(c, scalar_of(e, condition), x, y);
    const unsigned width = c->target->piece_lanes;
    Value pieces[MOST_PIECES];
    for (unsigned i = 0; i < piece_count(e); i++) {
        Value args[] = {piece_of(e, condition, i), selects ? slice(c, x, i * width, width) : NULL,
                        selects ? slice(c, y, i * width, width) : NULL};
        pieces[i] = emit_operation(e, inst, args);
    }
    return concatenate(c, piece_count(e), pieces);
}

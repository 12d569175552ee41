// Varying predicates. Each is made both as vectors and as a mask, and LLVM drops the one not used.
#include "jit/llvm/emitter.h"

static Value compare_vectors(Emitter *e, const Inst *inst, Value *pieces) {
    const unsigned width = e->code->target->piece_lanes;
    Value x = vector_of(e, ir_arg(inst, 0)), y = vector_of(e, ir_arg(inst, 1));
    for (unsigned at = 0; at < WARP_SIZE; at += width)
        pieces[at / width] = emit_operation(
            e, inst, (Value[]){slice(e->code, x, at, width), slice(e->code, y, at, width)});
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

static bool cannot_wrap(const Shape *pattern, const Bound *bound) {
    if (bound->rows > 1) return false;
    if (!shape_is_constant(pattern)) return shape_is_separable(pattern, 1, pattern->align);
    return shape_is_separable(pattern, 1, type_bits(pattern->type) - 1);
}

// Goes on if the comparison gives `answer` in every lane of a row, judged by the row's two ends.
static void require_along_row(Emitter *e, const Inst *inst, const Bound *bound, unsigned row,
                              bool answer, Label otherwise) {
    const Code *c = e->code;
    const Inst *pattern = ir_arg(inst, bound->side);
    const uint64_t span = (uint64_t)(bound->highest - bound->lowest);
    Value low =
              binary_imm(c, LLVMAdd, row_of(e, pattern, bound->rows, row), (uint64_t)bound->lowest),
          args[2];
    Value other = args[1 - bound->side] =
        row_of(e, ir_arg(inst, 1 - bound->side), bound->rows, row);
    if (inst->op == OP_EQ || inst->op == OP_NE) {
        Value is_outside = compare_imm(c, LLVMIntUGT, binary(c, LLVMSub, other, low), span);
        require(c, answer == (inst->op == OP_EQ) ? constant(c, I1, 0) : is_outside, otherwise,
                ODDS_LIKELY);
        return;
    }
    args[bound->side] = answer == !bound->side ? binary_imm(c, LLVMAdd, low, span) : low;
    require(c, compare_imm(c, LLVMIntEQ, emit_operation(e, inst, args), answer), otherwise,
            answer ? ODDS_EVEN : ODDS_LIKELY);
    if (cannot_wrap(pattern->shape, bound) || !span) return;
    const bool is_signed = inst->op == OP_SLT || inst->op == OP_SLE;
    require(c,
            compare_imm(c, is_signed ? LLVMIntSLE : LLVMIntULE, low,
                        (type_mask(pattern->type) >> is_signed) - span),
            otherwise, ODDS_ALMOST_SURE);
}

// The mask where the bound falls inside a run of consecutive numbers that cannot wrap; or null.
static Value cut_consecutive(Emitter *e, const Inst *inst, const Bound *bound) {
    const Code *c = e->code;
    const Inst *pattern = ir_arg(inst, bound->side);
    if (!cannot_wrap(pattern->shape, bound)) return NULL;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        if (shape_step(pattern->shape, 1, lane) != lane) return NULL;
    Value lane =
        binary(c, LLVMSub, scalar_of(e, ir_arg(inst, 1 - bound->side)), scalar_of(e, pattern));
    Value equal = binary(c, LLVMShl, word(c, 1), resize(c, lane, I32, false));
    const bool is_strict = inst->op == OP_ULT || inst->op == OP_SLT;
    Value mask = equal;
    if (inst->op != OP_EQ && inst->op != OP_NE)
        mask = binary_imm(c, LLVMSub,
                          is_strict == !bound->side ? equal : binary_imm(c, LLVMShl, equal, 1), 1);
    const bool inverts = inst->op == OP_NE || (inst->op != OP_EQ && bound->side);
    return inverts ? binary_imm(c, LLVMXor, mask, ALL_LANES) : mask;
}

// A bounds check nearly always has one answer for the whole warp, which scalars can find.
static Value compare_with_bound(Emitter *e, const Inst *inst, const Bound *bound) {
    const Code *c = e->code;
    Value result = new_slot(c, code_type(c, I32, 0)), pieces[MOST_PIECES];
    Label after = new_label(c);
    for (int answer = 1; answer >= 0; answer--) {
        Label otherwise = new_label(c);
        for (unsigned row = 0; row < bound->rows; row++)
            require_along_row(e, inst, bound, row, answer, otherwise);
        store_slot(c, word(c, answer ? ALL_LANES : 0), result);
        jump(c, after);
        place_label(c, otherwise);
    }
    Value mask = cut_consecutive(e, inst, bound);
    store_slot(c, mask ? mask : compare_vectors(e, inst, pieces), result);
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
    for (unsigned i = 0; i < WARP_SIZE / e->code->target->piece_lanes; i++)
        pieces[i] = emit_operation(e, inst, (Value[]){piece_of(e, x, i), piece_of(e, y, i)});
    return pieces_to_mask(e->code, pieces);
}

Value emit_predicate(Emitter *e, const Inst *inst) {
    Home *home = home_of(e, inst);
    Bound bound;
    if (!op_is(inst->op, TRAIT_COMPARES)) return combine(e, inst, home->pieces);
    if (home->steers && e->code->target->tier == TIER_FULL && find_bound(inst, &bound))
        return compare_with_bound(e, inst, &bound);
    return compare_vectors(e, inst, home->pieces);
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
    for (unsigned at = 0; at < WARP_SIZE; at += width) {
        Value args[] = {piece_of(e, condition, at / width), selects ? slice(c, x, at, width) : NULL,
                        selects ? slice(c, y, at, width) : NULL};
        pieces[at / width] = emit_operation(e, inst, args);
    }
    return concatenate(c, WARP_SIZE / width, pieces);
}

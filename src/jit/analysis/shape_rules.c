// The shape of a result, from the shapes of the operands.
#include "jit/analysis/shape.h"
#include "jit/ir/simplify.h"

// A rule tries to describe the result with `result->rows` rows.
typedef struct Case {
    Shapes *shapes;
    const Inst *inst;
    const Shape *x, *y;
    Shape *result;
} Case;

static unsigned smaller(unsigned a, unsigned b) { return a < b ? a : b; }

static bool is_flat_at(const Shape *shape, unsigned rows) {
    const unsigned needed = shape_flat_rows(shape);
    return needed && needed <= rows;
}

static bool fold_lanes(const Inst *inst, Shape *result) {
    vec_each (arg, &inst->args)
        if (!shape_is_constant(arg->shape)) return false;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        uint64_t operands[3];
        vec_each (arg, &inst->args) operands[arg_index] = arg->shape->offsets[lane];
        if (!ir_fold(inst, operands, &result->offsets[lane])) return false;
    }
    result->align = 64;
    return true;
}

static bool rule_sum(const Case *c, uint64_t sign) {
    if (c->x->wrap_scale && c->y->wrap_scale) return false;
    c->result->align = (uint8_t)smaller(c->x->align, c->y->align);
    c->result->wrap_scale = c->x->wrap_scale + sign * c->y->wrap_scale;
    c->result->wrap_source = c->x->wrap_scale ? c->x->wrap_source : c->y->wrap_source;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        c->result->offsets[lane] = c->x->offsets[lane] + sign * c->y->offsets[lane];
    return true;
}

static bool rule_scale(const Case *c, const Shape *x, const Shape *by) {
    if (!shape_is_constant(by) || !is_flat_at(by, x->wrap_scale ? 1 : c->result->rows))
        return false;
    uint64_t all_factors = 0;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        uint64_t factor = by->offsets[lane];
        if (c->inst->op == OP_SHL) factor = factor < 64 ? UINT64_C(1) << factor : 0;
        c->result->offsets[lane] = x->offsets[lane] * factor;
        all_factors |= factor;
    }
    c->result->align = (uint8_t)(x->align + (all_factors ? __builtin_ctzll(all_factors) : 64));
    c->result->wrap_scale = x->wrap_scale * all_factors;
    c->result->wrap_source = x->wrap_source;
    return true;
}

// Applies the operation to the low `bits` bits of each lane's operands.
static void combine_low_bits(const Case *c, unsigned bits) {
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        const uint64_t lows[] = {c->x->offsets[lane] & low_bits(bits),
                                 c->y->offsets[lane] & low_bits(bits)};
        ir_fold(c->inst, lows, &c->result->offsets[lane]);
    }
    c->result->align = (uint8_t)bits;
}

// An AND that keeps all of the unknown bits, or none, does not mind carries into them.
static bool rule_mask(const Case *c, const Shape *x, const Shape *mask) {
    if (c->inst->op != OP_AND || !shape_is_constant(mask) || x->wrap_scale) return false;
    const uint64_t unknown = type_mask(x->type) & ~low_bits(x->align);
    const uint64_t kept = mask->offsets[0] & unknown;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        if ((mask->offsets[lane] & unknown) != kept) return false;
        c->result->offsets[lane] = x->offsets[lane] & mask->offsets[lane];
    }
    c->result->align = kept ? x->align : 64;
    return !kept || kept == unknown;
}

static bool are_separable(const Case *c, unsigned bits) {
    return shape_is_separable(c->x, c->result->rows, bits) &&
           shape_is_separable(c->y, c->result->rows, bits);
}

static bool rule_bitwise(const Case *c) {
    if (c->inst->type == I1) return false;
    if (c->inst->flags & INST_DISJOINT) return rule_sum(c, 1);
    if (c->inst->op == OP_XOR && ir_equals(ir_arg(c->inst, 1), UINT64_MAX))
        return rule_sum(&(Case){c->shapes, c->inst, c->y, c->x, c->result}, UINT64_MAX);
    if (rule_mask(c, c->x, c->y) || rule_mask(c, c->y, c->x)) return true;
    const unsigned bits = smaller(c->x->align, c->y->align);
    if (!bits || !are_separable(c, bits)) return false;
    combine_low_bits(c, bits);
    return true;
}

static bool rule_shift_right(const Case *c) {
    const unsigned bits = c->x->align;
    if (!ir_is_const(ir_arg(c->inst, 1)) || !shape_is_separable(c->x, c->result->rows, bits))
        return false;
    const uint64_t count = ir_arg(c->inst, 1)->imm;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        c->result->offsets[lane] =
            count < bits ? (c->x->offsets[lane] & low_bits(bits)) >> count : 0;
    c->result->align = (uint8_t)(count < bits ? bits - count : 0);
    return true;
}

static bool rule_widen(const Case *c) {
    const Shape *x = c->x;
    const unsigned rows = c->result->rows;
    if (x->type == I1) return false;
    c->result->align = x->align;
    Shape source = {I32, (uint8_t)rows, .is_signed = c->inst->op == OP_SEXT};
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        source.offsets[lane] = (uint64_t)shape_step(x, rows, lane);
        c->result->offsets[lane] = x->offsets[row_start(rows, lane)] + source.offsets[lane];
    }
    const bool is_small = ir_arg(c->inst, 0)->ones <= type_mask(x->type) / 2;
    int64_t lowest, highest;
    shape_span(x, rows, &lowest, &highest);
    if (lowest < -(1 << 30) || highest >= 1 << 30) return false;
    if (is_small || (x->align + 1U < type_bits(x->type) && shape_is_separable(x, rows, x->align)) ||
        lowest == highest)
        return true;
    if (x->type != I32) return false;
    c->result->wrap_scale = UINT64_C(1) << 32;
    c->result->wrap_source = shape_intern(c->shapes, &source);
    return true;
}

static bool have_same_steps(const Case *c) {
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        if (shape_step(c->x, 1, lane) != shape_step(c->y, 1, lane)) return false;
    return !c->x->wrap_scale && !c->y->wrap_scale;
}

// The high bits decide, and are the same across the warp; if they tie, the low bits must agree.
static bool rule_compare(const Case *c) {
    if (c->result->rows > 1) return false;
    if ((c->inst->op == OP_EQ || c->inst->op == OP_NE) && have_same_steps(c)) return true;
    const unsigned bits = smaller(c->x->align, c->y->align);
    if (!are_separable(c, bits)) return false;
    combine_low_bits(c, bits);
    c->result->align = 0;
    return is_flat_at(c->result, 1);
}

static bool apply_pattern_rule(const Case *c) {
    switch (c->inst->op) {
    case OP_ADD: return rule_sum(c, 1);
    case OP_SUB: return rule_sum(c, UINT64_MAX);
    case OP_MUL: return rule_scale(c, c->x, c->y) || rule_scale(c, c->y, c->x);
    case OP_SHL: return rule_scale(c, c->x, c->y);
    case OP_AND:
    case OP_OR:
    case OP_XOR: return rule_bitwise(c);
    case OP_LSHR:
    case OP_ASHR: return rule_shift_right(c);
    case OP_ZEXT:
    case OP_SEXT: return rule_widen(c);
    case OP_TRUNC:
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            c->result->offsets[lane] = c->x->offsets[lane];
        c->result->align = c->x->align;
        return true;
    case OP_EQ:
    case OP_NE:
    case OP_ULT:
    case OP_ULE:
    case OP_SLT:
    case OP_SLE: return rule_compare(c);
    default: return false;
    }
}

static const Shape *flat_result(Shapes *shapes, const Inst *inst, unsigned rows) {
    const bool is_integer = inst->type != I1 && !type_is_float(inst->type);
    const unsigned zeros = inst->ones ? (unsigned)__builtin_ctzll(inst->ones) : 64;
    return shape_flat(shapes, inst->type, rows, is_integer ? zeros : 0);
}

static const Shape *shape_of_select(Shapes *shapes, const Inst *inst) {
    const Shape *x = ir_arg(inst, 1)->shape, *y = ir_arg(inst, 2)->shape;
    const unsigned rows = shape_flat_rows(ir_arg(inst, 0)->shape);
    if (rows && !x->wrap_scale && !y->wrap_scale) return shape_join(shapes, x, y, rows);
    return shape_varying(shapes, inst->type, x->is_scattered || y->is_scattered);
}

// Beyond this many rows, scalar code for each costs more than a vector.
static unsigned most_rows(const Inst *inst) {
    const bool uses_floats = type_is_float(inst->type) || type_is_float(ir_arg(inst, 0)->type);
    return uses_floats && inst->op != OP_BITCAST ? 2 : inst->type == I1 ? 4 : MOST_ROWS;
}

static const Shape *shape_of_pure(Shapes *shapes, const Inst *inst) {
    Shape result = {inst->type, 1};
    if (fold_lanes(inst, &result)) return shape_intern(shapes, &result);
    if (!inst->ones) return shape_flat(shapes, inst->type, 1, 64);
    if (inst->op == OP_SELECT) return shape_of_select(shapes, inst);
    unsigned rows = 1;
    bool is_varying = false, is_scattered = false;
    vec_each (arg, &inst->args) {
        is_varying |= shape_is_varying(arg->shape);
        is_scattered |= arg->shape->is_scattered;
        if (arg->shape->rows > rows) rows = arg->shape->rows;
    }
    const Case c = {shapes, inst, ir_arg(inst, 0)->shape, ir_arg(inst, inst->args.count - 1)->shape,
                    &result};
    for (; !is_varying && rows <= most_rows(inst); rows *= 2) {
        result = (Shape){inst->type, (uint8_t)rows};
        if (apply_pattern_rule(&c)) return shape_intern(shapes, &result);
        bool is_flat = true;
        vec_each (arg, &inst->args) is_flat &= is_flat_at(arg->shape, rows);
        if (is_flat) return flat_result(shapes, inst, rows);
    }
    // A pattern times an unknown number walks down a column.
    return shape_varying(shapes, inst->type, is_scattered || (inst->op == OP_MUL && !is_varying));
}

static const Shape *flat_or_varying(Shapes *shapes, const Inst *inst, unsigned rows,
                                    bool scattered) {
    return rows ? shape_flat(shapes, inst->type, rows, 0)
                : shape_varying(shapes, inst->type, scattered);
}

const Shape *shape_of_inst(Shapes *shapes, const Inst *inst) {
    if (op_is(inst->op, TRAIT_PURE)) return shape_of_pure(shapes, inst);
    switch (inst->op) {
    case OP_LOAD:
        return flat_or_varying(shapes, inst, shape_flat_rows(ir_arg(inst, 0)->shape), true);
    case OP_PART:
        if (ir_arg(inst, 0)->op == OP_LOAD) return ir_arg(inst, 0)->shape;
        return shape_varying(shapes, inst->type, false);
    case OP_SHUFFLE:
        return flat_or_varying(shapes, inst, shape_flat_rows(ir_arg(inst, 1)->shape),
                               ir_arg(inst, 0)->shape->is_scattered);
    case OP_BALLOT:
    case OP_REDUCE:
        return flat_or_varying(shapes, inst, shape_is_uniform(ir_arg(inst, 1)->shape) ? 1 : 0,
                               true);
    case OP_SERVICE:
        if (inst->imm == SERVICE_CLOCK || inst->imm == SERVICE_TIME)
            return shape_flat(shapes, I64, 1, 0);
        return shape_varying(shapes, I64, true);
    case OP_FRAME:
    case OP_ACTIVE_MASK:
    case OP_BARRIER: return shape_flat(shapes, inst->type, 1, 0);
    default: return shape_varying(shapes, inst->type, false);
    }
}

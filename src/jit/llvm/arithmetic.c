// Pure operations: on each row's scalars where the shape allows, else on vectors.
#include "jit/llvm/emitter.h"

static Value high_product(const Code *c, const Inst *inst, Value x, Value y) {
    const unsigned width = type_bits(inst->type);
    LLVMTypeRef wide = LLVMIntTypeInContext(c->context, 2 * width);
    if (lanes_of(x)) wide = LLVMVectorType(wide, lanes_of(x));
    const bool is_signed = inst->op == OP_SMULHI;
    Value wide_x = LLVMBuildIntCast2(c->builder, x, wide, is_signed, "");
    Value product =
        binary(c, LLVMMul, wide_x, LLVMBuildIntCast2(c->builder, y, wide, is_signed, ""));
    return resize(c, binary_imm(c, LLVMLShr, product, width), inst->type, false);
}

static Value shift(const Code *c, const Inst *inst, Value x, Value count) {
    const LLVMOpcode op = inst->op == OP_SHL ? LLVMShl : inst->op == OP_LSHR ? LLVMLShr : LLVMAShr;
    const unsigned width = type_bits(inst->type);
    if (ir_arg(inst, 1)->ones < width) return binary(c, op, x, count);
    if (op == LLVMAShr)
        return binary(
            c, op, x,
            intrinsic(c, "llvm.umin", 2, (Value[]){count, constant_like(count, width - 1)}));
    return choose(c, compare_imm(c, LLVMIntULT, count, width), binary(c, op, x, count),
                  constant_like(x, 0));
}

static LLVMOpcode division_opcode(Op op) {
    return op == OP_UDIV   ? LLVMUDiv
           : op == OP_SDIV ? LLVMSDiv
           : op == OP_UREM ? LLVMURem
                           : LLVMSRem;
}

// CPUs have no vector integer division, but up to 32 bits a double's quotient truncates exactly.
static Value divide_as_doubles(const Code *c, const Inst *inst, Value x, Value y, bool is_signed) {
    LLVMTypeRef real = type_like(c, F64, x);
    const bool is_small = (ir_arg(inst, 0)->ones | ir_arg(inst, 1)->ones) <= INT32_MAX;
    const LLVMOpcode to_real = is_signed || is_small ? LLVMSIToFP : LLVMUIToFP;
    Value dividend = LLVMBuildCast(c->builder, to_real, resize(c, x, I32, is_signed), real, "");
    Value ratio, wide_y = resize(c, y, I32, is_signed);
    if (shape_is_uniform(ir_arg(inst, 1)->shape)) {
        // A reciprocal that is slightly too large never falls short of a whole quotient.
        Value divisor =
            LLVMBuildCast(c->builder, to_real, lane_of(c, wide_y, 0), code_type(c, F64, 0), "");
        Value reciprocal = binary(c, LLVMFDiv, real_like(divisor, 1 + 0x1p-40), divisor);
        ratio = binary(c, LLVMFMul, dividend, splat(c, reciprocal, WARP_SIZE));
    } else {
        ratio = binary(c, LLVMFDiv, dividend, LLVMBuildCast(c->builder, to_real, wide_y, real, ""));
    }
    Value whole = LLVMBuildCast(c->builder, to_real == LLVMSIToFP ? LLVMFPToSI : LLVMFPToUI, ratio,
                                type_like(c, I32, x), "");
    Value quotient = resize(c, whole, inst->type, false);
    if (inst->op == OP_UDIV || inst->op == OP_SDIV) return quotient;
    return binary(c, LLVMSub, x, binary(c, LLVMMul, quotient, y));
}

typedef struct WideDivision {
    Emitter *e;
    LLVMOpcode op;
    Value dividends, divisors;
} WideDivision;

static void divide_lane(void *context, Value lane) {
    const WideDivision *d = context;
    Value dividend = load_lane(d->e, I64, d->dividends, lane);
    store_lane(d->e, binary(d->e->code, d->op, dividend, load_lane(d->e, I64, d->divisors, lane)),
               d->dividends, lane);
}

static Value divide(Emitter *e, const Inst *inst, Value x, Value y) {
    const Code *c = e->code;
    const LLVMOpcode op = division_opcode(inst->op);
    const bool is_signed = op == LLVMSDiv || op == LLVMSRem;
    const Inst *divisor = ir_arg(inst, 1);
    const bool is_wide_vector = lanes_of(x) && inst->type == I64;
    if (ir_is_const(divisor) && divisor->imm && !ir_equals(divisor, UINT64_MAX) && !is_wide_vector)
        return binary(c, op, x, y);
    // Dividing by 1 in their place gives what the lowest number by -1 should, and cannot trap.
    Value is_zero = compare_imm(c, LLVMIntEQ, y, 0), is_unsafe = is_zero;
    if (is_signed) {
        Value is_lowest = compare_imm(c, LLVMIntEQ, x, type_mask(inst->type) / 2 + 1);
        is_unsafe =
            either(c, is_zero, both(c, is_lowest, compare_imm(c, LLVMIntEQ, y, UINT64_MAX)));
    }
    const bool by_doubles = lanes_of(x) && !is_wide_vector;
    y = choose(c, by_doubles ? is_zero : is_unsafe, constant_like(y, 1), y);
    Value result;
    if (is_wide_vector) {
        WideDivision d = {e, op, spill(e, BUFFER_DATA, 0, x), spill(e, BUFFER_DATA, 1, y)};
        for_each_lane(c, e->mask, divide_lane, &d);
        result = load(c, LLVMTypeOf(x), d.dividends, 64);
    } else {
        result = by_doubles ? divide_as_doubles(c, inst, x, y, is_signed) : binary(c, op, x, y);
    }
    if (by_doubles && is_signed)
        result = choose(c, is_unsafe, op == LLVMSDiv ? x : constant_like(x, 0),
                        LLVMBuildFreeze(c->builder, result, ""));
    return choose(c, is_zero, constant_like(x, UINT64_MAX), result);
}

Value emit_operation(Emitter *e, const Inst *inst, Value *args) {
    static const LLVMOpcode opcodes[OP_COUNT] = {[OP_ADD] = LLVMAdd, [OP_SUB] = LLVMSub,
                                                 [OP_MUL] = LLVMMul, [OP_AND] = LLVMAnd,
                                                 [OP_OR] = LLVMOr,   [OP_XOR] = LLVMXor};
    static const LLVMIntPredicate predicates[OP_COUNT] = {
        [OP_EQ] = LLVMIntEQ,   [OP_NE] = LLVMIntNE,   [OP_ULT] = LLVMIntULT,
        [OP_ULE] = LLVMIntULE, [OP_SLT] = LLVMIntSLT, [OP_SLE] = LLVMIntSLE};
    static const char *const intrinsics[OP_COUNT] = {
        [OP_UMIN] = "llvm.umin", [OP_UMAX] = "llvm.umax",      [OP_SMIN] = "llvm.smin",
        [OP_SMAX] = "llvm.smax", [OP_POPCOUNT] = "llvm.ctpop", [OP_BITREVERSE] = "llvm.bitreverse"};
    const Code *c = e->code;
    const Op op = inst->op;
    if (inst->flags & INST_DISJOINT && inst->type != I1)
        return binary(c, LLVMAdd, args[0], args[1]);
    if (opcodes[op]) return binary(c, opcodes[op], args[0], args[1]);
    if (predicates[op]) return compare_ints(c, predicates[op], args[0], args[1]);
    if (intrinsics[op])
        return intrinsic(c, intrinsics[op], op_is(op, TRAIT_COMMUTES) ? 2 : 1, args);
    switch (op) {
    case OP_UMULHI:
    case OP_SMULHI: return high_product(c, inst, args[0], args[1]);
    case OP_UDIV:
    case OP_SDIV:
    case OP_UREM:
    case OP_SREM: return divide(e, inst, args[0], args[1]);
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR: return shift(c, inst, args[0], args[1]);
    case OP_CLZ: return intrinsic(c, "llvm.ctlz", 2, (Value[]){args[0], constant(c, I1, 0)});
    case OP_SELECT: return choose(c, args[0], args[1], args[2]);
    case OP_ZEXT:
    case OP_SEXT:
    case OP_TRUNC: return resize(c, args[0], inst->type, op == OP_SEXT);
    case OP_BITCAST: return reinterpret(c, args[0], inst->type);
    default: return emit_float_operation(e, inst, args);
    }
}

static Value wrap_row(Emitter *e, const Inst *inst, unsigned row) {
    vec_each (arg, &inst->args)
        if (arg->shape->wrap_scale) return wrap_row_of(e, arg, row);
    return row_of(e, ir_arg(inst, 0), inst->shape->wrap_source->rows, row);
}

static void emit_by_rows(Emitter *e, const Inst *inst) {
    const unsigned rows = inst->shape->rows;
    Value components[MOST_COMPONENTS], args[3] = {0};
    for (unsigned i = 0; i < component_count(inst->shape); i++) {
        if (i >= rows) {
            components[i] = wrap_row(e, inst, i - rows);
            continue;
        }
        vec_each (arg, &inst->args) args[arg_index] = row_of(e, arg, rows, i);
        components[i] = emit_operation(e, inst, args);
    }
    define(e, inst, components);
}

void emit_pure(Emitter *e, const Inst *inst) {
    if (!shape_is_varying(inst->shape)) {
        emit_by_rows(e, inst);
    } else if (inst->type == I1) {
        define_one(e, inst, emit_predicate(e, inst));
    } else if (ir_arg(inst, 0)->type == I1) {
        define_one(e, inst, emit_varying_select(e, inst));
    } else {
        Value args[3] = {0};
        vec_each (arg, &inst->args) args[arg_index] = vector_of(e, arg);
        define_one(e, inst, emit_operation(e, inst, args));
    }
}

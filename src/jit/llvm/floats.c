// Floating-point operations, on scalars or vectors.
#include "jit/llvm/emitter.h"

static Value fused(const Code *c, Value x, Value y, Value addend) {
    return intrinsic(c, "llvm.fma", 3, (Value[]){x, y, addend});
}

static Value estimate_inverse_root(const Code *c, Value x) {
    const unsigned lanes = lanes_of(x), width = c->target->piece_lanes;
    if (!lanes) return lane_of(c, estimate_inverse_root(c, splat(c, x, width)), 0);
    Value function = declare_intrinsic(c, "llvm.x86.avx512.rsqrt14.ps.512", 0, NULL),
          pieces[MOST_PIECES];
    for (unsigned at = 0; at < lanes; at += width) {
        Value piece = slice(c, x, at, width);
        pieces[at / width] =
            call(c, function, 3, (Value[]){piece, piece, constant(c, I16, UINT16_MAX)});
    }
    return concatenate(c, lanes / width, pieces);
}

// AVX-512's estimate needs one refinement, and is already right where that gives NaN. The older
// one needs more, and has no subnormals: mending those costs as much as the divider does.
static Value inverse_root(const Code *c, Value x) {
    if (!c->target->has_avx512)
        return binary(c, LLVMFDiv, real_like(x, 1), intrinsic(c, "llvm.sqrt", 1, &x));
    Value estimate = estimate_inverse_root(c, x);
    Value root = LLVMBuildFNeg(c->builder, binary(c, LLVMFMul, x, estimate), "");
    Value error = fused(c, root, estimate, real_like(x, 1));
    Value refined = fused(c, binary(c, LLVMFMul, estimate, real_like(x, 0.5)), error, estimate);
    return choose(c, LLVMBuildFCmp(c->builder, LLVMRealORD, error, error, ""), refined, estimate);
}

static LLVMTypeRef half_like(const Code *c, Value model) {
    LLVMTypeRef half = LLVMHalfTypeInContext(c->context);
    return lanes_of(model) ? LLVMVectorType(half, lanes_of(model)) : half;
}

enum { HALF_SHIFT = 13, HALF_INFINITY = 0x7c00, FLOAT_INFINITY = 0x7f800000 };

static Value half_to_float(const Code *c, Value half) {
    if (c->target->has_half_conversion)
        return LLVMBuildFPExt(c->builder,
                              LLVMBuildBitCast(c->builder, half, half_like(c, half), ""),
                              type_like(c, F32, half), "");
    Value bits = resize(c, half, I32, false), magnitude = binary_imm(c, LLVMAnd, bits, 0x7fff);
    Value placed = binary_imm(c, LLVMShl, magnitude, HALF_SHIFT);
    Value count = LLVMBuildSIToFP(c->builder, magnitude, type_like(c, F32, half), "");
    Value subnormal = reinterpret(c, binary(c, LLVMFMul, count, real_like(count, 0x1p-24)), I32);
    Value finite = choose(c, compare_imm(c, LLVMIntSLT, magnitude, 0x400), subnormal,
                          binary_imm(c, LLVMAdd, placed, 112U << 23));
    Value absolute = choose(c, compare_imm(c, LLVMIntSLT, magnitude, HALF_INFINITY), finite,
                            binary_imm(c, LLVMOr, placed, FLOAT_INFINITY));
    Value sign = binary_imm(c, LLVMShl, binary_imm(c, LLVMAnd, bits, 0x8000), 16);
    return reinterpret(c, binary(c, LLVMOr, absolute, sign), F32);
}

static Value float_to_half(const Code *c, Value x) {
    if (c->target->has_half_conversion)
        return reinterpret(c, LLVMBuildFPTrunc(c->builder, x, half_like(c, x), ""), I16);
    Value bits = reinterpret(c, x, I32), magnitude = binary_imm(c, LLVMAnd, bits, INT32_MAX);
    // Adding one half leaves a subnormal half's bits, rounded, at the bottom of the float.
    Value aligned = binary(c, LLVMFAdd, reinterpret(c, magnitude, F32), real_like(x, 0.5));
    Value subnormal = binary_imm(c, LLVMSub, reinterpret(c, aligned, I32), 126U << 23);
    Value odd = binary_imm(c, LLVMAnd, binary_imm(c, LLVMLShr, magnitude, HALF_SHIFT), 1);
    Value rounded =
        binary_imm(c, LLVMAdd, binary(c, LLVMAdd, magnitude, odd), 0xfffU - (112U << 23));
    Value half = choose(c, compare_imm(c, LLVMIntSLT, magnitude, 113U << 23), subnormal,
                        binary_imm(c, LLVMLShr, rounded, HALF_SHIFT));
    half = choose(c, compare_imm(c, LLVMIntSLT, magnitude, 143U << 23), half,
                  constant_like(half, HALF_INFINITY));
    half = choose(c, compare_imm(c, LLVMIntSLE, magnitude, FLOAT_INFINITY), half,
                  constant_like(half, 0x7fff));
    Value sign = binary_imm(c, LLVMAnd, binary_imm(c, LLVMLShr, bits, 16), 0x8000);
    return resize(c, binary(c, LLVMOr, half, sign), I16, false);
}

static Value convert(const Code *c, const Inst *inst, Value x) {
    LLVMTypeRef type = type_like(c, inst->type, x);
    switch (inst->op) {
    case OP_FCONVERT: return LLVMBuildFPCast(c->builder, x, type, "");
    case OP_STOF: return LLVMBuildSIToFP(c->builder, x, type, "");
    case OP_UTOF: {
        const Inst *source = ir_arg(inst, 0);
        const bool is_small = source->ones <= type_mask(source->type) / 2;
        return LLVMBuildCast(c->builder, is_small ? LLVMSIToFP : LLVMUIToFP, x, type, "");
    }
    case OP_FTOS: return LLVMBuildFreeze(c->builder, LLVMBuildFPToSI(c->builder, x, type, ""), "");
    case OP_FTOU: return LLVMBuildFreeze(c->builder, LLVMBuildFPToUI(c->builder, x, type, ""), "");
    case OP_HALF_TO_FLOAT: return half_to_float(c, x);
    default: return float_to_half(c, x);
    }
}

static Value fuse_in_executor(Emitter *e, Type type, const Value *args) {
    for (unsigned i = 0; i < 3; i++) spill(e, BUFFER_DATA, i, args[i]);
    call_executor(e->code, type == F32 ? "aw_fuse_floats" : "aw_fuse_doubles", VOID, 1,
                  (Value[]){buffer(e, BUFFER_DATA)});
    return load(e->code, LLVMTypeOf(args[0]), buffer(e, BUFFER_DATA), 64);
}

Value emit_float_operation(Emitter *e, const Inst *inst, Value *args) {
    static const LLVMOpcode opcodes[OP_COUNT] = {
        [OP_FADD] = LLVMFAdd, [OP_FSUB] = LLVMFSub, [OP_FMUL] = LLVMFMul, [OP_FDIV] = LLVMFDiv};
    static const LLVMRealPredicate predicates[OP_COUNT] = {[OP_FEQ] = LLVMRealOEQ,
                                                           [OP_FNE] = LLVMRealONE,
                                                           [OP_FLT] = LLVMRealOLT,
                                                           [OP_FLE] = LLVMRealOLE,
                                                           [OP_FUNORDERED] = LLVMRealUNO};
    static const char *const intrinsics[OP_COUNT] = {
        [OP_FMA] = "llvm.fma",     [OP_FSQRT] = "llvm.sqrt", [OP_FABS] = "llvm.fabs",
        [OP_FLOOR] = "llvm.floor", [OP_CEIL] = "llvm.ceil",  [OP_FTRUNC] = "llvm.trunc",
        [OP_RINT] = "llvm.rint"};
    const Code *c = e->code;
    const Op op = inst->op;
    if (op == OP_FMA && !c->target->has_fma && lanes_of(args[0]))
        return fuse_in_executor(e, inst->type, args);
    if (opcodes[op]) return binary(c, opcodes[op], args[0], args[1]);
    if (predicates[op]) return LLVMBuildFCmp(c->builder, predicates[op], args[0], args[1], "");
    if (intrinsics[op]) return intrinsic(c, intrinsics[op], inst->args.count, args);
    if (op == OP_FNEG) return LLVMBuildFNeg(c->builder, args[0], "");
    return op == OP_FRSQRT ? inverse_root(c, args[0]) : convert(c, inst, args[0]);
}

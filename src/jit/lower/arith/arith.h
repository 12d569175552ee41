// What the files that lower arithmetic, logic and conversions share.
#ifndef ANYWARP_JIT_LOWER_ARITH_ARITH_H
#define ANYWARP_JIT_LOWER_ARITH_ARITH_H

#include "jit/lower/arith/expression.h"
#include "jit/lower/arith/formats.h"
#include "jit/lower/context.h"

LowerFamily lower_integer, lower_comparison;

static inline bool is_signed_type(PtxType type) {
    return ptx_kind(type) == PTX_KIND_SIGNED || type == PTX_TYPE_S16X2;
}

static inline Inst *read_operand(Lowering *l, unsigned index) {
    return lower_read(l, &l->instruction->operands[index]);
}

// Part `part` of a floating-point operand, as F32 or F64, flushed if the instruction says so.
Inst *read_float(Lowering *l, unsigned index, unsigned part);

// The instruction's rounding modifier, whether to a float or to an integer; else ROUND_NEAREST.
Rounding rounding_of(const PtxInstruction *in);
// Whether the instruction turns subnormals of this format into zeros.
bool flushes(const Lowering *l, const Format *format);
// Whether that takes operations, because the processor's mode will not see to it.
bool must_flush(Lowering *l, const Format *format);
// Whether a cvt flushes its .f32 values.
bool conversion_flushes(const PtxModule *module, const PtxInstruction *in);
// Applies the instruction's .sat or .relu to a float.
Inst *limit_result(Lowering *l, Inst *x);

// An OP_ADD or OP_SUB of signed 32-bit values.
Inst *saturating_sum(Builder *b, Op op, Inst *x, Inst *y);

// `test` is one of PTX_MOD_EQ to PTX_MOD_NAN.
Inst *compare(Builder *b, PtxModifier test, Inst *x, Inst *y, bool is_signed);
// Applies the instruction's .and, .or or .xor, if it has one, with its last operand.
Inst *combine_with_predicate(Lowering *l, Inst *condition);

#endif

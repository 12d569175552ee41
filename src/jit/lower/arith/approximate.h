// The .approx functions: short, branch-free sequences within the bounds of the PTX manual.
#ifndef ANYWARP_JIT_LOWER_ARITH_APPROXIMATE_H
#define ANYWARP_JIT_LOWER_ARITH_APPROXIMATE_H

#include "jit/ir/build.h"

// On F32. With `flush`, subnormal operands and results are zeros.
Inst *approximate_exp2(Builder *b, Inst *x, bool flush);
Inst *approximate_log2(Builder *b, Inst *x, bool flush);

// On F32.
Inst *approximate_sin(Builder *b, Inst *x);
Inst *approximate_cos(Builder *b, Inst *x);
Inst *approximate_tanh(Builder *b, Inst *x);
Inst *approximate_div(Builder *b, Inst *x, Inst *y);

// 1 / x or 1 / sqrt(x) of an F64, from its upper word and to as many bits.
Inst *approximate_upper_word(Builder *b, Inst *x, bool of_root);

#endif

// Every rounding mode, from operations that round to nearest.
//
// An operation gives its nearest result and says on which side the exact one lies. Any other
// rounding is then at most one step away. The floating-point mode never changes.
#ifndef ANYWARP_JIT_LOWER_ARITH_ROUNDING_H
#define ANYWARP_JIT_LOWER_ARITH_ROUNDING_H

#include "jit/ir/build.h"

typedef enum Rounding {
    ROUND_NEAREST,
    ROUND_ZERO,
    ROUND_DOWN,
    ROUND_UP,
    // To whichever neighbour has its last bit set. A later rounding to at least two bits fewer then
    // gives what a single rounding of the exact result would.
    ROUND_ODD,
} Rounding;

// Two I1 values. Both are false where the result is exact or NaN.
typedef struct Side {
    Inst *below, *above;
} Side;

// Where `exact` lies from `nearest`, when one float type holds both.
Side side_of(Builder *b, Inst *exact, Inst *nearest);
// `nearest` is a float, or the bits of a float in any format. The result has the same type.
Inst *round_from_nearest(Builder *b, Inst *nearest, Side side, Rounding mode);

// On F32 and F64.
Inst *rounded_add(Builder *b, Inst *x, Inst *y, Rounding mode);
Inst *rounded_mul(Builder *b, Inst *x, Inst *y, Rounding mode);
Inst *rounded_fma(Builder *b, Inst *x, Inst *y, Inst *addend, Rounding mode);
Inst *rounded_div(Builder *b, Inst *x, Inst *y, Rounding mode);
Inst *rounded_sqrt(Builder *b, Inst *x, Rounding mode);

Inst *rounded_to_single(Builder *b, Inst *x, Rounding mode);
Inst *rounded_from_integer(Builder *b, Type type, Inst *x, bool is_signed, Rounding mode);

#endif

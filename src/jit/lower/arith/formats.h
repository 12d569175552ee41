// Floating-point formats. The IR computes in F32 and F64; narrower formats travel as integers.
#ifndef ANYWARP_JIT_LOWER_ARITH_FORMATS_H
#define ANYWARP_JIT_LOWER_ARITH_FORMATS_H

#include "jit/lower/arith/rounding.h"
#include "ptx/isa.h"

typedef struct Format {
    uint8_t exponent, fraction; // in bits
    uint8_t storage;            // the bits that one value takes in a register
    double largest, smallest_normal;
} Format;

extern const Format format_f16, format_bf16, format_tf32, format_f32, format_f64;

// The format of a type, or of each half of a pair. Null if it is not a floating-point type.
const Format *format_of(PtxType type);
// 2 for a pair such as .f16x2, else 1.
unsigned format_parts(PtxType type);

// Part `index` of a register as F32, or as F64 if it is that. Exact.
Inst *format_unpack(Builder *b, const Format *format, Inst *whole, unsigned index);
// Rounds an F32 or F64 to the format. A NaN in one of the narrow formats is the GPU's own, all ones
// but for the sign. Below 16 bits, only ROUND_NEAREST exists and the result is always finite.
Inst *format_round(Builder *b, const Format *format, Inst *x, Rounding mode);

// A zero with the sign of x where |gauge| < limit, else x.
Inst *zero_if_below(Builder *b, Inst *x, Inst *gauge, double limit);
// Turns what would be subnormal in the format into a zero of the same sign.
Inst *format_flush(Builder *b, const Format *format, Inst *x);

#endif

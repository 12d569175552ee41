// Arithmetic on two halves or four bytes of a word, and the three-way minima and maxima.
#pragma once

#include "../host_defines.h"

#define __AW_PACKED template <int = 0> __host__ __device__ __AW_INLINE

namespace __anywarp {

template <class T> __host__ __device__ __AW_INLINE T least(T a, T b) { return a < b ? a : b; }
template <class T> __host__ __device__ __AW_INLINE T most(T a, T b) { return a < b ? b : a; }

// The parts of a word, as values of type T.
template <class T> struct Parts {
    enum {
        BITS = 8 * sizeof(T),
        COUNT = 32 / BITS,
        MASK = (1 << BITS) - 1,
        LOWEST = T(-1) < 0 ? -(1 << (BITS - 1)) : 0,
    };
    static __host__ __device__ __AW_INLINE int get(unsigned word, int index) {
        return T(word >> index * BITS);
    }
    static __host__ __device__ __AW_INLINE unsigned put(int value, int index) {
        return unsigned(value & MASK) << index * BITS;
    }
    static __host__ __device__ __AW_INLINE int saturate(int value) {
        return least<int>(most<int>(value, LOWEST), LOWEST + MASK);
    }
};

} // namespace __anywarp

// The body of a function of words x and y: sums `term` over their parts, which it knows as a and b.
#define __AW_OVER_PARTS(T, x, y, term)                                                             \
    {                                                                                              \
        typedef __anywarp::Parts<T> P;                                                             \
        unsigned sum = 0;                                                                          \
        _Pragma("unroll") for (int i = 0; i < P::COUNT; i++) {                                     \
            int a = P::get(x, i), b = P::get(y, i);                                                \
            sum += (term);                                                                         \
        }                                                                                          \
        return sum;                                                                                \
    }
#define __AW_BINARY(name, sign, term)                                                              \
    __AW_INTRINSIC unsigned name##2(unsigned x, unsigned y)__AW_OVER_PARTS(sign short, x, y, term) \
        __AW_INTRINSIC unsigned name##4(unsigned x, unsigned y)__AW_OVER_PARTS(sign char, x, y,    \
                                                                               term)
#define __AW_EACH(name, sign, value) __AW_BINARY(name, sign, P::put(value, i))
#define __AW_EITHER_SIGN(name, value)                                                              \
    __AW_EACH(name##s, signed, value) __AW_EACH(name##u, unsigned, value)
#define __AW_ORDER(name, relation)                                                                 \
    __AW_EITHER_SIGN(__vset##name, a relation b) __AW_EITHER_SIGN(__vcmp##name, -(a relation b))
#define __AW_UNARY(name, value)                                                                    \
    __AW_INTRINSIC unsigned name##2(unsigned x)__AW_OVER_PARTS(short, 0, x, P::put(value, i))      \
        __AW_INTRINSIC unsigned name##4(unsigned x)__AW_OVER_PARTS(signed char, 0, x,              \
                                                                   P::put(value, i))

// clang-format off
__AW_UNARY(__vneg, a - b)
__AW_UNARY(__vnegss, P::saturate(a - b))
__AW_UNARY(__vabs, __builtin_abs(a - b))
__AW_UNARY(__vabsss, P::saturate(__builtin_abs(a - b)))
__AW_EACH(__vadd, unsigned, a + b)
__AW_EACH(__vaddss, signed, P::saturate(a + b))
__AW_EACH(__vaddus, unsigned, P::saturate(a + b))
__AW_EACH(__vsub, unsigned, a - b)
__AW_EACH(__vsubss, signed, P::saturate(a - b))
__AW_EACH(__vsubus, unsigned, P::saturate(a - b))
__AW_EACH(__vhaddu, unsigned, (a + b) >> 1)
__AW_EITHER_SIGN(__vavg, (a + b + (a + b >= 0)) >> 1)
__AW_EITHER_SIGN(__vabsdiff, __builtin_abs(a - b))
__AW_EITHER_SIGN(__vmin, __anywarp::least(a, b))
__AW_EITHER_SIGN(__vmax, __anywarp::most(a, b))
__AW_BINARY(__vsads, signed, __builtin_abs(a - b))
__AW_BINARY(__vsadu, unsigned, __builtin_abs(a - b))
__AW_EACH(__vseteq, unsigned, a == b)
__AW_EACH(__vsetne, unsigned, a != b)
__AW_EACH(__vcmpeq, unsigned, -(a == b))
__AW_EACH(__vcmpne, unsigned, -(a != b))
__AW_ORDER(lt, <)
__AW_ORDER(le, <=)
__AW_ORDER(gt, >)
__AW_ORDER(ge, >=)

// The functions for dynamic programming. `pick` is least or most; `wins` says that it picks x.
#define __AW_DPX_WORD(op, pick, wins, kind, T)                                                     \
    __AW_PACKED T __vi##op##3_##kind(T x, T y, T z) { return pick(pick(x, y), z); }                \
    __AW_PACKED T __viadd##op##_##kind(T x, T y, T z) { return pick(T(unsigned(x) + y), z); }      \
    __AW_PACKED T __vib##op##_##kind(T x, T y, bool *first) {                                      \
        *first = x wins y;                                                                         \
        return pick(x, y);                                                                         \
    }
#define __AW_DPX_HALVES(op, pick, wins, kind, T)                                                   \
    __AW_PACKED unsigned __aw_##op##_##kind(unsigned x, unsigned y)                                \
        __AW_OVER_PARTS(T, x, y, P::put(pick(a, b), i))                                            \
    __AW_PACKED unsigned __vi##op##3_##kind(unsigned x, unsigned y, unsigned z) {                  \
        return __aw_##op##_##kind(__aw_##op##_##kind(x, y), z);                                    \
    }                                                                                              \
    __AW_PACKED unsigned __viadd##op##_##kind(unsigned x, unsigned y, unsigned z) {                \
        return __aw_##op##_##kind(((x + y) & 0xffff) | ((x >> 16) + (y >> 16)) << 16, z);          \
    }                                                                                              \
    __AW_PACKED unsigned __vib##op##_##kind(unsigned x, unsigned y, bool *high, bool *low) {       \
        *high = (T)(x >> 16) wins (T)(y >> 16);                                                        \
        *low = (T)x wins (T)y;                                                                     \
        return __aw_##op##_##kind(x, y);                                                           \
    }
#define __AW_DPX_RELU(op, kind, T, most)                                                           \
    __AW_PACKED T __vi##op##_##kind##_relu(T x, T y) {                                             \
        return most(__vi##op##3_##kind(x, y, y), 0);                                               \
    }                                                                                              \
    __AW_PACKED T __vi##op##3_##kind##_relu(T x, T y, T z) {                                       \
        return most(__vi##op##3_##kind(x, y, z), 0);                                               \
    }                                                                                              \
    __AW_PACKED T __viadd##op##_##kind##_relu(T x, T y, T z) {                                     \
        return most(__viadd##op##_##kind(x, y, z), 0);                                             \
    }
#define __AW_DPX(op, pick, wins)                                                                   \
    __AW_DPX_WORD(op, pick, wins, s32, int)                                                        \
    __AW_DPX_WORD(op, pick, wins, u32, unsigned)                                                   \
    __AW_DPX_HALVES(op, pick, wins, s16x2, short)                                                  \
    __AW_DPX_HALVES(op, pick, wins, u16x2, unsigned short)                                         \
    __AW_DPX_RELU(op, s32, int, __anywarp::most)                                                   \
    __AW_DPX_RELU(op, s16x2, unsigned, __aw_max_s16x2)
__AW_DPX(max, __anywarp::most, >=)
__AW_DPX(min, __anywarp::least, <=)
// clang-format on

#undef __AW_PACKED
#undef __AW_OVER_PARTS
#undef __AW_BINARY
#undef __AW_EACH
#undef __AW_EITHER_SIGN
#undef __AW_ORDER
#undef __AW_UNARY
#undef __AW_DPX_WORD
#undef __AW_DPX_HALVES
#undef __AW_DPX_RELU
#undef __AW_DPX

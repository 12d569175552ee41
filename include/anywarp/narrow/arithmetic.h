// Arithmetic and comparison of a 16-bit type and its pair. Included once for each: see define.h.

// Without an instruction, an operation is done in float, which has so many more bits that rounding
// twice changes nothing.
#define __AW_PAIRWISE(name, single)                                                                \
    __AW_NARROW_API __AW_PAIR name(__AW_PAIR a, __AW_PAIR b) {                                     \
        return {single(a.x, b.x), single(a.y, b.y)};                                               \
    }
#define __AW_PORTABLE(name, pair_name, ...)                                                        \
    __AW_NARROW_API __AW_TYPE name(__AW_TYPE a, __AW_TYPE b) { return __VA_ARGS__; }               \
    __AW_PAIRWISE(pair_name, name)
#define __AW_INSTRUCTION(_Type, _Bits, name, instruction, in)                                      \
    __AW_NARROW_API _Type name(_Type a, _Type b) {                                                 \
        _Bits bits;                                                                                \
        asm(instruction " %0, %1, %2;"                                                             \
            : "=" in(bits)                                                                         \
            : in(__aw_narrow::bit_cast<_Bits>(a)), in(__aw_narrow::bit_cast<_Bits>(b)));           \
        return __aw_narrow::bit_cast<_Type>(bits);                                                 \
    }
#define __AW_NATIVE(name, pair_name, operation)                                                    \
    __AW_INSTRUCTION(__AW_TYPE, unsigned short, name, operation __AW_PTX, "h")                     \
    __AW_INSTRUCTION(__AW_PAIR, unsigned, pair_name, operation __AW_PTX "x2", "r")

// clang-format off
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= __AW_FMA_ARCH
#define __AW_FUSED(_Type, _Bits, name, type, in)                                                   \
    __AW_NARROW_API _Type name(_Type a, _Type b, _Type c) {                                        \
        _Bits bits;                                                                                \
        asm("fma.rn" type " %0, %1, %2, %3;"                                                       \
            : "=" in(bits)                                                                         \
            : in(__aw_narrow::bit_cast<_Bits>(a)), in(__aw_narrow::bit_cast<_Bits>(b)),            \
              in(__aw_narrow::bit_cast<_Bits>(c)));                                                \
        return __aw_narrow::bit_cast<_Type>(bits);                                                 \
    }
__AW_FUSED(__AW_TYPE, unsigned short, __hfma, __AW_PTX, "h")
__AW_FUSED(__AW_PAIR, unsigned, __hfma2, __AW_PTX "x2", "r")
#undef __AW_FUSED
#else
__AW_NARROW_API __AW_TYPE __hfma(__AW_TYPE a, __AW_TYPE b, __AW_TYPE c) {
    return __AW_ROUND(__aw_narrow::fma_to_odd(__AW_WIDEN(a), __AW_WIDEN(b), __AW_WIDEN(c)));
}
__AW_NARROW_API __AW_PAIR __hfma2(__AW_PAIR a, __AW_PAIR b, __AW_PAIR c) {
    return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}
#endif

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= __AW_ADD_ARCH
#define __AW_BASIC(name, op)                                                                       \
    __AW_NATIVE(__h##name, __h##name##2, #name)                                                    \
    __AW_NATIVE(__h##name##_rn, __h##name##2_rn, #name ".rn")
#else
#define __AW_BASIC(name, op)                                                                       \
    __AW_PORTABLE(__h##name, __h##name##2, __AW_ROUND(__AW_WIDEN(a) op __AW_WIDEN(b)))             \
    __AW_PORTABLE(__h##name##_rn, __h##name##2_rn, __h##name(a, b))
#endif
__AW_BASIC(add, +) __AW_BASIC(sub, -) __AW_BASIC(mul, *)
__AW_PORTABLE(__hdiv, __h2div, __AW_ROUND(__AW_WIDEN(a) / __AW_WIDEN(b)))

#define __AW_BITWISE(name, op, mask)                                                               \
    __AW_NARROW_API __AW_TYPE name(__AW_TYPE a) { return __AW_OF_BITS(__AW_BITS(a) op mask); }     \
    __AW_NARROW_API __AW_PAIR name##2(__AW_PAIR a) {                                               \
        return __aw_narrow::bit_cast<__AW_PAIR>(                                                   \
            __aw_narrow::bit_cast<unsigned>(a) op (mask * 0x10001u));                              \
    }
__AW_BITWISE(__habs, &, 0x7fff) __AW_BITWISE(__hneg, ^, 0x8000)

#define __AW_TRUTH(condition) __AW_OF_BITS((condition) ? __AW_TYPE::__format::one + 0 : 0)
#define __AW_COMPARISON(name, u, ...)                                                              \
    __AW_NARROW_API bool __h##name##u(__AW_TYPE left, __AW_TYPE right) {                           \
        const float a = __AW_WIDEN(left), b = __AW_WIDEN(right);                                   \
        return __VA_ARGS__;                                                                        \
    }                                                                                              \
    __AW_NARROW_API __AW_PAIR __h##name##u##2(__AW_PAIR a, __AW_PAIR b) {                          \
        return {__AW_TRUTH(__h##name##u(a.x, b.x)), __AW_TRUTH(__h##name##u(a.y, b.y))};           \
    }                                                                                              \
    __AW_NARROW_API unsigned __h##name##u##2_mask(__AW_PAIR a, __AW_PAIR b) {                      \
        return (__h##name##u(a.x, b.x) ? 0xffffu : 0) | (__h##name##u(a.y, b.y) ? ~0xffffu : 0);   \
    }                                                                                              \
    __AW_NARROW_API bool __hb##name##u##2(__AW_PAIR a, __AW_PAIR b) {                              \
        return __h##name##u(a.x, b.x) && __h##name##u(a.y, b.y);                                   \
    }
__AW_COMPARISON(eq, , a == b)          __AW_COMPARISON(eq, u, !(a < b || a > b))
__AW_COMPARISON(ne, , a < b || a > b)  __AW_COMPARISON(ne, u, a != b)
__AW_COMPARISON(lt, , a < b)           __AW_COMPARISON(lt, u, !(a >= b))
__AW_COMPARISON(le, , a <= b)          __AW_COMPARISON(le, u, !(a > b))
__AW_COMPARISON(gt, , a > b)           __AW_COMPARISON(gt, u, !(a <= b))
__AW_COMPARISON(ge, , a >= b)          __AW_COMPARISON(ge, u, !(a < b))

__AW_NARROW_API bool __hisnan(__AW_TYPE a) {
    return (__AW_BITS(a) & 0x7fff) > __AW_TYPE::__format::infinity;
}
__AW_NARROW_API __AW_PAIR __hisnan2(__AW_PAIR a) { return __hneu2(a, a); }
__AW_NARROW_API int __hisinf(__AW_TYPE a) {
    return (__AW_BITS(a) & 0x7fff) != __AW_TYPE::__format::infinity ? 0 : __AW_BITS(a) >> 15 ? -1 : 1;
}

// `tie` joins the bits of equal operands, which puts -0 below +0.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define __AW_EXTREME(name, wins, tie)                                                              \
    __AW_NATIVE(__h##name, __h##name##2, #name)                                                    \
    __AW_NATIVE(__h##name##_nan, __h##name##2_nan, #name ".NaN")
#else
#define __AW_EXTREME(name, wins, tie)                                                              \
    __AW_PORTABLE(__h##name##_nan, __h##name##2_nan,                                               \
                  wins(a, b) ? a : wins(b, a) ? b                                                  \
                  : __AW_OF_BITS(__heq(a, b) ? __AW_BITS(a) tie __AW_BITS(b) : 0x7fff))            \
    __AW_PORTABLE(__h##name, __h##name##2,                                                         \
                  __h##name##_nan(__hisnan(a) ? b : a, __hisnan(b) ? a : b))
#endif
__AW_EXTREME(max, __hgt, &) __AW_EXTREME(min, __hlt, |)

namespace __aw_narrow {
__AW_NARROW_API __AW_TYPE saturated(__AW_TYPE a) {
    return __hmin(__hmax(a, __AW_TRUTH(false)), __AW_TRUTH(true));
}
__AW_NARROW_API __AW_PAIR saturated(__AW_PAIR a) {
    return __hmin2(__hmax2(a, __AW_BROADCAST(__AW_TRUTH(false))), __AW_BROADCAST(__AW_TRUTH(true)));
}
} // namespace __aw_narrow

#define __AW_SATURATING(_Type, name)                                                               \
    __AW_NARROW_API _Type name##_sat(_Type a, _Type b) {                                           \
        return __aw_narrow::saturated(name##_rn(a, b));                                            \
    }
#define __AW_CLAMPED(_Type, two)                                                                   \
    __AW_SATURATING(_Type, __hadd##two) __AW_SATURATING(_Type, __hsub##two)                        \
    __AW_SATURATING(_Type, __hmul##two)                                                            \
    __AW_NARROW_API _Type __hfma##two##_sat(_Type a, _Type b, _Type c) {                           \
        return __aw_narrow::saturated(__hfma##two(a, b, c));                                       \
    }                                                                                              \
    __AW_NARROW_API _Type __hfma##two##_relu(_Type a, _Type b, _Type c) {                          \
        return __hmax##two##_nan(__hfma##two(a, b, c), _Type());                                   \
    }
__AW_CLAMPED(__AW_TYPE, ) __AW_CLAMPED(__AW_PAIR, 2)

// a * b + c, as complex numbers.
__AW_NARROW_API __AW_PAIR __hcmadd(__AW_PAIR a, __AW_PAIR b, __AW_PAIR c) {
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

#define __AW_OPERATOR(_Type, op, function)                                                         \
    __AW_NARROW_API _Type operator op(const _Type &a, const _Type &b) { return function(a, b); }   \
    __AW_NARROW_API _Type &operator op##=(_Type &a, const _Type &b) { return a = function(a, b); }
#define __AW_STEP(_Type, op, function, one)                                                        \
    __AW_NARROW_API _Type &operator op(_Type &a) { return a = function(a, one); }                  \
    __AW_NARROW_API _Type operator op(_Type &a, int) {                                             \
        const _Type before = a;                                                                    \
        return a = function(a, one), before;                                                       \
    }
#define __AW_RELATION(_Type, op, function)                                                         \
    __AW_NARROW_API bool operator op(const _Type &a, const _Type &b) { return function(a, b); }
#define __AW_OPERATORS(_Type, two, both, one)                                                      \
    __AW_OPERATOR(_Type, +, __hadd##two) __AW_OPERATOR(_Type, -, __hsub##two)                      \
    __AW_OPERATOR(_Type, *, __hmul##two) __AW_OPERATOR(_Type, /, __h##two##div)                    \
    __AW_STEP(_Type, ++, __hadd##two, one) __AW_STEP(_Type, --, __hsub##two, one)                  \
    __AW_NARROW_API _Type operator+(const _Type &a) { return a; }                                  \
    __AW_NARROW_API _Type operator-(const _Type &a) { return __hneg##two(a); }                     \
    __AW_RELATION(_Type, ==, __h##both##eq##two) __AW_RELATION(_Type, !=, __h##both##neu##two)     \
    __AW_RELATION(_Type, <, __h##both##lt##two) __AW_RELATION(_Type, <=, __h##both##le##two)       \
    __AW_RELATION(_Type, >, __h##both##gt##two) __AW_RELATION(_Type, >=, __h##both##ge##two)
#if __AW_SINGLE_OPERATORS
__AW_OPERATORS(__AW_TYPE, , , __AW_TRUTH(true))
#endif
#if __AW_PAIR_OPERATORS
__AW_OPERATORS(__AW_PAIR, 2, b, __AW_BROADCAST(__AW_TRUTH(true)))
#endif
// clang-format on

// These depend on the type; the other macros are the same each time.
#undef __AW_BASIC
#undef __AW_EXTREME

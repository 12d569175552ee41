// What the 8, 6 and 4-bit formats share. They are for storage: they convert, but do no arithmetic.
#pragma once
#pragma GCC system_header

#include <cuda_bf16.h>
#include <device_types.h>

namespace __aw_narrow {

// `_Largest` is the code of the largest finite magnitude. What follows it, if the bits allow, is
// infinity and then NaN, or NaN alone.
template <int _Exponent, int _Fraction, unsigned _Largest> struct tiny_format {
    enum : unsigned {
        lane_bits = _Exponent + _Fraction == 3 ? 4 : 8,
        sign = 1u << (_Exponent + _Fraction),
        bias = (1 << (_Exponent - 1)) - 1,
        nan = sign - 1
    };
    static __AW_NARROW unsigned narrow(float x, bool saturate = true, rounding mode = rn) {
        if (x != x) return nan;
        const unsigned magnitude = encode<_Fraction, bias>(x, mode);
        const unsigned top = saturate ? _Largest : _Largest + 1;
        return (__builtin_signbit(x) ? sign + 0 : 0) | (magnitude > top ? top : magnitude);
    }
    static __AW_NARROW float widen(unsigned bits) {
        const unsigned magnitude = bits & nan;
        if (magnitude > _Largest + 1 || (magnitude > _Largest && magnitude == nan))
            return __builtin_nanf("");
        const float x =
            magnitude > _Largest ? __builtin_inff() : decode<_Fraction, bias>(magnitude);
        return bits & sign ? -x : x;
    }
};

__AW_NARROW rounding mode_of(cudaRoundMode mode) { return mode == cudaRoundZero ? rz : rn; }

// A float that rounds to a narrow format as the argument would.
__AW_NARROW float as_float(float x) { return x; }
__AW_NARROW float as_float(double x) { return round_to_odd(x); }
__AW_NARROW float as_float(__half x) { return __half2float(x); }
__AW_NARROW float as_float(__nv_bfloat16 x) { return __bfloat162float(x); }
__AW_NARROW float2 as_float(float2 v) { return v; }
__AW_NARROW float2 as_float(double2 v) { return {as_float(v.x), as_float(v.y)}; }
__AW_NARROW float2 as_float(__half2 v) { return __half22float2(v); }
__AW_NARROW float2 as_float(__nv_bfloat162 v) { return __bfloat1622float2(v); }

template <class _Format> struct tiny {
    unsigned char __x;

    tiny() = default;
#define __AW_FROM_REAL(_Real)                                                                      \
    __AW_NARROW explicit tiny(_Real x) : __x(_Format::narrow(as_float(x))) {}
#define __AW_TO_WHOLE(_Int)                                                                        \
    __AW_NARROW explicit operator _Int() const { return to_integer<_Int>(float(*this), rz); }
#define __AW_WHOLE(_Int)                                                                           \
    __AW_NARROW explicit tiny(_Int x) : tiny(from_integer(x)) {}                                   \
    __AW_TO_WHOLE(_Int)
    // clang-format off
    __AW_FROM_REAL(float) __AW_FROM_REAL(double) __AW_FROM_REAL(__half) __AW_FROM_REAL(__nv_bfloat16)
    __AW_TO_WHOLE(char) __AW_TO_WHOLE(signed char) __AW_TO_WHOLE(unsigned char)
    __AW_WHOLE(short) __AW_WHOLE(unsigned short) __AW_WHOLE(int) __AW_WHOLE(unsigned)
    __AW_WHOLE(long) __AW_WHOLE(unsigned long) __AW_WHOLE(long long) __AW_WHOLE(unsigned long long)
    __AW_NARROW explicit operator float() const { return _Format::widen(__x); }
    // clang-format on
    __AW_NARROW explicit operator double() const { return float(*this); }
    __AW_NARROW explicit operator __half() const { return __float2half(float(*this)); }
    __AW_NARROW explicit operator __nv_bfloat16() const { return __float2bfloat16(float(*this)); }
    __AW_NARROW explicit operator bool() const { return float(*this) != 0; }
#undef __AW_WHOLE
#undef __AW_TO_WHOLE
#undef __AW_FROM_REAL
};

template <class _Format, class _Bits> struct tiny_pair {
    _Bits __x;

    tiny_pair() = default;
    __AW_NARROW explicit tiny_pair(float2 v)
        : __x(_Format::narrow(v.x) | _Format::narrow(v.y) << _Format::lane_bits) {}
    __AW_NARROW explicit tiny_pair(double2 v) : tiny_pair(as_float(v)) {}
    __AW_NARROW explicit tiny_pair(__half2 v) : tiny_pair(as_float(v)) {}
    __AW_NARROW explicit tiny_pair(__nv_bfloat162 v) : tiny_pair(as_float(v)) {}
    __AW_NARROW explicit operator float2() const {
        return {_Format::widen(__x), _Format::widen(__x >> _Format::lane_bits)};
    }
    __AW_NARROW explicit operator __half2() const { return __float22half2_rn(float2(*this)); }
    __AW_NARROW explicit operator __nv_bfloat162() const {
        return __float22bfloat162_rn(float2(*this));
    }
};

template <class _Format, class _Bits> struct tiny_quad {
    _Bits __x;

    tiny_quad() = default;
    template <class _Pair, class = decltype(as_float(_Pair()).y)>
    __AW_NARROW explicit tiny_quad(_Pair low, _Pair high)
        : __x(tiny_pair<_Format, _Bits>(low).__x | tiny_pair<_Format, _Bits>(high).__x
                                                       << 2 * _Format::lane_bits) {}
    // From float4, or any of the vectors of four doubles.
    template <class _Vector, class = decltype(_Vector::w)>
    __AW_NARROW explicit tiny_quad(const _Vector &v)
        : tiny_quad(float2{as_float(v.x), as_float(v.y)}, float2{as_float(v.z), as_float(v.w)}) {}
    __AW_NARROW explicit operator float4() const {
        const unsigned step = _Format::lane_bits;
        return {_Format::widen(__x), _Format::widen(__x >> step), _Format::widen(__x >> 2 * step),
                _Format::widen(__x >> 3 * step)};
    }
};

} // namespace __aw_narrow

#define __AW_TINY_TYPE(name, base, ...)                                                            \
    struct name : __aw_narrow::base<__VA_ARGS__> {                                                 \
        using __aw_narrow::base<__VA_ARGS__>::base;                                                \
    };
// __nv_fp8_e4m3, __nv_fp8x2_e4m3 and __nv_fp8x4_e4m3, say.
#define __AW_TINY_TYPES(family, format)                                                            \
    __AW_TINY_TYPE(__nv_##family##_##format, tiny, __aw_narrow::format)                            \
    __AW_TINY_TYPE(__nv_##family##x2_##format, tiny_pair, __aw_narrow::format,                     \
                   __nv_##family##x2_storage_t)                                                    \
    __AW_TINY_TYPE(__nv_##family##x4_##format, tiny_quad, __aw_narrow::format,                     \
                   __nv_##family##x4_storage_t)

// The conversions to `family` from the other types, given the one from float. Each takes two more
// arguments that say how.
#define __AW_TINY_FROM(family, _Single, _Double, bits, _First, _Second, name, _From, _As)          \
    __AW_NARROW _Single __nv_cvt_##name##_to_##family(_From x, _First first, _Second second) {     \
        return __nv_cvt_float_to_##family(__aw_narrow::as_float(_As(x)), first, second);           \
    }
#define __AW_TINY_FROM_PAIR(family, _Single, _Double, bits, _First, _Second, name, _From, _As)     \
    __AW_NARROW _Double __nv_cvt_##name##_to_##family##x2(_From x, _First first, _Second second) { \
        const float2 v = __aw_narrow::as_float(_As(x));                                            \
        return __nv_cvt_float_to_##family(v.x, first, second) |                                    \
               __nv_cvt_float_to_##family(v.y, first, second) << bits;                             \
    }
#define __AW_TINY_CONVERSIONS(...)                                                                 \
    __AW_TINY_FROM(__VA_ARGS__, double, double, double)                                            \
    __AW_TINY_FROM(__VA_ARGS__, halfraw, __half_raw, __half)                                       \
    __AW_TINY_FROM(__VA_ARGS__, bfloat16raw, __nv_bfloat16_raw, __nv_bfloat16)                     \
    __AW_TINY_FROM_PAIR(__VA_ARGS__, float2, float2, float2)                                       \
    __AW_TINY_FROM_PAIR(__VA_ARGS__, double2, double2, double2)                                    \
    __AW_TINY_FROM_PAIR(__VA_ARGS__, halfraw2, __half2_raw, __half2)                               \
    __AW_TINY_FROM_PAIR(__VA_ARGS__, bfloat16raw2, __nv_bfloat162_raw, __nv_bfloat162)

// Both ways, for a family whose formats are told apart by an `interpretation`.
#define __AW_TINY_FAMILY(family, bits, _First, _Second, ...)                                       \
    __AW_TINY_CONVERSIONS(family, __nv_##family##_storage_t, __nv_##family##x2_storage_t, bits,    \
                          _First, _Second)                                                         \
    __AW_NARROW __half_raw __nv_cvt_##family##_to_halfraw(                                         \
        __nv_##family##_storage_t x, __nv_##family##_interpretation_t interpretation) {            \
        return __float2half(__VA_ARGS__);                                                          \
    }                                                                                              \
    __AW_NARROW __half2_raw __nv_cvt_##family##x2_to_halfraw2(                                     \
        __nv_##family##x2_storage_t x, __nv_##family##_interpretation_t interpretation) {          \
        return {__nv_cvt_##family##_to_halfraw(x, interpretation).x,                               \
                __nv_cvt_##family##_to_halfraw(x >> bits, interpretation).x};                      \
    }

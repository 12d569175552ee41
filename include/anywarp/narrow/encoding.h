// Conversions between float and the narrower formats, on their bits. Any C++11 compiler takes them.
#pragma once

#include <host_defines.h>

#define __AW_NARROW __host__ __device__ __AW_INLINE
// A template, so that a program's own version, written for an older GPU, takes its place.
#define __AW_NARROW_API template <int = 0> __AW_NARROW

namespace __aw_narrow {

enum rounding { rn, rz, rd, ru };

template <class _To, class _From> __AW_NARROW _To bit_cast(const _From &from) {
    _To to;
    __builtin_memcpy((void *)&to, (const void *)&from, sizeof to);
    return to;
}

// Truncates, and marks an inexact result in its last bit. Rounding that to a narrower format gives
// what rounding the original would.
__AW_NARROW float round_to_odd(double x) {
    float nearest = float(x);
    if (!(nearest < x || nearest > x)) return nearest;
    unsigned bits = bit_cast<unsigned>(nearest) - (__builtin_fabs(nearest) > __builtin_fabs(x));
    return bit_cast<float>(bits | 1);
}
__AW_NARROW float round_to_odd(unsigned long long x) {
    return round_to_odd(double(x >> 53 ? (x | ((x & 0x7ff) + 0x7ff)) & ~0x7ffull : x));
}
__AW_NARROW float round_to_odd(long long x) {
    float magnitude = round_to_odd(x < 0 ? 0 - (unsigned long long)x : (unsigned long long)x);
    return x < 0 ? -magnitude : magnitude;
}

// x * y + z, for operands of a narrow format, whose product is exact in double.
__AW_NARROW float fma_to_odd(float x, float y, float z) {
    double product = double(x) * y, sum = product + z, from_z = sum - product;
    double lost = (product - (sum - from_z)) + (z - from_z);
    if (!(lost < 0 || lost > 0)) return round_to_odd(sum);
    unsigned long long bits = bit_cast<unsigned long long>(sum) - ((lost < 0) != (sum < 0));
    return round_to_odd(bit_cast<double>(bits | 1));
}

// The magnitude of x, which is not NaN, in a format with so many bits of fraction and such a bias.
// The exponent is unbounded above: the caller decides what overflow gives.
template <int _Fraction, int _Bias> __AW_NARROW unsigned encode(float x, rounding mode) {
    const unsigned bits = bit_cast<unsigned>(x), rebias = unsigned(127 - _Bias) << 23;
    unsigned magnitude = bits & 0x7fffffff, dropped = 23 - _Fraction;
    if (_Bias != 127 && magnitude < rebias + 0x800000) {
        dropped += 128 - _Bias - (magnitude >> 23);
        dropped = dropped > 30 ? 30 : dropped;
        magnitude = magnitude ? (magnitude & 0x7fffff) | 0x800000 : 0;
    } else {
        magnitude -= rebias;
    }
    const unsigned below = (1u << dropped) - 1;
    if (mode == rn)
        magnitude += below / 2 + (magnitude >> dropped & 1);
    else if (mode == (bits >> 31 ? rd : ru))
        magnitude += below;
    return magnitude >> dropped;
}

// The value of a finite magnitude.
template <int _Fraction, int _Bias> __AW_NARROW float decode(unsigned magnitude) {
    if (magnitude >> _Fraction == 0)
        return float(magnitude) * bit_cast<float>(unsigned(128 - _Bias - _Fraction) << 23);
    return bit_cast<float>((magnitude << (23 - _Fraction)) + (unsigned(127 - _Bias) << 23));
}

template <int _Fraction, int _Bias> __AW_NARROW unsigned short encode16(float x, rounding mode) {
    const unsigned infinity = 0x7fff >> _Fraction << _Fraction;
    const unsigned sign = bit_cast<unsigned>(x) >> 16 & 0x8000;
    if (x != x) return 0x7fff;
    const bool may_overflow = mode == rn || mode == (sign ? rd : ru) || __builtin_isinf(x);
    const unsigned top = may_overflow ? infinity : infinity - 1;
    const unsigned magnitude = encode<_Fraction, _Bias>(x, mode);
    return (unsigned short)(sign | (magnitude > top ? top : magnitude));
}

#define __AW_CONVERT(ptx)                                                                          \
    {                                                                                              \
        unsigned short bits;                                                                       \
        asm("cvt" ptx ".f32 %0, %1;" : "=h"(bits) : "f"(x));                                       \
        return bits;                                                                               \
    }

struct f16 {
    enum : unsigned short { one = 0x3c00, infinity = 0x7c00 };
    static __AW_NARROW unsigned short narrow(float x, rounding mode) {
#ifdef __CUDA_ARCH__
        if (mode == rn) __AW_CONVERT(".rn.f16")
        if (mode == rz) __AW_CONVERT(".rz.f16")
        if (mode == rd) __AW_CONVERT(".rm.f16")
        __AW_CONVERT(".rp.f16")
#else
        return encode16<10, 15>(x, mode);
#endif
    }
    static __AW_NARROW float widen(unsigned short bits) {
#ifdef __CUDA_ARCH__
        float x;
        asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits));
        return x;
#else
        const unsigned magnitude = bits & 0x7fff;
        if (magnitude > infinity) return bit_cast<float>(0x7fffffff);
        const float x = magnitude == infinity ? __builtin_inff() : decode<10, 15>(magnitude);
        return bits >> 15 ? -x : x;
#endif
    }
};

struct bf16 {
    enum : unsigned short { one = 0x3f80, infinity = 0x7f80 };
    static __AW_NARROW unsigned short narrow(float x, rounding mode) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
        if (mode == rn) __AW_CONVERT(".rn.bf16")
        if (mode == rz) __AW_CONVERT(".rz.bf16")
#endif
        return encode16<7, 127>(x, mode);
    }
    static __AW_NARROW float widen(unsigned short bits) {
        return bit_cast<float>(unsigned(bits) << 16);
    }
};
#undef __AW_CONVERT

__AW_NARROW float round_to_whole(float x, rounding mode) {
    return mode == rn   ? __builtin_rintf(x)
           : mode == rz ? __builtin_truncf(x)
           : mode == rd ? __builtin_floorf(x)
                        : __builtin_ceilf(x);
}

// As PTX converts: saturating, and with NaN giving 0, or 2^63 in 64 bits.
template <class _Int> __AW_NARROW _Int to_integer(float x, rounding mode) {
    const bool is_signed = _Int(-1) < 1;
    const unsigned long long top_bit = 1ull << (8 * sizeof(_Int) - 1);
    const _Int least = _Int(is_signed ? top_bit : 0), most = _Int(~least);
    const float whole = round_to_whole(x, mode);
    if (x != x) return _Int(sizeof(_Int) == 8 ? top_bit : 0);
    return whole <= float(least) ? least : whole >= float(most) ? most : _Int(whole);
}

// A float that rounds to a narrow format as x would.
template <class _Int> __AW_NARROW float from_integer(_Int x) {
    if (sizeof x <= 2) return float(x);
    if (sizeof x <= 4) return round_to_odd(double(x));
    return _Int(-1) < 1 ? round_to_odd((long long)x) : round_to_odd((unsigned long long)x);
}

} // namespace __aw_narrow

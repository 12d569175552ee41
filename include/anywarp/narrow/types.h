// A 16-bit type, its pair, and their conversions. Included once for each type: see define.h.

struct __align__(2) __AW_TYPE {
  protected:
    unsigned short __x;

  public:
    __AW_TYPE() = default;
    __AW_NARROW constexpr __AW_TYPE(const __AW_RAW &raw) : __x(raw.x) {}
    __AW_NARROW __AW_TYPE &operator=(const __AW_RAW &raw) { return __x = raw.x, *this; }
    __AW_NARROW volatile __AW_TYPE &operator=(const __AW_RAW &raw) volatile {
        __x = raw.x;
        return *this;
    }
    __AW_NARROW volatile __AW_TYPE &operator=(const volatile __AW_RAW &raw) volatile {
        __x = raw.x;
        return *this;
    }
    __AW_NARROW operator __AW_RAW() const { return {__x}; }
    __AW_NARROW operator __AW_RAW() const volatile { return {__x}; }
    // From the other 16-bit type.
    template <class _Other, class _Format = typename _Other::__format>
    __AW_NARROW explicit __AW_TYPE(const _Other &other)
        : __x(__format::narrow(_Format::widen(__aw_narrow::bit_cast<unsigned short>(other)),
                               __aw_narrow::rn)) {}
    typedef __aw_narrow::__AW_FORMAT __format;

#if __AW_CONVERSIONS
#define __AW_FROM(_From, as_float)                                                                 \
    __AW_NARROW __AW_TYPE(_From x) : __x(__format::narrow(as_float, __aw_narrow::rn)) {}           \
    __AW_NARROW __AW_TYPE &operator=(_From x) { return __x = __AW_TYPE(x).__x, *this; }
#define __AW_TO(_Int)                                                                              \
    __AW_NARROW operator _Int() const {                                                            \
        return __aw_narrow::to_integer<_Int>(__format::widen(__x), __aw_narrow::rz);               \
    }
#define __AW_INTEGER(_Int) __AW_FROM(_Int, __aw_narrow::from_integer(x)) __AW_TO(_Int)
    // clang-format off
    __AW_FROM(float, x) __AW_FROM(double, __aw_narrow::round_to_odd(x))
    __AW_TO(char) __AW_TO(signed char) __AW_TO(unsigned char)
    __AW_INTEGER(short) __AW_INTEGER(unsigned short) __AW_INTEGER(int) __AW_INTEGER(unsigned)
    __AW_INTEGER(long) __AW_INTEGER(unsigned long)
    __AW_INTEGER(long long) __AW_INTEGER(unsigned long long)
    __AW_NARROW operator float() const { return __format::widen(__x); }
    __AW_NARROW constexpr operator bool() const { return (__x & 0x7fff) != 0; }
    // clang-format on
#undef __AW_INTEGER
#undef __AW_TO
#undef __AW_FROM
#endif
};

struct __align__(4) __AW_PAIR {
    __AW_TYPE x, y;

    __AW_PAIR() = default;
    __AW_NARROW constexpr __AW_PAIR(const __AW_TYPE &low, const __AW_TYPE &high)
        : x(low), y(high) {}
    __AW_NARROW constexpr __AW_PAIR(const __AW_PAIR_RAW &raw)
        : x(__AW_RAW{raw.x}), y(__AW_RAW{raw.y}) {}
    __AW_NARROW operator __AW_PAIR_RAW() const {
        return {static_cast<__AW_RAW>(x).x, static_cast<__AW_RAW>(y).x};
    }
};

__AW_NARROW unsigned short __AW_NAMED(__, _as_ushort)(__AW_TYPE x) {
    return __aw_narrow::bit_cast<unsigned short>(x);
}
__AW_NARROW short __AW_NAMED(__, _as_short)(__AW_TYPE x) { return short(__AW_BITS(x)); }
__AW_NARROW __AW_TYPE __AW_NAMED(__ushort_as_, )(unsigned short bits) { return __AW_RAW{bits}; }
__AW_NARROW __AW_TYPE __AW_NAMED(__short_as_, )(short bits) { return __AW_OF_BITS(bits); }

__AW_NARROW float __AW_NAMED(__, 2float)(__AW_TYPE x) {
    return __AW_TYPE::__format::widen(__AW_BITS(x));
}

#define __AW_TO_INTEGER(_Int, name, mode)                                                          \
    __AW_NARROW_API _Int __AW_NAMED(__, 2##name##_##mode)(__AW_TYPE x) {                           \
        return __aw_narrow::to_integer<_Int>(__AW_WIDEN(x), __aw_narrow::mode);                    \
    }
#define __AW_INTEGER(_Int, name, mode)                                                             \
    __AW_TO_INTEGER(_Int, name, mode)                                                              \
    __AW_NARROW_API __AW_TYPE __AW_NAMED(__##name##2, _##mode)(_Int x) {                           \
        return __AW_NAMED(__float2, _##mode)(__aw_narrow::from_integer(x));                        \
    }
// clang-format off
#define __AW_MODE(mode)                                                                            \
    __AW_NARROW __AW_TYPE __AW_NAMED(__float2, _##mode)(float x) {                                 \
        return __AW_OF_BITS(__AW_TYPE::__format::narrow(x, __aw_narrow::mode));                    \
    }                                                                                              \
    __AW_INTEGER(short, short, mode) __AW_INTEGER(unsigned short, ushort, mode)                    \
    __AW_INTEGER(int, int, mode) __AW_INTEGER(unsigned, uint, mode)                                \
    __AW_INTEGER(long long, ll, mode) __AW_INTEGER(unsigned long long, ull, mode)
__AW_MODE(rn) __AW_MODE(rz) __AW_MODE(rd) __AW_MODE(ru)
__AW_TO_INTEGER(signed char, char, rz) __AW_TO_INTEGER(unsigned char, uchar, rz)
#undef __AW_MODE
#undef __AW_INTEGER
#undef __AW_TO_INTEGER

__AW_NARROW __AW_TYPE __AW_NAMED(__float2, )(float x) { return __AW_ROUND(x); }
// clang-format on
__AW_NARROW __AW_TYPE __AW_NAMED(__double2, )(double x) {
    return __AW_ROUND(__aw_narrow::round_to_odd(x));
}

__AW_NARROW __AW_PAIR __AW_NAMED(__floats2, 2_rn)(float x, float y) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    unsigned bits;
    asm("cvt.rn" __AW_PTX "x2.f32 %0, %2, %1;" : "=r"(bits) : "f"(x), "f"(y));
    return __aw_narrow::bit_cast<__AW_PAIR>(bits);
#else
    return {__AW_ROUND(x), __AW_ROUND(y)};
#endif
}
__AW_NARROW __AW_PAIR __AW_NAMED(__float2, 2_rn)(float x) { return {__AW_ROUND(x), __AW_ROUND(x)}; }
__AW_NARROW __AW_PAIR __AW_NAMED(__float22, 2_rn)(float2 v) {
    return __AW_NAMED(__floats2, 2_rn)(v.x, v.y);
}
__AW_NARROW float2 __AW_NAMED(__, 22float2)(__AW_PAIR v) {
    return {__AW_WIDEN(v.x), __AW_WIDEN(v.y)};
}
__AW_NARROW float __low2float(__AW_PAIR v) { return __AW_WIDEN(v.x); }
__AW_NARROW float __high2float(__AW_PAIR v) { return __AW_WIDEN(v.y); }

__AW_NARROW __AW_PAIR __AW_NAMED(make_, 2)(__AW_TYPE x, __AW_TYPE y) { return {x, y}; }
__AW_NARROW __AW_PAIR __AW_NAMED(__halves2, 2)(__AW_TYPE x, __AW_TYPE y) { return {x, y}; }
__AW_NARROW __AW_PAIR __AW_BROADCAST(__AW_TYPE x) { return {x, x}; }
__AW_NARROW __AW_TYPE __AW_NAMED(__low2, )(__AW_PAIR v) { return v.x; }
__AW_NARROW __AW_TYPE __AW_NAMED(__high2, )(__AW_PAIR v) { return v.y; }
__AW_NARROW __AW_PAIR __AW_NAMED(__low2, 2)(__AW_PAIR v) { return {v.x, v.x}; }
__AW_NARROW __AW_PAIR __AW_NAMED(__high2, 2)(__AW_PAIR v) { return {v.y, v.y}; }
__AW_NARROW __AW_PAIR __AW_NAMED(__lows2, 2)(__AW_PAIR a, __AW_PAIR b) { return {a.x, b.x}; }
__AW_NARROW __AW_PAIR __AW_NAMED(__highs2, 2)(__AW_PAIR a, __AW_PAIR b) { return {a.y, b.y}; }
__AW_NARROW __AW_PAIR __lowhigh2highlow(__AW_PAIR v) { return {v.y, v.x}; }

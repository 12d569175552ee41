// What only the device has for a 16-bit type and its pair: elementary functions, shuffles, cache
// hints and atomics. Included once for each type: see define.h.

#define __AW_THROUGH_FLOAT(name, ...)                                                              \
    __AW_INTRINSIC __AW_TYPE h##name(__AW_TYPE a) {                                                \
        const float x = __AW_WIDEN(a);                                                             \
        return __AW_ROUND(__VA_ARGS__);                                                            \
    }
#define __AW_ELEMENTARY(name, pair_name, ...)                                                      \
    __AW_THROUGH_FLOAT(name, __VA_ARGS__)                                                          \
    __AW_INTRINSIC __AW_PAIR pair_name(__AW_PAIR a) { return {h##name(a.x), h##name(a.y)}; }
#define __AW_LIKE_FLOAT(name) __AW_ELEMENTARY(name, h2##name, __aw_math::name(x))

#define __AW_SHUFFLE(_Type, _Bits, name, _Lane)                                                    \
    __AW_INTRINSIC _Type name##_sync(unsigned mask, _Type value, _Lane lane, int width = 32) {     \
        const unsigned bits = __aw_narrow::bit_cast<_Bits>(value);                                 \
        return __aw_narrow::bit_cast<_Type>((_Bits)name##_sync(mask, bits, lane, width));          \
    }                                                                                              \
    __AW_INTRINSIC _Type name(_Type value, _Lane lane, int width = 32) {                           \
        const unsigned bits = __aw_narrow::bit_cast<_Bits>(value);                                 \
        return __aw_narrow::bit_cast<_Type>((_Bits)name(bits, lane, width));                       \
    }
#define __AW_HINTED_LOAD(_Type, _Bits, name)                                                       \
    __AW_INTRINSIC _Type name(const _Type *address) {                                              \
        return __aw_narrow::bit_cast<_Type>(name((const _Bits *)address));                         \
    }
#define __AW_HINTED_STORE(_Type, _Bits, name)                                                      \
    __AW_INTRINSIC void name(_Type *address, _Type value) {                                        \
        name((_Bits *)address, __aw_narrow::bit_cast<_Bits>(value));                               \
    }
#define __AW_ATOMIC_ADD(_Type, _Bits, type, in)                                                    \
    __AW_INTRINSIC _Type atomicAdd(_Type *address, _Type value) {                                  \
        _Bits before;                                                                              \
        asm volatile("atom.add.noftz" type " %0, [%1], %2;"                                        \
                     : "=" in(before)                                                              \
                     : "l"(address), in(__aw_narrow::bit_cast<_Bits>(value))                       \
                     : "memory");                                                                  \
        return __aw_narrow::bit_cast<_Type>(before);                                               \
    }

// clang-format off
__AW_LIKE_FLOAT(trunc) __AW_LIKE_FLOAT(ceil) __AW_LIKE_FLOAT(floor) __AW_LIKE_FLOAT(rint)
__AW_LIKE_FLOAT(sqrt) __AW_LIKE_FLOAT(rsqrt) __AW_ELEMENTARY(rcp, h2rcp, 1 / x)
__AW_LIKE_FLOAT(log) __AW_LIKE_FLOAT(log2) __AW_LIKE_FLOAT(log10)
__AW_LIKE_FLOAT(exp) __AW_LIKE_FLOAT(exp2) __AW_LIKE_FLOAT(exp10)
__AW_LIKE_FLOAT(sin) __AW_LIKE_FLOAT(cos) __AW_LIKE_FLOAT(tanh)
__AW_ELEMENTARY(tanh_approx, h2tanh_approx, __tanhf(x))

#define __AW_MOVES(_Type, _Bits)                                                                   \
    __AW_SHUFFLE(_Type, _Bits, __shfl, int) __AW_SHUFFLE(_Type, _Bits, __shfl_xor, int)            \
    __AW_SHUFFLE(_Type, _Bits, __shfl_up, unsigned)                                                \
    __AW_SHUFFLE(_Type, _Bits, __shfl_down, unsigned)                                              \
    __AW_HINTED_LOAD(_Type, _Bits, __ldg) __AW_HINTED_LOAD(_Type, _Bits, __ldca)                   \
    __AW_HINTED_LOAD(_Type, _Bits, __ldcg) __AW_HINTED_LOAD(_Type, _Bits, __ldcs)                  \
    __AW_HINTED_LOAD(_Type, _Bits, __ldlu) __AW_HINTED_LOAD(_Type, _Bits, __ldcv)                  \
    __AW_HINTED_STORE(_Type, _Bits, __stwb) __AW_HINTED_STORE(_Type, _Bits, __stcg)                \
    __AW_HINTED_STORE(_Type, _Bits, __stcs) __AW_HINTED_STORE(_Type, _Bits, __stwt)
__AW_MOVES(__AW_TYPE, unsigned short) __AW_MOVES(__AW_PAIR, unsigned)

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= __AW_ATOMIC_ARCH
__AW_ATOMIC_ADD(__AW_TYPE, unsigned short, __AW_PTX, "h")
__AW_ATOMIC_ADD(__AW_PAIR, unsigned, __AW_PTX "x2", "r")
#else
    // clang-format on
    __AW_INTRINSIC __AW_PAIR atomicAdd(__AW_PAIR *address, __AW_PAIR value) {
    for (unsigned seen = *(volatile unsigned *)address, expected;;) {
        const __AW_PAIR before = __aw_narrow::bit_cast<__AW_PAIR>(expected = seen);
        const unsigned sum = __aw_narrow::bit_cast<unsigned>(__hadd2_rn(before, value));
        if ((seen = atomicCAS((unsigned *)address, expected, sum)) == expected) return before;
    }
}
// There is no 16-bit exchange either, so this replaces the word that holds the value.
__AW_INTRINSIC __AW_TYPE atomicAdd(__AW_TYPE *address, __AW_TYPE value) {
    const unsigned offset = (size_t)address & 2, shift = 8 * offset;
    unsigned *word = (unsigned *)((char *)address - offset);
    for (unsigned seen = *(volatile unsigned *)word, expected;;) {
        const __AW_TYPE before = __AW_OF_BITS((expected = seen) >> shift);
        const unsigned change = __AW_BITS(before) ^ __AW_BITS(__hadd_rn(before, value));
        if ((seen = atomicCAS(word, expected, expected ^ change << shift)) == expected)
            return before;
    }
}
#endif

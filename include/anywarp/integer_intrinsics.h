// Bit counting and shuffling, and integer arithmetic that C has no operator for.
#pragma once

#include "../vector_types.h"

__AW_INTRINSIC int __popc(unsigned x) { return __builtin_popcount(x); }
__AW_INTRINSIC int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__AW_INTRINSIC int __clz(int x) { return __builtin_clzg((unsigned)x, 32); }
__AW_INTRINSIC int __clzll(long long x) { return __builtin_clzg((unsigned long long)x, 64); }
__AW_INTRINSIC unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
__AW_INTRINSIC unsigned long long __brevll(unsigned long long x) {
    return __builtin_bitreverse64(x);
}
__AW_INTRINSIC int __ffs(int x) { return 32 - __clz(x & -(unsigned)x); }
__AW_INTRINSIC int __ffsll(long long x) { return 64 - __clzll(x & -(unsigned long long)x); }
__AW_INTRINSIC unsigned __fns(unsigned mask, unsigned base, int offset) {
    return __nvvm_fns(mask, base, offset);
}

// Unlike the instruction, this ignores the bit of each selector that would copy the sign.
__AW_INTRINSIC unsigned __byte_perm(unsigned x, unsigned y, unsigned selectors) {
    return __nvvm_prmt(x, y, selectors & 0x7777);
}
static __host__ __device__ __AW_INLINE unsigned short __nv_bswap16(unsigned short x) {
    return __builtin_bswap16(x);
}
static __host__ __device__ __AW_INLINE unsigned __nv_bswap32(unsigned x) {
    return __builtin_bswap32(x);
}
static __host__ __device__ __AW_INLINE unsigned long long __nv_bswap64(unsigned long long x) {
    return __builtin_bswap64(x);
}

#define __AW_FUNNEL_SHIFT(name, instruction)                                                       \
    __AW_INTRINSIC unsigned name(unsigned low, unsigned high, unsigned shift) {                    \
        unsigned result;                                                                           \
        asm(instruction " %0, %1, %2, %3;" : "=r"(result) : "r"(low), "r"(high), "r"(shift));      \
        return result;                                                                             \
    }
__AW_FUNNEL_SHIFT(__funnelshift_l, "shf.l.wrap.b32")
__AW_FUNNEL_SHIFT(__funnelshift_lc, "shf.l.clamp.b32")
__AW_FUNNEL_SHIFT(__funnelshift_r, "shf.r.wrap.b32")
__AW_FUNNEL_SHIFT(__funnelshift_rc, "shf.r.clamp.b32")
#undef __AW_FUNNEL_SHIFT

__AW_INTRINSIC int __mul24(int x, int y) { return __nvvm_mul24_i(x, y); }
__AW_INTRINSIC unsigned __umul24(unsigned x, unsigned y) { return __nvvm_mul24_ui(x, y); }
__AW_INTRINSIC int __mulhi(int x, int y) { return __nvvm_mulhi_i(x, y); }
__AW_INTRINSIC unsigned __umulhi(unsigned x, unsigned y) { return __nvvm_mulhi_ui(x, y); }
__AW_INTRINSIC long long __mul64hi(long long x, long long y) { return __nvvm_mulhi_ll(x, y); }
__AW_INTRINSIC unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
    return __nvvm_mulhi_ull(x, y);
}
__AW_INTRINSIC unsigned __sad(int x, int y, unsigned sum) { return __nvvm_sad_i(x, y, sum); }
__AW_INTRINSIC unsigned __usad(unsigned x, unsigned y, unsigned sum) {
    return __nvvm_sad_ui(x, y, sum);
}

// Averages, rounded down or up, whose sums cannot overflow.
__AW_INTRINSIC int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
__AW_INTRINSIC int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
__AW_INTRINSIC unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
__AW_INTRINSIC unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }

#define __AW_DOT_PRODUCT(name, instruction, T, A, B)                                               \
    __AW_INTRINSIC T name(T a, T b, T sum) {                                                       \
        asm(instruction " %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));                          \
        return sum;                                                                                \
    }                                                                                              \
    __AW_INTRINSIC T name(A a, B b, T sum) {                                                       \
        return name(__builtin_bit_cast(T, a), __builtin_bit_cast(T, b), sum);                      \
    }
__AW_DOT_PRODUCT(__dp4a, "dp4a.s32.s32", int, char4, char4)
__AW_DOT_PRODUCT(__dp4a, "dp4a.u32.u32", unsigned, uchar4, uchar4)
__AW_DOT_PRODUCT(__dp2a_lo, "dp2a.lo.s32.s32", int, short2, char4)
__AW_DOT_PRODUCT(__dp2a_lo, "dp2a.lo.u32.u32", unsigned, ushort2, uchar4)
__AW_DOT_PRODUCT(__dp2a_hi, "dp2a.hi.s32.s32", int, short2, char4)
__AW_DOT_PRODUCT(__dp2a_hi, "dp2a.hi.u32.u32", unsigned, ushort2, uchar4)
#undef __AW_DOT_PRODUCT

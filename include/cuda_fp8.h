/* The 8-bit formats E4M3 and E5M2, and the scale factor E8M0. */
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__
#pragma GCC system_header

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#ifdef __cplusplus
#define __CUDA_FP8_TYPES_EXIST__
#include <anywarp/narrow/tiny.h>

namespace __aw_narrow {
typedef tiny_format<4, 3, 0x7e> e4m3;
typedef tiny_format<5, 2, 0x7b> e5m2;

// A power of two from 2^-127 to 2^127, or NaN. The sign is ignored.
struct e8m0 {
    enum : unsigned { lane_bits = 8 };
    static __AW_NARROW unsigned narrow(float x, bool saturate = true, bool upward = true) {
        const unsigned magnitude = bit_cast<unsigned>(x) & 0x7fffffff;
        if (x != x) return 0xff;
        const unsigned code = (magnitude + (upward && magnitude > 0x400000 ? 0x7fffff : 0)) >> 23;
        return code == 0xff && saturate ? 0xfe : code;
    }
    static __AW_NARROW float widen(unsigned bits) {
        bits &= 0xff;
        return bit_cast<float>(bits == 0xff ? 0x7fffffff : bits ? bits << 23 : 0x400000);
    }
};
} // namespace __aw_narrow

__AW_NARROW __nv_fp8_storage_t __nv_cvt_float_to_fp8(float x, __nv_saturation_t saturation,
                                                     __nv_fp8_interpretation_t interpretation) {
    return interpretation == __NV_E4M3 ? __aw_narrow::e4m3::narrow(x, saturation)
                                       : __aw_narrow::e5m2::narrow(x, saturation);
}
__AW_TINY_FAMILY(fp8, 8, __nv_saturation_t, __nv_fp8_interpretation_t,
                 interpretation == __NV_E4M3 ? __aw_narrow::e4m3::widen(x)
                                             : __aw_narrow::e5m2::widen(x))

__AW_NARROW __nv_fp8_storage_t __nv_cvt_float_to_e8m0(float x, __nv_saturation_t saturation,
                                                      cudaRoundMode mode) {
    return __aw_narrow::e8m0::narrow(x, saturation, mode == cudaRoundPosInf);
}
__AW_TINY_CONVERSIONS(e8m0, __nv_fp8_storage_t, __nv_fp8x2_storage_t, 8, __nv_saturation_t,
                      cudaRoundMode)
__AW_TINY_FROM_PAIR(e8m0, , __nv_fp8x2_storage_t, 8, __nv_saturation_t, cudaRoundMode, bfloat162raw,
                    __nv_bfloat162_raw, __nv_bfloat162)
__AW_NARROW __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t x) {
    return __float2bfloat16(__aw_narrow::e8m0::widen(x));
}
__AW_NARROW __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t x) {
    return {__nv_cvt_e8m0_to_bf16raw(x).x, __nv_cvt_e8m0_to_bf16raw(x >> 8).x};
}

__AW_TINY_TYPES(fp8, e4m3)
__AW_TINY_TYPES(fp8, e5m2)
__AW_TINY_TYPES(fp8, e8m0)
#endif

#endif

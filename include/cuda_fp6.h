/* The 6-bit formats E2M3 and E3M2, each held in a byte. They have no infinity or NaN. */
#ifndef __CUDA_FP6_H__
#define __CUDA_FP6_H__
#pragma GCC system_header

#include <cuda_fp8.h>

typedef unsigned char __nv_fp6_storage_t;
typedef unsigned short __nv_fp6x2_storage_t;
typedef unsigned __nv_fp6x4_storage_t;
typedef enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 } __nv_fp6_interpretation_t;

#ifdef __cplusplus
#define __CUDA_FP6_TYPES_EXIST__

namespace __aw_narrow {
typedef tiny_format<2, 3, 0x1f> e2m3;
typedef tiny_format<3, 2, 0x1f> e3m2;
} // namespace __aw_narrow

__AW_NARROW __nv_fp6_storage_t __nv_cvt_float_to_fp6(float x,
                                                     __nv_fp6_interpretation_t interpretation,
                                                     cudaRoundMode mode) {
    using namespace __aw_narrow;
    return interpretation == __NV_E2M3 ? e2m3::narrow(x, true, mode_of(mode))
                                       : e3m2::narrow(x, true, mode_of(mode));
}
__AW_TINY_FAMILY(fp6, 8, __nv_fp6_interpretation_t, cudaRoundMode,
                 interpretation == __NV_E2M3 ? __aw_narrow::e2m3::widen(x)
                                             : __aw_narrow::e3m2::widen(x))

__AW_TINY_TYPES(fp6, e2m3)
__AW_TINY_TYPES(fp6, e3m2)
#endif

#endif

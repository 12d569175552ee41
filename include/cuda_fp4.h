/* The 4-bit format E2M1. It has no infinity or NaN. */
#ifndef __CUDA_FP4_H__
#define __CUDA_FP4_H__
#pragma GCC system_header

#include <cuda_fp6.h>

typedef unsigned char __nv_fp4_storage_t, __nv_fp4x2_storage_t;
typedef unsigned short __nv_fp4x4_storage_t;
typedef enum __nv_fp4_interpretation_t { __NV_E2M1 } __nv_fp4_interpretation_t;

#ifdef __cplusplus
#define __CUDA_FP4_TYPES_EXIST__

namespace __aw_narrow {
typedef tiny_format<2, 1, 0x7> e2m1;
} // namespace __aw_narrow

__AW_NARROW __nv_fp4_storage_t __nv_cvt_float_to_fp4(float x, __nv_fp4_interpretation_t,
                                                     cudaRoundMode mode) {
    return __aw_narrow::e2m1::narrow(x, true, __aw_narrow::mode_of(mode));
}
__AW_TINY_FAMILY(fp4, 4, __nv_fp4_interpretation_t, cudaRoundMode, __aw_narrow::e2m1::widen(x))

__AW_TINY_TYPES(fp4, e2m1)
#endif

#endif

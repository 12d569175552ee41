/* IEEE half precision, on the host and under any architecture. C sees only the raw structs. */
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__
#pragma GCC system_header

#include <host_defines.h>

typedef struct __align__(2) {
    unsigned short x;
} __half_raw;
typedef struct __align__(4) {
    unsigned short x, y;
} __half2_raw;

#ifdef __cplusplus
#define __CUDA_FP16_TYPES_EXIST__

#define __AW_NAMED(before, after) before##half##after
#define __AW_TYPE __half
#define __AW_PAIR __half2
#define __AW_RAW __half_raw
#define __AW_PAIR_RAW __half2_raw
#define __AW_BROADCAST __half2half2
#define __AW_FORMAT f16
#define __AW_PTX ".f16"
#define __AW_FMA_ARCH 530
#define __AW_ADD_ARCH 530
#define __AW_ATOMIC_ARCH 700
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define __AW_CONVERSIONS 1
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define __AW_SINGLE_OPERATORS 1
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define __AW_PAIR_OPERATORS 1
#endif
#include <anywarp/narrow/define.h>

#ifndef CUDA_NO_HALF
typedef __half half;
typedef __half2 half2;
#endif
typedef __half __nv_half, nv_half;
typedef __half2 __nv_half2, nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#endif

#endif

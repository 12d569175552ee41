/* bfloat16, on the host and under any architecture. C sees only the raw structs. */
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__
#pragma GCC system_header

#include <host_defines.h>

typedef struct __align__(2) {
    unsigned short x;
} __nv_bfloat16_raw;
typedef struct __align__(4) {
    unsigned short x, y;
} __nv_bfloat162_raw;

#ifdef __cplusplus
#define __CUDA_BF16_TYPES_EXIST__

#define __AW_NAMED(before, after) before##bfloat16##after
#define __AW_TYPE __nv_bfloat16
#define __AW_PAIR __nv_bfloat162
#define __AW_RAW __nv_bfloat16_raw
#define __AW_PAIR_RAW __nv_bfloat162_raw
#define __AW_BROADCAST __bfloat162bfloat162
#define __AW_FORMAT bf16
#define __AW_PTX ".bf16"
#define __AW_FMA_ARCH 800
#define __AW_ADD_ARCH 900
#define __AW_ATOMIC_ARCH 900
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __AW_CONVERSIONS 1
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define __AW_SINGLE_OPERATORS 1
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define __AW_PAIR_OPERATORS 1
#endif
#include <anywarp/narrow/define.h>

#include <cuda_fp16.h>

#ifndef CUDA_NO_BFLOAT16
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif

#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#endif

#endif

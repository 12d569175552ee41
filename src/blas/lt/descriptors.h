// What cuBLASLt's opaque descriptors hold on the CPU. Each field has its attribute's type.
#ifndef ANYWARP_BLAS_LT_DESCRIPTORS_H
#define ANYWARP_BLAS_LT_DESCRIPTORS_H

#include <cublasLt.h>

#include "blas/call.h"

extern VendorLibrary nvidia_cublas_lt;
#define FORWARD_LT(...)                                                                            \
    FORWARD_ON_GPU(&nvidia_cublas_lt, CUBLAS_STATUS_NOT_INITIALIZED, __VA_ARGS__)

#define DESCRIPTOR struct __attribute__((may_alias))

typedef DESCRIPTOR Layout {
    cudaDataType type;
    cublasLtOrder_t order;
    int64_t rows, columns, ld, batch_stride, plane_offset;
    int32_t batch_count;
    cublasLtBatchMode_t batch_mode;
}
Layout;

#define DEFAULT_TYPE ((cudaDataType) - 1)

typedef DESCRIPTOR Matmul {
    cublasComputeType_t compute_type;
    cudaDataType scale_type, bias_type, aux_type;
    cublasLtPointerMode_t pointer_mode;
    cublasOperation_t transa, transb, transc;
    cublasFillMode_t fill_mode;
    uint32_t epilogue;
    void *bias, *aux;
    int64_t bias_stride, aux_ld, aux_stride, alpha_stride;
    int32_t sm_count_target;
    int8_t fast_accumulation;
    // For 8-bit floats, which the CPU does not take.
    void *scales[8];
    int32_t scale_modes[6];
}
Matmul;

typedef DESCRIPTOR Transform {
    cudaDataType scale_type;
    cublasLtPointerMode_t pointer_mode;
    cublasOperation_t transa, transb;
}
Transform;

// The CPU has one algorithm, so these two are only kept for the program to read back.
typedef DESCRIPTOR Preference {
    uint64_t workspace_bytes, implementation_mask;
    uint32_t search_mode, reduction_mask, alignments[4];
    float waves;
}
Preference;

typedef DESCRIPTOR Algorithm {
    int32_t id, tile, split_k, reduction, swizzling, custom_option, stages;
    uint16_t inner_shape, cluster_shape;
}
Algorithm;

#endif

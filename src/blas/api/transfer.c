// Copying vectors and matrices between the host and the device.
#include <cuda.h>

#include "blas/call.h"

typedef struct Transfer {
    const char *function;
    bool to_device, asynchronous;
    cudaStream_t stream;
} Transfer;

static cublasStatus_t copy_MATRIX(Transfer transfer, ANYWARP_BLAS_MATRIX_COPY(int64_t)) {
    REQUIRE(transfer.function, rows >= 0 && columns >= 0, "a size is negative");
    REQUIRE(transfer.function, element_size > 0 && from_ld > 0 && to_ld > 0,
            "the element size and the steps must be positive");
    if (rows == 0 || columns == 0) return CUBLAS_STATUS_SUCCESS;
    if (columns == 1 || (from_ld == rows && to_ld == rows)) {
        from_ld = to_ld = rows *= columns;
        columns = 1;
    }
    CUDA_MEMCPY2D copy = {
        .srcMemoryType = transfer.to_device ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE,
        .srcHost = from,
        .srcDevice = (CUdeviceptr)from,
        .srcPitch = (size_t)(from_ld * element_size),
        .dstMemoryType = transfer.to_device ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST,
        .dstHost = to,
        .dstDevice = (CUdeviceptr)to,
        .dstPitch = (size_t)(to_ld * element_size),
        .WidthInBytes = (size_t)(rows * element_size),
        .Height = (size_t)columns,
    };
    if (!library_enter_context()) return CUBLAS_STATUS_NOT_INITIALIZED;
    CUresult result = transfer.asynchronous ? cuMemcpy2DAsync(&copy, transfer.stream)
                                            : cuMemcpy2DUnaligned(&copy);
    return result == CUDA_SUCCESS ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_MAPPING_ERROR;
}

static cublasStatus_t copy_VECTOR(Transfer transfer, ANYWARP_BLAS_VECTOR_COPY(int64_t)) {
    return copy_MATRIX(transfer, 1, n, element_size, from, from_step, to, to_step);
}

#define ENTRIES(name, asynchronous_name, SHAPE, I, to_device, ...)                                 \
    cublasStatus_t name(ANYWARP_BLAS_##SHAPE##_COPY(I)) {                                          \
        FORWARD(name, __VA_ARGS__);                                                                \
        return copy_##SHAPE((Transfer){#name, to_device}, __VA_ARGS__);                            \
    }                                                                                              \
    cublasStatus_t asynchronous_name(ANYWARP_BLAS_##SHAPE##_COPY(I), cudaStream_t stream) {        \
        FORWARD(asynchronous_name, __VA_ARGS__, stream);                                           \
        return copy_##SHAPE((Transfer){#asynchronous_name, to_device, true, stream}, __VA_ARGS__); \
    }
#define FAMILY(name, SHAPE, ...)                                                                   \
    ENTRIES(name, name##Async, SHAPE, int, __VA_ARGS__)                                            \
    ENTRIES(name##_64, name##Async_64, SHAPE, int64_t, __VA_ARGS__)

FAMILY(cublasSetVector, VECTOR, true, n, element_size, from, from_step, to, to_step)
FAMILY(cublasGetVector, VECTOR, false, n, element_size, from, from_step, to, to_step)
FAMILY(cublasSetMatrix, MATRIX, true, rows, columns, element_size, from, from_ld, to, to_ld)
FAMILY(cublasGetMatrix, MATRIX, false, rows, columns, element_size, from, from_ld, to, to_ld)

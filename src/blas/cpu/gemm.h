// The general matrix product, which serves every gemm routine and cuBLASLt.
#ifndef ANYWARP_BLAS_CPU_GEMM_H
#define ANYWARP_BLAS_CPU_GEMM_H

#include <cublasLt.h>

#include "blas/cpu/numbers.h"

// The bits that the values of cublasLtEpilogue_t are made of.
enum {
    STEP_RELU = CUBLASLT_EPILOGUE_RELU,
    STEP_BIAS = CUBLASLT_EPILOGUE_BIAS,
    STEP_GELU = CUBLASLT_EPILOGUE_GELU,
    STEP_AUX = CUBLASLT_EPILOGUE_RELU_AUX ^ CUBLASLT_EPILOGUE_RELU,
    STEP_RELU_GRADIENT = CUBLASLT_EPILOGUE_DRELU ^ STEP_AUX,
    STEP_GELU_GRADIENT = CUBLASLT_EPILOGUE_DGELU ^ STEP_AUX,
    STEP_BIAS_GRADIENT = CUBLASLT_EPILOGUE_DRELU_BGRAD ^ CUBLASLT_EPILOGUE_DRELU,
    STEPS_WITH_MASK = STEP_RELU | STEP_RELU_GRADIENT,
    STEPS_WITH_BIAS =
        STEP_BIAS | STEP_BIAS_GRADIENT | CUBLASLT_EPILOGUE_BGRADA | CUBLASLT_EPILOGUE_BGRADB,
};

// What cuBLASLt does to a result before it is stored. All zeros does nothing.
typedef struct Epilogue {
    unsigned steps;   // the bits of a cublasLtEpilogue_t
    View alpha, beta; // a scale for each row, in place of the scalar
    View bias, aux;   // for ReLU, aux is a matrix of bits, and its steps count bits
} Epilogue;

// D = alpha A B + beta C, where A is m by k and B is k by n. C may be D.
typedef struct Gemm {
    cudaDataType type; // the working type
    int64_t m, n, k, batch_count;
    View a, b, c, d;
    Complex alpha, beta;
    Epilogue epilogue;
} Gemm;

// A and B are not read if alpha is zero, nor C if beta is.
void gemm_parallel(const Gemm *gemm);
// One product, on the calling thread.
void gemm_serial(const Gemm *gemm);

// Finds the working type and the type of alpha and beta. False if cuBLAS has no such product.
bool gemm_types(cublasComputeType_t compute, cudaDataType inputs, cudaDataType output,
                cudaDataType *working, cudaDataType *scalars);

// Stores the rows [row, row + rows) of a column of one member, given A B for them in `sums`.
void epilogue_store(const Gemm *gemm, void *sums, int64_t row, int64_t rows, int64_t column);
// Writes the gradient of the bias, if it is asked for, once D is complete.
void epilogue_reduce(const Gemm *gemm);
Epilogue epilogue_member(Epilogue epilogue, int64_t member);

// For real products with no size above this, where a call into OpenBLAS costs more than the sums.
enum { SMALL_GEMM_LIMIT = 32 };
// D is C, with unit row step, and all are in the working type.
void gemm_small(const Gemm *gemm);

#endif

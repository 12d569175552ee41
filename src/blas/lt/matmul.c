// cuBLASLt's product and transform, and the search for an algorithm, of which the CPU has one.
#include "base/arena.h"
#include "blas/cpu/elementwise.h"
#include "blas/cpu/gemm.h"
#include "blas/lt/descriptors.h"

#define TRY(call)                                                                                  \
    do {                                                                                           \
        cublasStatus_t status_ = call;                                                             \
        if (status_) return status_;                                                               \
    } while (0)

typedef struct Operand {
    View view;
    int64_t rows, columns, batch_count; // after its operation
} Operand;

static cublasStatus_t read_layout(const char *function, char name, cublasLtMatrixLayout_t opaque,
                                  cublasOperation_t operation, const void *data, Operand *operand) {
    const Layout *layout = (const Layout *)opaque;
    REQUIRE(function, layout, "the layout of %c is null", name);
    REQUIRE(function, (unsigned)operation <= CUBLAS_OP_CONJG, "the operation on %c is %d", name,
            (int)operation);
    REQUIRE(function, layout->rows >= 0 && layout->columns >= 0 && layout->batch_count >= 0,
            "a size of %c is negative", name);
    if ((unsigned)layout->order > CUBLASLT_ORDER_ROW || layout->plane_offset)
        return not_supported(function, "%c is tiled or planar, which needs a GPU", name);
    if (!number_size(layout->type))
        return not_supported(function, "%c has the type %d, which needs a GPU", name, layout->type);

    bool by_rows = layout->order == CUBLASLT_ORDER_ROW;
    bool broadcasts = layout->ld == 0 && name == 'C';
    REQUIRE(function, broadcasts || layout->ld >= (by_rows ? layout->columns : layout->rows),
            "the leading dimension of %c is too small", name);
    View view = {(void *)data,
                 layout->type,
                 1,
                 layout->ld,
                 layout->batch_stride,
                 .indirect = layout->batch_mode == CUBLASLT_BATCH_MODE_POINTER_ARRAY};
    bool transposed = operation == CUBLAS_OP_T || operation == CUBLAS_OP_C;
    *operand = (Operand){view_operated(by_rows ? view_transposed(view) : view, operation),
                         transposed ? layout->columns : layout->rows,
                         transposed ? layout->rows : layout->columns, layout->batch_count};
    return CUBLAS_STATUS_SUCCESS;
}

static bool has_shape(Operand operand, int64_t rows, int64_t columns, int64_t batch_count) {
    return operand.rows == rows && operand.columns == columns && operand.batch_count == batch_count;
}

static cublasStatus_t check_types(const char *function, const Matmul *matmul, cudaDataType a,
                                  cudaDataType b, cudaDataType c, cudaDataType d,
                                  cudaDataType *working) {
    cudaDataType scalars;
    // Products of bytes may also be scaled by a float and stored as bytes.
    bool requantises = d == CUDA_R_8I && matmul->scale_type == CUDA_R_32F;
    if (a == b && c == d &&
        gemm_types(matmul->compute_type, a, requantises ? CUDA_R_32I : d, working, &scalars) &&
        (requantises || matmul->scale_type == scalars))
        return CUBLAS_STATUS_SUCCESS;
    return not_supported(function,
                         "no product has the types A %d, B %d, C %d, D %d, scale %d and compute %d",
                         a, b, c, d, matmul->scale_type, matmul->compute_type);
}

static bool is_epilogue(cublasLtEpilogue_t epilogue) {
    switch (epilogue) {
    case CUBLASLT_EPILOGUE_DEFAULT:
    case CUBLASLT_EPILOGUE_RELU:
    case CUBLASLT_EPILOGUE_BIAS:
    case CUBLASLT_EPILOGUE_RELU_BIAS:
    case CUBLASLT_EPILOGUE_GELU:
    case CUBLASLT_EPILOGUE_GELU_BIAS:
    case CUBLASLT_EPILOGUE_RELU_AUX:
    case CUBLASLT_EPILOGUE_RELU_AUX_BIAS:
    case CUBLASLT_EPILOGUE_DRELU:
    case CUBLASLT_EPILOGUE_DRELU_BGRAD:
    case CUBLASLT_EPILOGUE_GELU_AUX:
    case CUBLASLT_EPILOGUE_GELU_AUX_BIAS:
    case CUBLASLT_EPILOGUE_DGELU:
    case CUBLASLT_EPILOGUE_DGELU_BGRAD:
    case CUBLASLT_EPILOGUE_BGRADA:
    case CUBLASLT_EPILOGUE_BGRADB: return true;
    default: return false;
    }
}

static cublasStatus_t read_epilogue(const char *function, const Matmul *matmul, Gemm *gemm) {
    REQUIRE(function, is_epilogue(matmul->epilogue), "the epilogue is %d", (int)matmul->epilogue);
    if (matmul->epilogue == CUBLASLT_EPILOGUE_DEFAULT) return CUBLAS_STATUS_SUCCESS;

    cudaDataType usual = gemm->d.type == CUDA_R_8I ? matmul->scale_type : gemm->d.type;
    Epilogue *epilogue = &gemm->epilogue;
    *epilogue = (Epilogue){
        .steps = matmul->epilogue,
        .bias = {matmul->bias, matmul->bias_type == DEFAULT_TYPE ? usual : matmul->bias_type, 1, 0,
                 matmul->bias_stride},
        .aux = {matmul->aux, matmul->aux_type == DEFAULT_TYPE ? usual : matmul->aux_type, 1,
                matmul->aux_ld, matmul->aux_stride},
    };
    if (epilogue->steps & STEPS_WITH_MASK) epilogue->aux.type = CUDA_R_8I;
    if (is_complex(gemm->type) || !number_size(epilogue->bias.type) ||
        !number_size(epilogue->aux.type))
        return not_supported(function, "the epilogue does not take these types");
    return CUBLAS_STATUS_SUCCESS;
}

// Everything that the descriptors alone determine. The views' pointers are left null.
static cublasStatus_t describe(const char *function, ANYWARP_LT_PRODUCT, Gemm *gemm) {
    if (!is_handle(handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    const Matmul *matmul = (const Matmul *)operation;
    REQUIRE(function, matmul, "the operation's descriptor is null");
    Operand a, b, c, d;
    TRY(read_layout(function, 'A', a_layout, matmul->transa, NULL, &a));
    TRY(read_layout(function, 'B', b_layout, matmul->transb, NULL, &b));
    TRY(read_layout(function, 'C', c_layout ? c_layout : d_layout, matmul->transc, NULL, &c));
    TRY(read_layout(function, 'D', d_layout, CUBLAS_OP_N, NULL, &d));
    REQUIRE(function,
            has_shape(a, d.rows, b.rows, d.batch_count) &&
                has_shape(b, a.columns, d.columns, d.batch_count) &&
                has_shape(c, d.rows, d.columns, d.batch_count),
            "the sizes or batch counts of A, B, C and D do not agree");

    *gemm = (Gemm){0, d.rows, d.columns, a.columns, d.batch_count, a.view, b.view, c.view, d.view};
    TRY(check_types(function, matmul, a.view.type, b.view.type, c.view.type, d.view.type,
                    &gemm->type));
    if (matmul->fill_mode != CUBLAS_FILL_MODE_FULL)
        return not_supported(function, "the fill mode must be CUBLAS_FILL_MODE_FULL");
    for (size_t i = 0; i < COUNT_OF(matmul->scales); i++)
        if (matmul->scales[i]) return not_supported(function, "scale pointers need a GPU");
    return read_epilogue(function, matmul, gemm);
}

// Alpha and beta, if they are to be read when the work runs.
typedef struct DeviceScalars {
    cudaDataType type;
    const void *alpha, *beta;
} DeviceScalars;

static void load_scalars(DeviceScalars scalars, Complex *alpha, Complex *beta) {
    if (scalars.alpha) *alpha = number_load(scalars.type, scalars.alpha);
    if (scalars.beta) *beta = number_load(scalars.type, scalars.beta);
}

typedef struct Product {
    Gemm gemm;
    DeviceScalars scalars;
} Product;

static void run_product(void *arguments) {
    Product product = *(const Product *)arguments;
    load_scalars(product.scalars, &product.gemm.alpha, &product.gemm.beta);
    gemm_parallel(&product.gemm);
}

static cublasStatus_t read_scalars(const char *function, const Matmul *matmul, const void *alpha,
                                   const void *beta, Product *product) {
    Gemm *gemm = &product->gemm;
    cublasLtPointerMode_t mode = matmul->pointer_mode;
    REQUIRE(function, (unsigned)mode <= CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST,
            "the pointer mode is %d", (int)mode);
    REQUIRE(function,
            alpha && (beta || mode == CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO),
            "alpha or beta is null");
    DeviceScalars both = {matmul->scale_type, alpha, beta};
    if (mode == CUBLASLT_POINTER_MODE_HOST)
        load_scalars(both, &gemm->alpha, &gemm->beta);
    else if (mode == CUBLASLT_POINTER_MODE_DEVICE)
        product->scalars = both;
    else
        gemm->epilogue.alpha = (View){(void *)alpha, both.type, 1, 0, matmul->alpha_stride};

    if (mode == CUBLASLT_POINTER_MODE_DEVICE_VECTOR)
        gemm->epilogue.beta = view_dense((void *)beta, both.type, 0);
    if (mode == CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST)
        gemm->beta = number_load(both.type, beta);
    return CUBLAS_STATUS_SUCCESS;
}

static cublasStatus_t check_pointers(const char *function, const Gemm *gemm) {
    const Epilogue *epilogue = &gemm->epilogue;
    REQUIRE(function, gemm->k == 0 || (gemm->a.data && gemm->b.data), "A or B is null");
    REQUIRE(function, gemm->c.data || (gemm->beta == 0 && !epilogue->beta.data), "C is null");
    REQUIRE(function, gemm->d.data, "D is null");
    REQUIRE(function, epilogue->bias.data || !(epilogue->steps & STEPS_WITH_BIAS),
            "the epilogue needs a bias pointer");
    if (!(epilogue->steps & STEP_AUX)) return CUBLAS_STATUS_SUCCESS;
    REQUIRE(function, epilogue->aux.data && epilogue->aux.column_step >= gemm->m,
            "the epilogue needs an auxiliary pointer and its leading dimension");
    REQUIRE(function, !(epilogue->steps & STEPS_WITH_MASK) || epilogue->aux.column_step % 128 == 0,
            "the leading dimension of a ReLU mask must be a multiple of 128");
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t operation,
                              const void *alpha, const void *a, cublasLtMatrixLayout_t a_layout,
                              const void *b, cublasLtMatrixLayout_t b_layout, const void *beta,
                              const void *c, cublasLtMatrixLayout_t c_layout, void *d,
                              cublasLtMatrixLayout_t d_layout, const cublasLtMatmulAlgo_t *algo,
                              void *workspace, size_t workspace_size, cudaStream_t stream) {
    FORWARD_LT(cublasLtMatmul, handle, operation, alpha, a, a_layout, b, b_layout, beta, c,
               c_layout, d, d_layout, algo, workspace, workspace_size, stream);
    Product product = {0};
    Gemm *gemm = &product.gemm;
    TRY(describe(__func__, handle, operation, a_layout, b_layout, c_layout, d_layout, gemm));
    if (!gemm->m || !gemm->n || !gemm->batch_count) return CUBLAS_STATUS_SUCCESS;
    gemm->a.data = (void *)a, gemm->b.data = (void *)b, gemm->c.data = (void *)c, gemm->d.data = d;
    TRY(read_scalars(__func__, (const Matmul *)operation, alpha, beta, &product));
    TRY(check_pointers(__func__, gemm));
    return blas_enqueue(stream, run_product, &product, sizeof product);
}

cublasStatus_t cublasLtMatmulAlgoCheck(ANYWARP_LT_PRODUCT, const cublasLtMatmulAlgo_t *algo,
                                       cublasLtMatmulHeuristicResult_t *result) {
    FORWARD_LT(cublasLtMatmulAlgoCheck, handle, operation, a_layout, b_layout, c_layout, d_layout,
               algo, result);
    REQUIRE(__func__, algo && result, "an argument is null");
    Gemm gemm;
    TRY(describe(__func__, handle, operation, a_layout, b_layout, c_layout, d_layout, &gemm));
    *result = (cublasLtMatmulHeuristicResult_t){result->algo, .wavesCount = 1};
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(ANYWARP_LT_PRODUCT,
                                              cublasLtMatmulPreference_t preference, int requested,
                                              cublasLtMatmulHeuristicResult_t results[],
                                              int *returned) {
    FORWARD_LT(cublasLtMatmulAlgoGetHeuristic, handle, operation, a_layout, b_layout, c_layout,
               d_layout, preference, requested, results, returned);
    REQUIRE(__func__, requested > 0 && results && returned, "there is no room for a result");
    *returned = 0;
    Gemm gemm;
    TRY(describe(__func__, handle, operation, a_layout, b_layout, c_layout, d_layout, &gemm));
    results[(*returned)++] = (cublasLtMatmulHeuristicResult_t){.wavesCount = 1};
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulAlgoInit(ANYWARP_LT_TYPES, int id, cublasLtMatmulAlgo_t *algo) {
    FORWARD_LT(cublasLtMatmulAlgoInit, handle, compute_type, scale_type, a_type, b_type, c_type,
               d_type, id, algo);
    if (!is_handle(handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    REQUIRE(__func__, algo && id >= 0, "the algorithm is null or its ID is negative");
    cudaDataType working;
    TRY(check_types(__func__, &(Matmul){compute_type, scale_type}, a_type, b_type, c_type, d_type,
                    &working));
    *algo = (cublasLtMatmulAlgo_t){0};
    ((Algorithm *)algo)->id = id;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulAlgoGetIds(ANYWARP_LT_TYPES, int requested, int ids[], int *returned) {
    FORWARD_LT(cublasLtMatmulAlgoGetIds, handle, compute_type, scale_type, a_type, b_type, c_type,
               d_type, requested, ids, returned);
    if (!is_handle(handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    REQUIRE(__func__, requested > 0 && ids && returned, "there is no room for a result");
    cudaDataType working;
    ids[0] = 0;
    *returned = !check_types(__func__, &(Matmul){compute_type, scale_type}, a_type, b_type, c_type,
                             d_type, &working);
    return CUBLAS_STATUS_SUCCESS;
}

typedef struct Sums {
    MatrixSum sum;
    int64_t batch_count;
    DeviceScalars scalars;
} Sums;

static void run_sums(void *arguments) {
    const Sums *sums = arguments;
    MatrixSum one = sums->sum;
    load_scalars(sums->scalars, &one.alpha, &one.beta);
    for (int64_t member = 0; member < sums->batch_count; member++) {
        one.a = view_member(sums->sum.a, member);
        one.b = view_member(sums->sum.b, member);
        one.c = view_member(sums->sum.c, member);
        matrix_sum(&one);
    }
}

// A term whose pointer is null is left out, and needs no layout.
static cublasStatus_t read_term(const char *function, char name, cublasLtMatrixLayout_t layout,
                                cublasOperation_t operation, const void *data, Operand output,
                                View *view) {
    if (!data) return CUBLAS_STATUS_SUCCESS;
    Operand term;
    TRY(read_layout(function, name, layout, operation, data, &term));
    REQUIRE(function, has_shape(term, output.rows, output.columns, output.batch_count),
            "the sizes of %c and C do not agree", name);
    *view = term.view;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatrixTransform(cublasLtHandle_t handle,
                                       cublasLtMatrixTransformDesc_t operation, const void *alpha,
                                       const void *a, cublasLtMatrixLayout_t a_layout,
                                       const void *beta, const void *b,
                                       cublasLtMatrixLayout_t b_layout, void *c,
                                       cublasLtMatrixLayout_t c_layout, cudaStream_t stream) {
    FORWARD_LT(cublasLtMatrixTransform, handle, operation, alpha, a, a_layout, beta, b, b_layout, c,
               c_layout, stream);
    if (!is_handle(handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    const Transform *transform = (const Transform *)operation;
    REQUIRE(__func__, transform && c, "the operation's descriptor or C is null");
    if (!number_size(transform->scale_type) ||
        (unsigned)transform->pointer_mode > CUBLASLT_POINTER_MODE_DEVICE)
        return not_supported(__func__, "this scale type or pointer mode needs a GPU");

    Operand output;
    TRY(read_layout(__func__, 'C', c_layout, CUBLAS_OP_N, c, &output));
    if (!output.rows || !output.columns) return CUBLAS_STATUS_SUCCESS;
    Sums sums = {
        {working_type(transform->scale_type), output.rows, output.columns, .c = output.view},
        output.batch_count};
    TRY(read_term(__func__, 'A', a_layout, transform->transa, a, output, &sums.sum.a));
    TRY(read_term(__func__, 'B', b_layout, transform->transb, b, output, &sums.sum.b));
    DeviceScalars both = {transform->scale_type, alpha, beta};
    if (transform->pointer_mode == CUBLASLT_POINTER_MODE_DEVICE)
        sums.scalars = both;
    else
        load_scalars(both, &sums.sum.alpha, &sums.sum.beta);
    REQUIRE(__func__, (a || sums.sum.alpha == 0) && (b || sums.sum.beta == 0), "A or B is null");
    return blas_enqueue(stream, run_sums, &sums, sizeof sums);
}

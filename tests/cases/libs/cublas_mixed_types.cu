// flags: -lcublas -lcublasLt
// The Ex routines and cuBLASLt: half, bfloat16 and 8-bit integers, row order, batches and
// epilogues. Inputs are small integers, so every sum is exact before it is stored.
#include <cublasLt.h>
#include <cublas_v2.h>

#include <cmath>
#include <cstdint>
#include <cstdio>

#define CHECK(...)                                                                                 \
    if (int status = int(__VA_ARGS__)) printf("line %d failed with status %d\n", __LINE__, status)

static uint32_t random32() {
    static uint64_t state = 6;
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    return uint32_t(state >> 32);
}

template <class T> struct Array {
    T *p;
    size_t count;
    explicit Array(size_t count, int range = 3) : count(count) {
        CHECK(cudaMallocManaged(&p, count * sizeof(T)));
        for (size_t i = 0; i < count; i++)
            p[i] = T(float(int(random32() % (2 * range + 1)) - range));
    }
    ~Array() { cudaFree(p); }
    void print(const char *label) const {
        CHECK(cudaDeviceSynchronize());
        double sum = 0;
        for (size_t i = 0; i < count; i++) sum += double(float(p[i])) * double(1 + i % 7);
        printf("%s: %.0f\n", label, sum + 0.25);
    }
};

static cublasHandle_t h;
static cublasLtHandle_t lt;
const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;

template <class In, class Out, class Scale>
void gemm(const char *label, cudaDataType in, cudaDataType out, cublasComputeType_t compute, int m,
          int n, int k) {
    const int ld = 600, size = ld * ld;
    Scale alpha = Scale(2.0f), beta = Scale(-1.0f);
    for (auto op : {N, T}) {
        Array<In> a(2 * size, 1), b(size, 1);
        Array<Out> c(2 * size);
        // A GPU multiplies bytes only with A transposed and B not.
        bool bytes = in == CUDA_R_8I;
        CHECK(cublasGemmEx(h, T, bytes ? N : op, m, n, k, &alpha, a.p, in, ld, b.p, in, ld, &beta,
                           c.p, out, ld, compute, CUBLAS_GEMM_DEFAULT));
        CHECK(cublasGemmStridedBatchedEx(h, bytes ? T : op, N, 20, 12, 16, &alpha, a.p, in, ld,
                                         size, b.p, in, ld, 0, &beta, c.p, out, ld, size, 2,
                                         compute, CUBLAS_GEMM_DEFAULT_TENSOR_OP));
        c.print(label);
    }
}

static void extended() {
    gemm<__half, float, float>("half to float", CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F, 530,
                               520, 300);
    gemm<__half, __half, float>("half", CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F, 70, 33, 90);
    gemm<__half, __half, __half>("half throughout", CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F, 70,
                                 33, 90);
    gemm<__nv_bfloat16, __nv_bfloat16, float>("bfloat16", CUDA_R_16BF, CUDA_R_16BF,
                                              CUBLAS_COMPUTE_32F, 70, 33, 90);
    gemm<int8_t, int, int>("bytes", CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I, 68, 32, 88);
    gemm<float, float, float>("tf32", CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32, 70, 33,
                              90);

    Array<__half> a(5000), b(5000), c(5000);
    Array<float> wide(5000);
    __half one = 1.0f, result;
    float two = 2;
    int index;
    CHECK(cublasHgemm(h, N, T, 20, 30, 10, &one, a.p, 40, b.p, 40, &one, c.p, 40));
    c.print("Hgemm");
    CHECK(cublasSgemmEx(h, N, N, 20, 30, 10, &two, a.p, CUDA_R_16F, 40, b.p, CUDA_R_16F, 40, &two,
                        wide.p, CUDA_R_32F, 40));
    CHECK(cublasGemmEx(h, N, N, 20, 30, 10, &two, a.p, CUDA_R_16F, 40, b.p, CUDA_R_16F, 40, &two,
                       wide.p, CUDA_R_32F, 40, CUDA_R_32F, CUBLAS_GEMM_DEFAULT));
    wide.print("SgemmEx, and GemmEx with the old compute type");
    CHECK(cublasHSSgemvStridedBatched(h, T, 20, 30, &two, a.p, 40, 1200, b.p, 2, 64, &two, wide.p,
                                      3, 100, 3));
    wide.print("HSSgemv");
    CHECK(cublasAxpyEx(h, 2400, &two, CUDA_R_32F, a.p, CUDA_R_16F, 2, c.p, CUDA_R_16F, -1,
                       CUDA_R_32F));
    CHECK(cublasScalEx(h, 1500, &two, CUDA_R_32F, c.p, CUDA_R_16F, 3, CUDA_R_32F));
    c.print("AxpyEx, ScalEx");
    CHECK(cublasDotEx(h, 5000, a.p, CUDA_R_16F, 1, b.p, CUDA_R_16F, 1, &result, CUDA_R_16F,
                      CUDA_R_32F));
    printf("DotEx: %g\n", double(float(result)));
    CHECK(cublasNrm2Ex(h, 5000, a.p, CUDA_R_16F, 1, &result, CUDA_R_16F, CUDA_R_32F));
    printf("Nrm2Ex: %g\n", double(float(result)));
    CHECK(cublasIamaxEx(h, 5000, wide.p, CUDA_R_32F, 1, &index));
    printf("IamaxEx: %d\n", index);
}

template <class V>
void set(cublasLtMatmulDesc_t d, cublasLtMatmulDescAttributes_t attribute, V value) {
    CHECK(cublasLtMatmulDescSetAttribute(d, attribute, &value, sizeof value));
}

struct Layout {
    cublasLtMatrixLayoutOpaque_t opaque;
    Layout(cudaDataType type, int rows, int columns, int ld,
           cublasLtOrder_t order = CUBLASLT_ORDER_COL, int batches = 1) {
        int64_t stride = 64 * ld;
        CHECK(cublasLtMatrixLayoutInit(&opaque, type, rows, columns, ld));
        CHECK(cublasLtMatrixLayoutSetAttribute(&opaque, CUBLASLT_MATRIX_LAYOUT_ORDER, &order,
                                               sizeof order));
        CHECK(cublasLtMatrixLayoutSetAttribute(&opaque, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT,
                                               &batches, sizeof batches));
        CHECK(cublasLtMatrixLayoutSetAttribute(&opaque, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET,
                                               &stride, sizeof stride));
    }
    operator cublasLtMatrixLayout_t() { return &opaque; }
};

const int kM = 48, kN = 24, kK = 16, kLd = 64, kSize = 2 * 64 * kLd;

static void matmul(cublasLtMatmulDesc_t d, const void *alpha, const float *beta, void *a, Layout la,
                   void *b, Layout lb, void *c, void *out, Layout lc) {
    Array<char> workspace(1 << 22, 0);
    cublasLtMatmulPreference_t preference;
    cublasLtMatmulHeuristicResult_t best = {};
    int found = 0;
    CHECK(cublasLtMatmulPreferenceCreate(&preference));
    CHECK(cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
                                               &workspace.count, 8));
    CHECK(cublasLtMatmulAlgoGetHeuristic(lt, d, la, lb, lc, lc, preference, 1, &best, &found));
    CHECK(found != 1);
    CHECK(cublasLtMatmul(lt, d, alpha, a, la, b, lb, beta, c, lc, out, lc, &best.algo, workspace.p,
                         workspace.count, 0));
    CHECK(cudaDeviceSynchronize());
    CHECK(cublasLtMatmulPreferenceDestroy(preference));
}

static void layouts() {
    const cudaDataType F = CUDA_R_32F;
    float two = 2, three = 3;
    cublasLtMatmulDesc_t d;
    CHECK(cublasLtMatmulDescCreate(&d, CUBLAS_COMPUTE_32F, F));
    for (auto order : {CUBLASLT_ORDER_COL, CUBLASLT_ORDER_ROW}) {
        Array<float> a(kSize), b(kSize), c(kSize), out(kSize);
        set(d, CUBLASLT_MATMUL_DESC_TRANSA, T);
        Layout la(F, kK, kM, kLd, order, 2), lb(F, kK, kN, kLd, order, 2),
            lc(F, kM, kN, kLd, order, 2);
        matmul(d, &two, &three, a.p, la, b.p, lb, c.p, out.p, lc);
        out.print("Lt, batched, out of place");
        matmul(d, &two, &three, a.p, la, b.p, lb, c.p, c.p, lc);
        c.print("Lt, batched, in place");
    }
    CHECK(cublasLtMatmulDescDestroy(d));

    Array<float> x(kSize), y(kSize), wide(kSize);
    cublasLtMatrixTransformDesc_t transform;
    CHECK(cublasLtMatrixTransformDescCreate(&transform, F));
    CHECK(cublasLtMatrixTransformDescSetAttribute(transform, CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA,
                                                  &T, sizeof T));
    CHECK(cublasLtMatrixTransform(lt, transform, &two, x.p, Layout(F, kN, kM, kLd), &three, y.p,
                                  Layout(F, kM, kN, kLd), wide.p,
                                  Layout(F, kM, kN, kLd, CUBLASLT_ORDER_ROW), 0));
    wide.print("Lt, transform");
    CHECK(cublasLtMatrixTransformDescDestroy(transform));
}

static void epilogues() {
    const cudaDataType F = CUDA_R_32F;
    Array<float> a(kSize, 1), b(kSize, 1), inputs(kSize);
    Array<uint8_t> mask(16 * kN, 0);
    for (int epilogue :
         {CUBLASLT_EPILOGUE_BIAS, CUBLASLT_EPILOGUE_RELU_BIAS, CUBLASLT_EPILOGUE_RELU_AUX_BIAS,
          CUBLASLT_EPILOGUE_DRELU_BGRAD, CUBLASLT_EPILOGUE_GELU, CUBLASLT_EPILOGUE_GELU_AUX_BIAS,
          CUBLASLT_EPILOGUE_DGELU, CUBLASLT_EPILOGUE_BGRADA, CUBLASLT_EPILOGUE_BGRADB}) {
        Array<float> c(kSize), bias(kM);
        float one = 1, beta = epilogue == CUBLASLT_EPILOGUE_BIAS ? 2 : 0;
        bool relu = epilogue == CUBLASLT_EPILOGUE_RELU_AUX_BIAS ||
                    epilogue == CUBLASLT_EPILOGUE_DRELU_BGRAD;
        // Halves keep sums away from zero, where the sign that ReLU records is a matter of taste.
        if (relu)
            for (int i = 0; i < kM; i++) bias.p[i] += 0.5f;
        cublasLtMatmulDesc_t d;
        CHECK(cublasLtMatmulDescCreate(&d, CUBLAS_COMPUTE_32F, F));
        set(d, CUBLASLT_MATMUL_DESC_TRANSB, T);
        set(d, CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
        if (epilogue != CUBLASLT_EPILOGUE_GELU && epilogue != CUBLASLT_EPILOGUE_DGELU)
            set(d, CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias.p);
        if (epilogue & 128) { // those with an auxiliary matrix
            set(d, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, relu ? (void *)mask.p : inputs.p);
            set(d, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t(relu ? 128 : kLd));
        }
        matmul(d, &one, &beta, a.p, Layout(F, kM, kK, kLd), b.p, Layout(F, kN, kK, kLd), c.p, c.p,
               Layout(F, kM, kN, kLd));
        printf("epilogue %d\n", epilogue);
        c.print("  result");
        bias.print("  bias");
        CHECK(cublasLtMatmulDescDestroy(d));
    }
    inputs.print("GELU's inputs");
}

int main() {
    CHECK(cublasCreate(&h));
    CHECK(cublasLtCreate(&lt));
    extended();
    layouts();
    epilogues();
    CHECK(cublasLtDestroy(lt));
    CHECK(cublasDestroy(h));
}

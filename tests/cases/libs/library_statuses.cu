// flags: -lcublas -lcufft
// What cuBLAS and cuFFT answer to bad and empty calls, and that their work can be captured in a
// graph.
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <cufftXt.h>
#include <unistd.h>

#include <cstdio>

static FILE *results;
#define SHOW(...) fprintf(results, "%d  %s\n", int(__VA_ARGS__), #__VA_ARGS__)

static void blas(cublasHandle_t h, float *m, float **each) {
    const auto N = CUBLAS_OP_N, T = CUBLAS_OP_T, C = CUBLAS_OP_C;
    const auto U = CUBLAS_FILL_MODE_UPPER;
    const auto L = CUBLAS_SIDE_LEFT;
    const auto unit = CUBLAS_DIAG_UNIT;
    const cudaDataType F = CUDA_R_32F, H = CUDA_R_16F;
    float one = 1, *c = m + 64, host[16] = {};
    cuComplex z = {1, 0}, *zm = (cuComplex *)m;
    int info = 7, *infos = (int *)m + 128;
    SHOW(cublasSgemm(h, N, T, 4, 5, 3, &one, m, 4, m, 4, &one, c, 4));
    SHOW(cublasSgemm(h, N, N, 4, 4, -1, &one, m, 4, m, 4, &one, c, 4));
    SHOW(cublasSgemm(h, N, N, 0, 4, 4, &one, m, 0, m, 4, &one, c, 0));
    SHOW(cublasSgemm(h, N, N, 4, 4, 4, nullptr, m, 4, m, 4, &one, c, 4));
    SHOW(cublasSgemm(h, N, N, 4, 0, 4, &one, nullptr, 4, nullptr, 4, &one, nullptr, 4));
    SHOW(cublasSgemm(h, N, N, 4, 4, 0, &one, nullptr, 4, nullptr, 1, &one, c, 4));
    SHOW(cublasSgemm(h, N, N, 4, 4, 0, &one, m, 4, m, 0, &one, c, 4));
    SHOW(cublasSgemmStridedBatched(h, N, N, 4, 4, 4, &one, m, 4, 0, m, 4, 0, &one, c, 4, 16, -1));
    SHOW(cublasSgemmBatched(h, N, N, 4, 4, 4, &one, each, 4, each, 4, &one, each, 4, 0));
    SHOW(cublasGemmEx(h, N, N, 4, 4, 4, &one, m, F, 4, m, H, 4, &one, c, F, 4, CUBLAS_COMPUTE_32F,
                      CUBLAS_GEMM_DEFAULT));
    SHOW(cublasGemmEx(h, N, N, 4, 4, 4, &one, m, F, 4, m, F, 4, &one, c, H, 4, CUBLAS_COMPUTE_32F,
                      CUBLAS_GEMM_DEFAULT));
    SHOW(cublasSgemv(h, N, 4, 4, &one, m, 4, m, 0, &one, c, 1));
    SHOW(cublasSgemv(h, N, 4, 4, &one, m, 4, m, 1, &one, c, 0));
    SHOW(cublasSgemv(h, N, 4, 0, &one, m, 3, m, 1, &one, c, 1));
    SHOW(cublasStrsm(h, L, U, N, unit, 0, 4, &one, m, 0, c, 0));
    SHOW(cublasSsyrk(h, U, N, 0, 4, &one, m, 0, &one, c, 0));
    SHOW(cublasSgeam(h, N, N, 0, 4, &one, m, 0, &one, m, 0, c, 0));
    SHOW(cublasSger(h, 0, 4, &one, m, 1, m, 1, c, 0));
    SHOW(cublasSdgmm(h, L, 0, 4, m, 0, m, 1, c, 0));
    SHOW(cublasSgetrfBatched(h, 0, each, 0, nullptr, infos, 1));
    SHOW(cublasSgemv(h, T, 4, 2, &one, m, 3, m, 1, &one, c, 1));
    SHOW(cublasSgemv(h, N, 0, 4, &one, m, 0, m, 1, &one, c, 1));
    SHOW(cublasSgbmv(h, N, 4, 4, 1, 2, &one, m, 3, m, 1, &one, c, 1));
    SHOW(cublasSger(h, 4, 4, &one, m, 1, m, 0, c, 4));
    SHOW(cublasSsymv(h, CUBLAS_FILL_MODE_FULL, 4, &one, m, 4, m, 1, &one, c, 1));
    SHOW(cublasStbsv(h, U, N, unit, 4, 2, m, 2, c, 1));
    SHOW(cublasStrsv(h, U, N, cublasDiagType_t(2), 4, m, 4, c, 1));
    SHOW(cublasStrsm(h, CUBLAS_SIDE_RIGHT, U, N, unit, 2, 4, &one, m, 3, c, 4));
    SHOW(cublasSsymm(h, cublasSideMode_t(2), U, 4, 4, &one, m, 4, m, 4, &one, c, 4));
    SHOW(cublasSsyrk(h, U, C, 4, 4, &one, m, 4, &one, c, 4));
    SHOW(cublasCsyrk(h, U, C, 2, 2, &z, zm, 2, &z, zm + 32, 2));
    SHOW(cublasCherk(h, U, T, 2, 2, &one, zm, 2, &one, zm + 32, 2));
    SHOW(cublasSgeam(h, T, N, 4, 4, &one, c, 4, &one, m, 4, c, 4));
    SHOW(cublasSgeam(h, N, N, 4, 4, &one, m, 4, &one, c, 5, c, 4));
    SHOW(cublasSdgmm(h, L, 4, 4, m, 3, m, 1, c, 4));
    SHOW(cublasSgetrfBatched(h, 4, each, 3, nullptr, infos, 1));
    SHOW(cublasSmatinvBatched(h, 33, each, 33, each, 33, infos, 1));
    SHOW(cublasSgetrsBatched(h, N, 4, 1, each, 3, nullptr, each, 4, &info, 1));
    SHOW(info);
    SHOW(cublasSgeqrfBatched(h, 4, -1, each, 4, each, &info, 1));
    SHOW(info);
    SHOW(cublasSgelsBatched(h, N, 2, 4, 1, each, 4, each, 4, &info, infos, 1));
    SHOW(cublasSetVector(4, 4, host, 0, m, 1));
    SHOW(cublasSetVector(0, 4, host, 1, m, 1));
    SHOW(cublasGetMatrix(-1, 4, 4, m, 4, host, 4));
    SHOW(cublasSetMathMode(h, CUBLAS_TF32_TENSOR_OP_MATH));
    SHOW(cublasSetMathMode(h, cublasMath_t(99)));
}

static void fft(cufftComplex *z) {
    cufftHandle plan;
    size_t size;
    int n[] = {4, 8}, narrow[] = {4, 4};
    SHOW(cufftPlan1d(&plan, -1, CUFFT_C2C, 1));
    SHOW(cufftPlan1d(&plan, 8, CUFFT_C2C, 0));
    SHOW(cufftPlanMany(&plan, 0, n, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1));
    SHOW(cufftPlanMany(&plan, 2, n, narrow, 1, 32, n, 1, 32, CUFFT_C2C, 1));
    SHOW(cufftPlanMany(&plan, 2, n, n, 0, 32, n, 1, 32, CUFFT_C2C, 1));
    SHOW(cufftPlanMany(&plan, 2, n, n, 1, 0, n, 1, 0, CUFFT_C2C, 1));
    SHOW(cufftPlanMany(&plan, 2, n, nullptr, 0, 0, nullptr, 0, 0, CUFFT_C2C, 2));
    SHOW(cufftPlanMany(&plan, 2, n, n, 1, 0, n, 1, 32, CUFFT_C2C, 2));
    SHOW(cufftEstimate1d(0, CUFFT_C2C, 1, &size));
    SHOW(cufftCreate(&plan));
    SHOW(cufftExecC2C(plan, z, z, CUFFT_FORWARD));
    SHOW(cufftMakePlan1d(plan, 8, CUFFT_C2C, 1, &size));
    SHOW(cufftExecC2C(plan, z, z, 0));
    SHOW(cufftDestroy(plan));
    SHOW(cufftDestroy(plan));
    SHOW(cufftSetStream(plan, 0));
}

// Each launch doubles a vector and transforms it. Host scalars are fixed at capture.
static void graph(cublasHandle_t h, cufftComplex *z) {
    cudaStream_t stream;
    cudaGraph_t captured;
    cudaGraphExec_t executable;
    cufftHandle plan;
    cufftComplex values[4] = {{1, 0}, {2, 0}, {3, 0}, {4, 0}};
    float scale = 2;
    cudaStreamCreate(&stream);
    cublasSetStream(h, stream);
    cublasSetVector(4, sizeof *z, values, 1, z, 1);
    cufftPlan1d(&plan, 4, CUFFT_C2C, 1);
    cufftSetStream(plan, stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    SHOW(cublasCsscal(h, 4, &scale, z, 1));
    SHOW(cufftExecC2C(plan, z, z, CUFFT_FORWARD));
    SHOW(cudaStreamEndCapture(stream, &captured));
    scale = 100;
    cudaGraphInstantiate(&executable, captured, 0);
    cudaGraphLaunch(executable, stream);
    cudaGraphLaunch(executable, stream);
    SHOW(cudaStreamSynchronize(stream));
    cublasGetVector(4, sizeof *z, z, 1, values, 1);
    for (cufftComplex value : values) fprintf(results, "%g\n", double(value.x));
}

int main() {
    // cuBLAS complains about bad arguments on stdout.
    results = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    cublasHandle_t h;
    float *m, **each;
    cublasCreate(&h);
    cudaMalloc(&m, 1 << 16);
    cudaMemset(m, 0, 1 << 16);
    cudaMalloc(&each, sizeof m);
    cudaMemcpy(each, &m, sizeof m, cudaMemcpyHostToDevice);
    graph(h, (cufftComplex *)m);
    blas(h, m, each);
    fft((cufftComplex *)m);
    fclose(results);
}

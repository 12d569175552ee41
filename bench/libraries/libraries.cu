// Times cuBLAS and cuFFT on the CPU beside OpenBLAS and FFTW called directly, on all cores:
//
//     anywarp run --device cpu bench/libraries/libraries.cu [ROUNDS]
//
// Each measurement runs in a process of its own, so neither side meets the other's threads. Rounds
// alternate between the sides, and the best time counts. Exits with 1 if a target is missed.
#include <cublas_v2.h>
#include <cufft.h>
#include <dlfcn.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr int kSize = 2048, kSmall = 16, kBatch = 10000, kRepetitions = 5;
constexpr size_t kElements = size_t(kSize) * kSize;

void require(bool condition, const char *what) {
    if (condition) return;
    fprintf(stderr, "libraries: %s failed\n", what);
    _exit(2);
}
#define CHECK(call) require((call) == 0, #call)

template <class Function> Function *find(const char *library, const char *name) {
    void *handle = dlopen(library, RTLD_NOW);
    void *function = handle ? dlsym(handle, name) : nullptr;
    require(function, name);
    return reinterpret_cast<Function *>(function);
}

// Both sides get huge pages, so that only the libraries differ.
template <class T> T *filled(bool direct, size_t count) {
    T *array;
    if (direct) {
        CHECK(posix_memalign(reinterpret_cast<void **>(&array), 2 << 20, count * sizeof(T)));
        madvise(array, count * sizeof(T), MADV_HUGEPAGE);
    } else {
        CHECK(cudaMallocManaged(&array, count * sizeof(T)));
    }
    std::fill_n(array, count, T(1));
    return array;
}

template <class Work> double best_milliseconds(bool direct, Work work) {
    double best = INFINITY;
    for (int i = 0; i < kRepetitions; i++) {
        auto start = std::chrono::steady_clock::now();
        work();
        if (!direct) CHECK(cudaGetLastError() + cudaDeviceSynchronize());
        std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
        best = std::min(best, time.count());
    }
    return best;
}

cublasHandle_t handle() {
    static cublasHandle_t made;
    if (!made) CHECK(cublasCreate(&made));
    return made;
}

// `batch` products of matrices of ones.
template <class T> double products(bool direct, int64_t n, int batch) {
    const bool single = sizeof(T) == sizeof(float);
    const size_t step = n * n;
    T *a = filled<T>(direct, step * batch), *b = filled<T>(direct, step * batch);
    T *c = filled<T>(direct, step * batch), one = 1, zero = 0;
    using P = const void *;
    auto *gemm = direct ? find<void(P, P, P, P, P, P, P, P, P, P, P, P, P)>(
                              "libopenblas64.so.0", single ? "sgemm_" : "dgemm_")
                        : nullptr;
    const cudaDataType type = single ? CUDA_R_32F : CUDA_R_64F;
    double time = best_milliseconds(direct, [&] {
        for (size_t i = 0; direct && i < step * batch; i += step)
            gemm("N", "N", &n, &n, &n, &one, a + i, &n, b + i, &n, &zero, c + i, &n);
        if (!direct)
            CHECK(cublasGemmStridedBatchedEx(handle(), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a,
                                             type, n, step, b, type, n, step, &zero, c, type, n,
                                             step, batch, type, CUBLAS_GEMM_DEFAULT));
    });
    require(std::count(c, c + step * batch, T(n)) == long(step * batch), "the product's check");
    return time;
}

// FFTW's flags. It does its best only after seconds of measuring, which cuFFT's users never wait.
enum Planning { kMeasure = 0, kEstimate = 1 << 6 };

double transform(bool direct, Planning planning) {
    float *in = filled<float>(direct, 2 * kElements), *out = filled<float>(direct, 2 * kElements);
    double time;
    if (direct) {
        const char *fftw = "libfftw3f_threads.so.3";
        cpu_set_t cores;
        CHECK(sched_getaffinity(0, sizeof cores, &cores));
        find<int()>(fftw, "fftwf_init_threads")();
        find<void(int)>(fftw, "fftwf_plan_with_nthreads")(CPU_COUNT(&cores));
        void *plan = find<void *(int, int, float *, float *, int, unsigned)>(
            fftw, "fftwf_plan_dft_2d")(kSize, kSize, in, out, CUFFT_FORWARD, planning);
        std::fill_n(in, 2 * kElements, 1.0f);
        auto *execute = find<void(void *)>(fftw, "fftwf_execute");
        time = best_milliseconds(direct, [&] { execute(plan); });
    } else {
        cufftHandle plan;
        CHECK(cufftPlan2d(&plan, kSize, kSize, CUFFT_C2C));
        time = best_milliseconds(direct, [&] {
            CHECK(cufftExecC2C(plan, reinterpret_cast<cufftComplex *>(in),
                               reinterpret_cast<cufftComplex *>(out), CUFFT_FORWARD));
        });
    }
    require(out[0] == float(kElements) && out[2] == 0, "the transform's check");
    return time;
}

__global__ void iterate(float *x) {
    float value = x[blockIdx.x * blockDim.x + threadIdx.x];
    for (int i = 0; i < 256; i++) value = value * 0.5f + 0.5f;
    x[blockIdx.x * blockDim.x + threadIdx.x] = value;
}

// Kernels and products in turn, against the same work in two runs. A pool that kept spinning while
// the other worked would make the first slower.
double mixture(bool apart) {
    constexpr int n = 512, turns = 20;
    float *a = filled<float>(false, n * n), *c = filled<float>(false, n * n), one = 1, zero = 0;
    return best_milliseconds(false, [&] {
        for (int i = 0; i < 2 * turns; i++) {
            if (apart ? i < turns : i % 2)
                iterate<<<n, n>>>(a);
            else
                CHECK(cublasSgemm(handle(), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, n, a, n,
                                  &zero, c, n));
        }
    });
}

struct Comparison {
    const char *name, *baseline;
    double (*measure)(bool baseline);
    double target; // for ours divided by the baseline; 0 for none
};

const Comparison comparisons[] = {
    {"sgemm 2048", "OpenBLAS", [](bool d) { return products<float>(d, kSize, 1); }, 1.05},
    {"dgemm 2048", "OpenBLAS", [](bool d) { return products<double>(d, kSize, 1); }, 1.05},
    {"10,000 sgemm 16", "a loop over OpenBLAS",
     [](bool d) { return products<float>(d, kSmall, kBatch); }, 1},
    {"FFT 2048x2048", "FFTW, estimating", [](bool d) { return transform(d, kEstimate); }, 1.05},
    {"FFT 2048x2048", "FFTW, measuring", [](bool d) { return transform(d, kMeasure); }, 0},
    {"kernel, sgemm in turn", "the same, apart", mixture, 1.05},
};

double in_child(const Comparison &comparison, bool baseline) {
    static void *shared =
        mmap(nullptr, sizeof(double), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(shared != MAP_FAILED, "mmap");
    auto *time = static_cast<double *>(shared);
    if (fork() == 0) {
        *time = comparison.measure(baseline);
        _exit(0);
    }
    int status;
    require(wait(&status) > 0 && status == 0, comparison.name);
    return *time;
}

} // namespace

int main(int argc, char **argv) {
    long rounds = argc > 1 ? strtol(argv[1], nullptr, 10) : 3;
    require(rounds > 0, "reading the number of rounds");
    bool missed = false;
    printf("%-22s %9s  %-21s %9s %6s %7s\n", "work", "ours ms", "baseline", "ms", "ratio",
           "target");
    for (const Comparison &comparison : comparisons) {
        double ours = INFINITY, theirs = INFINITY;
        for (long round = 0; round < rounds; round++) {
            ours = std::min(ours, in_child(comparison, false));
            theirs = std::min(theirs, in_child(comparison, true));
        }
        printf("%-22s %9.2f  %-21s %9.2f %6.2f", comparison.name, ours, comparison.baseline, theirs,
               ours / theirs);
        bool misses = comparison.target > 0 && ours > comparison.target * theirs;
        if (comparison.target > 0) printf(" %7.2f%s", comparison.target, misses ? "  MISSED" : "");
        printf("\n");
        fflush(stdout);
        missed |= misses;
    }
    return missed;
}

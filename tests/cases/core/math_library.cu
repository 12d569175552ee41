// The float and double math library against a wider host reference. The bounds are CUDA's
// documented ones, in ULP from the correctly rounded result.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

static void check(int status, const char *call) {
    if (status == 0) return;
    printf("%s failed with status %d\n", call, status);
    exit(1);
}
#define CHECK(...) check(int(__VA_ARGS__), #__VA_ARGS__)

// Prints whether an error is within its bound; the error itself is shown only when it is not.
static void verdict(const char *label, double error, double bound) {
    if (error <= bound)
        printf("%s: within %g\n", label, bound);
    else
        printf("%s: ERROR %g exceeds %g\n", label, error, bound);
}

// A maximum that a NaN cannot slip through.
static double worse(double a, double b) { return std::isnan(b) ? INFINITY : std::max(a, b); }

static uint32_t random32() {
    static uint64_t state = 1862;
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    return uint32_t(state >> 32);
}

// Uniform in [-1, 1), exact in float.
static float uniform() { return float(random32() >> 8) / 8388608.0f - 1.0f; }

template <class T> static T *toDevice(const std::vector<T> &v) {
    T *p;
    CHECK(cudaMalloc(&p, v.size() * sizeof(T)));
    CHECK(cudaMemcpy(p, v.data(), v.size() * sizeof(T), cudaMemcpyHostToDevice));
    return p;
}

template <class T> static T *deviceZeros(size_t n) {
    T *p;
    CHECK(cudaMalloc(&p, n * sizeof(T)));
    CHECK(cudaMemset(p, 0, n * sizeof(T)));
    CHECK(cudaDeviceSynchronize());
    return p;
}

template <class T> static std::vector<T> toHost(const T *p, size_t n) {
    std::vector<T> v(n);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(v.data(), p, n * sizeof(T), cudaMemcpyDeviceToHost));
    return v;
}

// name, arguments, range of x, float bound, double bound
// clang-format off
#define FUNCTIONS(F)                                                        \
  F(sqrt, (x), 0, 1e6, 0, 0) F(cbrt, (x), -1e6, 1e6, 1, 1)                  \
  F(hypot, (x, y), -1e3, 1e3, 3, 2) F(exp, (x), -100, 88, 2, 1)             \
  F(exp2, (x), -140, 127, 2, 1) F(exp10, (x), -30, 30, 2, 1)                \
  F(expm1, (x), -0.1, 0.1, 1, 1) F(log, (x), 0, 4, 1, 1)                    \
  F(log2, (x), 0, 1e5, 1, 1) F(log10, (x), 0, 1e5, 2, 1)                    \
  F(log1p, (x), -0.5, 0.5, 1, 1) F(pow, (x, y), 0, 50, 4, 2)                \
  F(sin, (x), -1e9, 1e9, 2, 2) F(cos, (x), -10, 10, 2, 2)                   \
  F(tan, (x), -1e5, 1e5, 4, 2) F(asin, (x), -1, 1, 2, 2)                    \
  F(acos, (x), -1, 1, 2, 2) F(atan, (x), -50, 50, 2, 2)                     \
  F(atan2, (x, y), -9, 9, 3, 2) F(sinh, (x), -20, 20, 3, 2)                 \
  F(cosh, (x), -20, 20, 2, 1) F(tanh, (x), -5, 5, 2, 1)                     \
  F(asinh, (x), -99, 99, 3, 3) F(acosh, (x), 1, 99, 4, 3)                   \
  F(atanh, (x), -1, 1, 3, 2) F(erf, (x), -4, 4, 2, 2)                       \
  F(erfc, (x), -2, 9, 4, 5) F(tgamma, (x), 0.1, 30, 5, 10)                  \
  F(lgamma, (x), 3, 99, 6, 4) F(fmod, (x, y), -1e9, 1e9, 0, 0)              \
  F(remainder, (x, y), -1e9, 1e9, 0, 0) F(fdim, (x, y), -9, 9, 0, 0)
// clang-format on

#define KERNELS(name, args, lo, hi, floatUlp, doubleUlp)                                           \
    __global__ void name##Kernel(const float *xs, const float *ys, float *out) {                   \
        [[maybe_unused]] float x = xs[threadIdx.x], y = ys[threadIdx.x];                           \
        out[threadIdx.x] = name##f args;                                                           \
    }                                                                                              \
    __global__ void name##Kernel(const double *xs, const double *ys, double *out) {                \
        [[maybe_unused]] double x = xs[threadIdx.x], y = ys[threadIdx.x];                          \
        out[threadIdx.x] = name args;                                                              \
    }
FUNCTIONS(KERNELS)

using Reference = long double (*)(long double, long double);

template <class T>
void measure(const char *label, void (*kernel)(const T *, const T *, T *), Reference reference,
             double lo, double hi, double bound) {
    const int n = 512;
    std::vector<T> x(n), y(n);
    for (T &v : x) v = T(lo + (hi - lo) * ((random32() + 0.5) * 0x1p-32));
    for (T &v : y) v = T(uniform()) * 7;
    T *out = deviceZeros<T>(n);
    kernel<<<1, n>>>(toDevice(x), toDevice(y), out);
    auto r = toHost(out, n);
    double error = 0;
    for (int i = 0; i < n; i++) {
        T want = T(reference(x[i], y[i])), size = std::fabs(want);
        error = worse(error, std::fabs(r[i] - want) / (std::nextafter(size, T(INFINITY)) - size));
    }
    verdict(label, error, bound);
}

__global__ void specialCases(float zero) {
    float inf = 1 / zero, whole;
    int exponent;
    printf("log(0)=%g exp(-inf)=%g pow(-2,3)=%.4g pow(-1,inf)=%g pow(nan,0)=%g\n", logf(zero),
           expf(-inf), powf(zero - 2, 3), powf(-1, inf), powf(inf - inf, zero));
    printf("nan: sqrt(-1) %d, sin(inf) %d, acos(2) %d\n", isnan(sqrtf(zero - 1)), isnan(sinf(inf)),
           isnan(acosf(zero + 2)));
    printf("sin(-0)=%g tanh(inf)=%g rsqrt(0)=%g sinpi(5)=%g erfinv(1)=%g\n", sinf(-zero),
           tanhf(inf), rsqrtf(zero), sinpif(zero + 5), erfinvf(zero + 1));
    float mantissa = frexpf(zero + 0x1.8p-140f, &exponent), part = modff(zero - 2.75f, &whole);
    printf("frexp=%g,%d modf=%g,%g ldexp=%a ilogb=%d nextafter=%a\n", mantissa, exponent, part,
           whole, ldexpf(zero + 3, -150), ilogbf(zero + 1e-40f), nextafterf(zero, -1));
}

int main() {
#define MEASURE(name, args, lo, hi, floatUlp, doubleUlp)                                           \
    {                                                                                              \
        Reference reference = [](long double x, long double y) { return name##l args; };           \
        measure<float>(#name "f", name##Kernel, reference, lo, hi, floatUlp);                      \
        measure<double>(#name, name##Kernel, reference, lo, hi, doubleUlp);                        \
    }
    FUNCTIONS(MEASURE)
    specialCases<<<1, 1>>>(0);
    CHECK(cudaDeviceSynchronize());
}

// Every function of the maths library against long double, over its special values, its usual
// range and random bit patterns. Prints the largest errors as the rows of docs/maths.md.
//
// Usage: accuracy [SAMPLES [FUNCTION]]
#include <cfloat>
#include <cstring>
#include <limits>
#include <random>
#include <vector>

#include "check.h"
#include "functions.h"

using Exact = long double;

// Those that the C library lacks.
namespace exact {
const Exact pi = 3.14159265358979323846264338327950288L;
Exact rsqrtl(Exact x) { return 1 / sqrtl(x); }
Exact rcbrtl(Exact x) { return 1 / cbrtl(x); }
Exact rhypotl(Exact x, Exact y) { return 1 / hypotl(x, y); }
Exact norm3dl(Exact x, Exact y, Exact z) { return hypotl(hypotl(x, y), z); }
Exact rnorm3dl(Exact x, Exact y, Exact z) { return 1 / norm3dl(x, y, z); }
Exact norm4dl(Exact x, Exact y, Exact z, Exact t) { return hypotl(norm3dl(x, y, z), t); }
Exact rnorm4dl(Exact x, Exact y, Exact z, Exact t) { return 1 / norm4dl(x, y, z, t); }
Exact sine_of_half_turns(Exact x) {
    Exact r = remainderl(x, 2);
    if (fabsl(r) > 0.5) r = copysignl(1, r) - r;
    return r == 0 ? copysignl(0, x) : sinl(pi * r);
}
Exact cosine_of_half_turns(Exact x) { return sinl(pi * (0.5 - fabsl(remainderl(x, 2)))); }
#define sinpil sine_of_half_turns
#define cospil cosine_of_half_turns
Exact erfcxl(Exact x) {
    Exact z = x * x, sum = 1;
    if (x < -100) return INFINITY;
    if (!(x > 30)) return expl(z) * (1 + fmal(x, x, -z)) * erfcl(x);
    for (int k = 12; k > 0; k--) sum = 1 - (k - 0.5L) / z * sum;
    return sum / (x * sqrtl(pi));
}
Exact erfcinvl(Exact y);
Exact erfinvl(Exact x) {
    if (!(fabsl(x) <= 0.5)) return copysignl(erfcinvl(1 - fabsl(x)), x);
    Exact z = x;
    for (int step = 0; step < 7; step++) z -= (erfl(z) - x) * expl(z * z) * sqrtl(pi) / 2;
    return copysignl(z, x);
}
Exact erfcinvl(Exact y) {
    if (y >= 0.5 && y <= 1.5) return erfinvl(1 - y);
    if (y > 1) return -erfcinvl(2 - y);
    Exact z = sqrtl(-logl(y));
    for (int step = 0; step < 8 && y != 0; step++)
        z += logl(erfcl(z) / y) * erfcxl(z) * sqrtl(pi) / 2;
    return z;
}
Exact normcdfl(Exact x) {
    Exact z = x * x;
    if (!(x < -1 && x > -100)) return erfcl(-x / sqrtl(2)) / 2;
    return erfcxl(-x / sqrtl(2)) * expl(-z / 2) * (1 - fmal(x, x, -z) / 2) / 2;
}
Exact normcdfinvl(Exact p) { return 0 - sqrtl(2) * erfcinvl(2 * p); }
Exact modified_bessel(int order, Exact x) {
    Exact term = order ? x / 2 : 1, sum = term;
    if (fabsl(x) > 800) return term * INFINITY;
    for (int k = 1; fabsl(term) > fabsl(sum) * 1e-21L; k++)
        sum += term *= x * x / (4 * k * (k + order));
    return sum;
}
Exact cyl_bessel_i0l(Exact x) { return modified_bessel(0, x); }
Exact cyl_bessel_i1l(Exact x) { return modified_bessel(1, x); }
} // namespace exact
using namespace exact;

// Near some zeros CUDA bounds only the absolute error: there an ULP is that of this magnitude.
Exact smallest_magnitude(const char *name, Exact x) {
    if (!strcmp(name, "lgamma")) return x > -23 && x < -2.26 ? 64 : 0;
    if (name[0] != 'j' && name[0] != 'y') return 0;
    return name[1] == 'n' && fabsl(x) > 4 ? 0.5 : fabsl(x) > 8 ? 0.25 : fabsl(x) > 0.5 ? 0x1p-8 : 0;
}

template <class T> struct Samples {
    std::vector<T> x, y;
    void add(T first, T second) { x.push_back(first), y.push_back(second); }
};

template <class T> Samples<T> make_samples(size_t count, double low, double high) {
    using Limits = std::numeric_limits<T>;
    const T largest_exponent = std::log(Limits::max());
    std::vector<T> special = {0, 0.5, 1, 1.5, 2, 3, 10, T(pi / 2), T(pi), INFINITY, NAN};
    special.insert(special.end(),
                   {Limits::denorm_min(), Limits::min(), Limits::max(), 1 - Limits::epsilon() / 2,
                    1 / Limits::epsilon() + 1, largest_exponent, largest_exponent + T(0.5)});
    Samples<T> samples;
    for (T x : special)
        for (T y : special)
            for (int signs = 0; signs < 4; signs++)
                samples.add(signs & 1 ? -x : x, signs & 2 ? -y : y);

    std::mt19937_64 random(1);
    auto between = [&](double a, double b) { return a + (b - a) * (random() * 0x1p-64); };
    auto any_bits = [&] {
        uint64_t bits = random();
        T value;
        return memcpy(&value, &bits, sizeof value), value;
    };
    for (size_t i = 0; i < count; i += 8) {
        for (int k = 0; k < 2; k++) samples.add(between(low, high), between(-9, 9));
        samples.add(between(low, high) * 8, round(between(-9, 9)));
        samples.add(between(low, high) * exp2(between(-30, 0)), between(-9, 9));
        samples.add(high - exp2(between(-50, 0)), between(-9, 9));
        // pow is hardest where its result nearly overflows.
        T base = between(0.5, 2);
        samples.add(base, between(-1.05, 1.05) * largest_exponent / log(double(base)));
        samples.add(any_bits(), between(-9, 9));
        T first = any_bits();
        samples.add(first, any_bits());
    }
    return samples;
}

template <class T> using Kernel = void (*)(size_t, const T *, const T *, T *);
using Reference = Exact (*)(Exact, Exact);

// Returns the largest distance from the exact result, in ULPs.
template <class T>
double measure(const char *name, Kernel<T> kernel, Reference reference, const Samples<T> &samples,
               int bound) {
    using Limits = std::numeric_limits<T>;
    const size_t count = samples.x.size();
    T *x = shared_array<T>(3 * count), *y = x + count, *got = y + count;
    memcpy(x, samples.x.data(), count * sizeof(T));
    memcpy(y, samples.y.data(), count * sizeof(T));
    kernel<<<count / 128 + 1, 128>>>(count, x, y, got);
    finish_kernels();

    double worst = 0;
    int reported = 0;
    for (size_t i = 0; i < count; i++) {
        const Exact want = reference(x[i], y[i]);
        const T rounded = T(want);
        bool good = std::isnan(rounded) ? std::isnan(got[i]) : got[i] == rounded;
        if (std::isfinite(rounded) && std::isfinite(got[i])) {
            Exact size = fmaxl(fmaxl(fabsl(want), Limits::min()), smallest_magnitude(name, x[i]));
            Exact ulp = ldexpl(Limits::epsilon(), ilogbl(size));
            worst = fmax(worst, double(fabsl(got[i] - want) / ulp));
            good = fabsl(Exact(got[i]) - rounded) <= bound * ulp ||
                   fabsl(got[i] - want) <= (bound + 0.501) * ulp;
        }
        if (want == 0 && std::isfinite(x[i])) good = good && signbit(got[i]) == signbit(rounded);
        if (good) continue;
        failures++;
        if (reported++ < 4)
            printf("%s%s(%a, %a) is %a, not %a\n", name, sizeof(T) == 4 ? "f" : "", double(x[i]),
                   double(y[i]), double(got[i]), double(rounded));
    }
    require(cudaFree(x));
    return worst;
}

#define KERNEL(T, name, call)                                                                      \
    __global__ void name##_kernel(size_t count, const T *xs, const T *ys, T *out) {                \
        size_t i = blockIdx.x * blockDim.x + threadIdx.x;                                          \
        if (i >= count) return;                                                                    \
        [[maybe_unused]] T x = xs[i], y = ys[i];                                                   \
        out[i] = call;                                                                             \
    }
#define KERNELS(name, arguments, ...)                                                              \
    KERNEL(float, name, name##f arguments) KERNEL(double, name, name arguments)
FUNCTIONS(KERNELS)

void test(const char *name, Kernel<float> single, Kernel<double> twice, Reference reference,
          size_t count, double low, double high, int float_bound, int double_bound) {
    double first =
        measure(name, single, reference, make_samples<float>(count, low, high), float_bound);
    double second =
        measure(name, twice, reference, make_samples<double>(count, low, high), double_bound);
    printf("| `%s` | %.2f | %d | %.2f | %d |\n", name, first, float_bound, second, double_bound);
}

int main(int argc, char **argv) {
    const size_t count = argc > 1 ? atol(argv[1]) : 4096;
#define TEST(name, arguments, ...)                                                                 \
    if (argc < 3 || !strcmp(argv[2], #name))                                                       \
        test(                                                                                      \
            #name, name##_kernel, name##_kernel,                                                   \
            [](Exact x, Exact y) { return name##l arguments; }, count, __VA_ARGS__);
    FUNCTIONS(TEST)
    return failures != 0;
}

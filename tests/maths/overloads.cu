// The names and overloads that programs expect, on both sides, and the functions that return more
// than a real number.
#include <algorithm>
#include <climits>
#include <cmath>
#include <math_constants.h>
#include <nvToolsExt.h>
#include <type_traits>

#include "check.h"

#define HAS_TYPE(Type, ...) static_assert(std::is_same<decltype(__VA_ARGS__), Type>::value, "")

// A program's own versions take the place of ours.
inline int llmin(long long, long long) { return 42; }
__device__ float saturate(float) { return 42; }
template <class T> __host__ __device__ T max(T a, T b, T c) { return max(a, max(b, c)); }

__host__ __device__ float on_both_sides(float x) {
    using namespace std;
    return sqrt(x) + std::exp(x - 4) + rsqrtf(x) + abs(-x) + min(x, 1.0f) + sinpif(x / 8) +
           pow(x, 2);
}

__global__ void overloads(int *failed_line, float two, int three) {
    HAS_TYPE(float, sin(two));
    HAS_TYPE(float, std::tgamma(two));
    HAS_TYPE(double, std::sqrt(three));
    HAS_TYPE(double, pow(two, three));
    HAS_TYPE(double, max(two, 1.0));
    HAS_TYPE(unsigned, min(three, 1u));
    HAS_TYPE(long, abs(long(three)));
    HAS_TYPE(bool, isnan(two));
    DEVICE_EXPECT(on_both_sides(2 * two) == 25.5f);
    DEVICE_EXPECT(std::log2(three + 5) == 3 && std::floor(three) == 3 && std::hypot(three, 4) == 5);
    DEVICE_EXPECT(min(-three, 1u) == 1 && max(-three, 2, -9) == 2 && max(two, CUDART_NAN_F) == 2);
    DEVICE_EXPECT(abs(INT_MIN + three - 3) == INT_MIN && saturate(two) == 42);
    DEVICE_EXPECT(__builtin_log2f(two) == 1 && __builtin_pow(two, three) == 8);
    DEVICE_EXPECT(__half2float(__float2half_rn(two / 3)) == 0x1.554p-1f);
}

template <class T> __global__ void exact_results(int *failed_line, T one) {
    const T infinity = one / 0, tiny = nextafter(T(0), one);
    int exponent, quotient;
    T whole, sine, cosine;
    for (int n = 0, power = 1; n < 10; n++, power *= 5) DEVICE_EXPECT(pow(5 * one, T(n)) == power);
    DEVICE_EXPECT(pow(-infinity, T(0.5)) == infinity && !signbit(pow(0 * -one, T(0.5))));
    DEVICE_EXPECT(tgamma(11 * one) == 3628800 && cbrt(-27 * one) == -3 && exp(0 * one) == 1);
    DEVICE_EXPECT(erfc(0 * one) == 1 && normcdf(0 * one) == 0.5 && cos(0 * one) == 1);
    DEVICE_EXPECT(frexp(3 * tiny, &exponent) == 0.75 && ldexp(one, exponent - 2) == tiny);
    DEVICE_EXPECT(frexp(infinity, &exponent) == infinity && exponent == 0);
    DEVICE_EXPECT(ilogb(0 * one) == INT_MIN && ilogb(infinity) == INT_MAX && ilogb(one / 3) == -2);
    DEVICE_EXPECT(scalbln(one, LONG_MAX) == infinity && scalbn(one, INT_MIN) == 0);
    DEVICE_EXPECT(modf(-2.25f * one, &whole) == -0.25 && whole == -2 &&
                  modf(infinity, &whole) == 0);
    DEVICE_EXPECT(remquo(-27 * one, 2 * one, &quotient) == 1 && quotient == -6);
    DEVICE_EXPECT(lround(-2.5f * one) == -3 && lrint(2.5f * one) == 2 && llround(one / 2) == 1);
    DEVICE_EXPECT(nextafter(one, infinity) > 1 && nextafter(-tiny, one) == 0);
    sincospi(one / 2, &sine, &cosine);
    DEVICE_EXPECT(sine == 1 && cosine == 0 && !signbit(cosine));
    sincos(one, &sine, &cosine);
    DEVICE_EXPECT(sine == sin(one) && cosine == cos(one));
    DEVICE_EXPECT(__double2loint(nan("0x1f")) == 31 && isnan(nanf("")));
}

// The bounds are CUDA's.
__global__ void intrinsics(int *failed_line) {
    const float x = (threadIdx.x + 0.5f) / blockDim.x * 3;
    auto near = [](float got, double want, double bound) { return fabs(got - want) <= bound; };
    DEVICE_EXPECT(near(__sinf(x), sin(double(x)), 4e-7) && near(__cosf(x), cos(double(x)), 4.2e-7));
    DEVICE_EXPECT(near(__expf(x), exp(double(x)), 1.1e-5) &&
                  near(__logf(x), log(double(x)), 1.5e-6));
    DEVICE_EXPECT(near(__powf(x, 1.5f), x * sqrt(double(x)), 4e-6));
    DEVICE_EXPECT(near(__tanhf(x), tanh(double(x)), 0x1p-11) &&
                  near(__fdividef(1, x) * x, 1, 3e-7));
    DEVICE_EXPECT(__frsqrt_rn(4) == 0.5f && __hiloint2double(0x40080000, 0) == 3);
#ifdef __AW_FAST_MATH
    DEVICE_EXPECT(sinf(x) == __sinf(x) && std::exp(x) == __expf(x) && powf(x, x) == __powf(x, x));
    DEVICE_EXPECT(__fmul_rn(x, 0x1p-130f) == 0 && powf(-x, 2) == x * x);
#else
    DEVICE_EXPECT(__fmul_rn(x, 0x1p-130f) > 0);
#endif
}

int main() {
    int *failed_line = shared_array<int>(1);
    nvtxRangePush("overloads");
    overloads<<<1, 1>>>(failed_line, 2, 3);
    expect_no_failure(failed_line);
    nvtxRangePop();
#ifndef __AW_FAST_MATH
    exact_results<<<1, 1>>>(failed_line, 1.0f);
#endif
    exact_results<<<1, 1>>>(failed_line, 1.0);
    expect_no_failure(failed_line);
    intrinsics<<<1, 256>>>(failed_line);
    expect_no_failure(failed_line);
    EXPECT(on_both_sides(4) == 25.5f && llmin(1LL, 2LL) == 42 && max(1, 2u) == 2);
    EXPECT(fabs(normcdfinv(normcdf(1.25)) - 1.25) < 1e-15);
    return failures != 0;
}

// Each float function against its double twin, for all 2^32 values of x. This takes seconds on a
// GPU and hours on a CPU, so the test suite leaves it out. A second argument is a hash of x.
#include <cstring>

#include "check.h"
#include "functions.h"

// In ULPs, as float bits: they order as the errors do.
__device__ unsigned error_of(float got, double want) {
    if (got == float(want) || (isnan(got) && isnan(want))) {
        if (!isfinite(got)) return 0;
    } else if (!isfinite(got) || !isfinite(want)) {
        return __float_as_uint(INFINITY);
    }
    return __float_as_uint(ldexp(fabs(got - want), 23 - max(ilogb(want), -126)));
}

#define KERNEL(name, arguments, ...)                                                               \
    __global__ void name##_kernel(unsigned long long *worst) {                                     \
        const unsigned bits = blockIdx.x * blockDim.x + threadIdx.x;                               \
        float x = __uint_as_float(bits);                                                           \
        [[maybe_unused]] float y = int(bits * 2654435761u) * 0x1p-24f;                             \
        const float got = name##f arguments;                                                       \
        const double want = [](double x, double y) { return name arguments; }(x, y);               \
        const unsigned long long entry = (unsigned long long)error_of(got, want) << 32 | bits;     \
        if (entry > *worst) atomicMax(worst, entry);                                               \
    }
FUNCTIONS(KERNEL)

int main() {
    float *worst, found[2];
    require(cudaMalloc(&worst, sizeof found));
#define TEST(name, arguments, low, high, bound, ...)                                               \
    require(cudaMemset(worst, 0, sizeof found));                                                   \
    name##_kernel<<<1 << 24, 256>>>((unsigned long long *)worst);                                  \
    require(cudaMemcpy(found, worst, sizeof found, cudaMemcpyDeviceToHost));                       \
    printf("%sf: %.2f ULP at %a\n", #name, found[1], found[0]);                                    \
    EXPECT(found[1] <= bound + 0.501);
    FUNCTIONS(TEST)
    return failures != 0;
}

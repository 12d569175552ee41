// cuRAND's Poisson numbers are not a GPU's, so they are judged by Pearson's test.
#include <curand_kernel.h>

#include <map>

#include "check.h"

const int count = 65536;

__global__ void draw(unsigned *out, curandDiscreteDistribution_t distribution) {
    curandStatePhilox4_32_10_t state;
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    curand_init(1, i, 0, &state);
    out[i] = curand_discrete(&state, distribution);
}

bool fits(const unsigned *numbers, double mean) {
    finish_kernels();
    std::map<unsigned, int> seen;
    for (int i = 0; i < count; i++) seen[numbers[i]]++;
    double chi_square = 0, bins = 0;
    for (unsigned k = 0; k < 2 * mean + 20; k++) {
        double expected = count * exp(k * log(mean) - mean - lgamma(k + 1.0));
        if (expected > 10) chi_square += pow(seen[k] - expected, 2) / expected, bins++;
    }
    return bins > 0 && chi_square < bins + 5 * sqrt(2 * bins);
}

int main() {
    unsigned *numbers = shared_array<unsigned>(count);
    for (double mean : {0.3, 9.9, 10.0, 5000.0}) {
        curandDiscreteDistribution_t distribution;
        EXPECT(curandCreatePoissonDistribution(mean, &distribution) == CURAND_STATUS_SUCCESS);
        draw<<<count / 256, 256>>>(numbers, distribution);
        EXPECT(fits(numbers, mean) && !fits(numbers, mean * 1.1));
        EXPECT(curandDestroyDistribution(distribution) == CURAND_STATUS_SUCCESS);
        for (auto type : {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_PHILOX4_32_10}) {
            curandGenerator_t generator;
            memset(numbers, 0, count * sizeof *numbers);
            EXPECT(curandCreateGenerator(&generator, type) == CURAND_STATUS_SUCCESS);
            EXPECT(curandGeneratePoisson(generator, numbers, count, mean) == CURAND_STATUS_SUCCESS);
            EXPECT(curandDestroyGenerator(generator) == CURAND_STATUS_SUCCESS);
            EXPECT(fits(numbers, mean));
        }
    }
    return failures != 0;
}

// cuRAND's device API. Integers and uniform numbers are exact; normal ones are shown to two places.
#include <curand_kernel.h>

#include <cstdio>
#include <initializer_list>

using u64 = unsigned long long;

struct Draws {
    u64 hash;
    float uniform, normal[5];
    double fine, fine_normal[4];
};

template <class State> __device__ u64 special_draws(State *) { return 0; }
__device__ u64 special_draws(curandStateMRG32k3a_t *state) {
    skipahead_subsequence(77, state);
    return curand(state);
}
__device__ u64 special_draws(curandStatePhilox4_32_10_t *state) {
    uint4 v = curand4(state);
    float uniform = curand_uniform4(state).z;
    double fine = curand_uniform2_double(state).y;
    return v.x + 3 * v.y + 5 * v.z + 7 * v.w + u64(uniform * 0x1p40f) + u64(fine * 0x1p60);
}

template <class State> __global__ void draw(u64 seed, Draws *all) {
    const unsigned i = threadIdx.x;
    Draws &d = all[i];
    State state;
    curand_init(seed, i < 32 ? i : i * 0x123456789abull, i % 3 ? i * 0x300000001ull : 0, &state);
    d.hash = 0;
    for (int k = 0; k < 9; k++) d.hash = d.hash * 31 + curand(&state);
    skipahead(1000 + i, &state);
    d.hash = d.hash * 31 + curand(&state);
    skipahead_sequence(i, &state);
    d.hash = d.hash * 31 + special_draws(&state);
    d.uniform = curand_uniform(&state);
    d.fine = curand_uniform_double(&state);
    for (int k = 0; k < 3; k++) d.normal[k] = curand_normal(&state);
    d.normal[3] = curand_normal2(&state).y;
    d.normal[4] = curand_log_normal(&state, 0.5f, 0.25f);
    for (int k = 0; k < 2; k++) d.fine_normal[k] = curand_normal_double(&state);
    d.fine_normal[2] = curand_normal2_double(&state).y;
    d.fine_normal[3] = curand_log_normal_double(&state, 0.5, 0.25);
    d.hash = d.hash * 31 + curand(&state);
}

template <class State> void test(const char *name, Draws *draws) {
    printf("%s, %zu bytes\n", name, sizeof(State));
    for (u64 seed : {0ull, 1234ull, 0xfedcba9876543210ull}) {
        draw<State><<<1, 64>>>(seed, draws);
        cudaDeviceSynchronize();
        u64 hash = 0, uniform = 0;
        for (int i = 0; i < 64; i++) {
            hash = hash * 31 + draws[i].hash;
            uniform = uniform * 31 + u64(draws[i].uniform * 0x1p60) + u64(draws[i].fine * 0x1p60);
        }
        printf("  bits %016llx, uniform %016llx, normal", hash, uniform);
        for (float x : draws[41].normal) printf(" %.2f", x);
        for (double x : draws[41].fine_normal) printf(" %.6f", x);
        puts("");
    }
}

template <class State, class Int> __global__ void sobol(double *out) {
    Int vectors[8 * sizeof(Int)], vector = Int(1) << (8 * sizeof(Int) - 1);
    for (Int &v : vectors) v = vector, vector ^= vector >> 1;
    State state;
    curand_init(vectors, Int(0x9e3779b97f4a7c15ull), 5, &state);
    out[0] = double(curand(&state));
    skipahead(Int(1000), &state);
    out[1] = curand_uniform(&state);
    out[2] = curand_uniform_double(&state);
    out[3] = curand_normal(&state);
    out[4] = curand_normal_double(&state);
}

template <class State, class Int> void test_sobol(double *out) {
    sobol<State, Int><<<1, 1>>>(out);
    cudaDeviceSynchronize();
    printf("Sobol, %zu bytes: %.0f %a %a %.3f %.6f\n", sizeof(State), out[0], out[1], out[2],
           out[3], out[4]);
}

int main() {
    Draws *draws;
    if (cudaMallocManaged(&draws, 64 * sizeof(Draws))) return 1;
    test<curandState>("XORWOW", draws);
    test<curandStateMRG32k3a>("MRG32k3a", draws);
    test<curandStatePhilox4_32_10_t>("Philox", draws);
    test_sobol<curandStateScrambledSobol32, unsigned>((double *)draws);
    test_sobol<curandStateScrambledSobol64, u64>((double *)draws);
}

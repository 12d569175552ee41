// Divergent loops, warp shuffles, shared memory and atomics: anywarp run examples/count_primes.cu
#include <cstdio>

__managed__ int total;

__device__ bool is_prime(int n) {
    for (int divisor = 2; divisor * divisor <= n; divisor++)
        if (n % divisor == 0) return false;
    return n > 1;
}

__device__ int warp_sum(int value) {
    for (int distance = 16; distance; distance /= 2) value += __shfl_xor_sync(~0u, value, distance);
    return value;
}

// Each warp adds up its lanes, the first warp adds up the warps, and one thread adds to the total.
__global__ void count_primes(int limit) {
    __shared__ int by_warp[32];
    int n = blockIdx.x * blockDim.x + threadIdx.x, warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    int count = warp_sum(n < limit && is_prime(n));
    if (lane == 0) by_warp[warp] = count;
    __syncthreads();
    if (warp != 0) return;
    count = warp_sum(lane < blockDim.x / 32 ? by_warp[lane] : 0);
    if (lane == 0) atomicAdd(&total, count);
}

int main() {
    const int limit = 100000;
    count_primes<<<(limit + 255) / 256, 256>>>(limit);
    if (cudaError_t error = cudaDeviceSynchronize()) {
        printf("%s\n", cudaGetErrorString(error));
        return 1;
    }
    printf("%d primes below %d\n", total, limit);
    return total != 9592;
}

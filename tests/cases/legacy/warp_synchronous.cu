// flags: -arch=sm_11
// A reduction and a scan that rely on a warp running in lockstep: lanes exchange
// values through volatile shared memory with no barrier between the steps.
#include <stdio.h>

#define THREADS 128
#define BLOCKS 3
#define N (THREADS * BLOCKS)

__global__ void reduce(const int *in, int *sums) {
    __shared__ int partial[THREADS];
    unsigned t = threadIdx.x;
    partial[t] = in[__umul24(blockIdx.x, THREADS) + t];
    __syncthreads();
    if (t < 64) partial[t] += partial[t + 64];
    __syncthreads();
    if (t < 32) {
        volatile int *v = partial;
        v[t] += v[t + 32];
        v[t] += v[t + 16];
        v[t] += v[t + 8];
        v[t] += v[t + 4];
        v[t] += v[t + 2];
        v[t] += v[t + 1];
    }
    if (t == 0) sums[blockIdx.x] = partial[0];
}

// Inclusive scan of one warp. The row starts with 16 zeros so no lane has to branch.
__device__ int scanWarp(int value, volatile int *row, int lane) {
    row[lane] = 0;
    int at = lane + 16;
    row[at] = value;
    for (int step = 1; step < 32; step <<= 1) row[at] += row[at - step];
    return row[at];
}

__global__ void scan(const int *in, int *out) {
    __shared__ int rows[THREADS / 32][48];
    int warp = threadIdx.x >> 5, lane = threadIdx.x & 31;
    int i = __umul24(blockIdx.x, THREADS) + threadIdx.x;
    int value = scanWarp(in[i], rows[warp], lane);
    __syncthreads();
    for (int w = 0; w < warp; w++) value += rows[w][47];
    out[i] = value;
}

int main() {
    int in[N], out[N], sums[BLOCKS], *dIn, *dOut, *dSums;
    for (int i = 0; i < N; i++) in[i] = (i * 73 + 19) % 101 - 30;

    cudaMalloc((void **)&dIn, sizeof in);
    cudaMalloc((void **)&dOut, sizeof out);
    cudaMalloc((void **)&dSums, sizeof sums);
    cudaMemcpy(dIn, in, sizeof in, cudaMemcpyHostToDevice);
    reduce<<<BLOCKS, THREADS>>>(dIn, dSums);
    scan<<<BLOCKS, THREADS>>>(dIn, dOut);
    cudaThreadSynchronize();
    cudaMemcpy(sums, dSums, sizeof sums, cudaMemcpyDeviceToHost);
    cudaMemcpy(out, dOut, sizeof out, cudaMemcpyDeviceToHost);

    int mismatches = 0;
    for (int b = 0; b < BLOCKS; b++) {
        const int *block = out + b * THREADS;
        int running = 0;
        for (int t = 0; t < THREADS; t++) {
            running += in[b * THREADS + t];
            mismatches += block[t] != running;
        }
        mismatches += sums[b] != running;
        printf("block %d: sum %d scan[17] %d scan[90] %d\n", b, sums[b], block[17], block[90]);
    }
    printf("mismatches against the host: %d\n", mismatches);

    cudaFree(dIn);
    cudaFree(dOut);
    cudaFree(dSums);
    printf("last error: %d\n", (int)cudaGetLastError());
    return 0;
}

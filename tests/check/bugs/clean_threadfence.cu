// expect: clean
// Blocks hand their sums to whichever block finishes last: non-atomic stores and loads of
// global memory, ordered by __threadfence and an atomic ticket.
#include <stdio.h>

#define BLOCKS 12
#define THREADS 64
#define N (BLOCKS * THREADS)

__device__ unsigned tickets;

__global__ void sum(const int *in, volatile int *blockSums, int *total) {
    __shared__ int blockSum;
    __shared__ bool isLast;
    if (threadIdx.x == 0) blockSum = 0;
    __syncthreads();
    atomicAdd(&blockSum, in[blockIdx.x * THREADS + threadIdx.x]);
    __syncthreads();
    if (threadIdx.x == 0) {
        blockSums[blockIdx.x] = blockSum;
        __threadfence();
        isLast = atomicInc(&tickets, BLOCKS) == BLOCKS - 1;
        __threadfence();
    }
    __syncthreads();
    if (isLast && threadIdx.x < BLOCKS) atomicAdd(total, blockSums[threadIdx.x]);
}

int main() {
    int in[N], total = 0, *dIn, *dBlockSums, *dTotal;
    for (int i = 0; i < N; i++) in[i] = i;
    cudaMalloc(&dIn, sizeof in);
    cudaMalloc(&dBlockSums, BLOCKS * sizeof(int));
    cudaMalloc(&dTotal, sizeof total);
    cudaMemcpy(dIn, in, sizeof in, cudaMemcpyHostToDevice);
    cudaMemset(dTotal, 0, sizeof total);
    sum<<<BLOCKS, THREADS>>>(dIn, dBlockSums, dTotal);
    cudaMemcpy(&total, dTotal, sizeof total, cudaMemcpyDeviceToHost);
    cudaFree(dIn);
    cudaFree(dBlockSums);
    cudaFree(dTotal);

    bool ok = total == N * (N - 1) / 2;
    puts(ok ? "ok" : "wrong");
    return !ok;
}

// expect: global-race
// Each block sums its part correctly, then adds it to the total without an atomic.
#include <stdio.h>

#define BLOCKS 8
#define THREADS 64

__global__ void sum(const int *in, int *total) {
    __shared__ int blockSum;
    if (threadIdx.x == 0) blockSum = 0;
    __syncthreads();
    atomicAdd(&blockSum, in[blockIdx.x * THREADS + threadIdx.x]);
    __syncthreads();
    if (threadIdx.x == 0) *total += blockSum; // BUG
}

int main() {
    int in[BLOCKS * THREADS], total = 0, *dIn, *dTotal;
    for (int i = 0; i < BLOCKS * THREADS; i++) in[i] = i;
    cudaMalloc(&dIn, sizeof in);
    cudaMalloc(&dTotal, sizeof total);
    cudaMemcpy(dIn, in, sizeof in, cudaMemcpyHostToDevice);
    cudaMemset(dTotal, 0, sizeof total);
    sum<<<BLOCKS, THREADS>>>(dIn, dTotal);
    cudaMemcpy(&total, dTotal, sizeof total, cudaMemcpyDeviceToHost);
    printf("total: %d\n", total);
    cudaFree(dIn);
    cudaFree(dTotal);
    return 0;
}

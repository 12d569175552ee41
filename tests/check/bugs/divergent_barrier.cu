// expect: barrier-divergence
// Half of the block waits at a __syncthreads inside a branch while the other half,
// still running, waits at the next one.
#include <stdio.h>

#define THREADS 128

__global__ void foldAndReverse(const int *in, int *folded, int *reversed) {
    __shared__ int tile[THREADS];
    int t = threadIdx.x;
    tile[t] = in[t];
    __syncthreads();
    if (t < THREADS / 2) {
        int sum = tile[t] + tile[t + THREADS / 2];
        __syncthreads(); // BUG
        folded[t] = sum;
    }
    __syncthreads(); // BUG
    reversed[t] = tile[THREADS - 1 - t];
}

int main() {
    int in[THREADS], first = 0, *dIn, *dFolded, *dReversed;
    for (int i = 0; i < THREADS; i++) in[i] = i;
    cudaMalloc(&dIn, sizeof in);
    cudaMalloc(&dFolded, sizeof in / 2);
    cudaMalloc(&dReversed, sizeof in);
    cudaMemcpy(dIn, in, sizeof in, cudaMemcpyHostToDevice);
    foldAndReverse<<<1, THREADS>>>(dIn, dFolded, dReversed);
    cudaMemcpy(&first, dFolded, sizeof first, cudaMemcpyDeviceToHost);
    printf("first folded: %d\n", first);
    cudaFree(dIn);
    cudaFree(dFolded);
    cudaFree(dReversed);
    return 0;
}

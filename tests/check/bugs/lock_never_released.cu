// expect: deadlock
// DO NOT RUN ON A GPU: this kernel never ends. Every block whose value is negative
// returns while holding the lock, and there are two, so one always spins for ever.
#include <stdio.h>

#define BLOCKS 4

__device__ int lock;
__device__ volatile int total;

__global__ void addPositive(const int *values) {
    int value = values[blockIdx.x];
    while (atomicCAS(&lock, 0, 1) != 0) { // BUG
    }
    __threadfence();
    if (value < 0) return; // BUG
    total = total + value;
    __threadfence();
    atomicExch(&lock, 0);
}

int main() {
    int values[BLOCKS] = {5, -1, 7, -2}, *dValues;
    cudaMalloc(&dValues, sizeof values);
    cudaMemcpy(dValues, values, sizeof values, cudaMemcpyHostToDevice);
    addPositive<<<BLOCKS, 1>>>(dValues);
    printf("status: %d\n", (int)cudaDeviceSynchronize());
    cudaFree(dValues);
    return 0;
}

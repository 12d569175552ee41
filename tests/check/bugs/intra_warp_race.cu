// expect: shared-race
// A single warp sums in shared memory that is not volatile, with no __syncwarp between
// the steps: a lane reads a cell that another lane of the same warp writes.
#include <stdio.h>

__global__ void sumWarp(const int *in, int *out) {
    __shared__ int partial[32];
    int lane = threadIdx.x;
    partial[lane] = in[lane];
    __syncwarp();
    for (int step = 16; step > 0; step /= 2)
        if (lane < step) partial[lane] += partial[lane + step]; // BUG
    __syncwarp();
    if (lane == 0) *out = partial[0];
}

int main() {
    int in[32], sum = 0, *dIn, *dSum;
    for (int i = 0; i < 32; i++) in[i] = i;
    cudaMalloc(&dIn, sizeof in);
    cudaMalloc(&dSum, sizeof sum);
    cudaMemcpy(dIn, in, sizeof in, cudaMemcpyHostToDevice);
    sumWarp<<<1, 32>>>(dIn, dSum);
    cudaMemcpy(&sum, dSum, sizeof sum, cudaMemcpyDeviceToHost);
    printf("sum: %d\n", sum);
    cudaFree(dIn);
    cudaFree(dSum);
    return 0;
}

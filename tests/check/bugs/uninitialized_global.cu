// expect: uninitialized
// cudaMemset is given a count of elements, not bytes, so three quarters of the totals
// are added to without ever having been set.
#include <stdio.h>

#define N 256

__global__ void accumulate(int *totals, int amount) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    totals[i] += amount; // BUG
}

int main() {
    int totals[N] = {}, *dTotals;
    cudaMalloc(&dTotals, sizeof totals);
    cudaMemset(dTotals, 0, N);
    accumulate<<<N / 64, 64>>>(dTotals, 3);
    cudaMemcpy(totals, dTotals, sizeof totals, cudaMemcpyDeviceToHost);
    printf("last: %d\n", totals[N - 1]);
    cudaFree(dTotals);
    return 0;
}

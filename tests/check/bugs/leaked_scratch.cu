// expect: leak
// A function returns early on one path without freeing its scratch buffer.
#include <stdio.h>

#define N 64

__global__ void countAbove(const int *values, int limit, int *count) {
    if (values[threadIdx.x] > limit) atomicAdd(count, 1);
}

static bool anyAbove(const int *dValues, int limit) {
    int count = 0, *dCount;
    cudaMalloc(&dCount, sizeof count); // BUG
    cudaMemset(dCount, 0, sizeof count);
    countAbove<<<1, N>>>(dValues, limit, dCount);
    cudaMemcpy(&count, dCount, sizeof count, cudaMemcpyDeviceToHost);
    if (count == 0) return false;
    cudaFree(dCount);
    return true;
}

int main() {
    int values[N], *dValues;
    for (int i = 0; i < N; i++) values[i] = i;
    cudaMalloc(&dValues, sizeof values);
    cudaMemcpy(dValues, values, sizeof values, cudaMemcpyHostToDevice);
    printf("above 10: %d\n", anyAbove(dValues, 10));
    printf("above 100: %d\n", anyAbove(dValues, 100));
    cudaFree(dValues);
    return 0;
}

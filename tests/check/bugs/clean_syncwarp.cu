// expect: clean
// Each warp scans its own row of shared memory with no __syncthreads at all; every
// exchange between lanes is ordered by __syncwarp.
#include <stdio.h>

#define WARPS 4
#define N (WARPS * 32)

__global__ void scanWarps(int *data) {
    __shared__ int rows[WARPS][32];
    int *row = rows[threadIdx.x / 32];
    int lane = threadIdx.x % 32;
    row[lane] = data[threadIdx.x];
    for (int step = 1; step < 32; step *= 2) {
        __syncwarp();
        int lower = lane >= step ? row[lane - step] : 0;
        __syncwarp();
        row[lane] += lower;
    }
    data[threadIdx.x] = row[lane];
}

int main() {
    int data[N], *dData;
    for (int i = 0; i < N; i++) data[i] = i % 5;
    cudaMalloc(&dData, sizeof data);
    cudaMemcpy(dData, data, sizeof data, cudaMemcpyHostToDevice);
    scanWarps<<<1, N>>>(dData);
    cudaMemcpy(data, dData, sizeof data, cudaMemcpyDeviceToHost);
    cudaFree(dData);

    bool ok = true;
    for (int i = 0, running = 0; i < N; i++) {
        running = (i % 32 ? running : 0) + i % 5;
        ok &= data[i] == running;
    }
    puts(ok ? "ok" : "wrong");
    return !ok;
}

// expect: clean
// Many threads store the same value to one shared flag and to one global flag, and
// after a barrier all of them read the shared one. No order changes the outcome.
#include <stdio.h>

#define BLOCKS 3
#define THREADS 96
#define N (BLOCKS * THREADS)

__global__ void markBlocks(int *data, int key, int *foundAnywhere) {
    __shared__ int found;
    int i = blockIdx.x * THREADS + threadIdx.x;
    if (threadIdx.x == 0) found = 0;
    __syncthreads();
    if (data[i] == key) {
        found = 1;
        *foundAnywhere = 1;
    }
    __syncthreads();
    data[i] = found;
}

int main() {
    int data[N], found = 0, *dData, *dFound;
    for (int i = 0; i < N; i++)
        data[i] = i / THREADS == 1 ? 0 : i % 10; // the middle block has no 7
    cudaMalloc(&dData, sizeof data);
    cudaMalloc(&dFound, sizeof found);
    cudaMemcpy(dData, data, sizeof data, cudaMemcpyHostToDevice);
    cudaMemset(dFound, 0, sizeof found);
    markBlocks<<<BLOCKS, THREADS>>>(dData, 7, dFound);
    cudaMemcpy(data, dData, sizeof data, cudaMemcpyDeviceToHost);
    cudaMemcpy(&found, dFound, sizeof found, cudaMemcpyDeviceToHost);
    cudaFree(dData);
    cudaFree(dFound);

    bool ok = found == 1;
    for (int i = 0; i < N; i++) ok &= data[i] == (i / THREADS != 1);
    puts(ok ? "ok" : "wrong");
    return !ok;
}

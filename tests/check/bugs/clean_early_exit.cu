// expect: clean
// Threads past the end of the data return before the __syncthreads: one whole warp and
// part of another. A barrier does not wait for threads that have exited.
#include <stdio.h>

#define THREADS 128
#define N 200

__global__ void reverseChunks(int *data, int n) {
    __shared__ int tile[THREADS];
    int start = blockIdx.x * THREADS, t = threadIdx.x;
    int count = min(THREADS, n - start);
    if (t >= count) return;
    tile[t] = data[start + t];
    __syncthreads();
    data[start + t] = tile[count - 1 - t];
}

int main() {
    int data[N], *dData;
    for (int i = 0; i < N; i++) data[i] = i;
    cudaMalloc(&dData, sizeof data);
    cudaMemcpy(dData, data, sizeof data, cudaMemcpyHostToDevice);
    reverseChunks<<<(N + THREADS - 1) / THREADS, THREADS>>>(dData, N);
    cudaMemcpy(data, dData, sizeof data, cudaMemcpyDeviceToHost);
    cudaFree(dData);

    bool ok = true;
    for (int i = 0; i < N; i++)
        ok &= data[i] == (i < THREADS ? THREADS - 1 - i : N - 1 - (i - THREADS));
    puts(ok ? "ok" : "wrong");
    return !ok;
}

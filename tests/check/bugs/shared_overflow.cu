// expect: out-of-bounds
// A three-point stencil needs a halo cell on each side, but the tile has room for one.
// The last cell falls outside it, possibly into the other shared array.
#include <stdio.h>

#define THREADS 64

__global__ void smooth(const float *in, const float *gains, float *out) {
    __shared__ float tile[THREADS + 1];
    __shared__ float gain[THREADS];
    int t = threadIdx.x;
    gain[t] = gains[t];
    __syncthreads();
    for (int i = t; i < THREADS + 2; i += THREADS) tile[i] = in[i]; // BUG
    __syncthreads();
    float sum = tile[t] + tile[t + 1] + tile[t + 2]; // BUG
    out[t] = sum * gain[THREADS - 1 - t];
}

int main() {
    float in[THREADS + 2], out[THREADS] = {}, *dIn, *dOut;
    for (int i = 0; i < THREADS + 2; i++) in[i] = i + 1;
    cudaMalloc(&dIn, sizeof in);
    cudaMalloc(&dOut, sizeof out);
    cudaMemcpy(dIn, in, sizeof in, cudaMemcpyHostToDevice);
    smooth<<<1, THREADS>>>(dIn, dIn, dOut);
    cudaMemcpy(out, dOut, sizeof out, cudaMemcpyDeviceToHost);
    printf("last: %g\n", out[THREADS - 1]);
    cudaFree(dIn);
    cudaFree(dOut);
    return 0;
}

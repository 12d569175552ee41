// flags: -deviceemu
// The runtime API of CUDA 2.x: device properties that no longer exist, symbols and
// kernels named by strings, and launches built with cudaConfigureCall. The output
// is the same with and without device emulation.
#include <stdio.h>

#define N 96

__constant__ int coefficients[4];
__device__ int lastValue;

extern "C" __global__ void polynomial(int n, int *out, short first) {
    int i = __mul24(blockIdx.x, blockDim.x) + threadIdx.x;
    if (i >= n) return;
    int value = 0;
    for (int k = 3; k >= 0; k--) value = value * (first + i) + coefficients[k];
    out[i] = value;
    if (i == n - 1) lastValue = value;
}

__global__ void reverseAndScale(int *data, float scale) {
    extern __shared__ int staged[];
    staged[threadIdx.x] = data[threadIdx.x];
    __syncthreads();
    data[threadIdx.x] = (int)(scale * staged[blockDim.x - 1 - threadIdx.x]);
}

template <class T> static void pushArgument(T value, size_t &offset) {
    offset = (offset + __alignof(T) - 1) / __alignof(T) * __alignof(T);
    cudaSetupArgument(&value, sizeof value, offset);
    offset += sizeof value;
}

static void report(const char *name, const int *device) {
    int data[N], sum = 0;
    cudaMemcpy(data, device, sizeof data, cudaMemcpyDeviceToHost);
    for (int i = 0; i < N; i++) sum += data[i];
    printf("%s: first %d last %d sum %d\n", name, data[0], data[N - 1], sum);
}

static const char *yesNo(bool condition) { return condition ? "yes" : "no"; }

int main() {
    cudaDeviceProp prop;
    cudaGetDeviceProperties(&prop, 0);
    printf("clockRate is positive: %s\n", yesNo(prop.clockRate > 0));
    printf("deviceOverlap is 0 or 1: %s\n", yesNo((unsigned)prop.deviceOverlap <= 1));
    printf("kernelExecTimeoutEnabled is 0 or 1: %s\n",
           yesNo((unsigned)prop.kernelExecTimeoutEnabled <= 1));

    int low[3] = {7, -3, 2}, top = 1;
    cudaMemcpyToSymbol("coefficients", low, sizeof low);
    cudaMemcpyToSymbol("coefficients", &top, sizeof top, sizeof low, cudaMemcpyHostToDevice);

    int *data;
    cudaMalloc((void **)&data, N * sizeof(int));

    size_t offset = 0;
    cudaConfigureCall(dim3(2), dim3(64));
    pushArgument(N, offset);
    pushArgument(data, offset);
    pushArgument((short)-20, offset);
    printf("launch by name: %d\n", (int)cudaLaunch("polynomial"));
    cudaThreadSynchronize();
    report("polynomial", data);

    int last = 0;
    cudaMemcpyFromSymbol(&last, "lastValue", sizeof last);
    printf("lastValue: %d\n", last);

    cudaConfigureCall(dim3(1), dim3(N), N * sizeof(int), 0);
    cudaSetupArgument(data, 0);
    cudaSetupArgument(0.5f, sizeof data);
    printf("launch by address: %d\n", (int)cudaLaunch(reverseAndScale));
    cudaThreadSynchronize();
    report("reversed", data);

    cudaFree(data);
    printf("last error: %d\n", (int)cudaGetLastError());
    printf("cudaThreadExit: %d\n", (int)cudaThreadExit());
    return 0;
}

// The smallest useful CUDA program: anywarp run examples/vector_add.cu
#include <cstdio>

__global__ void add(const float *a, const float *b, float *sum, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) sum[i] = a[i] + b[i];
}

int main() {
    const int n = 1 << 16;
    float *a, *b, *sum;
    cudaMallocManaged(&a, n * sizeof *a);
    cudaMallocManaged(&b, n * sizeof *b);
    cudaMallocManaged(&sum, n * sizeof *sum);
    for (int i = 0; i < n; i++) {
        a[i] = i;
        b[i] = 2 * i;
    }

    add<<<n / 256, 256>>>(a, b, sum, n);
    cudaDeviceSynchronize();
    if (cudaError_t error = cudaGetLastError()) {
        printf("%s\n", cudaGetErrorString(error));
        return 1;
    }
    printf("%g + %g = %g\n", a[n - 1], b[n - 1], sum[n - 1]);
    return sum[n - 1] != 3 * (n - 1);
}

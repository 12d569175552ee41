// Kernels whose plans test_plans.py reads. They only need to be compiled.
extern "C" {
__global__ void bounded(float *x, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) x[i] += x[i / 32];
}

__global__ void tiled(float *x, int n) {
    __shared__ float tile[16][16];
    tile[threadIdx.y][threadIdx.x] = x[threadIdx.y * n + threadIdx.x];
    __syncthreads();
    if (threadIdx.y < 2) x[threadIdx.x] = tile[threadIdx.y][3] * tile[5][threadIdx.x];
}

__global__ void strided(float *x, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        x[i] *= 2;
}

__global__ void shuffled(float *x, int n) {
    if (threadIdx.x < 32) x[threadIdx.x] = __shfl_down_sync(~0U, x[threadIdx.x + n], 4);
}

__global__ void chased(float *x, int n) {
    const int *links = (const int *)x;
    float sum = 0;
    for (int k = links[threadIdx.x]; k < n; k++) sum += x[links[k]];
    x[threadIdx.x] = sum;
}
}

int main() {
    float *x;
    cudaMalloc(&x, 4096);
    cudaMemset(x, 0, 4096);
    bounded<<<1, 256>>>(x, 0);
    tiled<<<1, dim3(16, 16)>>>(x, 0);
    strided<<<1, 256>>>(x, 0);
    shuffled<<<1, 256>>>(x, 0);
    chased<<<1, 256>>>(x, 0);
    return cudaDeviceSynchronize();
}

// Odd block shapes and 3D grids: built-in indices, and how threads are packed into warps (x
// fastest).
#include <cstdio>
#include <cstdlib>
#include <vector>

static void check(int status, const char *call) {
    if (status == 0) return;
    printf("%s failed with status %d\n", call, status);
    exit(1);
}
#define CHECK(...) check(int(__VA_ARGS__), #__VA_ARGS__)

template <class T> static unsigned long long fnv(const std::vector<T> &v) {
    const unsigned char *bytes = reinterpret_cast<const unsigned char *>(v.data());
    unsigned long long h = 14695981039346656037ull;
    for (size_t i = 0; i < v.size() * sizeof(T); i++) h = (h ^ bytes[i]) * 1099511628211ull;
    return h;
}

template <class T> static T *deviceZeros(size_t n) {
    T *p;
    CHECK(cudaMalloc(&p, n * sizeof(T)));
    CHECK(cudaMemset(p, 0, n * sizeof(T)));
    CHECK(cudaDeviceSynchronize());
    return p;
}

template <class T> static std::vector<T> toHost(const T *p, size_t n) {
    std::vector<T> v(n);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(v.data(), p, n * sizeof(T), cudaMemcpyDeviceToHost));
    return v;
}

__global__ void indices(unsigned *out) {
    __shared__ unsigned s[1024];
    unsigned threads = blockDim.x * blockDim.y * blockDim.z;
    unsigned t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    unsigned b = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    unsigned lanes = min(32u, threads - t / 32 * 32), mask = 0xffffffffu >> (32 - lanes), lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    unsigned packed = threadIdx.x | threadIdx.y << 11 | threadIdx.z << 22;
    s[t] = packed;
    __syncthreads();
    unsigned *o = out + (b * threads + t) * 5;
    o[0] = s[threads - 1 - t];
    o[1] = blockIdx.x | blockIdx.y << 8 | blockIdx.z << 16 | gridDim.z << 24;
    o[2] = lane + warpSize * 100;
    o[3] = __shfl_sync(mask, packed, 0);
    o[4] = __ballot_sync(mask, (threadIdx.y + threadIdx.z) % 2 == 0);
}

__global__ void countBlocks(unsigned long long *total) {
    atomicAdd(total, blockIdx.x + 3ull * blockIdx.y + 5ull * blockIdx.z + 1);
}

int main() {
    const dim3 blocks[] = {{1},       {31},       {33},    {1024},     {7, 5, 3},
                           {1, 1024}, {1, 1, 64}, {3, 11}, {16, 8, 8}, {2, 3, 61}};
    for (dim3 block : blocks) {
        for (dim3 grid : {dim3(1), dim3(3, 2, 4)}) {
            size_t n = 5 * block.x * block.y * block.z * grid.x * grid.y * grid.z;
            unsigned *out = deviceZeros<unsigned>(n);
            indices<<<grid, block>>>(out);
            auto r = toHost(out, n);
            printf(
                "block %ux%ux%u grid %ux%ux%u: last lane=%u leader=%x ballot=%08x hash=%016llx\n",
                block.x, block.y, block.z, grid.x, grid.y, grid.z, r[n - 3] % 100, r[n - 2],
                r[n - 1], fnv(r));
            CHECK(cudaFree(out));
        }
    }
    for (dim3 grid : {dim3(70001), dim3(1, 65535), dim3(1, 1, 65535)}) {
        auto *total = deviceZeros<unsigned long long>(1);
        countBlocks<<<grid, 1>>>(total);
        printf("grid %ux%ux%u: %llu\n", grid.x, grid.y, grid.z, toHost(total, 1)[0]);
    }
}

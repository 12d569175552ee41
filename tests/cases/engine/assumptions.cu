// Launches that break what a kernel's first variant assumes: aligned pointers, a grid of the usual
// width, and indices that do not wrap around inside a warp.
#include "common.h"

__global__ void copy(const float *from, float *to) {
    const int i = threadIdx.x;
    if ((size_t)from % sizeof(float4) == 0)
        ((float4 *)to)[i] = ((const float4 *)from)[i];
    else
        for (int k = 0; k < 4; k++) to[4 * i + k] = from[4 * i + k];
}

__global__ void last_threads(int *out, unsigned first) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if ((unsigned)i >= first) out[i - first] = i / 32 + (i >> 27);
}

// Lane 0's index is 2^32 - 1, and it stays inactive.
__global__ void previous(const int *in, int *out, unsigned back) {
    if (threadIdx.x >= back) out[threadIdx.x] = in[threadIdx.x - back];
}

__global__ void widen(long long *out, unsigned start) {
    out[threadIdx.x] = (long long)(int)(start + threadIdx.x) * 3;
    out[32 + threadIdx.x] = (long long)(start * 2 + threadIdx.x) * 5;
}

int main() {
    float *from = managed<float>(260), *to = managed<float>(256);
    for (int i = 0; i < 260; i++) from[i] = i;
    for (int skip : {0, 1, 4}) {
        copy<<<1, 64>>>(from + skip, to);
        report("copy", 256, [&](int i) { return to[i] == i + skip; });
    }

    int *out = managed<int>(1024), *in = managed<int>(64);
    for (unsigned blocks : {4U, (1U << 17) + 1}) {
        const unsigned first = (blocks - 1) * 1024;
        last_threads<<<blocks, 1024>>>(out, first);
        report("last threads", 1024,
               [&](int i) { return out[i] == (first + i) / 32 + (first >> 27); });
    }

    for (int i = 0; i < 64; i++) in[i] = i * i;
    previous<<<1, 64>>>(in, out, 3);
    report("previous", 61, [&](int i) { return out[i + 3] == i * i; });

    long long *wide = managed<long long>(64);
    const unsigned start = 0x7ffffff9;
    widen<<<1, 32>>>(wide, start);
    report("widen", 32, [&](unsigned i) {
        return wide[i] == 3LL * (int)(start + i) && wide[32 + i] == 5LL * (start * 2 + i);
    });

    copy<<<1, 64>>>(from, to + 1);
    printf("misaligned: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}

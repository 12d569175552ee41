// flags: -rdc=true
// Kernels that launch kernels: order within a stream, nesting, tail launches and errors.
// NVIDIA's device runtime may interleave more freely, so the expected output is not a recording.
#include <stdio.h>

__device__ int trace[16], length;

struct Note {
    char tag;
    double value;
};

template <class T> __global__ void note(T value) { trace[length++] = value; }
static __global__ void noteStruct(Note n, char more) { trace[length++] = n.tag + n.value + more; }

__global__ void descend(int depth) {
    trace[length++] = depth;
    if (depth < 3) descend<<<1, 1>>>(depth + 1);
}

__global__ void count(int *total) { atomicAdd(total, 1); }
__global__ void fanOut(int *total) { count<<<2, 3>>>(total); }

__global__ void parent(int *total) {
    note<<<1, 1, 0, cudaStreamTailLaunch>>>(99);
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    descend<<<1, 1, 0, stream>>>(1);
    noteStruct<<<1, 1, 0, stream>>>({10, 20}, 30);
    cudaStreamDestroy(stream);
    cudaMemsetAsync(total, 0, sizeof *total);
    fanOut<<<2, 40>>>(total);
    note<<<0, 1>>>(-1);
    note<<<1, 1>>>(cudaGetLastError() == cudaErrorInvalidConfiguration);
}

int main() {
    int *total, got[16];
    cudaMallocManaged(&total, sizeof *total);
    *total = -1;
    parent<<<1, 1>>>(total);
    cudaMemcpyFromSymbol(got, trace, sizeof got);
    for (int i = 0; i < 7; i++) printf("%d ", got[i]);
    printf("total %d, %s\n", *total, cudaGetErrorName(cudaGetLastError()));
}

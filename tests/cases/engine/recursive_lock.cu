// The CPU device cannot park lanes inside a recursive function. It must say so, and not hang.
// A GPU runs this to its end, so the expected output is not a GPU's.
#include "common.h"

__device__ __noinline__ int climb(int *lock, int depth) {
    while (atomicCAS(lock, 0, 1)) {
    }
    atomicExch(lock, 0);
    return depth ? climb(lock, depth - 1) / climb(lock, depth / 2) : 2;
}

__global__ void contend(int *cells) { cells[1] = climb(cells, cells[2]); }

int main() {
    int *cells = managed<int>(3);
    contend<<<1, 1>>>(cells);
    report("alone", 1, [&](int) { return cells[1] == 2; });
    contend<<<1, 32>>>(cells);
    printf("together: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}

// expect: shared-race
// Transposes the positive entries of a matrix, with no __syncthreads between filling
// the tile and reading it.
#include <stdio.h>

#define SIDE 16

__global__ void transpose(const int *in, int *out) {
    __shared__ int tile[SIDE][SIDE];
    int x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = 0;
    __syncthreads();
    if (in[y * SIDE + x] > 0) tile[y][x] = in[y * SIDE + x]; // BUG
    out[y * SIDE + x] = tile[x][y];                          // BUG
}

int main() {
    int matrix[SIDE * SIDE], *dIn, *dOut;
    for (int i = 0; i < SIDE * SIDE; i++) matrix[i] = i % 7 - 1;
    cudaMalloc(&dIn, sizeof matrix);
    cudaMalloc(&dOut, sizeof matrix);
    cudaMemcpy(dIn, matrix, sizeof matrix, cudaMemcpyHostToDevice);
    transpose<<<1, dim3(SIDE, SIDE)>>>(dIn, dOut);
    cudaMemcpy(matrix, dOut, sizeof matrix, cudaMemcpyDeviceToHost);
    printf("(0,3): %d\n", matrix[3]);
    cudaFree(dIn);
    cudaFree(dOut);
    return 0;
}

// expect: out-of-bounds
// Like the CGEMM in the CUDA 3.2 errata: tiles of 16 rows are fetched whole, so the
// last column of a 15 x 5 complex matrix (600 bytes, not a multiple of 64) is read
// 8 bytes past its end. The extra value never reaches the result.
#include <stdio.h>

#define M 15
#define K 5
#define TILE 16

__global__ void sumRows(const float2 *a, float2 *sums, int m) {
    __shared__ float2 tile[K][TILE];
    int row = threadIdx.x, column = threadIdx.y;
    tile[column][row] = a[column * m + row]; // BUG
    __syncthreads();
    if (column == 0 && row < m) {
        float2 sum = make_float2(0, 0);
        for (int k = 0; k < K; k++) {
            sum.x += tile[k][row].x;
            sum.y += tile[k][row].y;
        }
        sums[row] = sum;
    }
}

int main() {
    float2 a[M * K], sums[M] = {}, *dA, *dSums;
    for (int i = 0; i < M * K; i++) a[i] = make_float2(i, -i);
    cudaMalloc(&dA, sizeof a);
    cudaMalloc(&dSums, sizeof sums);
    cudaMemcpy(dA, a, sizeof a, cudaMemcpyHostToDevice);
    sumRows<<<1, dim3(TILE, K)>>>(dA, dSums, M);
    cudaMemcpy(sums, dSums, sizeof sums, cudaMemcpyDeviceToHost);
    printf("last row: %g %g\n", sums[M - 1].x, sums[M - 1].y);
    cudaFree(dA);
    cudaFree(dSums);
    return 0;
}

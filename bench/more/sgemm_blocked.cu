// C = A B with a 4x4 patch of C in each thread's registers, from 64x16 tiles in shared memory.
#include "../harness/bench.h"

#define TILE 64
#define DEPTH 16
#define PATCH 4

#if DEVICE_CODE
__global__ void sgemm(int n, GLOBAL const float *a, GLOBAL const float *b, GLOBAL float *c) {
    __shared__ float a_tile[TILE][DEPTH];
    __shared__ float b_tile[DEPTH][TILE];
    int t = THREAD_X, top = BLOCK_Y * TILE, left = BLOCK_X * TILE;
    int row = t / (TILE / PATCH) * PATCH, col = t % (TILE / PATCH) * PATCH;
    float sums[PATCH][PATCH] = {{0.0f}};
    for (int base = 0; base < n; base += DEPTH) {
        for (int e = t; e < TILE * DEPTH; e += 256) {
            a_tile[e / DEPTH][e % DEPTH] = a[(top + e / DEPTH) * n + base + e % DEPTH];
            b_tile[e / TILE][e % TILE] = b[(base + e / TILE) * n + left + e % TILE];
        }
        __syncthreads();
        for (int k = 0; k < DEPTH; k++)
            for (int i = 0; i < PATCH; i++)
                for (int j = 0; j < PATCH; j++)
                    sums[i][j] += a_tile[row + i][k] * b_tile[k][col + j];
        __syncthreads();
    }
    for (int i = 0; i < PATCH; i++)
        for (int j = 0; j < PATCH; j++) c[(top + row + i) * n + left + col + j] = sums[i][j];
}
#endif

#if HOST_CODE
int main() {
    const int n = 768, passes = 2;
    const auto a = random_vector<float>(n * n, -1, 1), b = random_vector<float>(n * n, -1, 1);
    auto d_a = to_device(a), d_b = to_device(b), d_c = device_output<float>(n * n);
    const dim3 grid(n / TILE, n / TILE);

    const Timing timing = measure(passes, [&] { LAUNCH(sgemm, grid, 256, n, d_a, d_b, d_c); });

    std::vector<double> c(n * n);
    for (int row = 0; row < n; row++)
        for (int k = 0; k < n; k++)
            for (int col = 0; col < n; col++)
                c[row * n + col] += (double)a[row * n + k] * b[k * n + col];
    check(d_c, c, 2e-4);
    report(timing, 2.0 * n * n * n, 12.0 * n * n);
}
#endif

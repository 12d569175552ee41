// Kernels whose order of work the engine changes, or whose accesses it joins or streams.
#include "common.h"

__global__ void sum_by_grid_stride(const int *in, int n, int *total) {
    __shared__ int sums[96];
    int sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += in[i];
    sums[threadIdx.x] = sum;
    __syncthreads();
    if (threadIdx.x < 32)
        atomicAdd(total, sums[threadIdx.x] + sums[threadIdx.x + 32] + sums[threadIdx.x + 64]);
}

__global__ void fill_tiles(int *out, int width) {
    const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (x < width) out[y * width + x] = x ^ y;
}

__global__ void sum_rows(const int *starts, const int *columns, const int *values, int *out,
                         int rows) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows) return;
    int sum = 0;
    for (int k = starts[row]; k < starts[row + 1]; k++) sum += values[columns[k]];
    out[row] = sum;
}

struct Five {
    int a, b, c, d, kept;
};

__global__ void rotate_fields(Five *items, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const Five old = items[i];
    items[i].c = old.d;
    items[i].a = old.b;
    items[i].b = old.c + old.kept;
    items[i].d = old.a;
}

int main() {
    const int width = 2744, height = 2560, n = width * height;
    int *big = managed<int>(n), *total = managed<int>(1);
    fill_tiles<<<dim3((width + 15) / 16, height / 16), dim3(16, 16)>>>(big, width);
    report("tiles", n, [&](int i) { return big[i] == (i % width ^ i / width); });

    int expected = 0;
    for (int i = 0; i < 300001; i++) expected += big[i];
    sum_by_grid_stride<<<200, 96>>>(big, 300001, total);
    report("grid stride", 1, [&](int) { return *total == expected; });

    const int rows = 1000;
    int *starts = managed<int>(rows + 1), *columns = managed<int>(23 * rows),
        *out = managed<int>(rows);
    for (int row = 0; row < rows; row++) starts[row + 1] = starts[row] + row * 7 % 23;
    for (int k = 0; k < starts[rows]; k++) columns[k] = k * 37 % 2000;
    sum_rows<<<8, 128>>>(starts, columns, big, out, rows);
    report("rows", rows, [&](int row) {
        int sum = 0;
        for (int k = starts[row]; k < starts[row + 1]; k++) sum += columns[k];
        return out[row] == sum;
    });

    Five *items = managed<Five>(101);
    for (int i = 0; i < 101; i++) items[i] = {i, i + 1000, i + 2000, i + 3000, -i};
    rotate_fields<<<2, 64>>>(items, 100);
    report("fields", 101, [&](int i) {
        const Five &f = items[i];
        if (i == 100) return f.a == i && f.d == i + 3000;
        return f.a == i + 1000 && f.b == 2000 && f.c == i + 3000 && f.d == i && f.kept == -i;
    });
}

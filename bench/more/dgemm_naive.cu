// C = A B in double precision, straight from global memory.
#include "../harness/bench.h"

#if DEVICE_CODE
__global__ void dgemm(int n, GLOBAL const double *a, GLOBAL const double *b, GLOBAL double *c) {
    int col = GLOBAL_X, row = GLOBAL_Y;
    if (row >= n || col >= n) return;
    double sum = 0.0;
    for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + col];
    c[row * n + col] = sum;
}
#endif

#if HOST_CODE
int main() {
    const int n = 500, passes = 1;
    const auto a = random_vector<double>(n * n, -1, 1), b = random_vector<double>(n * n, -1, 1);
    auto d_a = to_device(a), d_b = to_device(b), d_c = device_output<double>(n * n);
    const dim3 grid(ceil_div(n, 16), ceil_div(n, 16)), block(16, 16);

    const Timing timing = measure(passes, [&] { LAUNCH(dgemm, grid, block, n, d_a, d_b, d_c); });

    std::vector<double> c(n * n);
    for (int row = 0; row < n; row++)
        for (int k = 0; k < n; k++)
            for (int col = 0; col < n; col++) c[row * n + col] += a[row * n + k] * b[k * n + col];
    check(d_c, c, 1e-11);
    report(timing, 2 * 2.0 * n * n * n, 24.0 * n * n); // a double counts as two floats
}
#endif

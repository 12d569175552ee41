// A seven-point Jacobi sweep in double precision, on 8x8x4 blocks.
#include "../harness/bench.h"

#if DEVICE_CODE
__global__ void jacobi(int n, GLOBAL const double *in, GLOBAL double *out) {
    int x = GLOBAL_X, y = GLOBAL_Y, z = GLOBAL_Z;
    if (x < 1 || y < 1 || z < 1 || x >= n - 1 || y >= n - 1 || z >= n - 1) return;
    int i = (z * n + y) * n + x;
    out[i] = (in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n]) / 6.0;
}
#endif

#if HOST_CODE
int main() {
    const int n = 200, passes = 2;
    const auto in = random_vector<double>(n * n * n, 0, 1);
    auto out = in;
    auto d_in = to_device(in), d_out = to_device(out);
    const dim3 grid(n / 8, n / 8, n / 4), block(8, 8, 4);

    const Timing timing = measure(passes, [&] { LAUNCH(jacobi, grid, block, n, d_in, d_out); });

    for (int z = 1; z < n - 1; z++)
        for (int y = 1; y < n - 1; y++)
            for (int x = 1, i = (z * n + y) * n + 1; x < n - 1; x++, i++)
                out[i] = (in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] +
                          in[i + n * n]) /
                         6;
    check(d_out, out, 1e-14);
    report(timing, 6.0 * n * n * n, 16.0 * n * n * n);
}
#endif

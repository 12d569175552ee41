// A square image filter whose radius is an argument, with coordinates clamped to the edges.
#include "../harness/bench.h"

#if DEVICE_CODE
__global__ void convolve(int width, int height, int radius, GLOBAL const float *weights,
                         GLOBAL const float *in, GLOBAL float *out) {
    int x = GLOBAL_X, y = GLOBAL_Y;
    if (x >= width || y >= height) return;
    float sum = 0.0f;
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++) {
            int col = min(max(x + dx, 0), width - 1), row = min(max(y + dy, 0), height - 1);
            sum += weights[(dy + radius) * (2 * radius + 1) + dx + radius] * in[row * width + col];
        }
    out[y * width + x] = sum;
}
#endif

#if HOST_CODE
int main() {
    const int width = 1500, height = 1000, radius = 3, side = 2 * radius + 1, passes = 1;
    const auto weights = random_vector<float>(side * side, 0, 0.04);
    const auto in = random_vector<float>(width * height, 0, 1);
    auto d_weights = to_device(weights), d_in = to_device(in),
         d_out = device_output<float>(in.size());
    const dim3 grid(ceil_div(width, 16), ceil_div(height, 16)), block(16, 16);

    const Timing timing = measure(passes, [&] {
        LAUNCH(convolve, grid, block, width, height, radius, d_weights, d_in, d_out);
    });

    std::vector<double> out(in.size());
    for (int i = 0; i < width * height; i++)
        for (int k = 0; k < side * side; k++) {
            const int col = std::clamp(i % width + k % side - radius, 0, width - 1);
            const int row = std::clamp(i / width + k / side - radius, 0, height - 1);
            out[i] += weights[k] * in[row * width + col];
        }
    check(d_out, out, 1e-5);
    report(timing, 2.0 * side * side * width * height, 8.0 * width * height);
}
#endif

// A vibrating string of 1,024 points: thousands of launches of a grid of four blocks.
#include "../harness/bench.h"

#if DEVICE_CODE
__global__ void advance(int n, float stiffness, GLOBAL const float *now, GLOBAL float *other) {
    int i = GLOBAL_X;
    if (i < 1 || i >= n - 1) return;
    other[i] = 2.0f * now[i] - other[i] + stiffness * (now[i - 1] - 2.0f * now[i] + now[i + 1]);
}
#endif

#if HOST_CODE
int main() {
    const int n = 1024, block = 256, passes = 2000;
    const float stiffness = 0.25f;
    std::vector<float> start(n);
    for (int i = 0; i < n; i++) start[i] = std::sin(i * 20 * M_PI / (n - 1));
    auto d_a = to_device(start), d_b = to_device(start);

    const Timing timing = measure(passes, [&] {
        LAUNCH(advance, n / block, block, n, stiffness, d_a, d_b);
        LAUNCH(advance, n / block, block, n, stiffness, d_b, d_a);
    });

    std::vector<double> a(start.begin(), start.end()), b = a;
    for (int step = 0; step < 2 * passes; step++, a.swap(b))
        for (int i = 1; i < n - 1; i++)
            b[i] = 2 * a[i] - b[i] + stiffness * (a[i - 1] - 2 * a[i] + a[i + 1]);
    check(d_a, a, 2e-3);
    report(timing, 12.0 * n, 24.0 * n);
}
#endif

// A running median: each thread insertion-sorts a window in a local array.
#include "../harness/bench.h"

#define WINDOW 15

#if DEVICE_CODE
__global__ void median(int n, GLOBAL const float *in, GLOBAL float *out) {
    int i = GLOBAL_X;
    if (i >= n) return;
    float sorted[WINDOW];
    for (int k = 0; k < WINDOW; k++) {
        float value = in[i + k];
        int at = k;
        for (; at > 0 && sorted[at - 1] > value; at--) sorted[at] = sorted[at - 1];
        sorted[at] = value;
    }
    out[i] = sorted[WINDOW / 2];
}
#endif

#if HOST_CODE
int main() {
    const int n = 500001, block = 256, passes = 1;
    const auto in = random_vector<float>(n + WINDOW, 0, 1);
    auto d_in = to_device(in), d_out = device_output<float>(n);

    const Timing timing =
        measure(passes, [&] { LAUNCH(median, ceil_div(n, block), block, n, d_in, d_out); });

    std::vector<float> out(n);
    for (int i = 0; i < n; i++) {
        float window[WINDOW];
        std::copy_n(&in[i], WINDOW, window);
        std::sort(window, window + WINDOW);
        out[i] = window[WINDOW / 2];
    }
    check(d_out, out);
    report(timing, 0, 8.0 * n);
}
#endif

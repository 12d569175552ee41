// Per-block prefix sums by the work-efficient tree, whose strides double at each barrier.
#include "../harness/bench.h"

#define BLOCK 256

#if DEVICE_CODE
__global__ void scan(GLOBAL const int *in, GLOBAL int *out) {
    __shared__ int tree[2 * BLOCK];
    int t = THREAD_X, first = BLOCK_X * 2 * BLOCK, stride = 1;
    tree[t] = in[first + t];
    tree[t + BLOCK] = in[first + t + BLOCK];
    for (int busy = BLOCK; busy > 0; busy >>= 1, stride <<= 1) {
        __syncthreads();
        if (t < busy) tree[stride * (2 * t + 2) - 1] += tree[stride * (2 * t + 1) - 1];
    }
    if (t == 0) tree[2 * BLOCK - 1] = 0;
    for (int busy = 1; busy <= BLOCK; busy <<= 1) {
        stride >>= 1;
        __syncthreads();
        if (t < busy) {
            int left = stride * (2 * t + 1) - 1, right = left + stride, saved = tree[left];
            tree[left] = tree[right];
            tree[right] += saved;
        }
    }
    __syncthreads();
    out[first + t] = tree[t];
    out[first + t + BLOCK] = tree[t + BLOCK];
}
#endif

#if HOST_CODE
int main() {
    const int n = 1 << 23, passes = 1;
    const auto in = random_vector<int>(n, 0, 100);
    auto d_in = to_device(in), d_out = device_output<int>(n);

    const Timing timing =
        measure(passes, [&] { LAUNCH(scan, n / (2 * BLOCK), BLOCK, d_in, d_out); });

    std::vector<int> out(n);
    for (int i = 0; i < n; i++) out[i] = i % (2 * BLOCK) ? out[i - 1] + in[i - 1] : 0;
    check(d_out, out);
    report(timing, 0, 8.0 * n);
}
#endif

// Per-block bitonic sort in shared memory: partners found by xor, and data-dependent swaps.
#include "../harness/bench.h"

#define BLOCK 512

#if DEVICE_CODE
__global__ void bitonic(GLOBAL const int *in, GLOBAL int *out) {
    __shared__ int keys[BLOCK];
    int t = THREAD_X, i = GLOBAL_X;
    keys[t] = in[i];
    __syncthreads();
    for (int size = 2; size <= BLOCK; size <<= 1)
        for (int distance = size >> 1; distance > 0; distance >>= 1) {
            int partner = t ^ distance;
            if (partner > t) {
                int mine = keys[t], theirs = keys[partner];
                if ((mine > theirs) == ((t & size) == 0)) {
                    keys[t] = theirs;
                    keys[partner] = mine;
                }
            }
            __syncthreads();
        }
    out[i] = keys[t];
}
#endif

#if HOST_CODE
int main() {
    const int n = 1 << 20, passes = 1;
    auto keys = random_vector<int>(n, 0, 1e9);
    auto d_in = to_device(keys), d_out = device_output<int>(n);

    const Timing timing = measure(passes, [&] { LAUNCH(bitonic, n / BLOCK, BLOCK, d_in, d_out); });

    for (int first = 0; first < n; first += BLOCK) std::sort(&keys[first], &keys[first] + BLOCK);
    check(d_out, keys);
    report(timing, 0, 8.0 * n);
}
#endif

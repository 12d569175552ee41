// Random walks: a 64-bit generator, and logf, sqrtf and cosf for each normal step.
#include "../harness/bench.h"

#define NEXT(state) (state = state * 6364136223846793005ul + 1442695040888963407ul)
#define UNIFORM(state) (((unsigned)(NEXT(state) >> 40) + 1) * (1.0f / 16777216.0f))

#if DEVICE_CODE
__global__ void walk(int steps, GLOBAL float *ends) {
    int i = GLOBAL_X;
    unsigned long state = i;
    float position = 0.0f;
    for (int step = 0; step < steps; step++) {
        float radius = sqrtf(-2.0f * logf(UNIFORM(state)));
        position += radius * cosf(6.2831853f * UNIFORM(state));
    }
    ends[i] = position;
}
#endif

#if HOST_CODE
int main() {
    const int n = 1 << 16, block = 128, steps = 100, passes = 1;
    auto d_ends = device_output<float>(n);

    const Timing timing = measure(passes, [&] { LAUNCH(walk, n / block, block, steps, d_ends); });

    std::vector<double> ends(n);
    for (int i = 0; i < n; i++) {
        unsigned long state = i;
        for (int step = 0; step < steps; step++) {
            const double radius = std::sqrt(-2 * std::log((double)UNIFORM(state)));
            ends[i] += radius * std::cos((double)(6.2831853f * UNIFORM(state)));
        }
    }
    check(d_ends, ends, 1e-4);
    report(timing, 0, 0);
}
#endif

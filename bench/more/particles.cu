// Particles that bounce in a box, stored as an array of seven-float structs.
#include "../harness/bench.h"

typedef struct {
    float position[3], velocity[3], age;
} Particle;

#if DEVICE_CODE
__global__ void advance(int n, float dt, GLOBAL Particle *particles) {
    int i = GLOBAL_X;
    if (i >= n) return;
    Particle p = particles[i];
    for (int k = 0; k < 3; k++) {
        p.position[k] += p.velocity[k] * dt;
        if (fabsf(p.position[k]) > 1.0f) p.velocity[k] = -p.velocity[k];
    }
    p.age += dt;
    particles[i] = p;
}
#endif

#if HOST_CODE
int main() {
    const int n = 1000001, block = 256, passes = 6;
    const float dt = 0.125f; // a power of two, so that fusing cannot change a bounce
    auto floats = random_vector<float>(7 * n, -1, 1);
    auto d_floats = to_device(floats);

    const Timing timing = measure(passes, [&] {
        LAUNCH(advance, ceil_div(n, block), block, n, dt, (DevicePtr<Particle>)d_floats);
    });

    for (float *p = floats.data(); p < floats.data() + 7 * n; p += 7)
        for (int pass = 0; pass < passes; pass++, p[6] += dt)
            for (int k = 0; k < 3; k++)
                if (std::fabs(p[k] += p[k + 3] * dt) > 1) p[k + 3] = -p[k + 3];
    check(d_floats, floats);
    report(timing, 7.0 * n, 56.0 * n);
}
#endif

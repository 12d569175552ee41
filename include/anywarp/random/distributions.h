/* From a generator's integers to other distributions, for curand_kernel.h and the host library. */
#pragma once

#include <anywarp/random/engines.h>
#include <math_functions.h>

/* The uniform numbers are in (0, 1]. */
__AW_RANDOM float _curand_uniform(unsigned bits) {
    return (float)bits * 2.3283064365386963e-10f + 1.1641532182693481e-10f;
}
__AW_RANDOM double _curand_uniform_double(unsigned bits) { return (bits + 1.0) / 4294967296.0; }
/* Of 53 bits. The two halves convert separately, which is quicker on a CPU. */
__AW_RANDOM double _curand_uniform_double_hq(unsigned low, unsigned high) {
    const double whole = (double)(int)(high >> 11) * 4294967296.0 + (low ^ high << 21);
    return (whole + 0.5) / 9007199254740992.0;
}

__AW_RANDOM unsigned __aw_mrg_bits(unsigned draw) { return (unsigned)(draw * 1.000000048662); }
__AW_RANDOM double __aw_mrg_uniform(unsigned draw) { return draw * 2.3283065498378288e-10; }

/* Two normal numbers from two uniform ones, by Box and Muller's method. */
__AW_RANDOM float2 __aw_normal_pair(float u, float v) {
    const float radius = sqrtf(-2 * logf(u));
    float2 point;
#ifdef __CUDA_ARCH__
    sincospif(2 * v, &point.x, &point.y);
#else
    point.x = sinf(6.2831853f * v), point.y = cosf(6.2831853f * v);
#endif
    point.x *= radius, point.y *= radius;
    return point;
}
__AW_RANDOM double2 __aw_normal_pair_double(double u, double v) {
    const double radius = sqrt(-2 * log(u));
    double2 point;
#ifdef __CUDA_ARCH__
    sincospi(2 * v, &point.x, &point.y);
#else
    point.x = sin(6.283185307179586 * v), point.y = cos(6.283185307179586 * v);
#endif
    point.x *= radius, point.y *= radius;
    return point;
}

/* A Poisson number from two uniform ones, or -1 if it needs two others. Small means invert the
 * distribution; large ones use Hoermann's transformed rejection (1993). */
__AW_RANDOM_LARGE double __aw_try_poisson(double mean, double u, double v) {
    if (!(mean >= 10)) {
        double count = 0;
        for (double chance = exp(-mean); u > chance; chance *= mean / ++count) {
            if (chance == 0) return -1;
            u -= chance;
        }
        return count;
    }
    const double b = 0.931 + 2.53 * sqrt(mean), a = -0.059 + 0.02483 * b;
    const double edge = 0.5 - fabs(u - 0.5);
    const double count = floor((2 * a / edge + b) * (u - 0.5) + mean + 0.43);
    if (edge >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) return fmin(count, 4294967295.0);
    if (count < 0 || (edge < 0.013 && v > edge)) return -1;
    const double hat = (1.1239 + 1.1328 / (b - 3.4)) / (a / (edge * edge) + b);
    if (log(v * hat) > count * log(mean) - mean - lgamma(count + 1)) return -1;
    return fmin(count, 4294967295.0);
}

/* The three pseudorandom generators, in C, for both curand_kernel.h and the host library. The
 * states have cuRAND's layout, and a seed gives cuRAND's stream. */
#pragma once

#include <anywarp/random/jumps.h>
#include <vector_types.h>

#define __AW_RANDOM static __host__ __device__ __AW_INLINE
#if defined(__CUDA__) && defined(__clang__)
#define __AW_RANDOM_LARGE static __host__ __device__ __inline__ __attribute__((nodebug, noinline))
#define __AW_ROLLED _Pragma("nounroll")
#else
#define __AW_RANDOM_LARGE __AW_RANDOM
#define __AW_ROLLED
#endif

/* Box and Muller's method makes normal numbers in pairs: the second waits here. */
#define __AW_SPARE_NORMALS                                                                         \
    int boxmuller_flag, boxmuller_flag_double;                                                     \
    float boxmuller_extra;                                                                         \
    double boxmuller_extra_double;

/* XORWOW: Marsaglia, "Xorshift RNGs", 2003. Subsequences are 2^67 steps apart. */

typedef struct curandStateXORWOW {
    unsigned d, v[5];
    __AW_SPARE_NORMALS
} curandStateXORWOW_t;

enum { __aw_xorwow_increment = 362437, __aw_xorwow_subsequence = 67 };

__AW_RANDOM void __aw_xorshift(unsigned v[5]) {
    const unsigned t = v[0] ^ v[0] >> 2;
    v[0] = v[1], v[1] = v[2], v[2] = v[3], v[3] = v[4];
    v[4] ^= v[4] << 4 ^ t ^ t << 1;
}

__AW_RANDOM unsigned __aw_xorwow_next(curandStateXORWOW_t *state) {
    __aw_xorshift(state->v);
    return state->v[4] + (state->d += __aw_xorwow_increment);
}

/* Skips count * 2^scale steps. A jump is a polynomial in the step, so it is the sum of some of the
 * next 160 states (Haramoto and others, 2008). Which ones is the same for all of a warp's lanes. */
__AW_RANDOM void __aw_xorwow_skip(curandStateXORWOW_t *state, unsigned long long count, int scale) {
    static const unsigned jumps[][5] = {__AW_XORWOW_JUMPS};
    if (scale == 0) state->d += (unsigned)count * __aw_xorwow_increment;
    __AW_ROLLED for (; count; count >>= 1, scale++) {
        if (!(count & 1)) continue;
        unsigned sum[5] = {0, 0, 0, 0, 0}, terms[5];
        for (int i = 0; i < 5; i++) terms[i] = jumps[scale][i];
        /* Five steps bring each word of the state back to its register. */
        __AW_ROLLED for (int bit = 0; bit < 32; bit++) {
            for (int step = 0; step < 5; step++) {
                for (int i = 0; i < 5; i++) sum[i] ^= state->v[i] & -(terms[step] >> bit & 1);
                __aw_xorshift(state->v);
            }
        }
        for (int i = 0; i < 5; i++) state->v[i] = sum[i];
    }
}

__AW_RANDOM curandStateXORWOW_t __aw_xorwow_seeded(unsigned long long seed) {
    const unsigned low = 1099087573u * ((unsigned)seed ^ 0xaad26b49u);
    const unsigned high = 2591861531u * ((unsigned)(seed >> 32) ^ 0xf7dcefddu);
    const curandStateXORWOW_t state = {
        6615241 + low + high,
        {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
    return state;
}

/* Philox 4x32-10: Salmon and others, "Parallel random numbers: as easy as 1, 2, 3", 2011. The
 * counter's high half is the subsequence. */

typedef struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned STATE; /* the next word of the output */
    __AW_SPARE_NORMALS
} curandStatePhilox4_32_10_t;

__AW_RANDOM uint4 curand_Philox4x32_10(uint4 counter, uint2 key) {
    for (int round = 0; round < 10; round++, key.x += 0x9e3779b9u, key.y += 0xbb67ae85u) {
        const unsigned long long first = 0xd2511f53ull * counter.x;
        const unsigned long long second = 0xcd9e8d57ull * counter.z;
        const uint4 next = {(unsigned)(second >> 32) ^ counter.y ^ key.x, (unsigned)second,
                            (unsigned)(first >> 32) ^ counter.w ^ key.y, (unsigned)first};
        counter = next;
    }
    return counter;
}

/* Adds to the counter, and computes its output. */
__AW_RANDOM void __aw_philox_skip(curandStatePhilox4_32_10_t *state, unsigned long long blocks,
                                  unsigned long long subsequences) {
    const unsigned long long low = ((unsigned long long)state->ctr.y << 32 | state->ctr.x) + blocks;
    const unsigned long long high =
        ((unsigned long long)state->ctr.w << 32 | state->ctr.z) + subsequences + (low < blocks);
    const uint4 counter = {(unsigned)low, (unsigned)(low >> 32), (unsigned)high,
                           (unsigned)(high >> 32)};
    state->ctr = counter;
    state->output = curand_Philox4x32_10(counter, state->key);
}

__AW_RANDOM unsigned __aw_philox_next(curandStatePhilox4_32_10_t *state) {
    const uint4 block = state->output;
    const unsigned at = state->STATE;
    state->STATE = (at + 1) % 4;
    if (at == 3) __aw_philox_skip(state, 1, 0);
    return at == 0 ? block.x : at == 1 ? block.y : at == 2 ? block.z : block.w;
}

/* It has no output until it skips. */
__AW_RANDOM curandStatePhilox4_32_10_t __aw_philox_seeded(unsigned long long seed) {
    const curandStatePhilox4_32_10_t state = {
        {0, 0, 0, 0}, {0, 0, 0, 0}, {(unsigned)seed, (unsigned)(seed >> 32)}};
    return state;
}

/* MRG32k3a: L'Ecuyer, "Good parameters and implementations for combined multiple recursive random
 * number generators", 1999. Subsequences are 2^76 steps apart, and sequences 2^127. */

typedef struct curandStateMRG32k3a {
    unsigned s1[3], s2[3];
    __AW_SPARE_NORMALS
} curandStateMRG32k3a_t;

/* Each modulus is 2^32 less its gap. */
enum { __aw_mrg_gap1 = 209, __aw_mrg_gap2 = 22853 };
enum __aw_mrg_stride { __aw_mrg_step, __aw_mrg_subsequence, __aw_mrg_sequence };

/* Replacing 2^32 by the gap needs no division. The result is below 2^48. */
__AW_RANDOM unsigned long long __aw_mrg_fold(unsigned long long x, unsigned gap) {
    return (x >> 32) * gap + (unsigned)x;
}
__AW_RANDOM unsigned __aw_mrg_reduce(unsigned long long x, unsigned gap) {
    x = __aw_mrg_fold(__aw_mrg_fold(x, gap), gap);
    return (unsigned)(x >= -gap ? x + gap : x);
}

/* From 1 to the first modulus. */
__AW_RANDOM unsigned __aw_mrg_next(curandStateMRG32k3a_t *state) {
    const unsigned m1 = -(unsigned)__aw_mrg_gap1, m2 = -(unsigned)__aw_mrg_gap2;
    unsigned *a = state->s1, *b = state->s2;
    const unsigned x = __aw_mrg_reduce(1403580ull * a[1] + 810728ull * (m1 - a[0]), __aw_mrg_gap1);
    const unsigned y = __aw_mrg_reduce(527612ull * b[2] + 1370589ull * (m2 - b[0]), __aw_mrg_gap2);
    a[0] = a[1], a[1] = a[2], a[2] = x;
    b[0] = b[1], b[1] = b[2], b[2] = y;
    return x > y ? x - y : x - y + m1;
}

/* Multiplies a column, whose elements are `pitch` apart, by a 3x3 matrix. */
__AW_RANDOM void __aw_mrg_multiply(const unsigned matrix[9], unsigned *column, int pitch,
                                   unsigned gap) {
    unsigned long long sums[3] = {0, 0, 0};
    for (int i = 0; i < 9; i++)
        sums[i / 3] += __aw_mrg_fold((unsigned long long)matrix[i] * column[i % 3 * pitch], gap);
    for (int i = 0; i < 3; i++) column[i * pitch] = __aw_mrg_reduce(sums[i], gap);
}

__AW_RANDOM_LARGE uint4 __aw_mrg_jump(uint4 start, const unsigned stride[9],
                                      unsigned long long count, unsigned gap) {
    unsigned values[3] = {start.x, start.y, start.z}, power[9], before[9];
    for (int i = 0; i < 9; i++) power[i] = stride[i];
    __AW_ROLLED for (; count; count >>= 1) {
        if (count & 1) __aw_mrg_multiply(power, values, 1, gap);
        if (count == 1) break;
        for (int i = 0; i < 9; i++) before[i] = power[i];
        for (int i = 0; i < 3; i++) __aw_mrg_multiply(before, power + i, 3, gap);
    }
    const uint4 end = {values[0], values[1], values[2], 0};
    return end;
}

__AW_RANDOM void __aw_mrg_skip(curandStateMRG32k3a_t *state, unsigned long long count,
                               enum __aw_mrg_stride stride) {
    static const unsigned jumps[][2][9] = {__AW_MRG_JUMPS};
    for (int i = 0; i < 2; i++) {
        unsigned *values = i ? state->s2 : state->s1;
        const uint4 start = {values[0], values[1], values[2], 0};
        const uint4 end =
            __aw_mrg_jump(start, jumps[stride][i], count, i ? __aw_mrg_gap2 : __aw_mrg_gap1);
        values[0] = end.x, values[1] = end.y, values[2] = end.z;
    }
}

__AW_RANDOM curandStateMRG32k3a_t __aw_mrg_seeded(unsigned long long seed) {
    const unsigned long long low = 12345ull * (seed ? (unsigned)seed ^ 0x55555555u : 1);
    const unsigned long long high = 12345ull * (seed ? (unsigned)(seed >> 32) ^ 0xaaaaaaaau : 1);
    curandStateMRG32k3a_t state = {{0, 0, 0}, {0, 0, 0}};
    for (int i = 0; i < 3; i++) {
        state.s1[i] = __aw_mrg_reduce(i == 1 ? high : low, __aw_mrg_gap1);
        state.s2[i] = __aw_mrg_reduce(i == 1 ? low : high, __aw_mrg_gap2);
    }
    return state;
}

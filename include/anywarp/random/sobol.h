// Sobol's quasirandom sequence in one dimension, in Gray code order (Antonov and Saleev, 1979).
// Part of curand_kernel.h.
#pragma once

namespace __aw_random {
// The middle of the interval that the leading bits select.
__AW_RANDOM float sobol_uniform(unsigned x) { return _curand_uniform(x); }
__AW_RANDOM float sobol_uniform(unsigned long long x) { return _curand_uniform(unsigned(x >> 32)); }
__AW_RANDOM double sobol_uniform_double(unsigned x) { return _curand_uniform_double(x); }
__AW_RANDOM double sobol_uniform_double(unsigned long long x) {
    return (double(x >> 11) + 0.5) / 9007199254740992.0;
}

// The least count whose Poisson distribution function reaches `chance`. One point must give one
// number, so there can be no rejection. The search starts where the chances begin to matter.
template <int = 0> __AW_RANDOM_LARGE unsigned poisson_quantile(double chance, double mean) {
    double count = fmax(floor(mean - 9 * sqrt(mean)), 0.0);
    double term = exp(count == 0 ? -mean : count * log(mean) - mean - lgamma(count + 1));
    for (; chance > term && (count < mean || term > 1e-18); term *= mean / ++count) chance -= term;
    return unsigned(fmin(count, 4294967295.0));
}
} // namespace __aw_random

// The quantile of the nearer tail, so that both tails are as fine.
#define __AW_SOBOL_NORMAL(_State, _Int, _Real, d, quantile, ...)                                   \
    __AW_RANDOM _Real curand_normal##d(_State *state) {                                            \
        const _Int bits = curand(state), x = bits > ~bits ? ~bits : bits;                          \
        const _Real below = quantile(__VA_ARGS__);                                                 \
        return bits > ~bits ? -below : below;                                                      \
    }                                                                                              \
    __AW_RANDOM _Real curand_log_normal##d(_State *state, _Real mean, _Real deviation) {           \
        return __aw_random::log_normal(curand_normal##d(state), mean, deviation);                  \
    }

#define __AW_SOBOL(_State, _Int, bits)                                                             \
    typedef struct _State {                                                                        \
        _Int i, x, c; /* the index, its point, and the scramble that the first point has */        \
        _Int direction_vectors[bits];                                                              \
    } _State##_t;                                                                                  \
    __AW_RANDOM _Int curand(_State *state) {                                                       \
        const _Int point = state->x;                                                               \
        state->x ^= state->direction_vectors[__builtin_ctzll(++state->i | 1ull << (bits - 1))];    \
        return point;                                                                              \
    }                                                                                              \
    __AW_RANDOM void skipahead(_Int count, _State *state) {                                        \
        state->i += count;                                                                         \
        state->x = state->c;                                                                       \
        for (_Int gray = state->i ^ state->i >> 1; gray; gray &= gray - 1)                         \
            state->x ^= state->direction_vectors[__builtin_ctzll(gray)];                           \
    }                                                                                              \
    __AW_RANDOM void curand_init(const _Int *vectors, _Int scramble, _Int offset, _State *state) { \
        state->i = 0, state->c = scramble;                                                         \
        for (int k = 0; k < bits; k++) state->direction_vectors[k] = vectors[k];                   \
        skipahead(offset, state);                                                                  \
    }                                                                                              \
    __AW_RANDOM void curand_init(const _Int *vectors, _Int offset, _State *state) {                \
        curand_init(vectors, 0, offset, state);                                                    \
    }                                                                                              \
    __AW_RANDOM float curand_uniform(_State *state) {                                              \
        return __aw_random::sobol_uniform(curand(state));                                          \
    }                                                                                              \
    __AW_RANDOM double curand_uniform_double(_State *state) {                                      \
        return __aw_random::sobol_uniform_double(curand(state));                                   \
    }                                                                                              \
    __AW_RANDOM unsigned curand_poisson(_State *state, double mean) {                              \
        return __aw_random::poisson_quantile(curand_uniform_double(state), mean);                  \
    }                                                                                              \
    __AW_SOBOL_NORMALS(_State, _Int)

// A host compiler has no normcdfinv.
#ifdef __CUDACC__
#define __AW_SOBOL_NORMALS(_State, _Int)                                                           \
    __AW_SOBOL_NORMAL(_State, _Int, float, , normcdfinvf, __aw_random::sobol_uniform(x))           \
    __AW_SOBOL_NORMAL(_State, _Int, double, _double, normcdfinv,                                   \
                      sizeof x == 4 ? (x + 0.5) / 4294967296.0                                     \
                                    : __aw_random::sobol_uniform_double(x))
#else
#define __AW_SOBOL_NORMALS(_State, _Int)
#endif

__AW_SOBOL(curandStateSobol32, unsigned, 32)
__AW_SOBOL(curandStateScrambledSobol32, unsigned, 32)
__AW_SOBOL(curandStateSobol64, unsigned long long, 64)
__AW_SOBOL(curandStateScrambledSobol64, unsigned long long, 64)

#undef __AW_SOBOL
#undef __AW_SOBOL_NORMALS
#undef __AW_SOBOL_NORMAL

// cuRAND's device API: each thread keeps the state of a generator. It also works on the host.
#ifndef CURAND_KERNEL_H_
#define CURAND_KERNEL_H_
#pragma GCC system_header

#include <anywarp/random/distributions.h>
#include <curand.h>

typedef curandStateXORWOW_t curandState, curandState_t;

__AW_RANDOM unsigned curand(curandStateXORWOW_t *state) { return __aw_xorwow_next(state); }
__AW_RANDOM void skipahead(unsigned long long count, curandStateXORWOW_t *state) {
    __aw_xorwow_skip(state, count, 0);
}
__AW_RANDOM void skipahead_sequence(unsigned long long count, curandStateXORWOW_t *state) {
    __aw_xorwow_skip(state, count, __aw_xorwow_subsequence);
}
__AW_RANDOM void curand_init(unsigned long long seed, unsigned long long subsequence,
                             unsigned long long offset, curandStateXORWOW_t *state) {
    curandStateXORWOW_t fresh = __aw_xorwow_seeded(seed);
    skipahead_sequence(subsequence, &fresh);
    skipahead(offset, &fresh);
    *state = fresh;
}

__AW_RANDOM unsigned curand(curandStatePhilox4_32_10_t *state) { return __aw_philox_next(state); }
__AW_RANDOM uint4 curand4(curandStatePhilox4_32_10_t *state) {
    const uint4 a = state->output;
    __aw_philox_skip(state, 1, 0);
    const uint4 b = state->output;
    switch (state->STATE) {
    case 1: return {a.y, a.z, a.w, b.x};
    case 2: return {a.z, a.w, b.x, b.y};
    case 3: return {a.w, b.x, b.y, b.z};
    default: return a;
    }
}
__AW_RANDOM void skipahead(unsigned long long count, curandStatePhilox4_32_10_t *state) {
    const unsigned words = state->STATE + count % 4;
    state->STATE = words % 4;
    __aw_philox_skip(state, count / 4 + words / 4, 0);
}
__AW_RANDOM void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10_t *state) {
    __aw_philox_skip(state, 0, count);
}
__AW_RANDOM void curand_init(unsigned long long seed, unsigned long long subsequence,
                             unsigned long long offset, curandStatePhilox4_32_10_t *state) {
    *state = __aw_philox_seeded(seed);
    state->STATE = offset % 4;
    __aw_philox_skip(state, offset / 4, subsequence);
}

__AW_RANDOM unsigned curand(curandStateMRG32k3a_t *state) {
    return __aw_mrg_bits(__aw_mrg_next(state));
}
__AW_RANDOM void skipahead(unsigned long long count, curandStateMRG32k3a_t *state) {
    __aw_mrg_skip(state, count, __aw_mrg_step);
}
__AW_RANDOM void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a_t *state) {
    __aw_mrg_skip(state, count, __aw_mrg_subsequence);
}
__AW_RANDOM void skipahead_sequence(unsigned long long count, curandStateMRG32k3a_t *state) {
    __aw_mrg_skip(state, count, __aw_mrg_sequence);
}
__AW_RANDOM void curand_init(unsigned long long seed, unsigned long long subsequence,
                             unsigned long long offset, curandStateMRG32k3a_t *state) {
    curandStateMRG32k3a_t fresh = __aw_mrg_seeded(seed);
    skipahead_subsequence(subsequence, &fresh);
    skipahead(offset, &fresh);
    *state = fresh;
}

namespace __aw_random {
__AW_RANDOM float uniform(curandStateMRG32k3a_t *state) {
    return float(__aw_mrg_uniform(__aw_mrg_next(state)));
}
template <class _State> __AW_RANDOM float uniform(_State *state) {
    return _curand_uniform(curand(state));
}
__AW_RANDOM double fine_uniform(curandStateMRG32k3a_t *state) {
    return __aw_mrg_uniform(__aw_mrg_next(state));
}
template <class _State> __AW_RANDOM double fine_uniform(_State *state) {
    const unsigned low = curand(state);
    return _curand_uniform_double_hq(low, curand(state));
}
__AW_RANDOM float log_normal(float x, float mean, float deviation) {
    return expf(mean + deviation * x);
}
__AW_RANDOM double log_normal(double x, double mean, double deviation) {
    return exp(mean + deviation * x);
}
} // namespace __aw_random

// Returns one of a new pair, or the one that a call with the same `kind` left.
#define __AW_ONE_OF_PAIR(d, kind, new_pair)                                                        \
    if (state->boxmuller_flag##d == kind)                                                          \
        return state->boxmuller_flag##d = 0, state->boxmuller_extra##d;                            \
    const auto pair = new_pair;                                                                    \
    state->boxmuller_flag##d = kind, state->boxmuller_extra##d = pair.y;                           \
    return pair.x;
// `d` is empty for float, and _double for double.
#define __AW_NORMALS(_State, _Real, d, uniform)                                                    \
    __AW_RANDOM _Real##2 curand_normal2##d(_State *state) {                                        \
        const _Real first = __aw_random::uniform(state);                                           \
        return __aw_normal_pair##d(first, __aw_random::uniform(state));                            \
    }                                                                                              \
    __AW_RANDOM _Real##2 curand_log_normal2##d(_State *state, _Real mean, _Real deviation) {       \
        const _Real##2 pair = curand_normal2##d(state);                                            \
        return {__aw_random::log_normal(pair.x, mean, deviation),                                  \
                __aw_random::log_normal(pair.y, mean, deviation)};                                 \
    }                                                                                              \
    __AW_RANDOM _Real curand_normal##d(_State *state){__AW_ONE_OF_PAIR(                            \
        d, 1, curand_normal2##d(state))} __AW_RANDOM _Real curand_log_normal##d(_State *state,     \
                                                                                _Real mean,        \
                                                                                _Real deviation) { \
        __AW_ONE_OF_PAIR(d, 2, curand_log_normal2##d(state, mean, deviation))                      \
    }
#define __AW_DISTRIBUTIONS(_State)                                                                 \
    __AW_NORMALS(_State, float, , uniform)                                                         \
    __AW_NORMALS(_State, double, _double, fine_uniform)                                            \
    __AW_RANDOM float curand_uniform(_State *state) { return __aw_random::uniform(state); }        \
    __AW_RANDOM unsigned curand_poisson(_State *state, double mean) {                              \
        for (;;) {                                                                                 \
            const double first = curand_uniform_double(state);                                     \
            const double count = __aw_try_poisson(mean, first, curand_uniform_double(state));      \
            if (count >= 0) return unsigned(count);                                                \
        }                                                                                          \
    }                                                                                              \
    __AW_RANDOM unsigned curand_discrete(_State *state, curandDiscreteDistribution_t poisson) {    \
        double mean;                                                                               \
        __builtin_memcpy(&mean, &poisson, sizeof mean);                                            \
        return curand_poisson(state, mean);                                                        \
    }

__AW_RANDOM double curand_uniform_double(curandStateXORWOW_t *state) {
    return __aw_random::fine_uniform(state);
}
__AW_RANDOM double curand_uniform_double(curandStateMRG32k3a_t *state) {
    return __aw_random::fine_uniform(state);
}
__AW_RANDOM double curand_uniform_double(curandStatePhilox4_32_10_t *state) {
    return _curand_uniform_double(curand(state));
}
__AW_DISTRIBUTIONS(curandStateXORWOW_t)
__AW_DISTRIBUTIONS(curandStateMRG32k3a_t)
__AW_DISTRIBUTIONS(curandStatePhilox4_32_10_t)

// Philox makes four numbers at once.
__AW_RANDOM float4 curand_uniform4(curandStatePhilox4_32_10_t *state) {
    const uint4 v = curand4(state);
    return {_curand_uniform(v.x), _curand_uniform(v.y), _curand_uniform(v.z), _curand_uniform(v.w)};
}
__AW_RANDOM double2 curand_uniform2_double(curandStatePhilox4_32_10_t *state) {
    const uint4 v = curand4(state);
    return {_curand_uniform_double_hq(v.x, v.y), _curand_uniform_double_hq(v.z, v.w)};
}
__AW_RANDOM float4 curand_normal4(curandStatePhilox4_32_10_t *state) {
    const float4 v = curand_uniform4(state);
    const float2 a = __aw_normal_pair(v.x, v.y), b = __aw_normal_pair(v.z, v.w);
    return {a.x, a.y, b.x, b.y};
}
__AW_RANDOM float4 curand_log_normal4(curandStatePhilox4_32_10_t *state, float mean,
                                      float deviation) {
    using __aw_random::log_normal;
    const float4 v = curand_normal4(state);
    return {log_normal(v.x, mean, deviation), log_normal(v.y, mean, deviation),
            log_normal(v.z, mean, deviation), log_normal(v.w, mean, deviation)};
}
#define __AW_TWO_PAIRS(pair)                                                                       \
    {                                                                                              \
        const double2 a = pair, b = pair;                                                          \
        return {a.x, a.y, b.x, b.y};                                                               \
    }
// clang-format off
__AW_RANDOM double4 curand_uniform4_double(curandStatePhilox4_32_10_t *state)
    __AW_TWO_PAIRS(curand_uniform2_double(state))
__AW_RANDOM double4 curand_normal4_double(curandStatePhilox4_32_10_t *state)
    __AW_TWO_PAIRS(curand_normal2_double(state))
__AW_RANDOM double4 curand_log_normal4_double(curandStatePhilox4_32_10_t *state, double mean,
                                              double deviation)
    __AW_TWO_PAIRS(curand_log_normal2_double(state, mean, deviation))
    // clang-format on
    __AW_RANDOM uint4 curand_poisson4(curandStatePhilox4_32_10_t *state, double mean) {
    return {curand_poisson(state, mean), curand_poisson(state, mean), curand_poisson(state, mean),
            curand_poisson(state, mean)};
}
__AW_RANDOM uint4 curand_discrete4(curandStatePhilox4_32_10_t *state,
                                   curandDiscreteDistribution_t poisson) {
    return {curand_discrete(state, poisson), curand_discrete(state, poisson),
            curand_discrete(state, poisson), curand_discrete(state, poisson)};
}

#include <anywarp/random/sobol.h>

#undef __AW_TWO_PAIRS
#undef __AW_DISTRIBUTIONS
#undef __AW_ONE_OF_PAIR
#undef __AW_NORMALS

#endif

#include "rand/fill.h"

#include "anywarp/random/distributions.h"
#include "driver/extensions.h"

enum { LANES_PER_TASK = 256 };

// The integers of one lane, or of one unit of Philox.
typedef struct Source {
    Engine engine;
    Lane *lane;
    curandStatePhilox4_32_10_t *philox;
} Source;

static inline unsigned draw_bits(Source *source) {
    switch (source->engine) {
    case ENGINE_XORWOW: return __aw_xorwow_next(&source->lane->xorwow);
    case ENGINE_MRG: return __aw_mrg_bits(__aw_mrg_next(&source->lane->mrg));
    default: {
        // A unit seldom needs the block after its last, so that one is not computed ahead.
        curandStatePhilox4_32_10_t *philox = source->philox;
        if (philox->STATE == 4) philox->STATE = 0, __aw_philox_skip(philox, 1, 0);
        const unsigned words[] = {philox->output.x, philox->output.y, philox->output.z,
                                  philox->output.w};
        return words[philox->STATE++];
    }
    }
}

static inline double draw_double(Source *source) {
    if (source->engine == ENGINE_MRG) return __aw_mrg_uniform(__aw_mrg_next(&source->lane->mrg));
    unsigned low = draw_bits(source);
    return _curand_uniform_double_hq(low, draw_bits(source));
}

static inline float draw_float(Source *source) {
    if (source->engine == ENGINE_MRG) return (float)draw_double(source);
    return _curand_uniform(draw_bits(source));
}

static unsigned draw_poisson(Source *source, double mean) {
    for (;;) {
        double first = draw_double(source);
        double count = __aw_try_poisson(mean, first, draw_double(source));
        if (count >= 0) return (unsigned)count;
    }
}

static bool is_normal(Distribution distribution) {
    return distribution == DISTRIBUTION_NORMAL || distribution == DISTRIBUTION_LOG_NORMAL;
}

static inline void put_integer(const Request *request, size_t at, unsigned value) {
    if (at < request->count) ((unsigned *)request->out)[at] = value;
}

static void put_normal_pair(const Request *request, size_t at, Source *source) {
    double2 pair;
    if (request->is_double) {
        double first = draw_double(source);
        pair = __aw_normal_pair_double(first, draw_double(source));
    } else {
        float first = draw_float(source);
        float2 single = __aw_normal_pair(first, draw_float(source));
        pair = (double2){single.x, single.y};
    }
    put_real(request, at, shape_normal(request, pair.x));
    put_real(request, at + 1, shape_normal(request, pair.y));
}

// Writes one number, or a pair of normal ones.
__attribute__((always_inline)) static inline void put(const Request *request, size_t at,
                                                      Source *source) {
    switch (request->distribution) {
    case DISTRIBUTION_BITS: put_integer(request, at, draw_bits(source)); break;
    case DISTRIBUTION_UNIFORM:
        put_real(request, at, request->is_double ? draw_double(source) : draw_float(source));
        break;
    case DISTRIBUTION_POISSON: put_integer(request, at, draw_poisson(source, request->mean)); break;
    default: put_normal_pair(request, at, source); break;
    }
}

size_t numbers_per_offset(Engine engine, Distribution distribution) {
    return engine != ENGINE_PHILOX && is_normal(distribution) ? 2 : 1;
}

// A unit that the array ends in is left to be drawn again, for the next call to finish.
static void put_philox_unit(const Request *request, size_t at, uint64_t seed, size_t index,
                            Lane *lane) {
    curandStatePhilox4_32_10_t state = __aw_philox_seeded(seed);
    Source source = {ENGINE_PHILOX, lane, &state};
    __aw_philox_skip(&state, lane->philox_blocks, index);
    for (size_t i = 0; i < PHILOX_UNIT; i += is_normal(request->distribution) ? 2 : 1)
        put(request, at + i, &source);
    if (at + PHILOX_UNIT <= request->count)
        lane->philox_blocks = ((uint64_t)state.ctr.y << 32 | state.ctr.x) + 1;
}

static void skip_steps(Engine engine, Lane *lane, uint64_t count) {
    if (engine == ENGINE_XORWOW)
        __aw_xorwow_skip(&lane->xorwow, count, 0);
    else if (engine == ENGINE_MRG)
        __aw_mrg_skip(&lane->mrg, count, __aw_mrg_step);
    else
        lane->philox_blocks += count;
}

static void skip_subsequences(Engine engine, Lane *lane, uint64_t count) {
    if (engine == ENGINE_XORWOW)
        __aw_xorwow_skip(&lane->xorwow, count, __aw_xorwow_subsequence);
    else if (engine == ENGINE_MRG)
        __aw_mrg_skip(&lane->mrg, count, __aw_mrg_subsequence);
}

static uint64_t units_done(const Position *position) {
    return position->engine == ENGINE_PHILOX ? position->offset / PHILOX_UNIT : position->offset;
}

static void prepare_lanes(const Position *position, size_t first, size_t end) {
    const Engine engine = position->engine;
    const uint64_t done = units_done(position);
    Lane lane = {.philox_blocks = 0};
    if (engine == ENGINE_XORWOW)
        lane.xorwow = __aw_xorwow_seeded(position->seed);
    else if (engine == ENGINE_MRG)
        lane.mrg = __aw_mrg_seeded(position->seed);
    skip_steps(engine, &lane, done / position->lane_count);
    skip_subsequences(engine, &lane, first);
    for (size_t i = first; i < end; i++, skip_subsequences(engine, &lane, 1)) {
        position->lanes[i] = lane;
        if (i < done % position->lane_count) skip_steps(engine, &position->lanes[i], 1);
    }
}

static void fill_task(void *context, size_t task) {
    const Fill *fill = context;
    const Position position = fill->position;
    const Request request = fill->request;
    const size_t first = task * LANES_PER_TASK, end = first + LANES_PER_TASK;
    if (!position.lanes_ready) prepare_lanes(&position, first, end);

    // Units are counted from the start of the round in which the offset lies.
    const bool philox = position.engine == ENGINE_PHILOX;
    const size_t width =
        philox ? PHILOX_UNIT : numbers_per_offset(position.engine, request.distribution);
    const size_t skipped = philox ? position.offset % PHILOX_UNIT : 0;
    const size_t start = units_done(&position) % position.lane_count;
    const size_t stop = start + (skipped + request.count + width - 1) / width;
    for (size_t round = 0; round + first < stop; round += position.lane_count)
        for (size_t i = first; i < end && round + i < stop; i++) {
            if (round + i < start) continue;
            size_t at = (round + i - start) * width - skipped;
            if (philox)
                put_philox_unit(&request, at, position.seed, i, &position.lanes[i]);
            else
                put(&request, at, &(Source){position.engine, &position.lanes[i]});
        }
}

void fill_numbers(const Fill *fill, bool parallel) {
    size_t tasks = fill->position.lane_count / LANES_PER_TASK;
    if (parallel)
        anywarp_parallel_for(tasks, fill_task, (void *)fill);
    else
        for (size_t i = 0; i < tasks; i++) fill_task((void *)fill, i);
}

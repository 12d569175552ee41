// Fills arrays with random numbers, in the order that cuRAND's threads would write them.
//
// Output is dealt out in units, to a fixed number of lanes in turn, and lane k draws on subsequence
// k of the seed's stream. A unit is one number, a pair of normal ones, or for Philox four numbers.
#ifndef ANYWARP_RAND_FILL_H
#define ANYWARP_RAND_FILL_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "anywarp/random/engines.h"

enum { PHILOX_UNIT = 4 };

typedef enum Engine { ENGINE_XORWOW, ENGINE_MRG, ENGINE_PHILOX } Engine;

typedef enum Distribution {
    DISTRIBUTION_BITS,
    DISTRIBUTION_UNIFORM,
    DISTRIBUTION_NORMAL,
    DISTRIBUTION_LOG_NORMAL,
    DISTRIBUTION_POISSON,
} Distribution;

typedef union Lane {
    curandStateXORWOW_t xorwow;
    curandStateMRG32k3a_t mrg;
    uint64_t philox_blocks;
} Lane;

// Where a generator stands.
typedef struct Position {
    Engine engine;
    uint64_t seed;
    uint64_t offset; // in units; for Philox, in numbers
    uint32_t lane_count;
    Lane *lanes;
    bool lanes_ready; // otherwise they must be computed from the seed and the offset
} Position;

typedef struct Request {
    Distribution distribution;
    bool is_double;
    void *out;
    size_t count;
    double mean, deviation;
} Request;

// Drops a number that falls outside the array.
static inline void put_real(const Request *request, size_t at, double value) {
    if (at >= request->count) return;
    if (request->is_double)
        ((double *)request->out)[at] = value;
    else
        ((float *)request->out)[at] = (float)value;
}

// From a standard normal number to the normal or log-normal one that was asked for.
static inline double shape_normal(const Request *request, double z) {
    double value = request->mean + request->deviation * z;
    return request->distribution == DISTRIBUTION_NORMAL ? value : exp(value);
}

typedef struct Fill {
    Position position;
    Request request;
} Fill;

// How many numbers a step of the offset stands for.
size_t numbers_per_offset(Engine engine, Distribution distribution);

// Takes a Fill, and updates its lanes. Uses the worker pool if `parallel`.
void fill_numbers(const Fill *fill, bool parallel);

#endif

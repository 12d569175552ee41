// The counters of a launch, a kernel or a source line.
#ifndef ANYWARP_PROF_COUNTERS_H
#define ANYWARP_PROF_COUNTERS_H

#include <stdint.h>

typedef struct Counters {
#define COUNTER(name, meaning) uint64_t name;
#include "prof/counters.def"
} Counters;

static inline void counters_add(Counters *sum, const Counters *more) {
#define COUNTER(name, meaning) sum->name += more->name;
#include "prof/counters.def"
}

#endif

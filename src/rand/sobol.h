// Sobol's quasirandom sequences. The first two dimensions have only one set of direction numbers.
// For the others cuRAND has Joe and Kuo's table, where we draw them at random.
#ifndef ANYWARP_RAND_SOBOL_H
#define ANYWARP_RAND_SOBOL_H

#include <curand.h>

#include "rand/fill.h"

enum { SOBOL_DIMENSIONS = 20000 };

typedef struct SobolTables {
    curandDirectionVectors64_t vectors64[SOBOL_DIMENSIONS];
    curandDirectionVectors32_t vectors32[SOBOL_DIMENSIONS];
    unsigned long long scrambles64[SOBOL_DIMENSIONS];
    unsigned scrambles32[SOBOL_DIMENSIONS];
} SobolTables;

// Computes at least so many dimensions, once. Null if there is no memory.
SobolTables *sobol_tables(unsigned dimensions);

typedef struct Sobol {
    unsigned dimensions; // 0 for a pseudorandom generator
    bool is_wide, is_scrambled;
} Sobol;

// All of a dimension's numbers come before the next one's.
typedef struct SobolFill {
    const SobolTables *tables;
    Sobol sobol;
    uint64_t offset;
    Request request;
} SobolFill;

void sobol_fill(const SobolFill *fill);

#endif

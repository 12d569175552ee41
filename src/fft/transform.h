// A batch of transforms on the CPU, as passes of one-dimensional transforms on the workers.
#ifndef ANYWARP_FFT_TRANSFORM_H
#define ANYWARP_FFT_TRANSFORM_H

#include "fft/fftw.h"

// Axis 0 is the batch. Axis 3 is the fastest, and the one that a real transform halves. A transform
// of lower rank has length 1 along the axes between.
enum { AXES = 4, LAST_AXIS = AXES - 1 };

typedef struct Array {
    void *data;
    int64_t steps[AXES]; // in elements of its own type
} Array;

typedef struct Transform {
    LineKind kind;
    bool is_double;
    int64_t lengths[AXES];
    Array in, out;
} Transform;

// Makes the plans that transform_run will need. False, after telling the user why, on failure.
bool transform_prepare(const Transform *transform);
// False, after telling the user why, if memory ran out and the output is incomplete.
bool transform_run(const Transform *transform);

#endif

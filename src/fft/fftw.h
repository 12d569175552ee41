// Transforms of one contiguous line, by a library with the FFTW3 interface, opened on first use.
#ifndef ANYWARP_FFT_FFTW_H
#define ANYWARP_FFT_FFTW_H

#include <stdbool.h>
#include <stdint.h>

// The alignment that a line must have.
#define LINE_ALIGNMENT 32

typedef enum LineKind { LINE_FORWARD, LINE_INVERSE, LINE_FROM_REAL, LINE_TO_REAL } LineKind;

typedef struct LineShape {
    int64_t length;
    LineKind kind;
    bool is_double;
} LineShape;

typedef struct LinePlan LinePlan;

// Plans are cached and shared. Null, after telling the user why, on failure.
LinePlan *line_plan_acquire(LineShape shape);
void line_plan_release(LinePlan *plan);

// The two lines do not overlap. Only LINE_TO_REAL changes its input.
void line_plan_run(const LinePlan *plan, void *in, void *out);

#endif

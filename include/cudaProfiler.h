// cuProfilerStart and cuProfilerStop. Our cuda.h declares every entry point, these included.
#ifndef ANYWARP_CUDA_DRIVER_PROFILER_H
#define ANYWARP_CUDA_DRIVER_PROFILER_H

#include "cuda.h"

typedef enum CUoutput_mode_enum { CU_OUT_KEY_VALUE_PAIR = 0, CU_OUT_CSV = 1 } CUoutput_mode;

#endif

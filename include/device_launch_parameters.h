/* The built-in variables. */
#ifndef __DEVICE_LAUNCH_PARAMETERS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__

#include "vector_types.h"

/* Plain objects, so that they copy, convert and bind to references like any other. The compiler
 * turns reads of them into special registers. They are weak because the host side of a
 * __host__ __device__ function may mention them. */
extern const __device__ uint3 threadIdx __attribute__((weak));
extern const __device__ uint3 blockIdx __attribute__((weak));
extern const __device__ dim3 blockDim __attribute__((weak));
extern const __device__ dim3 gridDim __attribute__((weak));

static const int warpSize __attribute__((unused)) = 32;

#endif

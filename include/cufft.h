// cuFFT: fast Fourier transforms. Inverse transforms are not normalised.
#ifndef _CUFFT_H_
#define _CUFFT_H_

#include <stddef.h>

#include "cuComplex.h"
#include "driver_types.h"
#include "library_types.h"

#define CUFFT_VER_MAJOR 12
#define CUFFT_VER_MINOR 0
#define CUFFT_VER_PATCH 0
#define CUFFT_VER_BUILD 0
#define CUFFT_VERSION 12000

#ifndef CUFFTAPI
#define CUFFTAPI
#endif

#define CUFFT_FORWARD (-1)
#define CUFFT_INVERSE 1
#define CUFFT_PLAN_NULL (-1)
#define MAX_CUFFT_ERROR 0x15

typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;

typedef enum cufftResult_t {
    CUFFT_SUCCESS = 0,
    CUFFT_INVALID_PLAN = 1,
    CUFFT_ALLOC_FAILED = 2,
    CUFFT_INVALID_TYPE = 3,
    CUFFT_INVALID_VALUE = 4,
    CUFFT_INTERNAL_ERROR = 5,
    CUFFT_EXEC_FAILED = 6,
    CUFFT_SETUP_FAILED = 7,
    CUFFT_INVALID_SIZE = 8,
    CUFFT_UNALIGNED_DATA = 9,
    CUFFT_INCOMPLETE_PARAMETER_LIST = 10,
    CUFFT_INVALID_DEVICE = 11,
    CUFFT_PARSE_ERROR = 12,
    CUFFT_NO_WORKSPACE = 13,
    CUFFT_NOT_IMPLEMENTED = 14,
    CUFFT_LICENSE_ERROR = 15,
    CUFFT_NOT_SUPPORTED = 16,
    CUFFT_MISSING_DEPENDENCY = 17,
    CUFFT_NVRTC_FAILURE = 18,
    CUFFT_NVJITLINK_FAILURE = 19,
    CUFFT_NVSHMEM_FAILURE = 20
} cufftResult;

typedef enum cufftType_t {
    CUFFT_C2C = 0x29,
    CUFFT_R2C = 0x2a,
    CUFFT_C2R = 0x2c,
    CUFFT_Z2Z = 0x69,
    CUFFT_D2Z = 0x6a,
    CUFFT_Z2D = 0x6c
} cufftType;

typedef enum cufftCompatibility_t {
    CUFFT_COMPATIBILITY_NATIVE = 0,
    CUFFT_COMPATIBILITY_FFTW_PADDING = 1,
    CUFFT_COMPATIBILITY_FFTW_ASYMMETRIC = 2,
    CUFFT_COMPATIBILITY_FFTW_ALL = 3
} cufftCompatibility;

#define CUFFT_COMPATIBILITY_DEFAULT CUFFT_COMPATIBILITY_FFTW_PADDING

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

// The ways to describe a transform. Sizes are given slowest dimension first.
#define ANYWARP_FFT_1d int nx, cufftType type, int batch
#define ANYWARP_FFT_2d int nx, int ny, cufftType type
#define ANYWARP_FFT_3d int nx, int ny, int nz, cufftType type
#define ANYWARP_FFT_MANY(Int)                                                                      \
    int rank, Int *n, Int *inembed, Int istride, Int idist, Int *onembed, Int ostride, Int odist,  \
        cufftType type, Int batch
#define ANYWARP_FFT_Many ANYWARP_FFT_MANY(int)

// cufftPlan1d, cufftMakePlan1d, cufftEstimate1d, cufftGetSize1d, and so on.
#define ANYWARP_FFT_PLANNERS(shape)                                                                \
    cufftResult cufftPlan##shape(cufftHandle *plan, ANYWARP_FFT_##shape);                          \
    cufftResult cufftMakePlan##shape(cufftHandle plan, ANYWARP_FFT_##shape, size_t *work_size);    \
    cufftResult cufftEstimate##shape(ANYWARP_FFT_##shape, size_t *work_size);                      \
    cufftResult cufftGetSize##shape(cufftHandle plan, ANYWARP_FFT_##shape, size_t *work_size);
ANYWARP_FFT_PLANNERS(1d)
ANYWARP_FFT_PLANNERS(2d)
ANYWARP_FFT_PLANNERS(3d)
ANYWARP_FFT_PLANNERS(Many)
cufftResult cufftMakePlanMany64(cufftHandle plan, ANYWARP_FFT_MANY(long long), size_t *work_size);
cufftResult cufftGetSizeMany64(cufftHandle plan, ANYWARP_FFT_MANY(long long), size_t *work_size);

cufftResult cufftCreate(cufftHandle *plan);
cufftResult cufftDestroy(cufftHandle plan);
cufftResult cufftGetSize(cufftHandle plan, size_t *work_size);
cufftResult cufftSetWorkArea(cufftHandle plan, void *work_area);
cufftResult cufftSetAutoAllocation(cufftHandle plan, int automatic);
cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream);
cufftResult cufftSetCompatibilityMode(cufftHandle plan, cufftCompatibility mode);

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex *in, cufftComplex *out, int direction);
cufftResult cufftExecR2C(cufftHandle plan, cufftReal *in, cufftComplex *out);
cufftResult cufftExecC2R(cufftHandle plan, cufftComplex *in, cufftReal *out);
cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex *in, cufftDoubleComplex *out,
                         int direction);
cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal *in, cufftDoubleComplex *out);
cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex *in, cufftDoubleReal *out);

cufftResult cufftGetVersion(int *version);
cufftResult cufftGetProperty(libraryPropertyType type, int *value);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif

// cuFFT's extensions: types chosen at run time, callbacks, and transforms over several GPUs.
#ifndef _CUFFTXT_H_
#define _CUFFTXT_H_

#include "cufft.h"

#define MAX_CUDA_DESCRIPTOR_GPUS 64

typedef enum cufftXtSubFormat_t {
    CUFFT_XT_FORMAT_INPUT = 0,
    CUFFT_XT_FORMAT_OUTPUT = 1,
    CUFFT_XT_FORMAT_INPLACE = 2,
    CUFFT_XT_FORMAT_INPLACE_SHUFFLED = 3,
    CUFFT_XT_FORMAT_1D_INPUT_SHUFFLED = 4,
    CUFFT_XT_FORMAT_DISTRIBUTED_INPUT = 5,
    CUFFT_XT_FORMAT_DISTRIBUTED_OUTPUT = 6,
    CUFFT_FORMAT_UNDEFINED = 7
} cufftXtSubFormat;

typedef enum cufftXtCopyType_t {
    CUFFT_COPY_HOST_TO_DEVICE = 0,
    CUFFT_COPY_DEVICE_TO_HOST = 1,
    CUFFT_COPY_DEVICE_TO_DEVICE = 2,
    CUFFT_COPY_UNDEFINED = 3
} cufftXtCopyType;

typedef enum cufftXtWorkAreaPolicy_t {
    CUFFT_WORKAREA_MINIMAL = 0,
    CUFFT_WORKAREA_USER = 1,
    CUFFT_WORKAREA_PERFORMANCE = 2
} cufftXtWorkAreaPolicy;

typedef enum cufftXtCallbackType_t {
    CUFFT_CB_LD_COMPLEX = 0,
    CUFFT_CB_LD_COMPLEX_DOUBLE = 1,
    CUFFT_CB_LD_REAL = 2,
    CUFFT_CB_LD_REAL_DOUBLE = 3,
    CUFFT_CB_ST_COMPLEX = 4,
    CUFFT_CB_ST_COMPLEX_DOUBLE = 5,
    CUFFT_CB_ST_REAL = 6,
    CUFFT_CB_ST_REAL_DOUBLE = 7,
    CUFFT_CB_UNDEFINED = 8
} cufftXtCallbackType;

typedef enum libFormat_t { LIB_FORMAT_CUFFT = 0, LIB_FORMAT_UNDEFINED = 1 } libFormat;

typedef struct cudaXtDesc_t {
    int version, nGPUs;
    int GPUs[MAX_CUDA_DESCRIPTOR_GPUS];
    void *data[MAX_CUDA_DESCRIPTOR_GPUS];
    size_t size[MAX_CUDA_DESCRIPTOR_GPUS];
    void *cudaXtState;
} cudaXtDesc;

typedef struct cudaLibXtDesc_t {
    int version;
    cudaXtDesc *descriptor;
    libFormat library;
    int subFormat;
    void *libDescriptor;
} cudaLibXtDesc;

#define ANYWARP_FFT_CALLBACKS(letter, Type)                                                        \
    typedef Type (*cufftCallbackLoad##letter)(void *in, size_t offset, void *context,              \
                                              void *shared);                                       \
    typedef void (*cufftCallbackStore##letter)(void *out, size_t offset, Type element,             \
                                               void *context, void *shared);
ANYWARP_FFT_CALLBACKS(C, cufftComplex)
ANYWARP_FFT_CALLBACKS(Z, cufftDoubleComplex)
ANYWARP_FFT_CALLBACKS(R, cufftReal)
ANYWARP_FFT_CALLBACKS(D, cufftDoubleReal)

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define ANYWARP_FFT_TYPED                                                                          \
    cufftHandle plan, int rank, long long *n, long long *inembed, long long istride,               \
        long long idist, cudaDataType input_type, long long *onembed, long long ostride,           \
        long long odist, cudaDataType output_type, long long batch, size_t *work_size,             \
        cudaDataType execution_type
cufftResult cufftXtMakePlanMany(ANYWARP_FFT_TYPED);
cufftResult cufftXtGetSizeMany(ANYWARP_FFT_TYPED);
cufftResult cufftXtExec(cufftHandle plan, void *in, void *out, int direction);
cufftResult cufftXtSetWorkAreaPolicy(cufftHandle plan, cufftXtWorkAreaPolicy policy,
                                     size_t *work_size);

// The rest need a GPU.
cufftResult cufftXtSetCallback(cufftHandle plan, void **functions, cufftXtCallbackType type,
                               void **contexts);
cufftResult cufftXtClearCallback(cufftHandle plan, cufftXtCallbackType type);
cufftResult cufftXtSetCallbackSharedSize(cufftHandle plan, cufftXtCallbackType type, size_t size);
cufftResult cufftXtSetGPUs(cufftHandle plan, int count, int *devices);
cufftResult cufftXtSetWorkArea(cufftHandle plan, void **work_areas);
cufftResult cufftXtMalloc(cufftHandle plan, cudaLibXtDesc **descriptor, cufftXtSubFormat format);
cufftResult cufftXtFree(cudaLibXtDesc *descriptor);
cufftResult cufftXtMemcpy(cufftHandle plan, void *to, void *from, cufftXtCopyType type);
#define ANYWARP_FFT_DESCRIPTORS cufftHandle plan, cudaLibXtDesc *in, cudaLibXtDesc *out
cufftResult cufftXtExecDescriptor(ANYWARP_FFT_DESCRIPTORS, int direction);
cufftResult cufftXtExecDescriptorC2C(ANYWARP_FFT_DESCRIPTORS, int direction);
cufftResult cufftXtExecDescriptorZ2Z(ANYWARP_FFT_DESCRIPTORS, int direction);
cufftResult cufftXtExecDescriptorR2C(ANYWARP_FFT_DESCRIPTORS);
cufftResult cufftXtExecDescriptorC2R(ANYWARP_FFT_DESCRIPTORS);
cufftResult cufftXtExecDescriptorD2Z(ANYWARP_FFT_DESCRIPTORS);
cufftResult cufftXtExecDescriptorZ2D(ANYWARP_FFT_DESCRIPTORS);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif

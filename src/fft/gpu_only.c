// Callbacks and transforms over several devices, which only NVIDIA's library provides.
#include "fft/plan.h"

#define GPU_ONLY(name, parameters, ...)                                                            \
    cufftResult name parameters {                                                                  \
        FORWARD(name, __VA_ARGS__);                                                                \
        return REFUSE(CUFFT_NOT_SUPPORTED, __func__, "not supported on the CPU");                  \
    }

GPU_ONLY(cufftXtSetCallback,
         (cufftHandle plan, void **functions, cufftXtCallbackType type, void **contexts), plan,
         functions, type, contexts)
GPU_ONLY(cufftXtClearCallback, (cufftHandle plan, cufftXtCallbackType type), plan, type)
GPU_ONLY(cufftXtSetCallbackSharedSize, (cufftHandle plan, cufftXtCallbackType type, size_t size),
         plan, type, size)
GPU_ONLY(cufftXtSetGPUs, (cufftHandle plan, int count, int *devices), plan, count, devices)
GPU_ONLY(cufftXtSetWorkArea, (cufftHandle plan, void **work_areas), plan, work_areas)
GPU_ONLY(cufftXtMalloc, (cufftHandle plan, cudaLibXtDesc **descriptor, cufftXtSubFormat format),
         plan, descriptor, format)
GPU_ONLY(cufftXtFree, (cudaLibXtDesc * descriptor), descriptor)
GPU_ONLY(cufftXtMemcpy, (cufftHandle plan, void *to, void *from, cufftXtCopyType type), plan, to,
         from, type)
GPU_ONLY(cufftXtExecDescriptor, (ANYWARP_FFT_DESCRIPTORS, int direction), plan, in, out, direction)
GPU_ONLY(cufftXtExecDescriptorC2C, (ANYWARP_FFT_DESCRIPTORS, int direction), plan, in, out,
         direction)
GPU_ONLY(cufftXtExecDescriptorZ2Z, (ANYWARP_FFT_DESCRIPTORS, int direction), plan, in, out,
         direction)
GPU_ONLY(cufftXtExecDescriptorR2C, (ANYWARP_FFT_DESCRIPTORS), plan, in, out)
GPU_ONLY(cufftXtExecDescriptorC2R, (ANYWARP_FFT_DESCRIPTORS), plan, in, out)
GPU_ONLY(cufftXtExecDescriptorD2Z, (ANYWARP_FFT_DESCRIPTORS), plan, in, out)
GPU_ONLY(cufftXtExecDescriptorZ2D, (ANYWARP_FFT_DESCRIPTORS), plan, in, out)

// surface<>, the file-scope surface reference of CUDA 11 and older.
#ifndef __CUDA_SURFACE_TYPES_H__
#define __CUDA_SURFACE_TYPES_H__

#include "channel_descriptor.h"
#include "surface_types.h"

#ifdef __cplusplus
#define __AW_SURFACE_REFERENCES
template <class T, int dim = cudaSurfaceType1D>
struct
#if defined(__clang__) && defined(__CUDA__)
    __attribute__((device_builtin_surface_type))
#endif
    surface : public surfaceReference {
    surface() { channelDesc = cudaCreateChannelDesc<T>(); }
    surface(struct cudaChannelFormatDesc format) { channelDesc = format; }
};
#endif

#endif

// Constructors for the structs that describe a 3D copy.
#ifndef __DRIVER_FUNCTIONS_H__
#define __DRIVER_FUNCTIONS_H__

#include "driver_types.h"

static __inline__ struct cudaPitchedPtr make_cudaPitchedPtr(void *ptr, size_t pitch, size_t xsize,
                                                            size_t ysize) {
    struct cudaPitchedPtr result = {ptr, pitch, xsize, ysize};
    return result;
}

static __inline__ struct cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
    struct cudaPos result = {x, y, z};
    return result;
}

static __inline__ struct cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
    struct cudaExtent result = {width, height, depth};
    return result;
}

#endif

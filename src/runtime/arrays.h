// Channel formats, and arrays.
#ifndef ANYWARP_RUNTIME_ARRAYS_H
#define ANYWARP_RUNTIME_ARRAYS_H

#include "runtime/status.h"

typedef struct cudaChannelFormatDesc Channels;

// The driver's way to say what Channels say.
typedef struct Format {
    CUarray_format type;
    unsigned count;
} Format;

Status format_of_channels(Format *format, const Channels *channels);
Channels channels_of_format(Format format);

static inline size_t channels_size(Channels channels) {
    return (channels.x + channels.y + channels.z + channels.w) / 8;
}

Status array_create(cudaArray_t *array, const Channels *channels, struct cudaExtent extent,
                    unsigned flags);
Status mipmap_create(cudaMipmappedArray_t *mipmap, const Channels *channels,
                     struct cudaExtent extent, unsigned levels, unsigned flags);
// Each answer is optional.
Status array_describe(Channels *channels, struct cudaExtent *extent, unsigned *flags,
                      cudaArray_const_t array);
Status mipmap_channels(Channels *channels, cudaMipmappedArray_const_t mipmap);
Status array_element_size(size_t *size, cudaArray_const_t array);

#endif

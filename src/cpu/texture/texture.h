// Arrays, and the descriptors that kernels read textures and surfaces through.
#ifndef ANYWARP_CPU_TEXTURE_TEXTURE_H
#define ANYWARP_CPU_TEXTURE_TEXTURE_H

#include "cpu/context.h"
#include "cpu/memory/range.h"
#include "jit/texture_abi.h"

typedef struct TexelFormat {
    TexelKind kind;
    unsigned channels, channel_bytes;
    bool always_normalized;
} TexelFormat;

CUresult texel_format(TexelFormat *texel, CUarray_format format, unsigned channels);
static inline size_t texel_bytes(TexelFormat format) {
    return format.channels * format.channel_bytes;
}

struct CUarray_st {
    Object object;
    CUDA_ARRAY3D_DESCRIPTOR descriptor;
    TexelFormat format;
    TextureLevel level;
    bool is_mipmap_level;
};

struct CUmipmappedArray_st {
    Object object;
    unsigned level_count;
    CUarray levels[TEXTURE_MAX_LEVELS];
};

CUresult array_check(CUarray array);
CUresult mipmap_check(CUmipmappedArray mipmap);
void arrays_destroy_all(CUcontext context);

// These leave the descriptor as it was if they fail. `view` may be null.
CUresult texture_describe(Texture *texture, const CUDA_RESOURCE_DESC *resource,
                          const CUDA_TEXTURE_DESC *sampling, const CUDA_RESOURCE_VIEW_DESC *view);
CUresult surface_describe(Texture *surface, CUarray array);

void textures_destroy_all(CUcontext context);
// Ends the texture and surface references of a module; or with none, those of the context.
void references_destroy_all(CUcontext context, CUmodule module);

#endif

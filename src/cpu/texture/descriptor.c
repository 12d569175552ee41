// From the API's descriptions of a texture to the one that compiled code reads.
#include <string.h>

#include "cpu/memory/allocation.h"
#include "cpu/texture/texture.h"

// A plain CPU device needs far less than a card, and asks only for what every card does.
static bool is_aligned_start(CUdeviceptr start) {
    const ArchLimits *limit = &devices.arch->limits;
    return start %
               (size_t)(devices.card ? limit->texture_alignment : limit->texture_pitch_alignment) ==
           0;
}

static CUresult set_linear(Texture *texture, TexelFormat *format,
                           const CUDA_RESOURCE_DESC *resource) {
    CUdeviceptr start = resource->res.linear.devPtr;
    TRY(texel_format(format, resource->res.linear.format, resource->res.linear.numChannels));
    size_t width = resource->res.linear.sizeInBytes / texel_bytes(*format);
    size_t most = (size_t)devices.arch->limits.textures->texture_1d_linear;
    if (width > most)
        return explain(CUDA_ERROR_INVALID_VALUE,
                       "a texture of %zu texels is too large: %s allows %zu over linear memory",
                       width, device_description(), most);
    REQUIRE(is_aligned_start(start) && range_kind(start, 1) > MEMORY_PAGEABLE);
    texture->levels[0] = (TextureLevel){start, .width = (uint32_t)width, .height = 1, .depth = 1};
    return CUDA_SUCCESS;
}

static CUresult set_pitched(Texture *texture, TexelFormat *format,
                            const CUDA_RESOURCE_DESC *resource) {
    CUdeviceptr start = resource->res.pitch2D.devPtr;
    size_t width = resource->res.pitch2D.width, height = resource->res.pitch2D.height,
           pitch = resource->res.pitch2D.pitchInBytes;
    TRY(texel_format(format, resource->res.pitch2D.format, resource->res.pitch2D.numChannels));
    const ArchLimits *limit = &devices.arch->limits;
    ArchExtent most = limit->textures->texture_2d_linear;
    if (width > (size_t)most.x || height > (size_t)most.y || pitch > (size_t)most.z)
        return explain(
            CUDA_ERROR_INVALID_VALUE,
            "a texture of %zux%zu with a pitch of %zu is too large: %s allows %dx%d and %d", width,
            height, pitch, device_description(), most.x, most.y, most.z);
    if (pitch % (size_t)limit->texture_pitch_alignment || !is_aligned_start(start))
        return explain(CUDA_ERROR_INVALID_VALUE,
                       "a 2D texture's pitch must be a multiple of %d and its address of %d; "
                       "allocate it with cudaMallocPitch",
                       limit->texture_pitch_alignment, limit->texture_alignment);
    REQUIRE(width && height && width * texel_bytes(*format) <= pitch &&
            range_kind(start, 1) > MEMORY_PAGEABLE);
    texture->levels[0] = (TextureLevel){start,           pitch * height,   (uint32_t)pitch,
                                        (uint32_t)width, (uint32_t)height, 1};
    return CUDA_SUCCESS;
}

// View formats count through 1, 2 and 4 channels for each of these.
static CUresult view_format(TexelFormat *format, CUresourceViewFormat view) {
    static const CUarray_format channel_formats[] = {
        CU_AD_FORMAT_UNSIGNED_INT8, CU_AD_FORMAT_SIGNED_INT8,    CU_AD_FORMAT_UNSIGNED_INT16,
        CU_AD_FORMAT_SIGNED_INT16,  CU_AD_FORMAT_UNSIGNED_INT32, CU_AD_FORMAT_SIGNED_INT32,
        CU_AD_FORMAT_HALF,          CU_AD_FORMAT_FLOAT};
    if (view == CU_RES_VIEW_FORMAT_NONE) return CUDA_SUCCESS;
    if ((unsigned)view > CU_RES_VIEW_FORMAT_FLOAT_4X32)
        return explain(CUDA_ERROR_NOT_SUPPORTED,
                       "the CPU device has no block-compressed texture views");
    size_t stored_bytes = texel_bytes(*format);
    TRY(texel_format(format, channel_formats[(view - 1) / 3], 1U << (view - 1) % 3));
    REQUIRE(texel_bytes(*format) == stored_bytes);
    return CUDA_SUCCESS;
}

static CUresult set_arrays(Texture *texture, TexelFormat *format, const CUarray *levels,
                           unsigned count, const CUDA_RESOURCE_VIEW_DESC *view) {
    *format = levels[0]->format;
    if (view) {
        TRY(view_format(format, view->format));
        REQUIRE(view->firstMipmapLevel <= view->lastMipmapLevel && view->lastMipmapLevel < count);
        levels += view->firstMipmapLevel;
        count = view->lastMipmapLevel - view->firstMipmapLevel + 1;
    }
    unsigned flags = levels[0]->descriptor.Flags,
             slices_per_layer = flags & CUDA_ARRAY3D_CUBEMAP ? 6 : 1;
    for (unsigned i = 0; i < count; i++) {
        TextureLevel *level = &texture->levels[i];
        *level = levels[i]->level;
        if (!view || !(flags & CUDA_ARRAY3D_LAYERED)) continue;
        REQUIRE(view->firstLayer <= view->lastLayer &&
                view->lastLayer < level->depth / slices_per_layer);
        level->data += view->firstLayer * slices_per_layer * level->slice_pitch;
        level->depth = (view->lastLayer - view->firstLayer + 1) * slices_per_layer;
    }
    texture->level_count = count;
    if (flags & CUDA_ARRAY3D_LAYERED) texture->flags |= TEXTURE_LAYERED;
    if (flags & CUDA_ARRAY3D_CUBEMAP) texture->flags |= TEXTURE_CUBEMAP;
    return CUDA_SUCCESS;
}

static CUresult set_levels(Texture *texture, TexelFormat *format,
                           const CUDA_RESOURCE_DESC *resource,
                           const CUDA_RESOURCE_VIEW_DESC *view) {
    texture->level_count = 1;
    switch (resource->resType) {
    case CU_RESOURCE_TYPE_ARRAY:
        TRY(array_check(resource->res.array.hArray));
        return set_arrays(texture, format, &resource->res.array.hArray, 1, view);
    case CU_RESOURCE_TYPE_MIPMAPPED_ARRAY: {
        CUmipmappedArray mipmap = resource->res.mipmap.hMipmappedArray;
        TRY(mipmap_check(mipmap));
        texture->flags |= TEXTURE_MIPMAPPED;
        return set_arrays(texture, format, mipmap->levels, mipmap->level_count, view);
    }
    case CU_RESOURCE_TYPE_LINEAR:
        return view ? CUDA_ERROR_INVALID_VALUE : set_linear(texture, format, resource);
    case CU_RESOURCE_TYPE_PITCH2D:
        return view ? CUDA_ERROR_INVALID_VALUE : set_pitched(texture, format, resource);
    }
    return CUDA_ERROR_INVALID_VALUE;
}

static CUresult set_resource(Texture *texture, const CUDA_RESOURCE_DESC *resource,
                             const CUDA_RESOURCE_VIEW_DESC *view) {
    REQUIRE(!resource->flags);
    TexelFormat format;
    TRY(set_levels(texture, &format, resource, view));
    texture->kind = format.kind;
    texture->channels = format.channels;
    texture->channel_bytes = format.channel_bytes;
    if (format.always_normalized) texture->flags &= ~(uint32_t)TEXTURE_READ_AS_INTEGER;
    return CUDA_SUCCESS;
}

static CUresult set_sampling(Texture *texture, const CUDA_TEXTURE_DESC *sampling) {
    REQUIRE((unsigned)(sampling->filterMode | sampling->mipmapFilterMode) <=
            CU_TR_FILTER_MODE_LINEAR);
    for (int axis = 0; axis < 3; axis++) {
        REQUIRE((unsigned)sampling->addressMode[axis] <= CU_TR_ADDRESS_MODE_BORDER);
        texture->address_mode[axis] = sampling->addressMode[axis];
    }
    texture->flags =
        (sampling->flags & CU_TRSF_NORMALIZED_COORDINATES ? TEXTURE_NORMALIZED_COORDINATES : 0) |
        (sampling->flags & CU_TRSF_READ_AS_INTEGER ? TEXTURE_READ_AS_INTEGER : 0) |
        (sampling->flags & CU_TRSF_SRGB ? TEXTURE_SRGB : 0) |
        (sampling->flags & CU_TRSF_SEAMLESS_CUBEMAP ? TEXTURE_SEAMLESS_CUBEMAP : 0) |
        (sampling->filterMode ? TEXTURE_LINEAR_FILTER : 0) |
        (sampling->mipmapFilterMode ? TEXTURE_LINEAR_MIPMAP_FILTER : 0);
    memcpy(texture->border, sampling->borderColor, sizeof texture->border);
    texture->level_bias = sampling->mipmapLevelBias;
    texture->min_level = sampling->minMipmapLevelClamp;
    texture->max_level = sampling->maxMipmapLevelClamp;
    texture->max_anisotropy = sampling->maxAnisotropy;
    return CUDA_SUCCESS;
}

CUresult texture_describe(Texture *texture, const CUDA_RESOURCE_DESC *resource,
                          const CUDA_TEXTURE_DESC *sampling, const CUDA_RESOURCE_VIEW_DESC *view) {
    REQUIRE(resource && sampling);
    Texture described = {0};
    TRY(set_sampling(&described, sampling));
    TRY(set_resource(&described, resource, view));
    return GIVE(texture, described);
}

CUresult surface_describe(Texture *surface, CUarray array) {
    TRY(array_check(array));
    // Today's cards do without the flag.
    if (!device_has(30) && !(array->descriptor.Flags & CUDA_ARRAY3D_SURFACE_LDST))
        return explain(CUDA_ERROR_INVALID_VALUE,
                       "on %s a surface's array must be created with cudaArraySurfaceLoadStore",
                       device_description());
    return texture_describe(surface,
                            &(CUDA_RESOURCE_DESC){CU_RESOURCE_TYPE_ARRAY, .res.array = {array}},
                            &(CUDA_TEXTURE_DESC){0}, NULL);
}

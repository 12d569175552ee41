// Arrays and mipmapped arrays. Their texels lie in rows and slices, like any pitched memory.
#include "base/arena.h"
#include "cpu/graph/capture.h"
#include "cpu/memory/blocks.h"
#include "cpu/texture/texture.h"

enum {
    CACHE_LINE_BYTES = 64,
    CUBE_FACES = 6,
    WIDEST_ACCESS_BYTES = 16, // to a surface, whatever its format
};

static HandleKind array_handles = HANDLE_KIND(struct CUarray_st);
static HandleKind mipmap_handles = HANDLE_KIND(struct CUmipmappedArray_st);

CUresult array_check(CUarray array) {
    return handle_is_live(&array_handles, array) ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

CUresult mipmap_check(CUmipmappedArray mipmap) {
    return handle_is_live(&mipmap_handles, mipmap) ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

CUresult texel_format(TexelFormat *texel, CUarray_format format, unsigned channels) {
    REQUIRE(channels == 1 || channels == 2 || channels == 4);
#define IS(name, kind, bytes)                                                                      \
    case CU_AD_FORMAT_##name: return GIVE(texel, ((TexelFormat){kind, channels, bytes}))
    switch (format) {
        IS(UNSIGNED_INT8, TEXEL_UNSIGNED, 1);
        IS(UNSIGNED_INT16, TEXEL_UNSIGNED, 2);
        IS(UNSIGNED_INT32, TEXEL_UNSIGNED, 4);
        IS(SIGNED_INT8, TEXEL_SIGNED, 1);
        IS(SIGNED_INT16, TEXEL_SIGNED, 2);
        IS(SIGNED_INT32, TEXEL_SIGNED, 4);
        IS(HALF, TEXEL_FLOAT, 2);
        IS(FLOAT, TEXEL_FLOAT, 4);
    default: break;
    }
    // These count through 1, 2 and 4 channels, then 8 and 16 bits, then unsigned and signed.
    unsigned index = (unsigned)format - CU_AD_FORMAT_UNORM_INT8X1;
    if (index < 12)
        return GIVE(texel, ((TexelFormat){index < 6 ? TEXEL_UNSIGNED : TEXEL_SIGNED,
                                          1U << index % 3, 1 + index / 3 % 2, true}));
    REQUIRE(format >= CU_AD_FORMAT_UNORM_INT_101010_2 &&
            format <= CU_AD_FORMAT_YUV444_16bit_SemiPlanar);
    return explain(
        CUDA_ERROR_NOT_SUPPORTED,
        "the CPU device has no packed, block-compressed or video array formats (format 0x%x)",
        format);
}

// The largest array of the same kind, in the terms of its descriptor.
static ArchExtent largest_like(const CUDA_ARRAY3D_DESCRIPTOR *shape) {
    const ArchTextureLimits *limit = devices.arch->limits.textures;
    bool layered = shape->Flags & CUDA_ARRAY3D_LAYERED;
    if (shape->Flags & CUDA_ARRAY3D_CUBEMAP) {
        int width = layered ? limit->layered_cubemap.x : limit->cubemap;
        return (ArchExtent){width, width, layered ? limit->layered_cubemap.y : CUBE_FACES};
    }
    if (layered)
        return shape->Height ? limit->layered_2d
                             : (ArchExtent){limit->layered_1d.x, 0, limit->layered_1d.y};
    if (shape->Flags & CUDA_ARRAY3D_TEXTURE_GATHER)
        return (ArchExtent){limit->gather.x, limit->gather.y};
    if (shape->Depth) return limit->texture_3d;
    return shape->Height ? (ArchExtent){limit->texture_2d.x, limit->texture_2d.y}
                         : (ArchExtent){limit->texture_1d};
}

static CUresult check_shape(const CUDA_ARRAY3D_DESCRIPTOR *shape) {
    REQUIRE(shape && shape->Width && shape->Flags < 2 * CUDA_ARRAY3D_DEFERRED_MAPPING);
    if (shape->Flags & (CUDA_ARRAY3D_SPARSE | CUDA_ARRAY3D_DEFERRED_MAPPING))
        return explain(CUDA_ERROR_NOT_SUPPORTED, "the CPU device has no sparse or deferred arrays");
    if (shape->Flags & CUDA_ARRAY3D_SURFACE_LDST)
        TRY(device_require(ARCH_FIRST_WITH_SURFACES, "surfaces"));
    REQUIRE(shape->Flags & CUDA_ARRAY3D_LAYERED ? shape->Depth : shape->Height || !shape->Depth);
    REQUIRE(!(shape->Flags & CUDA_ARRAY3D_CUBEMAP) ||
            (shape->Width == shape->Height && shape->Depth && shape->Depth % CUBE_FACES == 0));
    ArchExtent most = largest_like(shape);
    if (shape->Width <= (size_t)most.x && shape->Height <= (size_t)most.y &&
        shape->Depth <= (size_t)most.z)
        return CUDA_SUCCESS;
    return explain(CUDA_ERROR_INVALID_VALUE,
                   "an array of %zux%zux%zu is too large: %s allows %dx%dx%d for its kind",
                   shape->Width, shape->Height, shape->Depth, device_description(), most.x, most.y,
                   most.z);
}

// Neighbours along every axis are fetched together, and must not fall in one cache set.
static size_t stagger(size_t pitch) { return pitch % 1024 ? pitch : pitch + CACHE_LINE_BYTES; }

static Range block_of(const TextureLevel *level) {
    return (Range){level->data, level->slice_pitch * level->depth};
}

static CUresult create(CUarray *out, CUcontext context, const CUDA_ARRAY3D_DESCRIPTOR *shape) {
    TexelFormat format;
    TRY(texel_format(&format, shape->Format, shape->NumChannels));
    TextureLevel level = {.width = (uint32_t)shape->Width,
                          .height = (uint32_t)MAX(shape->Height, 1),
                          .depth = (uint32_t)MAX(shape->Depth, 1)};
    level.row_pitch =
        (uint32_t)stagger(align_up(level.width * texel_bytes(format), WIDEST_ACCESS_BYTES));
    level.slice_pitch = stagger((size_t)level.row_pitch * level.height);
    Range block;
    TRY(block_take(&block, block_of(&level).size, context->device));
    CUarray array = handle_new(&array_handles, context);
    if (!array) {
        block_give_back(block, context->device);
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    level.data = block.start;
    array->descriptor = *shape;
    array->format = format;
    array->level = level;
    return GIVE(out, array);
}

static void destroy(CUarray array) {
    block_give_back(block_of(&array->level), array->object.context->device);
    handle_delete(&array_handles, array);
}

static void destroy_mipmap(CUmipmappedArray mipmap) {
    for (unsigned i = 0; i < mipmap->level_count; i++) destroy(mipmap->levels[i]);
    handle_delete(&mipmap_handles, mipmap);
}

void arrays_destroy_all(CUcontext context) {
    handle_delete_all(&mipmap_handles, context);
    handle_each (CUarray, array, &array_handles, context) destroy(array);
}

static CUresult enter_to_create(CUcontext *context, const void *out,
                                const CUDA_ARRAY3D_DESCRIPTOR *shape) {
    TRY(context_enter(context));
    TRY(capture_forbid_unsafe_call());
    REQUIRE(out);
    return check_shape(shape);
}

CUresult cpu_cuArray3DCreate(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *shape) {
    CUcontext context;
    TRY(enter_to_create(&context, array, shape));
    return create(array, context, shape);
}

CUresult cpu_cuArrayCreate(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *shape) {
    REQUIRE(shape);
    return cpu_cuArray3DCreate(array,
                               &(CUDA_ARRAY3D_DESCRIPTOR){shape->Width, shape->Height, 0,
                                                          shape->Format, shape->NumChannels});
}

CUresult cpu_cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR *shape, CUarray array) {
    TRY(array_check(array));
    return GIVE(shape, array->descriptor);
}

CUresult cpu_cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR *shape, CUarray array) {
    TRY(array_check(array));
    const CUDA_ARRAY3D_DESCRIPTOR *full = &array->descriptor;
    REQUIRE(!full->Depth);
    return GIVE(shape, ((CUDA_ARRAY_DESCRIPTOR){full->Width, full->Height, full->Format,
                                                full->NumChannels}));
}

CUresult cpu_cuArrayDestroy(CUarray array) {
    TRY(array_check(array));
    REQUIRE(!array->is_mipmap_level);
    TRY(cpu_cuCtxSynchronize_v2(array->object.context));
    destroy(array);
    return CUDA_SUCCESS;
}

// A dimension that is absent stays so.
static size_t halve(size_t size) { return size > 1 ? size / 2 : size; }

CUresult cpu_cuMipmappedArrayCreate(CUmipmappedArray *out, const CUDA_ARRAY3D_DESCRIPTOR *base,
                                    unsigned level_count) {
    CUcontext context;
    TRY(enter_to_create(&context, out, base));
    TRY(device_require(20, "mipmapped arrays"));
    CUmipmappedArray mipmap = handle_new(&mipmap_handles, context);
    REQUIRE_OR(mipmap, OUT_OF_MEMORY);
    CUDA_ARRAY3D_DESCRIPTOR shape = *base;
    bool depth_is_spatial = !(shape.Flags & (CUDA_ARRAY3D_LAYERED | CUDA_ARRAY3D_CUBEMAP));
    size_t longest = MAX(MAX(shape.Width, shape.Height), depth_is_spatial ? shape.Depth : 0);
    unsigned most_levels = MIN(64U - (unsigned)__builtin_clzll(longest), TEXTURE_MAX_LEVELS);
    while (mipmap->level_count < MAX(1, MIN(level_count, most_levels))) {
        CUresult status = create(&mipmap->levels[mipmap->level_count], context, &shape);
        if (status) {
            destroy_mipmap(mipmap);
            return status;
        }
        mipmap->levels[mipmap->level_count++]->is_mipmap_level = true;
        shape.Width = halve(shape.Width);
        shape.Height = halve(shape.Height);
        if (depth_is_spatial) shape.Depth = halve(shape.Depth);
    }
    return GIVE(out, mipmap);
}

CUresult cpu_cuMipmappedArrayGetLevel(CUarray *array, CUmipmappedArray mipmap, unsigned level) {
    TRY(mipmap_check(mipmap));
    REQUIRE(level < mipmap->level_count);
    return GIVE(array, mipmap->levels[level]);
}

CUresult cpu_cuMipmappedArrayDestroy(CUmipmappedArray mipmap) {
    TRY(mipmap_check(mipmap));
    TRY(cpu_cuCtxSynchronize_v2(mipmap->object.context));
    destroy_mipmap(mipmap);
    return CUDA_SUCCESS;
}

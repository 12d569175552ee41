// CUDA 12's resource and view descriptions end where 13's reserved space begins, so that space is
// neither read nor written here.
#include "runtime/textures.h"

#include <string.h>

enum { VIEW_SIZE = offsetof(struct cudaResourceViewDesc, reserved) };

static Status resource_convert(CUDA_RESOURCE_DESC *converted, Channels *channels,
                               const struct cudaResourceDesc *resource) {
    if (!resource) return cudaErrorInvalidValue;
    memset(converted, 0, sizeof *converted);
    converted->resType = (CUresourcetype)resource->resType;
    __typeof__(converted->res) *to = &converted->res;
    const __typeof__(resource->res) *from = &resource->res;
    Format format;
    switch (resource->resType) {
    case cudaResourceTypeArray:
        to->array.hArray = (CUarray)from->array.array;
        return array_describe(channels, NULL, NULL, from->array.array);
    case cudaResourceTypeMipmappedArray:
        to->mipmap.hMipmappedArray = (CUmipmappedArray)from->mipmap.mipmap;
        return mipmap_channels(channels, from->mipmap.mipmap);
    case cudaResourceTypeLinear:
        *channels = from->linear.desc;
        TRY(format_of_channels(&format, channels));
        to->linear = (__typeof__(to->linear)){(CUdeviceptr)from->linear.devPtr, format.type,
                                              format.count, from->linear.sizeInBytes};
        return cudaSuccess;
    case cudaResourceTypePitch2D:
        *channels = from->pitch2D.desc;
        TRY(format_of_channels(&format, channels));
        to->pitch2D = (__typeof__(to->pitch2D)){(CUdeviceptr)from->pitch2D.devPtr,
                                                format.type,
                                                format.count,
                                                from->pitch2D.width,
                                                from->pitch2D.height,
                                                from->pitch2D.pitchInBytes};
        return cudaSuccess;
    default: return cudaErrorInvalidValue;
    }
}

Status object_resource(struct cudaResourceDesc *resource,
                       CUresult (*ask)(CUDA_RESOURCE_DESC *, CUtexObject), CUtexObject object) {
    if (!resource) return cudaErrorInvalidValue;
    CUDA_RESOURCE_DESC answer;
    TRY(ask(&answer, object));
    const __typeof__(answer.res) *from = &answer.res;
    __typeof__(resource->res) *to = &resource->res;
    memset(resource, 0, offsetof(struct cudaResourceDesc, res) + sizeof to->pitch2D);
    resource->resType = (enum cudaResourceType)answer.resType;
    switch (answer.resType) {
    case CU_RESOURCE_TYPE_ARRAY: to->array.array = (cudaArray_t)from->array.hArray; break;
    case CU_RESOURCE_TYPE_MIPMAPPED_ARRAY:
        to->mipmap.mipmap = (cudaMipmappedArray_t)from->mipmap.hMipmappedArray;
        break;
    case CU_RESOURCE_TYPE_LINEAR:
        to->linear = (__typeof__(to->linear)){
            (void *)from->linear.devPtr,
            channels_of_format((Format){from->linear.format, from->linear.numChannels}),
            from->linear.sizeInBytes};
        break;
    case CU_RESOURCE_TYPE_PITCH2D:
        to->pitch2D = (__typeof__(to->pitch2D)){
            (void *)from->pitch2D.devPtr,
            channels_of_format((Format){from->pitch2D.format, from->pitch2D.numChannels}),
            from->pitch2D.width, from->pitch2D.height, from->pitch2D.pitchInBytes};
        break;
    }
    return cudaSuccess;
}

static bool is_integer(Channels channels) {
    return channels.f == cudaChannelFormatKindSigned || channels.f == cudaChannelFormatKindUnsigned;
}

Status sampling_convert(CUDA_TEXTURE_DESC *converted, const struct cudaTextureDesc *sampling,
                        Channels channels) {
    bool normalizes = sampling->readMode == cudaReadModeNormalizedFloat;
    bool as_integer = is_integer(channels) && (!normalizes || channels.x > 16);
    if (as_integer && sampling->filterMode == cudaFilterModeLinear)
        return cudaErrorInvalidFilterSetting;
    if (normalizes && (as_integer || channels.f == cudaChannelFormatKindFloat))
        return cudaErrorInvalidNormSetting;
    *converted = (CUDA_TEXTURE_DESC){
        .filterMode = (CUfilter_mode)sampling->filterMode,
        .flags =
            (as_integer ? CU_TRSF_READ_AS_INTEGER : 0) |
            (sampling->normalizedCoords ? CU_TRSF_NORMALIZED_COORDINATES : 0) |
            (sampling->sRGB ? CU_TRSF_SRGB : 0) |
            (sampling->disableTrilinearOptimization ? CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION : 0) |
            (sampling->seamlessCubemap ? CU_TRSF_SEAMLESS_CUBEMAP : 0),
        .maxAnisotropy = sampling->maxAnisotropy,
        .mipmapFilterMode = (CUfilter_mode)sampling->mipmapFilterMode,
        .mipmapLevelBias = sampling->mipmapLevelBias,
        .minMipmapLevelClamp = sampling->minMipmapLevelClamp,
        .maxMipmapLevelClamp = sampling->maxMipmapLevelClamp,
    };
    memcpy(converted->addressMode, sampling->addressMode, sizeof converted->addressMode);
    memcpy(converted->borderColor, sampling->borderColor, sizeof converted->borderColor);
    return cudaSuccess;
}

Status texture_sampling(struct cudaTextureDesc *sampling, cudaTextureObject_t texture) {
    if (!sampling) return cudaErrorInvalidValue;
    CUDA_TEXTURE_DESC answer;
    struct cudaResourceDesc resource;
    CUDA_RESOURCE_DESC unused;
    Channels channels;
    TRY(cuTexObjectGetTextureDesc(&answer, texture));
    TRY(object_resource(&resource, cuTexObjectGetResourceDesc, texture));
    TRY(resource_convert(&unused, &channels, &resource));
    bool normalizes =
        channels.f != cudaChannelFormatKindFloat && !(answer.flags & CU_TRSF_READ_AS_INTEGER);
    *sampling = (struct cudaTextureDesc){
        .filterMode = (enum cudaTextureFilterMode)answer.filterMode,
        .readMode = normalizes ? cudaReadModeNormalizedFloat : cudaReadModeElementType,
        .sRGB = (answer.flags & CU_TRSF_SRGB) != 0,
        .normalizedCoords = (answer.flags & CU_TRSF_NORMALIZED_COORDINATES) != 0,
        .maxAnisotropy = answer.maxAnisotropy,
        .mipmapFilterMode = (enum cudaTextureFilterMode)answer.mipmapFilterMode,
        .mipmapLevelBias = answer.mipmapLevelBias,
        .minMipmapLevelClamp = answer.minMipmapLevelClamp,
        .maxMipmapLevelClamp = answer.maxMipmapLevelClamp,
        .disableTrilinearOptimization =
            (answer.flags & CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION) != 0,
        .seamlessCubemap = (answer.flags & CU_TRSF_SEAMLESS_CUBEMAP) != 0,
    };
    memcpy(sampling->addressMode, answer.addressMode, sizeof answer.addressMode);
    memcpy(sampling->borderColor, answer.borderColor, sizeof answer.borderColor);
    return cudaSuccess;
}

// A view decides what the texels are read as. Only their kind and width matter here.
static Channels viewed_channels(Channels channels, enum cudaResourceViewFormat view) {
    if (view == cudaResViewFormatNone) return channels;
    if (view <= cudaResViewFormatSignedShort4)
        return (Channels){.x = 16, .f = cudaChannelFormatKindSigned};
    if (view <= cudaResViewFormatSignedInt4)
        return (Channels){.x = 32, .f = cudaChannelFormatKindSigned};
    bool is_float = view <= cudaResViewFormatFloat4;
    return (Channels){.f = is_float ? cudaChannelFormatKindFloat : cudaChannelFormatKindNone};
}

Status texture_create(cudaTextureObject_t *texture, const struct cudaResourceDesc *resource,
                      const struct cudaTextureDesc *sampling,
                      const struct cudaResourceViewDesc *view) {
    if (!sampling) return cudaErrorInvalidValue;
    CUDA_RESOURCE_DESC driver_resource;
    CUDA_TEXTURE_DESC driver_sampling;
    CUDA_RESOURCE_VIEW_DESC driver_view = {0};
    Channels channels;
    TRY(resource_convert(&driver_resource, &channels, resource));
    if (view) {
        memcpy(&driver_view, view, VIEW_SIZE);
        channels = viewed_channels(channels, view->format);
    }
    TRY(sampling_convert(&driver_sampling, sampling, channels));
    return cuTexObjectCreate(texture, &driver_resource, &driver_sampling,
                             view ? &driver_view : NULL);
}

Status texture_view(struct cudaResourceViewDesc *view, cudaTextureObject_t texture) {
    if (!view) return cudaErrorInvalidValue;
    CUDA_RESOURCE_VIEW_DESC answer;
    TRY(cuTexObjectGetResourceViewDesc(&answer, texture));
    memcpy(view, &answer, VIEW_SIZE);
    return cudaSuccess;
}

Status surface_create(cudaSurfaceObject_t *surface, const struct cudaResourceDesc *resource) {
    CUDA_RESOURCE_DESC converted;
    Channels channels;
    TRY(resource_convert(&converted, &channels, resource));
    return cuSurfObjectCreate(surface, &converted);
}

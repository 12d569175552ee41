#include "runtime/arrays.h"

#include "base/arena.h"

typedef struct FormatRow {
    enum cudaChannelFormatKind kind;
    int bits;
    unsigned count; // zero where 1, 2 or 4 channels will do
    CUarray_format type;
} FormatRow;

static const FormatRow rows[] = {
    {cudaChannelFormatKindUnsigned, 8, 0, CU_AD_FORMAT_UNSIGNED_INT8},
    {cudaChannelFormatKindUnsigned, 16, 0, CU_AD_FORMAT_UNSIGNED_INT16},
    {cudaChannelFormatKindUnsigned, 32, 0, CU_AD_FORMAT_UNSIGNED_INT32},
    {cudaChannelFormatKindSigned, 8, 0, CU_AD_FORMAT_SIGNED_INT8},
    {cudaChannelFormatKindSigned, 16, 0, CU_AD_FORMAT_SIGNED_INT16},
    {cudaChannelFormatKindSigned, 32, 0, CU_AD_FORMAT_SIGNED_INT32},
    {cudaChannelFormatKindFloat, 16, 0, CU_AD_FORMAT_HALF},
    {cudaChannelFormatKindFloat, 32, 0, CU_AD_FORMAT_FLOAT},
    {cudaChannelFormatKindNV12, 8, 3, CU_AD_FORMAT_NV12},
    {cudaChannelFormatKindUnsignedNormalized8X1, 8, 1, CU_AD_FORMAT_UNORM_INT8X1},
    {cudaChannelFormatKindUnsignedNormalized8X2, 8, 2, CU_AD_FORMAT_UNORM_INT8X2},
    {cudaChannelFormatKindUnsignedNormalized8X4, 8, 4, CU_AD_FORMAT_UNORM_INT8X4},
    {cudaChannelFormatKindUnsignedNormalized16X1, 16, 1, CU_AD_FORMAT_UNORM_INT16X1},
    {cudaChannelFormatKindUnsignedNormalized16X2, 16, 2, CU_AD_FORMAT_UNORM_INT16X2},
    {cudaChannelFormatKindUnsignedNormalized16X4, 16, 4, CU_AD_FORMAT_UNORM_INT16X4},
    {cudaChannelFormatKindSignedNormalized8X1, 8, 1, CU_AD_FORMAT_SNORM_INT8X1},
    {cudaChannelFormatKindSignedNormalized8X2, 8, 2, CU_AD_FORMAT_SNORM_INT8X2},
    {cudaChannelFormatKindSignedNormalized8X4, 8, 4, CU_AD_FORMAT_SNORM_INT8X4},
    {cudaChannelFormatKindSignedNormalized16X1, 16, 1, CU_AD_FORMAT_SNORM_INT16X1},
    {cudaChannelFormatKindSignedNormalized16X2, 16, 2, CU_AD_FORMAT_SNORM_INT16X2},
    {cudaChannelFormatKindSignedNormalized16X4, 16, 4, CU_AD_FORMAT_SNORM_INT16X4},
    {cudaChannelFormatKindUnsignedNormalized1010102, 10, 4, CU_AD_FORMAT_UNORM_INT_101010_2},
    {cudaChannelFormatKindUnsignedBlockCompressed1, 8, 4, CU_AD_FORMAT_BC1_UNORM},
    {cudaChannelFormatKindUnsignedBlockCompressed1SRGB, 8, 4, CU_AD_FORMAT_BC1_UNORM_SRGB},
    {cudaChannelFormatKindUnsignedBlockCompressed2, 8, 4, CU_AD_FORMAT_BC2_UNORM},
    {cudaChannelFormatKindUnsignedBlockCompressed2SRGB, 8, 4, CU_AD_FORMAT_BC2_UNORM_SRGB},
    {cudaChannelFormatKindUnsignedBlockCompressed3, 8, 4, CU_AD_FORMAT_BC3_UNORM},
    {cudaChannelFormatKindUnsignedBlockCompressed3SRGB, 8, 4, CU_AD_FORMAT_BC3_UNORM_SRGB},
    {cudaChannelFormatKindUnsignedBlockCompressed7, 8, 4, CU_AD_FORMAT_BC7_UNORM},
    {cudaChannelFormatKindUnsignedBlockCompressed7SRGB, 8, 4, CU_AD_FORMAT_BC7_UNORM_SRGB},
    {cudaChannelFormatKindUnsignedBlockCompressed4, 8, 1, CU_AD_FORMAT_BC4_UNORM},
    {cudaChannelFormatKindSignedBlockCompressed4, 8, 1, CU_AD_FORMAT_BC4_SNORM},
    {cudaChannelFormatKindUnsignedBlockCompressed5, 8, 2, CU_AD_FORMAT_BC5_UNORM},
    {cudaChannelFormatKindSignedBlockCompressed5, 8, 2, CU_AD_FORMAT_BC5_SNORM},
    {cudaChannelFormatKindUnsignedBlockCompressed6H, 16, 3, CU_AD_FORMAT_BC6H_UF16},
    {cudaChannelFormatKindSignedBlockCompressed6H, 16, 3, CU_AD_FORMAT_BC6H_SF16},
};

static const Channels no_channels = {.f = cudaChannelFormatKindNone};

static Channels channels_of_row(const FormatRow *row, unsigned count) {
    int bits = row->bits, last_bits = bits == 10 ? 2 : bits;
    if (row->count) count = row->count;
    return (Channels){bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? last_bits : 0,
                      row->kind};
}

Status format_of_channels(Format *format, const Channels *channels) {
    if (!channels) return cudaErrorInvalidValue;
    unsigned count = 1 + (channels->y != 0) + (channels->z != 0) + (channels->w != 0);
    for (const FormatRow *row = rows; row < rows + COUNT_OF(rows); row++) {
        Channels fit = channels_of_row(row, count);
        if (fit.f != channels->f || fit.x != channels->x || fit.y != channels->y ||
            fit.z != channels->z || fit.w != channels->w || (count == 3 && !row->count))
            continue;
        *format = (Format){row->type, count};
        return cudaSuccess;
    }
    return cudaErrorInvalidChannelDescriptor;
}

Channels channels_of_format(Format format) {
    for (const FormatRow *row = rows; row < rows + COUNT_OF(rows); row++)
        if (row->type == format.type) return channels_of_row(row, format.count);
    return no_channels;
}

EXPORT Channels __anywarpChannelsOfKind(enum cudaChannelFormatKind kind) {
    for (const FormatRow *row = rows; row < rows + COUNT_OF(rows); row++)
        if (row->kind == kind && row->count) return channels_of_row(row, 0);
    return no_channels;
}

Channels cudaCreateChannelDesc(int x, int y, int z, int w, enum cudaChannelFormatKind f) {
    return (Channels){x, y, z, w, f};
}

// The flags have the driver's values.
static Status describe(CUDA_ARRAY3D_DESCRIPTOR *descriptor, const Channels *channels,
                       struct cudaExtent extent, unsigned flags) {
    Format format;
    TRY(format_of_channels(&format, channels));
    *descriptor = (CUDA_ARRAY3D_DESCRIPTOR){extent.width, extent.height, extent.depth,
                                            format.type,  format.count,  flags};
    return cudaSuccess;
}

Status array_create(cudaArray_t *array, const Channels *channels, struct cudaExtent extent,
                    unsigned flags) {
    CUDA_ARRAY3D_DESCRIPTOR descriptor;
    TRY(describe(&descriptor, channels, extent, flags));
    return cuArray3DCreate((CUarray *)array, &descriptor);
}

Status mipmap_create(cudaMipmappedArray_t *mipmap, const Channels *channels,
                     struct cudaExtent extent, unsigned levels, unsigned flags) {
    CUDA_ARRAY3D_DESCRIPTOR descriptor;
    TRY(describe(&descriptor, channels, extent, flags));
    return cuMipmappedArrayCreate((CUmipmappedArray *)mipmap, &descriptor, levels);
}

Status array_describe(Channels *channels, struct cudaExtent *extent, unsigned *flags,
                      cudaArray_const_t array) {
    CUDA_ARRAY3D_DESCRIPTOR descriptor;
    TRY(cuArray3DGetDescriptor(&descriptor, (CUarray)array));
    if (channels)
        *channels = channels_of_format((Format){descriptor.Format, descriptor.NumChannels});
    if (extent)
        *extent = (struct cudaExtent){descriptor.Width, descriptor.Height, descriptor.Depth};
    if (flags) *flags = descriptor.Flags;
    return cudaSuccess;
}

Status mipmap_channels(Channels *channels, cudaMipmappedArray_const_t mipmap) {
    CUarray level;
    TRY(cuMipmappedArrayGetLevel(&level, (CUmipmappedArray)mipmap, 0));
    return array_describe(channels, NULL, NULL, (cudaArray_const_t)level);
}

Status array_element_size(size_t *size, cudaArray_const_t array) {
    Channels channels;
    TRY(array_describe(&channels, NULL, NULL, array));
    *size = channels_size(channels);
    // The elements of compressed and planar formats have no size in bytes.
    bool packed = channels.f >= cudaChannelFormatKindUnsignedBlockCompressed1 &&
                  channels.f <= cudaChannelFormatKindUnsignedBlockCompressed7SRGB;
    return packed || !*size || channels.f == cudaChannelFormatKindNV12 ? cudaErrorNotSupported
                                                                       : cudaSuccess;
}

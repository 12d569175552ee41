// texture<>, the file-scope texture reference of CUDA 11 and older.
#ifndef __CUDA_TEXTURE_TYPES_H__
#define __CUDA_TEXTURE_TYPES_H__

#include "channel_descriptor.h"
#include "texture_types.h"

#ifdef __cplusplus
#define __AW_TEXTURE_REFERENCES
template <class T, int texType = cudaTextureType1D,
          enum cudaTextureReadMode mode = cudaReadModeElementType>
struct
#if defined(__clang__) && defined(__CUDA__)
    __attribute__((device_builtin_texture_type))
#endif
    texture : public textureReference {
    texture(int normalize = 0, enum cudaTextureFilterMode filter = cudaFilterModePoint,
            enum cudaTextureAddressMode address = cudaAddressModeClamp)
        : textureReference() {
        __set(normalize, filter, address, cudaCreateChannelDesc<T>());
    }
    texture(int normalize, enum cudaTextureFilterMode filter, enum cudaTextureAddressMode address,
            struct cudaChannelFormatDesc format)
        : textureReference() {
        __set(normalize, filter, address, format);
    }

  private:
    void __set(int normalize, enum cudaTextureFilterMode filter,
               enum cudaTextureAddressMode address, struct cudaChannelFormatDesc format) {
        normalized = normalize;
        filterMode = filter;
        addressMode[0] = addressMode[1] = addressMode[2] = address;
        channelDesc = format;
    }
};
#endif

#endif

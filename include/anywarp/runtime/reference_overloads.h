// Part of cuda_runtime.h: binding texture<> and surface<> references.
// Without a format, memory is read in the reference's own, and an array (a null format) in its own.

static inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &tex,
                                          const void *devPtr, const cudaChannelFormatDesc &desc,
                                          size_t size = UINT_MAX) {
    return cudaBindTexture(offset, &tex, devPtr, &desc, size);
}

static inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &tex,
                                          const void *devPtr, size_t size = UINT_MAX) {
    return cudaBindTexture(offset, &tex, devPtr, &tex.channelDesc, size);
}

static inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &tex,
                                            const void *devPtr, const cudaChannelFormatDesc &desc,
                                            size_t width, size_t height, size_t pitch) {
    return cudaBindTexture2D(offset, &tex, devPtr, &desc, width, height, pitch);
}

static inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &tex,
                                            const void *devPtr, size_t width, size_t height,
                                            size_t pitch) {
    return cudaBindTexture2D(offset, &tex, devPtr, &tex.channelDesc, width, height, pitch);
}

static inline cudaError_t cudaBindTextureToArray(const textureReference &tex,
                                                 cudaArray_const_t array,
                                                 const cudaChannelFormatDesc &desc) {
    return cudaBindTextureToArray(&tex, array, &desc);
}

static inline cudaError_t cudaBindTextureToArray(const textureReference &tex,
                                                 cudaArray_const_t array) {
    return cudaBindTextureToArray(&tex, array, 0);
}

static inline cudaError_t cudaBindTextureToMipmappedArray(const textureReference &tex,
                                                          cudaMipmappedArray_const_t array,
                                                          const cudaChannelFormatDesc &desc) {
    return cudaBindTextureToMipmappedArray(&tex, array, &desc);
}

static inline cudaError_t cudaBindTextureToMipmappedArray(const textureReference &tex,
                                                          cudaMipmappedArray_const_t array) {
    return cudaBindTextureToMipmappedArray(&tex, array, 0);
}

static inline cudaError_t cudaUnbindTexture(const textureReference &tex) {
    return cudaUnbindTexture(&tex);
}

static inline cudaError_t cudaGetTextureAlignmentOffset(size_t *offset,
                                                        const textureReference &tex) {
    return cudaGetTextureAlignmentOffset(offset, &tex);
}

static inline cudaError_t cudaBindSurfaceToArray(const surfaceReference &surf,
                                                 cudaArray_const_t array,
                                                 const cudaChannelFormatDesc &desc) {
    return cudaBindSurfaceToArray(&surf, array, &desc);
}

static inline cudaError_t cudaBindSurfaceToArray(const surfaceReference &surf,
                                                 cudaArray_const_t array) {
    return cudaBindSurfaceToArray(&surf, array, 0);
}

// Texture and surface references, which CUDA 12 removed. A `key` is as for registry_find.
#ifndef ANYWARP_RUNTIME_REFERENCES_H
#define ANYWARP_RUNTIME_REFERENCES_H

#include "runtime/arrays.h"
#include "runtime/registry.h"

// `offset` may be null if the memory is aligned for a texture.
Status texture_bind_linear(size_t *offset, const void *key, const void *memory,
                           const Channels *channels, size_t size);
Status texture_bind_pitched(size_t *offset, const void *key, const void *memory,
                            const Channels *channels, size_t width, size_t height, size_t pitch);
// An array is read in its own format; `channels`, if given, must describe texels of the same size.
Status texture_bind_array(const void *key, cudaArray_const_t array, const Channels *channels);
Status texture_bind_mipmap(const void *key, cudaMipmappedArray_const_t mipmap,
                           const Channels *channels);
Status surface_bind(const void *key, cudaArray_const_t array, const Channels *channels);
Status texture_unbind(const void *key);
Status texture_offset(size_t *offset, const void *key);
Status reference_address(const void **address, SymbolKind kind, const void *key);

// Programs may change a bound reference's fields, so each launch passes on what has changed.
Status textures_refresh(void);
// The reference's variable is going away.
void texture_forget(const void *host);

#endif

// Texture and surface objects.
#ifndef ANYWARP_RUNTIME_TEXTURES_H
#define ANYWARP_RUNTIME_TEXTURES_H

#include "runtime/arrays.h"

// Checks that texels with these channels can be read so, and says it in the driver's terms.
Status sampling_convert(CUDA_TEXTURE_DESC *converted, const struct cudaTextureDesc *sampling,
                        Channels channels);

Status texture_create(cudaTextureObject_t *texture, const struct cudaResourceDesc *resource,
                      const struct cudaTextureDesc *sampling,
                      const struct cudaResourceViewDesc *view);
Status surface_create(cudaSurfaceObject_t *surface, const struct cudaResourceDesc *resource);

// `ask` is the driver's function for a texture, or for a surface.
Status object_resource(struct cudaResourceDesc *resource,
                       CUresult (*ask)(CUDA_RESOURCE_DESC *, CUtexObject), CUtexObject object);
Status texture_sampling(struct cudaTextureDesc *sampling, cudaTextureObject_t texture);
Status texture_view(struct cudaResourceViewDesc *view, cudaTextureObject_t texture);

#endif

// Makes a texture's descriptor ready for compiled code.
#ifndef ANYWARP_EXEC_TEXTURE_H
#define ANYWARP_EXEC_TEXTURE_H

#include "base/error.h"
#include "jit/texture_abi.h"

// Fills in texture->sampling. Needed before an object's handle is given out. References are
// prepared by each launch, and surfaces need nothing.
bool exec_texture_prepare(Texture *texture, Error *error);

// The TextureTraits that none of those prepared so far has, and that all have. Both only shrink.
void texture_common_traits(uint32_t *absent, uint32_t *present);

#endif

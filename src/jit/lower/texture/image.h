// What the files that lower texture and surface instructions share.
//
// A fetch is straight-line code, but for one branch on whether it filters. Every other setting is a
// select on a descriptor's field, which is uniform when the handle is, and folds away when all the
// process's textures agree on it. Where the manuals are silent, the arithmetic follows recordings
// of an H100.
#ifndef ANYWARP_JIT_LOWER_TEXTURE_IMAGE_H
#define ANYWARP_JIT_LOWER_TEXTURE_IMAGE_H

#include <stddef.h>

#include "jit/lower/parts.h"
#include "jit/texture_abi.h"

enum { CHANNELS = 4, CUBE_FACES = 6 };

// The texture or surface that an instruction names, and the coordinates that it gives.
typedef struct Image {
    Builder *b;
    Inst *handle;
    uint32_t traits_absent, traits_present;
    unsigned axes; // of the coordinates: 3 for a cubemap's direction
    bool is_cube;
    Inst *layer; // null if there is none
    Inst *at[3];
    Inst *offsets[3]; // in texels; null if there are none
} Image;

typedef struct Level {
    Inst *data;
    Inst *size[3];
    Inst *pitch[3]; // in bytes along y (I32) and z (I64); the first is unused
} Level;

// image.c
Image image_open(Lowering *l, const PtxOperand *operand);
Inst *image_field(const Image *image, size_t offset);
#define IMAGE_FIELD(image, member) image_field(image, offsetof(Texture, member))
// An I1, which is a constant if all textures agree.
Inst *image_has(const Image *image, TextureTrait trait);
static inline bool image_may_have(const Image *image, TextureTrait trait) {
    return !(image->traits_absent & trait);
}
Level image_level(const Image *image, Inst *index);

static inline Inst *word(Builder *b, int32_t value) { return ir_const(b, I32, (uint32_t)value); }
static inline Inst *to_float(Builder *b, Inst *x) { return ir_cast(b, OP_STOF, F32, x); }
static inline Inst *to_integer(Builder *b, Inst *x) { return ir_cast(b, OP_FTOS, I32, x); }
static inline Inst *f_floor(Builder *b, Inst *x) { return ir_unary(b, OP_FLOOR, x); }

// A texel's place along one axis, or in a whole level.
typedef struct Place {
    Inst *index;     // always within the level
    Inst *in_border; // I1
} Place;

// The texels on either side of a coordinate, and the weight of the second out of TEXTURE_ONE.
typedef struct Span {
    Inst *first; // before the address mode is applied
    Place sides[2];
    Inst *weight;
} Span;

// A cubemap's face, and normalised coordinates on it.
typedef struct FacePoint {
    Inst *face, *at[2];
} FacePoint;

// coordinates.c
// Without `filters`, the first side is the nearest texel.
Span locate(const Image *image, unsigned axis, Inst *coordinate, Inst *size, bool filters);
FacePoint project_on_cube(Builder *b, Inst *const direction[3]);
// Moves a texel that lies just off a face of `size` texels to the face that it is on.
void cross_seam(Builder *b, Inst **face, Inst **x, Inst **y, Inst *size);
// In units of TEXTURE_ONE, before the bias and the limits.
Inst *level_of_gradients(const Image *image, Inst *const along_x[3], Inst *const along_y[3]);

// texels.c
// How many texels apart the neighbours along y (1) or z (2) are.
Inst *texel_stride(const Image *image, const Level *level, unsigned axis);
// Each channel's bits, extended to I32. Garbage for a channel that the texture lacks.
void load_texel(const Image *image, const Level *level, Place place, Inst *channels[CHANNELS]);
// The F32 that a filter weighs, and the result that comes of a sum of those, times their weights.
Inst *filter_input(const Image *image, Inst *bits, unsigned channel);
Inst *filter_result(const Image *image, Inst *sum, unsigned channel);
// The result when one texel is taken as it is. Results are I32, whatever they hold.
Inst *texel_result(const Image *image, Inst *bits, unsigned channel);

LowerFamily lower_fetch, lower_surface, lower_image_query;

#endif

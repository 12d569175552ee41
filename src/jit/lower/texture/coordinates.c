// From coordinates to texels, faces and levels.
#include <float.h>

#include "jit/lower/arith/approximate.h"
#include "jit/lower/texture/image.h"

// A normalised coordinate is cut to 21 fractional bits, or to 22 along a long axis.
enum { NORMALIZED_BITS = 21, LONGEST_SHORT_AXIS = 1 << 14 };

static Inst *mode_is(const Image *image, unsigned axis, TextureAddressMode mode) {
    bool may_repeat = image_may_have(image, TEXTURE_REPEATS);
    bool may_border = image_may_have(image, TEXTURE_HAS_BORDER);
    if (!may_repeat && !may_border) return ir_const(image->b, I1, mode == TEXTURE_CLAMP);
    if (mode != TEXTURE_CLAMP && !(mode == TEXTURE_BORDER ? may_border : may_repeat))
        return ir_const(image->b, I1, false);
    size_t offset = offsetof(Texture, sampling.address_mode) + axis * sizeof(uint32_t);
    return i_eq_k(image->b, image_field(image, offset), mode);
}

// The two give a position in texels, in fixed point: rounded if it is for a filter, else floored.

static Inst *fix_plain(Builder *b, Inst *x, bool filters) {
    Inst *scaled = f_mul_k(b, f_clamp(b, x, -0x1p20, 0x1p20), TEXTURE_ONE << filters);
    Inst *fixed = to_integer(b, f_floor(b, scaled));
    return s_shr_k(b, i_add_k(b, fixed, filters), filters);
}

static Inst *fix_normalized(const Image *image, unsigned axis, Inst *x, Inst *size, bool filters) {
    Builder *b = image->b;
    Inst *wraps = mode_is(image, axis, TEXTURE_WRAP);
    Inst *repeats = i_or(b, wraps, mode_is(image, axis, TEXTURE_MIRROR));
    Inst *bits = ir_select(b, s_lt_k(b, size, LONGEST_SHORT_AXIS + 1), word(b, NORMALIZED_BITS),
                           word(b, NORMALIZED_BITS + 1));
    Inst *one = i_shl(b, word(b, 1), bits);

    // Dropping an even number is exact, and keeps a repeating coordinate's place.
    x = f_clamp(b, x, -0x1p24, 0x1p24);
    Inst *even = f_mul_k(b, ir_unary(b, OP_FTRUNC, f_mul_k(b, x, 0.5)), 2);
    x = ir_select(b, repeats, f_sub(b, x, even), f_clamp(b, x, -16, 16));
    Inst *fixed = to_integer(b, f_floor(b, f_mul(b, x, to_float(b, one))));
    Inst *period = ir_select(b, wraps, one, i_add(b, one, one));
    fixed = i_and(b, fixed, ir_select(b, repeats, i_sub_k(b, period, 1), word(b, -1)));

    // The product with the size has too many bits to be made in one piece.
    Inst *shift = i_sub_k(b, bits, TEXTURE_FRACTION_BITS);
    Inst *unit = i_shl(b, word(b, 1), shift);
    Inst *low = i_mul(b, i_and(b, fixed, i_sub_k(b, unit, 1)), size);
    if (filters) low = i_add(b, low, u_shr_k(b, unit, 1));
    return i_add(b, i_mul(b, s_shr(b, fixed, shift), size), u_shr(b, low, shift));
}

// Along an axis that repeats, `index` is at most one texel outside the first period.
static Place apply_mode(const Image *image, unsigned axis, Inst *index, Inst *size) {
    Builder *b = image->b;
    Inst *last = i_sub_k(b, size, 1);
    Inst *in_border = i_and(b, mode_is(image, axis, TEXTURE_BORDER),
                            s_lt_k(b, i_or(b, index, i_sub(b, last, index)), 0));
    Inst *mirrored = s_min(b, index, i_sub(b, i_add(b, size, last), index));
    Inst *clamped = ir_select(b, mode_is(image, axis, TEXTURE_MIRROR), mirrored, index);
    clamped = s_min(b, s_max_k(b, clamped, 0), last);
    Inst *wrapped = ir_select(b, i_eq(b, index, clamped), index, i_sub(b, last, clamped));
    return (Place){ir_select(b, mode_is(image, axis, TEXTURE_WRAP), wrapped, clamped), in_border};
}

static Inst *apply_offset(const Image *image, unsigned axis, Inst *index, Inst *size) {
    Builder *b = image->b;
    index = i_add(b, index, bit_field(b, image->offsets[axis], 0, 4, true));
    Inst *wraps = mode_is(image, axis, TEXTURE_WRAP);
    Inst *period = ir_select(b, wraps, size, i_add(b, size, size));
    Inst *reduced = ir_binary(b, OP_UREM, i_add(b, index, i_shl_k(b, period, 4)), period);
    return ir_select(b, i_or(b, wraps, mode_is(image, axis, TEXTURE_MIRROR)), reduced, index);
}

Span locate(const Image *image, unsigned axis, Inst *coordinate, Inst *size, bool filters) {
    Builder *b = image->b;
    // NaN and subnormal numbers count as zero.
    Inst *is_normal = f_le(b, ir_float(b, F32, FLT_MIN), f_abs(b, coordinate));
    Inst *x = ir_select(b, is_normal, coordinate, ir_float(b, F32, 0));
    Inst *fixed =
        ir_select(b, image_has(image, TEXTURE_IS_NORMALIZED),
                  fix_normalized(image, axis, x, size, filters), fix_plain(b, x, filters));
    if (filters) fixed = i_sub_k(b, fixed, TEXTURE_ONE / 2);
    Inst *first = s_shr_k(b, fixed, TEXTURE_FRACTION_BITS);
    if (image->offsets[axis]) first = apply_offset(image, axis, first, size);
    Span span = {
        first,
        {apply_mode(image, axis, first, size), apply_mode(image, axis, i_add_k(b, first, 1), size)},
        i_and_k(b, fixed, TEXTURE_ONE - 1)};
    // Clamping moves the coordinate itself. That shows only in the rounding of a third split.
    if (!image->is_cube && (image->axes == 3 || image_may_have(image, TEXTURE_BLENDS_LEVELS))) {
        Inst *is_outside = ir_not(b, u_lt(b, first, i_sub_k(b, size, 1)));
        span.weight = ir_select(b, i_and(b, mode_is(image, axis, TEXTURE_CLAMP), is_outside),
                                word(b, 0), span.weight);
    }
    return span;
}

static Inst *negate_if(Builder *b, Inst *condition, Inst *x) {
    return ir_select(b, condition, f_neg(b, x), x);
}

// A tie goes to the later axis.
static Inst *face_of(Builder *b, Inst *const direction[3]) {
    Inst *x = f_abs(b, direction[0]), *y = f_abs(b, direction[1]), *z = f_abs(b, direction[2]);
    Inst *on_x = f_lt(b, y, x), *on_z = f_le(b, f_greater(b, x, y), z);
    Inst *major = ir_select(b, on_z, direction[2], ir_select(b, on_x, direction[0], direction[1]));
    Inst *pair = ir_select(b, on_z, word(b, 4), ir_select(b, on_x, word(b, 0), word(b, 2)));
    return i_add(b, pair, ir_resize(b, I32, f_lt_k(b, major, 0), false));
}

// The faces are +x, -x, +y, -y, +z and -z. Gives a vector across, down and out of the face.
static void turn_to_face(Builder *b, Inst *face, Inst *const vector[3], Inst *turned[3]) {
    Inst *on_x = u_lt_k(b, face, 2), *on_y = i_eq_k(b, u_shr_k(b, face, 1), 1);
    Inst *is_back = i_ne_k(b, i_and_k(b, face, 1), 0);
    Inst *across = negate_if(b, is_back, ir_select(b, on_x, f_neg(b, vector[2]), vector[0]));
    turned[0] = ir_select(b, on_y, vector[0], across);
    turned[1] = ir_select(b, on_y, negate_if(b, is_back, vector[2]), f_neg(b, vector[1]));
    turned[2] = negate_if(b, is_back,
                          ir_select(b, on_x, vector[0], ir_select(b, on_y, vector[1], vector[2])));
}

FacePoint project_on_cube(Builder *b, Inst *const direction[3]) {
    FacePoint point = {face_of(b, direction)};
    Inst *turned[3], *half = ir_float(b, F32, 0.5);
    turn_to_face(b, point.face, direction, turned);
    Inst *out = f_greater(b, turned[2], ir_float(b, F32, FLT_MIN));
    for (unsigned axis = 0; axis < 2; axis++)
        point.at[axis] = ir_fma(b, f_div(b, turned[axis], out), half, half);
    return point;
}

void cross_seam(Builder *b, Inst **face, Inst **x, Inst **y, Inst *size) {
    // In half texels from the face's middle. A texel off the face folds over the edge.
    Inst *last = i_sub_k(b, size, 1), *edge = to_float(b, size);
    Inst *across = to_float(b, i_sub(b, i_add(b, *x, *x), last));
    Inst *down = to_float(b, i_sub(b, i_add(b, *y, *y), last));
    Inst *is_on_face = i_and(b, u_lt(b, *x, size), u_lt(b, *y, size));
    Inst *out = ir_select(b, is_on_face, edge, to_float(b, last));

    // The inverse of turn_to_face.
    Inst *on_x = u_lt_k(b, *face, 2), *on_y = i_eq_k(b, u_shr_k(b, *face, 1), 1);
    Inst *is_back = i_ne_k(b, i_and_k(b, *face, 1), 0);
    Inst *signed_across = negate_if(b, is_back, across), *signed_out = negate_if(b, is_back, out);
    Inst *direction[] = {
        ir_select(b, on_x, signed_out, ir_select(b, on_y, across, signed_across)),
        ir_select(b, on_y, signed_out, f_neg(b, down)),
        ir_select(b, on_x, f_neg(b, signed_across),
                  ir_select(b, on_y, negate_if(b, is_back, down), signed_out)),
    };
    Inst *turned[3], **places[] = {x, y};
    *face = face_of(b, direction);
    turn_to_face(b, *face, direction, turned);
    for (unsigned axis = 0; axis < 2; axis++) {
        Inst *index = s_shr_k(b, i_add(b, to_integer(b, turned[axis]), last), 1);
        *places[axis] = s_min(b, s_max_k(b, index, 0), last);
    }
}

// The hardware's estimate of a vector's length.
static Inst *rough_length(Builder *b, Inst *const vector[3]) {
    Inst *x = f_abs(b, vector[0]), *y = f_abs(b, vector[1]), *z = f_abs(b, vector[2]);
    Inst *low = f_lesser(b, x, y), *high = f_greater(b, x, y);
    Inst *middle = f_greater(b, low, f_lesser(b, high, z));
    Inst *length = ir_fma(b, middle, ir_float(b, F32, 11.0 / 32), f_greater(b, high, z));
    return ir_fma(b, f_lesser(b, low, z), ir_float(b, F32, 0.25), length);
}

// A change of the coordinates, as one in texels of the first level.
static void scale_gradient(const Image *image, Inst *const gradient[3], Inst *scaled[3]) {
    Builder *b = image->b;
    Level level = image_level(image, word(b, 0));
    for (unsigned axis = 0; axis < 3; axis++)
        scaled[axis] = axis < image->axes - image->is_cube ? gradient[axis] : ir_float(b, F32, 0);
    if (image->is_cube) {
        Inst *face = face_of(b, image->at), *at[3], *change[3];
        turn_to_face(b, face, image->at, at);
        turn_to_face(b, face, gradient, change);
        for (unsigned axis = 0; axis < 2; axis++) {
            Inst *drift = f_mul(b, f_div(b, at[axis], at[2]), change[2]);
            scaled[axis] = f_div(b, f_sub(b, change[axis], drift), f_add(b, at[2], at[2]));
        }
    }
    for (unsigned axis = 0; axis < 3; axis++)
        scaled[axis] = f_mul(b, scaled[axis], to_float(b, level.size[axis]));
}

// The longest of the two sides of the footprint and of its two diagonals, which count for less.
Inst *level_of_gradients(const Image *image, Inst *const along_x[3], Inst *const along_y[3]) {
    Builder *b = image->b;
    Inst *x[3], *y[3], *sum[3], *difference[3];
    scale_gradient(image, along_x, x);
    scale_gradient(image, along_y, y);
    for (unsigned axis = 0; axis < 3; axis++) {
        sum[axis] = f_add(b, x[axis], y[axis]);
        difference[axis] = f_sub(b, x[axis], y[axis]);
    }
    Inst *side = f_greater(b, rough_length(b, x), rough_length(b, y));
    Inst *diagonal = f_greater(b, rough_length(b, sum), rough_length(b, difference));
    Inst *longest = f_greater(b, side, f_mul_k(b, diagonal, 11.0 / 16));
    return ir_unary(b, OP_RINT, f_mul_k(b, approximate_log2(b, longest, true), TEXTURE_ONE));
}

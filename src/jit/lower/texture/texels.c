// Loading texels, and converting their formats.
#include "jit/lower/texture/image.h"

// Picks by the size of a channel.
static Inst *by_width(const Image *image, int32_t byte, int32_t half_word, int32_t whole_word) {
    Builder *b = image->b;
    Inst *narrow = ir_select(b, image_has(image, TEXTURE_HAS_BYTE_CHANNELS), word(b, byte),
                             word(b, half_word));
    return ir_select(b, image_has(image, TEXTURE_HAS_WORD_CHANNELS), word(b, whole_word), narrow);
}

static Inst *log2_texel_bytes(const Image *image) {
    Builder *b = image->b;
    Inst *several =
        ir_select(b, image_has(image, TEXTURE_HAS_FOUR_CHANNELS), word(b, 2), word(b, 1));
    return i_add(b, by_width(image, 0, 1, 2),
                 ir_select(b, image_has(image, TEXTURE_HAS_ONE_CHANNEL), word(b, 0), several));
}

static Inst *has_channel(const Image *image, unsigned channel) {
    if (channel == 0) return ir_const(image->b, I1, true);
    if (channel == 1) return ir_not(image->b, image_has(image, TEXTURE_HAS_ONE_CHANNEL));
    return image_has(image, TEXTURE_HAS_FOUR_CHANNELS);
}

Inst *texel_stride(const Image *image, const Level *level, unsigned axis) {
    Builder *b = image->b;
    Inst *pitch = level->pitch[axis];
    Inst *shift = ir_resize(b, pitch->type, log2_texel_bytes(image), false);
    return ir_resize(b, I32, u_shr(b, pitch, shift), false);
}

static Inst *address_of(Builder *b, Inst *base, Inst *index, uint64_t log2_bytes) {
    return i_add(b, base, i_shl_k(b, ir_resize(b, I64, index, true), log2_bytes));
}

// The word that holds the texel's byte `offset`. CPUs gather nothing narrower.
static Inst *load_word(const Image *image, const Level *level, Inst *texel, Inst *offset) {
    Builder *b = image->b;
    Inst *size = log2_texel_bytes(image);
    Inst *index = u_shr(b, i_shl(b, texel, s_max_k(b, i_sub_k(b, size, 2), 0)),
                        s_max_k(b, k_sub(b, 2, size), 0));
    Inst *base = i_add(b, level->data, ir_resize(b, I64, i_and_k(b, offset, ~3U), false));
    return ir_load(b, I32, SPACE_GLOBAL, address_of(b, base, index, 2), INST_INVARIANT);
}

static Inst *extract_channel(const Image *image, Place place, unsigned channel, Inst *offset,
                             Inst *whole) {
    Builder *b = image->b;
    Inst *byte = i_and_k(b, i_add(b, i_shl(b, place.index, log2_texel_bytes(image)), offset), 3);
    Inst *bits = ir_select(b, image_has(image, TEXTURE_HAS_WORD_CHANNELS), whole,
                           u_shr(b, whole, i_shl_k(b, byte, 3)));
    size_t border = offsetof(Texture, sampling.border) + channel * sizeof(uint32_t);
    bits = ir_select(b, place.in_border, image_field(image, border), bits);
    Inst *spare = by_width(image, 24, 16, 0);
    return ir_select(b, image_has(image, TEXTURE_IS_SIGNED), s_shr(b, i_shl(b, bits, spare), spare),
                     i_and(b, bits, by_width(image, 0xff, 0xffff, -1)));
}

void load_texel(const Image *image, const Level *level, Place place, Inst *channels[CHANNELS]) {
    Builder *b = image->b;
    Inst *size = log2_texel_bytes(image), *words[CHANNELS] = {0};
    Inst *channel_size = by_width(image, 0, 1, 2);
    bool is_one_load = ir_is_const(size) && ir_is_const(channel_size) && size->imm >= 2;
    if (is_one_load)
        ir_load_vector(b, I32, SPACE_GLOBAL, address_of(b, level->data, place.index, size->imm),
                       INST_INVARIANT, 1U << (size->imm - 2), words);
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        Inst *offset = ir_select(b, has_channel(image, channel),
                                 i_shl(b, word(b, (int32_t)channel), channel_size), word(b, 0));
        Inst *whole =
            is_one_load ? words[offset->imm / 4] : load_word(image, level, place.index, offset);
        channels[channel] = extract_channel(image, place, channel, offset, whole);
    }
}

// The last of two or four channels is alpha, which is linear.
static Inst *is_srgb(const Image *image, unsigned channel) {
    Builder *b = image->b;
    Inst *is_colour =
        channel == 1 ? image_has(image, TEXTURE_HAS_FOUR_CHANNELS) : ir_const(b, I1, channel < 3);
    return i_and(b, image_has(image, TEXTURE_IS_SRGB), is_colour);
}

// Ties go away from zero.
static Inst *round_to_precision(Builder *b, Inst *x, unsigned significant_bits) {
    uint32_t unit = 1U << (24 - significant_bits);
    return float_of(b, i_and_k(b, i_add_k(b, bits_of(b, x), unit / 2), -unit));
}

// From 0..255. The hardware's table has eight significant bits; this is within one of the last.
static Inst *linear_of_srgb(Builder *b, Inst *x) {
    static const double curve[] = {0.1029703, -0.3382265, 0.6872109,
                                   0.5144092, 0.03316857, 0.0009078554};
    x = f_mul_k(b, x, 1.0 / 255);
    Inst *power = ir_float(b, F32, curve[0]);
    for (size_t i = 1; i < COUNT_OF(curve); i++)
        power = ir_fma(b, power, x, ir_float(b, F32, curve[i]));
    return round_to_precision(
        b, ir_select(b, f_le_k(b, x, 0.04045), f_mul_k(b, x, 1 / 12.92), power), 8);
}

Inst *filter_input(const Image *image, Inst *bits, unsigned channel) {
    Builder *b = image->b;
    Inst *half = ir_cast(b, OP_HALF_TO_FLOAT, F32, ir_resize(b, I16, bits, false));
    Inst *real = ir_select(b, image_has(image, TEXTURE_IS_HALF), half, float_of(b, bits));
    Inst *count = to_float(b, bits);
    if (image_may_have(image, TEXTURE_IS_SRGB))
        count = ir_select(b, is_srgb(image, channel), linear_of_srgb(b, count), count);
    return ir_select(b, image_has(image, TEXTURE_IS_UNIT), count, real);
}

// The integer that stands for 1, in a channel of this texture and in one of 16 bits.
static Inst *full_scale(const Image *image, bool of_16_bits) {
    Builder *b = image->b;
    Inst *all = of_16_bits ? word(b, 0xffff) : by_width(image, 0xff, 0xffff, 0xffff);
    return to_float(b, ir_select(b, image_has(image, TEXTURE_IS_SIGNED), u_shr_k(b, all, 1), all));
}

static Inst *finish(const Image *image, Inst *unit, Inst *other, unsigned channel) {
    Builder *b = image->b;
    unit = ir_select(b, image_has(image, TEXTURE_IS_SIGNED),
                     f_greater(b, unit, ir_float(b, F32, -1)), unit);
    Inst *result = ir_select(b, image_has(image, TEXTURE_IS_UNIT), bits_of(b, unit), other);
    return ir_select(b, has_channel(image, channel), result, word(b, 0));
}

// Integers are filtered to 16 bits, and halves to their own precision.
Inst *filter_result(const Image *image, Inst *sum, unsigned channel) {
    Builder *b = image->b;
    Inst *scale = full_scale(image, true);
    Inst *widened =
        ir_fma(b, sum, f_div(b, scale, full_scale(image, false)), ir_float(b, F32, 0.5));
    Inst *unit = ir_select(b, is_srgb(image, channel), sum, f_div(b, f_floor(b, widened), scale));
    Inst *real =
        ir_select(b, image_has(image, TEXTURE_IS_HALF), round_to_precision(b, sum, 11), sum);
    return finish(image, unit, bits_of(b, real), channel);
}

Inst *texel_result(const Image *image, Inst *bits, unsigned channel) {
    Builder *b = image->b;
    Inst *value = filter_input(image, bits, channel);
    Inst *unit =
        ir_select(b, is_srgb(image, channel), value, f_div(b, value, full_scale(image, false)));
    return finish(image, unit,
                  ir_select(b, image_has(image, TEXTURE_IS_HALF), bits_of(b, value), bits),
                  channel);
}

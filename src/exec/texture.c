// The rules here are those that an H100 was seen to follow.
#include "exec/texture.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

// Compiled code counts texels and words in signed 32 bits.
#define MOST_TEXELS (UINT64_C(1) << 31)
#define MOST_BYTES (4 * MOST_TEXELS)

static _Atomic uint32_t seen_with, seen_without;

void texture_common_traits(uint32_t *absent, uint32_t *present) {
    *absent = ~seen_with;
    *present = seen_with & ~seen_without;
}

static uint32_t format_traits(const Texture *texture) {
    bool is_narrow = texture->channel_bytes < 4, is_float = texture->kind == TEXEL_FLOAT;
    bool is_unit = is_narrow && !is_float && !(texture->flags & TEXTURE_READ_AS_INTEGER);
    bool is_srgb = is_unit && texture->kind == TEXEL_UNSIGNED && texture->channel_bytes == 1 &&
                   texture->flags & TEXTURE_SRGB;
    bool is_filtered = (is_unit || is_float) && texture->flags & TEXTURE_LINEAR_FILTER;
    bool blends_levels = (is_unit || is_float) && texture->level_count > 1 &&
                         texture->flags & TEXTURE_LINEAR_MIPMAP_FILTER;
    return (texture->channels == 1 ? TEXTURE_HAS_ONE_CHANNEL : 0) |
           (texture->channels == 4 ? TEXTURE_HAS_FOUR_CHANNELS : 0) |
           (texture->channel_bytes == 1 ? TEXTURE_HAS_BYTE_CHANNELS : 0) |
           (is_narrow ? 0 : TEXTURE_HAS_WORD_CHANNELS) |
           (is_narrow && texture->kind == TEXEL_SIGNED ? TEXTURE_IS_SIGNED : 0) |
           (is_narrow && is_float ? TEXTURE_IS_HALF : 0) | (is_unit ? TEXTURE_IS_UNIT : 0) |
           (is_srgb ? TEXTURE_IS_SRGB : 0) | (is_filtered ? TEXTURE_IS_FILTERED : 0) |
           (blends_levels ? TEXTURE_BLENDS_LEVELS : 0);
}

static void settle_addressing(const Texture *texture, TextureSampling *sampling) {
    uint32_t flags = texture->flags;
    bool is_cubemap = flags & TEXTURE_CUBEMAP;
    bool may_repeat = is_cubemap || flags & TEXTURE_NORMALIZED_COORDINATES;
    if (may_repeat || flags & TEXTURE_MIPMAPPED) sampling->traits |= TEXTURE_IS_NORMALIZED;
    if (texture->level_count > 1) sampling->traits |= TEXTURE_IS_MIPMAPPED;
    if (is_cubemap && flags & TEXTURE_SEAMLESS_CUBEMAP) sampling->traits |= TEXTURE_IS_SEAMLESS;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t mode = texture->address_mode[axis];
        bool repeats = mode == TEXTURE_WRAP || mode == TEXTURE_MIRROR;
        if ((repeats && !may_repeat) || sampling->traits & TEXTURE_IS_SEAMLESS)
            mode = TEXTURE_CLAMP;
        // A zeroed description says to wrap the axes that it does not use.
        if (mode == TEXTURE_WRAP && axis == 2 && texture->levels[0].depth == 1)
            mode = TEXTURE_CLAMP;
        if (mode != TEXTURE_CLAMP)
            sampling->traits |= mode == TEXTURE_BORDER ? TEXTURE_HAS_BORDER : TEXTURE_REPEATS;
        sampling->address_mode[axis] = mode;
    }
}

// Toward zero.
static uint32_t half_of(uint32_t bits, float value) {
    uint32_t sign = bits >> 16 & 0x8000, magnitude = bits & INT32_MAX;
    if (!isfinite(value)) return sign | (isnan(value) ? 0x7fff : 0x7c00);
    if (fabsf(value) >= 0x1p16F) return sign | 0x7bff;
    if (fabsf(value) < 0x1p-14F) return sign | (uint32_t)(fabsf(value) * 0x1p24F);
    return sign | (magnitude - ((127 - 15) << 23)) >> 13;
}

static uint32_t border_of(const Texture *texture, uint32_t traits, unsigned channel) {
    uint32_t bits = texture->border[channel];
    float value;
    memcpy(&value, &bits, sizeof value);
    if (traits & TEXTURE_IS_HALF) return half_of(bits, value);
    if (!(traits & TEXTURE_IS_UNIT)) return bits;
    bool is_signed = traits & TEXTURE_IS_SIGNED;
    value = isnan(value) ? 0 : fminf(fmaxf(value, is_signed ? -1 : 0), 1);
    bool is_alpha = channel > 0 && channel == texture->channels - 1;
    if (traits & TEXTURE_IS_SRGB && !is_alpha)
        value = value <= 0.0031308F ? 12.92F * value : 1.055F * powf(value, 1 / 2.4F) - 0.055F;
    int largest = (1 << (8 * texture->channel_bytes - is_signed)) - 1;
    return (uint32_t)(int32_t)roundevenf(value * (float)largest);
}

static int32_t fixed_level(float level, float least, float most) {
    return isnan(level) ? 0 : (int32_t)(fminf(fmaxf(level, least), most) * TEXTURE_ONE);
}

static bool check_size(const Texture *texture, Error *error) {
    const TextureLevel *level = &texture->levels[0];
    uint64_t texel_bytes = texture->channels * texture->channel_bytes;
    uint64_t bytes = (level->depth - 1) * level->slice_pitch +
                     (level->height - 1) * (uint64_t)level->row_pitch + level->width * texel_bytes;
    return (bytes <= MOST_BYTES && bytes <= MOST_TEXELS * texel_bytes) ||
           error_set(error, ERROR_NOT_SUPPORTED,
                     "on the CPU device a texture has at most 2^31 texels and 8 GiB");
}

bool exec_texture_prepare(Texture *texture, Error *error) {
    if (!check_size(texture, error)) return false;
    float last_level = texture->level_count > 1 ? (float)texture->level_count - 1 : 0;
    TextureSampling sampling = {
        .traits = format_traits(texture),
        .level_bias = fixed_level(texture->level_bias, -TEXTURE_MAX_LEVELS, TEXTURE_MAX_LEVELS),
        .min_level = fixed_level(texture->min_level, 0, last_level),
        .max_level = fixed_level(texture->max_level, 0, last_level),
    };
    settle_addressing(texture, &sampling);
    for (unsigned channel = 0; channel < texture->channels; channel++)
        sampling.border[channel] = border_of(texture, sampling.traits, channel);
    texture->sampling = sampling;
    atomic_fetch_or(&seen_without, ~sampling.traits);
    atomic_fetch_or(&seen_with, sampling.traits);

    static atomic_flag warned = ATOMIC_FLAG_INIT;
    if (texture->level_count > 1 && texture->max_anisotropy > 1 &&
        !atomic_flag_test_and_set(&warned))
        tell_user(
            "the CPU device does not filter anisotropically: fetches with gradients act as if "
            "maxAnisotropy were 1");
    return true;
}

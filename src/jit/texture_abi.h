// What compiled code expects of a texture or a surface. A texture or surface object's 64-bit handle
// is the address of a Texture, which must not change while kernels use it.
#ifndef ANYWARP_JIT_TEXTURE_ABI_H
#define ANYWARP_JIT_TEXTURE_ABI_H

#include <stdint.h>

enum { TEXTURE_MAX_LEVELS = 18 };

// The type of one channel.
typedef enum TexelKind { TEXEL_UNSIGNED, TEXEL_SIGNED, TEXEL_FLOAT } TexelKind;

// The values are the driver API's.
typedef enum TextureAddressMode {
    TEXTURE_WRAP,
    TEXTURE_CLAMP,
    TEXTURE_MIRROR,
    TEXTURE_BORDER,
} TextureAddressMode;

typedef enum TextureFlag {
    TEXTURE_NORMALIZED_COORDINATES = 1 << 0,
    TEXTURE_READ_AS_INTEGER = 1 << 1, // without it, 8- and 16-bit integers map to [0, 1] or [-1, 1]
    TEXTURE_LINEAR_FILTER = 1 << 2,
    TEXTURE_LINEAR_MIPMAP_FILTER = 1 << 3,
    TEXTURE_SRGB = 1 << 4,
    TEXTURE_SEAMLESS_CUBEMAP = 1 << 5,
    TEXTURE_LAYERED = 1 << 6,
    TEXTURE_CUBEMAP = 1 << 7,
    TEXTURE_MIPMAPPED = 1 << 8,
} TextureFlag;

// What makes a difference to a fetch, once the settings that the hardware ignores are gone. A
// kernel is compiled for the traits that the process's textures have in common, and tests for the
// others.
typedef enum TextureTrait {
    TEXTURE_HAS_ONE_CHANNEL = 1 << 0,
    TEXTURE_HAS_FOUR_CHANNELS = 1 << 1,
    TEXTURE_HAS_BYTE_CHANNELS = 1 << 2,
    TEXTURE_HAS_WORD_CHANNELS = 1 << 3,
    TEXTURE_IS_SIGNED = 1 << 4, // set only for integers narrower than a word
    TEXTURE_IS_HALF = 1 << 5,
    TEXTURE_IS_UNIT = 1 << 6, // integers that read as floats
    TEXTURE_IS_SRGB = 1 << 7,
    TEXTURE_IS_NORMALIZED = 1 << 8,
    TEXTURE_IS_FILTERED = 1 << 9,
    TEXTURE_IS_MIPMAPPED = 1 << 10,
    TEXTURE_IS_SEAMLESS = 1 << 11,
    TEXTURE_BLENDS_LEVELS = 1 << 12,
    TEXTURE_REPEATS = 1 << 13, // along some axis, by wrapping or mirroring
    TEXTURE_HAS_BORDER = 1 << 14,
} TextureTrait;

// Filter weights and levels of detail have this many fractional bits.
enum { TEXTURE_FRACTION_BITS = 8, TEXTURE_ONE = 1 << TEXTURE_FRACTION_BITS };

// Derived from the rest by exec_texture_prepare.
typedef struct TextureSampling {
    uint32_t traits;          // TextureTrait
    uint32_t address_mode[3]; // those in force
    uint32_t border[4];       // as a texel's channels would hold it
    int32_t level_bias, min_level, max_level;
} TextureSampling;

// Texel (x, y, z) is at data + z * slice_pitch + y * row_pitch + x * channels * channel_bytes.
// A slice is a plane of a 3D texture, a layer, or face f of cubemap c at 6 * c + f. The pitches
// are multiples of the texel's size. `data` is aligned to that size, and at least to 4.
typedef struct TextureLevel {
    uint64_t data;
    uint64_t slice_pitch;
    uint32_t row_pitch;
    uint32_t width, height, depth; // in texels and slices; 1 for a dimension that it lacks
} TextureLevel;

// All zeros is an unbound texture, which reads as zero. A surface needs only `channels`,
// `channel_bytes`, `kind` and the first level. Give the modes as the user did.
typedef struct Texture {
    uint32_t flags;           // TextureFlag
    uint32_t kind;            // TexelKind
    uint32_t channels;        // 1, 2 or 4
    uint32_t channel_bytes;   // 1, 2 or 4
    uint32_t address_mode[3]; // TextureAddressMode
    uint32_t level_count;     // 1 unless it is mipmapped
    uint32_t border[4];       // the bits of the border colour
    float level_bias, min_level, max_level;
    uint32_t max_anisotropy;
    TextureSampling sampling;
    TextureLevel levels[TEXTURE_MAX_LEVELS];
} Texture;

#endif

// What compiled code expects of a texture or a surface. A texture or surface object's 64-bit handle
// is the address of a Texture, which must not change while kernels use it.
#ifndef ANYWARP_JIT_TEXTURE_ABI_H
#define ANYWARP_JIT_TEXTURE_ABI_H

#include <stdint.h>

enum {
    TEXTURE_MAX_LEVELS = 18,
    // Texels are fetched as aligned 32-bit words, so the words that hold the first and the last
    // byte must be readable. Any memory mapped by pages meets this.
    TEXTURE_WORD_BYTES = 4,
};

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
} TextureFlag;

// Texel (x, y, z) is at data + z * slice_pitch + y * row_pitch + x * channels * channel_bytes.
// A slice is a plane of a 3D texture, a layer, or face f of cubemap c at 6 * c + f. The data and
// the pitches are multiples of the texel's size.
typedef struct TextureLevel {
    uint64_t data;
    uint64_t slice_pitch;
    uint32_t row_pitch;
    uint32_t width, height, depth; // in texels and slices; 1 for a dimension that it lacks
} TextureLevel;

// All zeros is an unbound texture, which reads as zero. A surface needs only `channels`,
// `channel_bytes`, `kind` and the first level. Give the modes as the user did: compiled code knows
// which of them the hardware ignores.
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
    TextureLevel levels[TEXTURE_MAX_LEVELS];
} Texture;

#endif

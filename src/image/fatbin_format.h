// The container's layout in a file. All fields are little-endian.
#ifndef ANYWARP_IMAGE_FATBIN_FORMAT_H
#define ANYWARP_IMAGE_FATBIN_FORMAT_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define FATBIN_MAGIC 0xBA55ED50U
#define FATBIN_MAGIC_BEFORE_CUDA_4 0x1EE55A01U

typedef struct ContainerHeader {
    uint32_t magic;
    uint16_t version, header_size;
    uint64_t entries_size;
} ContainerHeader;

// A string, by its offset from the start of the entry.
typedef struct EntryString {
    uint32_t offset, length;
} EntryString;

typedef struct EntryHeader {
    uint16_t kind, version;
    uint32_t header_size;
    uint64_t padded_size;
    uint32_t compressed_size;
    uint32_t options_locator; // the offset of an EntryString
    uint16_t minor_version, major_version;
    uint32_t architecture;
    EntryString identifier;
    uint64_t flags, reserved, unpacked_size;
} EntryHeader;
_Static_assert(sizeof(EntryHeader) == 64, "the file format fixes the layout");

enum {
    ENTRY_64_BIT = 0x1,
    ENTRY_DEBUG = 0x2,
    ENTRY_LINUX = 0x10,
    ENTRY_LZ4 = 0x2000,
    ENTRY_ZSTD = 0x8000,
    ENTRY_TARGET_A = 0x100000,
    ENTRY_TARGET_F = 0x200000,
};

// Whether `length` bytes at `offset` lie within `size` bytes, without overflow.
static inline bool range_fits(uint64_t offset, uint64_t length, uint64_t size) {
    return offset <= size && length <= size - offset;
}

// Compares byte by byte, so it stops at the end of a shorter string whose size is unknown.
static inline bool has_magic(const void *data, size_t size, uint32_t magic) {
    const uint8_t *bytes = data;
    if (size < sizeof magic) return false;
    for (unsigned i = 0; i < sizeof magic; i++)
        if (bytes[i] != (uint8_t)(magic >> 8 * i)) return false;
    return true;
}

#endif

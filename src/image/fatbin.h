// NVIDIA's container for device code: reading it with every size checked, and writing it.
#ifndef ANYWARP_IMAGE_FATBIN_H
#define ANYWARP_IMAGE_FATBIN_H

#include "base/error.h"
#include "image/arch.h"

// For the API calls that give a pointer with no size: the image's own header is then believed.
#define IMAGE_SIZE_UNKNOWN SIZE_MAX

#define FATBIN_WRAPPER_MAGIC 0x466243B1U

// What a compiler passes to __cudaRegisterFatBinary.
typedef struct FatbinWrapper {
    uint32_t magic, version;
    const void *container;
    const void *const *prelinked;
} FatbinWrapper;

typedef enum FatbinKind {
    FATBIN_NONE = 0,
    FATBIN_PTX = 1,
    FATBIN_CUBIN = 2,
    FATBIN_LTO_IR = 8
} FatbinKind;
typedef enum FatbinCompression { FATBIN_PLAIN, FATBIN_LZ4, FATBIN_ZSTD } FatbinCompression;

typedef struct FatbinEntry {
    FatbinKind kind; // may be none of those named
    ArchTarget target;
    unsigned version; // of the payload; for PTX, 10 * major + minor
    bool debug;
    FatbinCompression compression;
    const void *payload;
    size_t size, unpacked_size;
    const char *identifier, *options; // not terminated; usually the source file and ptxas's flags
    size_t identifier_length, options_length;
    size_t end; // where in the container the next entry starts
} FatbinEntry;

// A view of a checked container; it owns nothing.
typedef struct Fatbin {
    const uint8_t *start;
    size_t size;
} Fatbin;

// Checks the container at `data` and all its entries. `size` may reach past its end. With
// IMAGE_SIZE_UNKNOWN, `data` may also be a FatbinWrapper.
bool fatbin_open(Fatbin *fatbin, const void *data, size_t size, Error *error);

// Steps through the entries: for (FatbinEntry entry = {0}; fatbin_next(&fatbin, &entry);)
bool fatbin_next(const Fatbin *fatbin, FatbinEntry *entry);

// The decompressed payload, followed by a NUL; free it. For PTX, `size` (optional) is the text's
// length. Opens libzstd or liblz4 only if the entry needs it. Null on failure.
char *fatbin_unpack(const FatbinEntry *entry, size_t *size, Error *error);

// Describes PTX text as an entry, from its .version and .target. Keeps the pointer.
bool fatbin_entry_from_ptx(FatbinEntry *entry, const char *ptx, size_t length, Error *error);

// A container with these entries, which NVIDIA's driver accepts; free it. Embed it aligned to 8.
// Null on failure.
void *fatbin_write(const FatbinEntry *entries, size_t count, size_t *size, Error *error);

#endif

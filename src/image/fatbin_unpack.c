// Decompression. The libraries are opened here, so that nothing else depends on them.
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "image/fatbin.h"

// Far above any real image, and low enough that a forged size cannot exhaust the machine.
#define LARGEST_UNPACKED_SIZE ((size_t)1 << 30)

// Returns the number of bytes written, or any other value on bad data.
typedef size_t Decoder(void *function, const FatbinEntry *entry, char *output);

static size_t decode_lz4(void *function, const FatbinEntry *entry, char *output) {
    int (*decode)(const char *, char *, int, int) = function;
    return (size_t)decode(entry->payload, output, (int)entry->size, (int)entry->unpacked_size);
}

static size_t decode_zstd(void *function, const FatbinEntry *entry, char *output) {
    size_t (*decode)(void *, size_t, const void *, size_t) = function;
    return decode(output, entry->unpacked_size, entry->payload, entry->size);
}

static const struct Codec {
    const char *name, *library, *package, *function;
    Decoder *decode;
} codecs[] = {
    [FATBIN_LZ4] = {"LZ4", "liblz4.so.1", "liblz4-1", "LZ4_decompress_safe", decode_lz4},
    [FATBIN_ZSTD] = {"zstd", "libzstd.so.1", "libzstd1", "ZSTD_decompress", decode_zstd},
};

static bool decompress(const FatbinEntry *entry, char *output, Error *error) {
    const struct Codec *codec = &codecs[entry->compression];
    void *library = dlopen(codec->library, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    void *function = library ? dlsym(library, codec->function) : NULL;
    bool complete = function && codec->decode(function, entry, output) == entry->unpacked_size;
    if (library) dlclose(library);
    if (!function)
        return error_set(error, ERROR_OPERATING_SYSTEM,
                         "the device code is compressed with %s, and %s is missing; install %s",
                         codec->name, codec->library, codec->package);
    return complete || error_set(error, ERROR_INVALID_IMAGE,
                                 "the fat binary is damaged: its %s data does not unpack to the "
                                 "%zu bytes that it promises",
                                 codec->name, entry->unpacked_size);
}

char *fatbin_unpack(const FatbinEntry *entry, size_t *size, Error *error) {
    if (entry->unpacked_size > LARGEST_UNPACKED_SIZE || entry->size > LARGEST_UNPACKED_SIZE) {
        error_set(error, ERROR_INVALID_IMAGE,
                  "an image in the fat binary claims %zu bytes; the limit is 1 GiB",
                  entry->unpacked_size);
        return NULL;
    }
    char *output = malloc(entry->unpacked_size + 1);
    if (!output) {
        error_set(error, ERROR_OUT_OF_MEMORY, "no memory to unpack an image of %zu bytes",
                  entry->unpacked_size);
        return NULL;
    }
    if (entry->compression == FATBIN_PLAIN) {
        memcpy(output, entry->payload, entry->unpacked_size);
    } else if (!decompress(entry, output, error)) {
        free(output);
        return NULL;
    }
    output[entry->unpacked_size] = '\0';
    if (size) *size = entry->kind == FATBIN_PTX ? strlen(output) : entry->unpacked_size;
    return output;
}

// Device code in any form: telling the forms apart, and choosing what a device would load.
#ifndef ANYWARP_IMAGE_IMAGE_H
#define ANYWARP_IMAGE_IMAGE_H

#include "image/fatbin.h"

typedef enum ImageKind {
    IMAGE_UNKNOWN,
    IMAGE_PTX, // any text; the parser judges it
    IMAGE_CUBIN,
    IMAGE_FATBIN, // or, if the size is unknown, its wrapper
    IMAGE_HOST_ELF,
    IMAGE_ARCHIVE,
} ImageKind;

// `size` may be IMAGE_SIZE_UNKNOWN in all of these.
ImageKind image_kind(const void *data, size_t size);

// The PTX that the CPU device runs from PTX text or a fat binary, terminated; free it.
// With a `card`, fails as that card would (ERROR_NO_BINARY_FOR_GPU for a fat binary); without one,
// any target will do. The message gives the cause and the flag that mends it. Null on failure.
char *image_ptx_for_cpu(const void *data, size_t size, const Arch *card, Error *error);

// As image_ptx_for_cpu, for a container that is already open, and without unpacking.
bool fatbin_choose_for_cpu(const Fatbin *fatbin, const Arch *card, FatbinEntry *chosen,
                           Error *error);

// The entry that a card's driver loads: the closest machine code, or else the closest PTX.
bool fatbin_choose(const Fatbin *fatbin, unsigned card, FatbinEntry *chosen, Error *error);

// Whether the card can load `entry`, and prefers it to `best`: another of its kind, or null.
bool fatbin_entry_is_better(const FatbinEntry *entry, const FatbinEntry *best, unsigned card);

#endif

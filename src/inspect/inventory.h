// All the device code in a file.
#ifndef ANYWARP_INSPECT_INVENTORY_H
#define ANYWARP_INSPECT_INVENTORY_H

#include "base/arena.h"
#include "cc/demangle.h"
#include "image/elf.h"

#define UNKNOWN (-1)

typedef struct Kernel {
    const char *name;
    int64_t registers, max_threads, shared_bytes, local_bytes, parameter_bytes; // or UNKNOWN
    unsigned lowest_architecture;
    const char *feature;     // what sets that architecture, if PTX shows it
    const char *unsupported; // an instruction that the CPU device lacks
} Kernel;

typedef struct Image {
    FatbinEntry entry;
    VEC(Kernel) kernels;
    unsigned cuda;       // the release that made a cubin; 0 if unknown
    bool is_empty;       // known to hold no code, like the cubin that nvcc's linker adds
    const char *problem; // why it could not be read, or null
} Image;

// What a driver loads as one: a fat binary, or a lone cubin or PTX file. It picks one image.
typedef struct Unit {
    const char *member, *source; // in an archive, and its source file; null if unknown
    bool relocatable;
    VEC(Image) images;
} Unit;

typedef struct Inventory {
    const char *path, *format; // "executable", "shared library", "PTX"
    bool is_executable;
    unsigned runtime; // the release of NVIDIA's runtime that it links, or 0
    VEC(Unit) units;
} Inventory;

// Fails on a file that is unreadable, damaged or of another kind. The file stays mapped.
Inventory inventory_read(Arena *arena, const char *path);

// Fills in what a cubin's unpacked bytes show.
void cubin_read(Arena *arena, Image *image, const void *bytes, size_t size);

// "sm_80" for machine code, and "compute_80" for the rest.
const char *image_target_name(Arena *arena, const Image *image);
// Its source file or member, or else its place in the file.
const char *unit_name(Arena *arena, const Inventory *inventory, uint32_t index);

#endif

// GPU architectures from 1.0 to 12.x: a typical card of each, and which code it can load.
#ifndef ANYWARP_IMAGE_ARCH_H
#define ANYWARP_IMAGE_ARCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Throughout, an architecture or a PTX version is 10 * major + minor (sm_86 is 86, PTX 7.1 is 71),
// and a CUDA release is 1000 * major + 10 * minor, as cuDriverGetVersion gives it.

// What code was compiled for.
typedef struct ArchTarget {
    unsigned number;
    char suffix; // 0; 'a', for that architecture alone; or 'f', for its family
} ArchTarget;

// Accepts "sm_90a", "compute_90a", "90a" and "9.0a". The number need not be in the table.
bool arch_target_parse(const char *text, ArchTarget *target);
// The part after "sm_", such as "90a". Use as printf("sm_%s", arch_target_name(target).text).
typedef struct ArchTargetName {
    char text[16];
} ArchTargetName;
ArchTargetName arch_target_name(ArchTarget target);

// Whether a card of architecture `card` runs machine code, or compiles PTX, made for `target`.
bool arch_runs_cubin(unsigned card, ArchTarget target);
bool arch_runs_ptx(unsigned card, ArchTarget target);

typedef struct ArchExtent {
    int x, y, z;
} ArchExtent;

// The largest textures and surfaces, in elements. A limit of 0 means that the kind is absent.
// For layered kinds the last dimension used counts layers.
typedef struct ArchTextureLimits {
    int texture_1d, texture_1d_linear, texture_1d_mipmap, cubemap;
    ArchExtent texture_2d, texture_2d_linear /* z is the pitch */, texture_2d_mipmap, texture_3d;
    ArchExtent gather, layered_1d, layered_2d, layered_cubemap;
    int surface_1d;
    ArchExtent surface_2d, surface_3d;
} ArchTextureLimits;

// What all cards of one compute capability have in common. Sizes are in bytes.
typedef struct ArchLimits {
    int threads_per_block, threads_per_multiprocessor, blocks_per_multiprocessor;
    ArchExtent block, grid;
    int registers_per_thread, registers_per_block, registers_per_multiprocessor;
    int shared_per_block, shared_per_block_optin, shared_per_multiprocessor, shared_reserved;
    int constant_memory, local_per_thread, parameter_bytes;
    int texture_alignment, texture_pitch_alignment;
    const ArchTextureLimits *textures;
} ArchLimits;

typedef struct Arch {
    unsigned number;
    const char *generation; // "Kepler"
    unsigned lowest_ptx;    // the first PTX version that can name it as .target
    unsigned first_cuda;    // the first CUDA release for it
    unsigned last_cuda;     // the last release whose nvcc makes code for it; 0 if still current
    unsigned last_driver;   // the last driver branch that runs it, such as 470; 0 if still current

    // A typical card.
    const char *card; // "Tesla K20c"
    int multiprocessors, memory_mib, clock_mhz, memory_clock_mhz, memory_bus_bits, l2_kib;
    bool integrated;

    ArchLimits limits;
} Arch;

// All architectures, oldest first.
const Arch *arch_table(size_t *count);
// Null if no card has this number.
const Arch *arch_find(unsigned number);
// As arch_target_parse and then arch_find. Null if the text names no card.
const Arch *arch_find_by_name(const char *text);

// What the CPU device reports when it imitates no card.
enum { ARCH_OF_THE_CPU_DEVICE = 80 };

// Host API features. What device code needs is in the PTX instruction table.
enum {
    ARCH_FIRST_WITH_MAPPED_HOST_MEMORY = 12,
    ARCH_FIRST_WITH_DOUBLES = 13,
    ARCH_FIRST_WITH_UNIFIED_ADDRESSING = 20,
    ARCH_FIRST_WITH_CONCURRENT_KERNELS = 20,
    ARCH_FIRST_WITH_SURFACES = 20,
    ARCH_FIRST_WITH_TEXTURE_OBJECTS = 30,
    ARCH_FIRST_WITH_MANAGED_MEMORY = 30,
    ARCH_FIRST_WITH_DEVICE_LAUNCHES = 35,
    ARCH_FIRST_WITH_STREAM_PRIORITIES = 35,
    ARCH_FIRST_WITH_COOPERATIVE_LAUNCH = 60,
    ARCH_FIRST_WITH_CONCURRENT_MANAGED_ACCESS = 60,
    ARCH_FIRST_WITH_CLUSTERS = 90,
};

typedef struct CudaRelease {
    unsigned cuda;      // 12040
    unsigned ptx;       // the newest PTX that its driver compiles
    const char *driver; // the Linux driver that came with it: "550.54"
} CudaRelease;

// The oldest release that is at least `cuda`, or that compiles `ptx`. Null past the table's end.
const CudaRelease *cuda_release_at_least(unsigned cuda);
const CudaRelease *cuda_release_for_ptx(unsigned ptx);
// The newest release that is at most `cuda`; the oldest if there is none.
const CudaRelease *cuda_release_at_most(unsigned cuda);
// The newest release that a driver branch, such as 535, supports; the oldest if there is none.
const CudaRelease *cuda_release_for_driver(unsigned branch);

#endif

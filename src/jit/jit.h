// The interface of libanywarp-jit.so: compiles one variant of a kernel for this CPU.
#ifndef ANYWARP_JIT_JIT_H
#define ANYWARP_JIT_JIT_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

struct PtxModule;
struct PtxFunction;

// With the PTX, the kernel's name, the build ID and the CPU, its bytes make the cache key.
typedef struct JitVariant {
    uint32_t block[3];    // all 0 for the generic variant, which runs any shape
    uint32_t stack_bytes; // the context's stack limit; it matters only to recursion
    // The widest vectors to use: 0 for the host's, else a JitIsa (from ANYWARP_ISA).
    uint32_t isa;
    uint32_t probes;  // which instrumentation to add; 0 for none
    uint16_t is_wary; // assumes neither aligned pointer parameters nor the usual grid width
    uint16_t is_hot;  // worth optimising however large it is
    // TextureTraits that no texture of the process has, and that all have.
    uint32_t texture_traits_absent, texture_traits_present;
} JitVariant;

// The most threads along x that code assumes a grid to have. Their indices then cannot overflow.
enum { USUAL_GRID_WIDTH = 1 << 27 };

typedef enum JitIsa { JIT_ISA_HOST, JIT_ISA_SSE2, JIT_ISA_AVX2 } JitIsa;

// An ELF relocatable object, position-independent, small code model. The caller frees `bytes`.
typedef struct JitObject {
    void *bytes;
    size_t size;
} JitObject;

// Safe to call from several threads at once. It wants a stack of 8 MiB.
typedef bool JitCompile(const struct PtxModule *module, const struct PtxFunction *kernel,
                        const JitVariant *variant, JitObject *object, Error *error);
#define JIT_COMPILE "aw_jit_compile"
__attribute__((visibility("default"))) JitCompile aw_jit_compile;

#endif

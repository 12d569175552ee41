// Finds registered kernels and variables in the current context, loading their modules on demand.
// A `key` is as for registry_find.
#ifndef ANYWARP_RUNTIME_MODULES_H
#define ANYWARP_RUNTIME_MODULES_H

#include "runtime/registry.h"

// The key may also be a cudaKernel_t.
Status kernel_find(CUfunction *function, const void *key);
// The host address that stands for a function, or else the function itself.
void *kernel_host_address(CUfunction function);

// `address` and `size` are optional.
Status variable_find(void **address, size_t *size, const void *key);
// The device address of `count` bytes at `offset` in a variable.
Status variable_range(void **address, const void *key, size_t offset, size_t count);

typedef struct Reference {
    const void *host;
    bool reads_normalized;
    // Null if no kernel uses the reference, so that the compiler left it out.
    union {
        CUtexref texture;
        CUsurfref surface;
    };
} Reference;
Status reference_find(Reference *reference, SymbolKind kind, const void *key);

// The context has been reset, and its modules went with it.
void modules_forget(CUcontext context);
// Takes over the modules of an image that is going away. Needs the registry's lock held.
void modules_retire(Image *image);

#endif

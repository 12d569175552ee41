// Recognises a static CUDA runtime inside an executable or a shared library.
#ifndef ANYWARP_COMPAT_STATIC_RUNTIME_H
#define ANYWARP_COMPAT_STATIC_RUNTIME_H

#include "image/elf.h"

typedef enum StaticRuntime {
    STATIC_RUNTIME_NOT_SEEN, // there is none, or no symbol table to show it
    STATIC_RUNTIME_OURS,
    STATIC_RUNTIME_BEFORE_12,
    STATIC_RUNTIME_12,
    STATIC_RUNTIME_13, // or later
} StaticRuntime;

StaticRuntime static_runtime_in(const ElfFile *elf);

// Whether the file holds NVIDIA's runtime, judged without its symbols. Reads all constant data.
bool static_runtime_traces(const ElfFile *elf);

// Whether the symbol is a function defined here and named like one of the runtime API.
bool is_runtime_function(const ElfSymbol *symbol);

#endif

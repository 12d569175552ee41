// Our options, as clang and the host compiler want them.
#ifndef ANYWARP_CC_FLAGS_H
#define ANYWARP_CC_FLAGS_H

#include "cc/build.h"

typedef enum Language {
    LANGUAGE_NONE,
    LANGUAGE_C,
    LANGUAGE_CXX,
    LANGUAGE_CUDA,
    LANGUAGE_PTX
} Language;

// Macros and header folders.
void add_preprocessor_flags(Build *build, Words *command, Language language);
// Optimisation, debugging and whatever -Xcompiler gave.
void add_host_flags(Build *build, Words *command, Language language);
// Those of -Xcompiler that change what the source means, which the device's side must agree on.
void add_shared_host_flags(Build *build, Words *command);

bool uses_openmp(const Options *options);
// What -ccbin names, or else g++, or else clang.
const char *host_compiler(Build *build);
// Whether the folder is NVIDIA's own. Build files often name it, and its headers are not for clang.
bool is_vendor_header_folder(Arena *arena, const char *folder);

#endif

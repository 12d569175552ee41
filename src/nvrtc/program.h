// An NVRTC program. Compiling one runs the toolkit's compiler in another process, so neither LLVM
// nor a crash in it ever enters the caller's.
#ifndef ANYWARP_NVRTC_PROGRAM_H
#define ANYWARP_NVRTC_PROGRAM_H

#include <nvrtc.h>

#include "cc/text.h"

typedef struct NamedText {
    const char *name, *text;
} NamedText;

typedef struct _nvrtcProgram {
    Arena arena;
    NamedText source;
    VEC(NamedText) headers;
    Words expressions, symbols; // a symbol for each expression, once compiled
    int (*is_cancelled)(void *payload, void *reserved);
    void *payload;

    bool compiled; // or tried to
    const char *log, *ptx;
    Text image;
} Program;

// What NVRTC's options ask for.
typedef struct Request {
    Words flags; // for the compiler
    bool default_device, wants_image;
} Request;

// Fails with ERROR_INVALID_VALUE on a bad option.
Request read_options(Arena *arena, int count, const char *const *options);

// Leaves any message in the log.
nvrtcResult compile_program(Program *program, int option_count, const char *const *options);

#endif

// clang, run on one side of a CUDA source. Where it refuses what nvcc takes, the source or the
// command is mended and it runs again, so code that needs no mending pays nothing.
#ifndef ANYWARP_CC_FRONTEND_H
#define ANYWARP_CC_FRONTEND_H

#include "cc/build.h"

typedef struct Source {
    const char *path;
    const char *stem;   // of its intermediate files
    const char *id;     // tells its private symbols from those of other objects
    bool names_symbols; // by strings, so a static variable that looks unused may not be
} Source;

typedef struct Frontend {
    Build *build;
    const Source *source;
    const ArchTarget *target; // null for the host
    bool line_info;

    // Results.
    const char *log;
    ArchTarget llvm_target; // at least `target`
    Words crossing_callees; // names from the other side that __host__ __device__ functions use

    // What has been mended so far.
    Words dropped_flags, added_flags;
    const char *text; // preprocessed and repaired, or null
} Frontend;

// The path of an intermediate file of this side.
const char *frontend_file(const Frontend *frontend, const char *extension);
// The PTX version that LLVM must write for this side, as "+ptxNN".
const char *frontend_ptx_feature(const Frontend *frontend);

// `action` is clang's flags for what to make. Also lists the headers read, in frontend_file("d").
bool frontend_run(Frontend *frontend, const char *action, const char *output);
// Finishes host bitcode that frontend_run made.
bool frontend_compile_bitcode(Frontend *frontend, const char *bitcode, const char *object);

#define EMIT_BITCODE "-c -emit-llvm -Xclang -disable-llvm-passes"

#endif

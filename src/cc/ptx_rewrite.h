// Changes to the text of PTX. All keep its line numbers.
#ifndef ANYWARP_CC_PTX_REWRITE_H
#define ANYWARP_CC_PTX_REWRITE_H

#include "cc/targets.h"

const char *with_target(Arena *arena, const char *ptx, ArchTarget target, unsigned version);
// Gives each shfl and vote that lacks .sync the mask of the lanes that execute it, as sm_70
// demands.
const char *with_warp_masks(Arena *arena, const char *ptx);
// Names texture and surface references in the instructions that use them. LLVM puts them in
// registers first, which only sm_30 can do.
const char *with_direct_references(Arena *arena, const char *ptx);

// The "file:line" that .loc gives a line of the PTX; null if none does.
const char *source_location(Arena *arena, const char *ptx, unsigned line);

#endif

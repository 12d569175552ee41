// The architectures that a build asks for, and how few compilations can serve them all.
#ifndef ANYWARP_CC_TARGETS_H
#define ANYWARP_CC_TARGETS_H

#include "cc/text.h"
#include "image/arch.h"

#define DEFAULT_ARCHITECTURE "sm_75"

// In ascending order, each once.
typedef VEC(ArchTarget) Targets;

void targets_insert(Arena *arena, Targets *targets, ArchTarget target);
// These take the values of -arch, -gencode and -code. No machine code is made, so only the virtual
// architectures count.
void targets_add(Arena *arena, Targets *targets, const char *name);
void targets_add_gencode(Arena *arena, Targets *targets, const char *specification);
void targets_check_codes(Arena *arena, const char *list);

// PTX for one architecture runs on all later ones. So of each run of targets that `sources` do not
// tell apart by __CUDA_ARCH__, only the first needs compiling. Returns those.
Targets targets_told_apart(Arena *arena, Targets targets, Words sources);

#endif

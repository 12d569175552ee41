// The CPU that code is made for, and the way from an LLVM module to an object for it.
#ifndef ANYWARP_JIT_TARGET_H
#define ANYWARP_JIT_TARGET_H

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

#include "base/arena.h"
#include "jit/jit.h"

// How much compile time a kernel's size allows.
typedef enum Tier {
    TIER_FULL,
    TIER_QUICK, // loops and helper calls in place of unrolled code, and almost no optimisation
} Tier;

typedef struct Target {
    LLVMTargetMachineRef machine;
    Tier tier;
    bool has_avx2, has_avx512, has_fast_gather, has_fma, has_half_conversion;
    unsigned piece_lanes; // 32-bit lanes in the vectors that predicates are computed in
} Target;

// The caller disposes of `machine`, also after a failure.
void target_open(Target *target, Arena *arena, JitIsa isa, Tier tier);
void target_prepare(const Target *target, LLVMModuleRef module);
void target_optimise(const Target *target, Arena *arena, LLVMModuleRef module);
// `as_text` asks for assembly.
JitObject target_emit(const Target *target, Arena *arena, LLVMModuleRef module, bool as_text);

#endif

// Builds the LLVM module of a planned program.
#ifndef ANYWARP_JIT_EMIT_H
#define ANYWARP_JIT_EMIT_H

#include "jit/analysis/flow.h"
#include "jit/llvm/code.h"

// `plans` has one for each function. `code` needs its context, module, builder and target.
void emit_program(Code *code, const Program *program, const Plan *plans,
                  const KernelLayout *layout);

#endif

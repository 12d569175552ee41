// What can be known of one pure operation from its operands alone.
#ifndef ANYWARP_JIT_SIMPLIFY_H
#define ANYWARP_JIT_SIMPLIFY_H

#include "jit/ir/build.h"

// Evaluates `inst` on constant operands. False for float arithmetic, which is left to LLVM.
bool ir_fold(const Inst *inst, const uint64_t *operands, uint64_t *result);

// A simpler value equal to `inst`, built with `b`, or null. May swap commutative operands.
Inst *ir_simplify(Builder *b, Inst *inst);

#endif

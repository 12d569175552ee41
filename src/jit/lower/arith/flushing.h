// Code built with --use_fast_math flushes subnormals at every step. Doing so with operations costs
// several for each one, while an x86 processor has a mode that does it for nothing, and by the
// GPU's own rule. The mode affects doubles too, so it suits only a kernel in which everything
// flushes.
#ifndef ANYWARP_JIT_LOWER_ARITH_FLUSHING_H
#define ANYWARP_JIT_LOWER_ARITH_FLUSHING_H

#include "ptx/ptx.h"

// Whether the kernel would gain from that mode, and give the same results in it.
bool kernel_suits_flushing_mode(const PtxModule *module, const PtxFunction *kernel);

#endif

// The profiler's probes, which are added as each instruction is lowered.
#ifndef ANYWARP_JIT_PROBES_COUNT_H
#define ANYWARP_JIT_PROBES_COUNT_H

#include "jit/lower/context.h"

typedef struct CountProbes CountProbes;

// For the function in hand. Null if the variant does not count.
CountProbes *count_probes_plan(Lowering *l);
// Call it before the instruction's guard is tested.
void count_probes_add(CountProbes *probes, Lowering *l, uint32_t instruction);

#endif

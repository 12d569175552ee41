// Counts one launch. Each thread that runs it keeps its own readings, which are summed at the end.
#ifndef ANYWARP_PROF_RECORD_COUNTING_H
#define ANYWARP_PROF_RECORD_COUNTING_H

#include "exec/module.h"
#include "jit/abi.h"
#include "prof/log.h"

typedef struct Count Count;

// Null if memory is exhausted.
Count *count_begin(const ExecKernel *kernel, const Record *launch);
// Its state is the Count.
Probe *count_probe(void);
// Frees it. False if it ran out of memory on the way.
bool count_finish(Count *count, Counters *total);

#endif

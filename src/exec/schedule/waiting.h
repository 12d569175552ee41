// The general scheduler, for a gang whose warps have split or wait in unusual ways. It holds the
// parked groups of lanes, releases them when their partners come, and runs them one at a time.
#ifndef ANYWARP_EXEC_WAITING_H
#define ANYWARP_EXEC_WAITING_H

#include "exec/schedule/gang.h"

bool waiting_create(Gang *gang);
void waiting_destroy(struct Waiting *waiting);

typedef enum Outcome {
    OUTCOME_WHOLE,    // each warp has ended, or is in one piece at its block's plain barrier
    OUTCOME_SPINNING, // threads wait for another block, or for the host
    OUTCOME_PROGRESS,
} Outcome;

// Gives each group that can run one turn. Reports a deadlock as a fault.
Outcome waiting_run(Gang *gang, const Grid *grid);

#endif

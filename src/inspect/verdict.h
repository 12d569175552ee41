// Whether a file's device code runs on a given device; if not, why, and what mends it.
#ifndef ANYWARP_INSPECT_VERDICT_H
#define ANYWARP_INSPECT_VERDICT_H

#include "inspect/inventory.h"

// From best to worst.
typedef enum Runs { RUNS_NATIVELY, RUNS_THROUGH_PTX, RUNS_NOT } Runs;

typedef struct Verdict {
    Runs runs;
    unsigned lowest_cuda; // the release of the oldest driver that runs it; 0 if not known

    // If it does not run:
    const char *brief;  // a few words for a table
    const char *reason; // a sentence without its full stop
    const char *fix;    // likewise
    const char *flags;  // the compiler's flags that mend it, or null
    const char *error;  // what CUDA reports, or null
} Verdict;

// `driver` is the CUDA release that the driver supports, or 0 for the newest that runs the card.
// The card may be newer than any in the table.
Verdict verdict_for_gpu(Arena *arena, const Inventory *inventory, unsigned card, unsigned driver);
Verdict verdict_for_cpu(Arena *arena, const Inventory *inventory);

// "machine code for sm_10, sm_20 and no PTX". With a null unit, for the whole file.
const char *describe_contents(Arena *arena, const Inventory *inventory, const Unit *unit);
// "550.54 (CUDA 12.4)"
const char *describe_driver(Arena *arena, unsigned cuda);

#endif

// Everything that doctor found, and the two ways to write it.
#ifndef ANYWARP_INSPECT_DIAGNOSIS_H
#define ANYWARP_INSPECT_DIAGNOSIS_H

#include "inspect/command.h"
#include "inspect/machine.h"
#include "inspect/verdict.h"

typedef struct GpuVerdict {
    const Arch *arch;
    Verdict verdict;
} GpuVerdict;

typedef struct Diagnosis {
    // The question is about one of these two.
    const Arch *card;
    const Machine *machine;
    const char *target; // that one, in words
    unsigned driver;    // from --driver, or 0
    Verdict verdict;

    const Inventory *inventory; // null without a file
    VEC(GpuVerdict) gpus;       // none if the file has no device code
    Verdict later_gpus, cpu;
} Diagnosis;

void diagnosis_write_text(Command *command, const Diagnosis *diagnosis);
void diagnosis_write_json(Command *command, const Diagnosis *diagnosis);

#endif

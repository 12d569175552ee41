// Cuts a function into segments: straight runs of PTX instructions, each counted by one probe. The
// compiler and the recorder both do so, which is how they agree on what a probe's arguments mean.
#ifndef ANYWARP_PROF_SEGMENTS_H
#define ANYWARP_PROF_SEGMENTS_H

#include "jit/abi.h"
#include "ptx/ptx.h"

enum { PROBES_COUNT = 1 << 16 }; // in JitVariant.probes
enum { NO_ARGUMENT = PROBE_MAX_ARGUMENTS };

// One for each instruction. Instructions share an argument for as long as its register is
// unchanged, so a row of accesses at constant offsets needs only one. A guard is passed as the
// mask of the lanes for which it holds.
typedef struct SegmentStep {
    uint8_t guard, value;          // which of the probe's arguments each is, or NO_ARGUMENT
    bool reads_guard, reads_value; // this is the first instruction to need it
    bool is_last;                  // the probe comes just before this instruction
    uint8_t argument_count;        // so far
} SegmentStep;

SegmentStep *plan_segments(Arena *arena, const PtxFunction *function);

// The operand in brackets of a load or a store; null for any other instruction.
const PtxOperand *counted_address(const PtxInstruction *in);
// The register on which an instruction's cost depends: an address's base or a branch's index.
const PtxOperand *counted_value(const PtxInstruction *in);

static inline uint64_t segment_code(const PtxFunction *function, uint32_t last_instruction) {
    return (uint64_t)function->index << 32 | last_instruction;
}

#endif

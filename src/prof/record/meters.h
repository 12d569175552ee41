// What a kernel's probes measure, and how the readings become counters for each source line.
#ifndef ANYWARP_PROF_RECORD_METERS_H
#define ANYWARP_PROF_RECORD_METERS_H

#include "prof/counters.h"
#include "prof/segments.h"

typedef enum MeterKind {
    METER_LANES, // only how many warps and threads pass
    METER_BRANCH,
    METER_INDEXED_BRANCH,
    METER_GLOBAL,
    METER_SHARED,
    METER_LOCAL,
    METER_GENERIC, // has no reading; the three meters after it are of the three kinds above
} MeterKind;

// Instructions of a segment that must cost the same share one.
typedef struct Meter {
    uint8_t kind;
    uint8_t guard, value; // arguments of the probe
    uint8_t offset, bytes;
} Meter;

typedef struct Reading {
    uint64_t warps, threads;
    uint64_t cost;  // divergent branches, sectors or conflicts
    uint64_t ideal; // sectors
} Reading;

// The first meter sees every lane that passes.
typedef struct MeterRange {
    uint32_t first, end;
} MeterRange;

typedef struct SourceLine {
    const char *file; // empty for a line of PTX
    uint32_t number;
    Counters counters;
} SourceLine;

typedef struct Site {
    const PtxInstruction *instruction;
    uint32_t segment_meter, meter;
    SourceLine *line;
} Site;

typedef struct KernelMeters {
    VEC(Meter) meters;
    MeterRange **segments; // by the function's index, then by the segment's last instruction
    VEC(Site) sites;       // these point into the module
    VEC(SourceLine *) lines;
} KernelMeters;

void meters_plan(KernelMeters *plan, Arena *arena, const PtxModule *module,
                 const PtxFunction *kernel);
// Adds a launch's readings, one for each meter, to its lines and to `total`.
void meters_settle(const KernelMeters *plan, const Reading *readings, Counters *total);

#endif

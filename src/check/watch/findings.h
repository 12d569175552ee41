// Writes findings to the log, and folds repeats.
#ifndef ANYWARP_CHECK_WATCH_FINDINGS_H
#define ANYWARP_CHECK_WATCH_FINDINGS_H

#include "check/log.h"
#include "exec/module_state.h"
#include "jit/abi.h"

// Null, with a message, if the file is not a log.
const Log *findings_open(const char *path);

// Findings with equal keys are one.
typedef struct FindingKey {
    uint64_t kind, place, line, other_line;
} FindingKey;

// Null if it is a repeat, which is counted. Else the caller fills it in and publishes it.
Finding *finding_begin(FindingKey key);
PRINTF_LIKE(3) void finding_publish(Finding *finding, Kind kind, const char *format, ...);

enum { TRACE_FRAMES = 20 };
typedef struct Trace {
    void *frames[TRACE_FRAMES];
} Trace;

Trace trace_here(void);
uint64_t trace_hash(const Trace *trace);
bool is_our_code(const void *address); // or that of a library which ours use
void describe_call(Site *site, const char *deed, const Trace *trace);

typedef struct Actor {
    const Kernel *kernel;
    const uint32_t *grid, *block; // sizes
    uint64_t block_number;
    uint32_t thread, line;
} Actor;

void describe_actor(Site *site, const char *deed, Actor actor);
const PtxInstruction *instruction_at(const Kernel *kernel, uint32_t line);
const char *article_for(uint64_t number); // "an" for 8, and "a" for 4
void describe_variable(char text[TEXT_BYTES], const char *space, const char *name, uint64_t size);

#endif

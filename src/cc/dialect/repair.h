// The differences between nvcc's C++ and clang's. Repairs edit a copy of the preprocessed source,
// keep its line numbers, and return whether they changed it.
#ifndef ANYWARP_CC_DIALECT_REPAIR_H
#define ANYWARP_CC_DIALECT_REPAIR_H

#include "cc/text.h"

// clang's flags for the differences that it can overlook.
extern const char tolerated_by_nvcc[];

// Repairs what can be recognised by its spelling.
bool repair_syntax(Arena *arena, const char **text);

// Whether repair_from_diagnostics knows any error in clang's `log`.
bool may_be_repairable(const char *log);
// `log` must come from compiling `text`. With `relocatable`, no function is lost for want of use.
bool repair_from_diagnostics(Arena *arena, const char **text, const char *log, bool relocatable);

// nvcc only warns when a __host__ __device__ function uses what the other side alone has.
void add_crossing_callees(Arena *arena, Words *names, const char *log);
bool has_only_crossing_calls(Arena *arena, const char *log);
const char *crossing_calls_as_warnings(Arena *arena, const char *log);

// The log, and what to do about errors that cannot be repaired.
const char *with_advice(Arena *arena, const char *log);

#endif

// The TARGET of a command that runs a program.
#ifndef ANYWARP_CLI_TARGET_H
#define ANYWARP_CLI_TARGET_H

#include "base/arena.h"

// Sets the environment that the target needs, and returns the program to execute. A .cu file is
// built first, with the compiler's `added_flags` if that is not null.
const char *prepare_target(Arena *arena, const char *target, const char *added_flags);

// Fails unless a report can go to `file`: now, and not after a long run.
void check_output(Arena *arena, const char *file, const char *target);

#endif

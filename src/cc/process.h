// Child processes whose work a command then reports on. What fails calls arena_fail.
#ifndef ANYWARP_CC_PROCESS_H
#define ANYWARP_CC_PROCESS_H

#include <sys/types.h>

#include "base/arena.h"

// It has no name, so nothing is left behind. Other processes reach it by the second's result.
int temporary_file(Arena *arena);
const char *inherited_path(Arena *arena, int file);

pid_t fork_child(Arena *arena); // it dies with this process
// An interrupt from the terminal ends only the child. Returns the status as wait gives it.
int wait_for(pid_t child);
// That status as a shell would give it. Tells the user of a signal.
int shell_status(int status, const char *name);

#endif

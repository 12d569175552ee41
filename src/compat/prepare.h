// Getting a program that was built with NVIDIA's toolkit to use our libraries instead.
#ifndef ANYWARP_COMPAT_PREPARE_H
#define ANYWARP_COMPAT_PREPARE_H

#include "base/error.h"

// Changes this process's environment so that `program`, once executed, runs on the CPU device.
// Call it only when that device has been chosen: on a GPU such a program needs nothing from us.
// `root` is the toolkit's root, and `program` a path; a script, or a program of ours, is fine.
// Fails, with the cause and the flag that mends it, if the program cannot be made to run.
bool compat_prepare(const char *root, const char *program, Error *error);

#endif

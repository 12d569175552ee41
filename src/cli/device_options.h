// The options that choose and shape the device. Each sets the variable that the driver reads.
#ifndef ANYWARP_CLI_DEVICE_OPTIONS_H
#define ANYWARP_CLI_DEVICE_OPTIONS_H

#include "base/arena.h"

// If *arguments starts with one of them, applies it and moves past it. Fails on a bad value.
bool take_device_option(Arena *arena, char ***arguments);
void print_device_options(void);

#endif

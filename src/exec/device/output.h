// What kernels print. As on a GPU it is held back until the host next waits for them, so that it
// comes after whatever the host printed before that wait.
#ifndef ANYWARP_EXEC_DEVICE_OUTPUT_H
#define ANYWARP_EXEC_DEVICE_OUTPUT_H

#include <stddef.h>

// The text stays in one piece.
void output_append(const char *text, size_t size);
// Writes what is held to stdout. Costs one load if there is nothing.
void output_flush(void);
// In the child of a fork: what is held is the parent's to print.
void output_reset(void);

#endif

// Device printf's formatting.
#ifndef ANYWARP_EXEC_DEVICE_FORMAT_H
#define ANYWARP_EXEC_DEVICE_FORMAT_H

#include <stddef.h>

// Starts as zeros, and is reused from call to call. Its owner frees `bytes`.
typedef struct Text {
    char *bytes;
    size_t size, capacity;
} Text;

// Replaces `text`. The arguments lie one after another, each aligned to its size, as PTX's vprintf
// takes them. Returns what a GPU does: the number of arguments, -1 for a null format, or -2.
// A bad pointer among them faults while no lock is held.
int format_text(Text *text, const char *format, const void *arguments);

#endif

// Programs built from one .cu file, kept for as long as nothing that went into them changes.
#ifndef ANYWARP_CLI_PROGRAM_CACHE_H
#define ANYWARP_CLI_PROGRAM_CACHE_H

#include "cc/text.h"

// The path of a program that this process can execute. If the compiler fails, so does this: with
// ERROR_NONE and no message.
const char *cached_program(Arena *arena, const char *source, Words flags);

#endif

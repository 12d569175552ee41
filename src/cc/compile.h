// One source file, taken as far as the build's phase asks.
#ifndef ANYWARP_CC_COMPILE_H
#define ANYWARP_CC_COMPILE_H

#include "cc/flags.h"

Language language_of(const Options *options, const char *input);

// `output` is null for standard output. `product` is what a dependency rule says depends on it.
void compile_source(Build *build, const char *path, const char *output, const char *product);

#endif

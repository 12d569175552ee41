// Make rules that list the files a source reads.
#ifndef ANYWARP_CC_DEPENDENCIES_H
#define ANYWARP_CC_DEPENDENCIES_H

#include "cc/options.h"

// Adds the prerequisites of the first rule, but for those already there.
void add_dependencies(Arena *arena, Words *files, const char *rule);
// In nvcc's layout, which CMake's FindCUDA relies on. The first file is the source.
const char *dependency_rule(Arena *arena, const Options *options, const char *target, Words files);

#endif

// C++ symbols as source code spells them. They stay as they are on a machine without libstdc++.
#ifndef ANYWARP_CC_DEMANGLE_H
#define ANYWARP_CC_DEMANGLE_H

#include "base/arena.h"

const char *demangled(Arena *arena, const char *name);
// The message with each `symbol` demangled.
const char *with_demangled_names(Arena *arena, const char *message);

#endif

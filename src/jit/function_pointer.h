// The value of a pointer to a device function, in compiled code and in a module's initial data.
#ifndef ANYWARP_JIT_FUNCTION_POINTER_H
#define ANYWARP_JIT_FUNCTION_POINTER_H

#include <stdint.h>

// `index` is the function's in its module. Never null, and even, since C++ marks a pointer to a
// virtual member by its low bit.
static inline uint64_t function_pointer(uint32_t index) { return ((uint64_t)index + 1) * 16; }

#endif

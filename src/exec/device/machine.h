// The parts of running a kernel that differ between x86-64 and AArch64.
#ifndef ANYWARP_EXEC_DEVICE_MACHINE_H
#define ANYWARP_EXEC_DEVICE_MACHINE_H

#include <stdint.h>

// The default rounds to nearest, keeps subnormal numbers and traps on nothing.
#if defined(__x86_64__)
typedef uint32_t FloatMode;
enum { DEFAULT_FLOAT_MODE = 0x1f80, FLUSHING_FLOAT_MODE = 0x9fc0 };
#elif defined(__aarch64__)
typedef uint64_t FloatMode;
enum { DEFAULT_FLOAT_MODE = 0, FLUSHING_FLOAT_MODE = 1 << 24 };
#else
#error "the CPU device runs on x86-64 and AArch64"
#endif

// Returns the mode that it replaces.
FloatMode swap_float_mode(FloatMode mode);

// Calls function(argument) on the stack that ends at `top`. Debuggers can unwind through it.
void call_on_stack(void *argument, void (*function)(void *), void *top);

#endif

// Lowers PTX to the engine's IR.
#ifndef ANYWARP_JIT_LOWER_H
#define ANYWARP_JIT_LOWER_H

#include "jit/ir/ir.h"

struct PtxModule;
struct PtxFunction;

// Adds the kernel, then each device function that it can reach, to an empty program. Fails the
// program's arena on what is unsupported.
//
// Registers become Vars; any control flow is allowed. The .param variables of calls become values
// (64- and 32-bit words), in local memory only if their address is taken. An indirect call becomes
// a chain of tests and direct calls. Later passes inline, narrow addresses to 32 bits, infer
// address spaces and float types, and find the places where threads must wait.
void lower_kernel(Program *program, const struct PtxModule *module,
                  const struct PtxFunction *kernel);

#endif

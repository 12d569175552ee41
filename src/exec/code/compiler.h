// The way to libanywarp-jit.so, which is opened only when there is something to compile.
#ifndef ANYWARP_EXEC_CODE_COMPILER_H
#define ANYWARP_EXEC_CODE_COMPILER_H

#include "exec/code/digest.h"
#include "jit/jit.h"

// Stands for this build of Anywarp on this kind of CPU. Does not open the compiler.
Digest compiler_identity(void);

JitCompile compiler_run;

#endif

// A kernel is compiled for each of the first few block shapes that it is launched in, and then once
// more for any shape. Misaligned pointers, and a huge kernel that turns out hot, get their own.
#ifndef ANYWARP_EXEC_CODE_VARIANT_H
#define ANYWARP_EXEC_CODE_VARIANT_H

#include "exec/code/loader.h"
#include "exec/module_state.h"
#include "exec/queue.h"
#include "jit/abi.h"

typedef struct Variant {
    struct Variant *next;
    JitVariant options;
    KernelStep *step;
    const KernelLayout *layout;
    _Atomic uint64_t spent_ns; // by all the workers together, if the code is rough
    _Atomic uint64_t block_ns; // how long a block has lately taken in a small grid; 0 if unknown
    Code code;
} Variant;

// From memory, the disk cache or the compiler. Null on failure.
Variant *kernel_variant(const ExecLaunch *launch, const void *parameters, Error *error);
void kernel_drop_variants(Kernel *kernel);

#endif

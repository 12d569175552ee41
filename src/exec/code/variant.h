// A kernel is compiled for each of the first few block shapes that it is launched in, and then once
// more for any shape.
#ifndef ANYWARP_EXEC_CODE_VARIANT_H
#define ANYWARP_EXEC_CODE_VARIANT_H

#include "exec/code/loader.h"
#include "exec/module_state.h"
#include "jit/abi.h"

typedef struct Variant {
    struct Variant *next;
    JitVariant options;
    KernelStep *step;
    const KernelLayout *layout;
    Code code;
} Variant;

// From memory, the disk cache or the compiler. Null on failure.
const Variant *kernel_variant(Kernel *kernel, const uint32_t block[3], Error *error);
void kernel_drop_variants(Kernel *kernel);

#endif

// Short ways to write PTX in a test.
#ifndef ANYWARP_TESTS_PTX_MODULES_H
#define ANYWARP_TESTS_PTX_MODULES_H

#include "../exec/testing.h"
#include "ptx/ptx.h"

// All on line 1, so that what follows counts its own lines.
#define HEADER ".version 8.8 .target sm_100 .address_size 64 "
#define REGISTERS                                                                                  \
    ".reg .pred %p<4>; .reg .b16 %h<4>; .reg .b32 %r<20>; .reg .b64 %d<8>; .reg .f32 %f<8>; "      \
    ".reg .f64 %fd<4>; .reg .u32 %u; "
#define KERNEL(body) ".entry k(.param .u64 out) { " REGISTERS body " }"

// The module lives until the next call.
static inline const PtxModule *parsed(const char *text) {
    static PtxModule *module;
    Error error;
    ptx_free(module);
    module = ptx_parse(text, strlen(text), &error);
    if (!module) fail_msg("%s", error.message);
    return module;
}

static inline const PtxInstruction *instructions_of(const char *text) {
    return ptx_find_function(parsed(text), "k")->instructions.at;
}

#define INSTRUCTIONS(body) instructions_of(HEADER KERNEL(body))

#endif

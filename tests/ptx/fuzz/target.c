// Parses any bytes, and links them with a fixed module. A failure must come with a code and a
// message, and what the linker writes must parse.
#include "target.h"

#include <stdio.h>
#include <stdlib.h>

#include "ptx/link.h"
#include "ptx/ptx.h"

unsigned long accepted_inputs;

static void insist(bool condition, const char *what, const Error *error) {
    if (condition) return;
    fprintf(stderr, "%s: %s\n", what, error->message);
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char other[] =
        ".version 7.0 .target sm_80 .global .u32 table; .weak .func helper() { }";
    Error error = {0};
    PtxModule *module = ptx_parse((const char *)data, size, &error);
    insist(module || (error.code && *error.message), "a failure says nothing", &error);
    if (!module) return 0;
    accepted_inputs++;
    ptx_check_complete(module, &error);
    ptx_check_target(module, &error);
    vec_each (function, &module->functions) ptx_kernel_need(function);
    ptx_free(module);

    const PtxLinkInput inputs[] = {{"other", other, sizeof other},
                                   {"input", (const char *)data, size}};
    char *text =
        ptx_link(inputs, COUNT_OF(inputs), size % 2 ? PTX_LINK_PARTIAL : PTX_LINK_COMPLETE, &error);
    if (!text) return 0;
    module = ptx_parse(text, SIZE_MAX, &error);
    insist(module, "the linker's result does not parse", &error);
    ptx_free(module);
    free(text);
    return 0;
}

// The device linker: many PTX modules in, one out.
#ifndef ANYWARP_PTX_LINK_H
#define ANYWARP_PTX_LINK_H

#include <stddef.h>

#include "base/error.h"

typedef struct PtxLinkInput {
    const char *name; // for messages
    const char *text;
    size_t size;
    bool from_archive; // linked only if it has a kernel or defines a symbol that is missing
} PtxLinkInput;

typedef enum PtxLinkMode {
    PTX_LINK_COMPLETE, // a symbol that is used and not defined is an error
    PTX_LINK_PARTIAL,  // it stays .extern, for a later link
} PtxLinkMode;

// Returns zero-terminated PTX for the caller to free, or null. Of symbols with one name, a .visible
// one wins over .weak ones, and the largest .common one over the others. An internal symbol keeps
// its name unless an external symbol or an earlier input has it; it then gets the suffix `$N`,
// where N is its input's index.
char *ptx_link(const PtxLinkInput *inputs, size_t count, PtxLinkMode mode, Error *error);

#endif

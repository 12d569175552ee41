// Maps an ELF relocatable object for this machine into memory, as code and read-only data.
#ifndef ANYWARP_EXEC_CODE_LOADER_H
#define ANYWARP_EXEC_CODE_LOADER_H

#include "jit/jit.h"

// Lists of these end with a null name.
typedef struct Symbol {
    const char *name;
    void *address;
} Symbol;

typedef struct Code {
    uint8_t *start;
    size_t size;
} Code;

// Takes what the object lacks from `imports`, and fills in the addresses of `exports`. With a
// `perf_name`, lists its functions under that name in the map that perf reads.
bool code_load(Code *code, JitObject object, const Symbol *imports, Symbol *exports,
               const char *perf_name, Error *error);
void code_unload(Code *code);

#endif

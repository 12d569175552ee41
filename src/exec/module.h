// A PTX module loaded into a context: its kernels and the storage of its variables.
// Loading parses and verifies. A kernel is compiled, or fetched from the cache, when launched.
#ifndef ANYWARP_EXEC_MODULE_H
#define ANYWARP_EXEC_MODULE_H

#include "exec/context.h"
#include "jit/texture_abi.h"

typedef struct ExecModule ExecModule;

typedef struct ExecParameter {
    uint32_t offset, size; // in the block that ExecLaunch.parameters points to
} ExecParameter;

// Read-only, and valid until its module is unloaded.
typedef struct ExecKernel {
    const char *name;
    const ExecParameter *parameters;
    uint32_t parameter_count, parameter_bytes;
    uint32_t shared_bytes;      // static shared memory of a block
    uint32_t local_bytes;       // of a thread
    uint32_t constant_bytes;    // of the whole module
    uint32_t max_threads;       // the product of .maxntid, or 0
    uint32_t required_block[3]; // .reqntid, or zeros
    uint32_t max_registers;     // .maxnreg, or 0
} ExecKernel;

typedef enum ExecVariableKind {
    EXEC_VARIABLE_GLOBAL,
    EXEC_VARIABLE_MANAGED,
    EXEC_VARIABLE_CONSTANT,
    // The address of these two is that of a zeroed Texture. Bind one by writing to it, at any time:
    // a launch sees it as it was when the launch was queued.
    EXEC_VARIABLE_TEXTURE,
    EXEC_VARIABLE_SURFACE,
} ExecVariableKind;

typedef struct ExecVariable {
    const char *name;
    ExecVariableKind kind;
    void *address;
    size_t size;
} ExecVariable;

// Keeps no pointer to `text`, which need not end in a zero byte. Null on failure.
ExecModule *exec_module_load(ExecContext *context, const char *text, size_t size, Error *error);
// Waits for the context's work first.
void exec_module_unload(ExecModule *module);

// The parsed module, for what this header leaves out: its target, version and instructions.
const struct PtxModule *exec_module_ptx(const ExecModule *module);

// Each returns null past the last one, or if there is none of that name.
const ExecKernel *exec_module_kernel_at(const ExecModule *module, uint32_t index);
const ExecKernel *exec_module_kernel(const ExecModule *module, const char *name);
const ExecVariable *exec_module_variable_at(const ExecModule *module, uint32_t index);
const ExecVariable *exec_module_variable(const ExecModule *module, const char *name);

#endif

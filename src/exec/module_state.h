// Modules and kernels, as the rest of the executor sees them.
#ifndef ANYWARP_EXEC_MODULE_STATE_H
#define ANYWARP_EXEC_MODULE_STATE_H

#include <pthread.h>

#include "exec/code/digest.h"
#include "exec/module.h"
#include "ptx/ptx.h"

typedef struct Kernel {
    ExecKernel description; // first, so that a pointer to it is one to the Kernel
    ExecModule *module;
    const PtxFunction *function;
    bool fetches_textures;
    VEC(uint32_t) references;         // the texture and surface references it may use, by index
    struct Variant *_Atomic variants; // only grows, so it is read without the lock
} Kernel;

struct ExecModule {
    Arena arena;
    ExecContext *context;
    PtxModule *ptx;
    Digest text_digest;
    uint64_t serial; // unique in the process
    pthread_mutex_t compiling;

    Kernel **kernel_by_function; // by a function's index; null for one that is no kernel
    VEC(Kernel *) kernels;
    ExecVariable **exposed_by_variable; // by a variable's index; null if the host cannot name it
    VEC(ExecVariable *) exposed;

    void *mapping;
    size_t mapping_bytes;
    char *constants;
    uint64_t *addresses; // Launch.variables
};

static inline bool is_image_reference(const PtxVariable *variable) {
    return ptx_kind(variable->type) == PTX_KIND_OPAQUE;
}

// Gives the variables their memory and initial values, and lists them. Fails the module's arena.
void module_create_data(ExecModule *module);

#endif

// Contexts, and the calling thread's current one.
#ifndef ANYWARP_CPU_CONTEXT_H
#define ANYWARP_CPU_CONTEXT_H

#include "cpu/device.h"
#include "cpu/handle.h"
#include "cpu/list.h"
#include "exec/context.h"

struct CUctx_st {
    Object object;
    // Null while a primary context is inactive. Its handle stays the same through resets.
    ExecContext *_Atomic exec;
    CUstream legacy_stream;
    CUdevice device;
    bool is_primary;
    unsigned flags, references;
    List peers; // whose memory it may use

    // Settings that are kept only to be read back.
    size_t limits[CU_LIMIT_MAX];
    CUfunc_cache cache_config;
    CUsharedconfig shared_config;
};

extern HandleKind context_handles;
// Guards contexts' lives, references and peers.
extern pthread_mutex_t contexts_lock;
extern _Thread_local CUcontext current_context;

// Success if the context is live and no kernel of it has faulted; otherwise the sticky error.
static inline CUresult context_status(CUcontext context) {
    ExecContext *exec = context->exec;
    return exec ? (CUresult)exec_context_fault(exec) : CUDA_ERROR_CONTEXT_IS_DESTROYED;
}

// How most entry points start. `context` may be null.
static inline CUresult context_enter(CUcontext *context) {
    CUcontext current = current_context;
    REQUIRE_OR(current, INVALID_CONTEXT);
    if (context) *context = current;
    return context_status(current);
}

// As context_enter, for a context that the caller names; null means the current one.
CUresult context_resolve(CUcontext *context);

// Makes the calling thread free its context stack and its default streams when it exits.
void thread_needs_cleanup(void);
// Takes `context` off the top of the calling thread's stack, if it is there.
void context_pop_if_current(CUcontext context);

void context_reset_limits(CUcontext context);

#endif

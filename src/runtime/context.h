// Which device and context a host thread is using.
//
// The runtime works in the driver's current context. A thread that has none gets the primary
// context of its device, so programs may mix the two APIs.
#ifndef ANYWARP_RUNTIME_CONTEXT_H
#define ANYWARP_RUNTIME_CONTEXT_H

#include "runtime/status.h"

// Never reused, not even by a primary context after a reset.
typedef unsigned long long ContextId;

// The thread's context as of its last context_enter.
extern _Thread_local ContextId context_id;

Status driver_start(void);
Status context_enter_primary(Status why);

static inline Status context_enter(void) {
    CUresult status = cuCtxGetId(NULL, &context_id);
    return __builtin_expect(status == CUDA_SUCCESS, 1) ? cudaSuccess
                                                       : context_enter_primary(status);
}

// Null if there is none.
CUcontext context_current(void);

// The rest need only driver_start.
Status context_primary(CUcontext *context, int device);
Status device_get(int *device);
Status device_set(int device);
Status device_set_default(const int *devices, int count);
Status device_initialize(int device, unsigned device_flags, unsigned flags);
Status device_get_flags(unsigned *flags);
Status device_set_flags(unsigned flags);
Status device_reset(void);

#endif

// A context, as the rest of the executor sees it.
#ifndef ANYWARP_EXEC_CONTEXT_STATE_H
#define ANYWARP_EXEC_CONTEXT_STATE_H

#include <stdatomic.h>

#include "exec/context.h"
#include "exec/device/heap.h"

struct ExecContext {
    _Atomic ErrorCode fault;
    _Atomic size_t limits[EXEC_LIMIT_COUNT];
    _Atomic uint32_t launches;
    Heap heap;
};

// exec_context_cancel for a caller that holds the pool's lock. True if this is the first fault.
bool context_fail(ExecContext *context, ErrorCode code);

#endif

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
    pthread_mutex_t failing;
    Heap heap;
};

#endif

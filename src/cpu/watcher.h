// How a tool hears of the work that the device is given.
#ifndef ANYWARP_CPU_WATCHER_H
#define ANYWARP_CPU_WATCHER_H

#include "cpu/memory/transfer.h"
#include "cpu/module/module.h"

// Each is called just before the work is queued, so it may call exec_observe_next_work.
typedef struct Watcher {
    void (*launch)(CUstream stream, CUfunction function, ExecLaunch *launch); // may add probes
    void (*transfer)(CUstream stream, const Transfer *transfer);
    void (*host_call)(CUstream stream, CUhostFn function);
} Watcher;

// Null in a plain run. Fixed by cuInit.
extern const Watcher *watcher;

#endif

// Runs compiled code on the calling thread, whichever that is, and survives its faults. The code
// gets a guarded stack of its own and the default floating-point mode.
#ifndef ANYWARP_EXEC_DEVICE_RUNNER_H
#define ANYWARP_EXEC_DEVICE_RUNNER_H

#include "exec/device/format.h"
#include "exec/module_state.h"
#include "exec/scheduler.h"

// Runs blocks until none is left to claim. After a fault it returns false, and the message goes on
// from the kernel's name: "touched address 0x0, ...". A cancelled launch has no fault.
bool runner_run(Grid *grid, const Kernel *kernel, Error *fault);

// The rest are for code that compiled code calls.

// Leaves the kernel. ERROR_NONE reports nothing.
PRINTF_LIKE(2) _Noreturn void runner_fail(ErrorCode code, const char *format, ...);
const Kernel *runner_kernel(void);
// This thread's scratch space, which is not lost when a fault cuts its user short.
Text *runner_text(void);

#endif

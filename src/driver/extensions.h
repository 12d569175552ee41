// What libanywarp.so offers our other libraries and the command line, beyond the driver API.
#ifndef ANYWARP_DRIVER_EXTENSIONS_H
#define ANYWARP_DRIVER_EXTENSIONS_H

#include <stdbool.h>

#include "anywarp/driver/types.h"

#pragma GCC visibility push(default)

// These three choose the back end if cuInit has not, and print nothing.
// False also when ANYWARP_DEVICE=gpu finds no GPU; cuInit then fails.
bool anywarp_uses_cpu(void);
// Why that back end, as a phrase: "ANYWARP_DEVICE is cpu", "there is no /dev/nvidiactl".
const char *anywarp_backend_reason(void);
// The file of NVIDIA's driver, if it is in use; otherwise null.
const char *anywarp_nvidia_driver_path(void);

// CPU device only. Puts run(copy of arguments) in the stream, or in the graph that the stream is
// capturing, where it may run many times. The copy is aligned to 16. `run` may call
// anywarp_parallel_for, and no function of the driver API.
CUresult anywarp_enqueue(CUstream stream, void (*run)(void *arguments), const void *arguments,
                         size_t size);

// Calls body(context, index) for each index below count, on the worker pool, and waits for all.
void anywarp_parallel_for(size_t count, void (*body)(void *context, size_t index), void *context);
unsigned anywarp_worker_count(void);

#pragma GCC visibility pop

#endif

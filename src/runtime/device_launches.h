// Kernels that launch kernels. anywarp/launch_queue.h explains how.
#ifndef ANYWARP_RUNTIME_DEVICE_LAUNCHES_H
#define ANYWARP_RUNTIME_DEVICE_LAUNCHES_H

#include "runtime/status.h"

// Call with each module that is loaded.
void device_launches_note(CUmodule module);
// Whether the function is in a module that launches from the device.
bool may_launch_children(CUfunction function);
// Returns once the kernel and all its descendants have run.
Status launch_with_children(const CUlaunchConfig *config, CUfunction function, void **arguments);

#endif

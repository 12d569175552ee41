// Allocation, where the runtime's rules differ from the driver's.
#ifndef ANYWARP_RUNTIME_MEMORY_H
#define ANYWARP_RUNTIME_MEMORY_H

#include "runtime/status.h"

// The runtime answers a request for no bytes with a null pointer; the driver refuses it.
Status allocate_nothing(void **pointer);
Status allocate_pitched(void **pointer, size_t *pitch, size_t width, size_t height);
Status allocate_volume(struct cudaPitchedPtr *volume, struct cudaExtent extent);
Status release(void *pointer);
Status pointer_attributes(struct cudaPointerAttributes *attributes, const void *pointer);

#endif

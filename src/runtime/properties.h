// cudaDeviceProp, gathered from the driver's attributes.
#ifndef ANYWARP_RUNTIME_PROPERTIES_H
#define ANYWARP_RUNTIME_PROPERTIES_H

#include "runtime/status.h"

Status properties_get(struct cudaDeviceProp *properties, int device);
// The same in CUDA 12's layout.
Status properties_get_cuda12(void *properties, int device);
Status properties_from_cuda12(struct cudaDeviceProp *properties, const void *cuda12);
// The first of the devices that reach most of the wanted properties; those left zero do not count.
Status properties_best_match(int *device, const struct cudaDeviceProp *wanted);

#endif

// The device's side of a CUDA source.
#ifndef ANYWARP_CC_DEVICE_H
#define ANYWARP_CC_DEVICE_H

#include "cc/frontend.h"

typedef struct DeviceCode {
    ArchTarget target; // that was asked for; the PTX names a later one if it needs it
    const char *ptx;
} DeviceCode;
typedef VEC(DeviceCode) DeviceCodes;

// Compiles as few of the build's targets as will serve them all. Adds the files read to `headers`.
DeviceCodes compile_device_code(Build *build, const Source *source, Words *headers);
// For the target that the PTX itself names.
DeviceCode device_code_as_written(Arena *arena, const char *ptx);

// A fat binary.
Text pack_device_code(Arena *arena, DeviceCodes codes, const char *name);

#endif

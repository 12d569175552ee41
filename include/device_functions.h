/* The device's intrinsics, but for floating point. Every CUDA source file has them already. */
#ifndef __DEVICE_FUNCTIONS_H__
#define __DEVICE_FUNCTIONS_H__

#include "device_launch_parameters.h"

#if defined(__CUDA__) && defined(__clang__)
#include "anywarp/atomic_intrinsics.h"
#include "anywarp/control_intrinsics.h"
#include "anywarp/integer_intrinsics.h"
#include "anywarp/memory_intrinsics.h"
#include "anywarp/packed_intrinsics.h"
#include "anywarp/warp_intrinsics.h"
#endif

#endif

// All the types of the driver API, without its functions.
#ifndef ANYWARP_DRIVER_ALL_TYPES_H
#define ANYWARP_DRIVER_ALL_TYPES_H

#include "graph.h"
#include "interop.h"
#include "texture.h"

#endif

// The types and constants of the runtime API. Plain C89 and C++98, apart from comments.
// The guards of these headers are the ones that programs test to see what they have included.
#ifndef __DRIVER_TYPES_H__
#define __DRIVER_TYPES_H__

#include <limits.h>
#include <stddef.h>

#include "host_defines.h"
#include "vector_types.h"

#define CUDART_CB

enum cudaError {
#define __ANYWARP_ERROR(name, value) name = value,
#include "anywarp/runtime/errors.h"
#undef __ANYWARP_ERROR
    cudaErrorApiFailureBase = 10000
};
typedef enum cudaError cudaError_t;

// These handles are the driver API's too.
typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUfunc_st *cudaFunction_t;
typedef struct CUkern_st *cudaKernel_t;
typedef struct CUlib_st *cudaLibrary_t;
typedef struct CUmemPoolHandle_st *cudaMemPool_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUgraphDeviceUpdatableNode_st *cudaGraphDeviceNode_t;
typedef struct CUuserObject_st *cudaUserObject_t;

// Each part builds on those before it.
#include "anywarp/runtime/device_types.h"

#include "anywarp/runtime/memory_types.h"

#include "anywarp/runtime/launch_types.h"

#include "anywarp/runtime/interop_types.h"

#include "anywarp/runtime/graph_types.h"

#endif

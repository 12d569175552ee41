// Defines the public functions from their list. Each gets ready, does its work, and records a
// failure as the thread's last error.
#include <cuda_gl_interop.h>
#include <cuda_profiler_api.h>

#include "runtime/context.h"
#include "runtime/copy.h"
#include "runtime/graph_nodes.h"
#include "runtime/launch.h"
#include "runtime/memory.h"
#include "runtime/modules.h"
#include "runtime/properties.h"
#include "runtime/references.h"
#include "runtime/textures.h"

// What the rows' expressions may use.

// An argument whose type has the layout, or the values, of the driver's.
#define SAME(pointer) ((void *)(pointer))
#define CODE(value) ((int)(value))
#define RETYPE(Type, value)                                                                        \
    (((union {                                                                                     \
         __typeof__(value) from;                                                                   \
         Type to;                                                                                  \
     }){value})                                                                                    \
         .to)
#define ADDRESS(pointer) ((CUdeviceptr)(pointer))

#define DEFAULT_STREAM (per_thread ? cudaStreamPerThread : NULL)
#define OR_DEFAULT(stream) ((stream) ? (stream) : DEFAULT_STREAM)
#define STREAM OR_DEFAULT(stream)
#define QUEUED ((Order){STREAM, false})
#define BLOCKING ((Order){DEFAULT_STREAM, true})

// Declares `name`, has `find(&name, ...)` fill it in, and if that succeeds evaluates `then`.
#define WITH(Type, name, find, arguments, then)                                                    \
    ({                                                                                             \
        Type name;                                                                                 \
        Status found = find(&name, UNPACK arguments);                                              \
        found ? found : (Status)(then);                                                            \
    })
#define UNPACK(...) __VA_ARGS__
#define WITH_FUNCTION(then) WITH(CUfunction, function, kernel_find, (kernel), then)
#define WITH_PEER(then) WITH(CUcontext, peer, context_primary, (device), then)
#define WITH_COPY(describe, arguments, then) WITH(CUDA_MEMCPY3D, copy, describe, arguments, then)
#define IF(condition, then, otherwise) ((condition) ? (Status)(then) : (Status)(otherwise))
#define STORE(pointer, value)                                                                      \
    IF(pointer, (*(pointer) = (value), cudaSuccess), cudaErrorInvalidValue)

static CUmemLocation location_of(int device) {
    if (device == cudaCpuDeviceId) return (CUmemLocation){CU_MEM_LOCATION_TYPE_HOST, 0};
    return (CUmemLocation){CU_MEM_LOCATION_TYPE_DEVICE, device};
}

static CUmemLocation driver_location(struct cudaMemLocation location) {
    return (CUmemLocation){(CUmemLocationType)location.type, location.id};
}

static Status count_devices(int *count) {
    TRY(STORE(count, 0));
    TRY(driver_start());
    return cuDeviceGetCount(count);
}

static Status find_driver_function(const char *name, void **function, unsigned version,
                                   unsigned long long flags,
                                   enum cudaDriverEntryPointQueryResult *result, bool per_thread) {
    if (flags == cudaEnableDefault && per_thread) flags = cudaEnablePerThreadDefaultStream;
    return cuGetProcAddress(name, function, CODE(version), flags, SAME(result));
}

static Status instantiate(cudaGraphExec_t *exec, cudaGraph_t graph,
                          cudaGraphInstantiateParams *parameters, CUstream default_stream) {
    if (!parameters) return cudaErrorInvalidValue;
    CUstream given = parameters->uploadStream;
    if (!given && parameters->flags & cudaGraphInstantiateFlagUpload)
        parameters->uploadStream = default_stream;
    Status status = cuGraphInstantiateWithParams(exec, graph, SAME(parameters));
    parameters->uploadStream = given;
    return status;
}

#define READY_NOTHING cudaSuccess
#define READY_DRIVER driver_start()
#define READY_CONTEXT context_enter()

#define DEFINE(symbol, name, is_twin, needs, parameters, work)                                     \
    EXPORT cudaError_t symbol parameters {                                                         \
        enum { per_thread = is_twin };                                                             \
        Status status = READY_##needs;                                                             \
        if (!status) status = (Status)(work);                                                      \
        return status ? status_record(status, name) : cudaSuccess;                                 \
    }

// The label spares these a prototype.
#define UNSUPPORTED(name)                                                                          \
    EXPORT cudaError_t unsupported_##name(void) __asm__(#name);                                    \
    cudaError_t unsupported_##name(void) { return status_record(cudaErrorNotSupported, #name); }

#define GROUP(title)
#define BY_HAND(name)
#define ALIAS(name, other)                                                                         \
    EXPORT __typeof__(other) alias_##name __asm__(#name) __attribute__((alias(#other)));
#define CALL(name, ...) DEFINE(name, #name, false, __VA_ARGS__)
#define TWINS(name, suffix, ...)                                                                   \
    CALL(name, __VA_ARGS__) DEFINE(name##suffix, #name, true, __VA_ARGS__)
#include "runtime/entries/all.def"

#undef CALL
#undef TWINS
#define CALL(name, ...) DEFINE(cuda12_##name, #name, false, __VA_ARGS__)
#define TWINS(name, suffix, ...)                                                                   \
    CALL(name, __VA_ARGS__) DEFINE(cuda12_##name##suffix, #name, true, __VA_ARGS__)
#include "runtime/entries/cuda12.def"

unsigned __cudaPushCallConfiguration(dim3 gridDim, dim3 blockDim, size_t sharedMem,
                                     cudaStream_t stream) {
    return configuration_push(gridDim, blockDim, sharedMem, stream);
}

// Puts timed calls in the place of a back end's launches, copies and fills.
#include <stdlib.h>

#include "prof/record/event_clock.h"

static TimedWork *begin_launch(CUstream stream, CUfunction function, LaunchShape shape) {
    if (!recorder_is_on()) return NULL;
    const char *name = NULL;
    if (unwatched.cuFuncGetName && unwatched.cuFuncGetName(&name, function) &&
        unwatched.cuKernelGetName(&name, (CUkernel)function))
        name = NULL;
    // Asking also makes a lazy driver load the kernel now, and not between the events.
    int shared_bytes = 0, local_bytes = 0;
    unwatched.cuFuncGetAttribute(&shared_bytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function);
    unwatched.cuFuncGetAttribute(&local_bytes, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, function);
    Record record = record_begin(RECORD_LAUNCH);
    record.shape = shape;
    record.shape.shared_bytes += (uint32_t)shared_bytes;
    record.shape.local_bytes = (uint32_t)local_bytes;
    return timed_work_begin(stream, &record, name ? name : "[kernel]");
}

static TimedWork *begin_configured(CUstream stream, CUfunction function, const CUlaunchConfig *c) {
    if (!c) return NULL;
    return begin_launch(stream, function,
                        (LaunchShape){{c->gridDimX, c->gridDimY, c->gridDimZ},
                                      {c->blockDimX, c->blockDimY, c->blockDimZ},
                                      c->sharedMemBytes});
}

static TimedWork *begin_work(CUstream stream, RecordKind kind, const char *name, uint64_t bytes) {
    if (!recorder_is_on()) return NULL;
    Record record = record_begin(kind);
    record.bytes = bytes;
    return timed_work_begin(stream, &record, name);
}

static bool is_on_device(CUmemorytype type, CUdeviceptr address) {
    if (type == CU_MEMORYTYPE_UNIFIED &&
        unwatched.cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, address))
        return false;
    return type != CU_MEMORYTYPE_HOST;
}

#define GRID_PARAMETERS                                                                            \
    CUfunction function, unsigned gx, unsigned gy, unsigned gz, unsigned bx, unsigned by,          \
        unsigned bz, unsigned shared, CUstream stream, void **arguments
#define GRID_ARGUMENTS function, gx, gy, gz, bx, by, bz, shared, stream, arguments
#define GRID_LAUNCH begin_launch(in, function, (LaunchShape){{gx, gy, gz}, {bx, by, bz}, shared})
#define COPY(from, to, bytes) begin_work(in, RECORD_COPY, copy_name(from, to), bytes)
#define FILL(bytes) begin_work(in, RECORD_COPY, FILL_NAME, bytes)
#define ANYWHERE(address) is_on_device(CU_MEMORYTYPE_UNIFIED, address)
#define DESCRIBED(depth)                                                                           \
    (copy ? COPY(is_on_device(copy->srcMemoryType, copy->srcDevice),                               \
                 is_on_device(copy->dstMemoryType, copy->dstDevice),                               \
                 copy->WidthInBytes * copy->Height * (depth))                                      \
          : NULL)
#define ITEMS(...) __VA_ARGS__

// CALL(name, its per-thread twin's suffix, its stream, how timing begins, parameters, arguments)
#define BOTH_FORMS(CALL, name, begin, parameters, arguments)                                       \
    CALL(name, _ptds, NULL, begin, parameters, arguments)                                          \
    CALL(name##Async, _ptsz, stream, begin, (ITEMS parameters, CUstream stream),                   \
         (ITEMS arguments, stream))
#define LINEAR(CALL, name, To, From, from_device, to_device)                                       \
    BOTH_FORMS(CALL, name, COPY(from_device, to_device, size), (To to, From from, size_t size),    \
               (to, from, size))
#define FILLS(CALL, bits, Value)                                                                   \
    BOTH_FORMS(CALL, cuMemsetD##bits, FILL(count * sizeof value),                                  \
               (CUdeviceptr to, Value value, size_t count), (to, value, count))                    \
    BOTH_FORMS(CALL, cuMemsetD2D##bits, FILL(width * height * sizeof value),                       \
               (CUdeviceptr to, size_t pitch, Value value, size_t width, size_t height),           \
               (to, pitch, value, width, height))
#define TIMED_CALLS(CALL)                                                                          \
    CALL(cuLaunchKernel, _ptsz, stream, GRID_LAUNCH, (GRID_PARAMETERS, void **extra),              \
         (GRID_ARGUMENTS, extra))                                                                  \
    CALL(cuLaunchCooperativeKernel, _ptsz, stream, GRID_LAUNCH, (GRID_PARAMETERS),                 \
         (GRID_ARGUMENTS))                                                                         \
    CALL(cuLaunchKernelEx, _ptsz, (config ? config->hStream : NULL),                               \
         begin_configured(in, function, config),                                                   \
         (const CUlaunchConfig *config, CUfunction function, void **arguments, void **extra),      \
         (config, function, arguments, extra))                                                     \
    CALL(cuGraphLaunch, _ptsz, stream, begin_work(in, RECORD_HOST_CALL, "[graph]", 0),             \
         (CUgraphExec graph, CUstream stream), (graph, stream))                                    \
    LINEAR(CALL, cuMemcpy, CUdeviceptr, CUdeviceptr, ANYWHERE(from), ANYWHERE(to))                 \
    LINEAR(CALL, cuMemcpyHtoD, CUdeviceptr, const void *, false, true)                             \
    LINEAR(CALL, cuMemcpyDtoH, void *, CUdeviceptr, true, false)                                   \
    LINEAR(CALL, cuMemcpyDtoD, CUdeviceptr, CUdeviceptr, true, true)                               \
    BOTH_FORMS(CALL, cuMemcpy2D, DESCRIBED(1), (const CUDA_MEMCPY2D *copy), (copy))                \
    CALL(cuMemcpy2DUnaligned, _ptds, NULL, DESCRIBED(1), (const CUDA_MEMCPY2D *copy), (copy))      \
    BOTH_FORMS(CALL, cuMemcpy3D, DESCRIBED(copy->Depth), (const CUDA_MEMCPY3D *copy), (copy))      \
    FILLS(CALL, 8, unsigned char)                                                                  \
    FILLS(CALL, 16, unsigned short)                                                                \
    FILLS(CALL, 32, unsigned)

#define DEFINE_ONE(name, stream, null_stream, begin, parameters, arguments)                        \
    static CUresult timed_##name parameters {                                                      \
        CUstream in = stream;                                                                      \
        if (!in) in = null_stream;                                                                 \
        TimedWork *work = begin;                                                                   \
        return timed_work_end(work, unwatched.name arguments);                                     \
    }
#define DEFINE(name, twin, stream, begin, parameters, arguments)                                   \
    DEFINE_ONE(name, stream, CU_STREAM_LEGACY, (begin), parameters, arguments)                     \
    DEFINE_ONE(name##twin, stream, CU_STREAM_PER_THREAD, (begin), parameters, arguments)
TIMED_CALLS(DEFINE)

#define SETTLE_BEFORE(name, Type)                                                                  \
    static CUresult timed_##name(Type which) {                                                     \
        timed_work_settle();                                                                       \
        return unwatched.name(which);                                                              \
    }
SETTLE_BEFORE(cuCtxDestroy, CUcontext)
SETTLE_BEFORE(cuDevicePrimaryCtxRelease, CUdevice)
SETTLE_BEFORE(cuDevicePrimaryCtxReset, CUdevice)

void watch_with_events(Backend *backend, bool is_gpu) {
    unwatched = *backend;
#define REPLACE(name)                                                                              \
    if (backend->name) backend->name = timed_##name;
#define REPLACE_BOTH(name, twin, ...) REPLACE(name) REPLACE(name##twin)
    TIMED_CALLS(REPLACE_BOTH)
    REPLACE(cuCtxDestroy)
    REPLACE(cuDevicePrimaryCtxRelease)
    REPLACE(cuDevicePrimaryCtxReset)
    // Added after the driver's own exit handler, so it runs before that.
    atexit(timed_work_settle);

    char card[256] = "";
    const Record record = record_begin(RECORD_GPU);
    backend->cuDeviceGetName(card, sizeof card, 0);
    if (is_gpu) record_write(&record, NULL, card, NULL);
}

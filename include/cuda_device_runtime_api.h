// The runtime calls that kernels may make. Most exist only with -rdc=true.
#ifndef __CUDA_DEVICE_RUNTIME_API_H__
#define __CUDA_DEVICE_RUNTIME_API_H__

#include "cuda_runtime_api.h"

#define cudaStreamTailLaunch ((cudaStream_t)0x3)
#define cudaStreamFireAndForget ((cudaStream_t)0x4)

#ifdef __CUDA__
// A service of the device itself.
extern "C" __device__ void cudaGraphSetConditional(cudaGraphConditionalHandle handle,
                                                   unsigned value);
#endif

#if defined(__CUDA__) && defined(__CUDACC_RDC__)
#include "anywarp/launch_queue.h"
#include "device_functions.h"

extern "C" {
inline __device__ __anywarp_launch_queue __ANYWARP_LAUNCH_QUEUE;
}

namespace __anywarp {

// Threads have no state of their own, so those of a grid share their last error.
__device__ __AW_INLINE cudaError_t fail_with(cudaError_t error) {
    __ANYWARP_LAUNCH_QUEUE.last_error = error;
    return error;
}

__device__ __AW_INLINE __anywarp_request *add_request(size_t parameter_bytes) {
    const size_t unit = sizeof(__anywarp_request),
                 size = (parameter_bytes + 2 * unit - 1) / unit * unit;
    size_t offset = atomicAdd(&__ANYWARP_LAUNCH_QUEUE.used, size);
    if (offset + size > __ANYWARP_QUEUE_BYTES)
        return fail_with(cudaErrorLaunchPendingCountExceeded), nullptr;
    __anywarp_request *request = (__anywarp_request *)(__ANYWARP_LAUNCH_QUEUE.requests + offset);
    request->kind = 0;
    request->parameter_bytes = parameter_bytes;
    return request;
}

__device__ __AW_INLINE cudaError_t add_transfer(unsigned kind, void *to, size_t from, size_t size,
                                                cudaStream_t stream) {
    __anywarp_request *request = add_request(0);
    if (!request) return cudaErrorLaunchPendingCountExceeded;
    request->kind = kind;
    request->is_tail = stream == cudaStreamTailLaunch;
    request->of.memory = {(size_t)to, from, size};
    return cudaSuccess;
}

} // namespace __anywarp

// clang translates <<<...>>> in device code to these two.
extern "C" __device__ __AW_INLINE void *cudaGetParameterBuffer(size_t, size_t size) {
    __anywarp_request *request = __anywarp::add_request(size);
    return request ? request + 1 : nullptr;
}

extern "C" __device__ __AW_INLINE cudaError_t cudaLaunchDevice(void *kernel, void *parameters,
                                                               dim3 grid, dim3 block,
                                                               unsigned shared_bytes = 0,
                                                               cudaStream_t stream = 0) {
    if (!grid.x || !grid.y || !grid.z || !block.x || !block.y || !block.z || block.x > 1024 ||
        block.y > 1024 || block.z > 64 || block.x * block.y * block.z > 1024)
        return __anywarp::fail_with(cudaErrorInvalidConfiguration);
    __anywarp_request *request =
        parameters ? (__anywarp_request *)parameters - 1 : __anywarp::add_request(0);
    if (!request) return cudaErrorLaunchPendingCountExceeded;
    request->kind = __ANYWARP_LAUNCH;
    request->is_tail = stream == cudaStreamTailLaunch;
    request->shared_bytes = shared_bytes;
    request->of.launch = {(size_t)kernel, {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}};
    return cudaSuccess;
}

#define __AW_DEVICE_CALL static __device__ __AW_INLINE

__AW_DEVICE_CALL cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size,
                                             cudaMemcpyKind, cudaStream_t stream = 0) {
    return __anywarp::add_transfer(__ANYWARP_COPY, to, (size_t)from, size, stream);
}
__AW_DEVICE_CALL cudaError_t cudaMemsetAsync(void *to, int byte, size_t size,
                                             cudaStream_t stream = 0) {
    return __anywarp::add_transfer(__ANYWARP_FILL, to, (unsigned char)byte, size, stream);
}

template <class T> static __device__ __AW_INLINE cudaError_t cudaMalloc(T **memory, size_t size) {
    *memory = (T *)malloc(size);
    return *memory || !size ? cudaSuccess : __anywarp::fail_with(cudaErrorMemoryAllocation);
}
__AW_DEVICE_CALL cudaError_t cudaMalloc(void **memory, size_t size) {
    return cudaMalloc<void>(memory, size);
}
__AW_DEVICE_CALL cudaError_t cudaFree(void *memory) { return free(memory), cudaSuccess; }

// Requests run one at a time in the order made, which satisfies any streams and events.
__AW_DEVICE_CALL cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned) {
    return *stream = (cudaStream_t)&__ANYWARP_LAUNCH_QUEUE, cudaSuccess;
}
__AW_DEVICE_CALL cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned) {
    return *event = (cudaEvent_t)&__ANYWARP_LAUNCH_QUEUE, cudaSuccess;
}
__AW_DEVICE_CALL cudaError_t cudaStreamDestroy(cudaStream_t) { return cudaSuccess; }
__AW_DEVICE_CALL cudaError_t cudaEventDestroy(cudaEvent_t) { return cudaSuccess; }
__AW_DEVICE_CALL cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t = 0) { return cudaSuccess; }
__AW_DEVICE_CALL cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned = 0) {
    return cudaSuccess;
}

__AW_DEVICE_CALL cudaError_t cudaPeekAtLastError() {
    return (cudaError_t)__ANYWARP_LAUNCH_QUEUE.last_error;
}
__AW_DEVICE_CALL cudaError_t cudaGetLastError() {
    return cudaPeekAtLastError() ? (cudaError_t)atomicExch(&__ANYWARP_LAUNCH_QUEUE.last_error, 0U)
                                 : cudaSuccess;
}
// These are all the errors that the calls above give.
__AW_DEVICE_CALL const char *cudaGetErrorString(cudaError_t error) {
    return error == cudaSuccess                           ? "no error"
           : error == cudaErrorMemoryAllocation           ? "out of memory"
           : error == cudaErrorInvalidConfiguration       ? "invalid configuration argument"
           : error == cudaErrorLaunchPendingCountExceeded ? "too many launches are pending"
                                                          : "unrecognized error code";
}
#undef __AW_DEVICE_CALL

#endif
#endif

/* Host code as older releases wanted it. It must compile as C89 and as C++98. */
#ifdef __cplusplus
extern "C" {
#include <cuda_runtime_api.h>
}
#endif

#include <cuda_gl_interop.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>

int texture, surface; /* only CUDA source reserves these names */

int old_calls(void *memory) {
    struct cudaDeviceProp properties;
    struct cudaPointerAttributes attributes;
    cudaGetDeviceProperties(&properties, 0);
    cudaPointerGetAttributes(&attributes, memory);
    cudaThreadSynchronize();
    return properties.clockRate + properties.computeMode + attributes.memoryType;
}

#ifdef __cplusplus
void both_signatures(float *memory, cudaGraph_t graph, cudaGraphNode_t node, cudaStream_t stream) {
    cudaMemLocation location = {cudaMemLocationTypeDevice, 0};
    cudaGraphExec_t exec;
    cudaStreamCaptureStatus status;
    size_t count;
    cudaMalloc(&memory, 4);
    cudaMemPrefetchAsync(memory, 4, 0);
    cudaMemPrefetchAsync(memory, 4, cudaCpuDeviceId, NULL);
    cudaMemPrefetchAsync(memory, 4, location, 0);
    cudaGraphInstantiate(&exec, graph);
    cudaGraphInstantiate(&exec, graph, NULL, NULL, 0);
    cudaGraphGetEdges(graph, NULL, NULL, &count);
    cudaGraphGetEdges(graph, NULL, NULL, NULL, &count);
    cudaStreamGetCaptureInfo(stream, &status, NULL, NULL, NULL, &count);
    cudaStreamGetCaptureInfo(stream, &status, NULL, NULL, NULL, NULL);
    cudaStreamUpdateCaptureDependencies(stream, &node, 1, cudaStreamSetCaptureDependencies);
    cudaStreamUpdateCaptureDependencies(stream, &node, NULL, 1);
}
#endif

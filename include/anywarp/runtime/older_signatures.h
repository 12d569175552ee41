// Part of cuda_runtime_api.h: overloads for calls whose parameters have changed between releases.
// Those that a null argument would make ambiguous are templates, which lose the tie.

inline cudaMemLocation __anywarp_location(int device) {
    cudaMemLocation host = {cudaMemLocationTypeHost, 0};
    cudaMemLocation other = {cudaMemLocationTypeDevice, device};
    return device == cudaCpuDeviceId ? host : other;
}

static inline cudaError_t cudaMemAdvise(const void *devPtr, size_t count, cudaMemoryAdvise advice,
                                        int device) {
    return cudaMemAdvise(devPtr, count, advice, __anywarp_location(device));
}

static inline cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t count, int device,
                                               cudaStream_t stream = 0) {
    return cudaMemPrefetchAsync(devPtr, count, __anywarp_location(device), 0, stream);
}

static inline cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                           const cudaGraphNode_t *dependencies, size_t count,
                                           cudaGraphNodeParams *params) {
    return cudaGraphAddNode(node, graph, dependencies, 0, count, params);
}

static inline cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                                   const cudaGraphNode_t *to, size_t count) {
    return cudaGraphAddDependencies(graph, from, to, 0, count);
}

static inline cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph,
                                                      const cudaGraphNode_t *from,
                                                      const cudaGraphNode_t *to, size_t count) {
    return cudaGraphRemoveDependencies(graph, from, to, 0, count);
}

static inline cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from,
                                            cudaGraphNode_t *to, size_t *count) {
    return cudaGraphGetEdges(graph, from, to, 0, count);
}

static inline cudaError_t
cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *dependencies, size_t *count) {
    return cudaGraphNodeGetDependencies(node, dependencies, 0, count);
}

static inline cudaError_t
cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *dependents, size_t *count) {
    return cudaGraphNodeGetDependentNodes(node, dependents, 0, count);
}

static inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph,
                                               cudaGraphNode_t *errorNode, char *log,
                                               size_t logSize) {
    cudaGraphInstantiateParams params = cudaGraphInstantiateParams();
    cudaError_t status = cudaGraphInstantiateWithParams(exec, graph, &params);
    if (errorNode) *errorNode = params.errNode_out;
    if (log && logSize) *log = 0;
    return status;
}

static inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                              cudaGraphNode_t *errorNode,
                                              cudaGraphExecUpdateResult *result) {
    cudaGraphExecUpdateResultInfo info = cudaGraphExecUpdateResultInfo();
    cudaError_t status = cudaGraphExecUpdate(exec, graph, &info);
    if (errorNode) *errorNode = info.errorNode;
    if (result) *result = info.result;
    return status;
}

template <class Status>
static inline cudaError_t
cudaStreamGetCaptureInfo(cudaStream_t stream, Status *status, unsigned long long *id,
                         cudaGraph_t *graph, const cudaGraphNode_t **dependencies, size_t *count) {
    return cudaStreamGetCaptureInfo(stream, status, id, graph, dependencies, 0, count);
}

template <class Node>
static inline cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream,
                                                              Node *dependencies, size_t count,
                                                              unsigned flags = 0) {
    return cudaStreamUpdateCaptureDependencies(stream, dependencies, 0, count, flags);
}

// Graph calls as they were before CUDA 13, in terms of today's.
#include "cpu/api.h"

CUresult cpu_cuGraphInstantiate_v2(CUgraphExec *executable, CUgraph graph, CUgraphNode *error_node,
                                   char *log, size_t log_size) {
    if (error_node) *error_node = NULL;
    if (log && log_size) *log = '\0';
    return cpu_cuGraphInstantiate(executable, graph, 0);
}

CUresult cpu_cuGraphInstantiate_v1(CUgraphExec *executable, CUgraph graph, CUgraphNode *error_node,
                                   char *log, size_t log_size) {
    return cpu_cuGraphInstantiate_v2(executable, graph, error_node, log, log_size);
}

CUresult cpu_cuGraphExecUpdate_v1(CUgraphExec executable, CUgraph graph, CUgraphNode *error_node,
                                  CUgraphExecUpdateResult *result) {
    CUgraphExecUpdateResultInfo info = {CU_GRAPH_EXEC_UPDATE_ERROR};
    CUresult status = cpu_cuGraphExecUpdate(executable, graph, &info);
    if (error_node) *error_node = info.errorNode;
    if (result) *result = info.result;
    return status;
}

CUresult cpu_cuGraphAddNode_v1(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                               size_t count, CUgraphNodeParams *params) {
    return cpu_cuGraphAddNode(node, graph, dependencies, NULL, count, params);
}

CUresult cpu_cuGraphAddDependencies_v1(CUgraph graph, const CUgraphNode *from,
                                       const CUgraphNode *to, size_t count) {
    return cpu_cuGraphAddDependencies(graph, from, to, NULL, count);
}

CUresult cpu_cuGraphRemoveDependencies_v1(CUgraph graph, const CUgraphNode *from,
                                          const CUgraphNode *to, size_t count) {
    return cpu_cuGraphRemoveDependencies(graph, from, to, NULL, count);
}

CUresult cpu_cuGraphGetEdges_v1(CUgraph graph, CUgraphNode *from, CUgraphNode *to, size_t *count) {
    return cpu_cuGraphGetEdges(graph, from, to, NULL, count);
}

CUresult cpu_cuGraphNodeGetDependencies_v1(CUgraphNode node, CUgraphNode *nodes, size_t *count) {
    return cpu_cuGraphNodeGetDependencies(node, nodes, NULL, count);
}

CUresult cpu_cuGraphNodeGetDependentNodes_v1(CUgraphNode node, CUgraphNode *nodes, size_t *count) {
    return cpu_cuGraphNodeGetDependentNodes(node, nodes, NULL, count);
}

CUresult cpu_cuStreamBeginCapture_v1(CUstream stream) {
    return cpu_cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
}

CUresult cpu_cuStreamGetCaptureInfo_v1(CUstream stream, CUstreamCaptureStatus *status,
                                       cuuint64_t *id) {
    return cpu_cuStreamGetCaptureInfo(stream, status, id, NULL, NULL, NULL, NULL);
}

CUresult cpu_cuStreamGetCaptureInfo_v2(CUstream stream, CUstreamCaptureStatus *status,
                                       cuuint64_t *id, CUgraph *graph,
                                       const CUgraphNode **dependencies, size_t *count) {
    return cpu_cuStreamGetCaptureInfo(stream, status, id, graph, dependencies, NULL, count);
}

CUresult cpu_cuStreamUpdateCaptureDependencies_v1(CUstream stream, CUgraphNode *dependencies,
                                                  size_t count, unsigned flags) {
    return cpu_cuStreamUpdateCaptureDependencies(stream, dependencies, NULL, count, flags);
}

// The parameters of graph nodes, where the driver's differ from the runtime's.
#ifndef ANYWARP_RUNTIME_GRAPH_NODES_H
#define ANYWARP_RUNTIME_GRAPH_NODES_H

#include "runtime/status.h"

Status describe_kernel_node(CUDA_KERNEL_NODE_PARAMS *converted,
                            const struct cudaKernelNodeParams *parameters);
Status describe_node(CUgraphNodeParams *converted, const struct cudaGraphNodeParams *parameters);
// Also hands back what the driver chose: an allocation's address, or a conditional's bodies.
Status node_add(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                const cudaGraphEdgeData *edges, size_t count,
                struct cudaGraphNodeParams *parameters);
Status kernel_node_get(CUgraphNode node, struct cudaKernelNodeParams *parameters);
Status copy_node_get(CUgraphNode node, struct cudaMemcpy3DParms *parameters);

#endif

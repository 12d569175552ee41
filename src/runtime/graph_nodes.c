#include "runtime/graph_nodes.h"

#include <string.h>

#include "runtime/copy.h"
#include "runtime/modules.h"

Status describe_kernel_node(CUDA_KERNEL_NODE_PARAMS *converted,
                            const struct cudaKernelNodeParams *parameters) {
    if (!parameters) return cudaErrorInvalidValue;
    CUfunction function;
    TRY(kernel_find(&function, parameters->func));
    dim3 grid = parameters->gridDim, block = parameters->blockDim;
    *converted = (CUDA_KERNEL_NODE_PARAMS){function,
                                           grid.x,
                                           grid.y,
                                           grid.z,
                                           block.x,
                                           block.y,
                                           block.z,
                                           parameters->sharedMemBytes,
                                           parameters->kernelParams,
                                           parameters->extra};
    return cudaSuccess;
}

Status kernel_node_get(CUgraphNode node, struct cudaKernelNodeParams *parameters) {
    if (!parameters) return cudaErrorInvalidValue;
    CUDA_KERNEL_NODE_PARAMS answer;
    TRY(cuGraphKernelNodeGetParams(node, &answer));
    *parameters = (struct cudaKernelNodeParams){
        kernel_host_address(answer.func),
        {answer.gridDimX, answer.gridDimY, answer.gridDimZ},
        {answer.blockDimX, answer.blockDimY, answer.blockDimZ},
        answer.sharedMemBytes,
        answer.kernelParams,
        answer.extra,
    };
    return cudaSuccess;
}

Status copy_node_get(CUgraphNode node, struct cudaMemcpy3DParms *parameters) {
    CUDA_MEMCPY3D answer;
    TRY(cuGraphMemcpyNodeGetParams(node, &answer));
    return volume_of_description(parameters, &answer);
}

// Most types have the driver's layout, but for a context at the end.
Status describe_node(CUgraphNodeParams *converted, const struct cudaGraphNodeParams *parameters) {
    _Static_assert(sizeof *converted == sizeof *parameters, "the two are copied as bytes");
    if (!parameters) return cudaErrorInvalidValue;
    memcpy(converted, parameters, sizeof *converted);
    switch (parameters->type) {
    case cudaGraphNodeTypeKernel: {
        struct cudaKernelNodeParams kernel;
        memcpy(&kernel, &parameters->kernel, sizeof kernel);
        return describe_kernel_node(&converted->kernel, &kernel);
    }
    case cudaGraphNodeTypeMemcpy:
        converted->memcpy.copyCtx = context_current();
        return describe_volume(&converted->memcpy.copyParams, &parameters->memcpy.copyParams);
    case cudaGraphNodeTypeMemset: converted->memset.ctx = context_current(); break;
    case cudaGraphNodeTypeConditional: converted->conditional.ctx = context_current(); break;
    default: break;
    }
    return cudaSuccess;
}

Status node_add(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                const cudaGraphEdgeData *edges, size_t count,
                struct cudaGraphNodeParams *parameters) {
    CUgraphNodeParams converted;
    TRY(describe_node(&converted, parameters));
    TRY(cuGraphAddNode(node, graph, dependencies, (const CUgraphEdgeData *)edges, count,
                       &converted));
    if (parameters->type == cudaGraphNodeTypeMemAlloc)
        parameters->alloc.dptr = (void *)converted.alloc.dptr;
    if (parameters->type == cudaGraphNodeTypeConditional)
        parameters->conditional.phGraph_out = converted.conditional.phGraph_out;
    return cudaSuccess;
}

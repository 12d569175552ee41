// The calls that add, read and change a node of each kind, in terms of the general ones.
#include <string.h>

#include "cpu/graph/graph.h"

CUresult cpu_cuGraphAddNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                            const CUgraphEdgeData *data, size_t count, CUgraphNodeParams *params) {
    (void)data;
    return graph_add(node, graph, dependencies, count, params, NULL);
}

CUresult cpu_cuGraphNodeSetParams(CUgraphNode node, CUgraphNodeParams *params) {
    REQUIRE(params);
    TRY(node_check_type(node, params->type));
    REQUIRE(params->type != CU_GRAPH_NODE_TYPE_MEM_ALLOC &&
            params->type != CU_GRAPH_NODE_TYPE_MEM_FREE &&
            params->type != CU_GRAPH_NODE_TYPE_CONDITIONAL);
    return node_set_work(node, params,
                         &(NodeExtras){.cooperative = node->work->extras.cooperative});
}

CUresult cpu_cuGraphNodeGetType(CUgraphNode node, CUgraphNodeType *type) {
    TRY(node_check(node));
    return GIVE(type, node_type(node));
}

#define UNPARENTHESISED(...) __VA_ARGS__
#define PARAMS(TYPE, initializer)                                                                  \
    (&(CUgraphNodeParams){CU_GRAPH_NODE_TYPE_##TYPE, UNPARENTHESISED initializer})

// `parameters` end the call's own. If `is_valid`, they make the general ones by `initializer`.
#define ADD(name, TYPE, parameters, is_valid, initializer)                                         \
    CUresult cpu_##name(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,         \
                        size_t count, UNPARENTHESISED parameters) {                                \
        REQUIRE(is_valid);                                                                         \
        return graph_add(node, graph, dependencies, count, PARAMS(TYPE, initializer), NULL);       \
    }
#define SET(name, TYPE, parameters, is_valid, initializer)                                         \
    CUresult cpu_##name(CUgraphNode node, UNPARENTHESISED parameters) {                            \
        REQUIRE(is_valid);                                                                         \
        return cpu_cuGraphNodeSetParams(node, PARAMS(TYPE, initializer));                          \
    }
#define SET_IN_EXECUTABLE(name, TYPE, parameters, is_valid, initializer)                           \
    CUresult cpu_##name(CUgraphExec executable, CUgraphNode node, UNPARENTHESISED parameters) {    \
        REQUIRE(is_valid);                                                                         \
        return cpu_cuGraphExecNodeSetParams(executable, node, PARAMS(TYPE, initializer));          \
    }
// An older struct is the start of the newer one.
#define GET(name, TYPE, Type, member)                                                              \
    CUresult cpu_##name(CUgraphNode node, Type *out) {                                             \
        TRY(node_check_type(node, CU_GRAPH_NODE_TYPE_##TYPE));                                     \
        REQUIRE(out);                                                                              \
        memcpy(out, &node->work->params.member, sizeof(Type));                                     \
        return CUDA_SUCCESS;                                                                       \
    }
#define ALL(Kind, Noun, TYPE, Type, member, ...)                                                   \
    ADD(cuGraphAdd##Kind##Node, TYPE, __VA_ARGS__)                                                 \
    SET(cuGraph##Kind##NodeSet##Noun, TYPE, __VA_ARGS__)                                           \
    SET_IN_EXECUTABLE(cuGraphExec##Kind##NodeSet##Noun, TYPE, __VA_ARGS__)                         \
    GET(cuGraph##Kind##NodeGet##Noun, TYPE, Type, member)

static CUDA_MEMSET_NODE_PARAMS_v2 fill_in(CUcontext context, const CUDA_MEMSET_NODE_PARAMS *fill) {
    return (CUDA_MEMSET_NODE_PARAMS_v2){fill->dst,   fill->pitch,  fill->value, fill->elementSize,
                                        fill->width, fill->height, context};
}

static CUDA_KERNEL_NODE_PARAMS widen(const CUDA_KERNEL_NODE_PARAMS_v1 *old) {
    CUDA_KERNEL_NODE_PARAMS params = {0};
    memcpy(&params, old, sizeof *old);
    return params;
}

// clang-format off
ALL(Kernel, Params, KERNEL, CUDA_KERNEL_NODE_PARAMS, kernel,
    (const CUDA_KERNEL_NODE_PARAMS *params), params, (.kernel = *params))
ALL(Host, Params, HOST, CUDA_HOST_NODE_PARAMS, host,
    (const CUDA_HOST_NODE_PARAMS *params), params, (.host = *params))
ALL(BatchMemOp, Params, BATCH_MEM_OP, CUDA_BATCH_MEM_OP_NODE_PARAMS, memOp,
    (const CUDA_BATCH_MEM_OP_NODE_PARAMS *params), params, (.memOp = *params))
ALL(EventRecord, Event, EVENT_RECORD, CUevent, eventRecord,
    (CUevent event), event, (.eventRecord = {event}))
ALL(EventWait, Event, WAIT_EVENT, CUevent, eventWait,
    (CUevent event), event, (.eventWait = {event}))

#define OLD_KERNEL KERNEL, (const CUDA_KERNEL_NODE_PARAMS_v1 *old), old, (.kernel = widen(old))
#define COPY MEMCPY, (const CUDA_MEMCPY3D *copy, CUcontext context), copy, \
    (.memcpy = {.copyCtx = context, .copyParams = *copy})
#define FILL MEMSET, (const CUDA_MEMSET_NODE_PARAMS *fill, CUcontext context), fill, \
    (.memset = fill_in(context, fill))
#define CHILD GRAPH, (CUgraph child), child, (.graph = {child})
#define APPLY(macro, ...) macro(__VA_ARGS__)

APPLY(ADD, cuGraphAddKernelNode_v1, OLD_KERNEL)
APPLY(SET, cuGraphKernelNodeSetParams_v1, OLD_KERNEL)
APPLY(SET_IN_EXECUTABLE, cuGraphExecKernelNodeSetParams_v1, OLD_KERNEL)
GET(cuGraphKernelNodeGetParams_v1, KERNEL, CUDA_KERNEL_NODE_PARAMS_v1, kernel)

APPLY(ADD, cuGraphAddMemcpyNode, COPY)
APPLY(SET_IN_EXECUTABLE, cuGraphExecMemcpyNodeSetParams, COPY)
SET(cuGraphMemcpyNodeSetParams, MEMCPY, (const CUDA_MEMCPY3D *copy), copy,
    (.memcpy.copyParams = *copy))
GET(cuGraphMemcpyNodeGetParams, MEMCPY, CUDA_MEMCPY3D, memcpy.copyParams)

APPLY(ADD, cuGraphAddMemsetNode, FILL)
APPLY(SET_IN_EXECUTABLE, cuGraphExecMemsetNodeSetParams, FILL)
SET(cuGraphMemsetNodeSetParams, MEMSET, (const CUDA_MEMSET_NODE_PARAMS *fill), fill,
    (.memset = fill_in(NULL, fill)))
GET(cuGraphMemsetNodeGetParams, MEMSET, CUDA_MEMSET_NODE_PARAMS, memset)

APPLY(ADD, cuGraphAddChildGraphNode, CHILD)
APPLY(SET_IN_EXECUTABLE, cuGraphExecChildGraphNodeSetParams, CHILD)

ADD(cuGraphAddMemFreeNode, MEM_FREE, (CUdeviceptr start), start, (.free = {start}))
GET(cuGraphMemFreeNodeGetParams, MEM_FREE, CUdeviceptr, free)
GET(cuGraphMemAllocNodeGetParams, MEM_ALLOC, CUDA_MEM_ALLOC_NODE_PARAMS, alloc)

CUresult cpu_cuGraphChildGraphNodeGetGraph(CUgraphNode node, CUgraph *graph) {
    // clang-format on
    TRY(node_check_type(node, CU_GRAPH_NODE_TYPE_GRAPH));
    return GIVE(graph, node->bodies.at[0]);
}

CUresult cpu_cuGraphAddMemAllocNode(CUgraphNode *node, CUgraph graph,
                                    const CUgraphNode *dependencies, size_t count,
                                    CUDA_MEM_ALLOC_NODE_PARAMS *params) {
    REQUIRE(params);
    TRY(graph_add(node, graph, dependencies, count, PARAMS(MEM_ALLOC, (.alloc = *params)), NULL));
    params->dptr = (*node)->work->params.alloc.dptr;
    return CUDA_SUCCESS;
}

CUresult cpu_cuGraphAddEmptyNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                                 size_t count) {
    return graph_add(node, graph, dependencies, count,
                     &(CUgraphNodeParams){CU_GRAPH_NODE_TYPE_EMPTY}, NULL);
}

CUresult cpu_cuGraphKernelNodeGetAttribute(CUgraphNode node, CUkernelNodeAttrID id,
                                           CUkernelNodeAttrValue *value) {
    TRY(node_check_type(node, CU_GRAPH_NODE_TYPE_KERNEL));
    if (id != CU_LAUNCH_ATTRIBUTE_COOPERATIVE) return launch_hint_get(&node->hints, id, value);
    return GIVE(value, (CUkernelNodeAttrValue){.cooperative = node->work->extras.cooperative});
}

CUresult cpu_cuGraphKernelNodeSetAttribute(CUgraphNode node, CUkernelNodeAttrID id,
                                           const CUkernelNodeAttrValue *value) {
    TRY(node_check_type(node, CU_GRAPH_NODE_TYPE_KERNEL));
    if (id != CU_LAUNCH_ATTRIBUTE_COOPERATIVE || !value)
        return launch_hint_set(&node->hints, id, value);
    return node_set_work(node, &node->work->params,
                         &(NodeExtras){.cooperative = value->cooperative});
}

CUresult cpu_cuGraphKernelNodeCopyAttributes(CUgraphNode to, CUgraphNode from) {
    CUkernelNodeAttrValue value;
    TRY(cpu_cuGraphKernelNodeGetAttribute(from, CU_LAUNCH_ATTRIBUTE_COOPERATIVE, &value));
    TRY(cpu_cuGraphKernelNodeSetAttribute(to, CU_LAUNCH_ATTRIBUTE_COOPERATIVE, &value));
    to->hints = from->hints;
    return CUDA_SUCCESS;
}

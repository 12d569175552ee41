// Executable graphs: making, launching and updating them.
#include "cpu/graph/capture.h"

struct CUgraphExec_st {
    Object object;
    CUgraph graph;
    uint64_t flags;
    ExecMarker *last_launch; // the next waits for it
    uint64_t last_stream_id;
};

static HandleKind executable_handles = HANDLE_KIND(struct CUgraphExec_st);

static CUresult executable_check(CUgraphExec executable) {
    return handle_is_live(&executable_handles, executable) ? CUDA_SUCCESS
                                                           : CUDA_ERROR_INVALID_VALUE;
}

static CUresult make_sorted_copy(CUgraph *copy, CUgraph graph) {
    TRY(cpu_cuGraphClone(copy, graph));
    CUresult status = graph_sort(*copy);
    if (status) graph_destroy(*copy);
    return status;
}

static bool holds_objects(CUgraph graph) {
    list_each (CUgraphNode, node, &graph->nodes)
        list_each (CUgraph, body, &node->bodies)
            if (holds_objects(body)) return true;
    return graph->objects.count;
}

// Queued work is a copy of its node. Only memory, conditions and user objects are still in use.
static void wait_until_changeable(CUgraphExec executable) {
    ExecMarker *marker = executable->last_launch;
    if (marker && !exec_marker_is_reached(marker) && holds_objects(executable->graph))
        exec_marker_wait(marker);
}

CUresult cpu_cuGraphInstantiate(CUgraphExec *out, CUgraph graph, unsigned long long flags) {
    REQUIRE(out && flags < 2 * CUDA_GRAPH_INSTANTIATE_FLAG_USE_NODE_PRIORITY);
    if (flags & CUDA_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH)
        return explain(CUDA_ERROR_NOT_SUPPORTED,
                       "graphs launched from device code are not supported on the CPU device");
    CUgraph copy;
    TRY(make_sorted_copy(&copy, graph));
    CUgraphExec executable = handle_new(&executable_handles, NULL);
    if (!executable) {
        graph_destroy(copy);
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    executable->graph = copy;
    executable->flags = flags & ~(uint64_t)CUDA_GRAPH_INSTANTIATE_FLAG_UPLOAD;
    return GIVE(out, executable);
}

CUresult cpu_cuGraphInstantiateWithParams(CUgraphExec *executable, CUgraph graph,
                                          CUDA_GRAPH_INSTANTIATE_PARAMS *params) {
    REQUIRE(params);
    CUresult status = cpu_cuGraphInstantiate(executable, graph, params->flags);
    params->hErrNode_out = NULL;
    params->result_out = status ? CUDA_GRAPH_INSTANTIATE_ERROR : CUDA_GRAPH_INSTANTIATE_SUCCESS;
    return status;
}

CUresult cpu_cuGraphExecDestroy(CUgraphExec executable) {
    TRY(executable_check(executable));
    wait_until_changeable(executable);
    exec_marker_release(executable->last_launch);
    graph_destroy(executable->graph);
    handle_delete(&executable_handles, executable);
    return CUDA_SUCCESS;
}

CUresult cpu_cuGraphExecGetFlags(CUgraphExec executable, cuuint64_t *flags) {
    TRY(executable_check(executable));
    return GIVE(flags, executable->flags);
}

CUresult cpu_cuGraphExecGetId(CUgraphExec executable, unsigned *id) {
    TRY(executable_check(executable));
    return GIVE(id, (unsigned)executable->object.id);
}

CUresult cpu_cuGraphUpload(CUgraphExec executable, CUstream stream) {
    TRY(stream_enter(&stream));
    return executable_check(executable);
}

CUresult cpu_cuGraphLaunch(CUgraphExec executable, CUstream stream) {
    TRY(stream_enter(&stream));
    TRY(executable_check(executable));
    if (stream->capture)
        return capture_node(
            stream, &(CUgraphNodeParams){CU_GRAPH_NODE_TYPE_GRAPH, .graph = {executable->graph}},
            NULL);
    Error error;
    bool changes_stream =
        executable->last_launch && executable->last_stream_id != stream->object.id;
    if (changes_stream && !exec_queue_await(stream->queue, executable->last_launch, &error))
        return explain_error(&error);
    CUresult status = graph_queue(executable->graph, stream, executable->flags);
    ExecMarker *marker = exec_queue_mark(stream->queue, &error);
    if (!marker) return explain_error(&error);
    exec_marker_release(executable->last_launch);
    executable->last_launch = marker;
    executable->last_stream_id = stream->object.id;
    return status;
}

static bool differs(CUgraphExecUpdateResultInfo *info, CUgraphExecUpdateResult how,
                    CUgraphNode node, CUgraphNode from) {
    *info = (CUgraphExecUpdateResultInfo){how, node, from};
    return true;
}

// Nodes are paired by the order of their creation.
static bool shapes_differ(CUgraph old, CUgraph graph, CUgraphExecUpdateResultInfo *info) {
    if (old->nodes.count != graph->nodes.count)
        return differs(info, CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED, NULL, NULL);
    graph_number_nodes(graph);
    list_each (CUgraphNode, node, &graph->nodes) {
        CUgraphNode twin = old->nodes.at[node_index];
        if (node->dependencies.count != twin->dependencies.count)
            return differs(info, CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED, node, NULL);
        list_each (CUgraphNode, from, &node->dependencies)
            if (twin->dependencies.at[from_index] != old->nodes.at[from->index])
                return differs(info, CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED, node, from);
        if (node_type(node) != node_type(twin))
            return differs(info, CU_GRAPH_EXEC_UPDATE_ERROR_NODE_TYPE_CHANGED, node, NULL);
        if (node->bodies.count != twin->bodies.count)
            return differs(info, CU_GRAPH_EXEC_UPDATE_ERROR_PARAMETERS_CHANGED, node, NULL);
        list_each (CUgraph, body, &node->bodies)
            if (shapes_differ(twin->bodies.at[body_index], body, info)) return true;
    }
    return false;
}

// After an update, nodes are still named by those of the graph that was instantiated.
static void inherit_identities(CUgraph graph, CUgraph old) {
    list_each (CUgraphNode, node, &graph->nodes) {
        CUgraphNode twin = old->nodes.at[node_index];
        node->original_id = twin->original_id;
        node->is_disabled = twin->is_disabled;
        list_each (CUgraph, body, &node->bodies)
            inherit_identities(body, twin->bodies.at[body_index]);
    }
}

static CUresult replace(CUgraphExec executable, CUgraph *slot, CUgraph graph,
                        CUgraphExecUpdateResultInfo *info) {
    *info = (CUgraphExecUpdateResultInfo){CU_GRAPH_EXEC_UPDATE_ERROR};
    TRY(graph_check(graph));
    REQUIRE_OR(!shapes_differ(*slot, graph, info), GRAPH_EXEC_UPDATE_FAILURE);
    CUgraph copy;
    TRY(make_sorted_copy(&copy, graph));
    inherit_identities(copy, *slot);
    copy->parent = (*slot)->parent;
    wait_until_changeable(executable);
    graph_destroy(*slot);
    *slot = copy;
    info->result = CU_GRAPH_EXEC_UPDATE_SUCCESS;
    return CUDA_SUCCESS;
}

CUresult cpu_cuGraphExecUpdate(CUgraphExec executable, CUgraph graph,
                               CUgraphExecUpdateResultInfo *info) {
    TRY(executable_check(executable));
    REQUIRE(info);
    return replace(executable, &executable->graph, graph, info);
}

static CUresult find_node(CUgraphNode *node, CUgraphExec executable) {
    TRY(executable_check(executable));
    return cpu_cuGraphNodeFindInClone(node, *node, executable->graph);
}

CUresult cpu_cuGraphExecNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                      CUgraphNodeParams *params) {
    TRY(find_node(&node, executable));
    if (params && params->type == CU_GRAPH_NODE_TYPE_GRAPH && node_type(node) == params->type) {
        CUgraphExecUpdateResultInfo info;
        CUresult status =
            replace(executable, (CUgraph *)&node->bodies.at[0], params->graph.graph, &info);
        return status == CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE ? CUDA_ERROR_INVALID_VALUE : status;
    }
    if (node->graph->parent) wait_until_changeable(executable);
    return cpu_cuGraphNodeSetParams(node, params);
}

static CUresult find_switchable(CUgraphNode *node, CUgraphExec executable) {
    TRY(find_node(node, executable));
    REQUIRE(node_type(*node) <= CU_GRAPH_NODE_TYPE_MEMSET);
    return CUDA_SUCCESS;
}

CUresult cpu_cuGraphNodeSetEnabled(CUgraphExec executable, CUgraphNode node, unsigned is_enabled) {
    TRY(find_switchable(&node, executable));
    if (node->graph->parent) wait_until_changeable(executable);
    node->is_disabled = !is_enabled;
    return CUDA_SUCCESS;
}

CUresult cpu_cuGraphNodeGetEnabled(CUgraphExec executable, CUgraphNode node, unsigned *is_enabled) {
    TRY(find_switchable(&node, executable));
    return GIVE(is_enabled, !node->is_disabled);
}

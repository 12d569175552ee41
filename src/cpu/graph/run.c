// Puts a graph's nodes in order, and in a stream.
#include "cpu/graph/graph.h"
#include "cpu/module/module.h"
#include "cpu/stream/event.h"

#define UNSORTED SIZE_MAX

static bool is_ready(CUgraphNode node) {
    list_each (CUgraphNode, before, &node->dependencies)
        if (before->index == UNSORTED) return false;
    return true;
}

// Keeps to the order of creation where the edges allow, so that captured work runs as it would have
// in its streams. One pass does it unless edges lead backwards.
CUresult graph_sort(CUgraph graph) {
    graph->order.count = 0;
    list_each (CUgraphNode, node, &graph->nodes) {
        node->index = UNSORTED;
        list_each (CUgraph, body, &node->bodies) TRY(graph_sort(body));
    }
    while (graph->order.count < graph->nodes.count) {
        size_t sorted = graph->order.count;
        list_each (CUgraphNode, node, &graph->nodes) {
            if (node->index != UNSORTED || !is_ready(node)) continue;
            node->index = node_index;
            TRY(list_push(&graph->order, node));
        }
        if (graph->order.count == sorted)
            return explain(CUDA_ERROR_INVALID_VALUE, "the graph's dependencies form a cycle");
    }
    return CUDA_SUCCESS;
}

typedef struct Branch {
    CUgraphNode node;
    CUcontext context;
} Branch;

// Null if the condition selects none.
static CUgraph selected_body(CUgraphNode node) {
    const CUDA_CONDITIONAL_NODE_PARAMS *params = &node->work->params.conditional;
    uint32_t value = ((Condition *)pointer_of(params->handle))->value;
    uint32_t index = params->type == CU_GRAPH_COND_TYPE_SWITCH ? value : !value;
    return index < node->bodies.count ? node->bodies.at[index] : NULL;
}

// Runs as a host function, and so holds its stream back while the body runs in a queue of its own.
static void run_conditional(void *data) {
    const Branch *branch = data;
    ExecContext *exec = branch->context->exec;
    struct CUstream_st stream = {.object.context = branch->context,
                                 .queue = exec_queue_create(exec, EXEC_QUEUE_INDEPENDENT)};
    CUresult status = stream.queue ? CUDA_SUCCESS : CUDA_ERROR_OUT_OF_MEMORY;
    for (CUgraph body; !status && (body = selected_body(branch->node));) {
        status = graph_queue(body, &stream, 0);
        CUresult fault = (CUresult)exec_queue_wait(stream.queue);
        if (!status) status = fault;
        if (branch->node->work->params.conditional.type != CU_GRAPH_COND_TYPE_WHILE) break;
    }
    if (stream.queue) exec_queue_destroy(stream.queue);
    if (status) exec_context_cancel(exec, ERROR_LAUNCH_FAILED);
}

static CUresult queue_kernel(const Work *work, CUstream stream) {
    if (!work_kernel_is_loaded(work))
        return explain(CUDA_ERROR_INVALID_HANDLE,
                       "a graph launches a kernel whose module has been unloaded");
    return launch_queue(stream, work->params.kernel.func, work->launch);
}

static CUresult queue_node(CUgraphNode node, CUstream stream, uint64_t flags) {
    const Work *work = node->work;
    const CUgraphNodeParams *params = &work->params;
    switch (params->type) {
    case CU_GRAPH_NODE_TYPE_KERNEL: return queue_kernel(work, stream);
    case CU_GRAPH_NODE_TYPE_MEMCPY:
    case CU_GRAPH_NODE_TYPE_MEMSET: return transfer_queue(stream, &work->transfer, false);
    case CU_GRAPH_NODE_TYPE_HOST:
        return stream_host_call(stream, params->host.fn, params->host.userData,
                                work->extras.host_data_size);
    case CU_GRAPH_NODE_TYPE_GRAPH: return graph_queue(node->bodies.at[0], stream, flags);
    case CU_GRAPH_NODE_TYPE_WAIT_EVENT:
        TRY(event_check(params->eventWait.event));
        return event_await(params->eventWait.event, stream);
    case CU_GRAPH_NODE_TYPE_EVENT_RECORD:
        TRY(event_check(params->eventRecord.event));
        return event_record(params->eventRecord.event, stream);
    case CU_GRAPH_NODE_TYPE_MEM_ALLOC:
        return graph_memory_allocate(work->memory,
                                     flags & CUDA_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH);
    // The graph's own reference keeps the memory until its launches have ended.
    case CU_GRAPH_NODE_TYPE_MEM_FREE: return graph_memory_free(work->memory, NULL);
    case CU_GRAPH_NODE_TYPE_BATCH_MEM_OP: return memory_operations_queue(stream, &params->memOp);
    case CU_GRAPH_NODE_TYPE_CONDITIONAL:
        return queue_host_call(stream->queue, run_conditional,
                               &(Branch){node, stream->object.context}, sizeof(Branch));
    default: return CUDA_SUCCESS;
    }
}

static CUresult queue_reset(Condition *condition, CUstream stream) {
    Transfer fill = {.to = {(void *)&condition->value},
                     .extent = {sizeof(uint32_t), 1, 1},
                     .value = condition->initial,
                     .value_bytes = sizeof(uint32_t)};
    return transfer_queue(stream, &fill, false);
}

CUresult graph_queue(CUgraph graph, CUstream stream, uint64_t instantiation_flags) {
    list_each (Condition *, condition, &graph->conditions)
        if (condition->is_reset_by_launch) TRY(queue_reset(condition, stream));
    list_each (CUgraphNode, node, &graph->order)
        if (!node->is_disabled) TRY(queue_node(node, stream, instantiation_flags));
    return CUDA_SUCCESS;
}

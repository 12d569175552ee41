// Turns a node's parameters into work: checks them, and copies all that they point to.
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "cpu/graph/graph.h"
#include "cpu/module/module.h"
#include "cpu/stream/event.h"

// Moves the work to make room.
static CUresult add_storage(Work **work, size_t size) {
    Work *grown = realloc(*work, sizeof *grown + size);
    REQUIRE_OR(grown, OUT_OF_MEMORY);
    memset(grown->storage, 0, size);
    return GIVE(work, grown);
}

static CUresult store(Work **work, const void *data, size_t size) {
    REQUIRE(data || !size);
    TRY(add_storage(work, size));
    if (size) memcpy((*work)->storage, data, size);
    return CUDA_SUCCESS;
}

// The storage holds the arguments laid out, and then the array of pointers to them that a query
// gives.
static CUresult store_arguments(Work **out) {
    const ExecKernel *kernel = (*out)->launch.kernel;
    size_t pointers_at = align_up(kernel->parameter_bytes, sizeof(void *));
    TRY(add_storage(out, pointers_at + kernel->parameter_count * sizeof(void *)));
    Work *work = *out;
    ExecLaunch *launch = &work->launch;
    void **pointers = (void **)(work->storage + pointers_at);
    for (uint32_t i = 0; i < kernel->parameter_count; i++) {
        ExecParameter parameter = kernel->parameters[i];
        const void *value = launch->arguments ? launch->arguments[i]
                                              : (const char *)launch->parameters + parameter.offset;
        REQUIRE(value);
        pointers[i] = memcpy(work->storage + parameter.offset, value, parameter.size);
    }
    launch->arguments = NULL;
    launch->parameters = work->storage;
    work->params.kernel.kernelParams = pointers;
    work->params.kernel.extra = NULL;
    work->function_id = work->params.kernel.func->object.id;
    return CUDA_SUCCESS;
}

static CUresult prepare_kernel(Work **work) {
    CUDA_KERNEL_NODE_PARAMS *params = &(*work)->params.kernel;
    void *padded;
    CUresult status =
        launch_prepare(&(*work)->launch, params, (*work)->extras.cooperative, &padded);
    if (!status) status = store_arguments(work);
    free(padded);
    return status;
}

static CUresult prepare_free(Work *work, CUgraph graph) {
    Allocation allocation;
    CUdeviceptr start = work->params.free.dptr;
    REQUIRE(allocation_find(&allocation, start) && allocation.origin == ORIGIN_GRAPH &&
            allocation.range.start == start);
    work->memory = allocation.owner;
    CUgraphNode last = graph_memory_last_use(work->memory, graph);
    REQUIRE(!last || node_type(last) == CU_GRAPH_NODE_TYPE_MEM_ALLOC);
    return graph_hold(graph, work->memory->object);
}

static CUresult prepare_conditional(const CUDA_CONDITIONAL_NODE_PARAMS *params, CUgraph graph) {
    Condition *condition = pointer_of(params->handle);
    while (graph && !list_has(&graph->conditions, condition))
        graph = graph->parent ? graph->parent->graph : NULL;
    REQUIRE(graph && !condition->is_used && params->size &&
            (unsigned)params->type <= CU_GRAPH_COND_TYPE_SWITCH);
    REQUIRE(params->type == CU_GRAPH_COND_TYPE_SWITCH ||
            params->size <= (params->type == CU_GRAPH_COND_TYPE_IF ? 2U : 1U));
    condition->is_used = true;
    return CUDA_SUCCESS;
}

static CUresult prepare(Work **work, CUgraphNode node, const CUgraphNodeParams *params) {
    switch (params->type) {
    case CU_GRAPH_NODE_TYPE_EMPTY:
    case CU_GRAPH_NODE_TYPE_GRAPH: return CUDA_SUCCESS;
    case CU_GRAPH_NODE_TYPE_KERNEL: return prepare_kernel(work);
    case CU_GRAPH_NODE_TYPE_MEMCPY:
        return transfer_from_copy(&(*work)->transfer, &params->memcpy.copyParams);
    case CU_GRAPH_NODE_TYPE_MEMSET: return transfer_from_fill(&(*work)->transfer, &params->memset);
    case CU_GRAPH_NODE_TYPE_WAIT_EVENT: return event_check(params->eventWait.event);
    case CU_GRAPH_NODE_TYPE_EVENT_RECORD: return event_check(params->eventRecord.event);
    case CU_GRAPH_NODE_TYPE_MEM_FREE: return prepare_free(*work, node->graph);
    case CU_GRAPH_NODE_TYPE_CONDITIONAL:
        return prepare_conditional(&params->conditional, node->graph);
    case CU_GRAPH_NODE_TYPE_HOST:
        REQUIRE(params->host.fn);
        if (!(*work)->extras.host_data_size) return CUDA_SUCCESS;
        TRY(store(work, params->host.userData, (*work)->extras.host_data_size));
        (*work)->params.host.userData = (*work)->storage;
        return CUDA_SUCCESS;
    case CU_GRAPH_NODE_TYPE_BATCH_MEM_OP:
        TRY(memory_operations_check(&params->memOp));
        TRY(store(work, params->memOp.paramArray,
                  params->memOp.count * sizeof *params->memOp.paramArray));
        (*work)->params.memOp.paramArray = (void *)(*work)->storage;
        return CUDA_SUCCESS;
    case CU_GRAPH_NODE_TYPE_MEM_ALLOC:
        REQUIRE(params->alloc.accessDescCount <= MAX_DEVICES);
        TRY(store(work, params->alloc.accessDescs,
                  params->alloc.accessDescCount * sizeof(CUmemAccessDesc)));
        (*work)->params.alloc.accessDescs = (void *)(*work)->storage;
        TRY(graph_memory_assign(&(*work)->memory, node, &params->alloc));
        (*work)->params.alloc.dptr = (*work)->memory->block.start;
        return CUDA_SUCCESS;
    case CU_GRAPH_NODE_TYPE_EXT_SEMAS_SIGNAL:
    case CU_GRAPH_NODE_TYPE_EXT_SEMAS_WAIT:
        return explain(CUDA_ERROR_NOT_SUPPORTED,
                       "external semaphores are not supported on the CPU device");
    }
    return CUDA_ERROR_INVALID_VALUE;
}

CUresult work_create(Work **work, CUgraphNode node, const CUgraphNodeParams *params,
                     const NodeExtras *extras) {
    *work = malloc(sizeof **work);
    REQUIRE_OR(*work, OUT_OF_MEMORY);
    **work = (Work){1, *params, extras ? *extras : (NodeExtras){0}};
    CUresult status = prepare(work, node, params);
    if (status) free(*work);
    return status;
}

bool work_kernel_is_loaded(const Work *work) {
    return work->params.kernel.func->object.id == work->function_id;
}

void work_release(Work *work) {
    if (work && !--work->references) free(work);
}

// What graphs keep alive: user objects, the memory of allocation nodes, and conditions.
#include <stdlib.h>

#include "cpu/graph/graph.h"
#include "cpu/lock.h"

static HandleKind user_object_handles = HANDLE_KIND(struct CUuserObject_st);

static CUresult user_object_create(CUuserObject *object, void *data, CUhostFn destroy) {
    *object = handle_new(&user_object_handles, NULL);
    REQUIRE_OR(*object, OUT_OF_MEMORY);
    (*object)->references = 1;
    (*object)->destroy = destroy;
    (*object)->data = data;
    return CUDA_SUCCESS;
}

void user_object_release(CUuserObject object) {
    if (--object->references) return;
    object->destroy(object->data);
    handle_delete(&user_object_handles, object);
}

CUresult graph_hold(CUgraph graph, CUuserObject object) {
    TRY(list_push(&graph->objects, object));
    object->references++;
    return CUDA_SUCCESS;
}

// Gives the graph the only reference to `data`, which is destroyed if that fails.
static CUresult graph_adopt(CUuserObject *object, CUgraph graph, void *data, CUhostFn destroy) {
    CUresult status = user_object_create(object, data, destroy);
    if (status) {
        destroy(data);
        return status;
    }
    status = graph_hold(graph, *object);
    user_object_release(*object);
    return status;
}

static CUresult check_count(CUuserObject object, unsigned count) {
    REQUIRE(handle_is_live(&user_object_handles, object) && count && count <= INT32_MAX);
    return CUDA_SUCCESS;
}

CUresult cpu_cuUserObjectCreate(CUuserObject *object, void *data, CUhostFn destroy, unsigned count,
                                unsigned flags) {
    REQUIRE(object && destroy && count && count <= INT32_MAX &&
            flags == CU_USER_OBJECT_NO_DESTRUCTOR_SYNC);
    TRY(user_object_create(object, data, destroy));
    (*object)->references = count;
    return CUDA_SUCCESS;
}

CUresult cpu_cuUserObjectRetain(CUuserObject object, unsigned count) {
    TRY(check_count(object, count));
    object->references += count;
    return CUDA_SUCCESS;
}

CUresult cpu_cuUserObjectRelease(CUuserObject object, unsigned count) {
    TRY(check_count(object, count));
    REQUIRE(count <= object->references);
    object->references -= count - 1;
    user_object_release(object);
    return CUDA_SUCCESS;
}

CUresult cpu_cuGraphRetainUserObject(CUgraph graph, CUuserObject object, unsigned count,
                                     unsigned flags) {
    TRY(graph_check(graph));
    TRY(check_count(object, count));
    REQUIRE(flags <= CU_GRAPH_USER_OBJECT_MOVE);
    for (unsigned i = 0; i < count; i++) TRY(graph_hold(graph, object));
    return flags ? cpu_cuUserObjectRelease(object, count) : CUDA_SUCCESS;
}

CUresult cpu_cuGraphReleaseUserObject(CUgraph graph, CUuserObject object, unsigned count) {
    TRY(graph_check(graph));
    TRY(check_count(object, count));
    for (unsigned i = 0; i < count; i++) {
        REQUIRE(list_remove(&graph->objects, object));
        user_object_release(object);
    }
    return CUDA_SUCCESS;
}

CUresult cpu_cuGraphConditionalHandleCreate(CUgraphConditionalHandle *handle, CUgraph graph,
                                            CUcontext context, unsigned initial, unsigned flags) {
    TRY(graph_check(graph));
    TRY(context_resolve(&context));
    REQUIRE(handle && flags <= CU_GRAPH_COND_ASSIGN_DEFAULT);
    Condition *condition = malloc(sizeof *condition);
    REQUIRE_OR(condition, OUT_OF_MEMORY);
    *condition = (Condition){initial, initial, flags};
    CUuserObject object;
    TRY(graph_adopt(&object, graph, condition, free));
    TRY(list_push(&graph->conditions, condition));
    return GIVE(handle, address_of(condition));
}

// Indexed by CUgraphMem_attribute, in which each high mark follows its current value.
static uint64_t footprints[MAX_DEVICES][4];
static pthread_mutex_t footprints_lock = PTHREAD_MUTEX_INITIALIZER;

static void account(const GraphMemory *memory, CUgraphMem_attribute which, int64_t sign) {
    HOLD(&footprints_lock);
    uint64_t *current = &footprints[memory->device][which];
    current[0] += (uint64_t)sign * memory->block.size;
    current[1] = MAX(current[1], current[0]);
}

static void destroy_memory(void *data) {
    GraphMemory *memory = data;
    account(memory, CU_GRAPH_MEM_ATTR_RESERVED_MEM_CURRENT, -1);
    allocation_remove(memory->block.start);
    block_give_back(memory->block, memory->device);
    free(memory);
}

CUgraphNode graph_memory_last_use(const GraphMemory *memory, CUgraph graph) {
    for (size_t index = graph->nodes.count; index--;) {
        CUgraphNode node = graph->nodes.at[index];
        if (!node->work) continue;
        CUgraphNodeType type = node_type(node);
        if ((type == CU_GRAPH_NODE_TYPE_MEM_ALLOC || type == CU_GRAPH_NODE_TYPE_MEM_FREE) &&
            node->work->memory == memory)
            return node;
    }
    return NULL;
}

// Walks back through the order of creation, and so finds the ancestors along forward edges.
static GraphMemory *freed_by_ancestor(CUgraphNode last, size_t size, CUdevice device) {
    CUgraph graph = last->graph;
    bool *is_ancestor = calloc(graph->nodes.count, sizeof *is_ancestor);
    if (!is_ancestor) return NULL;
    graph_number_nodes(graph);
    GraphMemory *found = NULL;
    for (size_t index = graph->nodes.count; !found && index--;) {
        CUgraphNode node = graph->nodes.at[index];
        if (node != last && !is_ancestor[index]) continue;
        list_each (CUgraphNode, before, &node->dependencies) is_ancestor[before->index] = true;
        if (node == last || node_type(node) != CU_GRAPH_NODE_TYPE_MEM_FREE) continue;
        GraphMemory *memory = node->work->memory;
        if (memory->graph_id == graph->object.id && memory->block.size == size &&
            memory->device == device && graph_memory_last_use(memory, graph) == node)
            found = memory;
    }
    free(is_ancestor);
    return found;
}

CUresult graph_memory_assign(GraphMemory **out, CUgraphNode node,
                             const CUDA_MEM_ALLOC_NODE_PARAMS *params) {
    Allocation allocation = {.kind = MEMORY_DEVICE, .origin = ORIGIN_GRAPH};
    TRY(location_resolve(&allocation.device, params->poolProps.location));
    REQUIRE(params->bytesize && allocation.device != CU_DEVICE_CPU &&
            !params->poolProps.handleTypes);
    *out = freed_by_ancestor(node, params->bytesize, allocation.device);
    if (*out) return CUDA_SUCCESS;
    GraphMemory *memory = allocation.owner = malloc(sizeof *memory);
    CUresult status =
        memory ? allocation_create(&allocation, params->bytesize) : CUDA_ERROR_OUT_OF_MEMORY;
    if (status) {
        free(memory);
        return status;
    }
    *memory = (GraphMemory){
        .block = allocation.range, .device = allocation.device, .graph_id = node->graph->object.id};
    account(memory, CU_GRAPH_MEM_ATTR_RESERVED_MEM_CURRENT, 1);
    *out = memory;
    return graph_adopt(&memory->object, node->graph, memory, destroy_memory);
}

CUresult graph_memory_allocate(GraphMemory *memory, bool may_be_allocated) {
    if (atomic_exchange(&memory->is_allocated, true)) {
        if (may_be_allocated) return CUDA_SUCCESS;
        return explain(CUDA_ERROR_INVALID_VALUE,
                       "a graph was launched again before the memory that it allocates was freed; "
                       "free it, or instantiate with cudaGraphInstantiateFlagAutoFreeOnLaunch");
    }
    memory->object->references++;
    account(memory, CU_GRAPH_MEM_ATTR_USED_MEM_CURRENT, 1);
    return CUDA_SUCCESS;
}

static void release_later(void *object, ErrorCode fault) {
    (void)fault;
    user_object_release(object);
}

CUresult graph_memory_free(GraphMemory *memory, CUstream stream) {
    REQUIRE(atomic_exchange(&memory->is_allocated, false));
    account(memory, CU_GRAPH_MEM_ATTR_USED_MEM_CURRENT, -1);
    Error error;
    if (!stream)
        user_object_release(memory->object);
    else if (!exec_queue_call(stream->queue, release_later, memory->object, &error))
        return explain_error(&error);
    return CUDA_SUCCESS;
}

CUresult cpu_cuDeviceGetGraphMemAttribute(CUdevice device, CUgraphMem_attribute which,
                                          void *value) {
    TRY(device_check(device));
    REQUIRE((unsigned)which <= CU_GRAPH_MEM_ATTR_RESERVED_MEM_HIGH);
    HOLD(&footprints_lock);
    return GIVE((uint64_t *)value, footprints[device][which]);
}

CUresult cpu_cuDeviceSetGraphMemAttribute(CUdevice device, CUgraphMem_attribute which,
                                          void *value) {
    TRY(device_check(device));
    REQUIRE((which == CU_GRAPH_MEM_ATTR_USED_MEM_HIGH ||
             which == CU_GRAPH_MEM_ATTR_RESERVED_MEM_HIGH) &&
            value && !*(uint64_t *)value);
    HOLD(&footprints_lock);
    footprints[device][which] = footprints[device][which - 1];
    return CUDA_SUCCESS;
}

// Memory goes back as soon as no graph names it, so there is never any to trim.
CUresult cpu_cuDeviceGraphMemTrim(CUdevice device) { return device_check(device); }

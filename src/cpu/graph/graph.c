// The structure of graphs: nodes, edges and copies.
#include "cpu/graph/graph.h"

#include <string.h>

static HandleKind graph_handles = HANDLE_KIND(struct CUgraph_st);
static HandleKind node_handles = HANDLE_KIND(struct CUgraphNode_st);

CUresult graph_check(CUgraph graph) {
    return handle_is_live(&graph_handles, graph) ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult node_check(CUgraphNode node) {
    return handle_is_live(&node_handles, node) ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult node_check_type(CUgraphNode node, CUgraphNodeType type) {
    REQUIRE(!node_check(node) && node_type(node) == type);
    return CUDA_SUCCESS;
}

CUresult nodes_check(CUgraph graph, const CUgraphNode *nodes, size_t count) {
    TRY(graph_check(graph));
    REQUIRE(nodes || !count);
    for (size_t i = 0; i < count; i++) REQUIRE(!node_check(nodes[i]) && nodes[i]->graph == graph);
    return CUDA_SUCCESS;
}

CUresult cpu_cuGraphCreate(CUgraph *graph, unsigned flags) {
    REQUIRE(graph && !flags);
    *graph = handle_new(&graph_handles, NULL);
    return *graph ? CUDA_SUCCESS : CUDA_ERROR_OUT_OF_MEMORY;
}

static void destroy_bodies(CUgraphNode node) {
    list_each (CUgraph, body, &node->bodies) graph_destroy(body);
    list_free(&node->bodies);
}

static void free_node(CUgraphNode node) {
    destroy_bodies(node);
    list_free(&node->dependencies);
    list_free(&node->dependents);
    work_release(node->work);
    handle_delete(&node_handles, node);
}

static void remove_node(CUgraphNode node) {
    list_each (CUgraphNode, before, &node->dependencies) list_remove(&before->dependents, node);
    list_each (CUgraphNode, after, &node->dependents) list_remove(&after->dependencies, node);
    list_remove(&node->graph->nodes, node);
    free_node(node);
}

void graph_destroy(CUgraph graph) {
    list_each (CUgraphNode, node, &graph->nodes) free_node(node);
    list_each (CUuserObject, object, &graph->objects) user_object_release(object);
    list_free(&graph->nodes);
    list_free(&graph->order);
    list_free(&graph->objects);
    list_free(&graph->conditions);
    handle_delete(&graph_handles, graph);
}

CUresult cpu_cuGraphDestroy(CUgraph graph) {
    TRY(graph_check(graph));
    REQUIRE(!graph->parent);
    graph_destroy(graph);
    return CUDA_SUCCESS;
}

CUresult cpu_cuGraphDestroyNode(CUgraphNode node) {
    TRY(node_check(node));
    remove_node(node);
    return CUDA_SUCCESS;
}

static CUresult new_node(CUgraphNode *node, CUgraph graph) {
    *node = handle_new(&node_handles, NULL);
    REQUIRE_OR(*node, OUT_OF_MEMORY);
    (*node)->graph = graph;
    CUresult status = list_push(&graph->nodes, *node);
    if (status) free_node(*node);
    return status;
}

static CUresult add_edge(CUgraphNode from, CUgraphNode to) {
    REQUIRE(from != to && !list_has(&to->dependencies, from));
    TRY(list_push(&to->dependencies, from));
    CUresult status = list_push(&from->dependents, to);
    if (status) to->dependencies.count--;
    return status;
}

// Adds a copy of `model`, or with none an empty graph.
static CUresult add_body(CUgraphNode node, CUgraph model) {
    CUgraph body;
    TRY(model ? cpu_cuGraphClone(&body, model) : cpu_cuGraphCreate(&body, 0));
    body->parent = node;
    CUresult status = list_push(&node->bodies, body);
    if (status) graph_destroy(body);
    return status;
}

static CUresult set_child(CUgraphNode node, const CUDA_CHILD_GRAPH_NODE_PARAMS *child) {
    TRY(graph_check(child->graph));
    REQUIRE(child->graph != node->graph);
    if (child->ownership == CU_GRAPH_CHILD_GRAPH_OWNERSHIP_MOVE) {
        REQUIRE(!child->graph->parent);
        TRY(list_push(&node->bodies, child->graph));
        child->graph->parent = node;
    } else {
        TRY(add_body(node, child->graph));
    }
    if (node->bodies.count == 1) return CUDA_SUCCESS;
    graph_destroy(node->bodies.at[0]);
    list_remove_at(&node->bodies, 0);
    return CUDA_SUCCESS;
}

CUresult node_set_work(CUgraphNode node, const CUgraphNodeParams *params,
                       const NodeExtras *extras) {
    Work *work;
    TRY(work_create(&work, node, params, extras));
    CUresult status =
        params->type == CU_GRAPH_NODE_TYPE_GRAPH ? set_child(node, &params->graph) : CUDA_SUCCESS;
    work_release(status ? work : node->work);
    if (!status) node->work = work;
    return status;
}

static CUresult fill_node(CUgraphNode node, const CUgraphNode *dependencies, size_t count,
                          CUgraphNodeParams *params, const NodeExtras *extras) {
    for (size_t i = 0; i < count; i++) TRY(add_edge(dependencies[i], node));
    TRY(node_set_work(node, params, extras));
    if (params->type == CU_GRAPH_NODE_TYPE_MEM_ALLOC)
        params->alloc.dptr = node->work->params.alloc.dptr;
    if (params->type != CU_GRAPH_NODE_TYPE_CONDITIONAL) return CUDA_SUCCESS;
    while (node->bodies.count < params->conditional.size) TRY(add_body(node, NULL));
    params->conditional.phGraph_out = (CUgraph *)node->bodies.at;
    return CUDA_SUCCESS;
}

CUresult graph_add(CUgraphNode *out, CUgraph graph, const CUgraphNode *dependencies, size_t count,
                   CUgraphNodeParams *params, const NodeExtras *extras) {
    TRY(nodes_check(graph, dependencies, count));
    REQUIRE(out && params);
    CUgraphNode node;
    TRY(new_node(&node, graph));
    CUresult status = fill_node(node, dependencies, count, params, extras);
    if (status) remove_node(node);
    return status ? status : GIVE(out, node);
}

void graph_number_nodes(CUgraph graph) {
    list_each (CUgraphNode, node, &graph->nodes) node->index = node_index;
}

static CUresult copy_contents(CUgraph copy, CUgraph graph) {
    list_each (CUuserObject, object, &graph->objects) TRY(graph_hold(copy, object));
    TRY(list_merge(&copy->conditions, graph->conditions.at, graph->conditions.count));
    list_each (CUgraphNode, original, &graph->nodes) {
        CUgraphNode node;
        TRY(new_node(&node, copy));
        node->work = original->work;
        node->work->references++;
        node->original_id = original->object.id;
        node->hints = original->hints;
        node->is_disabled = original->is_disabled;
        list_each (CUgraph, body, &original->bodies) TRY(add_body(node, body));
    }
    graph_number_nodes(graph);
    list_each (CUgraphNode, to, &graph->nodes)
        list_each (CUgraphNode, from, &to->dependencies)
            TRY(add_edge(copy->nodes.at[from->index], copy->nodes.at[to->index]));
    return CUDA_SUCCESS;
}

CUresult cpu_cuGraphClone(CUgraph *copy, CUgraph graph) {
    TRY(graph_check(graph));
    TRY(cpu_cuGraphCreate(copy, 0));
    CUresult status = copy_contents(*copy, graph);
    if (status) graph_destroy(*copy);
    return status;
}

CUgraphNode graph_find_copy(CUgraph graph, CUgraphNode original) {
    CUgraphNode found =
        original->index < graph->nodes.count ? graph->nodes.at[original->index] : NULL;
    if (found && found->original_id == original->object.id) return found;
    list_each (CUgraphNode, node, &graph->nodes) {
        if (node->original_id == original->object.id) return node;
        list_each (CUgraph, body, &node->bodies)
            if ((found = graph_find_copy(body, original))) return found;
    }
    return NULL;
}

CUresult cpu_cuGraphNodeFindInClone(CUgraphNode *node, CUgraphNode original, CUgraph copy) {
    TRY(node_check(original));
    TRY(graph_check(copy));
    TRY(GIVE(node, graph_find_copy(copy, original)));
    return *node ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

// Every edge is a full dependency, which is at least as strict as any edge data asks.
CUresult cpu_cuGraphAddDependencies(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                    const CUgraphEdgeData *data, size_t count) {
    (void)data;
    TRY(nodes_check(graph, from, count));
    TRY(nodes_check(graph, to, count));
    for (size_t i = 0; i < count; i++) TRY(add_edge(from[i], to[i]));
    return CUDA_SUCCESS;
}

CUresult cpu_cuGraphRemoveDependencies(CUgraph graph, const CUgraphNode *from,
                                       const CUgraphNode *to, const CUgraphEdgeData *data,
                                       size_t count) {
    (void)data;
    TRY(nodes_check(graph, from, count));
    TRY(nodes_check(graph, to, count));
    for (size_t i = 0; i < count; i++)
        REQUIRE(list_remove(&to[i]->dependencies, from[i]) &&
                list_remove(&from[i]->dependents, to[i]));
    return CUDA_SUCCESS;
}

// The queries share a protocol: with no array they give the count; with one they fill it as far as
// the count given, pad it with nulls, and give how many were real.
typedef struct Listing {
    CUgraphNode *nodes;
    size_t capacity, count;
} Listing;

static Listing start_listing(CUgraphNode *nodes, CUgraphEdgeData *data, size_t capacity) {
    if (nodes) memset(nodes, 0, capacity * sizeof(CUgraphNode));
    if (data) memset(data, 0, capacity * sizeof *data);
    return (Listing){nodes, capacity};
}

static void list_node(Listing *listing, CUgraphNode node) {
    if (!listing->nodes)
        listing->count++;
    else if (listing->count < listing->capacity)
        listing->nodes[listing->count++] = node;
}

static CUresult give_nodes(const List *list, bool only_roots, CUgraphNode *nodes,
                           CUgraphEdgeData *data, size_t *count) {
    REQUIRE(count && (nodes || !data));
    Listing listing = start_listing(nodes, data, *count);
    list_each (CUgraphNode, node, list)
        if (!only_roots || !node->dependencies.count) list_node(&listing, node);
    return GIVE(count, listing.count);
}

CUresult cpu_cuGraphGetNodes(CUgraph graph, CUgraphNode *nodes, size_t *count) {
    TRY(graph_check(graph));
    return give_nodes(&graph->nodes, false, nodes, NULL, count);
}

CUresult cpu_cuGraphGetRootNodes(CUgraph graph, CUgraphNode *nodes, size_t *count) {
    TRY(graph_check(graph));
    return give_nodes(&graph->nodes, true, nodes, NULL, count);
}

CUresult cpu_cuGraphNodeGetDependencies(CUgraphNode node, CUgraphNode *nodes, CUgraphEdgeData *data,
                                        size_t *count) {
    TRY(node_check(node));
    return give_nodes(&node->dependencies, false, nodes, data, count);
}

CUresult cpu_cuGraphNodeGetDependentNodes(CUgraphNode node, CUgraphNode *nodes,
                                          CUgraphEdgeData *data, size_t *count) {
    TRY(node_check(node));
    return give_nodes(&node->dependents, false, nodes, data, count);
}

CUresult cpu_cuGraphGetEdges(CUgraph graph, CUgraphNode *from, CUgraphNode *to,
                             CUgraphEdgeData *data, size_t *count) {
    TRY(graph_check(graph));
    REQUIRE(count && !from == !to && (from || !data));
    Listing sources = start_listing(from, data, *count), targets = start_listing(to, NULL, *count);
    list_each (CUgraphNode, target, &graph->nodes)
        list_each (CUgraphNode, source, &target->dependencies) {
            list_node(&sources, source);
            list_node(&targets, target);
        }
    return GIVE(count, sources.count);
}

CUresult cpu_cuGraphGetId(CUgraph graph, unsigned *id) {
    TRY(graph_check(graph));
    return GIVE(id, (unsigned)graph->object.id);
}

CUresult cpu_cuGraphNodeGetContainingGraph(CUgraphNode node, CUgraph *graph) {
    TRY(node_check(node));
    return GIVE(graph, node->graph);
}

// Graphs. An executable graph is a private copy of one, whose nodes are queued one after another in
// the stream that launches it: each kernel already has all the cores.
#ifndef ANYWARP_CPU_GRAPH_GRAPH_H
#define ANYWARP_CPU_GRAPH_GRAPH_H

#include "cpu/memory/transfer.h"

// Something that graphs keep alive: the program's, or a Condition or GraphMemory of ours.
struct CUuserObject_st {
    Object object;
    _Atomic long references;
    CUhostFn destroy;
    void *data;
};

void user_object_release(CUuserObject object);

// The memory of an allocation node. It has its address for as long as a graph names it.
typedef struct GraphMemory {
    CUuserObject object;
    Range block;
    CUdevice device;
    uint64_t graph_id;         // of the graph that allocates it
    _Atomic bool is_allocated; // between the launch of its node and a free; counts as a reference
} GraphMemory;

// For a new allocation node, the last of its graph. Reuses memory that an ancestor has freed.
CUresult graph_memory_assign(GraphMemory **out, CUgraphNode node,
                             const CUDA_MEM_ALLOC_NODE_PARAMS *params);
// The last node of the graph that allocates or frees it, or null.
CUgraphNode graph_memory_last_use(const GraphMemory *memory, CUgraph graph);
CUresult graph_memory_allocate(GraphMemory *memory, bool may_be_allocated);
// After the work now in `stream`, if that is not null.
CUresult graph_memory_free(GraphMemory *memory, CUstream stream);

// A conditional handle is the address of one of these, and kernels store to its value.
typedef struct Condition {
    _Atomic uint32_t value;
    uint32_t initial;
    bool is_reset_by_launch, is_used;
} Condition;

// What CUgraphNodeParams has no room for.
typedef struct NodeExtras {
    bool cooperative;
    size_t host_data_size; // if not 0, the host function gets a copy of its data
} NodeExtras;

// What a node does, checked and ready to queue. It never changes, so copies of a node share it.
typedef struct Work {
    _Atomic long references;
    CUgraphNodeParams params; // its pointers lead into `storage`
    NodeExtras extras;
    union {
        ExecLaunch launch;
        Transfer transfer;
        GraphMemory *memory;
    };
    uint64_t function_id;
    _Alignas(16) char storage[];
} Work;

// The node's graph takes a reference to any memory that the work names. `extras` may be null.
CUresult work_create(Work **work, CUgraphNode node, const CUgraphNodeParams *params,
                     const NodeExtras *extras);
void work_release(Work *work);
bool work_kernel_is_loaded(const Work *work);

struct CUgraphNode_st {
    Object object;
    CUgraph graph;
    Work *work;
    List dependencies, dependents;
    List bodies;          // the graphs of a child or conditional node
    uint64_t original_id; // of the node that this one is a copy of
    size_t index;         // in its graph, as of the last graph_number_nodes
    bool is_disabled;
    LaunchHints hints;
};

struct CUgraph_st {
    Object object;
    List nodes;   // in the order of their creation
    List order;   // in an executable graph, each after its dependencies
    List objects; // an entry for each reference that it holds
    List conditions;
    CUgraphNode parent;
};

CUresult graph_check(CUgraph graph);
CUresult node_check(CUgraphNode node);
CUresult node_check_type(CUgraphNode node, CUgraphNodeType type);
CUresult nodes_check(CUgraph graph, const CUgraphNode *nodes, size_t count);
static inline CUgraphNodeType node_type(CUgraphNode node) { return node->work->params.type; }

CUresult graph_hold(CUgraph graph, CUuserObject object);
void graph_destroy(CUgraph graph);
void graph_number_nodes(CUgraph graph);
// Fills in the outputs among `params`.
CUresult graph_add(CUgraphNode *out, CUgraph graph, const CUgraphNode *dependencies, size_t count,
                   CUgraphNodeParams *params, const NodeExtras *extras);
CUresult node_set_work(CUgraphNode node, const CUgraphNodeParams *params, const NodeExtras *extras);
// The node of `graph` or of its bodies that is a copy of `original`, or null.
CUgraphNode graph_find_copy(CUgraph graph, CUgraphNode original);

// Fills `order` in the graph and its bodies. Fails if there is a cycle.
CUresult graph_sort(CUgraph graph);
// The graph must be sorted, and stay as it is while any conditional node of it may run.
CUresult graph_queue(CUgraph graph, CUstream stream, uint64_t instantiation_flags);

#endif

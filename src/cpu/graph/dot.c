// A graph in Graphviz's language.
#include <inttypes.h>
#include <stdio.h>

#include "cpu/graph/graph.h"

static const char *const type_names[] = {
    "KERNEL",       "MEMCPY",       "MEMSET",           "HOST",           "CHILD_GRAPH", "EMPTY",
    "EVENT_WAIT",   "EVENT_RECORD", "EXT_SEMAS_SIGNAL", "EXT_SEMAS_WAIT", "MEM_ALLOC",   "MEM_FREE",
    "BATCH_MEM_OP", "CONDITIONAL"};

// A PTX name has no character that a quoted label would have to escape.
static void write_details(FILE *file, const Work *work, bool verbose) {
    const ExecLaunch *launch = &work->launch;
    const ExecExtent *extent = &work->transfer.extent;
    CUgraphNodeType type = work->params.type;
    if (type == CU_GRAPH_NODE_TYPE_KERNEL && work_kernel_is_loaded(work)) {
        fprintf(file, "\\n%s", launch->kernel->name);
        if (verbose)
            fprintf(file, "\\n<<<(%u,%u,%u), (%u,%u,%u), %u>>>", launch->grid[0], launch->grid[1],
                    launch->grid[2], launch->block[0], launch->block[1], launch->block[2],
                    launch->dynamic_shared_bytes);
    }
    if (verbose && (type == CU_GRAPH_NODE_TYPE_MEMCPY || type == CU_GRAPH_NODE_TYPE_MEMSET))
        fprintf(file, "\\n%zux%zux%zu bytes", extent->width, extent->height, extent->depth);
}

static void write_graph(FILE *file, CUgraph graph, bool verbose) {
    fprintf(file, "subgraph cluster_%" PRIu64 " {\n", graph->object.id);
    list_each (CUgraphNode, node, &graph->nodes) {
        fprintf(file, "n%" PRIu64 " [label=\"%s", node->object.id, type_names[node_type(node)]);
        write_details(file, node->work, verbose);
        fputs("\"];\n", file);
        list_each (CUgraphNode, from, &node->dependencies)
            fprintf(file, "n%" PRIu64 " -> n%" PRIu64 ";\n", from->object.id, node->object.id);
        list_each (CUgraph, body, &node->bodies) write_graph(file, body, verbose);
    }
    fputs("}\n", file);
}

CUresult cpu_cuGraphDebugDotPrint(CUgraph graph, const char *path, unsigned flags) {
    TRY(graph_check(graph));
    REQUIRE(path);
    FILE *file = fopen(path, "we");
    if (file) {
        fputs("digraph dot {\n", file);
        write_graph(file, graph, flags);
        fputs("}\n", file);
        if (fclose(file) == 0) return CUDA_SUCCESS;
    }
    return explain(CUDA_ERROR_OPERATING_SYSTEM, "cannot write %s: %m", path);
}

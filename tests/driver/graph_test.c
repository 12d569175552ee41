// Graphs and stream capture.
#include "driver/extensions.h"
#include "testing.h"

static CUgraph new_graph(void) {
    CUgraph graph;
    OK(cuGraphCreate(&graph, 0));
    return graph;
}

static CUgraphExec instantiate(CUgraph graph, unsigned flags) {
    CUgraphExec executable;
    OK(cuGraphInstantiate(&executable, graph, flags));
    return executable;
}

static CUgraphNode add_append(CUgraph graph, CUdeviceptr word, unsigned digit) {
    CUgraphNode node;
    CUDA_KERNEL_NODE_PARAMS params = {
        load_append(), 1, 1, 1, 1, 1, 1, 0, (void *[]){&word, &digit}};
    OK(cuGraphAddKernelNode(&node, graph, NULL, 0, &params));
    return node;
}

static unsigned run_from_zero(CUgraphExec executable, CUdeviceptr word) {
    OK(cuMemsetD32(word, 0, 1));
    OK(cuGraphLaunch(executable, NULL));
    return word_at(word);
}

TEST(edges_give_the_order_and_a_cycle_is_refused) {
    CUdeviceptr word = device_words(1, 0);
    CUgraph graph = new_graph();
    CUgraphNode nodes[3];
    for (unsigned i = 0; i < 3; i++) nodes[i] = add_append(graph, word, i + 1);
    OK(cuGraphAddDependencies(graph, nodes + 1, nodes, 2));
    FAILS(INVALID_VALUE, cuGraphAddDependencies(graph, nodes + 1, nodes, 1));
    CUgraphExec executable = instantiate(graph, 0);
    assert_int_equal(run_from_zero(executable, word), 321);
    OK(cuGraphNodeSetEnabled(executable, nodes[1], 0));
    assert_int_equal(run_from_zero(executable, word), 31);

    CUgraphNode from[3], to[3];
    size_t count = 3;
    OK(cuGraphGetEdges(graph, from, to, &count));
    assert_true(count == 2 && from[0] == nodes[1] && to[0] == nodes[0] && !from[2]);
    OK(cuGraphAddDependencies(graph, nodes, nodes + 2, 1));
    FAILS_SAYING(INVALID_VALUE, "cycle", cuGraphInstantiate(&executable, graph, 0));
}

TEST(an_updated_graph_is_still_named_by_its_first_nodes) {
    CUdeviceptr word = device_words(1, 0);
    CUgraph first = new_graph(), second = new_graph();
    CUgraphNode node = add_append(first, word, 1);
    CUgraphExec executable = instantiate(first, 0);
    CUgraphExecUpdateResultInfo info;
    add_append(second, word, 2);
    OK(cuGraphExecUpdate(executable, second, &info));
    assert_int_equal(run_from_zero(executable, word), 2);

    CUDA_KERNEL_NODE_PARAMS params;
    OK(cuGraphKernelNodeGetParams(node, &params));
    OK(cuGraphExecKernelNodeSetParams(executable, node, &params));
    assert_int_equal(run_from_zero(executable, word), 1);
    add_append(second, word, 3);
    FAILS(GRAPH_EXEC_UPDATE_FAILURE, cuGraphExecUpdate(executable, second, &info));
    assert_int_equal(info.result, CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED);
}

TEST(what_a_capture_forbids_invalidates_it) {
    CUstream stream = new_stream(0), side = new_stream(0);
    CUdeviceptr word = device_words(1, 0), more;
    CUgraph graph;
    CUevent event;
    OK(cuEventCreate(&event, 0));

    OK(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
    FAILS(STREAM_CAPTURE_UNSUPPORTED, cuMemAlloc(&more, 4));
    FAILS(STREAM_CAPTURE_INVALIDATED, cuStreamEndCapture(stream, &graph));

    OK(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_RELAXED));
    OK(cuMemAlloc(&more, 4));
    FAILS(STREAM_CAPTURE_IMPLICIT, cuMemsetD32(word, 1, 1));
    FAILS(STREAM_CAPTURE_INVALIDATED, cuStreamEndCapture(stream, &graph));

    OK(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
    OK(cuEventRecord(event, stream));
    OK(cuStreamWaitEvent(side, event, 0));
    OK(cuMemsetD32Async(word, 1, 1, side));
    FAILS(STREAM_CAPTURE_UNJOINED, cuStreamEndCapture(stream, &graph));
    OK(cuStreamSynchronize(side));
    assert_int_equal(word_at(word), 0);
}

typedef struct Sum {
    _Atomic size_t *total;
    size_t count;
} Sum;

static void add_index(void *sum, size_t index) { *((Sum *)sum)->total += index; }
static void add_indices(void *sum) { anywarp_parallel_for(((Sum *)sum)->count, add_index, sum); }

TEST(a_librarys_host_work_is_captured_with_its_arguments) {
    _Atomic size_t total = 0;
    Sum sum = {&total, 1000};
    CUstream stream = new_stream(0);
    CUgraph graph;
    OK(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
    OK(anywarp_enqueue(stream, add_indices, &sum, sizeof sum));
    OK(cuStreamEndCapture(stream, &graph));
    sum.count = 0;
    CUgraphExec executable = instantiate(graph, 0);
    OK(cuGraphDestroy(graph));
    OK(cuGraphLaunch(executable, stream));
    OK(cuGraphLaunch(executable, NULL));
    OK(cuCtxSynchronize());
    assert_int_equal(total, 999 * 1000);
}

TEST(memory_of_a_graph_lives_until_it_is_freed) {
    CUgraph graph = new_graph();
    CUgraphNode node;
    CUDA_MEM_ALLOC_NODE_PARAMS params = {
        {CU_MEM_ALLOCATION_TYPE_PINNED, .location = {CU_MEM_LOCATION_TYPE_DEVICE, 0}},
        .bytesize = 64};
    OK(cuGraphAddMemAllocNode(&node, graph, NULL, 0, &params));
    CUgraphExec executable = instantiate(graph, 0);
    FAILS(INVALID_VALUE, cuMemFree(params.dptr));
    OK(cuGraphLaunch(executable, NULL));
    FAILS_SAYING(INVALID_VALUE, "AutoFreeOnLaunch", cuGraphLaunch(executable, NULL));
    OK(cuGraphExecDestroy(executable));
    executable = instantiate(graph, CUDA_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH);
    OK(cuGraphLaunch(executable, NULL));
    OK(cuGraphExecDestroy(executable));
    OK(cuGraphDestroy(graph));
    OK(cuMemsetD32(params.dptr, 1, 16));
    OK(cuMemFree(params.dptr));
    FAILS(INVALID_VALUE, cuMemsetD32(params.dptr, 1, 16));
}

TEST(a_graph_reuses_what_it_has_freed) {
    CUstream stream = new_stream(0);
    CUdeviceptr first, beside, second, third, word = device_words(1, 0);
    CUgraph graph;
    OK(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
    OK(cuMemAllocAsync(&first, 64, stream));
    OK(cuMemAllocAsync(&beside, 64, stream));
    OK(cuMemFreeAsync(first, stream));
    OK(cuMemAllocAsync(&second, 64, stream));
    OK(cuMemAllocAsync(&third, 64, stream));
    OK(cuMemsetD32Async(second, 8, 1, stream));
    OK(cuMemcpyDtoDAsync(word, second, 4, stream));
    OK(cuMemFreeAsync(second, stream));
    OK(cuMemFreeAsync(third, stream));
    OK(cuMemFreeAsync(beside, stream));
    OK(cuStreamEndCapture(stream, &graph));
    assert_true(second == first && beside != first && third != first && third != beside);
    CUgraphExec executable = instantiate(graph, 0);
    assert_int_equal(run_from_zero(executable, word), 8);
    assert_int_equal(run_from_zero(executable, word), 8);
}

static void set_flag(void *flag) { *(bool *)flag = true; }

TEST(a_user_object_dies_with_its_last_graph) {
    bool is_destroyed = false;
    CUuserObject object;
    CUgraph graph = new_graph();
    OK(cuUserObjectCreate(&object, &is_destroyed, set_flag, 1, CU_USER_OBJECT_NO_DESTRUCTOR_SYNC));
    OK(cuGraphRetainUserObject(graph, object, 1, CU_GRAPH_USER_OBJECT_MOVE));
    CUgraphExec executable = instantiate(graph, 0);
    OK(cuGraphDestroy(graph));
    assert_false(is_destroyed);
    OK(cuGraphExecDestroy(executable));
    assert_true(is_destroyed);
}

static void count_down(void *condition) { --*(uint32_t *)condition; }

TEST(a_while_node_repeats_its_body) {
    CUdeviceptr word = device_words(1, 0);
    CUgraph graph = new_graph();
    CUgraphNode loop, step;
    CUgraphNodeParams params = {CU_GRAPH_NODE_TYPE_CONDITIONAL,
                                .conditional = {0, CU_GRAPH_COND_TYPE_WHILE, 1}};
    OK(cuGraphConditionalHandleCreate(&params.conditional.handle, graph, *state, 3,
                                      CU_GRAPH_COND_ASSIGN_DEFAULT));
    OK(cuGraphAddNode(&loop, graph, NULL, 0, &params));
    CUgraph body = params.conditional.phGraph_out[0];
    CUgraphNode kernel = add_append(body, word, 4);
    OK(cuGraphAddHostNode(&step, body, &kernel, 1,
                          &(CUDA_HOST_NODE_PARAMS){count_down, (void *)params.conditional.handle}));
    CUgraphExec executable = instantiate(graph, 0);
    assert_int_equal(run_from_zero(executable, word), 444);
    assert_int_equal(run_from_zero(executable, word), 444);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_CONTEXT(edges_give_the_order_and_a_cycle_is_refused),
        IN_CONTEXT(an_updated_graph_is_still_named_by_its_first_nodes),
        IN_CONTEXT(what_a_capture_forbids_invalidates_it),
        IN_CONTEXT(a_librarys_host_work_is_captured_with_its_arguments),
        IN_CONTEXT(memory_of_a_graph_lives_until_it_is_freed),
        IN_CONTEXT(a_graph_reuses_what_it_has_freed),
        IN_CONTEXT(a_user_object_dies_with_its_last_graph),
        IN_CONTEXT(a_while_node_repeats_its_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Graph nodes whose parameters the runtime translates: reading them back, changing them, and the
// forms that name a symbol or any type of node.
#include <stdio.h>

#define CHECK(...)                                                                                 \
    if (int status = (__VA_ARGS__)) printf("line %d: status %d\n", __LINE__, status)

__device__ int cells[4];
__global__ void add(int *p, int amount) { p[threadIdx.x] += amount; }

static void run(const char *label, cudaGraphExec_t exec, const int *out) {
    CHECK(cudaGraphLaunch(exec, cudaStreamPerThread));
    CHECK(cudaStreamSynchronize(cudaStreamPerThread));
    printf("%s: %d %d %d %d\n", label, out[0], out[1], out[2], out[3]);
}

int main() {
    int *in, *out, *address, amount = 10;
    CHECK(cudaMallocHost(&in, 16));
    CHECK(cudaMallocHost(&out, 16));
    CHECK(cudaGetSymbolAddress((void **)&address, cells));
    for (int i = 0; i < 4; i++) in[i] = i + 1;

    cudaGraph_t graph;
    cudaGraphNode_t fill, put, kernel, get;
    CHECK(cudaGraphCreate(&graph, 0));
    cudaGraphNodeParams filling = {cudaGraphNodeTypeMemset};
    filling.memset = {address, 0, 7, 4, 4, 1};
    CHECK(cudaGraphAddNode(&fill, graph, NULL, NULL, 0, &filling));
    CHECK(cudaGraphAddMemcpyNodeToSymbol(&put, graph, &fill, 1, cells, in, 8, 4,
                                         cudaMemcpyHostToDevice));
    void *arguments[] = {&address, &amount};
    cudaGraphNodeParams adding = {cudaGraphNodeTypeKernel};
    adding.kernel.func = (void *)add;
    adding.kernel.gridDim = 1;
    adding.kernel.blockDim = 3;
    adding.kernel.kernelParams = arguments;
    CHECK(cudaGraphAddNode(&kernel, graph, &put, NULL, 1, &adding));
    CHECK(cudaGraphAddMemcpyNodeFromSymbol(&get, graph, NULL, 0, out, cells, 16, 0,
                                           cudaMemcpyDeviceToHost));
    CHECK(cudaGraphAddDependencies(graph, &kernel, &get, NULL, 1));
    size_t edges = 0;
    CHECK(cudaGraphGetEdges(graph, NULL, NULL, NULL, &edges));
    printf("edges: %zu\n", edges);

    cudaKernelNodeParams launch;
    CHECK(cudaGraphKernelNodeGetParams(kernel, &launch));
    printf("kernel: same %d, block %u, amount %d\n", launch.func == (void *)add, launch.blockDim.x,
           *(int *)launch.kernelParams[1]);
    cudaMemcpy3DParms copy;
    CHECK(cudaGraphMemcpyNodeGetParams(put, &copy));
    printf("copy: kind %d, %zux%zux%zu, same source %d, target at %d\n", copy.kind,
           copy.extent.width, copy.extent.height, copy.extent.depth, copy.srcPtr.ptr == in,
           int((char *)copy.dstPtr.ptr + copy.dstPos.x - (char *)address));

    cudaGraphExec_t exec;
    cudaGraphInstantiateParams how = {};
    CHECK(cudaGraphInstantiateWithParams(&exec, graph, &how));
    run("as built", exec, out);
    CHECK(cudaGraphExecMemcpyNodeSetParamsToSymbol(exec, put, cells, in + 2, 8, 0,
                                                   cudaMemcpyHostToDevice));
    run("another copy", exec, out);
    amount = 100;
    CHECK(cudaGraphExecNodeSetParams(exec, kernel, &adding));
    run("another amount", exec, out);
    CHECK(cudaGraphNodeSetEnabled(exec, kernel, 0));
    run("without the kernel", exec, out);
    CHECK(cudaGraphExecDestroy(exec));

    launch.blockDim = 1;
    CHECK(cudaGraphKernelNodeSetParams(kernel, &launch));
    copy.extent.width = 4;
    CHECK(cudaGraphMemcpyNodeSetParams(put, &copy));
    CHECK(cudaGraphInstantiate(&exec, graph, NULL, NULL, 0));
    run("with what was read back, changed", exec, out);

    cudaGraphNodeParams allocating = {cudaGraphNodeTypeMemAlloc};
    allocating.alloc.poolProps.allocType = cudaMemAllocationTypePinned;
    allocating.alloc.poolProps.location.type = cudaMemLocationTypeDevice;
    allocating.alloc.bytesize = 64;
    cudaGraphNode_t allocation;
    CHECK(cudaGraphAddNode(&allocation, graph, NULL, NULL, 0, &allocating));
    printf("an allocation has an address: %d\n", allocating.alloc.dptr != NULL);
}

// Graphs built by stream capture and by hand: replay, parameter updates, child graphs and capture
// errors.
#include <cstdio>
#include <cstdlib>
#include <vector>

static void check(int status, const char *call) {
    if (status == 0) return;
    printf("%s failed with status %d\n", call, status);
    exit(1);
}
#define CHECK(...) check(int(__VA_ARGS__), #__VA_ARGS__)

static void show(const char *label, cudaError_t e) {
    printf("%s: %s\n", label, cudaGetErrorName(e));
}

template <class T> static T *deviceZeros(size_t n) {
    T *p;
    CHECK(cudaMalloc(&p, n * sizeof(T)));
    CHECK(cudaMemset(p, 0, n * sizeof(T)));
    CHECK(cudaDeviceSynchronize());
    return p;
}

template <class T> static std::vector<T> toHost(const T *p, size_t n) {
    std::vector<T> v(n);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(v.data(), p, n * sizeof(T), cudaMemcpyDeviceToHost));
    return v;
}

__global__ void affine(int *v, int scale, int offset) {
    v[threadIdx.x] = v[threadIdx.x] * scale + offset;
}
__global__ void combine(int *v) { v[threadIdx.x] += v[32 + threadIdx.x] * threadIdx.x; }
static void increment(void *n) { ++*static_cast<int *>(n); }

static void describe(const char *label, cudaGraph_t graph) {
    size_t nodes = 0, roots = 0;
    CHECK(cudaGraphGetNodes(graph, nullptr, &nodes));
    CHECK(cudaGraphGetRootNodes(graph, nullptr, &roots));
    printf("%s: %zu nodes, %zu roots\n", label, nodes, roots);
}

static cudaGraph_t captureDiamond(cudaStream_t a, cudaStream_t b, int *v, int offset) {
    cudaEvent_t event;
    CHECK(cudaEventCreate(&event));
    CHECK(cudaStreamBeginCapture(a, cudaStreamCaptureModeGlobal));
    affine<<<1, 64, 0, a>>>(v, 1, offset);
    CHECK(cudaEventRecord(event, a));
    CHECK(cudaStreamWaitEvent(b, event));
    affine<<<1, 32, 0, a>>>(v, 2, 0);
    affine<<<1, 32, 0, b>>>(v + 32, 3, 1);
    CHECK(cudaEventRecord(event, b));
    CHECK(cudaStreamWaitEvent(a, event));
    combine<<<1, 32, 0, a>>>(v);
    cudaStreamCaptureStatus status;
    CHECK(cudaStreamIsCapturing(b, &status));
    printf("second stream's capture status: %d\n", status);
    cudaGraph_t graph;
    CHECK(cudaStreamEndCapture(a, &graph));
    return graph;
}

int main() {
    cudaStream_t a, b;
    CHECK(cudaStreamCreate(&a));
    CHECK(cudaStreamCreate(&b));
    int *v = deviceZeros<int>(64), *pinned, calls = 0;
    CHECK(cudaMallocHost(&pinned, 256));
    cudaGraph_t diamond = captureDiamond(a, b, v, 5), graph;
    describe("captured", diamond);
    printf("capture runs nothing: %d\n", toHost(v, 64)[31]);
    cudaGraphExec_t exec;
    CHECK(cudaGraphInstantiate(&exec, diamond, 0));
    for (int i = 0; i < 3; i++) CHECK(cudaGraphLaunch(exec, a));
    printf("three replays: %d\n", toHost(v, 64)[31]);
    cudaGraphExecUpdateResultInfo info;
    show("update", cudaGraphExecUpdate(exec, captureDiamond(a, b, v, -100), &info));
    CHECK(cudaGraphLaunch(exec, b));
    printf("after the update: %d\n", toHost(v, 64)[31]);

    CHECK(cudaGraphCreate(&graph, 0));
    cudaGraphNode_t fill, kernel, child, copy, host;
    cudaMemsetParams fillParams = {v, 0, 0x0102, 2, 128, 1};
    int scale = 2, offset = 7;
    void *args[] = {&v, &scale, &offset};
    cudaKernelNodeParams kernelParams = {(void *)affine, dim3(1), dim3(64), 0, args, nullptr};
    cudaHostNodeParams hostParams = {increment, &calls};
    CHECK(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &fillParams));
    CHECK(cudaGraphAddKernelNode(&kernel, graph, &fill, 1, &kernelParams));
    scale = 0; // arguments were copied when the node was added
    CHECK(cudaGraphAddChildGraphNode(&child, graph, &kernel, 1, diamond));
    CHECK(
        cudaGraphAddMemcpyNode1D(&copy, graph, &child, 1, pinned, v, 256, cudaMemcpyDeviceToHost));
    CHECK(cudaGraphAddHostNode(&host, graph, &copy, 1, &hostParams));
    CHECK(cudaGraphDestroy(diamond));
    describe("explicit", graph);
    show("update with another topology", cudaGraphExecUpdate(exec, graph, &info));
    CHECK(cudaGraphInstantiate(&exec, graph, 0));
    for (int i = 0; i < 2; i++) {
        CHECK(cudaGraphLaunch(exec, a));
        CHECK(cudaStreamSynchronize(a));
        printf("explicit launch: %d %d host calls=%d\n", pinned[3], pinned[63], calls);
        CHECK(cudaGraphExecKernelNodeSetParams(exec, kernel, &kernelParams));
    }

    show("end without begin", cudaStreamEndCapture(a, &graph));
    show("capture the legacy stream",
         cudaStreamBeginCapture(cudaStreamLegacy, cudaStreamCaptureModeGlobal));
    CHECK(cudaStreamBeginCapture(a, cudaStreamCaptureModeGlobal));
    show("synchronize while capturing", cudaStreamSynchronize(a));
    show("work after that", cudaMemsetAsync(v, 0, 4, a));
    show("end of that capture", cudaStreamEndCapture(a, &graph));
    show("the stream recovers", cudaMemsetAsync(v, 0, 4, a));
}

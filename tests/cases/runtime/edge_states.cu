// The status of calls on managed memory, pools, events, captures and graphs in unusual states.
#include <cuda_profiler_api.h>
#include <stdio.h>

#define SHOW(...) printf("%s: %s\n", #__VA_ARGS__, cudaGetErrorName(__VA_ARGS__))

const cudaMemLocation device0 = {cudaMemLocationTypeDevice, 0}, cpu = {cudaMemLocationTypeHost, 0},
                      nowhere = {cudaMemLocationTypeDevice, 99};
const cudaMemcpyKind H2D = cudaMemcpyHostToDevice;

__global__ void kernel() {}
static char host[256], *device;
static cudaStream_t stream, other;

static int range(cudaMemRangeAttribute attribute, const void *memory) {
    int value = 77;
    cudaError_t status = cudaMemRangeGetAttribute(&value, sizeof value, attribute, memory, 4096);
    return status ? 1000 + status : value;
}

static void print_ranges(const void *memory) {
    printf("  read mostly %d, preferred %d, accessed by %d, prefetched %d\n",
           range(cudaMemRangeAttributeReadMostly, memory),
           range(cudaMemRangeAttributePreferredLocation, memory),
           range(cudaMemRangeAttributeAccessedBy, memory),
           range(cudaMemRangeAttributeLastPrefetchLocation, memory));
}

static void managed() {
    char *p;
    SHOW(cudaMallocManaged(&p, 4096));
    print_ranges(p);
    SHOW(cudaMemAdvise(p, 4096, cudaMemAdviseSetReadMostly, device0));
    SHOW(cudaMemAdvise(p, 4096, cudaMemAdviseSetPreferredLocation, cpu));
    SHOW(cudaMemAdvise(p, 4096, cudaMemAdviseSetAccessedBy, device0));
    SHOW(cudaMemPrefetchAsync(p, 4096, device0, 0, stream));
    SHOW(cudaStreamSynchronize(stream));
    print_ranges(p);
    SHOW(cudaMemPrefetchAsync(p, 4096, nowhere, 0, stream));
    SHOW(cudaMemPrefetchAsync(p, 0, device0, 0, stream));
    SHOW(cudaMemPrefetchAsync(device, 256, device0, 0, stream));
    SHOW(cudaMemAdvise(device, 256, cudaMemAdviseSetReadMostly, device0));
    SHOW(cudaStreamAttachMemAsync(stream, p));
    SHOW(cudaStreamAttachMemAsync(0, p));
    SHOW(cudaStreamAttachMemAsync(stream, p, 0, cudaMemAttachHost));
    SHOW(cudaStreamAttachMemAsync(stream, device));
    SHOW(cudaFreeHost(p));
    SHOW(cudaHostRegister(p, 4096, 0));
    SHOW(cudaFree(p));
}

static void pools() {
    cudaMemPool_t pool;
    unsigned long long value = 1 << 20;
    void *p;
    SHOW(cudaDeviceGetMemPool(&pool, 99));
    SHOW(cudaDeviceGetMemPool(&pool, 0));
    SHOW(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &value));
    SHOW(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &value));
    SHOW(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &value));
    SHOW(cudaMallocAsync(&p, size_t(1) << 50, stream));
    SHOW(cudaMalloc(&p, 16));
    SHOW(cudaFreeAsync(p, stream));
    SHOW(cudaFreeAsync(host, stream));
    SHOW(cudaMemPoolTrimTo(pool, 0));
    cudaMemAccessFlags access;
    cudaMemLocation where = device0;
    SHOW(cudaMemPoolGetAccess(&access, pool, &where));
    printf("  access %d\n", access);
}

static void limits_and_attributes() {
    size_t limit;
    SHOW(cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize));
    printf("  %zu\n", limit);
    SHOW(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
    SHOW(cudaDeviceGetLimit(&limit, cudaLimitStackSize));
    printf("  %zu\n", limit);
    cudaFuncCache cache;
    SHOW(cudaDeviceSetCacheConfig(cudaFuncCachePreferShared));
    SHOW(cudaDeviceGetCacheConfig(&cache));
    printf("  %d\n", cache);
    cudaStreamAttrValue value = {};
    value.syncPolicy = cudaSyncPolicyYield;
    SHOW(cudaStreamSetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &value));
    SHOW(cudaStreamCopyAttributes(other, stream));
    SHOW(cudaStreamGetAttribute(other, cudaStreamAttributeSynchronizationPolicy, &value));
    printf("  %d\n", value.syncPolicy);
    unsigned long long a, b;
    SHOW(cudaStreamGetId(0, &a));
    SHOW(cudaStreamGetId(cudaStreamLegacy, &b));
    printf("  same: %d\n", a == b);
    char bus[32];
    int found = -1;
    SHOW(cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
    SHOW(cudaDeviceGetByPCIBusId(&found, bus));
    printf("  %d\n", found);
    cudaEvent_t event;
    SHOW(cudaEventCreateWithFlags(&event, cudaEventInterprocess));
    SHOW(cudaProfilerStart());
    SHOW(cudaProfilerStop());
}

static cudaGraph_t graph;
static void *pointer;
static cudaEvent_t event;

// Shows a call's status during a capture, and how the capture then ends.
#define CAPTURING(mode, ...)                                                                       \
    do {                                                                                           \
        cudaStreamBeginCapture(stream, cudaStreamCaptureMode##mode);                               \
        kernel<<<1, 1, 0, stream>>>();                                                             \
        const char *status = cudaGetErrorName((__VA_ARGS__));                                      \
        printf(#mode " %s: %s, %s\n", #__VA_ARGS__, status,                                        \
               cudaGetErrorName(cudaStreamEndCapture(stream, &graph)));                            \
    } while (0)

static void captures() {
    cudaEventCreate(&event);
    CAPTURING(Global, cudaMalloc(&pointer, 16));
    CAPTURING(Relaxed, cudaMalloc(&pointer, 16));
    CAPTURING(Global, cudaMallocHost(&pointer, 16));
    CAPTURING(Global, cudaFree(NULL));
    CAPTURING(Global, cudaDeviceSynchronize());
    CAPTURING(Global, cudaStreamQuery(stream));
    CAPTURING(Global, cudaStreamSynchronize(other));
    CAPTURING(Global, cudaMemcpy(device, host, 16, H2D));
    CAPTURING(Global, cudaMemset(device, 0, 16));
    CAPTURING(Global, cudaMemcpyAsync(device, host, 16, H2D, stream));
    CAPTURING(Global, cudaMemcpy2DAsync(device, 32, host, 16, 16, 2, H2D, stream));
    CAPTURING(Global, cudaMemset2DAsync(device, 32, 0, 16, 2, stream));
    CAPTURING(Global, cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CAPTURING(Global, cudaEventRecord(event, stream), cudaEventQuery(event));
    CAPTURING(Global, cudaEventRecord(event, stream), cudaStreamWaitEvent(other, event),
              cudaMemsetAsync(device, 0, 4, other));
    SHOW(cudaStreamQuery(other));
}

static void count_destruction(void *count) {
    __atomic_add_fetch((int *)count, 1, __ATOMIC_SEQ_CST);
}

static void graphs() {
    cudaGraphNode_t a, b, found;
    cudaGraph_t clone;
    cudaGraphExec_t exec;
    cudaKernelNodeParams launch = {(void *)kernel, dim3(1), dim3(2000)};
    SHOW(cudaGraphCreate(&graph, 1));
    SHOW(cudaGraphCreate(&graph, 0));
    SHOW(cudaGraphInstantiate(&exec, graph));
    SHOW(cudaGraphLaunch(exec, stream));
    SHOW(cudaGraphAddKernelNode(&a, graph, NULL, 0, &launch));
    SHOW(cudaGraphAddMemcpyNode1D(&a, graph, NULL, 0, device, host, 0, H2D));
    SHOW(cudaGraphAddEmptyNode(&a, graph, NULL, 0));
    SHOW(cudaGraphAddEmptyNode(&b, graph, &a, 1));
    SHOW(cudaGraphKernelNodeGetParams(a, &launch));
    SHOW(cudaGraphAddDependencies(graph, &a, &b, NULL, 1));
    SHOW(cudaGraphAddDependencies(graph, &a, &a, NULL, 1));
    SHOW(cudaGraphRemoveDependencies(graph, &b, &a, NULL, 1));
    SHOW(cudaGraphClone(&clone, graph));
    SHOW(cudaGraphNodeFindInClone(&found, a, clone));
    SHOW(cudaGraphAddEmptyNode(&found, clone, &a, 1));
    SHOW(cudaGraphAddDependencies(graph, &b, &a, NULL, 1));
    SHOW(cudaGraphInstantiate(&exec, graph));
    static int destroyed;
    cudaUserObject_t object;
    SHOW(cudaUserObjectCreate(&object, &destroyed, count_destruction, 1, 0));
    SHOW(cudaUserObjectCreate(&object, &destroyed, count_destruction, 1,
                              cudaUserObjectNoDestructorSync));
    SHOW(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
    SHOW(cudaGraphDestroy(graph));
}

int main() {
    setvbuf(stdout, NULL, _IOLBF, 0);
    SHOW(cudaMalloc(&device, 256));
    SHOW(cudaStreamCreate(&stream));
    SHOW(cudaStreamCreate(&other));
    managed();
    pools();
    limits_and_attributes();
    captures();
    graphs();
    SHOW(cudaDeviceSynchronize());
}

// cudaMallocAsync and memory pools: a free takes effect in stream order, not when it is called.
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

template <class T> static unsigned long long fnv(const std::vector<T> &v) {
    const unsigned char *bytes = reinterpret_cast<const unsigned char *>(v.data());
    unsigned long long h = 14695981039346656037ull;
    for (size_t i = 0; i < v.size() * sizeof(T); i++) h = (h ^ bytes[i]) * 1099511628211ull;
    return h;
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

const int kSize = 4096;

__global__ void fill(unsigned *p, unsigned seed) {
    for (int i = threadIdx.x; i < kSize; i += blockDim.x) p[i] = seed * 1000003 + i;
}
__global__ void fold(const unsigned *p, unsigned *total) {
    for (int i = threadIdx.x; i < kSize; i += blockDim.x) atomicAdd(total, p[i] * (i % 7));
}

static unsigned long long attribute(cudaMemPool_t pool, cudaMemPoolAttr which) {
    unsigned long long value;
    CHECK(cudaMemPoolGetAttribute(pool, which, &value));
    return value;
}

int main() {
    const size_t bytes = kSize * sizeof(unsigned);
    cudaStream_t producer, consumer;
    CHECK(cudaStreamCreate(&producer));
    CHECK(cudaStreamCreate(&consumer));
    cudaEvent_t ready;
    CHECK(cudaEventCreate(&ready));
    unsigned *totals = deviceZeros<unsigned>(32), *p, *q;
    for (int i = 0; i < 30; i++) {
        CHECK(cudaMallocAsync(&p, bytes + 256 * (i % 3), producer));
        fill<<<1, 128, 0, producer>>>(p, i);
        CHECK(cudaEventRecord(ready, producer));
        CHECK(cudaStreamWaitEvent(consumer, ready));
        fold<<<1, 128, 0, consumer>>>(p, totals + i);
        CHECK(cudaFreeAsync(p, consumer));
    }
    printf("across streams: %016llx\n", fnv(toHost(totals, 32)));

    cudaMemPool_t pool;
    cudaMemPoolProps props = {};
    props.allocType = cudaMemAllocationTypePinned;
    props.location = {cudaMemLocationTypeDevice, 0};
    CHECK(cudaMemPoolCreate(&pool, &props));
    printf("release threshold: %llu\n", attribute(pool, cudaMemPoolAttrReleaseThreshold));
    CHECK(cudaMallocFromPoolAsync(&p, bytes, pool, producer));
    CHECK(cudaMallocFromPoolAsync(&q, 2 * bytes, pool, producer));
    CHECK(cudaStreamSynchronize(producer));
    printf("in use: %llu\n", attribute(pool, cudaMemPoolAttrUsedMemCurrent));
    CHECK(cudaFreeAsync(q, producer));
    CHECK(cudaStreamSynchronize(producer));
    printf("in use: %llu, high mark: %llu\n", attribute(pool, cudaMemPoolAttrUsedMemCurrent),
           attribute(pool, cudaMemPoolAttrUsedMemHigh));
    show("cudaFree of pool memory", cudaFree(p));
    show("destroy the pool", cudaMemPoolDestroy(pool));
    CHECK(cudaDeviceGetDefaultMemPool(&pool, 0));
    show("destroy the default pool", cudaMemPoolDestroy(pool));
    show("free null", cudaFreeAsync(nullptr, producer));
    cudaGetLastError();

    cudaGraph_t graph;
    cudaGraphExec_t exec;
    CHECK(cudaStreamBeginCapture(producer, cudaStreamCaptureModeGlobal));
    CHECK(cudaMallocAsync(&p, bytes, producer));
    fill<<<1, 128, 0, producer>>>(p, 77);
    fold<<<1, 128, 0, producer>>>(p, totals + 31);
    CHECK(cudaFreeAsync(p, producer));
    CHECK(cudaStreamEndCapture(producer, &graph));
    CHECK(cudaGraphInstantiate(&exec, graph, 0));
    for (int i = 0; i < 3; i++) CHECK(cudaGraphLaunch(exec, producer));
    printf("allocation inside a graph: %u\n", toHost(totals, 32)[31]);
}

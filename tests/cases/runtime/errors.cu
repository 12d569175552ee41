// Error semantics: which code each mistake gives, what the last-error slot holds, and which errors
// are sticky.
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

__global__ void count(int *n) {
    if (threadIdx.x + threadIdx.y + threadIdx.z == 0) atomicAdd(n, 1);
}
__global__ void __launch_bounds__(64) bounded(int *n) { atomicAdd(n, 1); }
__global__ void trapping() { __trap(); }

static void attempt(const char *label, cudaError_t returned) {
    printf("%s: %s, last error %s\n", label, cudaGetErrorName(returned),
           cudaGetErrorName(cudaGetLastError()));
}

int main() {
    int *n = deviceZeros<int>(1), host = 0;
    struct {
        const char *label;
        dim3 grid, block;
        size_t shared;
    } launches[] = {{"1025 threads", 1, 1025, 0},
                    {"32x33 threads", 1, {32, 33}, 0},
                    {"block z of 65", 1, {1, 1, 65}, 0},
                    {"empty block", 1, 0, 0},
                    {"empty grid", 0, 1, 0},
                    {"grid y of 65536", {1, 65536}, 1, 0},
                    {"grid x of 2^31", 1u << 31, 1, 0},
                    {"1 MiB shared", 1, 1, 1 << 20},
                    {"valid", 2, {4, 4, 64}, 0}};
    for (auto &l : launches) {
        count<<<l.grid, l.block, l.shared>>>(n);
        show(l.label, cudaGetLastError());
    }
    bounded<<<1, 65>>>(n);
    show("above the launch bounds, peek", cudaPeekAtLastError());
    show("  a synchronize does not report it", cudaDeviceSynchronize());
    count<<<1, 1>>>(n);
    show("  it survives later successes", cudaGetLastError());
    show("  and is then cleared", cudaGetLastError());
    printf("blocks that ran: %d\n", toHost(n, 1)[0]);

    void *p = &host;
    attempt("allocate 1 PiB", cudaMalloc(&p, size_t(1) << 50));
    attempt("allocate nothing", cudaMalloc(&p, 0));
    printf("  pointer is null: %d\n", p == nullptr);
    attempt("allocate into null", cudaMalloc((void **)nullptr, 16));
    attempt("free null", cudaFree(nullptr));
    attempt("free a host pointer", cudaFree(&host));
    CHECK(cudaMalloc(&p, 1024));
    attempt("free an interior pointer", cudaFree(static_cast<char *>(p) + 256));
    attempt("free", cudaFree(p));
    attempt("free again", cudaFree(p));
    attempt("copy to null", cudaMemcpy(nullptr, &host, 4, cudaMemcpyHostToDevice));
    attempt("bad copy kind", cudaMemcpy(n, &host, 4, cudaMemcpyKind(7)));
    attempt("fill null", cudaMemset(nullptr, 0, 4));
    attempt("device 99", cudaSetDevice(99));
    attempt("attribute of device -1", cudaDeviceGetAttribute(&host, cudaDevAttrWarpSize, -1));
    cudaStream_t stream;
    attempt("bad stream flags", cudaStreamCreateWithFlags(&stream, 0x80));
    cudaEvent_t event;
    attempt("bad event flags", cudaEventCreateWithFlags(&event, 0x80));
    cudaSetDevice(99);
    cudaFree(&host);
    show("the later of two errors is kept", cudaGetLastError());
    for (int code : {0, 1, 2, 9, 400, 600, 700, 719, 12345})
        printf("code %d: %s\n", code, cudaGetErrorName(cudaError_t(code)));

    trapping<<<1, 1>>>();
    attempt("synchronize after a trap", cudaDeviceSynchronize());
    attempt("  allocate", cudaMalloc(&p, 16));
    attempt("  copy", cudaMemcpy(&host, n, 4, cudaMemcpyDeviceToHost));
    count<<<1, 1>>>(n);
    show("  launch", cudaGetLastError());
    attempt("  device count", cudaGetDeviceCount(&host));
}

// Pinned, mapped, registered and managed memory, and what cudaPointerGetAttributes says about each.
#include <cstdio>
#include <cstdlib>
#include <numeric>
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

__global__ void triple(int *p) { p[threadIdx.x] = 3 * p[threadIdx.x] + 1; }

struct Link {
    Link *next;
    int value;
};
__global__ void walk(Link *head) {
    for (Link *p = head->next; p; p = p->next) head->value = head->value * 10 + p->value;
}

static void describe(const char *label, const void *p) {
    cudaPointerAttributes a;
    cudaError_t e = cudaPointerGetAttributes(&a, p);
    const char *types[] = {"unregistered", "host", "device", "managed"};
    printf("%s: %s %s", label, cudaGetErrorName(e), e ? "-" : types[a.type]);
    if (!e && a.type != cudaMemoryTypeUnregistered)
        printf(" device=%d device pointer=%d host pointer=%d", a.device, a.devicePointer != nullptr,
               a.hostPointer == p);
    printf("\n");
}

static void exercise(const char *label, int *host, int *device) {
    std::iota(host, host + 100, 0);
    triple<<<1, 100>>>(device);
    CHECK(cudaDeviceSynchronize());
    host[7] = -1;
    triple<<<1, 50>>>(device + 5);
    CHECK(cudaDeviceSynchronize());
    printf("%s: %d %d %016llx\n", label, host[7], host[99],
           fnv(std::vector<int>(host, host + 100)));
    describe("  interior pointer", host + 33);
}

int main() {
    int *pinned, *mapped, *managed, *alias, *device = deviceZeros<int>(100), onStack = 0;
    describe("device", device + 99);
    describe("stack", &onStack);
    describe("null", nullptr);
    printf("allocation aligned to 256: %d\n", size_t(device) % 256 == 0);
    CHECK(cudaMallocHost(&pinned, 400));
    exercise("pinned", pinned, pinned);
    CHECK(cudaHostAlloc(&mapped, 400, cudaHostAllocMapped | cudaHostAllocPortable));
    CHECK(cudaHostGetDevicePointer(&alias, mapped, 0));
    exercise("mapped", mapped, alias);
    unsigned flags;
    CHECK(cudaHostGetFlags(&flags, mapped));
    printf("  mapped flag: %d\n", (flags & cudaHostAllocMapped) != 0);

    int *plain = static_cast<int *>(aligned_alloc(4096, 8192));
    CHECK(cudaHostRegister(plain, 8192, cudaHostRegisterMapped));
    CHECK(cudaHostGetDevicePointer(&alias, plain + 16, 0));
    exercise("registered", plain + 16, alias);
    show("register twice", cudaHostRegister(plain, 4096, 0));
    show("unregister", cudaHostUnregister(plain));
    show("unregister twice", cudaHostUnregister(plain));
    describe("after unregistering", plain);
    cudaGetLastError();

    CHECK(cudaMallocManaged(&managed, 400));
    exercise("managed", managed, managed);
    CHECK(cudaMemset(managed, 0, 8));
    CHECK(cudaMemcpy(device, managed, 400, cudaMemcpyDefault));
    printf("managed to device: %016llx\n", fnv(toHost(device, 100)));
    Link *links;
    CHECK(cudaMallocManaged(&links, 5 * sizeof(Link)));
    for (int i = 0; i < 5; i++) links[i] = {i == 3 ? nullptr : &links[(i + 2) % 5], i + 1};
    walk<<<1, 1>>>(links);
    CHECK(cudaDeviceSynchronize());
    printf("linked list: %d\n", links->value);
    show("managed, bad flags", cudaMallocManaged(&alias, 16, 0));
    show("cudaFreeHost of device memory", cudaFreeHost(device));
    show("cudaFreeHost of pinned memory", cudaFreeHost(pinned));
    show("cudaFree of managed memory", cudaFree(managed));
    describe("after freeing", managed);
}

// __constant__, __device__ and __managed__ variables: initializers, offsets, addresses and
// persistence.
#include <cstdint>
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

static uint32_t random32() {
    static uint64_t state = 1361;
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    return uint32_t(state >> 32);
}

template <class T> static T *toDevice(const std::vector<T> &v) {
    T *p;
    CHECK(cudaMalloc(&p, v.size() * sizeof(T)));
    CHECK(cudaMemcpy(p, v.data(), v.size() * sizeof(T), cudaMemcpyHostToDevice));
    return p;
}

struct Params {
    char shift;
    double scale;
    int bias[3];
};

__constant__ int weights[8] = {1, 2, 3, 5, 8};
__constant__ Params params;
__constant__ unsigned char big[60000];
__device__ int counter = 40;
__device__ int zeroed[16];
__device__ int *pointerToSymbol = &zeroed[4];
__device__ const char text[] = "anywarp";
__managed__ long long managedTotal = 1000;
__managed__ int managedArray[32];
namespace inner {
static __device__ int counter = -5;
}

__device__ int nextSerial() {
    static int serial = 100;
    return atomicAdd(&serial, 1);
}

__global__ void use() {
    int t = threadIdx.x;
    managedArray[t] += weights[t % 8] * int(params.scale) + (params.bias[t % 3] << params.shift) +
                       big[t * 1900] + text[t % 8];
    atomicAdd(&counter, 1);
    atomicAdd((unsigned long long *)&managedTotal, nextSerial());
    if (t < 4) pointerToSymbol[t] += inner::counter * t;
}

static void launchAndPrint(const char *label) {
    use<<<1, 32>>>();
    CHECK(cudaDeviceSynchronize());
    int count, z[16];
    CHECK(cudaMemcpyFromSymbol(&count, counter, sizeof count));
    CHECK(cudaMemcpyFromSymbol(z, zeroed, sizeof z));
    printf("%s: counter=%d total=%lld zeroed=%d,%d,%d array=%016llx\n", label, count, managedTotal,
           z[0], z[5], z[7], fnv(std::vector<int>(managedArray, managedArray + 32)));
}

int main() {
    printf("managed before any call: %lld\n", managedTotal);
    launchAndPrint("initial values");
    Params p = {2, 7.0, {1, 20, 300}};
    CHECK(cudaMemcpyToSymbol(params, &p, sizeof p));
    int two[] = {70, 90};
    CHECK(cudaMemcpyToSymbol(weights, two, sizeof two, 6 * sizeof(int)));
    std::vector<unsigned char> bytes(sizeof big);
    for (auto &b : bytes) b = random32();
    CHECK(cudaMemcpyToSymbolAsync(big, toDevice(bytes), bytes.size(), 0, cudaMemcpyDeviceToDevice));
    launchAndPrint("after copies");
    void *address;
    CHECK(cudaGetSymbolAddress(&address, inner::counter));
    CHECK(cudaMemset(address, 0, sizeof(int)));
    CHECK(cudaDeviceSynchronize());
    managedTotal = 0;
    managedArray[3] = -1;
    launchAndPrint("after writes through addresses");
    size_t size;
    CHECK(cudaGetSymbolSize(&size, params));
    printf("size of params: %zu\n", size);
    show("copy past the end", cudaMemcpyToSymbol(weights, two, sizeof two, 7 * sizeof(int)));
    static int notASymbol;
    show("not a symbol", cudaMemcpyToSymbol(notASymbol, two, sizeof(int)));
    show("wrong direction",
         cudaMemcpyToSymbol(weights, two, sizeof two, 0, cudaMemcpyDeviceToHost));
}

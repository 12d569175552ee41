// Static and dynamic shared memory: aliasing of extern arrays, generic pointers, and the opt-in
// above 48 KiB.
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
    static uint64_t state = 1975;
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    return uint32_t(state >> 32);
}

template <class T> static T *toDevice(const std::vector<T> &v) {
    T *p;
    CHECK(cudaMalloc(&p, v.size() * sizeof(T)));
    CHECK(cudaMemcpy(p, v.data(), v.size() * sizeof(T), cudaMemcpyHostToDevice));
    return p;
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

__global__ void transpose(const int *in, int *out, int w, int h) {
    __shared__ int tile[16][17];
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (x < w && y < h) tile[threadIdx.y][threadIdx.x] = in[y * w + x];
    __syncthreads();
    x = blockIdx.y * 16 + threadIdx.x, y = blockIdx.x * 16 + threadIdx.y;
    if (x < h && y < w) out[y * h + x] = tile[threadIdx.x][threadIdx.y];
}

extern __shared__ __align__(16) unsigned char dynamicBytes[];

// Each instantiation owns a separate array.
template <int Id> __device__ int *scratch() {
    __shared__ int s[64];
    return s;
}

__device__ __noinline__ int sum(const int *p, int n) {
    int total = 0;
    while (n--) total += *p++;
    return total;
}

__global__ void mixed(const int *global, int *out) {
    extern __shared__ int dynamicWords[];
    __shared__ char odd[3];
    __shared__ double wide;
    int t = threadIdx.x, local[4] = {t, 2, 3, 4};
    dynamicWords[t] = 0x01020304 * (t % 7) % 65521;
    scratch<0>()[t] = t + blockIdx.x;
    scratch<1>()[t] = -t;
    if (t < 3) odd[t] = 10 + t;
    if (t == 63) wide = 1e6;
    __syncthreads();
    const int *spaces[] = {global, dynamicWords + 8, scratch<0>() + 3, scratch<1>() + 5, local};
    const int *p = spaces[t % 5];
    int *o = out + (blockIdx.x * 64 + t) * 3;
    o[0] = sum(p, 4) + odd[t % 3] + int(wide);
    o[1] = dynamicBytes[255 - 3 * t];
    o[2] = !!__isGlobal(p) + 2 * !!__isShared(p) +
           4 * ((void *)dynamicWords == (void *)dynamicBytes) +
           8 * (size_t(&wide) % 8 == 0 && size_t(dynamicBytes) % 16 == 0);
}

__global__ void large(int *out, int words) {
    extern __shared__ int big[];
    for (int i = threadIdx.x; i < words; i += blockDim.x) big[i] = i ^ blockIdx.x;
    __syncthreads();
    int total = 0;
    for (int i = words - 1 - threadIdx.x; i >= 0; i -= blockDim.x) total += big[i];
    out[blockIdx.x * blockDim.x + threadIdx.x] = total;
}

int main() {
    const int w = 50, h = 37;
    std::vector<int> in(w * h);
    for (int &x : in) x = random32() % 1000;
    int *din = toDevice(in), *out = deviceZeros<int>(w * h);
    transpose<<<dim3(4, 3), dim3(16, 16)>>>(din, out, w, h);
    printf("transpose: %016llx\n", fnv(toHost(out, w * h)));
    mixed<<<9, 64, 256>>>(din, out);
    auto r = toHost(out, 9 * 64 * 3);
    for (int t = 0; t < 5; t++)
        printf("thread %d: sum=%d byte=%d flags=%d\n", t, r[3 * t], r[3 * t + 1], r[3 * t + 2]);
    printf("mixed: %016llx\n", fnv(r));
    large<<<4, 128, 48 * 1024>>>(out, 12 * 1024);
    printf("48 KiB: %016llx\n", fnv(toHost(out, 512)));
    large<<<4, 128, 64 * 1024>>>(out, 16 * 1024);
    show("64 KiB without opt-in", cudaGetLastError());
    show("opt-in",
         cudaFuncSetAttribute(large, cudaFuncAttributeMaxDynamicSharedMemorySize, 64 * 1024));
    large<<<4, 128, 64 * 1024>>>(out, 16 * 1024);
    printf("64 KiB: %016llx\n", fnv(toHost(out, 512)));
}

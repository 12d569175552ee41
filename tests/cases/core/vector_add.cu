// Vector addition: guarded tails, grid-stride loops, vector types, aliasing and offset pointers.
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

template <class T> static unsigned long long fnv(const std::vector<T> &v) {
    const unsigned char *bytes = reinterpret_cast<const unsigned char *>(v.data());
    unsigned long long h = 14695981039346656037ull;
    for (size_t i = 0; i < v.size() * sizeof(T); i++) h = (h ^ bytes[i]) * 1099511628211ull;
    return h;
}

static uint32_t random32() {
    static uint64_t state = 1635;
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    return uint32_t(state >> 32);
}

// Uniform in [-1, 1), exact in float.
static float uniform() { return float(random32() >> 8) / 8388608.0f - 1.0f; }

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

__global__ void add(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

__global__ void addStrided(const float4 *__restrict__ a, const float4 *__restrict__ b, float4 *c,
                           size_t n) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        float4 x = __ldg(a + i), y = b[i];
        c[i] = make_float4(x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w);
    }
}

__global__ void addBytes(const uchar3 *a, uchar3 *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = make_uchar3(a[i].x + a[i].y, a[i].y + a[i].z, a[i].z + 200);
}

int main() {
    const int size = 10240;
    std::vector<float> a(size), b(size);
    for (float &x : a) x = uniform();
    for (float &x : b) x = uniform() / 64;
    float *da = toDevice(a), *db = toDevice(b);
    for (int n : {1, 31, 32, 33, 257, 10007}) {
        float *dc = toDevice(std::vector<float>(size, -7.0f));
        add<<<(n + 255) / 256, 256>>>(da, db, dc, n);
        auto c = toHost(dc, size);
        printf("n=%d last=%a next=%g hash=%016llx\n", n, c[n - 1], c[n], fnv(c));
        CHECK(cudaFree(dc));
    }
    float *dc = deviceZeros<float>(size);
    addStrided<<<3, 96>>>((float4 *)da, (float4 *)db, (float4 *)dc, size / 4);
    printf("float4, grid stride: %016llx\n", fnv(toHost(dc, size)));
    add<<<40, 250>>>(da + 1, db + 3, dc + 5, 9999);
    printf("offset pointers: %016llx\n", fnv(toHost(dc, size)));
    addBytes<<<8, 128>>>((uchar3 *)da, (uchar3 *)dc, 1001);
    printf("uchar3: %016llx\n", fnv(toHost(dc, size)));
    add<<<40, 256>>>(da, da, da, size);
    printf("in place: %016llx\n", fnv(toHost(da, size)));
}

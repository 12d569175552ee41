// Divergent control flow. Each function folds the path its thread took into a trace value.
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
    static uint64_t state = 1636;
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

__device__ unsigned step(unsigned trace, unsigned label) { return trace * 31 + label; }

__device__ unsigned nested(unsigned x) {
    unsigned t = 0;
    for (unsigned i = 0; i < x % 7; i++) {
        if ((x >> i) & 1) continue;
        for (unsigned j = i; j < 9; j++) {
            if ((x + j) % 11 == 0) break;
            if ((x ^ j) % 37 == 0) return step(t, 99);
            t = x & 8 ? step(t, j) : step(t, i + 20);
        }
        if (t % 5 == 0) break;
    }
    return t;
}

__device__ unsigned fallThrough(unsigned x) {
    unsigned t = 0;
    do {
        switch (x % 9) {
        case 0: t = step(t, 1); [[fallthrough]];
        case 1: t = step(t, 2); break;
        case 3: x /= 2; continue;
        default: t = step(t, 3); [[fallthrough]];
        case 7:
            if (t & 4) break;
            t = step(t, 4);
            [[fallthrough]];
        case 5: t = step(t, x);
        }
        x /= 3;
    } while (x);
    return t;
}

// A loop with three entries.
__device__ unsigned irreducible(unsigned x) {
    unsigned t = 0;
    int fuel = x % 23;
    if (x & 32) goto second;
    if (x & 64) goto third;
first:
    t = step(t, 1);
    if (--fuel < 0) return t;
    if (t & 2) goto third;
second:
    t = step(t, x & 15);
    if (--fuel < 0) return ~t;
    if (t % 3 == 0) goto first;
third:
    t = step(t, 3);
    if (--fuel < 0) return t + 1;
    if (t & 8) goto second;
    goto first;
}

// Values leave the loop at a different iteration in each lane, although the counter looks uniform.
__device__ unsigned lateExit(unsigned x) {
    int i = 0;
    unsigned long long n = x % 1000 + 1;
    for (; n != 1; i++) n = n & 1 ? 3 * n + 1 : n / 2;
    return i;
}

// Inactive lanes must neither divide by zero nor read through their null pointer.
__device__ unsigned guarded(unsigned x, const unsigned *p) {
    const unsigned *q = x & 1 ? p : nullptr;
    unsigned d = x % 3;
    return (q && *q > 100 ? *q >> 3 : 5) + (d ? x / d : 7);
}

__global__ void run(const unsigned *in, unsigned *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    out[i] = nested(in[i]);
    out[n + i] = fallThrough(in[i]);
    out[2 * n + i] = irreducible(in[i]);
    out[3 * n + i] = lateExit(in[i]);
    out[4 * n + i] = guarded(in[i], in + i);
}

int main() {
    const int n = 1000;
    std::vector<unsigned> in(n);
    for (unsigned &x : in) x = random32();
    unsigned *out = deviceZeros<unsigned>(5 * n);
    run<<<11, 96>>>(toDevice(in), out, n);
    for (const char *name : {"nested", "switch", "irreducible", "late exit", "guarded"}) {
        auto r = toHost(out, n);
        printf("%s: %u %u %u hash=%016llx\n", name, r[0], r[1], r[n - 1], fnv(r));
        out += n;
    }
}

// Local arrays, recursion, function pointers, virtual calls and structs by value, all under
// divergence.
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

using u64 = unsigned long long;

struct Mixed {
    char tag;
    long long wide;
    short pair[3];
    double real;
    bool flag;
};
struct alignas(16) Large {
    int table[700];
};

__device__ __noinline__ Mixed advance(Mixed m, int t) {
    m.wide += (long long)t << 33;
    m.pair[t % 3] -= t;
    m.real *= 2;
    m.flag = !m.flag;
    return m;
}

__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ int pong(int n, int *depth);
__device__ int ping(int n, int *depth) {
    return n <= 0 ? *depth : (++*depth, pong(n - 1, depth) + 1);
}
__device__ int pong(int n, int *depth) {
    int mine = *depth * 2;
    return n <= 0 ? -*depth : ping(n - 2, &mine) + mine;
}

using Unary = int (*)(int);
__device__ int square(int x) { return x * x; }
__device__ int negate(int x) { return -x; }
__device__ Unary functions[] = {square, negate, fibonacci};

struct Shape {
    __device__ virtual int area() const = 0;
    __device__ virtual ~Shape() {}
};
struct Named {
    int id = 5;
    __device__ virtual int name() const { return id; }
};
struct Square : Shape {
    int side;
    __device__ Square(int s) : side(s) {}
    __device__ int area() const override { return side * side; }
};
struct Strip : Named, Shape {
    int length;
    __device__ Strip(int l) : length(l) {}
    __device__ int area() const override { return length * name(); }
    __device__ int name() const override { return id + 2; }
};

__global__ void run(char bias, Mixed m, Large large, Unary fromHost, u64 *out) {
    int t = threadIdx.x, local[50];
    for (int i = 0; i < 50; i++) local[(i * 7 + t) % 50] = i + t;
    out[t] = local[local[t % 50] % 50] + bias;
    int depth = t;
    out[64 + t] = fibonacci(t % 9) * 10000 + ping(t % 10, &depth);
    out[128 + t] = functions[t % 3](t % 8) + fromHost(t);
    Square a(t);
    Strip b(t);
    const Shape *shape = t % 3 ? static_cast<Shape *>(&a) : &b;
    out[192 + t] = shape->area();
    Mixed r = t & 1 ? advance(advance(m, t), 1) : advance(m, t);
    out[256 + t] =
        r.wide + r.tag + r.pair[0] + r.pair[1] * 3 + r.pair[2] * 5 + u64(r.real) + r.flag;
    m.pair[t % 3] = t; // each thread changes its own copy of the parameter
    __syncthreads();
    out[320 + t] = m.pair[0] + m.pair[1] + m.pair[2] + large.table[t * 11];
}

int main() {
    CHECK(cudaDeviceSetLimit(cudaLimitStackSize, 16384));
    Large large;
    for (int i = 0; i < 700; i++) large.table[i] = i * i;
    Unary fromHost;
    CHECK(cudaMemcpyFromSymbol(&fromHost, functions, sizeof fromHost, sizeof fromHost));
    u64 *out = deviceZeros<u64>(6 * 64);
    run<<<1, 64>>>(3, Mixed{'a', 0x123456789abll, {10, 20, 30}, 1e10, true}, large, fromHost, out);
    for (const char *name : {"local array", "recursion", "function pointers", "virtual calls",
                             "struct by value", "parameter copy"}) {
        auto r = toHost(out, 64);
        printf("%s: %lld %lld hash=%016llx\n", name, (long long)r[5], (long long)r[63], fnv(r));
        out += 64;
    }
}

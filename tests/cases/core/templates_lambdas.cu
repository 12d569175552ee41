// flags: --extended-lambda
// Kernel templates, parameter packs, functors, extended lambdas and __host__ __device__ code.
#include <type_traits>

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

template <class F> __global__ void forEach(int n, F f) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) f(i);
}

template <int Block, class T, class Op>
__global__ void __launch_bounds__(Block) reduce(const T *in, T *out, Op op) {
    __shared__ T s[Block];
    s[threadIdx.x] = in[threadIdx.x];
#pragma unroll
    for (int half = Block / 2; half; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) s[threadIdx.x] = op(s[threadIdx.x], s[threadIdx.x + half]);
    }
    if (threadIdx.x == 0) *out = s[0];
}

template <class... Args> __global__ void sumAll(double *out, Args... args) {
    *out = (double(args) + ...);
}

template <class T> __host__ __device__ constexpr int kind() {
    if constexpr (std::is_floating_point_v<T>)
        return 100 + sizeof(T);
    else
        return sizeof(T);
}
template <class T> __global__ void describe(int *out) { *out = kind<T>(); }
template <> __global__ void describe<bool>(int *out) { *out = -1; }

__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
    return 1;
#else
    return 0;
#endif
}

struct Maximum {
    template <class T> __device__ T operator()(T a, T b) const { return a < b ? b : a; }
};

struct Affine {
    int scale, offset;
    void apply(int *p, int n) const {
        forEach<<<2, 64>>>(n, [*this, p] __device__(int i) { p[i] = p[i] * scale + offset; });
    }
};

int main() {
    int *v = deviceZeros<int>(128);
    int *out = deviceZeros<int>(1);
    int a = 7, b = -8;
    forEach<<<2, 64>>>(128, [=] __device__(int i) {
        int calls = 0;
        auto twice = [&](auto x) { return calls++, x + x; };
        int first = twice(i);
        v[i] = first * a + int(twice(0.5 * b)) + side();
        v[i] += calls;
    });
    printf("lambda: %016llx, host side=%d\n", fnv(toHost(v, 128)), side());
    Affine{-3, 1000}.apply(v, 100);
    printf("captured *this: %016llx\n", fnv(toHost(v, 128)));
    reduce<128><<<1, 128>>>(v, out, Maximum());
    printf("maximum: %d\n", toHost(out, 1)[0]);
    auto plus = [] __host__ __device__(int x, int y) { return x + y; };
    reduce<32><<<1, 32>>>(v, out, plus);
    printf("sum of 32: %d, on the host: %d\n", toHost(out, 1)[0], plus(2, 3));
    double *real = deviceZeros<double>(1);
    sumAll<<<1, 1>>>(real, char(1), 2.5, short(-3), 1ll << 40, 0.25f, true);
    printf("parameter pack: %.2f\n", toHost(real, 1)[0]);
    for (auto kernel :
         {describe<char>, describe<long>, describe<double>, describe<bool>, describe<float3>}) {
        kernel<<<1, 1>>>(out);
        printf("specialization: %d\n", toHost(out, 1)[0]);
    }
}

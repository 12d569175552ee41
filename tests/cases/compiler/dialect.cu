// What nvcc accepts and clang, left alone, does not. Prints "ok".
// clang-format off
#include <stdio.h>

#define TEXT "ok"
#define LAUNCH(kernel, ...) kernel << <1, 4 >> >(__VA_ARGS__)

struct Counter {
    int value;
    __device__ Counter() { value = 7; }
    __device__ int twice() const;
    __host__ __device__ int thrice() const;
};
int Counter::twice() const { return 2 * value; }
int Counter::thrice() const { return 3 * value; }

template <class T> struct Box {
    T value;
    __device__ T get() const;
};
template <class T> T Box<T>::get() const { return value; }

__host__ __device__ int declared(int x);
int declared(int x) { return x + 1; }

template <class T> __device__ T picked(T x) { return declaredLater(x); }
template <> char picked<char>(char) { return 1; }
__device__ int declaredLater(int x);
int declaredLater(int x) {
    switch (x) {
    case 0: const int unused = 3; return unused;
    default: return 1;
    }
}

struct Abstract {
    __device__ virtual int get() = 0;
};
struct Concrete : Abstract {
    __device__ int get() { return 1; }
};
__global__ void __launch_bounds__(1) builds(void *place) { new (place) Concrete; }

struct Plain {
    Plain() {}
    __device__ Plain(const Plain &) = default;
    int value;
};

int hostVariable = 5;
int hostOnly(int x) { return x * hostVariable; }
__host__ __device__ int either(int x) { return x < 0 ? hostOnly(x) : x; }
template <class T> __host__ __device__ T eitherOf(T x) { return x < 0 ? hostOnly(x) : x; }

template <class T> __host__ __device__ T mostlyHost(T x) { return x < 0 ? declaredLater(x) : x; }

class texture {
  public:
    int texel;
};

__managed__ int managed[2] = {40, 2};

template <class T> __global__ void shares(T *out) {
    __device__ __shared__ int both[4];
    static __shared__ Counter counters[4], unused;
    __shared__ Plain spare;
    extern __shared__ int sized[4];
    extern __shared__ int scalar;
    auto thread = threadIdx;
    const dim3 &block = blockDim;
    register int t = thread.x;
    both[t] = t;
    counters[t].value = t + 1;
    sized[t] = t + 10;
    spare.value = 98 + picked(1) + picked('c');
    __syncthreads();
    int other = block.x - 1 - t;
    out[t] = both[other] + counters[other].twice() + counters[t].thrice() + scalar + spare.value;
}

template void shares<long>(long *);

__global__ void spells(int *out) {
    unsigned lane;
    asm("mov.u32 %0, %laneid;" : "=r"(lane));
    Box<int> box = {int(lane)};
#pragma unroll
    int sum = declared(box.get());
#pragma unroll
#pragma unroll 2
    for (int i = 0; i < 2; i++) sum += either(i) + eitherOf(i);
    __stcs(out + lane, sum + managed[0]);
    if (lane == 0) managed[1] *= 2;
}

// A constructor that runs before main may already use the device.
__device__ int early;
struct Early {
    Early() {
        int value = 9;
        cudaMemcpyToSymbol(early, &value, sizeof value);
    }
} beforeMain;

static int failures;
static void expect(int line, int got, int wanted) {
    if (got != wanted) failures += printf("line %d: %d, not %d\n", line, got, wanted);
}

int main() {
    int *out, one = 1, four = 4;
    cudaMallocManaged(&out, 4 * sizeof *out);
    Plain plain, copy __attribute__((unused)) = plain;
    dim3 block{four, one};
    shares<int> << <max(one, 0), block, 4 * sizeof(int) >> > (out);
    cudaDeviceSynchronize();
    expect(__LINE__, out[1], 2 + 6 + 6 + 10 + 100);

    managed[0] += 10;
    LAUNCH(spells, out);
    cudaDeviceSynchronize();
    expect(__LINE__, out[3], 4 + 2 + 50);
    expect(__LINE__, managed[1], 4);
    expect(__LINE__, either(-1) + texture{3}.texel + mostlyHost(one), -1);
    cudaMemcpyFromSymbol(&one, early, sizeof one);
    expect(__LINE__, one, 9);
    if (!failures) printf(""TEXT"\n");
    return failures != 0;
}

// Threads that wait for each other: a lock contended inside a warp, a relay between lanes and
// warps, a chain of blocks, and a last-block reduction. Every wait is bounded, so a lack of
// progress is reported, not a hang.
#include <cstdio>
#include <cstdlib>
#include <vector>

static void check(int status, const char *call) {
    if (status == 0) return;
    printf("%s failed with status %d\n", call, status);
    exit(1);
}
#define CHECK(...) check(int(__VA_ARGS__), #__VA_ARGS__)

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

__device__ int gaveUp;

const long long kPatience = 1ll << 32; // clock cycles: a few seconds

template <class Condition> __device__ bool waitUntil(Condition ready) {
    long long start = clock64();
    for (unsigned spins = 1; !ready(); spins++) {
        if (spins % 1024 == 0 && (atomicAdd(&gaveUp, 0) || clock64() - start > kPatience)) {
            atomicExch(&gaveUp, 1);
            return false;
        }
    }
    return true;
}

__global__ void spinLock(int *lock, volatile unsigned *total) {
    waitUntil([=] {
        if (atomicCAS(lock, 0, 1) != 0) return false;
        __threadfence();
        *total = *total + threadIdx.x + 1;
        __threadfence();
        atomicExch(lock, 0);
        return true;
    });
}

// The turn passes from the last thread to the first, against the order an emulator is likely to run
// them in.
__global__ void relay(unsigned *out) {
    __shared__ volatile int turn;
    __shared__ volatile unsigned value;
    int t = threadIdx.x;
    if (t == 0) turn = blockDim.x - 1, value = 1;
    __syncthreads();
    if (!waitUntil([&] { return turn == t; })) return;
    __threadfence_block();
    value = value * 33 + t;
    if (t == 0) *out = value;
    __threadfence_block();
    turn = t - 1;
}

// Blocks take tickets, so a block only ever waits for one that has already started.
__global__ void chain(int *tickets, volatile int *done, volatile unsigned *value) {
    __shared__ int ticket;
    if (threadIdx.x == 0) ticket = atomicAdd(tickets, 1);
    __syncthreads();
    if (threadIdx.x != 37 || !waitUntil([&] { return *done == ticket; })) return;
    __threadfence();
    *value = *value * 31 + ticket;
    __threadfence();
    *done = ticket + 1;
}

__global__ void lastBlockSum(volatile unsigned *partial, unsigned *arrived, unsigned *out) {
    __shared__ unsigned sum;
    __shared__ bool last;
    if (threadIdx.x == 0) sum = 0;
    __syncthreads();
    atomicAdd(&sum, threadIdx.x * blockIdx.x);
    __syncthreads();
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = sum;
        __threadfence();
        last = atomicInc(arrived, gridDim.x - 1) == gridDim.x - 1;
        __threadfence();
    }
    __syncthreads();
    if (last && threadIdx.x < gridDim.x) atomicAdd(out, partial[threadIdx.x]);
}

int main() {
    unsigned *out = deviceZeros<unsigned>(4);
    spinLock<<<3, 48>>>(deviceZeros<int>(1), out);
    relay<<<1, 70>>>(out + 1);
    chain<<<50, 64>>>(deviceZeros<int>(1), deviceZeros<int>(1), out + 2);
    unsigned *partial = deviceZeros<unsigned>(100), *arrived = deviceZeros<unsigned>(1);
    for (int i = 0; i < 2; i++) lastBlockSum<<<100, 128>>>(partial, arrived, out + 3);
    auto r = toHost(out, 4);
    int failed;
    CHECK(cudaMemcpyFromSymbol(&failed, gaveUp, sizeof failed));
    printf("spin lock: %u\nrelay: %08x\nblock chain: %08x\nlast block, twice: %u\ngave up: %d\n",
           r[0], r[1], r[2], r[3], failed);
}

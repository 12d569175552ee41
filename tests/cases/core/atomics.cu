// Atomics of every type on global and shared memory. All results are independent of the order of
// threads; the floating-point sums use values whose partial sums are all exact.
#include <cuda_fp16.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

static void check(int status, const char *call) {
    if (status == 0) return;
    printf("%s failed with status %d\n", call, status);
    exit(1);
}
#define CHECK(...) check(int(__VA_ARGS__), #__VA_ARGS__)

template <class T> static T *toDevice(const std::vector<T> &v) {
    T *p;
    CHECK(cudaMalloc(&p, v.size() * sizeof(T)));
    CHECK(cudaMemcpy(p, v.data(), v.size() * sizeof(T), cudaMemcpyHostToDevice));
    return p;
}

template <class T> static std::vector<T> toHost(const T *p, size_t n) {
    std::vector<T> v(n);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(v.data(), p, n * sizeof(T), cudaMemcpyDeviceToHost));
    return v;
}

using u64 = unsigned long long;

struct Cells {
    int add, sub, min, max, casSum;
    unsigned umin, umax, inc, dec, bitAnd, bitOr, bitXor, exch, exchSum, tickets, ticketSum;
    u64 add64, max64, xor64, cas64;
    long long min64;
    float addF;
    double addD;
    unsigned short cas16[2];
    __half addH[2];
};

__device__ void update(Cells *c, unsigned id) {
    unsigned r = id * 2654435761u + 12345;
    atomicAdd(&c->add, int(id) - 100);
    atomicSub(&c->sub, int(id));
    atomicMin(&c->min, int(r));
    atomicMax(&c->max, int(r));
    atomicMin(&c->umin, r);
    atomicMax(&c->umax, r);
    atomicInc(&c->inc, 36);
    atomicDec(&c->dec, 36);
    atomicAnd(&c->bitAnd, ~(1u << id % 29));
    atomicOr(&c->bitOr, 2u << id % 27);
    atomicXor(&c->bitXor, r);
    atomicAdd(&c->exchSum, atomicExch(&c->exch, id));
    unsigned ticket = atomicAdd(&c->tickets, 1u);
    atomicAdd(&c->ticketSum, ticket * ticket);
    atomicAdd(&c->add64, u64(r) << 4);
    atomicMax(&c->max64, u64(r) << 32 | id);
    atomicMin(&c->min64, (long long)(u64(r) << 32 | id));
    atomicXor(&c->xor64, u64(r) * r);
    atomicAdd(&c->addF, 0.25f * (id % 9));
    atomicAdd(&c->addD, id * 0x1p-20 + 1);
    if (id < 200) atomicAdd(&c->addH[id & 1], __float2half(1 + (id & 1)));
    if (id % 7) return;
    for (int old = 0, seen; (seen = atomicCAS(&c->casSum, old, old + int(id))) != old;) old = seen;
    for (u64 old = 0, seen; (seen = atomicCAS(&c->cas64, old, old + (u64(id) << 30))) != old;)
        old = seen;
    unsigned short *p = &c->cas16[id & 1];
    for (unsigned short old = 0, seen;
         (seen = atomicCAS(p, old, (unsigned short)(old + id))) != old;)
        old = seen;
}

__global__ void onGlobal(Cells *c) { update(c, blockIdx.x * blockDim.x + threadIdx.x); }

__global__ void onShared(Cells *c) {
    __shared__ __align__(8) char storage[sizeof(Cells)];
    if (threadIdx.x == 0) memcpy(storage, c, sizeof(Cells));
    __syncthreads();
    update(reinterpret_cast<Cells *>(storage), threadIdx.x);
    __syncthreads();
    if (threadIdx.x == 0) memcpy(c, storage, sizeof(Cells));
}

int main() {
    Cells start = {};
    start.umin = start.bitAnd = ~0u;
    start.inc = start.dec = 1000; // above the wrap limit
    for (bool shared : {false, true}) {
        Cells *d = toDevice(std::vector<Cells>{start});
        if (shared)
            onShared<<<1, 333>>>(d);
        else
            onGlobal<<<40, 100>>>(d);
        Cells c = toHost(d, 1)[0];
        printf("%s\n  add=%d sub=%d min=%d max=%d cas=%d\n", shared ? "shared" : "global", c.add,
               c.sub, c.min, c.max, c.casSum);
        printf("  umin=%u umax=%u inc=%u dec=%u and=%x or=%x xor=%x\n", c.umin, c.umax, c.inc,
               c.dec, c.bitAnd, c.bitOr, c.bitXor);
        printf("  exchanged=%u tickets=%u squares=%u\n", c.exch + c.exchSum, c.tickets,
               c.ticketSum);
        printf("  add64=%llx max64=%llx min64=%lld xor64=%llx cas64=%llx\n", c.add64, c.max64,
               c.min64, c.xor64, c.cas64);
        printf("  float=%a double=%a half=%g,%g cas16=%u,%u\n", c.addF, c.addD,
               __half2float(c.addH[0]), __half2float(c.addH[1]), c.cas16[0], c.cas16[1]);
    }
}

// Block barriers: in loops, in callees, under uniform conditions, after threads exit, and with
// predicates.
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

__global__ void rotateInLoop(unsigned *out) {
    __shared__ unsigned s[200];
    unsigned t = threadIdx.x, mine = t * t, live[3] = {t, t + 1, t + 2};
    for (unsigned round = 0; round < 5 + blockIdx.x; round++) {
        s[t] = mine;
        __syncthreads();
        mine = s[(t + 67) % 200] * 3 + live[(round + t) % 3]++;
        __syncthreads();
        if (round % 2) continue;
        s[199 - t] = mine;
        __syncthreads();
        mine ^= s[t] >> 1;
        __syncthreads();
    }
    out[blockIdx.x * 200 + t] = mine;
}

// Threads that have exited no longer take part in barriers.
__global__ void earlyExit(unsigned *out, unsigned alive) {
    __shared__ unsigned s[200];
    unsigned t = threadIdx.x;
    if (t >= alive) return;
    s[t] = t * 7 + 1;
    __syncthreads();
    out[t] = s[alive - 1 - t];
}

__global__ void shrinkingTree(unsigned *out) {
    __shared__ unsigned s[256];
    unsigned t = threadIdx.x;
    s[t] = t * t;
    for (unsigned half = 128; half; half /= 2) {
        __syncthreads();
        if (t >= half) return;
        s[t] += s[t + half];
    }
    *out = s[0];
}

__device__ __noinline__ unsigned exchange(unsigned value, unsigned from) {
    __shared__ unsigned s[200];
    s[threadIdx.x] = value;
    __syncthreads();
    value = s[from];
    __syncthreads();
    return value;
}

__global__ void inCallee(unsigned *out) {
    unsigned t = threadIdx.x, v = exchange(t, 199 - t);
    if (blockIdx.x == 1)
        v = exchange(v * 2, t / 2);
    else if (blockIdx.x == 2)
        v += exchange(exchange(v, t / 3), (t * 7) % 200);
    out[blockIdx.x * 200 + t] = v;
}

__global__ void predicates(unsigned *out) {
    unsigned t = threadIdx.x, r[7];
    r[0] = __syncthreads_count(t % 3);
    r[1] = __syncthreads_and(t + 2) != 0;
    r[2] = __syncthreads_and(t != blockDim.x - 1) != 0;
    r[3] = __syncthreads_or(t == blockDim.x - 1 ? 256 : 0) != 0;
    r[4] = __syncthreads_or(0) != 0;
    r[5] = r[6] = 0;
    for (unsigned work = t % 41; int busy = __syncthreads_count(work); work /= 2)
        r[5]++, r[6] += busy;
    if (t == blockDim.x / 2)
        for (int i = 0; i < 7; i++) out[i] = r[i];
}

int main() {
    unsigned *out = deviceZeros<unsigned>(600);
    for (unsigned alive : {1, 32, 45, 199}) {
        earlyExit<<<1, 200>>>(out, alive);
        printf("early exit, %u alive: %016llx\n", alive, fnv(toHost(out, 600)));
    }
    rotateInLoop<<<3, 200>>>(out);
    printf("loop: %016llx\n", fnv(toHost(out, 600)));
    shrinkingTree<<<1, 256>>>(out);
    printf("shrinking tree: %u\n", toHost(out, 1)[0]);
    inCallee<<<3, 200>>>(out);
    printf("callee: %016llx\n", fnv(toHost(out, 600)));
    for (int threads : {1, 33, 200, 1024}) {
        predicates<<<1, threads>>>(out);
        auto r = toHost(out, 7);
        printf("%d threads: count=%u and=%u,%u or=%u,%u rounds=%u busy=%u\n", threads, r[0], r[1],
               r[2], r[3], r[4], r[5], r[6]);
    }
}

// Cooperative launches: a barrier across the whole grid, and the refusal of a grid that cannot be
// resident.
#include <cooperative_groups.h>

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
    static uint64_t state = 2187;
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

namespace cg = cooperative_groups;

// Each round reads what other blocks wrote in the round before.
__global__ void rounds(unsigned *a, unsigned *b, int count) {
    cg::grid_group grid = cg::this_grid();
    unsigned i = grid.thread_rank(), n = grid.num_threads();
    for (int round = 0; round < count; round++) {
        const unsigned *from = round % 2 ? b : a;
        (round % 2 ? a : b)[i] = from[(i + 333) % n] * 5 + from[(i * 7 + round) % n] + 1;
        grid.sync();
    }
}

int main() {
    int supported, count = 10;
    CHECK(cudaDeviceGetAttribute(&supported, cudaDevAttrCooperativeLaunch, 0));
    printf("cooperative launch supported: %d\n", supported);
    std::vector<unsigned> start(768);
    for (unsigned &x : start) x = random32();
    unsigned *a, *b = deviceZeros<unsigned>(start.size());
    void *args[] = {&a, &b, &count};
    struct {
        dim3 grid, block;
    } shapes[] = {{1, 33}, {8, 96}, {{2, 2, 2}, {7, 5}}};
    for (auto [grid, block] : shapes) {
        a = toDevice(start);
        CHECK(cudaLaunchCooperativeKernel((void *)rounds, grid, block, args));
        auto r = toHost(a, start.size());
        printf("grid %ux%ux%u block %ux%u: first=%08x hash=%016llx\n", grid.x, grid.y, grid.z,
               block.x, block.y, r[0], fnv(r));
    }
    count = 0;
    show("a grid too large to be resident",
         cudaLaunchCooperativeKernel((void *)rounds, 1 << 24, 96, args));
}

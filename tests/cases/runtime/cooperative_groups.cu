// Cooperative groups: tiles, partitions, reduce and scan, and memcpy_async.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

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
    static uint64_t state = 2883;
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
const int kBlock = 96;

__global__ void groups(const int *in, int *out) {
    __shared__ int staged[kBlock];
    cg::thread_block block = cg::this_thread_block();
    cg::memcpy_async(block, staged, in, sizeof staged);
    cg::wait(block);
    int t = block.thread_rank(), v = staged[kBlock - 1 - t];
    auto warp = cg::tiled_partition<32>(block);
    auto eight = cg::tiled_partition<8>(warp);
    int *o = out + t;
    o[0 * kBlock] = warp.meta_group_rank() * 1000 + eight.meta_group_rank() * 100 +
                    eight.meta_group_size() * 10 + eight.thread_rank();
    o[1 * kBlock] = eight.shfl(v, 5) + eight.shfl_down(v, 3) * 100;
    o[2 * kBlock] = eight.ballot(v & 1);
    o[3 * kBlock] =
        cg::reduce(warp, v, cg::plus<int>()) * 100 + cg::reduce(eight, v, cg::greater<int>());
    o[4 * kBlock] = cg::inclusive_scan(eight, v) * 10000 + cg::exclusive_scan(warp, v);
    cg::coalesced_group labelled = cg::labeled_partition(warp, v % 3);
    o[5 * kBlock] = labelled.size() * 1000000 + labelled.thread_rank() * 10000 +
                    cg::reduce(labelled, v, cg::plus<int>());
    cg::coalesced_group side = cg::binary_partition(warp, v > 30);
    o[6 * kBlock] = side.shfl(t, 0) * 1000 + side.shfl_up(t, 1);
}

int main() {
    std::vector<int> in(kBlock);
    for (int &x : in) x = random32() % 100;
    int *din = toDevice(in), *out = deviceZeros<int>(7 * kBlock);
    groups<<<1, dim3(12, 8)>>>(din, out);
    const int *row = out;
    for (const char *name : {"ranks", "shuffles", "ballot", "reduce", "scan", "labeled partition",
                             "binary partition"}) {
        auto r = toHost(row, kBlock);
        printf("%s: %d %d hash=%016llx\n", name, r[13], r[94], fnv(r));
        row += kBlock;
    }
}

// CUB's block and warp primitives, which lean on inline PTX, shuffles and reused shared memory.
#include <cub/block/block_discontinuity.cuh>
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_scan.cuh>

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
    static uint64_t state = 1517;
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

const int kItems = 3, kRow = 512, kRows = 7;

struct Differs {
    __device__ bool operator()(int a, int b) const { return a != b; }
};

template <int Threads, cub::BlockScanAlgorithm Algorithm>
__global__ void primitives(const int *in, int valid, int *out) {
    using Load = cub::BlockLoad<int, Threads, kItems, cub::BLOCK_LOAD_TRANSPOSE>;
    using Store = cub::BlockStore<int, Threads, kItems, cub::BLOCK_STORE_DIRECT>;
    using Scan = cub::BlockScan<int, Threads, Algorithm>;
    using Reduce = cub::BlockReduce<int, Threads>;
    using Sort = cub::BlockRadixSort<int, Threads, kItems, int>;
    using Heads = cub::BlockDiscontinuity<int, Threads>;
    using Histogram = cub::BlockHistogram<int, Threads, kItems, 16>;
    using WarpScan = cub::WarpScan<int, 8>;
    __shared__ union {
        typename Load::TempStorage load;
        typename Scan::TempStorage scan;
        typename Reduce::TempStorage reduce;
        typename Sort::TempStorage sort;
        typename Heads::TempStorage heads;
        typename Histogram::TempStorage histogram;
        typename WarpScan::TempStorage warps[Threads / 8];
    } temp;
    int keys[kItems], other[kItems], total, t = threadIdx.x;

    Load(temp.load).Load(in, keys, valid, -1);
    __syncthreads();
    Scan(temp.scan).ExclusiveSum(keys, other, total);
    Store().Store(out, other, valid);
    __syncthreads();
    int partial = Reduce(temp.reduce).Sum(keys[0], Threads - 5);
    if (t == 0) out[kRow] = total, out[kRow + 1] = partial;
    __syncthreads();
    WarpScan(temp.warps[t / 8]).InclusiveSum(keys[1], out[2 * kRow + t]);
    __syncthreads();
    for (int i = 0; i < kItems; i++) other[i] = t * kItems + i;
    Sort(temp.sort).SortDescending(keys, other);
    Store().Store(out + 3 * kRow, keys);
    Store().Store(out + 4 * kRow, other);
    __syncthreads();
    Heads(temp.heads).FlagHeads(other, keys, Differs());
    Store().Store(out + 5 * kRow, other);
    __syncthreads();
    __shared__ int bins[16];
    for (int &key : keys) key &= 15;
    Histogram(temp.histogram).Histogram(keys, bins);
    __syncthreads();
    if (t < 16) out[6 * kRow + t] = bins[t];
}

template <int Threads, cub::BlockScanAlgorithm Algorithm> void test(const int *in) {
    int *out = deviceZeros<int>(kRow * kRows);
    primitives<Threads, Algorithm><<<1, Threads>>>(in, Threads * kItems - 10, out);
    printf("%d threads\n", Threads);
    for (const char *name :
         {"scan", "reduce", "warp scan", "sorted keys", "sorted values", "heads", "histogram"}) {
        auto r = toHost(out, kRow);
        printf("  %s: %d %d hash=%016llx\n", name, r[0], r[1], fnv(r));
        out += kRow;
    }
}

int main() {
    std::vector<int> in(kRow);
    for (int &x : in) x = int(random32() % 300) - 100;
    int *din = toDevice(in);
    test<128, cub::BLOCK_SCAN_RAKING>(din);
    test<96, cub::BLOCK_SCAN_WARP_SCANS>(din);
    test<32, cub::BLOCK_SCAN_RAKING_MEMOIZE>(din);
}

// Cooperative groups: tiles of several warps, scattered lanes, and groups of no fixed type.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_pipeline.h>

#include <cstdio>

namespace cg = cooperative_groups;

const int threads = 256, rows = 16;
__managed__ unsigned out[rows][threads];
__device__ __align__(16) unsigned source[threads];

__device__ unsigned value_of(unsigned rank) { return rank * 2654435761u >> 24; }

__device__ __noinline__ unsigned sum_of(cg::thread_group group, unsigned *scratch, unsigned value) {
    const unsigned rank = group.thread_rank();
    for (unsigned step = group.size() / 2; step; step /= 2) {
        scratch[rank] = value;
        group.sync();
        if (rank < step) value += scratch[rank + step];
        group.sync();
    }
    return rank == 0 ? value : 0;
}

__global__ void large_tiles() {
    __shared__ unsigned scratch[threads];
    cg::thread_block block = cg::this_thread_block();
    const unsigned t = block.thread_rank(), v = value_of(t);
    auto outer = cg::tiled_partition<128>(block);
    auto inner = cg::tiled_partition<64>(outer);
    out[0][t] =
        outer.meta_group_rank() * 1000 + inner.meta_group_rank() * 100 + inner.thread_rank();
    out[1][t] = cg::reduce(outer, v, cg::plus<unsigned>());
    out[2][t] = unsigned(cg::reduce(inner, v * 0.5, cg::less<double>()) * 2);
    out[3][t] = cg::inclusive_scan(outer, v);
    out[4][t] = cg::exclusive_scan(inner, v);
    out[5][t] = outer.shfl(v, 77);
    out[6][t] = inner.any(t == 70) + 2 * inner.all(t != 200);
    out[7][t] = sum_of(block, scratch, v);
    out[8][t] = sum_of(cg::tiled_partition(block, 16), scratch + t / 16 * 16, v);
}

struct Odd {
    short a, b, c;
};

__global__ void scattered_lanes() {
    const unsigned t = threadIdx.x, v = value_of(t);
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    cg::thread_block_tile<8> eight = cg::tiled_partition<8>(warp);
    int same;
    out[0][t] = eight.match_any(v % 3) + 256 * eight.match_all(t / 16, same) + 65536 * same;
    out[1][t] = eight.shfl_xor(Odd{1, 2, short(v)}, 5).c;
    cg::coalesced_group some = cg::binary_partition(warp, v % 3 == 0);
    out[2][t] = some.meta_group_rank() * 10 + some.meta_group_size();
    out[3][t] = some.ballot(v & 1);
    out[4][t] = some.match_any(v % 4);
    out[5][t] = some.shfl_down(t, 2) * 1000 + some.shfl(t, 3);
    out[6][t] = cg::inclusive_scan(some, v, cg::greater<unsigned>());
    out[7][t] = cg::exclusive_scan(some, v);
    out[8][t] = unsigned(cg::reduce(some, float(v), cg::plus<float>()));
    cg::coalesced_group four = cg::tiled_partition(some, 4);
    out[9][t] = four.meta_group_rank() * 100 + four.size() * 10 + four.thread_rank();
    out[10][t] = four.shfl(t, 0);
    cg::coalesced_group labelled = cg::labeled_partition(warp, v % 5);
    out[11][t] = labelled.meta_group_rank() * 10 + labelled.meta_group_size();
    out[12][t] = cg::invoke_one_broadcast(labelled, [=] { return v % 5; });
    out[13][t] = cg::this_grid().is_valid();
    source[t] = v;
}

__global__ void copies() {
    __shared__ __align__(16) unsigned staged[threads];
    cg::thread_block block = cg::this_thread_block();
    const unsigned t = threadIdx.x;
    cg::memcpy_async(block, staged, source, sizeof staged);
    cg::wait(block);
    out[0][t] = staged[threads - 1 - t];
    block.sync();
    cg::memcpy_async(block, (char *)staged + 1, 1000, (char *)source, 501);
    cg::wait_prior<0>(block);
    out[1][t] = staged[t];
    block.sync();
    if (t < threads / 4) __pipeline_memcpy_async(staged + 4 * t, source + 4 * t, 16, 4);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    block.sync();
    out[2][t] = staged[t];
}

void show(const char *name, int count) {
    printf("%s: %s\n", name, cudaGetErrorName(cudaDeviceSynchronize()));
    for (int row = 0; row < count; row++) {
        unsigned hash = 0;
        for (unsigned x : out[row]) hash = hash * 1000003 + x;
        printf("  %d: %u %u %u hash=%08x\n", row, out[row][0], out[row][77], out[row][255], hash);
    }
}

int main() {
    large_tiles<<<1, dim3(16, 16)>>>();
    show("large tiles", 9);
    scattered_lanes<<<1, threads>>>();
    show("scattered lanes", 14);
    copies<<<1, threads>>>();
    show("copies", 3);
}

// thread_group, which can stand for any group, and the barriers of each kind.
#pragma once

#include <device_functions.h>

#define __AW_GROUP __device__ __AW_INLINE

namespace cooperative_groups {
namespace __detail {

__AW_GROUP unsigned volume(dim3 size) { return size.x * size.y * size.z; }
template <class _Int> __AW_GROUP _Int linear(uint3 at, dim3 size) {
    return (_Int(at.z) * size.y + at.y) * size.x + at.x;
}
__AW_GROUP unsigned rank_in_block() { return linear<unsigned>(threadIdx, blockDim); }
__AW_GROUP unsigned lane() { return __nvvm_read_ptx_sreg_laneid(); }
__AW_GROUP unsigned lanes_below() { return __nvvm_read_ptx_sreg_lanemask_lt(); }

// Threads may reach a group's barrier from different branches, which __syncthreads forbids.
__AW_GROUP void sync_block() { __barrier_sync(0); }

// The driver gives each cooperative launch a word for its barrier, and other launches none.
__AW_GROUP unsigned *grid_workspace() {
    unsigned long long address;
    asm("{ .reg .b32 high, low; mov.b32 high, %%envreg1; mov.b32 low, %%envreg2;"
        " mov.b64 %0, {low, high}; }"
        : "=l"(address));
    return (unsigned *)address;
}
__AW_GROUP unsigned *grid_barrier() { return grid_workspace() + 1; }

// The blocks' arrivals add up to 2^31, so the last one flips the top bit and leaves the rest of the
// word ready for the next round.
__AW_GROUP unsigned arrive_at_grid() {
    if (!grid_workspace()) __trap();
    sync_block();
    if (rank_in_block() != 0) return 0;
    const bool first = (blockIdx.x | blockIdx.y | blockIdx.z) == 0;
    __threadfence();
    return atomicAdd(grid_barrier(), first ? 0x80000001u - volume(gridDim) : 1u);
}
__AW_GROUP void wait_for_grid(unsigned arrival) {
    if (rank_in_block() == 0) {
        while (int(*(volatile unsigned *)grid_barrier() ^ arrival) >= 0) {
        }
        __threadfence();
    }
    sync_block();
}

// A block has too few named barriers for its tiles of several warps, so each such tile counts its
// arrivals in shared memory. Of all the tiles of a block, no two have the same middle warp.
template <int = 0> __AW_GROUP unsigned *tile_counters() {
    __shared__ unsigned counters[32];
    return counters;
}
template <int = 0> __AW_GROUP void sync_warps(unsigned warps) {
    unsigned *counter = tile_counters() + (rank_in_block() / 32 & -warps) + warps / 2;
    __syncwarp();
    if (lane() == 0) {
        __threadfence_block();
        const unsigned round = atomicAdd(counter, 1u) & -warps;
        while (*(volatile unsigned *)counter - round < warps) {
        }
        __threadfence_block();
    }
    __syncwarp();
}

__AW_GROUP void arrive_at_cluster() {
#if __CUDA_ARCH__ >= 900
    asm volatile("barrier.cluster.arrive;" : : : "memory");
#endif
}
__AW_GROUP void wait_for_cluster() {
#if __CUDA_ARCH__ >= 900
    asm volatile("barrier.cluster.wait;" : : : "memory");
#else
    sync_block();
#endif
}

enum class kind { lanes, warps, block, cluster, grid };

} // namespace __detail

// Each derived class hides these members with versions that need not look at the kind.
class thread_group {
  public:
    __AW_GROUP unsigned long long num_threads() const { return __size; }
    __AW_GROUP unsigned long long size() const { return __size; }
    __AW_GROUP unsigned long long thread_rank() const { return __rank; }
    __AW_GROUP void sync() const {
        switch (__kind) {
        case __detail::kind::lanes: return __syncwarp(__mask);
        case __detail::kind::warps: return __detail::sync_warps(unsigned(__size) / 32);
        case __detail::kind::block: return __detail::sync_block();
        case __detail::kind::cluster:
            return __detail::arrive_at_cluster(), __detail::wait_for_cluster();
        case __detail::kind::grid: return __detail::wait_for_grid(__detail::arrive_at_grid());
        }
    }

    __AW_GROUP thread_group(__detail::kind kind, unsigned long long size, unsigned long long rank,
                            unsigned mask = ~0u)
        : __kind(kind), __mask(mask), __size(size), __rank(rank) {}
    __detail::kind __kind;
    unsigned __mask; // the members in this thread's warp
    unsigned long long __size, __rank;
};

template <class _Group> __AW_GROUP void sync(const _Group &group) { group.sync(); }
template <class _Group> __AW_GROUP void synchronize(const _Group &group) { group.sync(); }
template <class _Group> __AW_GROUP unsigned long long thread_rank(const _Group &group) {
    return group.thread_rank();
}
template <class _Group> __AW_GROUP unsigned long long group_size(const _Group &group) {
    return group.num_threads();
}

} // namespace cooperative_groups

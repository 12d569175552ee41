// The groups that a launch defines: block, cluster and grid.
#pragma once

#include <anywarp/groups/group.h>

namespace cooperative_groups {

class thread_block : public thread_group {
    __AW_GROUP thread_block() : thread_group(__detail::kind::block, size(), thread_rank()) {}
    friend __device__ thread_block this_thread_block();

  public:
    struct arrival_token {};
    static __AW_GROUP void sync() { __detail::sync_block(); }
    static __AW_GROUP arrival_token barrier_arrive() { return {}; }
    static __AW_GROUP void barrier_wait(arrival_token &&) { sync(); }
    static __AW_GROUP unsigned num_threads() { return __detail::volume(blockDim); }
    static __AW_GROUP unsigned size() { return num_threads(); }
    static __AW_GROUP unsigned thread_rank() { return __detail::rank_in_block(); }
    static __AW_GROUP dim3 group_index() { return blockIdx; }
    static __AW_GROUP dim3 thread_index() { return threadIdx; }
    static __AW_GROUP dim3 dim_threads() { return blockDim; }
    static __AW_GROUP dim3 group_dim() { return blockDim; }
};
__AW_GROUP thread_block this_thread_block() { return {}; }

// Large tiles bring their own shared memory, so this is only accepted.
template <unsigned _MaxBlockSize = 1024> struct block_tile_memory {};
template <unsigned _MaxBlockSize>
__AW_GROUP thread_block this_thread_block(block_tile_memory<_MaxBlockSize> &) {
    return this_thread_block();
}

// Before sm_90 each block is a cluster of its own.
#if __CUDA_ARCH__ >= 900
#define __AW_CLUSTER(name, otherwise)                                                              \
    dim3(__nvvm_read_ptx_sreg_##name##_x(), __nvvm_read_ptx_sreg_##name##_y(),                     \
         __nvvm_read_ptx_sreg_##name##_z())
#else
#define __AW_CLUSTER(name, otherwise) otherwise
#endif

class cluster_group : public thread_group {
    __AW_GROUP cluster_group() : thread_group(__detail::kind::cluster, size(), thread_rank()) {}
    friend __device__ cluster_group this_cluster();

  public:
    struct arrival_token {};
    static __AW_GROUP void sync() { barrier_wait(barrier_arrive()); }
    static __AW_GROUP arrival_token barrier_arrive() {
        return __detail::arrive_at_cluster(), arrival_token();
    }
    static __AW_GROUP void barrier_wait(arrival_token && = {}) { __detail::wait_for_cluster(); }
    static __AW_GROUP dim3 block_index() { return __AW_CLUSTER(cluster_ctaid, dim3(0, 0, 0)); }
    static __AW_GROUP dim3 dim_blocks() { return __AW_CLUSTER(cluster_nctaid, dim3()); }
    static __AW_GROUP unsigned block_rank() {
        return __detail::linear<unsigned>(block_index(), dim_blocks());
    }
    static __AW_GROUP unsigned num_blocks() { return __detail::volume(dim_blocks()); }
    static __AW_GROUP dim3 thread_index() { return __scaled(block_index(), threadIdx); }
    static __AW_GROUP dim3 dim_threads() { return __scaled(dim_blocks(), {}); }
    static __AW_GROUP unsigned num_threads() { return num_blocks() * thread_block::size(); }
    static __AW_GROUP unsigned size() { return num_threads(); }
    static __AW_GROUP unsigned thread_rank() {
        return block_rank() * thread_block::size() + thread_block::thread_rank();
    }
    template <class _Tp> static __AW_GROUP _Tp *map_shared_rank(_Tp *address, int rank) {
#if __CUDA_ARCH__ >= 900
        asm("mapa.u64 %0, %1, %2;" : "=l"(address) : "l"(address), "r"(rank));
#endif
        return address;
    }
    static __AW_GROUP unsigned query_shared_rank(const void *address) {
        unsigned rank = 0;
#if __CUDA_ARCH__ >= 900
        asm("getctarank.u64 %0, %1;" : "=r"(rank) : "l"(address));
#endif
        return rank;
    }

    // From blocks to threads.
    static __AW_GROUP dim3 __scaled(dim3 blocks, uint3 extra) {
        return dim3(blocks.x * blockDim.x + extra.x, blocks.y * blockDim.y + extra.y,
                    blocks.z * blockDim.z + extra.z);
    }
};
__AW_GROUP cluster_group this_cluster() { return {}; }

class grid_group : public thread_group {
    typedef unsigned long long __count;
    __AW_GROUP grid_group() : thread_group(__detail::kind::grid, size(), thread_rank()) {}
    friend __device__ grid_group this_grid();

  public:
    typedef unsigned arrival_token;
    __AW_GROUP bool is_valid() const { return __detail::grid_workspace() != nullptr; }
    __AW_GROUP void sync() const { barrier_wait(barrier_arrive()); }
    __AW_GROUP arrival_token barrier_arrive() const { return __detail::arrive_at_grid(); }
    __AW_GROUP void barrier_wait(arrival_token &&token) const { __detail::wait_for_grid(token); }

    static __AW_GROUP dim3 block_index() { return blockIdx; }
    static __AW_GROUP dim3 dim_blocks() { return gridDim; }
    static __AW_GROUP dim3 group_dim() { return gridDim; }
    static __AW_GROUP __count block_rank() { return __detail::linear<__count>(blockIdx, gridDim); }
    static __AW_GROUP __count num_blocks() { return __count(gridDim.x) * (gridDim.y * gridDim.z); }

    static __AW_GROUP dim3 thread_index() { return cluster_group::__scaled(blockIdx, threadIdx); }
    static __AW_GROUP dim3 dim_threads() { return cluster_group::__scaled(gridDim, {}); }
    static __AW_GROUP __count num_threads() { return num_blocks() * thread_block::size(); }
    static __AW_GROUP __count size() { return num_threads(); }
    static __AW_GROUP __count thread_rank() {
        return block_rank() * thread_block::size() + thread_block::thread_rank();
    }

    static __AW_GROUP dim3 cluster_index() { return __AW_CLUSTER(clusterid, blockIdx); }
    static __AW_GROUP dim3 dim_clusters() { return __AW_CLUSTER(nclusterid, gridDim); }
    static __AW_GROUP __count num_clusters() { return num_blocks() / cluster_group::num_blocks(); }
    static __AW_GROUP __count cluster_rank() {
        return __detail::linear<__count>(cluster_index(), dim_clusters());
    }
};
__AW_GROUP grid_group this_grid() { return {}; }

#undef __AW_CLUSTER

} // namespace cooperative_groups

#include <cooperative_groups.h>

#include "scenarios.h"

__global__ void hand_over(int *data, int *flag, bool fences) {
    if (blockIdx.x == 1) {
        data[0] = 42; // no_fence: global-race
        if (fences) __threadfence();
        atomicExch(flag, 1);
    } else {
        while (!atomicAdd(flag, 0)) {
        }
        __threadfence();
        data[1] = data[0]; // no_fence: global-race
    }
}

__global__ void add_under_lock(int *total, int *locks, unsigned count) {
    int *lock = &locks[blockIdx.x % count];
    while (atomicCAS(lock, 0, 1)) {
    }
    __threadfence();
    *total += 1; // two_locks: global-race
    __threadfence();
    atomicExch(lock, 0);
}

__global__ void multiply(int *product) {
    int seen = *product, guess;
    do {
        guess = seen;
        seen = atomicCAS(product, guess, guess * 3 + 1);
    } while (seen != guess);
}

__global__ void clear_and_count(int *out) {
    __shared__ int count;
    if (threadIdx.x == 0) count = 0; // unordered_clear: shared-race
    atomicAdd(&count, 1);            // unordered_clear: shared-race
    __syncthreads();
    out[threadIdx.x] = count;
}

__global__ void reuse_tile(int *data, int rounds) {
    __shared__ int tile[64];
    int sum = 0;
    for (int i = 0; i < rounds; i++) {
        tile[threadIdx.x] = i + data[threadIdx.x]; // write_after_read: shared-race
        __syncthreads();
        sum += tile[63 - threadIdx.x]; // write_after_read: shared-race
    }
    data[threadIdx.x] = sum;
}

__global__ void own_bytes(char *bytes) { bytes[blockIdx.x + 4 * threadIdx.x] += threadIdx.x; }

__global__ void swap_in_halves(int *out, int distance) {
    __shared__ int row[32];
    row[threadIdx.x] = threadIdx.x; // across_halves: shared-race
    __syncwarp(threadIdx.x < 16 ? 0xffff : 0xffff0000);
    out[threadIdx.x] = row[threadIdx.x ^ distance]; // across_halves: shared-race
}

__global__ void produce_and_consume(int *out) {
    __shared__ int box[32];
    if (threadIdx.x >= 32) {
        box[threadIdx.x - 32] = threadIdx.x;
        asm volatile("bar.arrive 1, 64;" ::: "memory");
    } else {
        asm volatile("bar.sync 1, 64;" ::: "memory");
        out[threadIdx.x] = box[threadIdx.x];
    }
}

__global__ void reverse_grid(int *data) {
    const int i = blockIdx.x * 64 + threadIdx.x;
    data[i] = i;
    cooperative_groups::this_grid().sync();
    data[256 + i] = data[255 - i];
}

__global__ void shuffle(int *out, unsigned mask) {
    out[threadIdx.x] = __shfl_sync(mask, threadIdx.x, 0); // not_a_member: barrier-divergence
}

__global__ void shuffle_by_half(int *out) {
    int value = threadIdx.x;
    if (value < 16) value = __shfl_sync(~0U, value, 0); // absent_members: barrier-divergence
    __syncthreads();
    out[threadIdx.x] = value;
}

__global__ void wait_for_more() {
    asm volatile("bar.sync 1, 64;"); // short_barrier: deadlock
}

__global__ void wait_for_plain_flag(int *flag) {
    const int seen = *flag;
    asm("{.reg .pred p; setp.eq.s32 p, %0, 0; L: @p bra L;}" ::"r"(seen)); // plain_flag: deadlock
}

__global__ void set(int *data, int value) {
    data[threadIdx.x] = value; // streams, copy_first, copy_last: global-race
}

int main(int, char **argv) {
    int *data = zeros(512), *flags = zeros(2), *pinned;
    cudaMallocHost(&pinned, 128);
    cudaStream_t first, second;
    cudaEvent_t event;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaEventCreate(&event);
    SCENARIO(no_fence) hand_over<<<2, 1>>>(data, flags, false);
    SCENARIO(fence) hand_over<<<2, 1>>>(data, flags, true);
    SCENARIO(one_lock) add_under_lock<<<4, 64>>>(data, flags, 1);
    SCENARIO(two_locks) add_under_lock<<<4, 1>>>(data, flags, 2);
    SCENARIO(compare_and_swap) multiply<<<2, 64>>>(data);
    SCENARIO(unordered_clear) clear_and_count<<<1, 64>>>(data);
    SCENARIO(write_after_read) reuse_tile<<<1, 64>>>(data, 3);
    SCENARIO(neighbouring_bytes) own_bytes<<<4, 32>>>((char *)data);
    SCENARIO(within_halves) swap_in_halves<<<1, 32>>>(data, 1);
    SCENARIO(across_halves) swap_in_halves<<<1, 32>>>(data, 16);
    SCENARIO(numbered_barrier) produce_and_consume<<<1, 64>>>(data);
    SCENARIO(grid_barrier) {
        void *arguments[] = {&data};
        cudaLaunchCooperativeKernel((void *)reverse_grid, 4, 64, arguments);
    }
    SCENARIO(not_a_member) shuffle<<<1, 32>>>(data, 0xffff);
    SCENARIO(absent_members) shuffle_by_half<<<1, 32>>>(data);
    SCENARIO(short_barrier) wait_for_more<<<1, 32>>>();
    SCENARIO(plain_flag) wait_for_plain_flag<<<1, 1>>>(flags);
    SCENARIO(streams) set<<<1, 32, 0, first>>>(data, 1), set<<<1, 32, 0, second>>>(data, 2);
    SCENARIO(default_stream) set<<<1, 32, 0, first>>>(data, 1), set<<<1, 32>>>(data, 2);
    SCENARIO(event) {
        set<<<1, 32, 0, first>>>(data, 1);
        cudaEventRecord(event, first);
        cudaStreamWaitEvent(second, event);
        set<<<1, 32, 0, second>>>(data, 2);
    }
    SCENARIO(host_wait) {
        set<<<1, 32, 0, first>>>(data, 1);
        cudaStreamSynchronize(first);
        cudaMemcpyAsync(pinned, data, 128, cudaMemcpyDefault, second);
    }
    SCENARIO(copy_first) {
        cudaMemcpyAsync(data, pinned, 128, cudaMemcpyDefault, first); // copy_first: global-race
        set<<<1, 32, 0, second>>>(data, 2);
    }
    SCENARIO(copy_last) {
        set<<<1, 32, 0, first>>>(data, 1);
        cudaMemcpyAsync(pinned, data, 128, cudaMemcpyDefault, second); // copy_last: global-race
    }
    cudaFree(data);
    cudaFree(flags);
    cudaFreeHost(pinned);
}

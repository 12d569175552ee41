// Unusual ways for threads to wait: named barriers, barriers met from two places, and a race that
// a GPU's timing always settles one way.
#include "common.h"

// Warp 0 produces, and warps 1 and 2 consume.
__global__ void pipeline(int *out) {
    __shared__ int slot[32];
    const int lane = threadIdx.x % 32;
    int sum = 0;
    for (int turn = 0; turn < 5; turn++) {
        if (threadIdx.x < 32) {
            slot[lane] = turn * lane;
            asm volatile("barrier.arrive 1, 96;\n barrier.sync 2, 96;" ::: "memory");
        } else {
            asm volatile("barrier.sync 1, 96;" ::: "memory");
            sum += slot[31 - lane];
            asm volatile("barrier.arrive 2, 96;" ::: "memory");
        }
    }
    out[threadIdx.x] = sum;
}

// The halves of a warp reach one barrier in different turns, so its counter is not the same.
__global__ void out_of_step(int *out, int turns) {
    int seen = 0;
#pragma unroll 1
    for (int turn = 0; turn < turns; turn++) {
        if ((turn + threadIdx.x) % 2) continue;
        asm volatile("barrier.sync 0;" ::: "memory");
        seen = seen * 10 + turn;
    }
    out[threadIdx.x] = seen;
}

__device__ int block_sum(int value, int *sums) {
    for (int step = 16; step; step /= 2) value += __shfl_xor_sync(~0U, value, step);
    if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = value;
    __syncthreads();
    return sums[0] + sums[1] + sums[2] + sums[3];
}

__global__ void sum_twice(int *out) {
    __shared__ int sums[4];
    out[threadIdx.x] = block_sum(block_sum(1, sums), sums);
}

int main() {
    int *out = managed<int>(128);
    pipeline<<<1, 96>>>(out);
    report("pipeline", 96, [&](int i) { return out[i] == (i < 32 ? 0 : 10 * (31 - i % 32)); });
    out_of_step<<<1, 64>>>(out, 6);
    report("out of step", 64, [&](int i) { return out[i] == (i % 2 ? 135 : 24); });
    sum_twice<<<1, 128>>>(out);
    report("sum twice", 128, [&](int i) { return out[i] == 128 * 128; });
}

// Shuffles, votes, match and reduce, with full and partial masks and every width. Prints all 32
// lanes.
#include <cstdio>
#include <cstdlib>

static void check(int status, const char *call) {
    if (status == 0) return;
    printf("%s failed with status %d\n", call, status);
    exit(1);
}
#define CHECK(...) check(int(__VA_ARGS__), #__VA_ARGS__)

const unsigned kFull = 0xffffffff;

__device__ void row(const char *name, unsigned value) {
    __shared__ unsigned lanes[32];
    lanes[threadIdx.x] = value;
    __syncwarp();
    if (threadIdx.x == 0) {
        printf("%s:", name);
        for (int i = 0; i < 32; i++) printf(" %x", lanes[i]);
        printf("\n");
    }
    __syncwarp();
}
#define ROW(expression) row(#expression, expression)

__global__ void shuffles(int width) {
    int lane = threadIdx.x;
    ROW(__shfl_sync(kFull, lane, 37, width));
    ROW(__shfl_sync(kFull, lane, lane - 3, width));
    ROW(__shfl_up_sync(kFull, lane, 3, width));
    ROW(__shfl_down_sync(kFull, lane, lane % 4, width));
    ROW(__shfl_xor_sync(kFull, lane, 9, width));
}

__global__ void collectives() {
    int lane = threadIdx.x;
    ROW(unsigned(__shfl_xor_sync(kFull, (long long)lane << 40, 31) >> 40));
    ROW(unsigned(__shfl_down_sync(kFull, lane + 0.5, 1) * 2));
    ROW(lane < 20 ? __ballot_sync(0xfffff, lane % 3) : 0);
    ROW(lane & 1 ? __shfl_sync(0xaaaaaaaa, lane, 7) : __shfl_sync(0x55555555, lane, 30));
    unsigned third = 0x49249249u << lane % 3; // three disjoint groups, in one call
    ROW(__ballot_sync(third, lane > 10) & third);
    ROW(__all_sync(third, lane != 4) != 0);
    ROW(__any_sync(third, lane == 5) != 0);
    ROW(__uni_sync(third, lane == 6) != 0);
    ROW(__match_any_sync(kFull, lane / 5));
    ROW(__match_any_sync(third, (long long)(lane / 16) << 35));
    ROW(__match_any_sync(kFull, lane & 1 ? 0.0f : -0.0f));
    int same;
    ROW(__match_all_sync(third, lane == 9, &same));
    ROW(same != 0);
    ROW(__reduce_add_sync(third, lane));
    ROW(__reduce_min_sync(kFull, lane - 7));
    ROW(__reduce_min_sync(kFull, unsigned(lane - 7)));
    ROW(__reduce_max_sync(third, 3 - lane));
    ROW(__reduce_and_sync(third, ~(1u << lane)));
    ROW(__reduce_or_sync(third, 16u << lane / 2));
    ROW(__reduce_xor_sync(third, lane * 11u));

    // Since compute capability 7.0, one shuffle may be met from two different branches.
    int got;
    if (lane < 16)
        got = __shfl_xor_sync(kFull, lane + 0x100, 16);
    else
        got = __shfl_xor_sync(kFull, lane * 2, 16);
    row("shuffle across branches", got);

    // Lanes drop out of the mask one group at a time.
    unsigned mask = kFull, total = 0;
    for (int round = 0;; round++) {
        mask = __ballot_sync(mask, round < lane % 5);
        if (round >= lane % 5) break;
        total += __shfl_sync(mask, lane, __ffs(mask) - 1) + __popc(mask);
    }
    row("shrinking mask", total);
}

int main() {
    for (int width = 1; width <= 32; width *= 2) {
        printf("width %d\n", width);
        shuffles<<<1, 32>>>(width);
        CHECK(cudaDeviceSynchronize());
    }
    collectives<<<1, 32>>>();
    CHECK(cudaDeviceSynchronize());
}

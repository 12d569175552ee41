// flags: -gencode arch=compute_30,code=sm_30 -gencode arch=compute_35,code=compute_35
// Kepler's shuffles and votes, which take no mask: they act on whichever lanes of
// the warp are executing them.
#include <stdio.h>

#define THREADS 64
#define LIVE 45 // threads that reach the last vote

struct Result {
    int total, prefix, groupLeader, below;
    float largest;
    unsigned odd, tail;
    int any, all;
};

__global__ void exchange(const int *in, Result *out) {
    int lane = threadIdx.x & 31;
    int value = in[threadIdx.x];
    Result r;

    r.total = value;
    for (int step = 16; step > 0; step /= 2) r.total += __shfl_down(r.total, step);
    r.total = __shfl(r.total, 0);

    r.prefix = value;
    for (int step = 1; step < 32; step *= 2) {
        int lower = __shfl_up(r.prefix, step);
        if (lane >= step) r.prefix += lower;
    }

    r.largest = 0.25f * value;
    for (int bit = 1; bit < 32; bit *= 2) r.largest = fmaxf(r.largest, __shfl_xor(r.largest, bit));

    r.groupLeader = __shfl(value, 0, 8);
    r.below = __shfl_up(value, 3, 16);
    r.odd = __ballot(value & 1);
    r.any = __any(value == 99) != 0;
    r.all = __all(value > 2) != 0;

    r.tail = 0;
    if (threadIdx.x < LIVE) r.tail = __ballot(value > 20);
    out[threadIdx.x] = r;
}

int main() {
    int in[THREADS], *dIn;
    Result out[THREADS], *dOut;
    for (int i = 0; i < THREADS; i++) in[i] = (i * i * 7 + i * 3) % 53 + (i >= 32 ? 3 : 0);
    in[50] = 99;

    cudaMalloc(&dIn, sizeof in);
    cudaMalloc(&dOut, sizeof out);
    cudaMemcpy(dIn, in, sizeof in, cudaMemcpyHostToDevice);
    exchange<<<1, THREADS>>>(dIn, dOut);
    cudaMemcpy(out, dOut, sizeof out, cudaMemcpyDeviceToHost);

    for (int t = 1; t < THREADS; t += 8) {
        const Result &r = out[t];
        printf("thread %d: total %d prefix %d largest %.2f leader %d below %d "
               "odd %08x any %d all %d tail %08x\n",
               t, r.total, r.prefix, r.largest, r.groupLeader, r.below, r.odd, r.any, r.all,
               r.tail);
    }

    cudaFree(dIn);
    cudaFree(dOut);
    printf("last error: %d\n", (int)cudaGetLastError());
    return 0;
}

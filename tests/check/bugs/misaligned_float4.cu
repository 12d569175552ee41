// expect: misaligned
// Samples that follow a one-float header are read as float4, which needs 16-byte alignment.
#include <stdio.h>

#define GROUPS 32

__global__ void sumGroups(const float *samples, float *sums) {
    float4 v = reinterpret_cast<const float4 *>(samples)[threadIdx.x]; // BUG
    sums[threadIdx.x] = v.x + v.y + v.z + v.w;
}

int main() {
    float packet[1 + 4 * GROUPS], sums[GROUPS] = {}, *dPacket, *dSums;
    for (int i = 0; i < 1 + 4 * GROUPS; i++) packet[i] = i;
    cudaMalloc(&dPacket, sizeof packet);
    cudaMalloc(&dSums, sizeof sums);
    cudaMemcpy(dPacket, packet, sizeof packet, cudaMemcpyHostToDevice);
    sumGroups<<<1, GROUPS>>>(dPacket + 1, dSums);
    cudaMemcpy(sums, dSums, sizeof sums, cudaMemcpyDeviceToHost);
    printf("first sum: %g\n", sums[0]);
    cudaFree(dPacket);
    cudaFree(dSums);
    return 0;
}

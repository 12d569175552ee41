// Fused multiply-add for a CPU without the instruction. One call for each lane would swell the
// code.
#include <math.h>

#include "jit/abi.h"

void aw_fuse_floats(float (*vectors)[2 * WARP_SIZE]) {
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        vectors[0][lane] = fmaf(vectors[0][lane], vectors[1][lane], vectors[2][lane]);
}

void aw_fuse_doubles(double (*vectors)[WARP_SIZE]) {
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        vectors[0][lane] = fma(vectors[0][lane], vectors[1][lane], vectors[2][lane]);
}

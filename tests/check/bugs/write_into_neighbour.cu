// expect: out-of-bounds
// Row 48 of an image with 32 rows is drawn. The write skips far past its own
// buffer and, when buffers are packed as on a GPU, lands in the middle of the next.
#include <stdio.h>

#define SIDE 32
#define PIXELS (SIDE * SIDE)

__global__ void drawRow(int *image, int row) {
    image[row * SIDE + threadIdx.x] = 255; // BUG
}

int main() {
    int depth[PIXELS] = {}, *dImage, *dDepth;
    cudaMalloc(&dImage, sizeof depth);
    cudaMalloc(&dDepth, sizeof depth);
    cudaMemset(dImage, 0, sizeof depth);
    cudaMemset(dDepth, 0, sizeof depth);

    drawRow<<<1, SIDE>>>(dImage, SIDE + SIDE / 2);

    cudaMemcpy(depth, dDepth, sizeof depth, cudaMemcpyDeviceToHost);
    int damaged = 0;
    for (int i = 0; i < PIXELS; i++) damaged += depth[i] != 0;
    printf("values changed in the other buffer: %d\n", damaged);
    cudaFree(dImage);
    cudaFree(dDepth);
    return 0;
}

// CUDA as it was written in 2009, which today's nvcc refuses: anywarp run examples/old_texture.cu
#include <stdio.h>

texture<float, 1, cudaReadModeElementType> squares;

// Samples each texel's centre, and the points halfway between.
__global__ void interpolate(float *out) {
    int i = __mul24(blockIdx.x, blockDim.x) + threadIdx.x;
    out[i] = tex1D(squares, 0.5f + 0.5f * i);
}

int main() {
    float table[] = {0, 1, 4, 9}, result[7] = {0}, *out;
    cudaArray *array;
    cudaMallocArray(&array, &squares.channelDesc, 4, 1);
    cudaMemcpyToArray(array, 0, 0, table, sizeof table, cudaMemcpyHostToDevice);
    squares.filterMode = cudaFilterModeLinear;
    cudaBindTextureToArray(squares, array);

    cudaMalloc((void **)&out, sizeof result);
    interpolate<<<1, 7>>>(out);
    cudaThreadSynchronize();
    cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 7; i++) printf("%g%c", result[i], i < 6 ? ' ' : '\n');
    return result[5] != 6.5f;
}

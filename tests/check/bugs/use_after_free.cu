// expect: use-after-free
// A table is freed and replaced by another of the same size, but the kernel is still
// given the old pointer. An allocator that reuses the address at once hides this.
#include <stdio.h>

#define N 128

struct Model {
    const float *weights;
    float bias;
};

__global__ void evaluate(Model model, float *out) {
    out[threadIdx.x] = model.weights[threadIdx.x] + model.bias; // BUG
}

static float *newTable(float value) {
    float table[N], *device;
    for (int i = 0; i < N; i++) table[i] = value;
    cudaMalloc(&device, sizeof table);
    cudaMemcpy(device, table, sizeof table, cudaMemcpyHostToDevice);
    return device;
}

int main() {
    float *dOut = newTable(0), *table = newTable(1), first = 0;
    Model model = {table, 0.5f};

    cudaFree(table);
    table = newTable(2);

    evaluate<<<1, N>>>(model, dOut);
    cudaMemcpy(&first, dOut, sizeof first, cudaMemcpyDeviceToHost);
    printf("first: %g\n", first);
    cudaFree(table);
    cudaFree(dOut);
    return 0;
}

#include "scenarios.h"

__constant__ int table[4] = {1, 2, 3, 4}, next_table[4] = {5, 6, 7, 8};
__device__ int counts[16], next_counts[16];
__shared__ int setting;

__global__ void read_constant(int *out, int i) {
    out[0] = table[i]; // constant: out-of-bounds
    out[1] = next_table[i - 4];
}

__global__ void write_variable(int i) {
    counts[i] = 1; // variable: out-of-bounds
    next_counts[0] = 1;
}

__global__ void write_local(int *out, int i, int j) {
    int first[8], second[8];
    for (int k = 0; k < 8; k++) first[k] = second[k] = out[k];
    first[i] = 7; // local: out-of-bounds
    out[0] = first[j] + second[j];
}

__global__ void write_dynamic() {
    extern __shared__ volatile char bytes[];
    bytes[threadIdx.x] = 1; // dynamic_shared: out-of-bounds
}

__global__ void write_byte(char *out, int i) {
    out[i] = 1; // one_byte, before_start, null_pointer, host_pointer: out-of-bounds
}

__global__ void use_heap(int *out, int i) {
    volatile int *block = (int *)malloc(16);
    block[0] = 1;
    free((void *)block);
    *out = block[i]; // heap: use-after-free
}

__global__ void increment(int *data) {
    data[threadIdx.x]++; // copied_garbage: uninitialized
}

__global__ void read_shared(int *out) {
    __shared__ int tile[64];
    if (threadIdx.x < 63) tile[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = tile[63 - threadIdx.x]; // shared_garbage: uninitialized
}

__global__ void maybe_read(int *out, int is_set, int is_wanted) {
    if (is_set && threadIdx.x == 0) setting = out[1];
    __syncthreads();
    int value;
    asm("ld.shared.u32 %0, [setting];" : "=r"(value)); // hoisted_used: uninitialized
    out[threadIdx.x] = is_wanted ? value : 0;
}

struct Padded {
    char tag;
    int value;
};

__global__ void copy_padded(Padded *items) {
    items[threadIdx.x].tag = 1;
    items[threadIdx.x].value = 2;
    __syncthreads();
    items[32 + threadIdx.x] = items[31 - threadIdx.x];
}

int main(int, char **argv) {
    int *data = zeros(64), host[128] = {}, *fresh;
    cudaMalloc(&fresh, 512);
    SCENARIO(constant) read_constant<<<1, 1>>>(data, 4);
    SCENARIO(variable) write_variable<<<1, 1>>>(16);
    SCENARIO(local) write_local<<<1, 1>>>(data, 8, 1), write_local<<<1, 1>>>(data, -1, 1);
    SCENARIO(local_in_bounds) write_local<<<1, 1>>>(data, 7, 0);
    SCENARIO(dynamic_shared) write_dynamic<<<1, 32, 31>>>();
    SCENARIO(one_byte) write_byte<<<1, 1>>>((char *)data, 256);
    SCENARIO(last_byte) write_byte<<<1, 1>>>((char *)data, 255);
    SCENARIO(before_start) write_byte<<<1, 1>>>((char *)data, -1);
    SCENARIO(null_pointer) write_byte<<<1, 1>>>(NULL, 0);
    SCENARIO(host_pointer) write_byte<<<1, 1>>>((char *)host, 0);
    SCENARIO(heap) use_heap<<<1, 1>>>(data, 0);
    SCENARIO(on_host) printf("%d\n", data[3]); // on_host: out-of-bounds
    SCENARIO(long_copy)
    cudaMemcpy(data, host, 257, cudaMemcpyHostToDevice); // long_copy: out-of-bounds
    SCENARIO(copied_garbage) {
        cudaMemcpy(data, fresh, 4, cudaMemcpyDeviceToDevice);
        increment<<<1, 32>>>(data);
    }
    SCENARIO(copied_values) {
        cudaMemcpy2D(fresh, 64, data, 64, 64, 2, cudaMemcpyDeviceToDevice);
        increment<<<1, 32>>>(fresh);
    }
    SCENARIO(freed_in_order) {
        int *pooled;
        cudaMallocAsync(&pooled, 128, 0);
        cudaMemsetAsync(pooled, 0, 128, 0);
        increment<<<1, 32>>>(pooled);
        cudaFreeAsync(pooled, 0);
    }
    SCENARIO(shared_garbage) read_shared<<<1, 64>>>(data);
    SCENARIO(hoisted_unused) maybe_read<<<1, 32>>>(data, 0, 0);
    SCENARIO(hoisted_used) maybe_read<<<1, 32>>>(data, 0, 1);
    SCENARIO(padding) copy_padded<<<1, 32>>>((Padded *)fresh);
    cudaFree(fresh);
    cudaFree(data);
    SCENARIO(double_free) cudaFree(data); // double_free: use-after-free
}

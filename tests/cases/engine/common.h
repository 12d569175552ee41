// What the engine's cases share.
#include <cstdio>
#include <cstdlib>

template <class T> T *managed(size_t count) {
    T *values;
    if (cudaMallocManaged(&values, count * sizeof(T)) != cudaSuccess) exit(1);
    for (size_t i = 0; i < count; i++) values[i] = T();
    return values;
}

// Waits for the device, then prints how many of the `count` items are not `right`.
template <class Right> void report(const char *name, int count, Right right) {
    const cudaError_t status = cudaDeviceSynchronize();
    int wrong = 0;
    for (int i = 0; status == cudaSuccess && i < count; i++) wrong += !right(i);
    printf("%s: %s, %d wrong\n", name, cudaGetErrorName(status), wrong);
}

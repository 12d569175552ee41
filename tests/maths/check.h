// What the tests in this folder share. They print each failure, and exit with 1 if there was any.
#pragma once

#include <cstdio>
#include <cstdlib>

inline int failures;

#define EXPECT(...)                                                                                \
    ((__VA_ARGS__) ? void() : void((failures++, printf("line %d: %s\n", __LINE__, #__VA_ARGS__))))

inline void require(cudaError_t status) {
    if (status == cudaSuccess) return;
    printf("%s\n", cudaGetErrorString(status));
    exit(1);
}

inline void finish_kernels() {
    require(cudaGetLastError());
    require(cudaDeviceSynchronize());
}

// Zeroed memory that both sides can use.
template <class T> T *shared_array(size_t count) {
    T *array;
    require(cudaMallocManaged(&array, count * sizeof(T)));
    memset((void *)array, 0, count * sizeof(T));
    return array;
}

// A kernel takes `int *failed_line`, and the host passes it to expect_no_failure afterwards.
#define DEVICE_EXPECT(...) ((__VA_ARGS__) ? void() : void(*failed_line = __LINE__))

inline void expect_no_failure(int *failed_line) {
    finish_kernels();
    if (*failed_line) failures++, printf("line %d failed on the device\n", *failed_line);
    *failed_line = 0;
}

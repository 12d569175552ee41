// flags: -lcuda
// Kernels and variables are loaded anew after a reset, and separately in a program's own contexts.
#include <cuda.h>
#include <pthread.h>
#include <stdio.h>

#define CHECK(...)                                                                                 \
    if (int status = (__VA_ARGS__)) printf("line %d: status %d\n", __LINE__, status)

__device__ int counter = 100;
__global__ void count(int amount) { counter += amount; }

static void step(const char *label) {
    int value = 0;
    count<<<1, 1>>>(1);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpyFromSymbol(&value, counter, sizeof value));
    printf("%s: %d\n", label, value);
}

static void *idle_reset(void *) {
    CHECK(cudaDeviceReset());
    return NULL;
}

static void *reset(void *) {
    CHECK(cudaSetDevice(0));
    CHECK(cudaDeviceReset());
    return NULL;
}

static void *step_in_thread(void *) {
    step("in another thread");
    return NULL;
}

static void in_thread(void *(*function)(void *)) {
    pthread_t thread;
    pthread_create(&thread, NULL, function, NULL);
    pthread_join(thread, NULL);
}

static int launch_and_give(int amount) {
    count<<<1, 1>>>(amount);
    return 2 * amount;
}

__global__ void trapping() { __trap(); }

int main() {
    CHECK(cudaDeviceReset());
    step("first");
    step("second");
    CHECK(cudaDeviceReset());
    step("after a reset");
    in_thread(idle_reset);
    step("after a reset by a thread with no device");
    in_thread(reset);
    step("after another thread's reset");
    CHECK(cuDevicePrimaryCtxReset(0));
    step("after the driver's reset");

    for (int i = 0; i < 2; i++) {
        CUcontext own;
        CHECK(cuCtxCreate(&own, NULL, 0, 0));
        step("in a context of its own");
        in_thread(step_in_thread);
        CHECK(cuCtxDestroy(own));
    }
    step("back in the primary context");

    count<<<3, 1>>>(0 * launch_and_give(10));
    step("after a launch among another's arguments");

    cudaKernel_t handle;
    CHECK(cudaGetKernel(&handle, count));
    cudaLaunchAttribute priority = {cudaLaunchAttributePriority};
    cudaLaunchConfig_t config = {dim3(1), dim3(1), 0, 0, &priority, 1};
    CHECK(cudaLaunchKernelEx(&config, handle, 1000));
    CHECK(cudaLaunchKernelEx(&config, count, (short)2000));
    step("after launches with attributes");

    int grid, block;
    CHECK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, count, 0, 256));
    printf("best block of at most 256: %d\n", block);
    auto shared = [](int threads) { return threads > 128 ? size_t(1) << 20 : 0; };
    CHECK(cudaOccupancyMaxPotentialBlockSizeVariableSMem(&grid, &block, count, shared));
    printf("best block that fits: %d\n", block);

    trapping<<<1, 1>>>();
    printf("a trap: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    int device = -1;
    CHECK(cudaGetDevice(&device));
    printf("the device is still known: %d\n", device);
}

// Streams, events, host functions and callbacks. A host function acts as a gate that holds a stream
// back, so asynchronous calls must really return before their work is done. The gate opens by
// itself after a second.
#include <chrono>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>

static void check(int status, const char *call) {
    if (status == 0) return;
    printf("%s failed with status %d\n", call, status);
    exit(1);
}
#define CHECK(...) check(int(__VA_ARGS__), #__VA_ARGS__)

static void show(const char *label, cudaError_t e) {
    printf("%s: %s\n", label, cudaGetErrorName(e));
}

template <class T> static T *deviceZeros(size_t n) {
    T *p;
    CHECK(cudaMalloc(&p, n * sizeof(T)));
    CHECK(cudaMemset(p, 0, n * sizeof(T)));
    CHECK(cudaDeviceSynchronize());
    return p;
}

static std::atomic<bool> gateOpen;

static void gate(void *) {
    for (int ms = 0; ms < 1000 && !gateOpen; ms++)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

// Appends a digit, so that the value spells out the order of the launches.
__global__ void append(long long *value, int digit) { *value = *value * 10 + digit; }

static void note(void *value) {
    printf("host function sees %lld\n", *static_cast<long long *>(value));
}
static void callback(cudaStream_t, cudaError_t status, void *label) {
    show(static_cast<char *>(label), status);
}

int main() {
    cudaStream_t a, b, independent;
    CHECK(cudaStreamCreate(&a));
    CHECK(cudaStreamCreate(&b));
    CHECK(cudaStreamCreateWithFlags(&independent, cudaStreamNonBlocking));
    cudaEvent_t start, middle, untimed;
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&middle));
    CHECK(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
    long long *value = deviceZeros<long long>(1), *pinned;
    CHECK(cudaMallocHost(&pinned, sizeof *pinned));
    append<<<1, 1>>>(value, 1);
    CHECK(cudaDeviceSynchronize());
    float ms;
    show("idle stream", cudaStreamQuery(a));
    show("event never recorded", cudaEventQuery(start));
    show("elapsed, never recorded", cudaEventElapsedTime(&ms, start, middle));
    show("wait, never recorded", cudaStreamWaitEvent(a, middle));
    cudaGetLastError();

    CHECK(cudaEventRecord(start, a));
    CHECK(cudaLaunchHostFunc(a, gate, nullptr));
    append<<<1, 1, 0, a>>>(value, 2);
    CHECK(cudaEventRecord(middle, a));
    CHECK(cudaStreamWaitEvent(b, middle));
    append<<<1, 1, 0, b>>>(value, 3);
    append<<<1, 1>>>(value, 4); // the legacy stream waits for a and b, and they wait for it
    append<<<1, 1, 0, a>>>(value, 5);
    show("held stream", cudaStreamQuery(a));
    show("stream waiting on it", cudaStreamQuery(b));
    show("legacy stream", cudaStreamQuery(0));
    show("non-blocking stream", cudaStreamQuery(independent));
    show("pending event", cudaEventQuery(middle));
    show("elapsed, pending", cudaEventElapsedTime(&ms, start, middle));
    show("last error after not-ready", cudaGetLastError());

    // A wait refers to the recording that was current when it was made.
    CHECK(cudaEventRecord(untimed, a));
    CHECK(cudaStreamWaitEvent(b, untimed));
    CHECK(cudaEventRecord(untimed, independent));
    append<<<1, 1, 0, b>>>(value, 6);
    CHECK(cudaMemcpyAsync(pinned, value, sizeof *value, cudaMemcpyDeviceToHost, b));
    CHECK(cudaLaunchHostFunc(b, note, pinned));
    CHECK(cudaStreamAddCallback(b, callback, (void *)"callback status", 0));
    CHECK(cudaStreamDestroy(a)); // pending work still completes
    printf("opening the gate\n");
    gateOpen = true;
    CHECK(cudaStreamSynchronize(b));
    printf("order: %lld\n", *pinned);
    show("elapsed", cudaEventElapsedTime(&ms, start, middle));
    printf("elapsed is positive: %d\n", ms > 0);
    CHECK(cudaEventSynchronize(untimed));
    show("elapsed, timing disabled", cudaEventElapsedTime(&ms, start, untimed));
    unsigned flags;
    CHECK(cudaStreamGetFlags(independent, &flags));
    printf("flags: %u\n", flags);
    int least, greatest, priority;
    CHECK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
    CHECK(cudaStreamCreateWithPriority(&a, 0, -1000));
    CHECK(cudaStreamGetPriority(a, &priority));
    printf("priority is clamped: %d\n", priority == greatest);
}

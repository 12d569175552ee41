// flags: --default-stream per-thread
// With per-thread default streams, stream 0 can be captured, and one thread does not hold up
// another.
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#define CHECK(...)                                                                                 \
    if (int status = (__VA_ARGS__)) printf("line %d: status %d\n", __LINE__, status)

__global__ void add(int *p, int amount) { *p += amount; }

static int opened, timed_out;

static void gate(void *) {
    for (int tries = 0; !__atomic_load_n(&opened, __ATOMIC_ACQUIRE); tries++) {
        if (tries == 5000) {
            timed_out = 1;
            return;
        }
        usleep(1000);
    }
}

static void *work(void *cell) {
    int value = 0;
    CHECK(cudaMemset(cell, 0, sizeof(int)));
    add<<<1, 1>>>((int *)cell, 5);
    CHECK(cudaMemcpy(&value, cell, sizeof value, cudaMemcpyDeviceToHost));
    printf("the other thread: %d\n", value);
    return NULL;
}

int main() {
    int *cells, value = 0;
    CHECK(cudaMalloc(&cells, 2 * sizeof(int)));
    CHECK(cudaMemset(cells, 0, sizeof(int)));
    add<<<1, 1>>>(cells, 1);
    CHECK(cudaDeviceSynchronize());

    CHECK(cudaLaunchHostFunc(0, gate, NULL));
    printf("held: %s\n", cudaGetErrorName(cudaStreamQuery(cudaStreamPerThread)));
    pthread_t thread;
    pthread_create(&thread, NULL, work, cells + 1);
    pthread_join(thread, NULL);
    __atomic_store_n(&opened, 1, __ATOMIC_RELEASE);
    CHECK(cudaStreamSynchronize(0));
    printf("it was held up: %d\n", timed_out);

    cudaGraph_t graph;
    cudaGraphExec_t exec;
    CHECK(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal));
    add<<<1, 1>>>(cells, 10);
    CHECK(cudaStreamEndCapture(0, &graph));
    CHECK(cudaGraphInstantiate(&exec, graph, 0));
    for (int i = 0; i < 3; i++) CHECK(cudaGraphLaunch(exec, 0));
    CHECK(cudaMemcpy(&value, cells, sizeof value, cudaMemcpyDeviceToHost));
    printf("after three replays: %d\n", value);
}

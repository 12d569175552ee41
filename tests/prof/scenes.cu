// Small programs for the profiler to watch. The first argument chooses one.
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <nvtx3/nvToolsExt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

template <int N> __global__ void tidy(int *data) { data[threadIdx.x] = N; }

__global__ void sloppy(int *data) {
    __shared__ int tile[10000];
    int t = threadIdx.x, own[64];
    tile[32 * t] = data[16 * t]; // uncoalesced-access bank-conflicts </td><script>&
    for (int i = 0; i < data[0]; i++) own[i % 64] = i; // local-memory
    __syncthreads();
    if (t % 2) // divergence
        data[t] = tile[t] + own[data[1] % 64];
}

static int *data;

static void streams() {
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    int host[256] = {4, 1};
    printf("%d", nvtxRangePushA("outer \"<b>\""));
    cudaMemset(data, 0, 4096);
    cudaMemcpy(data, host, sizeof host, cudaMemcpyHostToDevice);
    nvtxRangeId_t range = nvtxRangeStartW(L"wide \u00e9\u20ac");
    sloppy<<<1, 64, 0, first>>>(data);
    nvtxEventAttributes_t event = {};
    event.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
    event.message.registered = nvtxDomainRegisterStringA(NULL, "inner");
    printf(" %d", nvtxRangePushEx(&event));
    for (int blocks = 1; blocks <= 3; blocks++) tidy<1><<<blocks, 128, 0, second>>>(data + 2048);
    printf(" %d", nvtxRangePop());
    nvtxMarkA("queued");
    cudaMemcpy(host, data, 64, cudaMemcpyDeviceToHost);
    nvtxRangeId_t later = nvtxRangeStartA("overlapping");
    nvtxRangeEnd(range);
    nvtxRangeEnd(later);
    printf(" %d\n", nvtxRangePop());
}

static void steered(const char *steps) {
    for (int blocks = 1; *steps; steps++) {
        if (*steps == '+') cudaProfilerStart();
        if (*steps == '-') cudaProfilerStop();
        if (*steps == 'k') tidy<1><<<blocks++, 128>>>(data);
    }
}

static void graph() {
    cudaStream_t stream;
    cudaGraph_t captured;
    cudaGraphExec_t executable;
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    tidy<1><<<1, 128, 0, stream>>>(data);
    cudaStreamEndCapture(stream, &captured);
    cudaGraphInstantiate(&executable, captured, 0);
    for (int i = 0; i < 3; i++) cudaGraphLaunch(executable, stream);
}

static void from_ptx(const char *path, char **names) {
    CUmodule module;
    CUfunction function;
    void *arguments[] = {&data};
    if (cuModuleLoad(&module, path)) exit(1);
    for (; *names; names++)
        if (cuModuleGetFunction(&function, module, *names) ||
            cuLaunchKernel(function, 2, 1, 1, 48, 1, 1, 0, NULL, arguments, NULL))
            exit(1);
    cuModuleUnload(module);
}

int main(int, char **argv) {
    const char *scene = argv[1];
    char line[16];
    cudaMalloc(&data, 1 << 16);
    if (!strcmp(scene, "streams")) streams();
    if (!strcmp(scene, "steered")) steered(argv[2]);
    if (!strcmp(scene, "graph")) graph();
    if (!strcmp(scene, "ptx")) from_ptx(argv[2], argv + 3);
    if (!strcmp(scene, "input") && fgets(line, sizeof line, stdin)) steered(line);
    if (!strcmp(scene, "once") && !unlink(argv[2])) steered("k");
    if (!strcmp(scene, "crash") || !strcmp(scene, "reset")) steered("k");
    if (!strcmp(scene, "reset")) cudaDeviceReset();
    cudaDeviceSynchronize();
    if (!strcmp(scene, "crash")) abort();
    return !strcmp(scene, "reset") ? 7 : 0;
}

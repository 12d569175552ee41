// Several host threads use the runtime at once, from its very first call. The last error is per
// thread.
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

static void check(int status, const char *call) {
    if (status == 0) return;
    printf("%s failed with status %d\n", call, status);
    exit(1);
}
#define CHECK(...) check(int(__VA_ARGS__), #__VA_ARGS__)

static void show(const char *label, cudaError_t e) {
    printf("%s: %s\n", label, cudaGetErrorName(e));
}

template <class T> static unsigned long long fnv(const std::vector<T> &v) {
    const unsigned char *bytes = reinterpret_cast<const unsigned char *>(v.data());
    unsigned long long h = 14695981039346656037ull;
    for (size_t i = 0; i < v.size() * sizeof(T); i++) h = (h ^ bytes[i]) * 1099511628211ull;
    return h;
}

template <class T> static std::vector<T> toHost(const T *p, size_t n) {
    std::vector<T> v(n);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(v.data(), p, n * sizeof(T), cudaMemcpyDeviceToHost));
    return v;
}

const int kThreads = 6, kSize = 640;
__device__ unsigned launches;

__global__ void mix(unsigned *v, unsigned key) {
    extern __shared__ unsigned s[];
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    s[threadIdx.x] = v[i];
    __syncthreads();
    v[i] = s[(threadIdx.x + 1) % blockDim.x] * 69069 + key + i;
    if (i == 0) atomicAdd(&launches, 1);
}

struct Result {
    unsigned long long hash;
    cudaError_t lastError;
    unsigned *buffer;
};

static void work(int id, Result *result) {
    cudaStream_t streams[] = {0, cudaStreamPerThread, nullptr};
    CHECK(cudaStreamCreateWithFlags(&streams[2], cudaStreamNonBlocking));
    cudaStream_t stream = streams[id % 3];
    std::vector<unsigned> v(kSize, id);
    const size_t bytes = kSize * sizeof(unsigned);
    for (int round = 0; round < 20; round++) {
        if (round) CHECK(cudaFree(result->buffer));
        CHECK(cudaMalloc(&result->buffer, bytes));
        CHECK(cudaMemcpyAsync(result->buffer, v.data(), bytes, cudaMemcpyHostToDevice, stream));
        int block = 32 << id % 3;
        for (int k = 0; k < 3; k++)
            mix<<<kSize / block, block, block * sizeof(unsigned), stream>>>(result->buffer,
                                                                            id * 100 + round + k);
        CHECK(cudaMemcpyAsync(v.data(), result->buffer, bytes, cudaMemcpyDeviceToHost, stream));
        CHECK(cudaStreamSynchronize(stream));
        if (id % 2 && round == 3) cudaSetDevice(99);
    }
    CHECK(cudaStreamDestroy(streams[2]));
    result->hash = fnv(v);
    result->lastError = cudaPeekAtLastError();
}

int main() {
    Result results[kThreads];
    std::vector<std::thread> threads;
    for (int id = 0; id < kThreads; id++) threads.emplace_back(work, id, &results[id]);
    for (auto &t : threads) t.join();
    show("main thread", cudaGetLastError());
    for (int id = 0; id < kThreads; id++) {
        const Result &r = results[id];
        printf("thread %d: hash=%016llx last error=%s, buffer outlives it: %d\n", id, r.hash,
               cudaGetErrorName(r.lastError), fnv(toHost(r.buffer, kSize)) == r.hash);
    }
    unsigned total;
    CHECK(cudaMemcpyFromSymbol(&total, launches, sizeof total));
    printf("launches: %u\n", total);
}

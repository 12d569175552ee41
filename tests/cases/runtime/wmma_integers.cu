// Warp matrix operations on bytes, nibbles and single bits, from shared memory, with saturation.
#include <mma.h>

#include <climits>
#include <cstdio>

using namespace nvcuda::wmma;
namespace narrow = nvcuda::wmma::experimental::precision;

const int kRowBytes = 32, kRows = 32;
__managed__ int result[kRows * kRows];

enum Mode { kWrap, kSaturate, kXor, kAnd };

template <class D, class A, class B> __device__ void step(D &d, A &a, B &b, Mode mode) {
    mma_sync(d, a, b, d, mode == kSaturate);
}

template <class A, class B>
__device__ void step(fragment<accumulator, 8, 8, 128, int> &d, A &a, B &b, Mode mode) {
    bmma_sync(d, a, b, d, mode == kAnd ? experimental::bmmaBitOpAND : experimental::bmmaBitOpXOR);
}

template <int M, int N, int K, class T, class InMemory>
__global__ void multiply(int bits, int start, Mode mode) {
    __shared__ __align__(32) unsigned char data[2][kRows * kRowBytes];
    for (unsigned i = threadIdx.x; i < kRows * kRowBytes; i += 32) {
        data[0][i] = i * 2654435761U >> 24;
        data[1][i] = i * 2246822519U >> 24;
    }
    __syncwarp();
    fragment<matrix_a, M, N, K, T, row_major> a;
    fragment<matrix_b, M, N, K, T, col_major> b;
    fragment<accumulator, M, N, K, int> sum;
    fill_fragment(sum, start);
    load_matrix_sync(a, (const InMemory *)data[0], kRowBytes * 8 / bits);
    load_matrix_sync(b, (const InMemory *)data[1], kRowBytes * 8 / bits);
    step(sum, a, b, mode);
    fill_fragment(a, 1);
    step(sum, a, b, mode);
    store_matrix_sync(result, sum, N, mem_row_major);
    if (threadIdx.x == 0) printf("  %d elements in %d\n", a.num_elements, a.num_storage_elements);
}

template <int M, int N, int K, class T, class InMemory = T>
void test(const char *label, int bits, int start, Mode mode) {
    printf("%s %dx%dx%d\n", label, M, N, K);
    multiply<M, N, K, T, InMemory><<<1, 32>>>(bits, start, mode);
    int status = cudaDeviceSynchronize();
    unsigned hash = 0;
    for (int i = 0; i < M * N; i++) hash = hash * 31 + unsigned(result[i]);
    printf("  status=%d first=%d hash=%08x\n", status, result[0], hash);
}

int main() {
    test<16, 16, 16, signed char>("s8", 8, 5, kWrap);
    test<8, 32, 16, unsigned char>("u8, saturating", 8, INT_MAX - 260000, kSaturate);
    test<32, 8, 16, signed char>("s8, wrapping", 8, INT_MIN, kWrap);
    test<8, 8, 32, narrow::s4, void>("s4", 4, 0, kWrap);
    test<8, 8, 32, narrow::u4, void>("u4", 4, -7, kWrap);
    test<8, 8, 128, narrow::b1, void>("xor", 1, 0, kXor);
    test<8, 8, 128, narrow::b1, void>("and", 1, 0, kAnd);
}

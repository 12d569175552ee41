// The rest of the half and bfloat16 API over all 65536 bit patterns, and the 8, 6 and 4-bit
// formats.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_fp8.h>

#include <cstdio>

const int rows = 24;
__managed__ unsigned sums[rows];

// Every NaN maps to one pattern.
__device__ unsigned bits(float x) { return x != x ? 1 : __float_as_uint(x); }
template <class Pair> __device__ unsigned pair_bits(Pair v) {
    return bits(__low2float(v)) * 31 + bits(__high2float(v));
}
__device__ void record(int row, unsigned value) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&sums[row], (value ^ value >> 15) * (2 * i + 1));
}

template <class T> __device__ T with_bits(unsigned short pattern) {
    T value;
    memcpy((void *)&value, &pattern, sizeof value);
    return value;
}

// Whether `got` is the rounded `want`, or the next value on either side.
template <class T> __device__ bool close(T got, float want) {
    const T rounded = T(want);
    if (__hisnan(rounded) || got == rounded) return __hisnan(got) == __hisnan(rounded);
    short a, b;
    memcpy(&a, &got, sizeof a), memcpy(&b, &rounded, sizeof b);
    return abs(a - b) == 1;
}

template <class T, class Pair> __global__ void sixteen_bits(Pair *total) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    const T a = with_bits<T>(i), b = with_bits<T>(i * 40503), c = with_bits<T>(i * 7919 + 1);
    const Pair p(a, b), q(c, i % 4 ? a : b);
    record(0, pair_bits(p + q) + 3 * pair_bits(p - q) + 5 * pair_bits(p * q));
    record(1, bits(a / b));
    record(2, pair_bits(__hadd2_sat(p, q)) + 3 * bits(__hmul_sat(a, c)) +
                  5 * bits(__hfma_sat(a, b, c)));
    record(3, pair_bits(__hfma2_relu(p, q, q)));
    record(4,
           pair_bits(__hmin2(p, q)) + 3 * pair_bits(__hmax2_nan(p, q)) + 5 * bits(__hmax(a, -a)));
    record(5, pair_bits(__hle2(p, q)) + __hgtu2_mask(p, q) + 3 * __hbne2(p, q) + 5 * (p != q));
    record(6, pair_bits(__habs2(p)) + 3 * pair_bits(-q) + 5 * pair_bits(__hisnan2(p)));
    record(7, pair_bits(__hcmadd(p, q, p)));
    record(8, int(a) + 3 * unsigned(a) + 5 * (unsigned char)a + 7 * short(a) + 11 * bool(a));
    record(9, unsigned((long long)a >> 20) + 3 * unsigned((unsigned long long)a >> 40));
    record(10, bits(T(float(a) * (1 + 0x1p-8 + 0x1p-11 * (i % 2) + 0x1p-40))));
    record(11, bits(T(((long long)i << i % 48) + 1)) + 3 * bits(T(i * 65537u)));
    record(12, pair_bits(h2trunc(p)) + 3 * pair_bits(h2ceil(p)));
    record(13, pair_bits(__shfl_xor_sync(~0u, p, 5)) + 3 * bits(__shfl_down_sync(~0u, a, 1, 8)));
    record(14, !close(hsqrt(a), sqrtf(a)) + !close(hexp(a), expf(a)) + !close(hlog(a), logf(a)) +
                   !close(hrcp(a), 1 / float(a)) + !close(htanh(a), tanhf(a)));
    if (i < 100) atomicAdd(total, Pair(T(1), T(-2))), atomicAdd(&total[1].y, T(1));
}

__global__ void few_bits() {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    const float x = __uint_as_float(i << 16 | (i % 3 == 0)), y = x == x ? x : 1;
    record(0, bits(float(__nv_fp8_e4m3(x))) + 3 * bits(float(__nv_fp8_e5m2(x))));
    record(1, __nv_cvt_float_to_fp8(y, __NV_NOSAT, __NV_E4M3) +
                  256 * __nv_cvt_double_to_fp8(y, __NV_NOSAT, __NV_E5M2));
    record(2, __nv_fp8x4_e4m3(make_float4(y, -y, 2 * y, 1)).__x);
    record(3, bits(__half(__nv_cvt_fp8_to_halfraw(i, __NV_E5M2))));
    record(4, __nv_fp8_e8m0(x).__x);
    record(5, bits(float(__nv_fp6_e2m3(x))) + 3 * __nv_fp6_e3m2(x).__x);
    record(6, __nv_fp4x2_e2m1(make_float2(x, 3)).__x + 256 * int(__nv_fp4_e2m1(x)));
}

void show(const char *name, int count) {
    printf("%s: %s\n", name, cudaGetErrorName(cudaDeviceSynchronize()));
    for (int row = 0; row < count; row++) printf("  %d: %08x\n", row, sums[row]), sums[row] = 0;
}

template <class T, class Pair> void test(const char *name) {
    Pair *total;
    cudaMallocManaged(&total, 2 * sizeof(Pair));
    total[0] = total[1] = Pair(T(0), T(7));
    sixteen_bits<T><<<256, 256>>>(total);
    show(name, 15);
    printf("  atomics: %g %g %g %g\n", float(total[0].x), float(total[0].y), float(total[1].x),
           float(total[1].y));
}

int main() {
    test<__half, __half2>("half");
    test<__nv_bfloat16, __nv_bfloat162>("bfloat16");
    few_bits<<<256, 256>>>();
    show("fewer bits", 7);
}

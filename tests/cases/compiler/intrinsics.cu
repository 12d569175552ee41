// The packed, dynamic-programming and cache-hint intrinsics, on edge and random operands.
// The expected output is that of nvcc 13's PTX for this program, run on the CPU device.
// clang-format off
#include <stdio.h>

#define SIGNS(X, name) X(name##s) X(name##u)
#define PACKED(X) \
    X(__vadd) X(__vaddss) X(__vaddus) X(__vsub) X(__vsubss) X(__vsubus) X(__vhaddu) \
    X(__vseteq) X(__vsetne) X(__vcmpeq) X(__vcmpne) \
    SIGNS(X, __vavg) SIGNS(X, __vabsdiff) SIGNS(X, __vmin) SIGNS(X, __vmax) SIGNS(X, __vsad) \
    SIGNS(X, __vsetlt) SIGNS(X, __vsetle) SIGNS(X, __vsetgt) SIGNS(X, __vsetge) \
    SIGNS(X, __vcmplt) SIGNS(X, __vcmple) SIGNS(X, __vcmpgt) SIGNS(X, __vcmpge)
#define BINARY(name) CASE(name, name##2(x, y) * 3 + name##4(x, y))
#define UNARY(name) CASE(name, name##2(x) * 3 + name##4(x))
#define THREE(name) CASE(name, name##_s32(x, y, z) + 3u * name##_u32(x, y, z) + \
    5 * name##_s16x2(x, y, z) + 7 * name##_u16x2(x, y, z) + \
    11u * name##_s32_relu(x, y, z) + 13 * name##_s16x2_relu(x, y, z))
#define PICK(op) CASE(op, __vi##op##_s32_relu(x, y) + 3 * __vi##op##_s16x2_relu(x, y) + \
    5u * __vib##op##_s32(x, y, p) + 7 * __vib##op##_u32(x, y, p + 1) + \
    11 * __vib##op##_s16x2(x, y, p + 2, p + 3) + 13 * __vib##op##_u16x2(x, y, p + 4, p + 5)) \
    CASE(op flags, p[0] + 2 * p[1] + 4 * p[2] + 8 * p[3] + 16 * p[4] + 32 * p[5])
#define ALL \
    PACKED(BINARY) UNARY(__vneg) UNARY(__vnegss) UNARY(__vabs) UNARY(__vabsss) \
    THREE(__vimax3) THREE(__vimin3) THREE(__viaddmax) THREE(__viaddmin) PICK(max) PICK(min) \
    CASE(dp2a, __dp2a_lo(x, y, z) + 3u * __dp2a_hi(int(x), int(y), int(z))) \
    CASE(hints, hinted(scratch + threadIdx.x, make_uint4(x, y, z, ~x)))

__device__ uint4 scratch[256];

__device__ unsigned hinted(uint4 *at, uint4 value) {
    __stcg(at, value);
    __stwt((signed char *)at + 1, -3);
    __stcs((short2 *)at + 1, make_short2(value.z, -7));
    double2 doubles = __ldcv((double2 *)at);
    return __ldcs((signed char *)at + 1) + __ldca((char4 *)at).w + __ldlu((short4 *)at).w +
           __float_as_uint(__ldcg((float2 *)at + 1).y) + __double2hiint(doubles.y);
}

__device__ unsigned operand(unsigned seed) {
    const unsigned long long edges = 0x00017f8081feff55;
    unsigned random = (seed * 2654435761u ^ seed >> 3) * 2246822519u, word = 0;
    for (int i = 0; i < 4; i++) word = word << 8 | (edges >> (random >> (8 + 5 * i) & 7) * 8 & 255);
    return seed % 4 ? word : random;
}

__global__ void evaluate(unsigned *sums) {
    unsigned t = threadIdx.x, x = operand(t), y = operand(t % 9 ? t + 999 : t), z = operand(~t);
    bool p[6];
#define CASE(name, value) atomicAdd(sums++, (value) * (2 * t + 1));
    ALL
#undef CASE
}

int main() {
    unsigned *sums;
    cudaMallocManaged(&sums, 1024);
    cudaMemset(sums, 0, 1024);
    evaluate<<<1, 256>>>(sums);
    cudaDeviceSynchronize();
#define CASE(name, value) printf("%s %08x\n", #name, *sums++);
    ALL
}

/* char1 to double4, and dim3. They have no operators: programs define their own. */
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include "host_defines.h"

/* X(name, element type) for each family, by whether its elements have 64 bits. */
#define __AW_NARROW_VECTORS(X)                                                                     \
    X(char, signed char)                                                                           \
    X(uchar, unsigned char)                                                                        \
    X(short, short)                                                                                \
    X(ushort, unsigned short)                                                                      \
    X(int, int)                                                                                    \
    X(uint, unsigned int)                                                                          \
    X(float, float)
#define __AW_WIDE_VECTORS(X)                                                                       \
    X(long, long)                                                                                  \
    X(ulong, unsigned long)                                                                        \
    X(longlong, long long)                                                                         \
    X(ulonglong, unsigned long long)                                                               \
    X(double, double)

#define __AW_VECTOR4(name, T, alignment)                                                           \
    typedef struct __align__(alignment) name {                                                     \
        T x, y, z, w;                                                                              \
    } name;
#define __AW_VECTORS(name, T)                                                                      \
    typedef struct name##1 { T x; }                                                                \
    name##1;                                                                                       \
    typedef struct __align__(2 * sizeof(T)) name##2 { T x, y; }                                    \
    name##2;                                                                                       \
    typedef struct name##3 { T x, y, z; }                                                          \
    name##3;                                                                                       \
    __AW_VECTOR4(name##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16)
#define __AW_ALIGNED_VECTORS(name, T)                                                              \
    __AW_VECTOR4(name##4_16a, T, 16)                                                               \
    __AW_VECTOR4(name##4_32a, T, 32)

__AW_NARROW_VECTORS(__AW_VECTORS)
__AW_WIDE_VECTORS(__AW_VECTORS)
__AW_WIDE_VECTORS(__AW_ALIGNED_VECTORS)

#undef __AW_VECTOR4
#undef __AW_VECTORS
#undef __AW_ALIGNED_VECTORS

#if defined(__cplusplus) && __cplusplus >= 201103L
#define __AW_CONSTEXPR constexpr
#else
#define __AW_CONSTEXPR
#endif

typedef struct dim3 {
    unsigned int x, y, z;
#ifdef __cplusplus
    __host__ __device__ __AW_INLINE __AW_CONSTEXPR dim3(unsigned int vx = 1, unsigned int vy = 1,
                                                        unsigned int vz = 1)
        : x(vx), y(vy), z(vz) {}
    __host__ __device__ __AW_INLINE __AW_CONSTEXPR dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    __host__ __device__ __AW_INLINE __AW_CONSTEXPR operator uint3() const {
#if __cplusplus >= 201103L
        return uint3{x, y, z};
#else
        uint3 v = {x, y, z};
        return v;
#endif
    }
#endif
} dim3;

#endif

// Surface reads and writes in device code, on surface objects and on surface references.
#ifndef __SURFACE_INDIRECT_FUNCTIONS_H__
#define __SURFACE_INDIRECT_FUNCTIONS_H__

#if defined(__CUDA__) && defined(__clang__)
#pragma clang system_header

#include "host_defines.h"
#include "surface_types.h"

// A value of any type moves as plain bits of its size.
template <int __size> struct __aw_surface_bits {
    static_assert(__size == 4 || __size == 8 || __size == 16,
                  "a surface access has 1, 2, 4, 8 or 16 bytes");
    unsigned __at[__size / 4];
};
template <> struct __aw_surface_bits<2> {
    unsigned short __at[1];
};
template <> struct __aw_surface_bits<1> {
    unsigned short __at[1];
};

#define __AW_LIST(...) __VA_ARGS__

#define __AW_BY_MODE(opcode, operands, ...)                                                        \
    if (__mode == cudaBoundaryModeZero)                                                            \
        __asm__ volatile(opcode ".zero " operands ";" : __VA_ARGS__ : "memory");                   \
    else if (__mode == cudaBoundaryModeClamp)                                                      \
        __asm__ volatile(opcode ".clamp " operands ";" : __VA_ARGS__ : "memory");                  \
    else                                                                                           \
        __asm__ volatile(opcode ".trap " operands ";" : __VA_ARGS__ : "memory")

#define __AW_PLACE [s] "l"(__s), [x] "r"(__x), [y] "r"(__y), [z] "r"(__z)
#define __AW_VALUES_1(constraint) constraint(__v.__at[0])
#define __AW_VALUES_2(constraint) __AW_VALUES_1(constraint), constraint(__v.__at[1])
#define __AW_VALUES_4(constraint)                                                                  \
    __AW_VALUES_2(constraint), constraint(__v.__at[2]), constraint(__v.__at[3])

#define __AW_ACCESS(geometry, coordinates, size, type, values, count, constraint)                  \
    template <class __Handle>                                                                      \
    __device__ __AW_INLINE void __aw_read_##geometry(__aw_surface_bits<size> &__v, __Handle __s,   \
                                                     int __x, int __y, int __z, int __mode) {      \
        __AW_BY_MODE("suld.b." #geometry type, values ", [%[s], " coordinates "]",                 \
                     __AW_VALUES_##count("=" constraint) : __AW_PLACE);                            \
    }                                                                                              \
    template <class __Handle>                                                                      \
    __device__ __AW_INLINE void __aw_write_##geometry(__aw_surface_bits<size> &__v, __Handle __s,  \
                                                      int __x, int __y, int __z, int __mode) {     \
        __AW_BY_MODE("sust.b." #geometry type,                                                     \
                     "[%[s], " coordinates "], " values, : __AW_VALUES_##count(constraint),        \
                     __AW_PLACE);                                                                  \
    }

#define __AW_GEOMETRY(geometry, coordinates)                                                       \
    __AW_ACCESS(geometry, coordinates, 1, ".b8", "{%0}", 1, "h")                                   \
    __AW_ACCESS(geometry, coordinates, 2, ".b16", "{%0}", 1, "h")                                  \
    __AW_ACCESS(geometry, coordinates, 4, ".b32", "{%0}", 1, "r")                                  \
    __AW_ACCESS(geometry, coordinates, 8, ".v2.b32", "{%0, %1}", 2, "r")                           \
    __AW_ACCESS(geometry, coordinates, 16, ".v4.b32", "{%0, %1, %2, %3}", 4, "r")

__AW_GEOMETRY(1d, "{%[x]}")
__AW_GEOMETRY(2d, "{%[x], %[y]}")
__AW_GEOMETRY(3d, "{%[x], %[y], %[z], %[z]}")
__AW_GEOMETRY(a1d, "{%[z], %[x]}")
__AW_GEOMETRY(a2d, "{%[z], %[x], %[y], %[y]}")

#define __AW_MODE cudaSurfaceBoundaryMode __mode = cudaBoundaryModeTrap
#define __AW_FUNCTIONS(Handle, name, geometry, parameters, arguments)                              \
    template <class __T>                                                                           \
    __device__ __AW_INLINE void name##read(__T *__value, __AW_LIST Handle __s,                     \
                                           __AW_LIST parameters, __AW_MODE) {                      \
        __aw_surface_bits<sizeof(__T)> __v;                                                        \
        __aw_read_##geometry(__v, __s, __AW_LIST arguments, __mode);                               \
        __builtin_memcpy((void *)__value, &__v, sizeof(__T));                                      \
    }                                                                                              \
    template <class __T>                                                                           \
    __device__ __AW_INLINE __T name##read(__AW_LIST Handle __s, __AW_LIST parameters, __AW_MODE) { \
        __aw_surface_bits<sizeof(__T)> __v;                                                        \
        __aw_read_##geometry(__v, __s, __AW_LIST arguments, __mode);                               \
        __T __value;                                                                               \
        __builtin_memcpy((void *)&__value, &__v, sizeof(__T));                                     \
        return __value;                                                                            \
    }                                                                                              \
    template <class __T>                                                                           \
    __device__ __AW_INLINE void name##write(__T __value, __AW_LIST Handle __s,                     \
                                            __AW_LIST parameters, __AW_MODE) {                     \
        __aw_surface_bits<sizeof(__T)> __v = {};                                                   \
        __builtin_memcpy(&__v, &__value, sizeof(__T));                                             \
        __aw_write_##geometry(__v, __s, __AW_LIST arguments, __mode);                              \
    }

#ifdef __AW_SURFACE_REFERENCES
#define __AW_SURFACE(type, ...)                                                                    \
    __AW_FUNCTIONS((cudaSurfaceObject_t), surf##type, __VA_ARGS__)                                 \
    __AW_FUNCTIONS((surface<void, cudaSurfaceType##type>), surf##type, __VA_ARGS__)
#else
#define __AW_SURFACE(type, ...) __AW_FUNCTIONS((cudaSurfaceObject_t), surf##type, __VA_ARGS__)
#endif

// x counts bytes. Face f of layer n is 6 * n + f.
__AW_SURFACE(1D, 1d, (int __x), (__x, 0, 0))
__AW_SURFACE(2D, 2d, (int __x, int __y), (__x, __y, 0))
__AW_SURFACE(3D, 3d, (int __x, int __y, int __z), (__x, __y, __z))
__AW_SURFACE(1DLayered, a1d, (int __x, int __layer), (__x, 0, __layer))
__AW_SURFACE(2DLayered, a2d, (int __x, int __y, int __layer), (__x, __y, __layer))
__AW_SURFACE(Cubemap, a2d, (int __x, int __y, int __face), (__x, __y, __face))
__AW_SURFACE(CubemapLayered, a2d, (int __x, int __y, int __face), (__x, __y, __face))

#undef __AW_LIST
#undef __AW_BY_MODE
#undef __AW_PLACE
#undef __AW_VALUES_1
#undef __AW_VALUES_2
#undef __AW_VALUES_4
#undef __AW_ACCESS
#undef __AW_GEOMETRY
#undef __AW_MODE
#undef __AW_FUNCTIONS
#undef __AW_SURFACE

#endif
#endif

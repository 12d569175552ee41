// Texture fetches in device code, from texture objects and from texture references.
#ifndef __TEXTURE_INDIRECT_FUNCTIONS_H__
#define __TEXTURE_INDIRECT_FUNCTIONS_H__

#if defined(__CUDA__) && defined(__clang__)
#pragma clang system_header

#include "host_defines.h"
#include "texture_types.h"
#include "vector_types.h"

namespace __aw_texture {

template <class __T, class = void> struct __channels {
    typedef __T __scalar;
    typedef float __as_floats;
    enum { __count = 1 };
};

template <int> struct __floats;
template <> struct __floats<1> {
    typedef float1 __type;
};
template <> struct __floats<2> {
    typedef float2 __type;
};
template <> struct __floats<4> {
    typedef float4 __type;
};

template <class __T> struct __channels<__T, decltype(void(__T::x))> {
    typedef decltype(__T::x) __scalar;
    enum { __count = sizeof(__T) / sizeof(__scalar) };
    typedef typename __floats<__count>::__type __as_floats;
};

// What a reference to texels of type T gives.
template <class __T, cudaTextureReadMode> struct __read_as {
    typedef __T __type;
};
template <class __T> struct __read_as<__T, cudaReadModeNormalizedFloat> {
    typedef typename __channels<__T>::__as_floats __type;
};

// Declared only for their types: what a gather of one channel gives.
__host__ __device__ char4 __four(char);
__host__ __device__ char4 __four(signed char);
__host__ __device__ uchar4 __four(unsigned char);
__host__ __device__ short4 __four(short);
__host__ __device__ ushort4 __four(unsigned short);
__host__ __device__ int4 __four(int);
__host__ __device__ uint4 __four(unsigned);
__host__ __device__ float4 __four(float);
template <class __T, cudaTextureReadMode __mode>
using __gathered =
    decltype(__four(typename __channels<typename __read_as<__T, __mode>::__type>::__scalar()));

// The hardware gives the same 32 bits whatever type is asked for, so every fetch asks for floats.
template <class __S> __device__ __AW_INLINE void __convert(__S &__to, float __bits) {
    static_assert(sizeof(__S) <= 4,
                  "a texture's channels have at most 32 bits; fetch a double as int2");
    __to = __S(__builtin_bit_cast(int, __bits));
}
__device__ __AW_INLINE void __convert(float &__to, float __bits) { __to = __bits; }

template <class __T> __device__ __AW_INLINE __T __texel(float4 __raw) {
    const int __last = __channels<__T>::__count - 1;
    __T __texel;
    auto __parts = reinterpret_cast<typename __channels<__T>::__scalar *>(&__texel);
    __convert(__parts[0], __raw.x);
    if (__last > 0) __convert(__parts[1 & __last], __raw.y);
    if (__last > 1) __convert(__parts[2 & __last], __raw.z);
    if (__last > 2) __convert(__parts[3 & __last], __raw.w);
    return __texel;
}

} // namespace __aw_texture

#define __AW_LIST(...) __VA_ARGS__
#define __AW_TEXEL "=f"(__r.x), "=f"(__r.y), "=f"(__r.z), "=f"(__r.w)

// The instruction, as __aw_NAME. `place` is the rest of its operands after the texture.
#define __AW_INSTRUCTION(name, opcode, place, parameters, inputs)                                  \
    template <class __Handle>                                                                      \
    __device__ __AW_INLINE float4 __aw_##name(__Handle __t, __AW_LIST parameters) {                \
        float4 __r;                                                                                \
        __asm__(opcode " {%0, %1, %2, %3}, [%[t], " place ";"                                      \
                : __AW_TEXEL                                                                       \
                : [t] "l"(__t), __AW_LIST inputs);                                                 \
        return __r;                                                                                \
    }                                                                                              \
    template <class __Handle>                                                                      \
    __device__ __AW_INLINE float4 __aw_##name(__Handle __t, __AW_LIST parameters,                  \
                                              bool *__resident) {                                  \
        float4 __r;                                                                                \
        unsigned __flag;                                                                           \
        __asm__("{ .reg .pred resident; " opcode " {%0, %1, %2, %3}|resident, [%[t], " place       \
                "; selp.u32 %4, 1, 0, resident; }"                                                 \
                : __AW_TEXEL, "=r"(__flag)                                                         \
                : [t] "l"(__t), __AW_LIST inputs);                                                 \
        *__resident = __flag;                                                                      \
        return __r;                                                                                \
    }

#define __AW_FROM_OBJECT(name, parameters, arguments)                                              \
    template <class __T>                                                                           \
    __device__ __AW_INLINE __T name(cudaTextureObject_t __t, __AW_LIST parameters) {               \
        return __aw_texture::__texel<__T>(__aw_##name(__t, __AW_LIST arguments));                  \
    }                                                                                              \
    template <class __T>                                                                           \
    __device__ __AW_INLINE void name(__T *__result, cudaTextureObject_t __t,                       \
                                     __AW_LIST parameters) {                                       \
        *__result = __aw_texture::__texel<__T>(__aw_##name(__t, __AW_LIST arguments));             \
    }

#ifdef __AW_TEXTURE_REFERENCES
#define __AW_FROM_REFERENCE(name, type, Result, parameters, arguments)                             \
    template <class __T, cudaTextureReadMode __mode>                                               \
    __device__ __AW_INLINE __AW_LIST Result name(texture<__T, cudaTextureType##type, __mode> __t,  \
                                                 __AW_LIST parameters) {                           \
        return __aw_texture::__texel<__AW_LIST Result>(__aw_##name(__t, __AW_LIST arguments));     \
    }
#else
#define __AW_FROM_REFERENCE(...)
#endif

#define __AW_FETCH(name, type, opcode, place, parameters, arguments, inputs)                       \
    __AW_INSTRUCTION(name, opcode, place, parameters, inputs)                                      \
    __AW_FROM_OBJECT(name, parameters, arguments)                                                  \
    __AW_FROM_OBJECT(name, (__AW_LIST parameters, bool *__resident),                               \
                     (__AW_LIST arguments, __resident))                                            \
    __AW_FROM_REFERENCE(name, type, (typename __aw_texture::__read_as<__T, __mode>::__type),       \
                        parameters, arguments)

// A geometry's three fetches: from the first level, from a given one, and by gradients.
#define __AW_GEOMETRY(name, type, geometry, coordinates, parameters, arguments, inputs, Gradient,  \
                      gradients, gradient_inputs)                                                  \
    __AW_FETCH(name, type, "tex." geometry ".v4.f32.f32", coordinates "]", parameters, arguments,  \
               inputs)                                                                             \
    __AW_FETCH(name##Lod, type, "tex.level." geometry ".v4.f32.f32", coordinates "], %[level]",    \
               (__AW_LIST parameters, float __level), (__AW_LIST arguments, __level),              \
               (__AW_LIST inputs, [level] "f"(__level)))                                           \
    __AW_FETCH(name##Grad, type, "tex.grad." geometry ".v4.f32.f32", coordinates "], " gradients,  \
               (__AW_LIST parameters, Gradient __dx, Gradient __dy),                               \
               (__AW_LIST arguments, __dx, __dy), (__AW_LIST inputs, __AW_LIST gradient_inputs))

#define __AW_LINE(...)                                                                             \
    __AW_GEOMETRY(__VA_ARGS__, float, "{%[a]}, {%[d]}", ([a] "f"(__dx), [d] "f"(__dy)))
#define __AW_PLANE(...)                                                                            \
    __AW_GEOMETRY(__VA_ARGS__, float2, "{%[a], %[b]}, {%[d], %[e]}",                               \
                  ([a] "f"(__dx.x), [b] "f"(__dx.y), [d] "f"(__dy.x), [e] "f"(__dy.y)))
#define __AW_SPACE(...)                                                                            \
    __AW_GEOMETRY(__VA_ARGS__, float4, "{%[a], %[b], %[c], %[c]}, {%[d], %[e], %[f], %[f]}",       \
                  ([a] "f"(__dx.x), [b] "f"(__dx.y), [c] "f"(__dx.z), [d] "f"(__dy.x),             \
                   [e] "f"(__dy.y), [f] "f"(__dy.z)))

#define __AW_AT_X [x] "f"(__x)
#define __AW_AT_XY __AW_AT_X, [y] "f"(__y)
#define __AW_AT_XYZ __AW_AT_XY, [z] "f"(__z)
#define __AW_AT_LAYER [layer] "r"(__layer)

__AW_FETCH(tex1Dfetch, 1D, "tex.1d.v4.f32.s32", "{%[x]}]", (int __x), (__x), ([x] "r"(__x)))
__AW_LINE(tex1D, 1D, "1d", "{%[x]}", (float __x), (__x), (__AW_AT_X))
__AW_LINE(tex1DLayered, 1DLayered, "a1d", "{%[layer], %[x]}", (float __x, int __layer),
          (__x, __layer), (__AW_AT_X, __AW_AT_LAYER))
__AW_PLANE(tex2D, 2D, "2d", "{%[x], %[y]}", (float __x, float __y), (__x, __y), (__AW_AT_XY))
__AW_PLANE(tex2DLayered, 2DLayered, "a2d", "{%[layer], %[x], %[y], %[y]}",
           (float __x, float __y, int __layer), (__x, __y, __layer), (__AW_AT_XY, __AW_AT_LAYER))
__AW_SPACE(tex3D, 3D, "3d", "{%[x], %[y], %[z], %[z]}", (float __x, float __y, float __z),
           (__x, __y, __z), (__AW_AT_XYZ))
__AW_SPACE(texCubemap, Cubemap, "cube", "{%[x], %[y], %[z], %[z]}",
           (float __x, float __y, float __z), (__x, __y, __z), (__AW_AT_XYZ))
__AW_SPACE(texCubemapLayered, CubemapLayered, "acube", "{%[layer], %[x], %[y], %[z]}",
           (float __x, float __y, float __z, int __layer), (__x, __y, __z, __layer),
           (__AW_AT_XYZ, __AW_AT_LAYER))

#define __AW_GATHER(channel)                                                                       \
    __AW_INSTRUCTION(gather_##channel, "tld4." #channel ".2d.v4.f32.f32", "{%[x], %[y]}]",         \
                     (float __x, float __y), (__AW_AT_XY))
__AW_GATHER(r)
__AW_GATHER(g)
__AW_GATHER(b)
__AW_GATHER(a)

template <class __Handle, class... __Rest>
__device__ __AW_INLINE float4 __aw_tex2Dgather(__Handle __t, int __channel, __Rest... __rest) {
    return __channel == 1   ? __aw_gather_g(__t, __rest...)
           : __channel == 2 ? __aw_gather_b(__t, __rest...)
           : __channel == 3 ? __aw_gather_a(__t, __rest...)
                            : __aw_gather_r(__t, __rest...);
}

__AW_FROM_OBJECT(tex2Dgather, (float __x, float __y, int __channel = 0), (__channel, __x, __y))
__AW_FROM_OBJECT(tex2Dgather, (float __x, float __y, bool *__resident, int __channel = 0),
                 (__channel, __x, __y, __resident))
__AW_FROM_REFERENCE(tex2Dgather, 2D, (__aw_texture::__gathered<__T, __mode>),
                    (float __x, float __y, int __channel = 0), (__channel, __x, __y))

#undef __AW_LIST
#undef __AW_TEXEL
#undef __AW_INSTRUCTION
#undef __AW_FROM_OBJECT
#undef __AW_FROM_REFERENCE
#undef __AW_FETCH
#undef __AW_GEOMETRY
#undef __AW_LINE
#undef __AW_PLANE
#undef __AW_SPACE
#undef __AW_AT_X
#undef __AW_AT_XY
#undef __AW_AT_XYZ
#undef __AW_AT_LAYER
#undef __AW_GATHER

#endif
#endif

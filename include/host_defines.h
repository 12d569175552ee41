/* CUDA's declaration specifiers. Outside CUDA source most of them mean nothing. */
#ifndef __HOST_DEFINES_H__
#define __HOST_DEFINES_H__

#if defined(__CUDA__) && defined(__clang__)
#define __location__(space) __attribute__((space))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
/* clang has no managed variables: the compiler finds them by this mark and moves them itself. */
#define __managed__ __attribute__((device, section("anywarp.managed")))
#if __has_attribute(grid_constant)
#define __grid_constant__ __attribute__((grid_constant))
#endif
#if __has_attribute(cluster_dims)
#define __cluster_dims__(...) __attribute__((cluster_dims(__VA_ARGS__)))
#endif
#else
#define __location__(space)
#define __launch_bounds__(...)
#define __managed__
#endif

#ifndef __grid_constant__
#define __grid_constant__
#endif
#ifndef __host__
#define __host__ __location__(host)
#endif
#ifndef __device__
#define __device__ __location__(device)
#endif
#ifndef __global__
#define __global__ __location__(global)
#endif
#ifndef __shared__
#define __shared__ __location__(shared)
#endif
#ifndef __constant__
#define __constant__ __location__(constant)
#endif
#ifndef __forceinline__
#define __forceinline__ __inline__ __attribute__((always_inline))
#endif
#ifndef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif

/* __noinline__ is a keyword of clang's CUDA. As a macro it would break libstdc++'s attributes. */
#define __inline_hint__
#define __maxnreg__(count)
#define __builtin_align__(bytes) __align__(bytes)
#define __no_return__ __attribute__((noreturn))
#define __annotate__(attribute) __attribute__((attribute))
#define __device_builtin__
#define __cudart_builtin__
#define __device_builtin_texture_type__ __location__(device_builtin_texture_type)
#define __device_builtin_surface_type__ __location__(device_builtin_surface_type)

#define CUDARTAPI
#define CUDARTAPI_CDECL

/* For our own wrappers. Having no debug information, they leave reports on the user's line. */
#if defined(__CUDA__) && defined(__clang__)
#define __AW_INLINE __inline__ __attribute__((always_inline, nodebug))
#else
#define __AW_INLINE __inline__
#endif

/* A device intrinsic. It is a template so that a program's own function of the same name and type,
 * such as the customary atomicAdd for double, takes its place instead of clashing with it. */
#define __AW_INTRINSIC template <int = 0> __device__ __AW_INLINE

#endif

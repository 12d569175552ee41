/* make_char1 to make_double4. */
#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

#define __AW_MAKER(name, parameters, ...)                                                          \
    static __host__ __device__ __AW_INLINE name make_##name parameters {                           \
        name made = {__VA_ARGS__};                                                                 \
        return made;                                                                               \
    }
#define __AW_MAKER4(name, T) __AW_MAKER(name, (T x, T y, T z, T w), x, y, z, w)
#define __AW_MAKERS(name, T)                                                                       \
    __AW_MAKER(name##1, (T x), x)                                                                  \
    __AW_MAKER(name##2, (T x, T y), x, y)                                                          \
    __AW_MAKER(name##3, (T x, T y, T z), x, y, z)                                                  \
    __AW_MAKER4(name##4, T)
#define __AW_ALIGNED_MAKERS(name, T) __AW_MAKER4(name##4_16a, T) __AW_MAKER4(name##4_32a, T)

__AW_NARROW_VECTORS(__AW_MAKERS)
__AW_WIDE_VECTORS(__AW_MAKERS)
__AW_WIDE_VECTORS(__AW_ALIGNED_MAKERS)

#undef __AW_MAKER
#undef __AW_MAKER4
#undef __AW_MAKERS
#undef __AW_ALIGNED_MAKERS

#endif

// half and bfloat16 have the same API but for their names, so it is written once. Their headers
// describe the type in these macros and then include this file:
//
//   __AW_NAMED(before, after)   pastes the type's name into a function's
//   __AW_TYPE, __AW_PAIR, __AW_RAW, __AW_PAIR_RAW
//   __AW_BROADCAST              the function that makes a pair of one value
//   __AW_FORMAT, __AW_PTX       its struct in encoding.h, and its name in PTX
//   __AW_FMA_ARCH, __AW_ADD_ARCH, __AW_ATOMIC_ARCH   the first GPUs with those instructions
//   __AW_CONVERSIONS, __AW_SINGLE_OPERATORS, __AW_PAIR_OPERATORS   0 if the program declines them

#include <anywarp/narrow/encoding.h>
#include <vector_types.h>

#define __AW_BITS(x) __AW_NAMED(__, _as_ushort)(x)
#define __AW_OF_BITS(bits) __AW_NAMED(__ushort_as_, )((unsigned short)(bits))
#define __AW_WIDEN(x) __AW_NAMED(__, 2float)(x)
#define __AW_ROUND(x) __AW_NAMED(__float2, _rn)(x)

#include <anywarp/narrow/types.h>

#include <anywarp/narrow/arithmetic.h>
#if defined(__CUDA__) && defined(__clang__)
#include <anywarp/narrow/device.h>
#endif

#undef __AW_NAMED
#undef __AW_TYPE
#undef __AW_PAIR
#undef __AW_RAW
#undef __AW_PAIR_RAW
#undef __AW_BROADCAST
#undef __AW_FORMAT
#undef __AW_PTX
#undef __AW_FMA_ARCH
#undef __AW_ADD_ARCH
#undef __AW_ATOMIC_ARCH
#undef __AW_CONVERSIONS
#undef __AW_SINGLE_OPERATORS
#undef __AW_PAIR_OPERATORS

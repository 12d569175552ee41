// Loads and stores with cache hints, and the state spaces of addresses.
#pragma once

#include <stddef.h>

#include "../vector_types.h"

#define __AW_SPACE(Name, name, test, number)                                                       \
    __AW_INTRINSIC unsigned __is##Name(const void *address) { return test(address); }              \
    __AW_INTRINSIC size_t __cvta_generic_to_##name(const void *address) {                          \
        return (size_t)(const __attribute__((address_space(number))) void *)address;               \
    }                                                                                              \
    __AW_INTRINSIC void *__cvta_##name##_to_generic(size_t offset) {                               \
        return (void *)(__attribute__((address_space(number))) void *)offset;                      \
    }
__AW_SPACE(Global, global, __nvvm_isspacep_global, 1)
__AW_SPACE(Shared, shared, __nvvm_isspacep_shared, 3)
__AW_SPACE(Constant, constant, __nvvm_isspacep_const, 4)
__AW_SPACE(Local, local, __nvvm_isspacep_local, 5)
#undef __AW_SPACE

__AW_INTRINSIC unsigned __isGridConstant(const void *address) {
    unsigned result;
    asm("{ .reg .pred p; isspacep.param p, %1; selp.u32 %0, 1, 0, p; }"
        : "=r"(result)
        : "l"(address));
    return result;
}
__AW_INTRINSIC unsigned __nvvm_get_smem_pointer(void *address) {
    return __cvta_generic_to_shared(address);
}

namespace __anywarp {

// A value travels as the bits of a carrier: an unsigned integer, or one of these.
typedef unsigned Words2 __attribute__((ext_vector_type(2)));
typedef unsigned Words4 __attribute__((ext_vector_type(4)));
typedef unsigned long long Longs2 __attribute__((ext_vector_type(2)));

#define __AW_READ_ONLY(Carrier, builtin)                                                           \
    __AW_INTRINSIC Carrier load_read_only(const Carrier *from) { return builtin(from); }
__AW_READ_ONLY(unsigned char, __nvvm_ldg_uc)
__AW_READ_ONLY(unsigned short, __nvvm_ldg_us)
__AW_READ_ONLY(unsigned, __nvvm_ldg_ui)
__AW_READ_ONLY(unsigned long long, __nvvm_ldg_ull)
__AW_READ_ONLY(Words2, __nvvm_ldg_ui2)
__AW_READ_ONLY(Words4, __nvvm_ldg_ui4)
__AW_READ_ONLY(Longs2, __nvvm_ldg_ull2)
#undef __AW_READ_ONLY

// For each carrier, X(the carrier, its C type in registers, its PTX type, the text of its operand,
// that of the address, its list of operands, their constraint, ...).
#define __AW_ONE(c) c(value)
#define __AW_TWO(c) c(value.x), c(value.y)
#define __AW_FOUR(c) c(value.x), c(value.y), c(value.z), c(value.w)
#define __AW_CARRIERS(X, ...)                                                                      \
    X(unsigned char, unsigned short, ".u8", "%0", "%1", __AW_ONE, "h", __VA_ARGS__)                \
    X(unsigned short, unsigned short, ".b16", "%0", "%1", __AW_ONE, "h", __VA_ARGS__)              \
    X(unsigned, unsigned, ".b32", "%0", "%1", __AW_ONE, "r", __VA_ARGS__)                          \
    X(unsigned long long, unsigned long long, ".b64", "%0", "%1", __AW_ONE, "l", __VA_ARGS__)      \
    X(Words2, Words2, ".v2.b32", "{%0, %1}", "%2", __AW_TWO, "r", __VA_ARGS__)                     \
    X(Words4, Words4, ".v4.b32", "{%0, %1, %2, %3}", "%4", __AW_FOUR, "r", __VA_ARGS__)            \
    X(Longs2, Longs2, ".v2.b64", "{%0, %1}", "%2", __AW_TWO, "l", __VA_ARGS__)
#define __AW_LOAD(Carrier, Held, type, registers, address, operands, constraint, hint)             \
    __AW_INTRINSIC Carrier load_##hint(const Carrier *from) {                                      \
        Held value;                                                                                \
        asm volatile("ld.global." #hint type " " registers ", [" address "];"                      \
                     : operands("=" constraint)                                                    \
                     : "l"(from)                                                                   \
                     : "memory");                                                                  \
        return value;                                                                              \
    }
#define __AW_STORE(Carrier, Held, type, registers, address, operands, constraint, hint)            \
    __AW_INTRINSIC void store_##hint(Carrier *to, Held value) {                                    \
        asm volatile("st.global." #hint type " [" address "], " registers ";"                      \
                     :                                                                             \
                     : operands(constraint), "l"(to)                                               \
                     : "memory");                                                                  \
    }

// Has members only for the types that have cache hints.
template <class T> struct Hinted {};

} // namespace __anywarp

// __ldg is overloaded type by type, since programs add a template of that name for other types.
#define __AW_HINTED(T, Bits)                                                                       \
    template <> struct __anywarp::Hinted<T> {                                                      \
        typedef T Value;                                                                           \
        typedef Bits Carrier;                                                                      \
    };                                                                                             \
    __AW_INTRINSIC T __ldg(const T *from) {                                                        \
        return __builtin_bit_cast(T, __anywarp::load_read_only((const Bits *)from));               \
    }
#define __AW_HINTED_PAIR(A, B, Bits) __AW_HINTED(A, Bits) __AW_HINTED(B, Bits)
__AW_HINTED(char, unsigned char)
__AW_HINTED_PAIR(signed char, unsigned char, unsigned char)
__AW_HINTED_PAIR(short, unsigned short, unsigned short)
__AW_HINTED_PAIR(int, unsigned, unsigned)
__AW_HINTED_PAIR(long, unsigned long, unsigned long long)
__AW_HINTED_PAIR(long long, unsigned long long, unsigned long long)
__AW_HINTED_PAIR(char2, uchar2, unsigned short)
__AW_HINTED_PAIR(char4, uchar4, unsigned)
__AW_HINTED_PAIR(short2, ushort2, unsigned)
__AW_HINTED_PAIR(short4, ushort4, __anywarp::Words2)
__AW_HINTED_PAIR(int2, uint2, __anywarp::Words2)
__AW_HINTED_PAIR(int4, uint4, __anywarp::Words4)
__AW_HINTED_PAIR(long2, ulong2, __anywarp::Longs2)
__AW_HINTED_PAIR(longlong2, ulonglong2, __anywarp::Longs2)
__AW_HINTED(float, unsigned)
__AW_HINTED(float2, __anywarp::Words2)
__AW_HINTED(float4, __anywarp::Words4)
__AW_HINTED(double, unsigned long long)
__AW_HINTED(double2, __anywarp::Longs2)

#define __AW_HINTED_LOAD(hint)                                                                     \
    namespace __anywarp {                                                                          \
    __AW_CARRIERS(__AW_LOAD, hint)                                                                 \
    }                                                                                              \
    template <class T, class Carrier = typename __anywarp::Hinted<T>::Carrier>                     \
    __device__ __AW_INLINE T __ld##hint(const T *from) {                                           \
        return __builtin_bit_cast(T, __anywarp::load_##hint((const Carrier *)from));               \
    }
#define __AW_HINTED_STORE(hint)                                                                    \
    namespace __anywarp {                                                                          \
    __AW_CARRIERS(__AW_STORE, hint)                                                                \
    }                                                                                              \
    template <class T, class Carrier = typename __anywarp::Hinted<T>::Carrier>                     \
    __device__ __AW_INLINE void __st##hint(T *to, typename __anywarp::Hinted<T>::Value value) {    \
        __anywarp::store_##hint((Carrier *)to, __builtin_bit_cast(Carrier, value));                \
    }
__AW_HINTED_LOAD(ca)
__AW_HINTED_LOAD(cg)
__AW_HINTED_LOAD(cs)
__AW_HINTED_LOAD(cv)
__AW_HINTED_LOAD(lu)
__AW_HINTED_STORE(wb)
__AW_HINTED_STORE(cg)
__AW_HINTED_STORE(cs)
__AW_HINTED_STORE(wt)

#undef __AW_ONE
#undef __AW_TWO
#undef __AW_FOUR
#undef __AW_CARRIERS
#undef __AW_LOAD
#undef __AW_STORE
#undef __AW_HINTED
#undef __AW_HINTED_PAIR
#undef __AW_HINTED_LOAD
#undef __AW_HINTED_STORE

// Atomic read-modify-write functions. None of them orders other accesses.
//
// The plain ones are clang's own atomics, so that LLVM can work out the state space. Those have no
// scopes, so the _block and _system ones are inline PTX.
#pragma once

#include "../vector_types.h"

#define __AW_SCOPED(name, T, constraint, scope, operation)                                         \
    __AW_INTRINSIC T name(T *address, T value) {                                                   \
        asm volatile("atom." scope "." operation " %0, [%1], %2;"                                  \
                     : "=" constraint(value)                                                       \
                     : "l"(address), constraint(value)                                             \
                     : "memory");                                                                  \
        return value;                                                                              \
    }
#define __AW_ATOMIC(name, T, constraint, operation, ...)                                           \
    __AW_INTRINSIC T name(T *address, T value) { return __VA_ARGS__; }                             \
    __AW_SCOPED(name##_block, T, constraint, "cta", operation)                                     \
    __AW_SCOPED(name##_system, T, constraint, "sys", operation)
#define __AW_FETCH(name, builtin, T, constraint, operation)                                        \
    __AW_ATOMIC(name, T, constraint, operation, builtin(address, value, __ATOMIC_RELAXED))
// `s` and `u` are the type letters that PTX wants for signed and unsigned operands.
#define __AW_FETCH_INTEGERS(name, builtin, operation, s, u)                                        \
    __AW_FETCH(name, builtin, int, "r", operation "." s "32")                                      \
    __AW_FETCH(name, builtin, unsigned, "r", operation "." u "32")                                 \
    __AW_FETCH(name, builtin, unsigned long long, "l", operation "." u "64")

__AW_FETCH_INTEGERS(atomicAdd, __atomic_fetch_add, "add", "s", "u")
__AW_FETCH_INTEGERS(atomicMin, __atomic_fetch_min, "min", "s", "u")
__AW_FETCH_INTEGERS(atomicMax, __atomic_fetch_max, "max", "s", "u")
__AW_FETCH_INTEGERS(atomicAnd, __atomic_fetch_and, "and", "b", "b")
__AW_FETCH_INTEGERS(atomicOr, __atomic_fetch_or, "or", "b", "b")
__AW_FETCH_INTEGERS(atomicXor, __atomic_fetch_xor, "xor", "b", "b")
__AW_FETCH(atomicMin, __atomic_fetch_min, long long, "l", "min.s64")
__AW_FETCH(atomicMax, __atomic_fetch_max, long long, "l", "max.s64")
__AW_FETCH(atomicAnd, __atomic_fetch_and, long long, "l", "and.b64")
__AW_FETCH(atomicOr, __atomic_fetch_or, long long, "l", "or.b64")
__AW_FETCH(atomicXor, __atomic_fetch_xor, long long, "l", "xor.b64")
__AW_FETCH(atomicAdd, __atomic_fetch_add, float, "f", "add.f32")
__AW_FETCH(atomicAdd, __atomic_fetch_add, double, "d", "add.f64")
__AW_ATOMIC(atomicInc, unsigned, "r", "inc.u32", __nvvm_atom_inc_gen_ui(address, value))
__AW_ATOMIC(atomicDec, unsigned, "r", "dec.u32", __nvvm_atom_dec_gen_ui(address, value))

namespace __anywarp {

// Programs build locks from exchanges with no fence, so the compiler must move nothing across one.
struct CompilerBarrier {
    __device__ __AW_INLINE CompilerBarrier() { asm volatile("" : : : "memory"); }
    __device__ __AW_INLINE ~CompilerBarrier() { asm volatile("" : : : "memory"); }
};

template <class T> __device__ __AW_INLINE T exchange(T *address, T value) {
    CompilerBarrier barrier;
    __atomic_exchange(address, &value, &value, __ATOMIC_RELAXED);
    return value;
}

} // namespace __anywarp

__AW_ATOMIC(atomicExch, int, "r", "exch.b32", __anywarp::exchange(address, value))
__AW_ATOMIC(atomicExch, unsigned, "r", "exch.b32", __anywarp::exchange(address, value))
__AW_ATOMIC(atomicExch, float, "f", "exch.b32", __anywarp::exchange(address, value))
__AW_ATOMIC(atomicExch, unsigned long long, "l", "exch.b64", __anywarp::exchange(address, value))

#define __AW_CAS_IN_PTX(name, T, constraint, instruction)                                          \
    __AW_INTRINSIC T name(T *address, T expected, T value) {                                       \
        asm volatile(instruction " %0, [%1], %2, %3;"                                              \
                     : "=" constraint(value)                                                       \
                     : "l"(address), constraint(expected), constraint(value)                       \
                     : "memory");                                                                  \
        return value;                                                                              \
    }
#define __AW_CAS(T, constraint, type)                                                              \
    __AW_INTRINSIC T atomicCAS(T *address, T expected, T value) {                                  \
        __anywarp::CompilerBarrier barrier;                                                        \
        __atomic_compare_exchange_n(address, &expected, value, false, __ATOMIC_RELAXED,            \
                                    __ATOMIC_RELAXED);                                             \
        return expected;                                                                           \
    }                                                                                              \
    __AW_CAS_IN_PTX(atomicCAS_block, T, constraint, "atom.cta.cas." type)                          \
    __AW_CAS_IN_PTX(atomicCAS_system, T, constraint, "atom.sys.cas." type)
__AW_CAS(int, "r", "b32")
__AW_CAS(unsigned, "r", "b32")
__AW_CAS(unsigned long long, "l", "b64")
__AW_CAS_IN_PTX(atomicCAS, unsigned short, "h", "atom.cas.b16")

// Those made of others. A vector is atomic element by element.
#define __AW_DERIVED(scope)                                                                        \
    __AW_INTRINSIC unsigned atomicSub##scope(unsigned *address, unsigned value) {                  \
        return atomicAdd##scope(address, -value);                                                  \
    }                                                                                              \
    __AW_INTRINSIC int atomicSub##scope(int *address, int value) {                                 \
        return atomicAdd##scope(address, (int)-(unsigned)value);                                   \
    }                                                                                              \
    __AW_INTRINSIC float2 atomicAdd##scope(float2 *address, float2 value) {                        \
        return {atomicAdd##scope(&address->x, value.x), atomicAdd##scope(&address->y, value.y)};   \
    }                                                                                              \
    __AW_INTRINSIC float4 atomicAdd##scope(float4 *address, float4 value) {                        \
        return {atomicAdd##scope(&address->x, value.x), atomicAdd##scope(&address->y, value.y),    \
                atomicAdd##scope(&address->z, value.z), atomicAdd##scope(&address->w, value.w)};   \
    }
__AW_DERIVED()
__AW_DERIVED(_block)
__AW_DERIVED(_system)

#undef __AW_SCOPED
#undef __AW_ATOMIC
#undef __AW_FETCH
#undef __AW_FETCH_INTEGERS
#undef __AW_CAS_IN_PTX
#undef __AW_CAS
#undef __AW_DERIVED

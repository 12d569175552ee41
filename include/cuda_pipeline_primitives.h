// Copies from global to shared memory in the background. Before sm_80 they finish at once.
#ifndef _CUDA_PIPELINE_PRIMITIVES_H_
#define _CUDA_PIPELINE_PRIMITIVES_H_

#if defined(__CUDA__) && defined(__clang__)
#pragma clang system_header
#include <cuda_awbarrier_primitives.h>

namespace __aw_pipeline {

template <size_t _Bytes> __device__ __AW_INLINE void copy_now(void *to, const void *from) {
    __builtin_memcpy(__builtin_assume_aligned(to, _Bytes), __builtin_assume_aligned(from, _Bytes),
                     _Bytes);
}

// The last `zeros` bytes are not read, but set to zero.
template <size_t _Bytes>
__device__ __AW_INLINE void copy(void *to, const void *from, size_t zeros) {
#if __CUDA_ARCH__ >= 800
    const unsigned shared = __cvta_generic_to_shared(to), read = _Bytes - zeros;
    const size_t global = __cvta_generic_to_global(from);
#define __AW_COPY(cache)                                                                           \
    asm volatile("cp.async." cache ".shared.global [%0], [%1], %2, %3;"                            \
                 :                                                                                 \
                 : "r"(shared), "l"(global), "n"(_Bytes), "r"(read)                                \
                 : "memory")
    if (_Bytes == 16)
        __AW_COPY("cg");
    else
        __AW_COPY("ca");
#undef __AW_COPY
#else
    if (zeros == 0) return copy_now<_Bytes>(to, from);
    for (size_t i = 0; i < _Bytes; i++)
        ((char *)to)[i] = i < _Bytes - zeros ? ((const char *)from)[i] : 0;
#endif
}

// The instruction takes only a constant. Waiting for more than was asked is harmless.
template <unsigned _Pending> __device__ __AW_INLINE void wait(size_t pending) {
#if __CUDA_ARCH__ >= 800
    if constexpr (_Pending > 0)
        if (pending < _Pending) return wait<_Pending - 1>(pending);
    asm volatile("cp.async.wait_group %0;" : : "n"(_Pending) : "memory");
#endif
}

} // namespace __aw_pipeline

// The size, which is also the alignment, is 4, 8 or 16.
__AW_INTRINSIC void __pipeline_memcpy_async(void *to, const void *from, size_t size,
                                            size_t zeros = 0) {
    if (size == 16)
        __aw_pipeline::copy<16>(to, from, zeros);
    else if (size == 8)
        __aw_pipeline::copy<8>(to, from, zeros);
    else if (size == 4)
        __aw_pipeline::copy<4>(to, from, zeros);
    else
        __trap();
}

__AW_INTRINSIC void __pipeline_commit() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;" : : : "memory");
#endif
}

__AW_INTRINSIC void __pipeline_wait_prior(size_t pending) { __aw_pipeline::wait<8>(pending); }

__AW_INTRINSIC void __pipeline_arrive_on(__mbarrier_t *barrier) {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.mbarrier.arrive.b64 [%0];" : : "l"(barrier) : "memory");
#endif
}
#endif

#endif

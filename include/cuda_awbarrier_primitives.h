// Barriers in shared memory whose arrival and wait are separate. They need sm_80.
#ifndef _CUDA_AWBARRIER_PRIMITIVES_H_
#define _CUDA_AWBARRIER_PRIMITIVES_H_

#if defined(__CUDA__) && defined(__clang__)
#pragma clang system_header
#include <device_functions.h>

typedef __UINT64_TYPE__ __mbarrier_t, __mbarrier_token_t;

template <int = 0> __host__ __device__ __AW_INLINE unsigned __mbarrier_maximum_count() {
    return (1 << 20) - 1;
}
__AW_INTRINSIC void __mbarrier_init(__mbarrier_t *barrier, unsigned count) {
    asm volatile("mbarrier.init.b64 [%0], %1;" : : "l"(barrier), "r"(count) : "memory");
}
__AW_INTRINSIC void __mbarrier_inval(__mbarrier_t *barrier) {
    asm volatile("mbarrier.inval.b64 [%0];" : : "l"(barrier) : "memory");
}

#define __AW_ARRIVAL(name, instruction)                                                            \
    __AW_INTRINSIC __mbarrier_token_t __mbarrier_##name(__mbarrier_t *barrier) {                   \
        __mbarrier_token_t token;                                                                  \
        asm volatile(instruction ".b64 %0, [%1];" : "=l"(token) : "l"(barrier) : "memory");        \
        return token;                                                                              \
    }
__AW_ARRIVAL(arrive, "mbarrier.arrive")
__AW_ARRIVAL(arrive_and_drop, "mbarrier.arrive_drop")

#define __AW_PHASE_TEST(name, instruction, _Phase, in)                                             \
    __AW_INTRINSIC bool __mbarrier_##name(__mbarrier_t *barrier, _Phase phase) {                   \
        unsigned done;                                                                             \
        asm volatile("{ .reg .pred p; " instruction ".b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"    \
                     : "=r"(done)                                                                  \
                     : "l"(barrier), in(phase + 0)                                                 \
                     : "memory");                                                                  \
        return done;                                                                               \
    }
__AW_PHASE_TEST(test_wait, "mbarrier.test_wait", __mbarrier_token_t, "l")
__AW_PHASE_TEST(test_wait_parity, "mbarrier.test_wait.parity", bool, "r")

// The time is only a limit on how long the thread may sleep.
__AW_INTRINSIC bool __mbarrier_try_wait(__mbarrier_t *barrier, __mbarrier_token_t token, unsigned) {
    return __mbarrier_test_wait(barrier, token);
}
__AW_INTRINSIC bool __mbarrier_try_wait_parity(__mbarrier_t *barrier, bool parity, unsigned) {
    return __mbarrier_test_wait_parity(barrier, parity);
}

#undef __AW_ARRIVAL
#undef __AW_PHASE_TEST
#endif

#endif

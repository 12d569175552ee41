// The part of the C library that device code has. These overload the host's functions.
#pragma once

#include <stddef.h>

#include "../host_defines.h"

extern "C" {
// Services of the device, under the names that PTX gives them. clang turns printf into vprintf.
__device__ int printf(const char *format, ...);
__device__ void *malloc(size_t size) __attribute__((nothrow, malloc));
__device__ void free(void *memory) __attribute__((nothrow));
__device__ void __assertfail(const char *condition, const char *file, unsigned line,
                             const char *function, size_t character_size);
}

// What the C library's assert calls. The device ends the thread inside __assertfail. Were that
// declared noreturn, the rest of the warp would lose the point where it comes together again.
static __device__ __AW_INLINE void __assert_fail(const char *condition, const char *file,
                                                 unsigned line, const char *function) {
    __assertfail(condition, file, line, function, 1);
}

static __device__ __AW_INLINE void *memcpy(void *to, const void *from, size_t size) {
    return __builtin_memcpy(to, from, size);
}
static __device__ __AW_INLINE void *memset(void *to, int byte, size_t size) {
    return __builtin_memset(to, byte, size);
}
static __device__ __AW_INLINE long clock() { return (unsigned)__nvvm_read_ptx_sreg_clock(); }
__AW_INTRINSIC long long clock64() { return __nvvm_read_ptx_sreg_clock64(); }

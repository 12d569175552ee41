// The CPU device's entry points, and how they fail. None is called before cuInit has succeeded.
#ifndef ANYWARP_CPU_API_H
#define ANYWARP_CPU_API_H

#include "anywarp/driver/types.h"
#include "base/error.h"

#pragma GCC visibility push(hidden)
#define CU_ENTRY(identifier, name, suffix, since, streams, parameters, arguments)                  \
    CUresult cpu_##identifier parameters;
#include "anywarp/driver/entries.h"
#pragma GCC visibility pop

// Returns the status of `call` from the enclosing function, unless it is success.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        CUresult tried_ = (call);                                                                  \
        if (tried_) return tried_;                                                                 \
    } while (0)

#define REQUIRE_OR(condition, status)                                                              \
    do {                                                                                           \
        if (!(condition)) return CUDA_ERROR_##status;                                              \
    } while (0)
#define REQUIRE(condition) REQUIRE_OR(condition, INVALID_VALUE)

// Stores `value` through an output argument that must not be null, and is the status of doing so.
#define GIVE(out, value) ((out) ? (*(out) = (value), CUDA_SUCCESS) : CUDA_ERROR_INVALID_VALUE)

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// For failures whose code alone would leave the user guessing: these tell the user, and return the
// code. A message is not repeated until another has come between.
PRINTF_LIKE(2) CUresult explain(CUresult status, const char *format, ...);
CUresult explain_error(const Error *error);

static inline void *pointer_of(CUdeviceptr address) { return (void *)(uintptr_t)address; }
static inline CUdeviceptr address_of(const void *pointer) { return (uintptr_t)pointer; }

#endif

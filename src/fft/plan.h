// cuFFT's plans on the CPU.
#ifndef ANYWARP_FFT_PLAN_H
#define ANYWARP_FFT_PLAN_H

#include <cufftXt.h>

#include "base/error.h"
#include "fft/transform.h"
#include "library/library.h"

extern VendorLibrary nvidia_cufft;
#define FORWARD(...) FORWARD_ON_GPU(&nvidia_cufft, CUFFT_SETUP_FAILED, __VA_ARGS__)

// An array's layout, as a planning call gives it.
typedef struct Embedding {
    bool is_given;
    int64_t lengths[AXES - 1], stride, distance;
} Embedding;

typedef struct Request {
    int rank;
    cufftType type;
    int64_t batch, lengths[AXES - 1];
    Embedding in, out;
} Request;

typedef struct Plan {
    cufftHandle handle;
    bool is_made;
    Request request;
    cudaStream_t stream;
    bool is_unpadded; // CUFFT_COMPATIBILITY_NATIVE; the only thing kept for a plan on a GPU
} Plan;

// The table hands out copies, so that no pointer outlives its lock.
bool plan_find(cufftHandle handle, Plan *plan);
// Adds or replaces. False if memory is exhausted.
bool plan_store(const Plan *plan);
bool plan_remove(cufftHandle handle);

cufftResult request_check(const char *function, const Request *request);
// What a checked request does to these arrays. `direction` matters to complex transforms alone.
Transform request_transform(const Request *request, void *in, void *out, int direction,
                            bool is_unpadded);

static inline bool type_is_double(cufftType type) { return type >= CUFFT_Z2Z; }
static inline bool type_is_complex(cufftType type) {
    return type == CUFFT_C2C || type == CUFFT_Z2Z;
}

// Tells the user, and returns `result`.
#define REFUSE(result, function, format, ...)                                                      \
    (tell_user("%s: " format, function, ##__VA_ARGS__), result)

#endif

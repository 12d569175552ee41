// The calls that put a transform in a stream.
#include "fft/plan.h"

#define ANY_TYPE ((cufftType)0)

static atomic_bool work_was_lost;

static void run(void *transform) {
    if (!transform_run(transform)) work_was_lost = true;
}

static cufftResult execute(const char *function, cufftHandle handle, cufftType type, void *in,
                           void *out, int direction) {
    Plan plan;
    if (!plan_find(handle, &plan) || !plan.is_made) return CUFFT_INVALID_PLAN;
    if (type != ANY_TYPE && type != plan.request.type)
        return REFUSE(CUFFT_INVALID_VALUE, function, "the plan is for another type of transform");
    if (!in || !out) return REFUSE(CUFFT_INVALID_VALUE, function, "an array is null");
    if (type_is_complex(plan.request.type) && direction != CUFFT_FORWARD &&
        direction != CUFFT_INVERSE)
        return REFUSE(CUFFT_INVALID_VALUE, function, "the direction is %d", direction);

    Transform transform = request_transform(&plan.request, in, out, direction, plan.is_unpadded);
    if (atomic_exchange(&work_was_lost, false)) return CUFFT_ALLOC_FAILED;
    bool queued = library_enter_context() &&
                  anywarp_enqueue(plan.stream, run, &transform, sizeof transform) == CUDA_SUCCESS;
    return queued ? CUFFT_SUCCESS : CUFFT_EXEC_FAILED;
}

// Without padding, rows are laid out otherwise, and NVIDIA's library would silently misread them.
static bool gpu_would_pad(cufftHandle handle, const void *in, const void *out) {
    Plan plan;
    return in == out && !anywarp_uses_cpu() && plan_find(handle, &plan) && plan.is_unpadded;
}

#define COMPLEX_TRANSFORM(name, type, Element)                                                     \
    cufftResult name(cufftHandle plan, Element *in, Element *out, int direction) {                 \
        FORWARD(name, plan, in, out, direction);                                                   \
        return execute(__func__, plan, type, in, out, direction);                                  \
    }
#define REAL_TRANSFORM(type, In, Out)                                                              \
    cufftResult cufftExec##type(cufftHandle plan, In *in, Out *out) {                              \
        if (gpu_would_pad(plan, in, out))                                                          \
            return REFUSE(CUFFT_NOT_SUPPORTED, __func__,                                           \
                          "on a GPU, CUFFT_COMPATIBILITY_NATIVE works only out of place");         \
        FORWARD(cufftExec##type, plan, in, out);                                                   \
        return execute(__func__, plan, CUFFT_##type, in, out, 0);                                  \
    }
COMPLEX_TRANSFORM(cufftExecC2C, CUFFT_C2C, cufftComplex)
COMPLEX_TRANSFORM(cufftExecZ2Z, CUFFT_Z2Z, cufftDoubleComplex)
COMPLEX_TRANSFORM(cufftXtExec, ANY_TYPE, void)
REAL_TRANSFORM(R2C, cufftReal, cufftComplex)
REAL_TRANSFORM(C2R, cufftComplex, cufftReal)
REAL_TRANSFORM(D2Z, cufftDoubleReal, cufftDoubleComplex)
REAL_TRANSFORM(Z2D, cufftDoubleComplex, cufftDoubleReal)

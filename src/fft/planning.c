// The calls that make, adjust and destroy plans. On the CPU a plan needs no work area.
#include "fft/plan.h"

VendorLibrary nvidia_cufft = {"cuFFT", {"libcufft.so.12", "libcufft.so.11", "libcufft.so.10"}};

cufftResult cufftCreate(cufftHandle *plan) {
    static atomic_int last_handle;
    if (!library_enter_context()) return CUFFT_SETUP_FAILED;
    FORWARD(cufftCreate, plan);
    if (!plan) return CUFFT_INVALID_VALUE;
    *plan = ++last_handle;
    return plan_store(&(Plan){*plan}) ? CUFFT_SUCCESS : CUFFT_ALLOC_FAILED;
}

cufftResult cufftDestroy(cufftHandle plan) {
    bool existed = plan_remove(plan);
    FORWARD(cufftDestroy, plan);
    return existed ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}

static cufftResult estimate(const char *function, Request request, size_t *work_size) {
    cufftResult result = request_check(function, &request);
    if (!result && work_size) *work_size = 0;
    return result;
}

static cufftResult check_handle(cufftHandle handle) {
    Plan plan;
    return plan_find(handle, &plan) ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}

static cufftResult measure(const char *function, cufftHandle handle, Request request,
                           size_t *work_size) {
    return check_handle(handle) ? CUFFT_INVALID_PLAN : estimate(function, request, work_size);
}

static cufftResult make(const char *function, cufftHandle handle, Request request,
                        size_t *work_size) {
    Plan plan;
    if (!plan_find(handle, &plan)) return CUFFT_INVALID_PLAN;
    cufftResult result = estimate(function, request, work_size);
    if (result) return result;
    for (int direction = CUFFT_FORWARD; direction <= CUFFT_INVERSE; direction += 2) {
        Transform transform = request_transform(&request, NULL, NULL, direction, false);
        if (!transform_prepare(&transform)) return CUFFT_SETUP_FAILED;
    }
    plan.request = request;
    plan.is_made = true;
    return plan_store(&plan) ? CUFFT_SUCCESS : CUFFT_ALLOC_FAILED;
}

static cufftResult create_and_make(const char *function, cufftHandle *plan, Request request) {
    if (!plan) return CUFFT_INVALID_VALUE;
    cufftHandle handle;
    cufftResult result = cufftCreate(&handle);
    if (result) return result;
    result = make(function, handle, request, NULL);
    if (result)
        plan_remove(handle);
    else
        *plan = handle;
    return result;
}

static Request request_1d(ANYWARP_FFT_1d) { return (Request){1, type, batch, {nx}}; }
static Request request_2d(ANYWARP_FFT_2d) { return (Request){2, type, 1, {nx, ny}}; }
static Request request_3d(ANYWARP_FFT_3d) { return (Request){3, type, 1, {nx, ny, nz}}; }

#define MANY rank, n, inembed, istride, idist, onembed, ostride, odist, type, batch
#define REQUEST_MANY(name, Int)                                                                    \
    static Request name(ANYWARP_FFT_MANY(Int)) {                                                   \
        Request request = {rank, type, batch, .in = {inembed != NULL, {0}, istride, idist},        \
                           .out = {onembed != NULL, {0}, ostride, odist}};                         \
        for (int i = 0; n && rank <= 3 && i < rank; i++) {                                         \
            request.lengths[i] = n[i];                                                             \
            if (inembed) request.in.lengths[i] = inembed[i];                                       \
            if (onembed) request.out.lengths[i] = onembed[i];                                      \
        }                                                                                          \
        return request;                                                                            \
    }
REQUEST_MANY(request_Many, int)
REQUEST_MANY(request_Many64, long long)
#define ANYWARP_FFT_Many64 ANYWARP_FFT_MANY(long long)

#define PLANNERS_WITH_HANDLE(shape, ...)                                                           \
    cufftResult cufftMakePlan##shape(cufftHandle plan, ANYWARP_FFT_##shape, size_t *work_size) {   \
        FORWARD(cufftMakePlan##shape, plan, __VA_ARGS__, work_size);                               \
        return make(__func__, plan, request_##shape(__VA_ARGS__), work_size);                      \
    }                                                                                              \
    cufftResult cufftGetSize##shape(cufftHandle plan, ANYWARP_FFT_##shape, size_t *work_size) {    \
        FORWARD(cufftGetSize##shape, plan, __VA_ARGS__, work_size);                                \
        return measure(__func__, plan, request_##shape(__VA_ARGS__), work_size);                   \
    }
#define PLANNERS(shape, ...)                                                                       \
    PLANNERS_WITH_HANDLE(shape, __VA_ARGS__)                                                       \
    cufftResult cufftPlan##shape(cufftHandle *plan, ANYWARP_FFT_##shape) {                         \
        if (!library_enter_context()) return CUFFT_SETUP_FAILED;                                   \
        FORWARD(cufftPlan##shape, plan, __VA_ARGS__);                                              \
        return create_and_make(__func__, plan, request_##shape(__VA_ARGS__));                      \
    }                                                                                              \
    cufftResult cufftEstimate##shape(ANYWARP_FFT_##shape, size_t *work_size) {                     \
        FORWARD(cufftEstimate##shape, __VA_ARGS__, work_size);                                     \
        return estimate(__func__, request_##shape(__VA_ARGS__), work_size);                        \
    }
PLANNERS(1d, nx, type, batch)
PLANNERS(2d, nx, ny, type)
PLANNERS(3d, nx, ny, nz, type)
PLANNERS(Many, MANY)
PLANNERS_WITH_HANDLE(Many64, MANY)

// 0 if no transform on the CPU has these types.
static cufftType type_for(cudaDataType in, cudaDataType out, cudaDataType execution) {
    bool single = execution == CUDA_C_32F;
    cudaDataType real = single ? CUDA_R_32F : CUDA_R_64F;
    if (!single && execution != CUDA_C_64F) return 0;
    if (in == execution && out == execution) return single ? CUFFT_C2C : CUFFT_Z2Z;
    if (in == real && out == execution) return single ? CUFFT_R2C : CUFFT_D2Z;
    if (in == execution && out == real) return single ? CUFFT_C2R : CUFFT_Z2D;
    return 0;
}

#define TYPED_PLANNER(name, action)                                                                \
    cufftResult name(ANYWARP_FFT_TYPED) {                                                          \
        FORWARD(name, plan, rank, n, inembed, istride, idist, input_type, onembed, ostride, odist, \
                output_type, batch, work_size, execution_type);                                    \
        cufftType type = type_for(input_type, output_type, execution_type);                        \
        if (!type)                                                                                 \
            return REFUSE(CUFFT_NOT_SUPPORTED, __func__,                                           \
                          "the CPU transforms only floats or doubles, of one precision");          \
        return action(__func__, plan, request_Many64(MANY), work_size);                            \
    }
TYPED_PLANNER(cufftXtMakePlanMany, make)
TYPED_PLANNER(cufftXtGetSizeMany, measure)

cufftResult cufftGetSize(cufftHandle plan, size_t *work_size) {
    FORWARD(cufftGetSize, plan, work_size);
    if (check_handle(plan)) return CUFFT_INVALID_PLAN;
    if (!work_size) return CUFFT_INVALID_VALUE;
    *work_size = 0;
    return CUFFT_SUCCESS;
}

cufftResult cufftSetWorkArea(cufftHandle plan, void *work_area) {
    FORWARD(cufftSetWorkArea, plan, work_area);
    return check_handle(plan);
}

cufftResult cufftSetAutoAllocation(cufftHandle plan, int automatic) {
    FORWARD(cufftSetAutoAllocation, plan, automatic);
    return check_handle(plan);
}

cufftResult cufftXtSetWorkAreaPolicy(cufftHandle plan, cufftXtWorkAreaPolicy policy,
                                     size_t *work_size) {
    FORWARD(cufftXtSetWorkAreaPolicy, plan, policy, work_size);
    return work_size ? cufftGetSize(plan, work_size) : check_handle(plan);
}

cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream) {
    FORWARD(cufftSetStream, plan, stream);
    Plan found;
    if (!plan_find(plan, &found)) return CUFFT_INVALID_PLAN;
    found.stream = stream;
    return plan_store(&found) ? CUFFT_SUCCESS : CUFFT_ALLOC_FAILED;
}

// NVIDIA's library no longer has this call, so it is ours on both back ends.
cufftResult cufftSetCompatibilityMode(cufftHandle plan, cufftCompatibility mode) {
    size_t work_size;
    if (cufftGetSize(plan, &work_size)) return CUFFT_INVALID_PLAN;
    if ((unsigned)mode > CUFFT_COMPATIBILITY_FFTW_ALL) return CUFFT_INVALID_VALUE;
    Plan found = {plan};
    plan_find(plan, &found);
    found.is_unpadded = !(mode & CUFFT_COMPATIBILITY_FFTW_PADDING);
    return plan_store(&found) ? CUFFT_SUCCESS : CUFFT_ALLOC_FAILED;
}

cufftResult cufftGetVersion(int *version) {
    FORWARD(cufftGetVersion, version);
    if (!version) return CUFFT_INVALID_VALUE;
    *version = CUFFT_VERSION;
    return CUFFT_SUCCESS;
}

cufftResult cufftGetProperty(libraryPropertyType type, int *value) {
    FORWARD(cufftGetProperty, type, value);
    if (!value) return CUFFT_INVALID_VALUE;
    return library_version_part(type, CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH, value)
               ? CUFFT_SUCCESS
               : CUFFT_INVALID_TYPE;
}

// Handles, their settings, and facts about the library.
#include <cublasXt.h>
#include <cuda.h>
#include <stdlib.h>

#include "blas/call.h"

#define HANDLE_MAGIC 0x53414C4270726177U

VendorLibrary nvidia_cublas = {"cuBLAS", {"libcublas.so.13", "libcublas.so.12", "libcublas.so.11"}};

bool is_handle(const void *handle) {
    return handle && ((const struct cublasContext *)handle)->magic == HANDLE_MAGIC;
}

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle) {
    if (!library_enter_context()) return CUBLAS_STATUS_NOT_INITIALIZED;
    FORWARD(cublasCreate_v2, handle);
    if (!handle) return CUBLAS_STATUS_INVALID_VALUE;
    if (!openblas_open()) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (!(*handle = malloc(sizeof **handle))) return CUBLAS_STATUS_ALLOC_FAILED;
    **handle = (struct cublasContext){HANDLE_MAGIC, .xt_block_size = 1024};
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy_v2(cublasHandle_t handle) {
    FORWARD(cublasDestroy_v2, handle);
    if (!is_handle(handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    *(volatile uint64_t *)&handle->magic = 0;
    free(handle);
    // cuBLAS waits for the device here, and programs have come to rely on it.
    if (library_enter_context()) cuCtxSynchronize();
    return CUBLAS_STATUS_SUCCESS;
}

#define SETTING(...) SETTING_OF(cublasHandle_t, __VA_ARGS__)
#define SETTING_OF(Handle, setter, getter, Type, field, is_valid)                                  \
    cublasStatus_t setter(Handle handle, Type value) {                                             \
        FORWARD(setter, handle, value);                                                            \
        if (!is_handle(handle)) return CUBLAS_STATUS_NOT_INITIALIZED;                              \
        if (!(is_valid)) return CUBLAS_STATUS_INVALID_VALUE;                                       \
        ((cublasHandle_t)handle)->field = value;                                                   \
        return CUBLAS_STATUS_SUCCESS;                                                              \
    }                                                                                              \
    cublasStatus_t getter(Handle handle, Type *value) {                                            \
        FORWARD(getter, handle, value);                                                            \
        if (!is_handle(handle)) return CUBLAS_STATUS_NOT_INITIALIZED;                              \
        if (!value) return CUBLAS_STATUS_INVALID_VALUE;                                            \
        *value = ((cublasHandle_t)handle)->field;                                                  \
        return CUBLAS_STATUS_SUCCESS;                                                              \
    }
SETTING(cublasSetStream_v2, cublasGetStream_v2, cudaStream_t, stream, true)
SETTING(cublasSetPointerMode_v2, cublasGetPointerMode_v2, cublasPointerMode_t, pointer_mode,
        (unsigned)value <= CUBLAS_POINTER_MODE_DEVICE)
SETTING(cublasSetAtomicsMode, cublasGetAtomicsMode, cublasAtomicsMode_t, atomics_mode,
        (unsigned)value <= CUBLAS_ATOMICS_ALLOWED)
SETTING(cublasSetMathMode, cublasGetMathMode, cublasMath_t, math_mode,
        (unsigned)value < 32 && (value & 7) <= CUBLAS_FP32_EMULATED_BF16X9_MATH)
SETTING(cublasSetSmCountTarget, cublasGetSmCountTarget, int, sm_count_target, value >= 0)
SETTING(cublasSetEmulationStrategy, cublasGetEmulationStrategy, cublasEmulationStrategy_t,
        emulation_strategy, (unsigned)value <= CUBLAS_EMULATION_STRATEGY_EAGER)

SETTING_OF(cublasXtHandle_t, cublasXtSetBlockDim, cublasXtGetBlockDim, int, xt_block_size,
           value > 0)
SETTING_OF(cublasXtHandle_t, cublasXtSetPinningMemMode, cublasXtGetPinningMemMode,
           cublasXtPinnedMemMode_t, xt_pinning, (unsigned)value <= CUBLASXT_PINNING_ENABLED)

cublasStatus_t cublasXtCreate(cublasXtHandle_t *handle) {
    FORWARD(cublasXtCreate, handle);
    return cublasCreate_v2((cublasHandle_t *)handle);
}

cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle) {
    FORWARD(cublasXtDestroy, handle);
    return cublasDestroy_v2((cublasHandle_t)handle);
}

// All CPU devices share the workers, so the choice changes nothing.
cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int devices[]) {
    FORWARD(cublasXtDeviceSelect, handle, count, devices);
    if (!is_handle(handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    REQUIRE(__func__, count > 0 && devices, "no device is given");
    CUdevice device;
    for (int i = 0; i < count; i++)
        REQUIRE(__func__, !cuDeviceGet(&device, devices[i]), "there is no device %d", devices[i]);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *workspace, size_t bytes) {
    FORWARD(cublasSetWorkspace_v2, handle, workspace, bytes);
    if (!is_handle(handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    REQUIRE(__func__, (uintptr_t)workspace % 256 == 0, "the workspace is not aligned to 256 bytes");
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetVersion_v2(cublasHandle_t handle, int *version) {
    FORWARD(cublasGetVersion_v2, handle, version);
    if (!version) return CUBLAS_STATUS_INVALID_VALUE;
    *version = CUBLAS_VERSION;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetProperty(libraryPropertyType type, int *value) {
    FORWARD(cublasGetProperty, type, value);
    return library_version_part(type, CUBLAS_VER_MAJOR, CUBLAS_VER_MINOR, CUBLAS_VER_PATCH, value)
               ? CUBLAS_STATUS_SUCCESS
               : CUBLAS_STATUS_INVALID_VALUE;
}

size_t cublasGetCudartVersion(void) { return CUDA_VERSION; }

cublasStatus_t cublasLoggerConfigure(int on, int to_stdout, int to_stderr, const char *file) {
    FORWARD(cublasLoggerConfigure, on, to_stdout, to_stderr, file);
    return on ? not_supported(__func__, "the CPU keeps no log of calls") : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetLoggerCallback(cublasLogCallback callback) {
    FORWARD(cublasSetLoggerCallback, callback);
    return cublasLoggerConfigure(callback != NULL, 0, 0, NULL);
}

#define STATUSES(X)                                                                                \
    X(SUCCESS, "success")                                                                          \
    X(NOT_INITIALIZED, "the library was not initialized")                                          \
    X(ALLOC_FAILED, "memory could not be allocated")                                               \
    X(INVALID_VALUE, "an argument has an invalid value")                                           \
    X(ARCH_MISMATCH, "the device lacks a feature that the call needs")                             \
    X(MAPPING_ERROR, "device memory could not be accessed")                                        \
    X(EXECUTION_FAILED, "the work could not be run on the device")                                 \
    X(INTERNAL_ERROR, "an internal operation failed")                                              \
    X(NOT_SUPPORTED, "the request is not supported")                                               \
    X(LICENSE_ERROR, "a licence is missing")

const char *cublasGetStatusName(cublasStatus_t status) {
#define NAME(name, text)                                                                           \
    if (status == CUBLAS_STATUS_##name) return "CUBLAS_STATUS_" #name;
    STATUSES(NAME)
    return "<unknown>";
}

const char *cublasGetStatusString(cublasStatus_t status) {
#define TEXT(name, text)                                                                           \
    if (status == CUBLAS_STATUS_##name) return text;
    STATUSES(TEXT)
    return "<unknown>";
}

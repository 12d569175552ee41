// The last error, and the names and descriptions of errors.
#include "runtime/status.h"

static _Thread_local cudaError_t last_error;

cudaError_t status_record(Status status, const char *name) {
    if (status == cudaErrorNotSupported) {
        // The driver gives the cause, if it is involved, but cannot name the user's call.
        static _Thread_local const char *last_told;
        if (name != last_told) tell_user("%s returns \"not supported\"", name);
        last_told = name;
    }
    // "Not ready" is an answer, not a failure.
    if (status != cudaErrorNotReady) last_error = (cudaError_t)status;
    return (cudaError_t)status;
}

cudaError_t cudaPeekAtLastError(void) { return last_error; }

cudaError_t cudaGetLastError(void) {
    cudaError_t error = last_error;
    last_error = cudaSuccess;
    return error;
}

static const char unknown[] = "unrecognized error code";

const char *cudaGetErrorName(cudaError_t error) {
    switch ((int)error) {
#define __ANYWARP_ERROR(name, value)                                                               \
    case value: return #name;
#include "anywarp/runtime/errors.h"
#undef __ANYWARP_ERROR
    default: return unknown;
    }
}

// The driver describes the codes that it shares with the runtime.
const char *cudaGetErrorString(cudaError_t error) {
    switch (error) {
    case cudaErrorInvalidConfiguration: return "invalid configuration argument";
    case cudaErrorInvalidPitchValue: return "invalid pitch argument";
    case cudaErrorInvalidSymbol: return "invalid device symbol";
    case cudaErrorInvalidHostPointer: return "invalid host pointer";
    case cudaErrorInvalidDevicePointer: return "invalid device pointer";
    case cudaErrorInvalidTexture: return "invalid texture reference";
    case cudaErrorInvalidTextureBinding: return "the texture is not bound to linear memory";
    case cudaErrorInvalidChannelDescriptor: return "invalid channel descriptor";
    case cudaErrorInvalidMemcpyDirection: return "invalid copy direction for memcpy";
    case cudaErrorAddressOfConstant: return "the address of a constant was taken";
    case cudaErrorTextureFetchFailed: return "a texture fetch failed";
    case cudaErrorTextureNotBound: return "the texture is not bound";
    case cudaErrorSynchronizationError: return "__syncthreads was misused";
    case cudaErrorInvalidFilterSetting: return "only values read as floats can be filtered";
    case cudaErrorInvalidNormSetting: return "only 8-bit and 16-bit integers can be normalized";
    case cudaErrorMixedDeviceExecution: return "emulated and real device code were mixed";
    case cudaErrorNotYetImplemented: return "the feature is not implemented";
    case cudaErrorMemoryValueTooLarge: return "a size or pointer does not fit in 32 bits";
    case cudaErrorInsufficientDriver:
        return "CUDA driver version is insufficient for CUDA runtime version";
    case cudaErrorInvalidSurface: return "invalid surface reference";
    case cudaErrorDuplicateVariableName: return "several variables have that name";
    case cudaErrorDuplicateTextureName: return "several textures have that name";
    case cudaErrorDuplicateSurfaceName: return "several surfaces have that name";
    case cudaErrorIncompatibleDriverContext: return "incompatible driver context";
    case cudaErrorMissingConfiguration: return "the launch has no grid and block";
    case cudaErrorPriorLaunchFailure: return "an earlier launch failed";
    case cudaErrorLaunchMaxDepthExceeded: return "launches are nested too deeply";
    case cudaErrorLaunchFileScopedTex: return "a nested launch cannot use texture references";
    case cudaErrorLaunchFileScopedSurf: return "a nested launch cannot use surface references";
    case cudaErrorSyncDepthExceeded: return "a kernel nested too deeply tried to synchronize";
    case cudaErrorLaunchPendingCountExceeded: return "too many nested launches are pending";
    case cudaErrorInvalidDeviceFunction: return "invalid device function";
    case cudaErrorSoftwareValidityNotEstablished: return "the software failed its self-tests";
    case cudaErrorStartupFailure: return "the runtime failed to start";
    default: break;
    }
    const char *text = NULL;
    if (cudaGetErrorName(error) == unknown || cuGetErrorString((CUresult)error, &text))
        return unknown;
    return text;
}

// Chooses the back end, once, and makes it active when cuInit succeeds.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "driver/backend.h"
#include "driver/extensions.h"
#include "prof/record/recorder.h"

static struct {
    Backend calls;
    Error reason; // its code is set if no back end may be used
    const char *nvidia_path;
    bool forked;
} choice;

static void choose(void) {
    const char *wanted = getenv("ANYWARP_DEVICE");
    if (!wanted || !*wanted) wanted = "auto";
    bool wants_gpu = strcmp(wanted, "gpu") == 0, is_auto = strcmp(wanted, "auto") == 0;
    const char *arch = getenv("ANYWARP_ARCH");
    if (strcmp(wanted, "cpu") == 0) {
        error_set(&choice.reason, ERROR_NONE, "ANYWARP_DEVICE is cpu");
    } else if (is_auto && arch && *arch) {
        error_set(&choice.reason, ERROR_NONE, "ANYWARP_ARCH names a card to imitate");
    } else if (!is_auto && !wants_gpu) {
        error_set(&choice.reason, ERROR_INVALID_VALUE,
                  "ANYWARP_DEVICE is '%s'; it must be auto, cpu or gpu", wanted);
        return;
    } else {
        Error why;
        choice.nvidia_path = nvidia_backend_fill(&choice.calls, &why);
        if (choice.nvidia_path) {
            error_set(&choice.reason, ERROR_NONE,
                      wants_gpu ? "ANYWARP_DEVICE is gpu" : "NVIDIA's driver has a GPU");
            return;
        }
        if (wants_gpu) {
            error_set(&choice.reason, ERROR_NOT_FOUND, "ANYWARP_DEVICE is gpu, but %s",
                      why.message);
            return;
        }
        error_set(&choice.reason, ERROR_NONE, "%s", why.message);
    }
    cpu_backend_fill(&choice.calls);
}

static void ensure_chosen(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose);
}

bool anywarp_uses_cpu(void) {
    ensure_chosen();
    return !choice.reason.code && !choice.nvidia_path;
}

const char *anywarp_backend_reason(void) {
    ensure_chosen();
    return choice.reason.message;
}

const char *anywarp_nvidia_driver_path(void) {
    ensure_chosen();
    return choice.nvidia_path;
}

static CUresult initialize(unsigned flags);

static CUresult get_version(int *version) {
    ensure_chosen();
    if (!choice.reason.code) return choice.calls.cuDriverGetVersion(version);
    if (!version) return CUDA_ERROR_INVALID_VALUE;
    *version = 0;
    return CUDA_SUCCESS;
}

static CUresult get_proc_address_v1(const char *name, void **function, int version,
                                    cuuint64_t flags) {
    return get_proc_address(name, function, version, flags, NULL);
}

static const Backend before_init = {
    .cuInit = initialize,
    .cuDriverGetVersion = get_version,
    .cuGetErrorName = get_error_name,
    .cuGetErrorString = get_error_string,
    .cuGetProcAddress = get_proc_address,
    .cuGetProcAddress_v1 = get_proc_address_v1,
};

const Backend *_Atomic active_backend = &before_init;

// A child has none of its parent's workers. As on a GPU, it cannot use the device.
static void leave_device_to_parent(void) {
    choice.forked = true;
    active_backend = &before_init;
}

static CUresult activation;

static void activate(void) {
    ensure_chosen();
    if (choice.reason.code) {
        tell_user("%s", choice.reason.message);
        activation =
            choice.reason.code == ERROR_NOT_FOUND ? CUDA_ERROR_NO_DEVICE : CUDA_ERROR_INVALID_VALUE;
        return;
    }
    activation = choice.calls.cuInit(0);
    if (activation) return;
    choice.calls.cuInit = initialize;
    choice.calls.cuGetProcAddress = get_proc_address;
    choice.calls.cuGetProcAddress_v1 = get_proc_address_v1;
    if (!choice.nvidia_path) {
        choice.calls.cuGetErrorName = get_error_name;
        choice.calls.cuGetErrorString = get_error_string;
        pthread_atfork(NULL, NULL, leave_device_to_parent);
    }
    recorder_attach(&choice.calls, choice.nvidia_path);
    active_backend = &choice.calls;
}

static CUresult initialize(unsigned flags) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (flags) return CUDA_ERROR_INVALID_VALUE;
    if (choice.forked) {
        tell_user("this process was forked after CUDA was initialized, so it has no device; "
                  "fork first, or exec in the child");
        return CUDA_ERROR_NOT_INITIALIZED;
    }
    pthread_once(&once, activate);
    return activation;
}

CUresult backend_lacks(const Backend *backend, const char *name) {
    if (backend == &before_init) return CUDA_ERROR_NOT_INITIALIZED;
    if (choice.nvidia_path)
        tell_user("%s is not supported by the NVIDIA driver at %s; a newer driver has it", name,
                  choice.nvidia_path);
    else if (strcmp(name, "cuGetExportTable") == 0)
        tell_user("cuGetExportTable is not supported on the CPU device: NVIDIA's own runtime or "
                  "one of its libraries "
                  "is asking for a private interface. Start the program with `anywarp run`, or "
                  "rebuild it with `anywarp cc`");
    else
        tell_user("%s is not supported on the CPU device", name);
    return CUDA_ERROR_NOT_SUPPORTED;
}

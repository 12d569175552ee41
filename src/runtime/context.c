#include "runtime/context.h"

#include <pthread.h>
#include <stdatomic.h>

#include "runtime/modules.h"

_Thread_local ContextId context_id;
// Counts only while the thread has no current context.
static _Thread_local int thread_device;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool started;
static int device_count;
// Null until retained. We never release them: other threads may be using them at exit.
static CUcontext *primaries;

static Status start_locked(void) {
    TRY(cuInit(0));
    TRY(cuDeviceGetCount(&device_count));
    if (device_count == 0) return cudaErrorNoDevice;
    primaries = (CUcontext *)calloc(device_count, sizeof *primaries);
    if (!primaries) return cudaErrorMemoryAllocation;
    atomic_store(&started, true);
    return cudaSuccess;
}

Status driver_start(void) {
    if (atomic_load(&started)) return cudaSuccess;
    pthread_mutex_lock(&lock);
    Status status = atomic_load(&started) ? cudaSuccess : start_locked();
    pthread_mutex_unlock(&lock);
    return status;
}

static bool is_device(int device) { return device >= 0 && device < device_count; }

CUcontext context_current(void) {
    CUcontext context = NULL;
    return cuCtxGetCurrent(&context) == CUDA_SUCCESS ? context : NULL;
}

Status context_primary(CUcontext *context, int device) {
    if (!is_device(device)) return cudaErrorInvalidDevice;
    unsigned flags;
    int active = 0;
    pthread_mutex_lock(&lock);
    Status status = cuDevicePrimaryCtxGetState(device, &flags, &active);
    if (!status && !(active && primaries[device]))
        status = cuDevicePrimaryCtxRetain(&primaries[device], device);
    *context = primaries[device];
    pthread_mutex_unlock(&lock);
    return status;
}

// The device whose primary context this is, or -1.
static int device_of_primary(CUcontext context) {
    pthread_mutex_lock(&lock);
    int device = device_count - 1;
    while (device >= 0 && primaries[device] != context) device--;
    pthread_mutex_unlock(&lock);
    return device;
}

Status device_get(int *device) {
    if (!device) return cudaErrorInvalidValue;
    CUcontext context = context_current();
    // A primary context stays current after a reset, but the driver then cannot be asked about it.
    *device = context ? device_of_primary(context) : thread_device;
    return *device >= 0 ? cudaSuccess : (Status)cuCtxGetDevice(device);
}

Status device_set(int device) {
    CUcontext context;
    TRY(context_primary(&context, device));
    TRY(cuCtxSetCurrent(context));
    thread_device = device;
    return cudaSuccess;
}

// `why` is the driver's reason for not giving the current context's ID.
Status context_enter_primary(Status why) {
    bool is_gone = why == CUDA_ERROR_INVALID_CONTEXT || why == CUDA_ERROR_CONTEXT_IS_DESTROYED;
    if (!is_gone && context_current()) return why;
    int device;
    TRY(driver_start());
    TRY(device_get(&device));
    TRY(device_set(device));
    return cuCtxGetId(NULL, &context_id);
}

Status device_set_default(const int *devices, int count) {
    if (count < 0 || count > device_count || (count && !devices)) return cudaErrorInvalidValue;
    for (int i = 0; i < count; i++)
        if (!is_device(devices[i])) return cudaErrorInvalidDevice;
    if (!context_current()) thread_device = count ? devices[0] : 0;
    return cudaSuccess;
}

// Host memory can always be mapped, and the driver refuses the flag that asks for it.
static Status set_flags(int device, unsigned flags) {
    if (!is_device(device)) return cudaErrorInvalidDevice;
    unsigned schedule = flags & cudaDeviceScheduleMask;
    if (flags & ~cudaDeviceMask || schedule & (schedule - 1)) return cudaErrorInvalidValue;
    return cuDevicePrimaryCtxSetFlags(device, flags & ~cudaDeviceMapHost);
}

Status device_initialize(int device, unsigned device_flags, unsigned flags) {
    if (flags & cudaInitDeviceFlagsAreValid) TRY(set_flags(device, device_flags));
    CUcontext context;
    return context_primary(&context, device);
}

Status device_set_flags(unsigned flags) {
    int device;
    TRY(device_get(&device));
    return set_flags(device, flags);
}

Status device_get_flags(unsigned *flags) {
    if (!flags) return cudaErrorInvalidValue;
    int device, active;
    TRY(device_get(&device));
    if (cuCtxGetFlags(flags)) TRY(cuDevicePrimaryCtxGetState(device, flags, &active));
    *flags |= cudaDeviceMapHost;
    return cudaSuccess;
}

// As with NVIDIA's runtime, a thread that has not used a device has nothing to reset.
Status device_reset(void) {
    CUcontext context = context_current();
    if (!context) return cudaSuccess;
    TRY(device_get(&thread_device));
    if (device_of_primary(context) >= 0) TRY(cuCtxSetCurrent(NULL));
    TRY(cuDevicePrimaryCtxReset(thread_device));

    pthread_mutex_lock(&lock);
    context = primaries[thread_device];
    pthread_mutex_unlock(&lock);
    if (context) modules_forget(context);
    return cudaSuccess;
}

#include "runtime/device_launches.h"

#include <anywarp/launch_queue.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "base/map.h"

typedef __anywarp_request Request;

// A request that waits its turn, with its parameters.
typedef struct Waiting {
    struct Waiting *next;
    char bytes[];
} Waiting;

typedef struct Family {
    Arena arena;
    CUmodule module;
    CUstream stream;
    CUdeviceptr queue;
    Map kernels; // by the address of their names
    Waiting *stack;
    Status status;
} Family;

static atomic_bool is_in_use;
// Two parents must not fill one queue at once.
static pthread_mutex_t family_lock = PTHREAD_MUTEX_INITIALIZER;

static bool find_queue(CUmodule module, CUdeviceptr *queue) {
    size_t size;
    return !cuModuleGetGlobal(queue, &size, module, __ANYWARP_LAUNCH_QUEUE_NAME) &&
           size == sizeof(__anywarp_launch_queue);
}

void device_launches_note(CUmodule module) {
    CUdeviceptr queue;
    if (find_queue(module, &queue)) is_in_use = true;
}

bool may_launch_children(CUfunction function) {
    CUmodule module;
    CUdeviceptr queue;
    return is_in_use && !cuFuncGetModule(&module, function) && find_queue(module, &queue);
}

static Status fetch(Family *family, void *to, CUdeviceptr from, size_t size) {
    TRY(cuMemcpyDtoHAsync(to, from, size, family->stream));
    return cuStreamSynchronize(family->stream);
}

// Puts the requests on the stack so that they come off in order, with the tail launches last.
static Status stack_requests(Family *family, const char *bytes, size_t used) {
    Waiting *lists[2] = {0}, **ends[2] = {&lists[0], &lists[1]};
    Status status = cudaSuccess;
    for (size_t offset = 0, size; offset < used && !status; offset += size) {
        Request request;
        memcpy(&request, bytes + offset, sizeof request);
        size = sizeof request + align_up(request.parameter_bytes, sizeof request);
        if (size > used - offset) status = cudaErrorLaunchFailure;
        if (status || !request.kind) continue;
        Waiting *waiting = calloc(1, sizeof *waiting + size);
        if (!waiting) {
            status = cudaErrorMemoryAllocation;
            continue;
        }
        memcpy(waiting->bytes, bytes + offset, size);
        *ends[!!request.is_tail] = waiting;
        ends[!!request.is_tail] = &waiting->next;
    }
    *ends[1] = family->stack;
    *ends[0] = lists[1];
    family->stack = lists[0];
    return status;
}

// Waits for the last kernel, and takes over what it asked for.
static Status collect(Family *family) {
    unsigned long long used;
    TRY(fetch(family, &used, family->queue, sizeof used));
    if (!used) return cudaSuccess;
    size_t start = offsetof(__anywarp_launch_queue, requests);
    TRY(cuMemsetD8Async(family->queue, 0, start, family->stream));
    if (used > __ANYWARP_QUEUE_BYTES) {
        tell_user("one grid made more launches than fit in %d MiB", __ANYWARP_QUEUE_BYTES >> 20);
        return cudaErrorLaunchPendingCountExceeded;
    }
    char *bytes = malloc(used);
    if (!bytes) return cudaErrorMemoryAllocation;
    Status status = fetch(family, bytes, family->queue + start, used);
    if (!status) status = stack_requests(family, bytes, used);
    free(bytes);
    return status;
}

static Status find_kernel(Family *family, CUdeviceptr address, CUfunction *kernel) {
    void **known = map_slot(&family->arena, &family->kernels, &address, sizeof address);
    if (!*known) {
        enum { LONGEST_NAME = 1 << 20 };
        uint32_t length;
        if (fetch(family, &length, address, sizeof length) || length > LONGEST_NAME)
            return cudaErrorInvalidDeviceFunction;
        char *name = arena_alloc(&family->arena, length + 1, 1);
        TRY(fetch(family, name, address + sizeof length, length));
        TRY(cuModuleGetFunction((CUfunction *)known, family->module, name));
    }
    *kernel = *known;
    return cudaSuccess;
}

// The compiler pads the parameters to their alignment, and a driver may refuse that.
static size_t parameter_bytes(CUfunction kernel, size_t padded) {
    size_t end = 0, offset, size;
    for (size_t i = 0; end < padded && !cuFuncGetParamInfo(kernel, i, &offset, &size); i++)
        end = offset + size;
    return end && end < padded ? end : padded;
}

static Status serve(Family *family, Waiting *waiting) {
    Request request;
    memcpy(&request, waiting->bytes, sizeof request);
    __typeof__(request.of.memory) memory = request.of.memory;
    if (request.kind == __ANYWARP_COPY)
        return cuMemcpyAsync(memory.to, memory.from, memory.size, family->stream);
    if (request.kind == __ANYWARP_FILL)
        return cuMemsetD8Async(memory.to, memory.from, memory.size, family->stream);

    CUfunction kernel;
    TRY(find_kernel(family, request.of.launch.kernel, &kernel));
    size_t size = parameter_bytes(kernel, request.parameter_bytes);
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, waiting->bytes + sizeof request,
                     CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_END};
    const unsigned *grid = request.of.launch.grid, *block = request.of.launch.block;
    TRY(cuLaunchKernel(kernel, grid[0], grid[1], grid[2], block[0], block[1], block[2],
                       request.shared_bytes, family->stream, NULL, size ? extra : NULL));
    return collect(family);
}

// Depth first, since a launch is complete only when its descendants are.
static void run_descendants(void *context) {
    Family *family = context;
    family->status = collect(family);
    while (family->stack && !family->status) {
        Waiting *next = family->stack;
        family->stack = next->next;
        family->status = serve(family, next);
        free(next);
    }
}

Status launch_with_children(const CUlaunchConfig *config, CUfunction function, void **arguments) {
    CUstreamCaptureStatus capture;
    TRY(cuStreamIsCapturing(config->hStream, &capture));
    if (capture != CU_STREAM_CAPTURE_STATUS_NONE) {
        tell_user("a graph cannot capture kernels of device code that launches from the device");
        return cudaErrorStreamCaptureUnsupported;
    }
    Family family = {.stream = config->hStream};
    TRY(cuFuncGetModule(&family.module, function));
    if (!find_queue(family.module, &family.queue)) return cudaErrorInvalidDeviceFunction;

    pthread_mutex_lock(&family_lock);
    Error error;
    family.status = cuLaunchKernelEx(config, function, arguments, NULL);
    if (!family.status && !arena_try(&family.arena, &error, run_descendants, &family))
        family.status = cudaErrorMemoryAllocation;
    pthread_mutex_unlock(&family_lock);
    for (Waiting *left; (left = family.stack); free(left)) family.stack = left->next;
    arena_free(&family.arena);
    return family.status;
}

// Each host thread's stack of contexts.
#include "cpu/context.h"
#include "cpu/stream/stream.h"

_Thread_local CUcontext current_context;
static _Thread_local List beneath_current;
static pthread_key_t exit_key;

// What the thread allocated belongs to its context and lives on.
static void clean_up(void *unused) {
    (void)unused;
    list_free(&beneath_current);
    streams_destroy_per_thread();
}

static void create_exit_key(void) { pthread_key_create(&exit_key, clean_up); }

void thread_needs_cleanup(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_exit_key);
    pthread_setspecific(exit_key, &exit_key);
}

void context_pop_if_current(CUcontext context) {
    if (current_context != context) return;
    current_context = beneath_current.count ? beneath_current.at[--beneath_current.count] : NULL;
}

CUresult cpu_cuCtxPushCurrent(CUcontext context) {
    REQUIRE(context);
    REQUIRE_OR(handle_is_live(&context_handles, context), INVALID_CONTEXT);
    if (current_context) {
        thread_needs_cleanup();
        TRY(list_push(&beneath_current, current_context));
    }
    current_context = context;
    return CUDA_SUCCESS;
}

CUresult cpu_cuCtxPopCurrent(CUcontext *popped) {
    if (popped) *popped = current_context;
    REQUIRE_OR(current_context, INVALID_CONTEXT);
    context_pop_if_current(current_context);
    return CUDA_SUCCESS;
}

CUresult cpu_cuCtxSetCurrent(CUcontext context) {
    if (!context) {
        context_pop_if_current(current_context);
        return CUDA_SUCCESS;
    }
    REQUIRE_OR(handle_is_live(&context_handles, context), INVALID_CONTEXT);
    current_context = context;
    return CUDA_SUCCESS;
}

CUresult cpu_cuCtxGetCurrent(CUcontext *context) { return GIVE(context, current_context); }

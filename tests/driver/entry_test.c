// Start-up, the choice of back end, the exports and contexts.
#include <dlfcn.h>
#include <pthread.h>
#include <sys/wait.h>

#include "driver/extensions.h"
#include "testing.h"

// In a child, since the choice is made once in a process.
static CUresult init_with(const char *variable, const char *value) {
    pid_t child = fork();
    if (!child) {
        setenv(variable, value, 1);
        _exit((int)cuInit(0));
    }
    int status;
    waitpid(child, &status, 0);
    assert_true(WIFEXITED(status));
    return (CUresult)WEXITSTATUS(status);
}

TEST(bad_settings_are_named) {
    FAILS_SAYING(INVALID_VALUE, "auto, cpu or gpu", init_with("ANYWARP_DEVICE", "tpu"));
    FAILS_SAYING(INVALID_VALUE, "ANYWARP_ARCH is 'sm_47'", init_with("ANYWARP_ARCH", "sm_47"));
    FAILS_SAYING(INVALID_VALUE, "from 0 to 32", init_with("ANYWARP_DEVICES", "2x"));
    FAILS(NO_DEVICE, init_with("ANYWARP_DEVICES", "0"));
    setenv("CUDA_VISIBLE_DEVICES", "", 1);
    FAILS_SAYING(NO_DEVICE, "ANYWARP_DEVICE is gpu, but", init_with("ANYWARP_DEVICE", "gpu"));
    OK(init_with("ANYWARP_DEVICE", "auto"));
}

TEST(some_calls_work_before_init) {
    int number;
    const char *text;
    FAILS(NOT_INITIALIZED, cuDeviceGetCount(&number));
    OK(cuDriverGetVersion(&number));
    assert_int_equal(number, CUDA_VERSION);
    OK(cuGetErrorName(CUDA_ERROR_NOT_READY, &text));
    assert_string_equal(text, "CUDA_ERROR_NOT_READY");
    FAILS(INVALID_VALUE, cuGetErrorString((CUresult)998, &text));
    assert_null(text);
    assert_true(anywarp_uses_cpu());
    assert_string_equal(anywarp_backend_reason(), "ANYWARP_DEVICE is cpu");
    FAILS(NOT_INITIALIZED, cuDeviceGetCount(&number));
}

static void assert_finds(const char *name, int version, cuuint64_t flags, const char *symbol) {
    void *found, *library = dlopen(STAND_IN, RTLD_NOW);
    OK(cuGetProcAddress(name, &found, version, flags));
    assert_non_null(library);
    assert_ptr_equal(found, dlsym(library, symbol));
}

TEST(look_up_gives_the_form_of_the_version) {
    assert_finds("cuCtxCreate", 11000, 0, "cuCtxCreate_v2");
    assert_finds("cuCtxCreate", 12000, 0, "cuCtxCreate_v3");
    assert_finds("cuCtxCreate", 13000, 0, "cuCtxCreate_v4");
    assert_finds("cuCtxSynchronize", 12080, 0, "cuCtxSynchronize");
    assert_finds("cuCtxSynchronize", 13000, 0, "cuCtxSynchronize_v2");
    assert_finds("cuGraphInstantiateWithFlags", 11040, 0, "cuGraphInstantiateWithFlags");
    assert_finds("cuMemcpyHtoD", 13000, CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM,
                 "cuMemcpyHtoD_v2_ptds");
    assert_finds("cuMemAlloc", 13000, CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM, "cuMemAlloc");
    void *found;
    CUdriverProcAddressQueryResult status;
    OK(cuGetProcAddress("cuNothing", &found, CUDA_VERSION, 0, &status));
    assert_null(found);
    assert_int_equal(status, CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
}

TEST(an_unsupported_call_is_named) {
    FAILS_SAYING(NOT_SUPPORTED, "cuGraphicsMapResources is not supported",
                 cuGraphicsMapResources(0, NULL, NULL));
}

TEST(a_forked_child_is_told_why_it_has_no_device) {
    FAILS_SAYING(NOT_INITIALIZED, "forked", init_with("ANYWARP_DEVICE", "cpu"));
}

TEST(contexts_stack_and_take_their_objects_with_them) {
    CUcontext inner, current;
    size_t before, after;
    OK(cuMemGetInfo(&before, NULL));
    OK(cuCtxCreate(&inner, NULL, 0, 0));
    CUstream stream = new_stream(0);
    CUdeviceptr words = device_words(1000, 0);
    CUfunction function = load_append();
    OK(cuCtxDestroy(inner));
    OK(cuCtxGetCurrent(&current));
    assert_ptr_equal(current, *state);
    OK(cuMemGetInfo(&after, NULL));
    assert_int_equal(after, before);
    FAILS(INVALID_HANDLE, cuStreamQuery(stream));
    FAILS(INVALID_HANDLE, cuStreamQuery((CUstream)&before));
    FAILS(INVALID_HANDLE, append(function, NULL, words, 1));
    FAILS(INVALID_VALUE, cuMemFree(words));
    FAILS(INVALID_CONTEXT, cuCtxPushCurrent(inner));
}

TEST(a_primary_context_keeps_its_handle_through_a_reset) {
    CUcontext primary, again;
    unsigned long long first_id, second_id;
    OK(cuDevicePrimaryCtxRetain(&primary, 0));
    OK(cuCtxPushCurrent(primary));
    OK(cuCtxGetId(NULL, &first_id));
    FAILS(INVALID_CONTEXT, cuCtxDestroy(primary));
    OK(cuDevicePrimaryCtxReset(0));
    FAILS(CONTEXT_IS_DESTROYED, cuCtxSynchronize());
    OK(cuDevicePrimaryCtxRetain(&again, 0));
    OK(cuCtxGetId(NULL, &second_id));
    assert_ptr_equal(again, primary);
    assert_int_not_equal(first_id, second_id);
    OK(cuCtxPopCurrent(NULL));
    OK(cuDevicePrimaryCtxRelease(0));
    OK(cuDevicePrimaryCtxRelease(0));
    FAILS(INVALID_CONTEXT, cuDevicePrimaryCtxRelease(0));
}

typedef struct Errand {
    CUcontext context;
    CUdeviceptr word;
    unsigned long long stream_id;
} Errand;

static void *run_errand(void *data) {
    Errand *errand = data;
    cuCtxPushCurrent(errand->context);
    cuCtxPushCurrent(errand->context);
    cuMemAlloc(&errand->word, 4);
    cuMemsetD32Async(errand->word, 7, 1, CU_STREAM_PER_THREAD);
    cuStreamGetId(CU_STREAM_PER_THREAD, &errand->stream_id);
    return NULL;
}

TEST(a_thread_may_exit_without_cleaning_up) {
    Errand errand = {*state};
    pthread_t thread;
    pthread_create(&thread, NULL, run_errand, &errand);
    pthread_join(thread, NULL);
    assert_int_equal(word_at(errand.word), 7);

    unsigned long long own, through_twin, legacy;
    CUresult (*get_id)(CUstream, unsigned long long *) = dlsym(RTLD_DEFAULT, "cuStreamGetId_ptsz");
    OK(cuStreamGetId(CU_STREAM_PER_THREAD, &own));
    OK(get_id(NULL, &through_twin));
    OK(cuStreamGetId(NULL, &legacy));
    assert_int_equal(own, through_twin);
    assert_int_not_equal(own, legacy);
    assert_int_not_equal(own, errand.stream_id);
}

TEST(devices_are_peers) {
    int can;
    CUcontext other;
    CUdevice device;
    char bus[16];
    OK(cuDeviceCanAccessPeer(&can, 0, 1));
    assert_true(can);
    OK(cuDeviceGetPCIBusId(bus, sizeof bus, 1));
    OK(cuDeviceGetByPCIBusId(&device, bus));
    assert_int_equal(device, 1);
    CUdeviceptr here = device_words(1 << 18, 5);
    OK(cuCtxCreate(&other, 0, 1));
    CUdeviceptr there = device_words(1 << 18, 0);
    OK(cuPointerGetAttribute(&device, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, there));
    assert_int_equal(device, 1);
    OK(cuCtxEnablePeerAccess(*state, 0));
    FAILS(PEER_ACCESS_ALREADY_ENABLED, cuCtxEnablePeerAccess(*state, 0));
    OK(cuMemcpyPeer(there, other, here, *state, 1 << 20));
    assert_int_equal(word_at(there + (1 << 20) - 4), 5);
    OK(cuCtxDisablePeerAccess(*state));
    FAILS(PEER_ACCESS_NOT_ENABLED, cuCtxDisablePeerAccess(*state));
    OK(cuCtxDestroy(other));
}

int main(void) {
    setenv("ANYWARP_DEVICES", "2", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_settings_are_named),
        cmocka_unit_test(some_calls_work_before_init),
        cmocka_unit_test(look_up_gives_the_form_of_the_version),
        IN_CONTEXT(an_unsupported_call_is_named),
        IN_CONTEXT(a_forked_child_is_told_why_it_has_no_device),
        IN_CONTEXT(contexts_stack_and_take_their_objects_with_them),
        IN_CONTEXT(a_primary_context_keeps_its_handle_through_a_reset),
        IN_CONTEXT(a_thread_may_exit_without_cleaning_up),
        IN_CONTEXT(devices_are_peers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The runtime on two CPU devices, with kernels registered by hand as a compiler would.
#include <cuda_runtime.h>

#include "../exec/testing.h"
#include "image/fatbin.h"

void *__cudaRegisterFatBinary(const FatbinWrapper *wrapper);
void __cudaUnregisterFatBinary(void *image);
void __cudaRegisterFunction(void *image, const void *stub, const char *alias, const char *name);
void __cudaRegisterVar(void *image, const void *shadow, const char *alias, const char *name);
void __cudaRegisterManagedVar(void *image, int **pointer, const char *alias, const char *name);
char __cudaInitModule(void *image);
cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, void *stream);
cudaError_t cudaGetDeviceProperties_v2(void *properties, int device);

#define OK(call) assert_int_equal(call, cudaSuccess)

static const dim3 one = {1, 1, 1};
static char stub, shadow;

typedef struct Registered {
    FatbinWrapper wrapper;
    void *image;
} Registered;

// Registers a kernel that adds `step` to the variable.
static void add_image(Registered *registered, const char *attribute, int step) {
    char ptx[512];
    int length = snprintf(ptx, sizeof ptx,
                          ".version 7.0\n.target sm_60\n.address_size 64\n"
                          ".visible .global %s .align 4 .u32 total = 5;\n"
                          ".visible .entry add() { red.global.add.u32 [total], %d; ret; }\n",
                          attribute, step);
    FatbinEntry entry;
    Error error;
    size_t size;
    assert_true(fatbin_entry_from_ptx(&entry, ptx, length, &error));
    registered->wrapper =
        (FatbinWrapper){FATBIN_WRAPPER_MAGIC, 1, fatbin_write(&entry, 1, &size, &error)};
    registered->image = __cudaRegisterFatBinary(&registered->wrapper);
    __cudaRegisterFunction(registered->image, &stub, "add", "add");
    __cudaRegisterVar(registered->image, &shadow, "total", "total");
}

static void remove_image(Registered *registered) {
    __cudaUnregisterFatBinary(registered->image);
    free((void *)registered->wrapper.container);
}

static int launch_and_read(void) {
    int total = 0;
    OK(cudaLaunchKernel(&stub, one, one, NULL, 0, NULL));
    OK(cudaMemcpyFromSymbol(&total, &shadow, sizeof total, 0, cudaMemcpyDeviceToHost));
    return total;
}

TEST(each_device_has_its_own_variables) {
    Registered registered;
    add_image(&registered, "", 1);
    assert_int_equal(launch_and_read(), 6);
    assert_int_equal(launch_and_read(), 7);
    OK(cudaSetDevice(1));
    assert_int_equal(launch_and_read(), 6);
    OK(cudaDeviceReset());
    int device;
    OK(cudaGetDevice(&device));
    assert_int_equal(device, 1);
    assert_int_equal(launch_and_read(), 6);
    OK(cudaSetDevice(0));
    assert_int_equal(launch_and_read(), 8);
    remove_image(&registered);
}

TEST(an_address_may_be_reused_by_the_next_library) {
    Registered first, second;
    add_image(&first, "", 1);
    add_image(&second, "", 100);
    assert_int_equal(launch_and_read(), 6);
    remove_image(&first);
    assert_int_equal(launch_and_read(), 105);
    remove_image(&second);
    assert_int_not_equal(cudaLaunchKernel(&stub, one, one, NULL, 0, NULL), cudaSuccess);
    assert_int_equal(cudaMemcpyToSymbol(&shadow, "", 1, 0, cudaMemcpyDefault),
                     cudaErrorInvalidSymbol);
}

TEST(a_managed_variable_comes_back_after_a_reset) {
    Registered registered;
    static int *total;
    add_image(&registered, ".attribute(.managed)", 1);
    __cudaRegisterManagedVar(registered.image, &total, "total", "total");
    for (int round = 0; round < 2; round++) {
        assert_true(__cudaInitModule(registered.image));
        *total += 10;
        assert_int_equal(launch_and_read(), 16);
        size_t size;
        OK(cudaGetSymbolSize(&size, total));
        assert_int_equal(size, sizeof *total);
        OK(cudaDeviceReset());
        assert_null(total);
    }
    remove_image(&registered);
}

TEST(bad_ptx_fails_every_use_and_nothing_else) {
    Registered registered;
    add_image(&registered, ".nonsense", 1);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < 2; i++)
        assert_int_equal(cudaLaunchKernel(&stub, one, one, NULL, 0, NULL), cudaErrorInvalidPtx);
    OK(cudaDeviceSynchronize());
    remove_image(&registered);
}

TEST(peers_copy_to_each_other) {
    void *on[2];
    for (int device = 1; device >= 0; device--) {
        OK(cudaSetDevice(device));
        OK(cudaMalloc(&on[device], 4));
    }
    OK(cudaDeviceEnablePeerAccess(1, 0));
    assert_int_equal(cudaDeviceEnablePeerAccess(1, 0), cudaErrorPeerAccessAlreadyEnabled);
    char text[4];
    OK(cudaMemcpy(on[0], "abc", 4, cudaMemcpyHostToDevice));
    OK(cudaMemcpyPeer(on[1], 1, on[0], 0, 4));
    OK(cudaMemcpy(text, on[1], 4, cudaMemcpyDeviceToHost));
    assert_string_equal(text, "abc");
    struct cudaPointerAttributes attributes;
    OK(cudaPointerGetAttributes(&attributes, on[1]));
    assert_int_equal(attributes.device, 1);
    OK(cudaDeviceDisablePeerAccess(1));
    OK(cudaFree(on[0]));
    OK(cudaFree(on[1]));
}

TEST(configurations_that_exceptions_left_behind_do_no_harm) {
    for (unsigned i = 1; i <= 1000; i++)
        OK(__cudaPushCallConfiguration((dim3){i, 1, 1}, one, 0, NULL));
    dim3 grid, block;
    size_t shared;
    void *stream;
    unsigned next = 1000;
    while (__cudaPopCallConfiguration(&grid, &block, &shared, (void *)&stream) == cudaSuccess)
        assert_int_equal(grid.x, next--);
    assert_in_range(next, 1, 990);
    assert_int_equal(cudaGetLastError(), cudaErrorMissingConfiguration);
}

// The offsets were measured with the headers of CUDA 12.9.
TEST(programs_of_cuda_12_get_their_layouts) {
    struct cudaDeviceProp ours;
    int theirs[1032 / 4 + 1];
    memset(theirs, -1, sizeof theirs);
    OK(cudaGetDeviceProperties(&ours, 0));
    OK(cudaGetDeviceProperties_v2(theirs, 0));
    assert_string_equal((char *)theirs, ours.name);
    assert_int_equal(theirs[348 / 4], ours.clockRate);
    assert_int_equal(theirs[360 / 4], ours.major);
    assert_int_equal(theirs[388 / 4], ours.multiProcessorCount);
    assert_int_equal(theirs[696 / 4], ours.sharedMemPerBlockOptin);
    assert_int_equal(theirs[744 / 4], ours.memoryPoolsSupported);
    assert_int_equal(theirs[1032 / 4], -1);
    assert_true(ours.clockRate > 0 && ours.maxGridSize[2] == 65535);

    struct cudaPointerAttributes attributes = {.reserved = {7}};
    OK(cudaPointerGetAttributes(&attributes, &attributes));
    assert_int_equal(attributes.reserved[0], 7);
}

TEST(every_error_has_a_name_and_a_description) {
    const char *unknown = cudaGetErrorString((cudaError_t)12345);
#define __ANYWARP_ERROR(name, value)                                                               \
    assert_string_equal(cudaGetErrorName(name), #name);                                            \
    assert_string_not_equal(cudaGetErrorString(name), unknown);
#include "anywarp/runtime/errors.h"
    assert_int_equal(cudaGraphicsUnregisterResource(NULL), cudaErrorNotSupported);
    assert_int_equal(cudaGetLastError(), cudaErrorNotSupported);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_device_has_its_own_variables),
        cmocka_unit_test(an_address_may_be_reused_by_the_next_library),
        cmocka_unit_test(a_managed_variable_comes_back_after_a_reset),
        cmocka_unit_test(bad_ptx_fails_every_use_and_nothing_else),
        cmocka_unit_test(peers_copy_to_each_other),
        cmocka_unit_test(configurations_that_exceptions_left_behind_do_no_harm),
        cmocka_unit_test(programs_of_cuda_12_get_their_layouts),
        cmocka_unit_test(every_error_has_a_name_and_a_description),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

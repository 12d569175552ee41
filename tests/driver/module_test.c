// Modules, linking, libraries, launches and textures.
#include "testing.h"

TEST(bad_ptx_is_reported_in_the_log) {
    char log[256];
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *values[] = {log, (void *)sizeof log};
    CUmodule module;
    FAILS_SAYING(INVALID_PTX, "nonsense",
                 cuModuleLoadDataEx(&module, PTX_HEADER("sm_80") ".entry k() { nonsense; }", 2,
                                    options, values));
    assert_non_null(strstr(log, "nonsense"));
    assert_int_equal((size_t)values[1], strlen(log));
    FAILS_SAYING(FILE_NOT_FOUND, "absent.ptx", cuModuleLoad(&module, "absent.ptx"));
}

static CUresult add_ptx(CUlinkState link, const char *ptx) {
    return cuLinkAddData(link, CU_JIT_INPUT_PTX, (void *)ptx, strlen(ptx) + 1, NULL, 0, NULL, NULL);
}

TEST(modules_are_linked_at_run_time) {
    CUlinkState link;
    void *image;
    OK(cuLinkCreate(0, NULL, NULL, &link));
    OK(add_ptx(
        link,
        PTX_HEADER("sm_80") ".extern .global .u32 answer;\n"
                            ".visible .entry get(.param .u64 out) { .reg .u64 a; .reg .u32 v;\n"
                            "ld.param.u64 a, [out]; ld.global.u32 v, [answer]; st.global.u32 [a], "
                            "v; ret; }"));
    FAILS_SAYING(INVALID_PTX, "answer", cuLinkComplete(link, &image, NULL));
    OK(add_ptx(link, PTX_HEADER("sm_80") ".visible .global .u32 answer = 42;"));
    OK(cuLinkComplete(link, &image, NULL));
    CUfunction get = load_function(image, "get");
    OK(cuLinkDestroy(link));
    CUdeviceptr word = device_words(1, 0);
    OK(cuLaunchKernel(get, 1, 1, 1, 1, 1, 1, 0, NULL, (void *[]){&word}, NULL));
    assert_int_equal(word_at(word), 42);
}

TEST(a_librarys_kernel_runs_in_any_context) {
    CUlibrary library;
    CUkernel kernel;
    CUcontext other;
    CUfunction here, there;
    int bytes;
    OK(cuLibraryLoadData(&library, PTX_HEADER("sm_20") APPEND_PTX, NULL, NULL, 0, NULL, NULL, 0));
    OK(cuLibraryGetKernel(&kernel, library, "append"));
    OK(cuKernelSetAttribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 70000, kernel, 0));
    OK(cuKernelGetFunction(&here, kernel));
    CUdeviceptr word = device_words(1, 0);
    OK(append((CUfunction)kernel, NULL, word, 1));
    OK(cuCtxSynchronize());

    OK(cuCtxCreate(&other, 0, 0));
    OK(cuKernelGetFunction(&there, kernel));
    OK(cuFuncGetAttribute(&bytes, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, there));
    assert_int_equal(bytes, 70000);
    FAILS_SAYING(INVALID_HANDLE, "another context", append(here, NULL, word, 9));
    OK(append((CUfunction)kernel, NULL, word, 2));
    OK(cuCtxDestroy(other));
    OK(append((CUfunction)kernel, NULL, word, 3));
    assert_int_equal(word_at(word), 123);
    OK(cuLibraryUnload(library));
}

TEST(occupancy_bounds_a_cooperative_launch) {
    CUfunction function = load_append();
    int blocks, grid, block, multiprocessors;
    OK(cuDeviceGetAttribute(&multiprocessors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 0));
    OK(cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, 64, 40000));
    assert_int_equal(blocks, 4);
    OK(cuOccupancyMaxPotentialBlockSize(&grid, &block, function, NULL, 0, 1000));
    assert_int_equal(block, 512);
    assert_int_equal(grid, 4 * multiprocessors);
    CUdeviceptr word = device_words(1, 0);
    void *arguments[] = {&word, &blocks};
    FAILS_SAYING(
        COOPERATIVE_LAUNCH_TOO_LARGE, "at once",
        cuLaunchCooperativeKernel(function, grid + 1, 1, 1, block, 1, 1, 0, NULL, arguments));
    FAILS_SAYING(INVALID_VALUE, "raise cudaFuncAttributeMaxDynamicSharedMemorySize",
                 cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 50000, NULL, arguments, NULL));
}

TEST(a_fault_sticks_to_its_context_alone) {
    CUcontext doomed;
    CUdeviceptr word = device_words(1, 0), more;
    OK(cuCtxCreate(&doomed, 0, 0));
    OK(append(load_append(), NULL, word + ((size_t)1 << 30), 1));
    FAILS(ILLEGAL_ADDRESS, cuCtxSynchronize());
    FAILS(ILLEGAL_ADDRESS, cuMemAlloc(&more, 4));
    OK(cuCtxDestroy(doomed));
    OK(append(load_append(), NULL, word, 1));
    assert_int_equal(word_at(word), 1);
}

#define FETCH_PTX(name, parameters, load, source)                                                  \
    ".visible .entry " name "(.param .u64 out" parameters                                          \
    ") { .reg .u64 a, t; .reg .u32 v<4>, x;\n" load                                                \
    "mov.u32 x, 1; tex.1d.v4.u32.s32 {v0, v1, v2, v3}, [" source ", {x}];\n"                       \
    "ld.param.u64 a, [out]; st.global.u32 [a], v0; ret; }\n"

TEST(a_queued_launch_keeps_the_textures_it_was_given) {
    CUmodule module;
    CUtexref reference;
    CUfunction by_object = load_function(PTX_HEADER("sm_80") ".global .texref image;\n" FETCH_PTX(
                                             "by_reference", "", "", "image")
                                             FETCH_PTX("by_object", ", .param .u64 handle",
                                                       "ld.param.u64 t, [handle];\n", "t"),
                                         "by_object"),
               by_reference;
    OK(cuFuncGetModule(&module, by_object));
    OK(cuModuleGetFunction(&by_reference, module, "by_reference"));
    OK(cuModuleGetTexRef(&reference, module, "image"));
    CUdeviceptr fives = device_words(8, 5), sixes = device_words(8, 6), first = device_words(1, 0),
                second = device_words(1, 0);
    CUtexObject object;
    CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_LINEAR,
                                   .res.linear = {sixes, CU_AD_FORMAT_UNSIGNED_INT32, 1, 32}};
    OK(cuTexObjectCreate(&object, &resource, &(CUDA_TEXTURE_DESC){0}, NULL));
    OK(cuTexRefSetAddress(NULL, reference, fives, SIZE_MAX));
    OK(cuTexRefSetFormat(reference, CU_AD_FORMAT_UNSIGNED_INT32, 1));

    Gate gate = false;
    OK(cuLaunchHostFunc(NULL, wait_at_gate, &gate));
    OK(cuLaunchKernel(by_reference, 1, 1, 1, 1, 1, 1, 0, NULL, (void *[]){&first}, NULL));
    OK(cuLaunchKernel(by_object, 1, 1, 1, 1, 1, 1, 0, NULL, (void *[]){&second, &object}, NULL));
    OK(cuTexRefSetAddress(NULL, reference, 0, 0));
    OK(cuTexObjectDestroy(object));
    FAILS(INVALID_VALUE, cuTexObjectDestroy(object));
    resource.res.linear.devPtr = fives;
    OK(cuTexObjectCreate(&object, &resource, &(CUDA_TEXTURE_DESC){0}, NULL));
    gate = true;
    assert_int_equal(word_at(first), 5);
    assert_int_equal(word_at(second), 6);
}

TEST(mipmap_levels_halve_all_but_the_layers) {
    CUmipmappedArray mipmap;
    CUarray level;
    CUDA_ARRAY3D_DESCRIPTOR shape = {20, 3, 7, CU_AD_FORMAT_HALF, 2, CUDA_ARRAY3D_LAYERED};
    OK(cuMipmappedArrayCreate(&mipmap, &shape, 100));
    FAILS(INVALID_VALUE, cuMipmappedArrayGetLevel(&level, mipmap, 5));
    OK(cuMipmappedArrayGetLevel(&level, mipmap, 3));
    OK(cuArray3DGetDescriptor(&shape, level));
    assert_true(shape.Width == 2 && shape.Height == 1 && shape.Depth == 7);
    OK(cuMipmappedArrayDestroy(mipmap));
    FAILS(INVALID_HANDLE, cuArray3DGetDescriptor(&shape, level));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        // First: cmocka displaces the fault handlers that the first launch installs.
        IN_CONTEXT(a_fault_sticks_to_its_context_alone),
        IN_CONTEXT(bad_ptx_is_reported_in_the_log),
        IN_CONTEXT(modules_are_linked_at_run_time),
        IN_CONTEXT(a_librarys_kernel_runs_in_any_context),
        IN_CONTEXT(occupancy_bounds_a_cooperative_launch),
        IN_CONTEXT(a_queued_launch_keeps_the_textures_it_was_given),
        IN_CONTEXT(mipmap_levels_halve_all_but_the_layers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The CPU device as the card whose number is the argument: what that card refuses, and only that.
#include "image/fatbin.h"
#include "testing.h"

static int card;

#define FROM(first_card, status, phrase, call)                                                     \
    do {                                                                                           \
        if (card >= (first_card))                                                                  \
            OK(call);                                                                              \
        else                                                                                       \
            FAILS_SAYING(status, phrase, call);                                                    \
    } while (0)

#define NOTHING_PTX ".visible .entry nothing() { ret; }\n"
#define OLDEST_HEADER ".version 1.4\n.target sm_10\n"

TEST(it_reports_the_card) {
    int major, minor, threads;
    OK(cuDeviceComputeCapability(&major, &minor, 0));
    assert_int_equal(10 * major + minor, card);
    OK(cuDeviceGetAttribute(&threads, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 0));
    assert_int_equal(threads, card < 20 ? 512 : 1024);
}

TEST(launches_keep_to_its_limits) {
    CUfunction nothing = load_function(OLDEST_HEADER NOTHING_PTX, "nothing");
    FROM(20, INVALID_VALUE, "allows 512",
         cuLaunchKernel(nothing, 1, 1, 1, 32, 32, 1, 0, NULL, NULL, NULL));
    FROM(20, INVALID_VALUE, "grid of 1x1x2",
         cuLaunchKernel(nothing, 1, 1, 2, 32, 32, 1, 0, NULL, NULL, NULL));
    FROM(20, INVALID_VALUE, "it has 16384",
         cuLaunchKernel(nothing, 1, 1, 1, 32, 1, 1, 20000, NULL, NULL, NULL));
    if (card < 20) return;
    FROM(30, INVALID_VALUE, "to 65535x",
         cuLaunchKernel(nothing, 65536, 1, 1, 32, 32, 1, 0, NULL, NULL, NULL));
    FROM(60, NOT_SUPPORTED, "cooperative launches need sm_60",
         cuLaunchCooperativeKernel(nothing, 1, 1, 1, 32, 32, 1, 0, NULL, NULL));
}

TEST(features_need_their_generation) {
    CUtexObject texture;
    CUdeviceptr managed;
    CUarray array;
    CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_LINEAR,
                                   .res.linear = {device_words(4, 0), CU_AD_FORMAT_FLOAT, 1, 16}};
    FROM(30, NOT_SUPPORTED, "texture objects need sm_30",
         cuTexObjectCreate(&texture, &resource, &(CUDA_TEXTURE_DESC){0}, NULL));
    FROM(30, NOT_SUPPORTED, "managed allocations need sm_30",
         cuMemAllocManaged(&managed, 4, CU_MEM_ATTACH_GLOBAL));
    FROM(20, INVALID_VALUE, "too large",
         cuArrayCreate(&array, &(CUDA_ARRAY_DESCRIPTOR){10000, 0, CU_AD_FORMAT_FLOAT, 1}));
}

TEST(code_must_suit_it) {
    CUmodule module;
    FROM(70, INVALID_PTX, "sm_70", cuModuleLoadData(&module, PTX_HEADER("sm_70") NOTHING_PTX));
}

TEST(advice_to_rebuild_says_what_would_still_be_missing) {
    static const char ptx[] = PTX_HEADER(
        "sm_35") ".entry k() { .reg .u64 t; .reg .u32 v<4>;\n"
                 "ld.global.nc.u32 v0, [t]; tex.1d.v4.u32.s32 {v0, v1, v2, v3}, [t, {v0}]; }";
    FatbinEntry entry;
    Error error;
    size_t size;
    assert_true(fatbin_entry_from_ptx(&entry, ptx, strlen(ptx), &error));
    void *image = fatbin_write(&entry, 1, &size, &error);
    CUmodule module;
    FROM(35, NO_BINARY_FOR_GPU,
         card < 30 ? "uses texture objects, for which sm_30" : "no kernel image",
         cuModuleLoadData(&module, image));
    free(image);
}

int main(int count, char **arguments) {
    if (count != 2) return 2;
    setenv("ANYWARP_ARCH", arguments[1], 1);
    card = (int)strtol(arguments[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        IN_CONTEXT(it_reports_the_card),
        IN_CONTEXT(launches_keep_to_its_limits),
        IN_CONTEXT(features_need_their_generation),
        IN_CONTEXT(code_must_suit_it),
        IN_CONTEXT(advice_to_rebuild_says_what_would_still_be_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

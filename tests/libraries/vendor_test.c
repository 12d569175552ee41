// The search for NVIDIA's libraries, with libm playing one.
#include "testing.h"

#include <stdio.h>
#include <string.h>

#include "library/library.h"

static char message[512];

// Looks the function up, and keeps what that wrote to stderr.
static void *look_up(const char *soname, const char *name) {
    VendorLibrary library = {"cuBLAS", {soname}};
    void *_Atomic slot = NULL;
    int pipe_ends[2], saved = dup(STDERR_FILENO);
    OK(pipe(pipe_ends));
    if (saved < 0) abort();
    assert_true(dup2(pipe_ends[1], STDERR_FILENO) >= 0);
    void *function = vendor_function(&library, name, &slot);
    assert_true(dup2(saved, STDERR_FILENO) >= 0);
    OK(close(saved) + close(pipe_ends[1]));
    memset(message, 0, sizeof message);
    assert_true(read(pipe_ends[0], message, sizeof message - 1) >= 0);
    OK(close(pipe_ends[0]));
    return function;
}

TEST(what_is_missing_is_named) {
    assert_non_null(look_up("libm.so.6", "cos"));
    assert_string_equal(message, "");
    assert_null(look_up("libm.so.6", "cublasSgemm_v2"));
    assert_non_null(strstr(message, "has no cublasSgemm_v2"));
    assert_null(look_up("libcublas.so.0", "cublasSgemm_v2"));
    assert_non_null(strstr(message, "libcublas.so.0, which was not found"));
}

TEST(our_own_library_is_passed_over) {
    OK(setenv("LD_LIBRARY_PATH", LIBRARY_FOLDER, 1));
    OK(access(LIBRARY_FOLDER "/libanywarp-cublas.so", R_OK));
    assert_null(look_up("libanywarp-cublas.so", "cublasSgemm_v2"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_missing_is_named),
        cmocka_unit_test(our_own_library_is_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include <elf.h>

#include "exec/code/loader.h"
#include "exec/code/relocate.h"
#include "image/elf.h"
#include "testing.h"

static int twice(int value) { return 2 * value; }
static int thousand = 1000;
static const Symbol imports[] = {
    {"imported_number", &thousand}, {"imported_function", (void *)twice}, {0}};

static JitObject sample(void) {
    static MappedFile file;
    assert_true(file.size || mapped_file_open(&file, SAMPLE, &(Error){0}));
    return (JitObject){(void *)file.data, file.size};
}

TEST(loaded_code_reaches_its_imports_and_its_data) {
    Code code;
    Symbol exports[] = {{"sample"}, {0}};
    assert_true(code_load(&code, sample(), imports, exports, "kernel", &(Error){0}));
    assert_int_equal(((int (*)(int))exports[0].address)(2), 2 * 's' + 1000);
    code_unload(&code);

    char path[32];
    snprintf(path, sizeof path, "/tmp/perf-%d.map", getpid());
    assert_int_equal(strtoull(read_file(path), NULL, 16), (uintptr_t)exports[0].address);
    assert_non_null(strstr(read_file(path), " kernel:sample\n"));
    remove(path);
}

TEST(what_is_missing_is_named) {
    Code code;
    Error error;
    assert_false(code_load(&code, sample(), imports + 1, (Symbol[]){{0}}, NULL, &error));
    assert_non_null(strstr(error.message, "imported_number"));
    assert_false(code_load(&code, sample(), imports, (Symbol[]){{"absent"}, {0}}, NULL, &error));
    assert_non_null(strstr(error.message, "absent"));
    JitObject cut = {sample().bytes, sample().size / 2};
    assert_false(code_load(&code, cut, imports, (Symbol[]){{0}}, NULL, &error));
}

static _Alignas(4096) struct {
    uint32_t instruction;
    _Alignas(16) Stub stub;
} page;

// Returns 0 if it is refused.
static uint32_t patched(unsigned type, uint32_t instruction, int64_t distance) {
    page.instruction = instruction;
    page.stub = stub_for(EM_AARCH64, (uintptr_t)&page + (uint64_t)distance);
    bool done = relocate(EM_AARCH64, type, (uint8_t *)&page, 4, &page.stub, 0);
    return done ? page.instruction : 0;
}

TEST(aarch64_instructions_are_patched_on_any_host) {
    assert_int_equal(patched(R_AARCH64_CALL26, 0x94000000, -8), 0x97fffffe);
    assert_int_equal(patched(R_AARCH64_CALL26, 0x94000000, 1 << 30), 0x94000004); // the stub
    assert_int_equal(patched(R_AARCH64_ADR_PREL_PG_HI21, 0x90000003, 0x5123), 0xb0000023);
    assert_int_equal(patched(R_AARCH64_ADD_ABS_LO12_NC, 0x91000063, 0x5123), 0x91048c63);
    assert_int_equal(patched(R_AARCH64_LDST128_ABS_LO12_NC, 0x3dc00060, 0x5120), 0x3dc04860);
    assert_int_equal(patched(R_AARCH64_LD64_GOT_LO12_NC, 0xf9400063, 0), 0xf9400c63);
    assert_int_equal(patched(R_AARCH64_LDST128_ABS_LO12_NC, 0x3dc00060, 8), 0);
    assert_int_equal(patched(R_AARCH64_TLSDESC_CALL, 1, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loaded_code_reaches_its_imports_and_its_data),
        cmocka_unit_test(what_is_missing_is_named),
        cmocka_unit_test(aarch64_instructions_are_patched_on_any_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

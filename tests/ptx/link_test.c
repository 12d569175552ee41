// The device linker.
#include "modules.h"
#include "ptx/link.h"

#define OBJECT(name, text) {name, HEADER text, sizeof(HEADER text)}
#define MEMBER(name, text) {name, HEADER text, sizeof(HEADER text), true}
#define INPUTS(...) (PtxLinkInput[]){__VA_ARGS__}, COUNT_OF(((PtxLinkInput[]){__VA_ARGS__}))

static const PtxModule *linked(const PtxLinkInput *inputs, size_t count, PtxLinkMode mode) {
    Error error;
    char *text = ptx_link(inputs, count, mode, &error);
    if (!text) fail_msg("%s", error.message);
    const PtxModule *module = parsed(text);
    free(text);
    if (mode == PTX_LINK_COMPLETE && !ptx_check_complete(module, &error))
        fail_msg("%s", error.message);
    return module;
}

static void expect_error(const PtxLinkInput *inputs, size_t count, const char *message) {
    Error error;
    assert_null(ptx_link(inputs, count, PTX_LINK_COMPLETE, &error));
    assert_string_equal(error.message, message);
}

static PtxOpcode first_opcode(const PtxModule *module, const char *name) {
    return ptx_find_function(module, name)->instructions.at[0].opcode;
}

TEST(resolves_calls_in_both_directions) {
    const PtxModule *module =
        linked(INPUTS(OBJECT("a", ".extern .func f(); .extern .func free(.param .b64 p); .visible "
                                  ".func g() { call free, (0); }" KERNEL("call f;")),
                      OBJECT("b", ".extern .func g(); .visible .func f() { call g; }")),
               PTX_LINK_COMPLETE);
    assert_int_equal(ptx_find_function(module, "k")->reach.count, 4);
}

TEST(leaves_the_calls_of_nvidias_device_runtime_undefined) {
    const PtxModule *module = linked(
        INPUTS(OBJECT("a", ".extern .func __cudaCDP2Free();" KERNEL("call __cudaCDP2Free;")),
               OBJECT("b", ".extern .func cnpX(); .extern .func __cuda_syscall_x(); .visible .func "
                           "__cudaCDP2Free() { call cnpX; call __cuda_syscall_x; }")),
        PTX_LINK_COMPLETE);
    assert_int_equal(ptx_system_call(ptx_find_function(module, "__cuda_syscall_x")),
                     PTX_SYSTEM_DEVICE_RUNTIME);
}

TEST(renames_internal_symbols_but_not_their_namesakes) {
    const PtxModule *module =
        linked(INPUTS(OBJECT("a", ".global .u32 n = 1, add = 2; .func f() { trap; }" KERNEL(
                                      "call f; ld.u32 %r1, [add];")),
                      OBJECT("b", ".global .u32 add = 3; .visible .func f() { .reg .b32 n; ld.u32 "
                                  "n, [add]; add.u32 n, n, 1; }")),
               PTX_LINK_COMPLETE);
    assert_string_equal(ptx_find_function(module, "k")->callees.at[0]->name, "f$0");
    assert_int_equal(ptx_find_function(module, "k")->uses.at[0]->initial[0], 2);
    assert_string_equal(ptx_find_function(module, "f")->uses.at[0]->name, "add$1");
    assert_int_equal(ptx_find_variable(module, "add$1")->initial[0], 3);
}

TEST(merges_weak_and_common_symbols) {
    const PtxModule *module = linked(
        INPUTS(
            OBJECT("a",
                   ".weak .func f() { trap; } .weak .func g() { trap; } .common .global .b8 c[4];"
                   ".extern .shared .align 4 .b8 s[];"),
            OBJECT(
                "b",
                ".visible .func f() { exit; } .weak .func g() { exit; } .common .global .b8 c[8];"
                ".extern .shared .align 32 .b8 s[];")),
        PTX_LINK_COMPLETE);
    assert_int_equal(first_opcode(module, "f"), PTX_OP_EXIT);
    assert_int_equal(first_opcode(module, "g"), PTX_OP_TRAP);
    assert_int_equal(ptx_find_variable(module, "c")->size, 8);
    assert_int_equal(ptx_find_variable(module, "s")->alignment, 32);
}

TEST(orders_initial_values_even_in_a_cycle) {
    const PtxModule *module = linked(
        INPUTS(
            OBJECT(
                "a",
                ".extern .global .u64 y; .extern .func f(); .visible .global .u64 x[] = {y, f};"),
            OBJECT("b", ".extern .global .u64 x[]; .global .u64 z = x; .visible .global .u64 y = "
                        "z; .visible .func f() { }")),
        PTX_LINK_COMPLETE);
    assert_ptr_equal(ptx_find_variable(module, "z")->relocations.at[0].variable,
                     ptx_find_variable(module, "x"));
    assert_int_equal(ptx_find_variable(module, "x")->size, 16);
}

TEST(takes_only_the_members_that_are_needed) {
    const PtxModule *module = linked(
        INPUTS(MEMBER("g", ".visible .func g() { }"),
               MEMBER("f", ".extern .func g(); .visible .func f() { call g; }"),
               MEMBER("spare", ".visible .func own() { } .visible .func spare() { }"),
               OBJECT("a", ".extern .func f(); .extern .func own();" KERNEL("call f; call own;")),
               OBJECT("b", ".visible .func own() { }")),
        PTX_LINK_COMPLETE);
    assert_true(ptx_find_function(module, "g")->is_defined);
    assert_null(ptx_find_function(module, "spare"));
}

TEST(keeps_aliases_and_source_lines) {
    const PtxModule *module = linked(
        INPUTS(
            OBJECT("a", ".extern .func twin();" KERNEL(".loc 1 5 0 call twin;") ".file 1 \"a.cu\""),
            OBJECT("b", ".file 1 \"b \\\"2\\\".cu\" .func f() { .loc 1 7 0 trap; } .visible .func "
                        "twin(); .alias twin, f;"
                        ".section .debug_info { .b64 f }")),
        PTX_LINK_COMPLETE);
    assert_string_equal(ptx_find_function(module, "k")->instructions.at[0].location->file, "a.cu");
    assert_string_equal(ptx_find_function(module, "twin")->instructions.at[0].location->file,
                        "b \"2\".cu");
}

TEST(takes_the_newest_version_and_target) {
    static const char old[] = ".version 2.2 .target sm_20 .visible .func f() { }";
    const PtxModule *module =
        linked(INPUTS({"old", old, sizeof old - 1}, OBJECT("new", "")), PTX_LINK_COMPLETE);
    assert_true(module->version == 88 && module->target == 100 && module->address_size == 64);
}

TEST(leaves_symbols_open_in_a_partial_link) {
    const PtxModule *module = linked(INPUTS(OBJECT("a", ".extern .func f();" KERNEL("call f;")),
                                            OBJECT("b", ".extern .func f();")),
                                     PTX_LINK_PARTIAL);
    assert_int_equal(ptx_find_function(module, "f")->linkage, PTX_LINKAGE_EXTERN);
}

TEST(names_the_files_at_fault) {
    expect_error(INPUTS(OBJECT("a.o", ".extern .global .u32 x;" KERNEL("ld.u32 %r1, [x];")),
                        OBJECT("b.o", ".global .u32 x;")),
                 "undefined reference to `x` from `k` in a.o; link the file that defines it, "
                 "compiled with -rdc=true");
    expect_error(
        INPUTS(OBJECT("a.o", ".visible .func f() { }"), OBJECT("b.o", ".visible .func f() { }")),
        "`f` is defined in both a.o and b.o; make it static or inline, or keep one");
    expect_error(INPUTS(OBJECT("a.o", ".extern .func f();"),
                        OBJECT("b.o", ".visible .func f(.param .b32 x) { }")),
                 "`f` has one type in a.o and another in b.o");
    expect_error(INPUTS(OBJECT("a.o", ""), OBJECT("b.o", "junk")),
                 "b.o: PTX line 1: expected a kernel, a function or a variable, not `junk`");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resolves_calls_in_both_directions),
        cmocka_unit_test(leaves_the_calls_of_nvidias_device_runtime_undefined),
        cmocka_unit_test(renames_internal_symbols_but_not_their_namesakes),
        cmocka_unit_test(merges_weak_and_common_symbols),
        cmocka_unit_test(orders_initial_values_even_in_a_cycle),
        cmocka_unit_test(takes_only_the_members_that_are_needed),
        cmocka_unit_test(keeps_aliases_and_source_lines),
        cmocka_unit_test(takes_the_newest_version_and_target),
        cmocka_unit_test(leaves_symbols_open_in_a_partial_link),
        cmocka_unit_test(names_the_files_at_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

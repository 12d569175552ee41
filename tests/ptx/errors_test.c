// The message that each kind of bad PTX gets.
#include "modules.h"

typedef struct Case {
    const char *text, *message;
} Case;

static void expect_error(const char *text, ErrorCode code, const char *message) {
    Error error;
    PtxModule *module = ptx_parse(text, strlen(text), &error);
    if (module && ptx_check_complete(module, &error) && ptx_check_target(module, &error))
        fail_msg("accepted: %s", text);
    ptx_free(module);
    assert_string_equal(error.message, message);
    assert_int_equal(error.code, code);
}

static void expect_errors(const Case *cases, size_t count, const char *before, const char *after) {
    for (size_t i = 0; i < count; i++) {
        char text[1024], message[512];
        snprintf(text, sizeof text, "%s\n%s%s", before, cases[i].text, after);
        snprintf(message, sizeof message, "PTX line 2: %s", cases[i].message);
        expect_error(text, ERROR_INVALID_PTX, message);
    }
}

TEST(bad_headers) {
    static const Case cases[] = {
        {"", "expected `.version` first, but the text ends"},
        {"\x7f"
         "ELF",
         "the byte 0x7f has no meaning in PTX"},
        {".version 7", "expected a version such as 7.8, not `7`"},
        {".version 7.0 .entry", "expected `.target` after `.version`, not `.entry`"},
        {".version 7.0 .target gfx900", "expected a target such as sm_80, not `gfx900`"},
        {"/* never", "this comment never ends"},
        {"#include <a.h>", "this `#` line needs the C preprocessor; run it first"},
        {".version 6.0 .target sm_70 .entry k() { .reg .b32 m; activemask.b32 m; }",
         "activemask.b32: it needs ISA 6.2, but the .version is 6.0"},
        {".version 6.0 .target sm_20 .entry k() { bar.warp.sync -1; }",
         "bar.warp.sync: it needs sm_30, but the .target is sm_20"},
    };
    expect_errors(cases, COUNT_OF(cases), "", "");
    expect_error(
        ".version 10.0", ERROR_UNSUPPORTED_PTX_VERSION,
        "PTX line 1: ISA 10.0 is newer than the 9.x that Anywarp reads; update Anywarp, or "
        "build with an older compiler");
    expect_error(".version 3.0 .target sm_20 .address_size 32", ERROR_INVALID_PTX,
                 "the PTX is for 32-bit addresses; compile it with -m64");
}

TEST(bad_declarations) {
    static const Case cases[] = {
        {".global .u32 x; .global .u32 x;", "`x` is already defined"},
        {".extern .global .u32 x; .global .u64 x;", "`x` differs from its declaration on line 2"},
        {".global .u32 x[];", "`x` needs a size or an initial value"},
        {".global .u32 x[2] = {1, 2, 3};", "`x` has more initial values than elements"},
        {".global .u32 x = 1.5;", "this constant cannot be a .u32"},
        {".global .u32 x = 1 / 0;", "a constant expression divides by zero"},
        {".global .u64 x = 18446744073709551616;", "this number does not fit in 64 bits"},
        {".global .u32 x = 09;", "`09` is not a number"},
        {".global .u64 x = y;", "`y` is not declared"},
        {".global .u8 x[1 << 30][1 << 30];", "`x` is larger than 1 TiB"},
        {".global .u8 x[9][1 << 30] = {{}, {}, {1}};", "an initial value may take at most 1 GiB"},
        {".global .align 3 .u8 x;", "an alignment must be a power of two up to 8388608, not 3"},
        {".global .pred x;", "a .global variable cannot be .pred"},
        {".shared .u32 x = 1;",
         "only a definition in .global or .const space can have an initial value"},
        {".entry k(.param .b8 x[40000]) { }", "the parameters of `k` take more than 32764 bytes"},
        {".func f(); .func f(.param .b32 x) { }", "`f` differs from its declaration on line 2"},
        {".func f() { } .func f() { }", "`f` is already defined on line 2"},
        {".entry k() { ret;", "expected an instruction, a declaration or `}`, but the text ends"},
        {".section .debug_info { .b8 1", "this `{` is never closed"},
        {".extern .func f(); .entry k() { call f; }",
         "`f` is not defined, and `k` needs it; link the module that defines it (compile with "
         "-rdc=true)"},
    };
    expect_errors(cases, COUNT_OF(cases), HEADER, "");
}

TEST(bad_instructions) {
    static const Case cases[] = {
        {"frob.u32 %r1;", "frob.u32: there is no such instruction"},
        {"add.u8 %r1, %r1, 1;", "add.u8: `add` has no type .u8"},
        {"add.fast.f32 %f1, %f1, %f1;", "add.fast.f32: `add` has no modifier .fast"},
        {"add.ftz.s32 %r1, %r1, 1;", "add.ftz.s32: no form of `add` has these suffixes together"},
        {"mul.u64 %d1, %d1, 2;", "mul.u64: it needs one of .lo, .hi"},
        {"sin.f32 %f1, %f1;", "sin.f32: it needs .approx"},
        {"add.s32 %r1, %r1;", "add.s32: it takes 3 operands, not 2"},
        {"add.s32 %r1, %r1, %r20;", "add.s32: `%r20` is not declared"},
        {"add.s32 %r1, %r1, %r01;", "add.s32: `%r01` is not declared"},
        {"add.s32 %r1, %f0, 1;", "add.s32: operand 2 must be .s32, but %f0 is .f32"},
        {"add.f32 %f1, %f1, %u;", "add.f32: operand 3 must be .f32, but %u is .u32"},
        {"add.s64 %d1, %d1, %r1;", "add.s64: operand 3 must be .s64, but %r1 is .b32"},
        {"add.s32 1, %r1, 1;", "add.s32: operand 1 must be a register"},
        {"mov.u32 %tid.x, 1;", "mov.u32: operand 1 must be a register"},
        {"add.s32 %r1, _, 1;", "add.s32: operand 2 is read, so it cannot be `_`"},
        {"add.s32 %r1, -%r1, 1;", "add.s32: operand 2 cannot be negated"},
        {"add.s32 %r1, %r1, 0.5;", "add.s32: operand 3 is a constant that cannot be .s32"},
        {"add.s32 %r1|%p1, %r1, 1;", "add.s32: operand 1 cannot have a second result"},
        {"add.s32 %r1, %r1, 1 ret;", "add.s32: expected `;`, not `ret`"},
        {"mov.f32 %f1, 0f3F80;", "mov.f32: a 0f constant needs exactly 8 hexadecimal digits"},
        {"mov.b64 %d1, {%h0, %h1, %h2};", "mov.b64: operand 2 must be a single value"},
        {"ld.v4.b32 {%r0, %r1}, [%d1];", "ld.v4.b32: operand 1 must be a vector of 4"},
        {"ld.u32 %r1, %d1;", "ld.u32: operand 2 must be an address in brackets"},
        {"ld.u32 %r1, [%f1];",
         "ld.u32: operand 2 must have an integer register, a variable or a number as its base"},
        {"ld.shared.u32 %r1, [g];",
         "ld.shared.u32: operand 2 must be in .shared space, but `g` is in .global"},
        {"lop3.b32 %r1, %r1, %r1, %r1, %r1;", "lop3.b32: operand 5 must be a constant"},
        {"@%r1 ret;", "a .pred register is needed here"},
        {"{ L: } bra L;", "there is no label `L` in scope"},
        {"L: L:", "`L` is already declared in this scope"},
        {"call f;", "call: `f` takes 1 argument, not 0"},
        {"call f, (%d1);", "call: value 1 must be .b32, but %d1 is .b64"},
        {"call k, (%d1);", "call: `k` is not a device function"},
        {"call %d1;", "call: a call through a register needs a prototype"},
        {".reg .b32 %big<4000000>, %bigger<4000000>;",
         "a function may declare at most 4194304 registers"},
    };
    expect_errors(cases, COUNT_OF(cases),
                  HEADER
                  ".global .u32 g; .func f(.param .b32 x) { } .entry k(.param .u64 x) { " REGISTERS,
                  " }");
}

static void expect_nesting_error(const char *start, char opener, const char *message) {
    enum { DEPTH = 100000 };
    static char text[DEPTH + 200];
    memset(text, 0, sizeof text);
    memset(stpcpy(text, start), opener, DEPTH);
    expect_error(text, ERROR_INVALID_PTX, message);
}

TEST(deep_nesting) {
    expect_nesting_error(HEADER ".entry k() ", '{', "PTX line 1: scopes nest more than 200 deep");
    expect_nesting_error(HEADER ".global .u32 x = ", '(',
                         "PTX line 1: an expression nests more than 200 deep");
    expect_nesting_error(HEADER ".global .u32 x = ", '-',
                         "PTX line 1: an expression nests more than 200 deep");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_headers),
        cmocka_unit_test(bad_declarations),
        cmocka_unit_test(bad_instructions),
        cmocka_unit_test(deep_nesting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

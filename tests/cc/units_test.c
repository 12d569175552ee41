// The parts of the compiler that turn text into text.
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#include <cmocka.h>

#include "cc/dependencies.h"
#include "cc/dialect/repair.h"
#include "cc/ptx_rewrite.h"

static Arena memory, *const arena = &memory;

static Options parse(const char *line) {
    Options options = {0};
    options_parse(arena, &options, words_split(arena, line, " "));
    return options;
}

static const char *names_of(Targets targets) {
    Words names = {0};
    vec_each (target, &targets)
        words_add(arena, &names, arena_format(arena, "%s", arch_target_name(target).text));
    return words_quoted(arena, names);
}

static void values_come_in_every_form(void **state) {
    (void)state;
    Options options =
        parse("-Ia,b -I c --include-path=d -isystem=e -isystemf -lineinfo -lm -O3 -odir g "
              "-oh --std c++20 -x cu -t0 -m64 -Werror all-warnings i.cu -Werror j.cu");
    assert_string_equal(words_quoted(arena, options.include_folders), "a b c d");
    assert_string_equal(words_quoted(arena, options.system_folders), "e f");
    assert_string_equal(words_quoted(arena, options.libraries), "m");
    assert_string_equal(words_quoted(arena, options.inputs), "i.cu j.cu");
    assert_string_equal(options.output, "h");
    assert_string_equal(options.optimisation, "3");
    assert_true(options.line_info && options.warnings_are_errors);
}

static void commas_split_macros_and_host_flags(void **state) {
    (void)state;
    Options options =
        parse("-DA=1,B '-DF(x,y)=x' -DL=1,2 '-DE=a\\,b' -Xcompiler ',\"-g\",\"-Wl,-x\"' "
              "--compiler-options '-O2 -fPIC'");
    assert_string_equal(words_quoted(arena, options.defines), "A=1 B \"F(x,y)=x\" L=1,2 E=a,b");
    assert_string_equal(words_quoted(arena, options.host_flags), "-g -Wl,-x -O2 -fPIC");
}

static void every_spelling_of_gencode_works(void **state) {
    (void)state;
    assert_string_equal(
        names_of(parse("-gencode arch=compute_35,code=sm_35 "
                       "'-gencode=arch=compute_10,code=\"sm_10,compute_10\"' "
                       "--generate-code=arch=compute_90a,code=[compute_90a,sm_90a] -arch sm_21 "
                       "-code=sm_21 "
                       "'-gencode=arch=compute_13,code=\\\"sm_13,compute_13\\\"' "
                       "--generate-code code=lto_80,arch=compute_80 --gpu-architecture=compute_35")
                     .targets),
        "10 13 20 35 80 90a");
    assert_string_equal(names_of(parse("").targets), "75");
    assert_string_equal(names_of(parse("-arch=all-major").targets), "75 80 90 100 110 120");
}

static const char *told_apart_by(const char *source) {
    char *path = arena_format(arena, "%s/anywarp-test-XXXXXX", temporary_folder());
    close(mkstemp(path));
    write_text(arena, path, source);
    Words files = {0};
    words_add(arena, &files, path);
    Targets asked =
        parse("-arch=sm_52 -arch=sm_75 -arch=sm_80 -arch=sm_86 -arch=sm_90 -arch=sm_120").targets;
    const char *names = names_of(targets_told_apart(arena, asked, files));
    unlink(path);
    return names;
}

static void only_targets_that_differ_are_compiled(void **state) {
    (void)state;
    assert_string_equal(told_apart_by("#ifdef __CUDA_ARCH__\n#endif // __CUDA_ARCH__"), "52");
    assert_string_equal(told_apart_by("#if defined(__CUDA_ARCH__) && (__CUDA_ARCH__ >= 800)"),
                        "52 80");
    assert_string_equal(told_apart_by("#if __CUDA_ARCH__ > 800 || __CUDA_ARCH__ < 350"), "52 86");
    assert_string_equal(told_apart_by("#if __CUDA_ARCH__ == 860"), "52 86 90");
    assert_string_equal(told_apart_by("int x = __CUDA_ARCH__;"), "52 80 120");
}

static const char *repaired(const char *text) {
    repair_syntax(arena, &text);
    return text;
}

static void repairs_leave_valid_code_alone(void **state) {
    (void)state;
    static const char *const valid[] = {
        "friend S &operator<< <T>(S &, A<B<C<T> > >(x));",
        "puts(\"k << <1, 1 >> >()\"); puts(R\"x(\" k << <1, 1 >> >())x\");",
        "asm(\"mov.u32 %0, %%laneid;\" : \"=r\"(x)); asm(\"mov %k1, %b0\" : \"=r\"(x) : \"r\"(y));",
        "asm(\"mov.u32 r, %laneid;\");",
        "#pragma unroll 4\n# 7 \"a.cu\"\nfor (;;);",
        "extern __attribute__((shared)) float tile[][16];",
    };
    for (size_t i = 0; i < COUNT_OF(valid); i++) assert_string_equal(repaired(valid[i]), valid[i]);
}

static void repairs_keep_lines(void **state) {
    (void)state;
    assert_string_equal(repaired("k<int> << <(n >> 1),\n2 >\n> > (x);"),
                        "k<int> <<< (n >> 1),\n2 >>>\n  (x);");
    assert_string_equal(repaired("#pragma unroll\nint x;"), "\nint x;");
    assert_string_equal(repaired("asm(\"\" :: \"r\"(a) \"l\"(b));"),
                        "asm(\"\" :: \"r\"(a) , \"l\"(b));");
    assert_string_equal(repaired("asm volatile(\"mov.u32 %0, \" \"%tid.x;\" : \"=r\"(x));"),
                        "asm volatile(\"mov.u32 %0, \" \"%%tid.x;\" : \"=r\"(x));");
}

static void old_warp_instructions_get_masks(void **state) {
    (void)state;
    assert_string_equal(with_warp_masks(arena, "\t@!p shfl.up.b32 r|q, r, 1, 0; // vote.any\n"),
                        "\t{ .reg .b32 %active_lanes; @!p activemask.b32 %active_lanes; "
                        "@!p shfl.sync.up.b32 r|q, r, 1, 0, %active_lanes; } // vote.any\n");
    const char *modern = " vote.sync.any.pred p, p, -1;\n.file 1 \"a shfl.cu\";";
    assert_string_equal(with_warp_masks(arena, modern), modern);
}

static void dependency_rules_keep_odd_names(void **state) {
    (void)state;
    Words files = {0};
    add_dependencies(arena, &files,
                     "object: a\\ b.cu \\\n  $$c.h /usr/include/d.h $$c.h\nother: e\n");
    Options options = parse("-MMD -MP");
    assert_string_equal(dependency_rule(arena, &options, "a b.o", files),
                        "a\\ b.o : a\\ b.cu \\\n    $$c.h\n\n$$c.h:\n");
}

static void run_all(void *failures) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_come_in_every_form),
        cmocka_unit_test(commas_split_macros_and_host_flags),
        cmocka_unit_test(every_spelling_of_gencode_works),
        cmocka_unit_test(only_targets_that_differ_are_compiled),
        cmocka_unit_test(repairs_leave_valid_code_alone),
        cmocka_unit_test(repairs_keep_lines),
        cmocka_unit_test(old_warp_instructions_get_masks),
        cmocka_unit_test(dependency_rules_keep_odd_names),
    };
    *(int *)failures = cmocka_run_group_tests(tests, NULL, NULL);
}

int main(void) {
    int failures = 1;
    Error error;
    if (!arena_try(arena, &error, run_all, &failures)) tell_user("%s", error.message);
    return failures;
}

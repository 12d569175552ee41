// Errors that other flags for clang mend.
#include "cc/dialect/mend_command.h"

#include <unistd.h>

enum { PERMISSIVE_LLVM_TARGET = 90 };

bool add_flag_once(Frontend *frontend, const char *flag) {
    if (words_contain(frontend->added_flags, flag)) return false;
    words_add(frontend->build->arena, &frontend->added_flags, flag);
    return true;
}

// An option of gcc's. Those that start with -f or -m tune code and keep its meaning.
static bool drop_option(Frontend *frontend, const char *line) {
    Arena *arena = frontend->build->arena;
    const char *quote = strchr(line, '\'');
    const char *flag = quote ? arena_string(arena, quote + 1, strcspn(quote + 1, "'")) : "";
    if (!starts_with_one_of(flag, "-f -m -g -specs --specs") ||
        words_contain(frontend->dropped_flags, flag))
        return false;
    words_add(arena, &frontend->dropped_flags, flag);
    return true;
}

// The review of the PTX then tells the user what the code needs.
static bool raise_llvm_target(Frontend *frontend, const char *line) {
    (void)line;
    if (!frontend->target || frontend->llvm_target.number >= PERMISSIVE_LLVM_TARGET) return false;
    frontend->llvm_target.number = PERMISSIVE_LLVM_TARGET;
    return true;
}

// nvcc looks such a name up when it instantiates a device template.
static bool delay_templates(Frontend *frontend, const char *line) {
    (void)line;
    return add_flag_once(frontend, "-fdelayed-template-parsing");
}

// CUDA 12 freed these two names, and newer programs use them.
static bool free_reference_names(Frontend *frontend, const char *line) {
    const char *guard = strstr(line, "'texture'")   ? "-D__CUDA_TEXTURE_TYPES_H__"
                        : strstr(line, "'surface'") ? "-D__CUDA_SURFACE_TYPES_H__"
                                                    : NULL;
    if (!guard || !add_flag_once(frontend, guard)) return false;
    frontend->text = NULL;
    return true;
}

// A library that was configured with gcc may have a header that refuses any other compiler.
static bool pose_as_gcc(Frontend *frontend, const char *line) {
    Arena *arena = frontend->build->arena;
    const char *header = arena_string(arena, line, strcspn(line, ":"));
    vec_each (flag, &frontend->added_flags)
        if (starts_with(flag, header) && flag[strlen(header)] == ';') return false;
    if (access(header, R_OK)) return false;
    const char *copy =
        frontend_file(frontend, arena_format(arena, "%u.h", frontend->added_flags.count));
    write_text(arena, copy,
               arena_format(arena,
                            "#pragma push_macro(\"__clang__\")\n#pragma push_macro(\"__GNUC__\")\n"
                            "#undef __clang__\n#undef __GNUC__\n#define __GNUC__ 12\n#line 1\n%s\n"
                            "#pragma pop_macro(\"__clang__\")\n#pragma pop_macro(\"__GNUC__\")\n",
                            read_file(arena, header, NULL)));
    words_add(arena, &frontend->added_flags, "-Xclang", "-remap-file", "-Xclang",
              arena_format(arena, "%s;%s", header, copy));
    return true;
}

static const struct {
    const char *message;
    bool (*mend)(Frontend *frontend, const char *line);
} mends[] = {
    {"error: unknown argument", drop_option},
    {"error: unsupported option", drop_option},
    {"needs target feature", raise_llvm_target},
    {"neither visible in the template definition", delay_templates},
    {"redefinition of", free_reference_names},
    {"is ambiguous", free_reference_names},
    {"template arguments", free_reference_names},
    {"nsupported compiler", pose_as_gcc},
};

bool mend_command(Frontend *frontend) {
    bool mended = false;
    const char *cursor = frontend->log;
    for (const char *line; (line = next_line(frontend->build->arena, &cursor));) {
        if (*line == ' ' || !strstr(line, "error: ")) continue;
        for (size_t i = 0; i < COUNT_OF(mends); i++)
            if (strstr(line, mends[i].message)) mended |= mends[i].mend(frontend, line);
    }
    return mended;
}

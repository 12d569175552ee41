#include "cli/target.h"

#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cc/toolkit.h"
#include "cli/program_cache.h"
#include "compat/prepare.h"
#include "driver/extensions.h"
#include "image/elf.h"

static const char *program_from_source(Arena *arena, const char *source, const char *added_flags) {
    if (access(source, R_OK)) arena_fail(arena, ERROR_FILE_NOT_FOUND, "cannot read %s: %m", source);
    Words flags = words_split(arena,
                              "-O2 -arch=native --extended-lambda --expt-relaxed-constexpr "
                              "-Xlinker --as-needed",
                              " ");
    if (added_flags) words_extend(arena, &flags, words_split(arena, added_flags, " "));
    Words libraries = words_split(arena, "cuda cublas cublasLt cufft curand nvrtc", " ");
    vec_each (name, &libraries)
        if (!access(toolkit_path(arena, arena_format(arena, "lib/lib%s.so", name)), R_OK))
            words_add(arena, &flags, "-l", name);
    return cached_program(arena, source, flags);
}

static void prepend_folder(Arena *arena, const char *variable, const char *folder) {
    const char *others = getenv(variable), *ours = toolkit_path(arena, folder);
    setenv(variable, others && *others ? arena_format(arena, "%s:%s", ours, others) : ours, true);
}

static bool needs_our_libraries(const char *program) {
    MappedFile file;
    ElfFile elf;
    Error error;
    if (!mapped_file_open(&file, program, &error)) return false;
    bool needs =
        elf_open(&elf, file.data, file.size, &error) && elf_needed_library(&elf, "libanywarp");
    mapped_file_close(&file);
    return needs;
}

static const char *existing_program(Arena *arena, const char *name) {
    const char *here = strchr(name, '/') ? name : arena_format(arena, "./%s", name);
    const char *program = find_program(arena, here);
    if (!program) program = find_program(arena, name);
    if (!program)
        arena_fail(arena, ERROR_FILE_NOT_FOUND, "cannot run %s: %s", name,
                   access(here, F_OK) ? "there is no such file"
                                      : "it is neither a program nor a .cu file");

    // It may have been linked with no run path.
    if (needs_our_libraries(program)) prepend_folder(arena, "LD_LIBRARY_PATH", "lib");
    __typeof__(anywarp_uses_cpu) *uses_cpu = toolkit_driver_function(arena, "anywarp_uses_cpu");
    if (!uses_cpu || !uses_cpu()) return program;
    Error error;
    if (!compat_prepare(toolkit_root(arena), program, &error))
        arena_fail(arena, ERROR_INVALID_VALUE, "%s", error.message);
    // For programs that compile their kernels as they go, such as PyCUDA's.
    prepend_folder(arena, "PATH", "bin");
    return program;
}

const char *prepare_target(Arena *arena, const char *target, const char *added_flags) {
    setenv("ANYWARP_HOME", toolkit_root(arena), true);
    return ends_with(target, ".cu") ? program_from_source(arena, target, added_flags)
                                    : existing_program(arena, target);
}

void check_output(Arena *arena, const char *file, const char *target) {
    struct stat output, program;
    const bool exists = !stat(file, &output);
    if (!*file || (exists && S_ISDIR(output.st_mode)))
        arena_fail(arena, ERROR_INVALID_VALUE, "cannot write '%s': a file's name is needed", file);
    if (ends_with(file, ".cu") ||
        (exists && !stat(target, &program) && output.st_dev == program.st_dev &&
         output.st_ino == program.st_ino))
        arena_fail(arena, ERROR_INVALID_VALUE, "will not write a report over the program %s", file);
    if (access(exists ? file : dirname(arena_format(arena, "%s", file)), W_OK))
        arena_fail(arena, ERROR_INVALID_VALUE, "cannot write %s: %m", file);
}

#include "cc/flags.h"

#include <sys/stat.h>
#include <unistd.h>

#include "cc/toolkit.h"

bool is_vendor_header_folder(Arena *arena, const char *folder) {
    // Distributions put them among the system's, which come after ours whatever -I says.
    return !starts_with_one_of(folder, "/usr/include /usr/local/include") &&
           !access(arena_format(arena, "%s/crt/host_config.h", folder), F_OK) &&
           !access(arena_format(arena, "%s/fatbinary_section.h", folder), F_OK);
}

static void add_folders(Arena *arena, Words *command, const char *flag, Words folders) {
    vec_each (folder, &folders)
        if (!is_vendor_header_folder(arena, folder)) words_add(arena, command, flag, folder);
}

void add_preprocessor_flags(Build *build, Words *command, Language language) {
    Arena *arena = build->arena;
    const Options *options = &build->options;
    words_add(arena, command, "-D__NVCC__", "-D__ANYWARP__", "-D__CUDACC_VER_BUILD__=0");
    static const char *const versions[] = {"__CUDACC_VER", "__CUDA_API_VER"};
    for (size_t i = 0; i < COUNT_OF(versions); i++)
        words_add(arena, command,
                  arena_format(arena, "-D%s_MAJOR__=%d", versions[i], CUDA_RELEASE_MAJOR),
                  arena_format(arena, "-D%s_MINOR__=%d", versions[i], CUDA_RELEASE_MINOR));
    if (options->default_stream && !strcmp(options->default_stream, "per-thread"))
        words_add(arena, command, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
    words_add_prefixed(arena, command, "-D", options->defines);
    words_add_prefixed(arena, command, "-U", options->undefines);

    add_folders(arena, command, "-I", options->include_folders);
    add_folders(arena, command, "-isystem", options->system_folders);
    words_add(arena, command, "-isystem", toolkit_path(arena, "include"));
    if (language != LANGUAGE_C)
        // Our NVTX has no C++ API for CCCL's ranges to use.
        words_add(arena, command, "-isystem", toolkit_path(arena, "include/cccl"),
                  "-DCCCL_DISABLE_NVTX=");
    vec_each (file, &options->pre_includes) words_add(arena, command, "-include", file);
}

static void add_language_flags(Build *build, Words *command, Language language) {
    Arena *arena = build->arena;
    const Options *options = &build->options;
    if (language == LANGUAGE_C) return;
    const char *standard = options->standard;
    // Our headers need C++11, which takes nearly all that older standards did.
    if (language == LANGUAGE_CUDA && standard &&
        (ends_with(standard, "03") || ends_with(standard, "98")))
        standard = "gnu++11";
    if (standard) words_add(arena, command, arena_format(arena, "-std=%s", standard));
    if (options->template_depth)
        words_add(arena, command,
                  arena_format(arena, "-ftemplate-depth=%s", options->template_depth));
    if (options->no_exceptions) words_add(arena, command, "-fno-exceptions");
}

bool uses_openmp(const Options *options) { return words_contain(options->host_flags, "-fopenmp"); }

void add_host_flags(Build *build, Words *command, Language language) {
    Arena *arena = build->arena;
    const Options *options = &build->options;
    add_language_flags(build, command, language);
    words_add(arena, command,
              options->optimisation ? arena_format(arena, "-O%s", options->optimisation) : NULL,
              options->debug ? "-g" : NULL, options->profile ? "-pg" : NULL,
              options->shared ? "-fPIC" : NULL, options->no_warnings ? "-w" : NULL,
              options->warnings_are_errors ? "-Werror" : NULL);
    vec_each (flag, &options->host_flags)
        // Link-time optimisation would leave clang's bitcode for gcc's linker.
        if (language != LANGUAGE_CUDA || !starts_with(flag, "-flto"))
            words_add(arena, command, flag);
}

void add_shared_host_flags(Build *build, Words *command) {
    add_language_flags(build, command, LANGUAGE_CUDA);
    bool takes_value = false;
    vec_each (flag, &build->options.host_flags) {
        if (takes_value ||
            starts_with_one_of(flag,
                               "-D -U -I -i -std= -stdlib= --sysroot --gcc- -pthread -Wno- -Wp, "
                               "-march= -mavx -msse -mfma -mbmi -mf16c -mpopcnt -fno-exceptions "
                               "-fno-rtti -fsigned-char -funsigned-char -fshort- -fms-extensions "
                               "-fconstexpr- -ftemplate-depth -fno-strict-aliasing -fwrapv "
                               "-ffile-prefix-map -fmacro-prefix-map -fno-operator-names"))
            words_add(build->arena, command, flag);
        takes_value = is_one_of(flag, "-D -U -I -include -isystem -iquote -idirafter -imacros");
    }
}

const char *host_compiler(Build *build) {
    if (build->host_compiler) return build->host_compiler;
    Arena *arena = build->arena;
    const char *asked = build->options.host_compiler, *found = NULL;
    if (asked) {
        struct stat status;
        bool is_folder = !stat(asked, &status) && S_ISDIR(status.st_mode);
        found = find_program(arena, is_folder ? arena_format(arena, "%s/gcc", asked) : asked);
    }
    const char *usual = found ? found : find_program(arena, "g++");
    build->host_compiler = usual ? usual : CLANG_PATH "++";
    // Old build files insist on the gcc that their nvcc needed, which few machines still have.
    if (asked && !found && !build->options.no_warnings)
        tell_user("warning: there is no host compiler %s; using %s", asked, build->host_compiler);
    return build->host_compiler;
}

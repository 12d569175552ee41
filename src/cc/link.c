#include "cc/link.h"

#include <unistd.h>

#include "cc/flags.h"
#include "cc/toolkit.h"

const char *toolkit_library_flag(Arena *arena) {
    return arena_format(arena, "-L%s", toolkit_path(arena, "lib/link"));
}

static void add_runtime(Build *build, Words *command) {
    const char *runtime = build->options.runtime ? build->options.runtime : "static";
    bool named = words_contain(build->options.libraries, "cudart") ||
                 words_contain(build->options.libraries, "cudart_static");
    words_add(build->arena, command, "-lcudadevrt",
              named || !strcmp(runtime, "none") ? NULL
              : !strcmp(runtime, "shared")      ? "-lcudart"
                                                : "-lcudart_static",
              "-lrt", "-lpthread", "-ldl", "-lstdc++", "-lm");
}

void link_program(Build *build, Words inputs, const char *output) {
    Arena *arena = build->arena;
    const Options *options = &build->options;
    const char *device_object =
        arena_format(arena, "%s.dlink.o", build_scratch_stem(build, output));
    if (options->no_device_link || !link_device_code(build, inputs, device_object, false))
        device_object = NULL;

    // Ours come first, since build files often name NVIDIA's folder.
    Words command = {0};
    words_add(arena, &command, host_compiler(build), toolkit_library_flag(arena));
    words_add_prefixed(arena, &command, "-L", options->library_folders);
    add_host_flags(build, &command, LANGUAGE_CXX);
    vec_each (flag, &options->linker_flags) words_add(arena, &command, "-Xlinker", flag);
    words_add(arena, &command, options->shared ? "-shared" : NULL,
              options->partial_link ? "-r" : NULL, "-Wl,--start-group", device_object);
    words_extend(arena, &command, inputs);
    words_add_prefixed(arena, &command, "-l", options->libraries);
    if (!options->partial_link) {
        add_runtime(build, &command);
        words_add(arena, &command, "-Xlinker", "-rpath", "-Xlinker", toolkit_path(arena, "lib"));
    }
    words_add(arena, &command, "-Wl,--end-group", "-o", output);
    build_run(build, command);
}

void link_archive(Build *build, Words inputs, const char *output) {
    Words command = {0};
    words_add(build->arena, &command, build->options.archiver ? build->options.archiver : "ar",
              "crs");
    words_extend(build->arena, &command, build->options.archiver_flags);
    words_add(build->arena, &command, output);
    words_extend(build->arena, &command, inputs);
    if (!build->options.dry_run) unlink(output); // or its old members would stay
    build_run(build, command);
}

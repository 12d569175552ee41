#include "cc/cc.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cc/compile.h"
#include "cc/link.h"
#include "cc/toolkit.h"

static void print_version(void) {
    // Build systems search for the words of the second and third lines.
    printf("Anywarp " ANYWARP_VERSION ", an open CUDA toolkit, using clang %d\n"
           "Takes the command line of nvcc: NVIDIA (R) Cuda compiler driver\n"
           "Cuda compilation tools, release %d.%d, V%d.%d.0\n",
           CLANG_MAJOR, CUDA_RELEASE_MAJOR, CUDA_RELEASE_MINOR, CUDA_RELEASE_MAJOR,
           CUDA_RELEASE_MINOR);
}

// Programs pass the whole list back as -gencode flags, so sm_21, which has no twin, is left out.
static void print_architectures(const char *prefix) {
    size_t count;
    const Arch *all = arch_table(&count);
    for (const Arch *arch = all; arch < all + count; arch++)
        if (arch->number != 21) printf("%s_%u\n", prefix, arch->number);
}

// CMake learns the toolkit's layout from these.
static void print_settings(Arena *arena) {
    const char *root = toolkit_root(arena), *path = getenv("PATH");
    Words libraries = {0};
    words_add(arena, &libraries, toolkit_library_flag(arena));
    fprintf(stderr,
            "#$ _HERE_=%s/bin\n#$ TOP=%s\n#$ NVVMIR_LIBRARY_DIR=%s/nvvm/libdevice\n#$ PATH=%s\n"
            "#$ INCLUDES=\"-I%s/include\"\n#$ SYSTEM_INCLUDES=\"-isystem\" \"%s/include/cccl\"\n"
            "#$ LIBRARIES=%s\n",
            root, root, root, path ? path : "", root, root, words_quoted(arena, libraries));
}

static const char *in_output_folder(Build *build, const char *name) {
    const char *folder = build->options.output_folder;
    return folder && *name != '/' ? arena_format(build->arena, "%s/%s", folder, name) : name;
}

// Checks that writing it would destroy no input.
static const char *output_path(Build *build, const char *usual) {
    const char *path =
        build->options.output ? build->options.output : in_output_folder(build, usual);
    struct stat output, other;
    if (stat(path, &output) || !S_ISREG(output.st_mode)) return path;
    vec_each (input, &build->options.inputs)
        if (!stat(input, &other) && other.st_dev == output.st_dev && other.st_ino == output.st_ino)
            arena_fail(build->arena, ERROR_INVALID_VALUE, "the output %s is also an input", path);
    return path;
}

static void compile_each(Build *build) {
    static const char *const extensions[] = {[PHASE_OBJECT] = "o",     [PHASE_FATBIN] = "fatbin",
                                             [PHASE_CUBIN] = "cubin",  [PHASE_PTX] = "ptx",
                                             [PHASE_PREPROCESS] = "o", [PHASE_DEPENDENCIES] = "o"};
    const Options *options = &build->options;
    Words sources = {0};
    vec_each (input, &options->inputs)
        if (language_of(options, input)) words_add(build->arena, &sources, input);
    if (!sources.count) arena_fail(build->arena, ERROR_INVALID_VALUE, "no input is a source file");
    if (sources.count > 1 && options->output)
        arena_fail(build->arena, ERROR_INVALID_VALUE,
                   "-o names one file, but each of the %u sources makes its own", sources.count);
    vec_each (source, &sources) {
        const char *usual = arena_format(build->arena, "%s.%s", path_stem(build->arena, source),
                                         extensions[options->phase]);
        bool is_text = options->phase >= PHASE_PREPROCESS;
        const char *output = is_text && !options->output ? NULL : output_path(build, usual);
        const char *product = is_text ? in_output_folder(build, usual) : output;
        compile_source(build, source, output && !strcmp(output, "-") ? NULL : output, product);
    }
}

// The inputs, with an object in place of each source.
static Words compile_all(Build *build, const char *product) {
    Phase phase = build->options.phase;
    if (phase > PHASE_OBJECT) build->options.phase = PHASE_DEVICE_LINK;
    Words objects = {0};
    vec_each (input, &build->options.inputs) {
        const char *object = input;
        if (language_of(&build->options, input)) {
            const char *name =
                arena_format(build->arena, "%s.object.o", path_stem(build->arena, input));
            object = arena_format(build->arena, "%s.o", build_scratch_stem(build, name));
            compile_source(build, input, object, product);
        }
        words_add(build->arena, &objects, object);
    }
    build->options.phase = phase;
    return objects;
}

static void run_program(Build *build, const char *program) {
    Arena *arena = build->arena;
    Words command = {0};
    words_add(arena, &command,
              strchr(program, '/') ? program : arena_format(arena, "./%s", program));
    words_extend(arena, &command, build->options.run_arguments);
    vec_push(arena, &command, NULL);
    build_remove_scratch(build);
    execv(command.at[0], (char **)command.at);
    arena_fail(arena, ERROR_OPERATING_SYSTEM, "cannot run %s: %m", program);
}

static void make_outputs(Build *build) {
    const Options *options = &build->options;
    Phase phase = options->phase;
    if (options->link_image && phase <= PHASE_CUBIN) {
        const char *output = output_path(build, phase == PHASE_CUBIN    ? "a_dlink.cubin"
                                                : phase == PHASE_FATBIN ? "a_dlink.fatbin"
                                                                        : "a_dlink.o");
        link_device_code(build, compile_all(build, output), output, true);
    } else if (phase >= PHASE_OBJECT) {
        compile_each(build);
    } else if (phase == PHASE_LIBRARY) {
        const char *output = output_path(build, "a.a");
        link_archive(build, compile_all(build, output), output);
    } else {
        const char *output = output_path(build, "a.out");
        link_program(build, compile_all(build, output), output);
        if (phase == PHASE_RUN && !options->dry_run) run_program(build, output);
    }
}

static void check_inputs(Build *build) {
    const Options *options = &build->options;
    if (!options->inputs.count && !(options->libraries.count && options->phase < PHASE_OBJECT))
        arena_fail(build->arena, ERROR_INVALID_VALUE, "no input files; --help lists the options");
    vec_each (input, &options->inputs) {
        if (!options->dry_run && strcmp(input, "-") != 0 && access(input, R_OK))
            arena_fail(build->arena, ERROR_FILE_NOT_FOUND, "cannot read %s: %m", input);
        if (is_one_of(path_extension(input), ".h .hpp .cuh") && !options->language)
            arena_fail(build->arena, ERROR_INVALID_VALUE,
                       "%s is a header; to compile it, add -x cu", input);
    }
}

typedef struct Invocation {
    Build build;
    char **arguments;
} Invocation;

static void add_from_environment(Arena *arena, Words *words, const char *variable) {
    const char *flags = getenv(variable);
    if (flags) words_extend(arena, words, words_split(arena, flags, " \t\n"));
}

static void run(void *context) {
    Invocation *invocation = context;
    Build *build = &invocation->build;
    Arena *arena = build->arena;
    Options *options = &build->options;
    Words words = {0};
    add_from_environment(arena, &words, "NVCC_PREPEND_FLAGS");
    for (char **at = invocation->arguments; *at; at++) words_add(arena, &words, *at);
    add_from_environment(arena, &words, "NVCC_APPEND_FLAGS");
    options->host_compiler = getenv("NVCC_CCBIN");
    options_parse(arena, options, words);

    if (options->help) {
        options_print_help();
    } else if (options->version) {
        print_version();
    } else if (options->list_machine_targets || options->list_virtual_targets) {
        print_architectures(options->list_machine_targets ? "sm" : "compute");
    } else {
        if (options->verbose || options->dry_run) print_settings(arena);
        check_inputs(build);
        build_catch_interrupts();
        make_outputs(build);
    }
}

int report_failure(const Error *error) {
    if (*error->message) tell_user("error: %s", error->message);
    bool is_usage = error->code == ERROR_INVALID_VALUE || error->code == ERROR_FILE_NOT_FOUND;
    return is_usage ? STATUS_BAD_USAGE : STATUS_FAILED;
}

int cc_main(char **arguments) {
    Arena arena = {0};
    Invocation invocation = {{&arena}, arguments};
    Error error;
    bool succeeded = arena_try(&arena, &error, run, &invocation);
    build_remove_scratch(&invocation.build);
    arena_free(&arena);
    build_resume_interrupt();
    if (succeeded) return fflush(stdout) ? STATUS_FAILED : 0;
    return report_failure(&error);
}

#include <dlfcn.h>
#include <limits.h>
#include <unistd.h>

#include "cc/device.h"
#include "nvrtc/program.h"

// A variable whose initial value is a name expression shows that expression's symbol in the PTX.
#define NAME_HOLDER "__anywarp_name_expression_"

typedef struct Job {
    Program *program;
    int option_count;
    const char *const *options;
    Build build;
    nvrtcResult failure; // what a failure at this stage means
} Job;

// This library is in the toolkit's lib/.
static const char *compiler_path(Arena *arena) {
    Dl_info library;
    char *path = arena_alloc(arena, PATH_MAX, 1);
    if (!dladdr((void *)compiler_path, &library) || !realpath(library.dli_fname, path))
        arena_fail(arena, ERROR_OPERATING_SYSTEM, "cannot tell where Anywarp is installed");
    return arena_format(arena, "%.*s../bin/nvcc", (int)(path_name(path) - path), path);
}

// So that messages give the caller's name for a text, not that of our copy.
static void add_named_text(Arena *arena, Text *file, NamedText named) {
    text_format(arena, file, "#line 1 \"");
    for (const unsigned char *at = (const unsigned char *)named.name; *at; at++)
        text_format(arena, file, *at < ' ' || strchr("\"\\", *at) ? "\\%03o" : "%c", *at);
    text_format(arena, file, "\"\n%s\n\n", named.text);
}

static const char *main_file(Program *program, Request request) {
    Arena *arena = &program->arena;
    Text file = {0};
    text_format(arena, &file, "#define __CUDACC_RTC__ 1\n%s",
                request.default_device ? "#pragma clang force_cuda_host_device begin\n" : "");
    add_named_text(arena, &file, program->source);
    vec_each (expression, &program->expressions) {
        const char *holder = arena_format(arena,
                                          "extern \"C\" { __device__ const void *" NAME_HOLDER
                                          "%u = (const void *)(%s); }",
                                          expression_index, expression);
        add_named_text(arena, &file, (NamedText){"name expression", holder});
    }
    return file.at;
}

// A header's name may be any path, so it names no real file: clang is told to read our copy.
static void add_headers(Job *job, Words *command) {
    Arena *arena = job->build.arena;
    vec_each (header, &job->program->headers) {
        const char *copy = build_scratch_stem(&job->build, "anywarp-header");
        Text file = {0};
        add_named_text(arena, &file, header);
        write_text(arena, copy, file.at);
        words_add(arena, command, "-remap-file",
                  arena_format(arena, "%s%s%s;%s", *header.name == '/' ? "" : job->build.scratch,
                               *header.name == '/' ? "" : "/", header.name, copy));
    }
    words_add(arena, command, "-I", job->build.scratch);
}

// Reads the symbols out of the PTX, and removes the variables that held them.
static void take_symbols(Program *program, char *ptx) {
    Arena *arena = &program->arena;
    vec_each (expression, &program->expressions) {
        const char *holder = arena_format(arena, " " NAME_HOLDER "%u = ", expression_index);
        char *start = strstr(ptx, holder);
        const char *symbol = start ? start + strlen(holder) : "0";
        if (starts_with(symbol, "generic(")) symbol += strlen("generic(");
        if (!start || strchr("0123456789{", *symbol))
            arena_fail(arena, ERROR_NOT_FOUND,
                       "the name expression '%s' is not the address of a "
                       "kernel or a device variable",
                       expression);
        words_add(arena, &program->symbols, arena_string(arena, symbol, strcspn(symbol, ");+")));
        const char *end = strchrnul(start, '\n');
        while (start > ptx && start[-1] != '\n') start--;
        memmove(start, end, strlen(end) + 1);
    }
}

static void check_for_cancellation(Job *job) {
    Program *program = job->program;
    if (!program->is_cancelled || program->is_cancelled(program->payload, NULL) != 1) return;
    job->failure = NVRTC_ERROR_CANCELLED;
    build_abandon(&job->build);
}

static void compile(void *context) {
    Job *job = context;
    Program *program = job->program;
    Arena *arena = &program->arena;
    job->failure = NVRTC_ERROR_INVALID_OPTION;
    Request request = read_options(arena, job->option_count, job->options);
    job->failure = NVRTC_ERROR_INTERNAL_ERROR;
    check_for_cancellation(job);

    const char *stem = build_scratch_stem(&job->build, "anywarp-program");
    const char *source = arena_format(arena, "%s.cu", stem),
               *output = arena_format(arena, "%s.ptx", stem);
    const char *log = arena_format(arena, "%s.log", stem), *name = program->source.name;
    write_text(arena, source, main_file(program, request));
    Words command = {0};
    words_add(arena, &command, compiler_path(arena), "-runtime-compilation", "-ptx", source, "-o",
              output);
    add_headers(job, &command);
    words_add(arena, &command, "-I",
              arena_format(arena, "%.*s.", (int)(path_name(name) - name), name));
    words_extend(arena, &command, request.flags);
    // The exit status is lost to a caller that ignores SIGCHLD, so the output is the proof.
    build_try(&job->build, command, log);
    program->log = read_file(arena, log, NULL);
    check_for_cancellation(job);
    job->failure = starts_with(program->log, "anywarp: error: -") ? NVRTC_ERROR_INVALID_OPTION
                                                                  : NVRTC_ERROR_COMPILATION;
    if (access(output, R_OK)) build_abandon(&job->build);

    char *ptx = read_file(arena, output, NULL);
    take_symbols(program, ptx);
    if (request.wants_image) {
        DeviceCodes codes = {0};
        vec_push(arena, &codes, device_code_as_written(arena, ptx));
        program->image = pack_device_code(arena, codes, name);
    }
    program->ptx = ptx;
}

typedef struct Failure {
    Program *program;
    Error error;
} Failure;

static void log_failure(void *context) {
    Failure *failure = context;
    Program *program = failure->program;
    program->log =
        arena_format(&program->arena, "%snvrtc: error: %s\n", program->log, failure->error.message);
}

nvrtcResult compile_program(Program *program, int option_count, const char *const *options) {
    program->compiled = true;
    program->log = program->ptx = "";
    program->symbols = (Words){0};
    program->image = (Text){0};
    Job job = {program, option_count, options, {&program->arena}};
    Failure failure = {program};
    bool succeeded = arena_try(&program->arena, &failure.error, compile, &job);
    build_remove_scratch(&job.build);
    if (succeeded) return NVRTC_SUCCESS;
    Error another;
    if (*failure.error.message) arena_try(&program->arena, &another, log_failure, &failure);
    return failure.error.code == ERROR_OUT_OF_MEMORY ? NVRTC_ERROR_OUT_OF_MEMORY : job.failure;
}

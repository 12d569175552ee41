#include "cc/compile.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "cc/dependencies.h"
#include "cc/device.h"
#include "cc/host.h"
#include "ptx/ptx.h"

Language language_of(const Options *options, const char *input) {
    const char *extension = path_extension(input);
    if (is_one_of(extension, ".o .obj .a .so .lib .lo") || strstr(path_name(input), ".so."))
        return LANGUAGE_NONE;
    if (options->language) extension = options->language;
    if (is_one_of(extension, ".cu cu .cui")) return LANGUAGE_CUDA;
    if (is_one_of(extension, ".cc .cpp .cxx .C .c++ c++ .ii")) return LANGUAGE_CXX;
    if (is_one_of(extension, ".c c .i")) return LANGUAGE_C;
    return strcmp(extension, ".ptx") ? LANGUAGE_NONE : LANGUAGE_PTX;
}

typedef struct Compilation {
    Build *build;
    Source source;
    const char *output;
    Words headers;
    HostJob host;
} Compilation;

static void emit(Build *build, const char *output, const char *data, size_t size) {
    if (output)
        build_write(build, output, data, size);
    else
        fwrite(data, 1, size, stdout);
}

static void emit_image(Compilation *job, DeviceCodes codes) {
    if (job->build->options.phase == PHASE_PTX) {
        emit(job->build, job->output, codes.at[0].ptx, strlen(codes.at[0].ptx));
        return;
    }
    Text image = pack_device_code(job->build->arena, codes, job->source.path);
    emit(job->build, job->output, image.at, image.count);
}

static void make_object(void *context) {
    Compilation *job = context;
    DeviceCodes codes = compile_device_code(job->build, &job->source, &job->headers);
    host_finish(&job->host, pack_device_code(job->build->arena, codes, job->source.path),
                job->output, &job->headers);
}

static const char *preprocess(Compilation *job, const ArchTarget *target) {
    Build *build = job->build;
    Frontend frontend = {build, &job->source, target};
    const char *text = frontend_file(&frontend, "cui");
    bool succeeded = frontend_run(&frontend, "-E", text);
    build_print_diagnostics(build, frontend.log);
    if (!succeeded) build_abandon(build);
    add_dependencies(build->arena, &job->headers,
                     build_read(build, frontend_file(&frontend, "d"), NULL));
    return build_read(build, text, NULL);
}

// As in cudaMemcpyToSymbol("name", ...), which CUDA 4 and older allowed.
static bool names_symbols_by_strings(const char *source) {
    for (const char *at = source; (at = strstr(at, "Symbol")); at++) {
        const char *end = at + strcspn(at, ";)");
        const char *open = memchr(at, '(', end - at);
        if (open && memchr(open, '"', end - open)) return true;
    }
    return false;
}

static void compile_cuda(Compilation *job) {
    Build *build = job->build;
    job->source.names_symbols = names_symbols_by_strings(build_read(build, job->source.path, NULL));
    Phase phase = build->options.phase;
    if (phase >= PHASE_PREPROCESS) {
        const char *text = preprocess(job, &build->options.targets.at[0]);
        if (phase == PHASE_PREPROCESS)
            emit(build, job->output, text, strlen(text));
        else
            preprocess(job, NULL);
    } else if (phase > PHASE_OBJECT) {
        emit_image(job, compile_device_code(build, &job->source, &job->headers));
    } else {
        host_start(&job->host, build, &job->source);
        Error error;
        if (arena_try(build->arena, &error, make_object, job)) return;
        host_cancel(&job->host);
        arena_fail(build->arena, error.code, "%s", error.message);
    }
}

static void compile_for_host(Compilation *job, Language language) {
    Build *build = job->build;
    Arena *arena = build->arena;
    Phase phase = build->options.phase;
    if (phase > PHASE_OBJECT && phase < PHASE_PREPROCESS)
        arena_fail(arena, ERROR_INVALID_VALUE, "%s has no device code; if it is CUDA, add -x cu",
                   job->source.path);
    const char *rule = arena_format(arena, "%s.host.d", job->source.stem);
    Words command = {0};
    words_add(arena, &command, host_compiler(build));
    add_preprocessor_flags(build, &command, language);
    add_host_flags(build, &command, language);
    if (build->options.dependencies)
        words_add(arena, &command, "-MD", "-MT", "object", "-MF", rule);
    words_add(arena, &command, phase >= PHASE_PREPROCESS ? "-E" : "-c", "-x",
              language == LANGUAGE_C ? "c" : "c++", job->source.path);
    const char *output = phase == PHASE_DEPENDENCIES ? "/dev/null" : job->output;
    if (output) words_add(arena, &command, "-o", output);
    build_run(build, command);
    if (build->options.dependencies)
        add_dependencies(arena, &job->headers, build_read(build, rule, NULL));
}

static void wrap_ptx(Compilation *job) {
    Build *build = job->build;
    if (build->options.phase != PHASE_FATBIN && build->options.phase != PHASE_CUBIN)
        arena_fail(build->arena, ERROR_INVALID_VALUE,
                   "%s can only be made into an image, with -fatbin or -cubin", job->source.path);
    const char *ptx = read_file(build->arena, job->source.path, NULL);
    Error error;
    PtxModule *module = ptx_parse(ptx, strlen(ptx), &error);
    if (!module) arena_fail(build->arena, error.code, "%s: %s", job->source.path, error.message);
    ptx_free(module);
    DeviceCodes codes = {0};
    vec_push(build->arena, &codes, device_code_as_written(build->arena, ptx));
    emit_image(job, codes);
}

// One source may be built twice into a program, with different macros or to different objects.
static const char *source_id(Build *build, const char *path, const char *product) {
    Arena *arena = build->arena;
    char folder[4096] = "";
    const char *identity =
        arena_format(arena, "%s\n%s\n%s\n%s", getcwd(folder, sizeof folder) ? folder : "", path,
                     product, words_quoted(arena, build->options.defines));
    return arena_format(arena, "%016llx", (unsigned long long)XXH64(identity, strlen(identity), 0));
}

static void write_dependencies(Compilation *job, const char *product) {
    Arena *arena = job->build->arena;
    const Options *options = &job->build->options;
    const char *rule = dependency_rule(arena, options, product, job->headers);
    const char *file = options->dependency_file;
    if (!file && options->phase == PHASE_DEPENDENCIES)
        file = job->output;
    else if (!file)
        file = arena_format(arena, "%.*s.d", (int)(path_extension(product) - product), product);
    emit(job->build, file, rule, strlen(rule));
}

void compile_source(Build *build, const char *path, const char *output, const char *product) {
    Language language = language_of(&build->options, path);
    const char *stem = build_scratch_stem(build, path);
    if (!strcmp(path, "-")) { // both sides must read it
        size_t size;
        const char *text = read_file(build->arena, "/dev/stdin", &size);
        path = arena_format(build->arena, "%s.stdin", stem);
        write_file(build->arena, path, text, size);
    }
    Compilation job = {build, {path, stem, source_id(build, path, product)}, output};
    words_add(build->arena, &job.headers, path);
    if (language == LANGUAGE_CUDA)
        compile_cuda(&job);
    else if (language == LANGUAGE_PTX)
        wrap_ptx(&job);
    else
        compile_for_host(&job, language);
    if (build->options.dependencies) write_dependencies(&job, product);
}

#include "cc/frontend.h"

#include "cc/dialect/mend_command.h"
#include "cc/dialect/repair.h"
#include "cc/flags.h"
#include "cc/toolkit.h"

enum {
    // Texture handles and the warp's builtins need this much. The PTX says what it really needs.
    OLDEST_LLVM_TARGET = 30,
    OLDEST_PTX_VERSION = 80,
    MOST_ATTEMPTS = 12,
};

const char *frontend_file(const Frontend *frontend, const char *extension) {
    const ArchTarget *target = frontend->target;
    return arena_format(frontend->build->arena, "%s.%s%s.%s", frontend->source->stem,
                        target ? "compute_" : "host", target ? arch_target_name(*target).text : "",
                        extension);
}

const char *frontend_ptx_feature(const Frontend *frontend) {
    const Arch *arch = arch_find(frontend->llvm_target.number);
    unsigned version = frontend->llvm_target.suffix == 'f' ? 88 : OLDEST_PTX_VERSION;
    if (arch && arch->lowest_ptx > version) version = arch->lowest_ptx;
    return arena_format(frontend->build->arena, "+ptx%u", version);
}

static void add_split(Arena *arena, Words *command, const char *flags) {
    words_extend(arena, command, words_split(arena, flags, " "));
}

static bool flushes_to_zero(const Options *options) {
    return chosen(options->flush_to_zero, options->fast_math);
}

static void add_cuda_macros(Frontend *frontend, Words *command) {
    Arena *arena = frontend->build->arena;
    const Options *options = &frontend->build->options;
    Text list = {0};
    vec_each (target, &options->targets)
        text_format(arena, &list, "%s%u0", target_index ? "," : "", target.number);
    words_add(arena, command, "-D__CUDACC__", "-DCUDA_DOUBLE_MATH_FUNCTIONS",
              "-U__CUDA_ARCH_LIST__", arena_format(arena, "-D__CUDA_ARCH_LIST__=%s", list.at),
              options->extended_lambda ? "-D__CUDACC_EXTENDED_LAMBDA__" : NULL,
              options->relaxed_constexpr ? "-D__CUDACC_RELAXED_CONSTEXPR__" : NULL,
              options->relocatable == CHOICE_TRUE ? "-D__CUDACC_RDC__" : NULL,
              options->device_debug ? "-D__CUDACC_DEBUG__" : NULL,
              options->runtime_compilation ? "-D__AW_RUNTIME_COMPILATION" : NULL,
              options->fast_math ? "-D__AW_FAST_MATH" : NULL,
              flushes_to_zero(options) ? "-D__AW_FTZ" : NULL,
              chosen(options->precise_division, !options->fast_math) ? NULL : "-D__AW_APPROX_DIV",
              chosen(options->precise_root, !options->fast_math) ? NULL : "-D__AW_APPROX_SQRT");
    const ArchTarget *target = frontend->target;
    if (!target) return;
    words_add(arena, command, "-U__CUDA_ARCH__",
              arena_format(arena, "-D__CUDA_ARCH__=%u0", target->number));
    if (target->suffix)
        words_add(arena, command,
                  arena_format(arena, "-D__CUDA_ARCH_FAMILY_SPECIFIC__=%u0", target->number));
    if (target->suffix == 'a')
        words_add(arena, command,
                  arena_format(arena, "-D__CUDA_ARCH_SPECIFIC__=%u0", target->number));
    if (uses_openmp(options)) words_add(arena, command, "-D_OPENMP=202011");
}

static void add_device_flags(Frontend *frontend, Words *command) {
    Arena *arena = frontend->build->arena;
    const Options *options = &frontend->build->options;
    words_add(
        arena, command, "--cuda-device-only",
        // Older releases disagree with themselves about the layout that this gives.
        CLANG_MAJOR >= 21 ? "-fcuda-short-ptr" : NULL,
        arena_format(arena, "--offload-arch=sm_%s", arch_target_name(frontend->llvm_target).text),
        arena_format(arena, "--cuda-feature=%s", frontend_ptx_feature(frontend)),
        options->device_debug && !options->device_optimisation ? "-O0" : "-O3",
        chosen(options->fuse, true) ? "-ffp-contract=fast" : "-ffp-contract=off",
        flushes_to_zero(options) ? "-fgpu-flush-denormals-to-zero" : NULL,
        options->no_warnings ? "-w" : NULL, options->warnings_are_errors ? "-Werror" : NULL);
    // Kernels habitually read floats through float4 and ints through half2.
    add_split(arena, command, "-fno-strict-aliasing");
    // The device's heap is small, so whether malloc succeeds is not for LLVM to assume.
    add_split(arena, command, "-fno-math-errno -fno-builtin-malloc -fno-builtin-free");
    if (options->device_debug)
        add_split(arena, command, "-g --cuda-noopt-device-debug");
    else if (frontend->line_info || options->line_info)
        add_split(arena, command, "-gline-directives-only");
    add_shared_host_flags(frontend->build, command);
}

static bool has_stream_per_thread(const Options *options) {
    vec_each (macro, &options->defines)
        if (starts_with(macro, "CUDA_API_PER_THREAD_DEFAULT_STREAM")) return true;
    return options->default_stream && !strcmp(options->default_stream, "per-thread");
}

static Words without_dropped_flags(Frontend *frontend, Words command) {
    Words kept = {0};
    vec_each (word, &command)
        if (!words_contain(frontend->dropped_flags, word))
            words_add(frontend->build->arena, &kept, word);
    return kept;
}

static const char quiet_driver[] = "-Qunused-arguments -Wno-unknown-warning-option "
                                   "-Wno-ignored-optimization-argument -fno-color-diagnostics "
                                   "-fno-crash-diagnostics";

// All but the input, the output and the action.
static Words clang_command(Frontend *frontend, bool preprocesses) {
    Build *build = frontend->build;
    Arena *arena = build->arena;
    Words command = {0};
    words_add(arena, &command, CLANG_PATH "++",
              arena_format(arena, "-cuid=%s", frontend->source->id));
    add_split(arena, &command, quiet_driver);
    // A path that cannot be a toolkit stops clang from looking for NVIDIA's. The SDK version
    // selects today's launch calls.
    add_split(
        arena, &command,
        "--cuda-path=/dev/null -nocudainc -nocudalib --no-offload-new-driver "
        "-Xclang -target-sdk-version=12.0 -Xclang -fcuda-allow-variadic-functions -std=gnu++17");
    if (build->options.relocatable == CHOICE_TRUE) words_add(arena, &command, "-fgpu-rdc");
    if (frontend->source->names_symbols)
        words_add(arena, &command, "-Xclang", "-fkeep-persistent-storage-variables");
    if (has_stream_per_thread(&build->options))
        words_add(arena, &command, "-Xclang", "-fgpu-default-stream=per-thread");
    // Programs that work with nvcc fall off the ends of functions, shuffle values that only some
    // lanes have set, and overflow ints on the host. clang would delete such code.
    add_split(arena, &command, "-fno-strict-return -Xclang -no-enable-noundef-analysis");
    if (frontend->target) {
        add_device_flags(frontend, &command);
    } else {
        words_add(arena, &command, "--cuda-host-only", "-ffp-contract=on", "-fwrapv", "-Xclang",
                  "-fcuda-include-gpubinary", "-Xclang", frontend_file(frontend, "fatbin"));
        add_host_flags(build, &command, LANGUAGE_CUDA);
    }
    add_split(arena, &command, tolerated_by_nvcc);
    // This error points to a repair, and -w would silence it.
    if (words_contain(command, "-w")) {
        words_add(arena, &frontend->dropped_flags, "-w");
        words_add(arena, &command, "-Wno-everything");
    }
    words_add(arena, &command, "-Werror=nvcc-compat");
    if (preprocesses) {
        add_cuda_macros(frontend, &command);
        words_add(arena, &command, "-include", toolkit_path(arena, "include/anywarp/prelude.h"),
                  "-MD", "-MT", "object", "-MF", frontend_file(frontend, "d"));
        add_preprocessor_flags(build, &command, LANGUAGE_CUDA);
        // Before release 21, clang does not know the form of this attribute that omp.h uses.
        words_add(arena, &command, "-idirafter", toolkit_path(arena, "libexec/gcc-include"),
                  "-D__malloc__(...)=__malloc__");
        words_extend(arena, &command, build->options.clang_flags);
    }
    words_extend(arena, &command, frontend->added_flags);
    return without_dropped_flags(frontend, command);
}

static bool run_logged(Frontend *frontend, Words command) {
    const char *log = frontend_file(frontend, "log");
    bool succeeded = build_try(frontend->build, command, log);
    frontend->log = build_read(frontend->build, log, NULL);
    return succeeded;
}

// Compiles `text` if it is not null, else the source. `extra` is more flags.
static bool attempt(Frontend *frontend, const char *text, const char *action, Words extra,
                    const char *output) {
    Arena *arena = frontend->build->arena;
    Words command = clang_command(frontend, !text);
    add_split(arena, &command, action);
    words_extend(arena, &command, extra);
    const char *input = text ? frontend_file(frontend, "cui") : frontend->source->path;
    if (text) write_text(arena, input, text);
    words_add(arena, &command, "-x", "cuda", input, "-o", output);
    // Macros are gone, so idioms that clang excuses inside them would now draw warnings.
    if (text)
        add_split(arena, &command,
                  "-ferror-limit=0 -Wno-parentheses-equality -Wno-unused-value "
                  "-Wno-self-assign -Wno-tautological-compare -Wno-gnu-line-marker");
    return run_logged(frontend, command);
}

// clang checks calls from __host__ __device__ functions at the end of a file, and forgets them in a
// precompiled header. So the whole source becomes one, and an empty file is compiled after it.
static bool attempt_with_crossing_calls(Frontend *frontend, const char *action,
                                        const char *output) {
    Arena *arena = frontend->build->arena;
    const char *header = frontend_file(frontend, "pch"), *diagnostics = frontend->log;
    Words use_header = {0};
    words_add(arena, &use_header, "-Xclang", "-include-pch", "-Xclang", header, "-Xclang",
              "-fno-validate-pch");
    if (!attempt(frontend, frontend->text, "-S -Xclang -emit-pch -fpch-instantiate-templates",
                 (Words){0}, header))
        return false;
    Words command = clang_command(frontend, false);
    add_split(arena, &command, action);
    words_extend(arena, &command, use_header);
    words_add(arena, &command, "-x", "cuda", "/dev/null", "-o", output);
    if (!run_logged(frontend, command)) return false;
    frontend->log =
        frontend->build->options.no_warnings ? "" : crossing_calls_as_warnings(arena, diagnostics);
    return true;
}

static bool mend_source(Frontend *frontend) {
    Arena *arena = frontend->build->arena;
    const char *log = frontend->log;
    if (frontend->text) {
        add_crossing_callees(arena, &frontend->crossing_callees, log);
        return repair_from_diagnostics(arena, &frontend->text, log,
                                       frontend->build->options.relocatable == CHOICE_TRUE);
    }

    const char *preprocessed = frontend_file(frontend, "cui");
    bool succeeded = attempt(frontend, NULL, "-E", (Words){0}, preprocessed);
    frontend->log = log;
    if (!succeeded) return false;
    frontend->text = read_file(arena, preprocessed, NULL);
    return repair_syntax(arena, &frontend->text) || may_be_repairable(log);
}

bool frontend_run(Frontend *frontend, const char *action, const char *output) {
    const Options *options = &frontend->build->options;
    if (frontend->target && !frontend->llvm_target.number)
        frontend->llvm_target = frontend->target->number < OLDEST_LLVM_TARGET
                                    ? (ArchTarget){OLDEST_LLVM_TARGET}
                                    : *frontend->target;
    bool may_cross = !options->no_crossing_calls && !options->warnings_are_errors;
    for (int attempts = 0; attempts < MOST_ATTEMPTS; attempts++) {
        if (attempt(frontend, frontend->text, action, (Words){0}, output)) return true;
        if (mend_command(frontend)) continue;
        if (!strcmp(action, "-E")) return false;
        if (mend_source(frontend)) continue;
        // What remains of these are overloads by execution space, in code written for clang.
        if (!strstr(frontend->log, "-Wnvcc-compat]") ||
            !add_flag_once(frontend, "-Wno-nvcc-compat"))
            break;
    }
    if (may_cross && frontend->text &&
        has_only_crossing_calls(frontend->build->arena, frontend->log))
        return attempt_with_crossing_calls(frontend, action, output);
    frontend->log = with_advice(frontend->build->arena, frontend->log);
    return false;
}

bool frontend_compile_bitcode(Frontend *frontend, const char *bitcode, const char *object) {
    Arena *arena = frontend->build->arena;
    const char *earlier = frontend->log;
    Words command = {0};
    words_add(arena, &command, CLANG_PATH "++");
    add_split(arena, &command, quiet_driver);
    add_host_flags(frontend->build, &command, LANGUAGE_CUDA);
    words_add(arena, &command, "-Wno-pass-failed", "-c", "-x", "ir", bitcode, "-o", object);
    bool succeeded = run_logged(frontend, without_dropped_flags(frontend, command));
    frontend->log = arena_format(arena, "%s%s", earlier, frontend->log);
    return succeeded;
}

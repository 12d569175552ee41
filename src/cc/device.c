#include "cc/device.h"

#include <stdlib.h>

#include "cc/dependencies.h"
#include "cc/ptx_check.h"
#include "cc/toolkit.h"
#include "image/fatbin.h"

static const char *generate_ptx(Frontend *frontend) {
    Build *build = frontend->build;
    Arena *arena = build->arena;
    const Options *options = &build->options;
    const char *bitcode = frontend_file(frontend, "bc"), *ptx = frontend_file(frontend, "ptx");
    bool succeeded = frontend_run(frontend, EMIT_BITCODE, bitcode);
    build_print_diagnostics(build, frontend->log);
    if (!succeeded) build_abandon(build);

    Words command = {0};
    words_add(
        arena, &command, toolkit_path(arena, "libexec/anywarp-backend"), bitcode, ptx, "-arch",
        arena_format(arena, "compute_%s", arch_target_name(frontend->llvm_target).text),
        "-features", frontend_ptx_feature(frontend), "-llvm", "-enable-memcpyopt-without-libcalls",
        options->device_debug && !options->device_optimisation ? "-debug" : NULL,
        frontend->crossing_callees.count ? "-host-calls" : NULL);
    if (options->relocatable == CHOICE_TRUE || options->keep_device_functions)
        words_add(arena, &command, "-rdc", frontend->source->id);
    if (!chosen(options->precise_division, !options->fast_math))
        words_add(arena, &command, "-llvm",
                  options->fast_math ? "-nvptx-prec-divf32=0" : "-nvptx-prec-divf32=1");
    if (!chosen(options->precise_root, !options->fast_math))
        words_add(arena, &command, "-llvm", "-nvptx-prec-sqrtf32=false");
    if (!build_try(build, command, NULL))
        arena_fail(arena, ERROR_NOT_SUPPORTED, "cannot make PTX for %s", frontend->source->path);
    return build_read(build, ptx, NULL);
}

static DeviceCode compile_for(Build *build, const Source *source, ArchTarget target,
                              Words *headers) {
    Frontend frontend = {build, source, &target};
    const char *ptx = generate_ptx(&frontend);
    add_dependencies(build->arena, headers, build_read(build, frontend_file(&frontend, "d"), NULL));
    if (build->options.dry_run) return (DeviceCode){target, ".version 8.0\n.target sm_75\n"};

    PtxReview review = review_ptx(build, ptx, target);
    if (review.findings.count && !strstr(ptx, "\t.loc\t")) {
        // Only now are line numbers worth their time.
        frontend.line_info = true;
        PtxReview located = review_ptx(build, generate_ptx(&frontend), target);
        if (located.findings.count) review.findings = located.findings;
    }
    report_findings(build, &review, source->path);
    return (DeviceCode){target, review.ptx};
}

// Our headers and CCCL choose their code at run time when it was built for an older card.
static Words users_files(Arena *arena, Words headers) {
    Words files = {0};
    const char *ours = toolkit_path(arena, "include/");
    vec_each (header, &headers)
        if (!starts_with(header, ours) && !strstr(header, "/cccl/") &&
            !strstr(header, "/lib/clang/"))
            words_add(arena, &files, header);
    return files;
}

DeviceCodes compile_device_code(Build *build, const Source *source, Words *headers) {
    Arena *arena = build->arena;
    DeviceCodes codes = {0};
    Targets targets = build->options.targets;
    vec_push(arena, &codes, compile_for(build, source, targets.at[0], headers));
    if (build->options.phase == PHASE_PTX) return codes;
    targets = targets_told_apart(arena, targets, users_files(arena, *headers));
    for (uint32_t i = 1; i < targets.count; i++)
        vec_push(arena, &codes, compile_for(build, source, targets.at[i], headers));
    return codes;
}

DeviceCode device_code_as_written(Arena *arena, const char *ptx) {
    FatbinEntry entry;
    Error error;
    if (!fatbin_entry_from_ptx(&entry, ptx, strlen(ptx), &error))
        arena_fail(arena, error.code, "%s", error.message);
    return (DeviceCode){entry.target, ptx};
}

Text pack_device_code(Arena *arena, DeviceCodes codes, const char *name) {
    VEC(FatbinEntry) entries = {0};
    Error error;
    vec_each (code, &codes) {
        FatbinEntry entry;
        if (!fatbin_entry_from_ptx(&entry, code.ptx, strlen(code.ptx), &error))
            arena_fail(arena, error.code, "%s: %s", name, error.message);
        entry.identifier = path_name(name);
        entry.identifier_length = strlen(entry.identifier);
        // Code that needs more than was asked for is listed under both. An imitated card of the
        // older kind then finds it, and can say which of its kernels it cannot run, and why.
        ArchTarget needed = entry.target;
        entry.target = code.target;
        vec_push(arena, &entries, entry);
        bool is_last = code_index + 1 == codes.count;
        entry.target = needed;
        if (needed.number > code.target.number &&
            (is_last || needed.number < codes.at[code_index + 1].target.number))
            vec_push(arena, &entries, entry);
    }
    size_t size;
    char *image = fatbin_write(entries.at, entries.count, &size, &error);
    if (!image) arena_fail(arena, error.code, "%s: %s", name, error.message);
    Text text = {0};
    text_append(arena, &text, image, size);
    free(image);
    return text;
}

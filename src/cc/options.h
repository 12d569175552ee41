// nvcc's command line. The options themselves are rows of options.def.
#ifndef ANYWARP_CC_OPTIONS_H
#define ANYWARP_CC_OPTIONS_H

#include "cc/targets.h"

// Where a build stops.
typedef enum Phase {
    PHASE_LINK,
    PHASE_RUN,
    PHASE_LIBRARY,
    PHASE_DEVICE_LINK,
    // These make one output from each source.
    PHASE_OBJECT,
    PHASE_FATBIN,
    PHASE_CUBIN,
    PHASE_PTX,
    PHASE_PREPROCESS,
    PHASE_DEPENDENCIES,
} Phase;

typedef enum Dependencies {
    DEPENDENCIES_NONE,
    DEPENDENCIES_ALL,
    DEPENDENCIES_USER, // without system headers
} Dependencies;

// For options that -use_fast_math also sets, unless they are given.
typedef enum Choice { CHOICE_UNSET, CHOICE_FALSE, CHOICE_TRUE } Choice;
static inline bool chosen(Choice choice, bool otherwise) {
    return choice == CHOICE_UNSET ? otherwise : choice == CHOICE_TRUE;
}

typedef struct Options {
    Phase phase;
    bool link_image; // -dlink was given, perhaps with -cubin or -fatbin
    Words inputs;
    const char *language, *output, *output_folder;

    Words defines, undefines, include_folders, system_folders, pre_includes, clang_flags;
    const char *standard, *template_depth, *default_stream;
    bool extended_lambda, relaxed_constexpr, no_exceptions, runtime_compilation;

    Targets targets;
    Choice relocatable, flush_to_zero, precise_division, precise_root, fuse;
    bool fast_math, device_debug, line_info, keep_device_functions;
    const char *device_optimisation;

    const char *host_compiler, *optimisation;
    Words host_flags;
    bool debug, profile;

    Words libraries, library_folders, linker_flags, archiver_flags, run_arguments;
    const char *runtime, *archiver;
    bool shared, partial_link, no_device_link;

    Dependencies dependencies;
    const char *dependency_file, *dependency_target;
    bool phony_targets;

    bool no_warnings, warnings_are_errors, no_crossing_calls, no_double_warning, resource_usage;
    bool verbose, dry_run, keep, forward_unknown;
    const char *keep_folder;
    bool help, version, list_machine_targets, list_virtual_targets;
} Options;

void options_parse(Arena *arena, Options *options, Words arguments);
void options_print_help(void);

#endif

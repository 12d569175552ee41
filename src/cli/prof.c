#include "cli/prof.h"

#include <stdio.h>
#include <stdlib.h>

#include "cc/cc.h"
#include "cli/device_options.h"
#include "cli/target.h"
#include "inspect/command.h"
#include "prof/report/formats.h"
#include "prof/report/runs.h"

static const struct {
    const char *option, *help;
    Format *format;
} outputs[] = {
    {"--json", "write every launch, copy, counter and piece of advice", format_json},
    {"--csv", "write a row for each launch and copy", format_csv},
    {"--trace", "write the timeline, for Perfetto", format_trace},
    {"--html", "write a page with the timeline, and the source coloured by cost", format_html},
};

typedef struct Prof {
    Command command;
    const char *files[COUNT_OF(outputs)];
    bool skips_counters, skips_times;
} Prof;

static void print_help(void) {
    puts("Usage: anywarp prof [OPTION]... TARGET [ARGUMENT]...\n\n"
         "Times the kernels and copies of a program or a .cu file, and says what would slow each\n"
         "kernel on a GPU. On the CPU the program runs twice: as it is, for times, and then\n"
         "silently, for counters. The report goes to stderr. The exit status is the program's.\n");
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        printf("  %-10s%-14s%s\n", outputs[i].option, "FILE", outputs[i].help);
    printf("  %-24s%s\n", "--no-counters", "run once, for times only");
    printf("  %-24s%s\n", "--no-times", "run once, for counters only");
    print_device_options();
    puts("\nCounters:");
#define COUNTER(name, meaning) printf("  %-24s%s\n", #name, meaning);
#include "prof/counters.def"
}

static bool take_option(Prof *prof) {
    Command *command = &prof->command;
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const char *file = command_take_value(command, outputs[i].option);
        if (!file) continue;
        prof->files[i] = file;
        return true;
    }
    if (command_take_flag(command, "--no-counters")) return prof->skips_counters = true;
    if (command_take_flag(command, "--no-times")) return prof->skips_times = true;
    return take_device_option(command->arena, &command->next);
}

static void check_options(const Prof *prof) {
    Arena *arena = prof->command.arena;
    const char *target = *prof->command.next;
    if (!target) arena_fail(arena, ERROR_INVALID_VALUE, "prof needs a .cu file or a program");
    if (prof->skips_counters && prof->skips_times)
        arena_fail(arena, ERROR_INVALID_VALUE,
                   "--no-counters with --no-times leaves nothing to do");
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (!prof->files[i]) continue;
        if (prof->skips_times && outputs[i].format == format_trace)
            arena_fail(arena, ERROR_INVALID_VALUE, "--trace needs times; leave out --no-times");
        check_output(arena, prof->files[i], target);
    }
}

static const Arch *advised_card(void) {
    const char *name = getenv("ANYWARP_ARCH");
    const Arch *card = name ? arch_find_by_name(name) : NULL;
    return card ? card : arch_find(ARCH_OF_THE_CPU_DEVICE);
}

static const char *formatted(Profile *profile, Format *format) {
    Text text = {0};
    format(profile, &text);
    return text_string(text);
}

static void profile_target(void *context) {
    Prof *prof = context;
    Command *command = &prof->command;
    Arena *arena = command->arena;
    while (*command->next && **command->next == '-' && !command_take_flag(command, "--")) {
        if (is_one_of(*command->next, "--help -h")) {
            print_help();
            return;
        }
        if (!take_option(prof)) command_refuse_option(command);
    }
    check_options(prof);

    const char *target = *command->next, *program = prepare_target(arena, target, "-lineinfo");
    Profile profile = {arena, target, .arch = advised_card(), .has_times = !prof->skips_times};
    command->status = profile_program(&profile, program, command->next, !prof->skips_counters);
    fputs(formatted(&profile, format_text), stderr);
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (prof->files[i])
            write_text(arena, prof->files[i], formatted(&profile, outputs[i].format));
}

int prof_main(char **arguments) {
    Arena arena = {0};
    Prof prof = {{&arena, "prof", .next = arguments}};
    Error error;
    const bool succeeded = arena_try(&arena, &error, profile_target, &prof);
    arena_free(&arena);
    return succeeded ? prof.command.status : report_failure(&error);
}

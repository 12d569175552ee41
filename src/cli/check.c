#include "cli/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cc/cc.h"
#include "cc/process.h"
#include "check/report/report.h"
#include "cli/device_options.h"
#include "cli/target.h"
#include "inspect/command.h"

static const struct {
    const char *option;
    ReportFormat *format;
} outputs[] = {{"--json", findings_as_json}, {"--sarif", findings_as_sarif}};

typedef struct Check {
    Command command;
    Report report;
    const char *files[COUNT_OF(outputs)];
    bool only_memory;
} Check;

static void print_help(void) {
    puts(
        "Usage: anywarp check [OPTION]... TARGET [ARGUMENT]...\n\n"
        "Runs a program or a .cu file on the CPU device, and reports memory errors, leaks,\n"
        "uninitialised reads, races, divergent barriers and deadlocks to stderr. The exit status\n"
        "is 1 if there is a finding, and otherwise the program's.\n\n"
        "  --json    FILE          write the findings as JSON\n"
        "  --sarif   FILE          write them as SARIF 2.1.0\n"
        "  --suppressions FILE     silence those that the file lists\n"
        "  --only    memory        check only bounds, alignment, frees and leaks, which is faster");
    print_device_options();
}

static bool take_option(Check *check) {
    Command *command = &check->command;
    const char *value;
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if ((value = command_take_value(command, outputs[i].option)))
            return (check->files[i] = value);
    if ((value = command_take_value(command, "--suppressions"))) {
        read_suppressions(&check->report, value);
        return true;
    }
    if (!(value = command_take_value(command, "--only")))
        return take_device_option(command->arena, &command->next);
    if (strcmp(value, "memory") != 0)
        arena_fail(command->arena, ERROR_INVALID_VALUE, "--only takes memory, not '%s'", value);
    return check->only_memory = true;
}

static Log *create_log(Arena *arena) {
    const int file = temporary_file(arena);
    void *log = ftruncate(file, sizeof(Log))
                    ? MAP_FAILED
                    : mmap(NULL, sizeof(Log), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (log == MAP_FAILED) arena_fail(arena, ERROR_OPERATING_SYSTEM, "cannot make a log: %m");
    setenv(LOG_VARIABLE, inherited_path(arena, file), true);
    return log;
}

static int run_checked(Check *check, char **arguments) {
    Arena *arena = check->command.arena;
    const char *device = getenv("ANYWARP_DEVICE");
    if (device && !strcmp(device, "gpu"))
        arena_fail(arena, ERROR_INVALID_VALUE, "check runs on the CPU device; use --device cpu");
    setenv("ANYWARP_DEVICE", "cpu", true);
    const char *program = prepare_target(arena, *arguments, "-lineinfo -g");
    Log *log = create_log(arena);
    log->only_memory = check->only_memory;
    const pid_t child = fork_child(arena);
    if (!child) {
        execv(program, arguments);
        tell_user("error: cannot run %s: %m", *arguments);
        _exit(STATUS_BAD_USAGE);
    }
    const int status = shell_status(wait_for(child), *arguments);
    if (!log->processes)
        tell_user("%s never loaded Anywarp's driver, so nothing was checked", *arguments);
    report_read_log(&check->report, log);
    return status;
}

static const char *formatted(const Report *report, ReportFormat *format) {
    Text text = {0};
    format(report, &text);
    return text_string(text);
}

static void check_target(void *context) {
    Check *check = context;
    Command *command = &check->command;
    while (*command->next && **command->next == '-' && !command_take_flag(command, "--")) {
        if (is_one_of(*command->next, "--help -h")) {
            print_help();
            return;
        }
        if (!take_option(check)) command_refuse_option(command);
    }
    if (!*command->next)
        arena_fail(command->arena, ERROR_INVALID_VALUE, "check needs a .cu file or a program");
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (check->files[i]) check_output(command->arena, check->files[i], *command->next);

    const Report *report = &check->report;
    command->status = run_checked(check, command->next);
    if (report->entries.count || report->is_cut_short) command->status = STATUS_FAILED;
    fputs(formatted(report, findings_as_text), stderr);
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (check->files[i])
            write_text(command->arena, check->files[i], formatted(report, outputs[i].format));
}

int check_main(char **arguments) {
    Arena arena = {0};
    Check check = {{&arena, "check", .next = arguments}, {&arena}};
    Error error;
    const bool succeeded = arena_try(&arena, &error, check_target, &check);
    arena_free(&arena);
    return succeeded ? check.command.status : report_failure(&error);
}

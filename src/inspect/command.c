#include "inspect/command.h"

#include <stdio.h>

#include "cc/cc.h"

typedef struct Invocation {
    Command command;
    void (*body)(Command *);
} Invocation;

static void invoke(void *context) {
    Invocation *invocation = context;
    Command *command = &invocation->command;
    bool wants_help = false;
    for (char **at = command->next; *at && strcmp(*at, "--") != 0; at++)
        wants_help |= is_one_of(*at, "--help -h");
    if (wants_help)
        say(command, "%s", command->help);
    else
        invocation->body(command);
    if (fputs(text_string(command->report), stdout) < 0 || fflush(stdout) != 0)
        arena_fail(command->arena, ERROR_OPERATING_SYSTEM, "cannot write the report: %m");
}

int command_run(const char *name, const char *help, char **arguments, void (*body)(Command *)) {
    Arena arena = {0};
    Invocation invocation = {{&arena, name, help, arguments}, body};
    Error error;
    bool succeeded = arena_try(&arena, &error, invoke, &invocation);
    arena_free(&arena);
    if (!succeeded) report_failure(&error);
    return succeeded ? invocation.command.status : STATUS_BAD_USAGE;
}

bool command_take_flag(Command *command, const char *name) {
    bool found = strcmp(*command->next, name) == 0;
    command->next += found;
    return found;
}

const char *command_take_value(Command *command, const char *name) {
    const char *word = *command->next;
    if (starts_with(word, name) && word[strlen(name)] == '=') {
        command->next++;
        return word + strlen(name) + 1;
    }
    if (!command_take_flag(command, name)) return NULL;
    if (!*command->next) arena_fail(command->arena, ERROR_INVALID_VALUE, "%s needs a value", name);
    return *command->next++;
}

bool command_has_option(Command *command) {
    while (*command->next) {
        if (command_take_flag(command, "--json")) {
            command->json = true;
            continue;
        }
        if (!command_take_flag(command, "--") && **command->next == '-') return true;
        if (*command->next && command->file)
            arena_fail(command->arena, ERROR_INVALID_VALUE, "%s takes one file", command->name);
        if (*command->next) command->file = *command->next++;
    }
    return false;
}

void command_refuse_option(Command *command) {
    arena_fail(command->arena, ERROR_INVALID_VALUE, "%s has no option %s; --help lists them",
               command->name, *command->next);
}

const char *printable(Arena *arena, const char *text) {
    char *copy = arena_string(arena, text, strlen(text));
    for (unsigned char *at = (unsigned char *)copy; *at; at++) {
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0) at[0] = at[1] = '?';
        if (*at < ' ' || *at == 0x7F) *at = '?';
    }
    return copy;
}

const char *sm_name(Arena *arena, unsigned architecture) {
    return arena_format(arena, "sm_%u", architecture);
}

const char *ptx_version_name(Arena *arena, unsigned version) {
    return arena_format(arena, "%u.%u", version / 10, version % 10);
}

const char *cuda_version_name(Arena *arena, unsigned version) {
    return arena_format(arena, "%u.%u", version / 1000, version % 1000 / 10);
}

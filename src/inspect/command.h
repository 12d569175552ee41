// What inspect and doctor share: their options, and a report that is printed only once complete.
#ifndef ANYWARP_INSPECT_COMMAND_H
#define ANYWARP_INSPECT_COMMAND_H

#include "cc/text.h"
#include "image/arch.h"

typedef struct Command {
    Arena *arena;
    const char *name, *help;
    char **next; // the arguments not yet read
    const char *file;
    bool json;
    Text report;
    int status;
} Command;

// Runs body(command), prints the report, and returns the exit status: 2 if the body failed.
int command_run(const char *name, const char *help, char **arguments, void (*body)(Command *));

// Reads the file, --json and --help. True if the next argument is some other option.
bool command_has_option(Command *command);
// If the next argument is this option, these move past it. The second returns its value, or null.
bool command_take_flag(Command *command, const char *name);
const char *command_take_value(Command *command, const char *name);
_Noreturn void command_refuse_option(Command *command);

#define say(command, ...) text_format((command)->arena, &(command)->report, __VA_ARGS__)

// Text from a file, with the bytes that a terminal would obey replaced.
const char *printable(Arena *arena, const char *text);

const char *sm_name(Arena *arena, unsigned architecture);
// "7.8" for PTX 78, and "12.4" for CUDA 12040.
const char *ptx_version_name(Arena *arena, unsigned version);
const char *cuda_version_name(Arena *arena, unsigned version);

#endif

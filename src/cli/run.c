#include "cli/run.h"

#include <stdio.h>
#include <unistd.h>

#include "cc/cc.h"
#include "cc/text.h"
#include "cli/device_options.h"
#include "cli/target.h"

typedef struct Run {
    Arena arena;
    char **arguments;
} Run;

static void print_help(void) {
    puts("Usage: anywarp run [OPTION]... TARGET [ARGUMENT]...\n\n"
         "Runs a program, or a .cu file, which is built when it or a header has changed.\n"
         "NVCC_APPEND_FLAGS adds options to that build. The exit status is the program's.\n");
    print_device_options();
}

static void run_target(void *context) {
    Run *run = context;
    Arena *arena = &run->arena;
    char **at = run->arguments;
    while (*at && **at == '-') {
        if (take_device_option(arena, &at)) continue;
        if (is_one_of(*at, "--help -h")) {
            print_help();
            return;
        }
        if (strcmp(*at, "--") != 0)
            arena_fail(arena, ERROR_INVALID_VALUE, "run has no option %s; --help lists them", *at);
        at++;
        break;
    }
    if (!*at) arena_fail(arena, ERROR_INVALID_VALUE, "run needs a .cu file or a program");

    execv(prepare_target(arena, *at, NULL), at);
    arena_fail(arena, ERROR_FILE_NOT_FOUND, "cannot run %s: %m", *at);
}

int run_main(char **arguments) {
    Run run = {.arguments = arguments};
    Error error;
    bool succeeded = arena_try(&run.arena, &error, run_target, &run);
    arena_free(&run.arena);
    return succeeded ? 0 : report_failure(&error);
}

// anywarp COMMAND ARGUMENTS. Under the name nvcc, it is `anywarp cc`.
#include <stdio.h>

#include "cc/cc.h"
#include "cc/text.h"
#include "cli/check.h"
#include "cli/prof.h"
#include "cli/run.h"
#include "inspect/commands.h"

// `run` takes the arguments after the command's name, which end with null, and returns the exit
// status. Each command answers --help itself.
static const struct {
    const char *name, *arguments, *summary;
    int (*run)(char **arguments);
} commands[] = {
    {"cc", "ARGS", "compile, with nvcc's command line", cc_main},
    {"run", "TARGET [ARGS]", "run a .cu file or a program", run_main},
    {"check", "TARGET [ARGS]", "find memory errors, races and deadlocks", check_main},
    {"prof", "TARGET [ARGS]", "time kernels, and find what would slow them on a GPU", prof_main},
    {"inspect", "FILE", "list a binary's device code, or extract its PTX", inspect_main},
    {"doctor", "[FILE]", "say what can run a binary, why not, and the fix", doctor_main},
};

static void print_usage(FILE *to) {
    fputs("Anywarp builds CUDA programs, and runs them on the CPU or on an NVIDIA GPU.\n\n", to);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(to, "  anywarp %-8s%-16s%s\n", commands[i].name, commands[i].arguments,
                commands[i].summary);
    fputs("  anywarp --version\n\n`anywarp COMMAND --help` lists a command's options.\n", to);
}

int main(int argc, char **argv) {
    if (argc > 0 && starts_with(path_name(argv[0]), "nvcc")) return cc_main(argv + 1);
    if (argc < 2) {
        print_usage(stderr);
        return STATUS_BAD_USAGE;
    }
    if (is_one_of(argv[1], "--help -h help")) {
        print_usage(stdout);
        return 0;
    }
    if (is_one_of(argv[1], "--version -V")) {
        puts("Anywarp " ANYWARP_VERSION);
        return 0;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (!strcmp(argv[1], commands[i].name)) return commands[i].run(argv + 2);
    tell_user("there is no command '%s'; `anywarp --help` lists them", argv[1]);
    return STATUS_BAD_USAGE;
}

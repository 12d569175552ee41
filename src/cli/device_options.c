#include "cli/device_options.h"

#include <stdio.h>
#include <stdlib.h>

#include "cc/text.h"
#include "image/arch.h"

static bool is_back_end(const char *value) { return is_one_of(value, "auto cpu gpu"); }
static bool is_architecture(const char *value) { return arch_find_by_name(value); }

static bool is_count(const char *value) {
    return !value[strspn(value, "0123456789")] && strtoul(value, NULL, 10) > 0;
}

static bool is_duration(const char *value) {
    char *end;
    return !value[strspn(value, "0123456789.")] && strtod(value, &end) > 0 && !*end;
}

static const struct {
    const char *name, *value, *variable, *help, *expected;
    bool (*accepts)(const char *value);
} options[] = {
    {"--device", "auto|cpu|gpu", "ANYWARP_DEVICE",
     "where kernels run (auto: a GPU if there is one)", "auto, cpu or gpu", is_back_end},
    {"--arch", "sm_NN", "ANYWARP_ARCH", "the GPU that the CPU device imitates",
     "an architecture that `anywarp cc --list-gpu-code` lists", is_architecture},
    {"--devices", "N", "ANYWARP_DEVICES", "how many CPU devices there are (1)",
     "a whole number above zero", is_count},
    {"--threads", "N", "ANYWARP_THREADS", "how many threads run kernels (one for each core)",
     "a whole number above zero", is_count},
    {"--timeout", "SECONDS", "ANYWARP_TIMEOUT", "end any kernel that runs longer",
     "a number of seconds above zero", is_duration},
};

bool take_device_option(Arena *arena, char ***arguments) {
    const char *word = **arguments;
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const char *name = options[i].name, *rest = word + strlen(name);
        if (!starts_with(word, name) || (*rest && *rest != '=')) continue;
        const char *value = *rest ? rest + 1 : *++*arguments;
        if (!value)
            arena_fail(arena, ERROR_INVALID_VALUE, "%s needs %s", name, options[i].expected);
        if (!options[i].accepts(value))
            arena_fail(arena, ERROR_INVALID_VALUE, "%s takes %s, not '%s'", name,
                       options[i].expected, value);
        setenv(options[i].variable, value, true);
        ++*arguments;
        return true;
    }
    return false;
}

void print_device_options(void) {
    for (size_t i = 0; i < COUNT_OF(options); i++)
        printf("  %-10s%-14s%s\n", options[i].name, options[i].value, options[i].help);
}

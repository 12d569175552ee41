// NVRTC's options, as the compiler's.
#include "cc/targets.h"
#include "nvrtc/program.h"

// Those that the compiler knows by the same names.
static const char same_flags[] = "G device-debug lineinfo generate-line-info use_fast_math w "
                                 "disable-warnings Wno-deprecated-gpu-targets";
static const char same_with_values[] =
    "arch gpu-architecture rdc relocatable-device-code dopt ftz prec-sqrt prec-div fmad D "
    "define-macro U undefine-macro I include-path include pre-include std Werror warning-as-error";

static const char ignored_flags[] =
    "dw device-w ewp extensible-whole-program extra-device-vectorization restrict "
    "no-source-include "
    "err-no display-error-number no-err-no no-display-error-number minimal device-int128 "
    "device-float128 pch no-cache gen-opt-lto modify-stack-limit builtin-move-forward "
    "builtin-initializer-list brief-diag brief-diagnostics version-ident dQ pch-verbose "
    "pch-messages "
    "instantiate-templates-in-pch device-stack-protector";
static const char ignored_with_values[] =
    "maxrregcount Xptxas ptxas-options diag-error diag-suppress diag-warn opt-info "
    "optimization-info "
    "split-compile jtd jump-table-density Ofc Ofast-compile time pch-dir create-pch use-pch "
    "frandom-seed fdevice-time-trace";

static void add_valued(Arena *arena, Request *request, const char *name, const char *value) {
    if (is_one_of(name, "arch gpu-architecture")) {
        Targets checked = {0};
        targets_add(arena, &checked, value);
        request->wants_image = starts_with(value, "sm_");
    }
    if (!strcmp(name, "warning-as-error")) name = "Werror";
    words_add(arena, &request->flags, arena_format(arena, "-%s=%s", name, value));
}

Request read_options(Arena *arena, int count, const char *const *options) {
    Request request = {0};
    for (int i = 0; i < count; i++) {
        const char *option = options[i] + strspn(options[i], " ");
        if (!*option) continue;
        const char *rest = option + strspn(option, "-");
        bool is_joined = starts_with_one_of(option, "-D -U -I");
        const char *name = arena_string(arena, rest,
                                        *option != '-' ? 0
                                        : is_joined    ? 1
                                                       : strcspn(rest, "= "));
        const char *value = rest + strlen(name);
        value += strspn(value, "= ");
        bool takes_value =
            is_one_of(name, same_with_values) || is_one_of(name, ignored_with_values);
        if (takes_value && !*value) {
            if (++i == count) arena_fail(arena, ERROR_INVALID_VALUE, "%s needs a value", option);
            value = options[i];
        }

        if (is_one_of(name, same_with_values))
            add_valued(arena, &request, name, value);
        else if (is_one_of(name, same_flags))
            words_add(arena, &request.flags, option);
        else if (is_one_of(name, "dc device-c"))
            words_add(arena, &request.flags, "-rdc=true");
        else if (is_one_of(name, "default-device device-as-default-execution-space"))
            request.default_device = true;
        else if (is_one_of(name, "dlto dlink-time-opt optix-ir"))
            arena_fail(arena, ERROR_INVALID_VALUE, "%s is not supported; use the PTX", option);
        else if (!takes_value && !is_one_of(name, ignored_flags))
            arena_fail(arena, ERROR_INVALID_VALUE, "unknown option %s", option);
    }
    return request;
}

// A module's header and its top-level statements.
#include <stdlib.h>

#include "ptx/parse/parser.h"
#include "ptx/reach.h"

enum { MAX_TEXT_BYTES = 1 << 30 };

static void parse_version(Parser *p) {
    Lexer *lexer = p->lexer;
    if (!accept_word(lexer, "version")) fail_expected(lexer, "`.version` first");
    char *end = NULL;
    unsigned long major = lexer->kind == TOKEN_DOUBLE ? strtoul(lexer->text.at, &end, 10) : 0;
    unsigned long minor = major && *end == '.' ? strtoul(end + 1, &end, 10) : 0;
    if (!major || end != lexer->next) fail_expected(lexer, "a version such as 7.8");
    if (major > PTX_NEWEST_MAJOR_VERSION || minor > 9)
        arena_fail(
            p->arena, ERROR_UNSUPPORTED_PTX_VERSION,
            "PTX line %u: ISA %.*s is newer than the %d.x that Anywarp reads; update Anywarp, "
            "or build with an older compiler",
            lexer->line, TEXT_ARGS(lexer->text), PTX_NEWEST_MAJOR_VERSION);
    p->module->version = (unsigned)(major * 10 + minor);
    lexer_advance(lexer);
}

// "sm_90a" or "compute_90a"
static bool read_architecture(PtxModule *module, Text name) {
    const char *digits = strncmp(name.at, "sm_", 3) == 0        ? name.at + 3
                         : strncmp(name.at, "compute_", 8) == 0 ? name.at + 8
                                                                : "";
    if (*digits < '1' || *digits > '9') return false;
    char *end;
    unsigned long number = strtoul(digits, &end, 10);
    bool has_suffix = *end == 'a' || *end == 'f';
    if (number < 10 || number > 999 || end + has_suffix != name.at + name.size) return false;
    module->target = (unsigned)number;
    if (has_suffix) module->target_suffix = *end;
    return true;
}

// After ".target": option, ...
static void parse_target(Parser *p) {
    Lexer *lexer = p->lexer;
    PtxModule *module = p->module;
    do {
        if (lexer->kind != TOKEN_NAME) fail_expected(lexer, "a target such as sm_80");
        if (at_name(lexer, "debug"))
            module->debug = true;
        else if (at_name(lexer, "map_f64_to_f32"))
            module->map_f64_to_f32 = true;
        else if (at_name(lexer, "texmode_independent"))
            module->independent_textures = true;
        else if (!at_name(lexer, "texmode_unified") && !read_architecture(module, lexer->text))
            fail_expected(lexer, "a target such as sm_80");
        lexer_advance(lexer);
    } while (accept(lexer, ','));
    if (!module->target) fail(p, ".target names no architecture");
}

static PtxLinkage parse_linkage(Lexer *lexer) {
    return accept_word(lexer, "visible")  ? PTX_LINKAGE_VISIBLE
           : accept_word(lexer, "weak")   ? PTX_LINKAGE_WEAK
           : accept_word(lexer, "extern") ? PTX_LINKAGE_EXTERN
           : accept_word(lexer, "common") ? PTX_LINKAGE_COMMON
                                          : PTX_LINKAGE_INTERNAL;
}

static void parse_statement(Parser *p) {
    Lexer *lexer = p->lexer;
    if (accept_word(lexer, "target")) {
        parse_target(p);
    } else if (accept_word(lexer, "address_size")) {
        p->module->address_size = parse_plain_integer(p, "32 or 64");
        if (p->module->address_size != 32 && p->module->address_size != 64)
            fail(p, ".address_size must be 32 or 64");
    } else if (at_word(lexer, "alias")) {
        parse_alias(p);
    } else if (!parse_annotation(p) && !accept(lexer, ';')) {
        PtxLinkage linkage = parse_linkage(lexer);
        if (at_word(lexer, "entry") || at_word(lexer, "func"))
            parse_function(p, linkage);
        else if (at_state_space(p))
            parse_variables(p, linkage);
        else
            fail_expected(lexer, "a kernel, a function or a variable");
    }
}

static void place_constants(Parser *p) {
    PtxModule *module = p->module;
    vec_each (variable, &module->variables) {
        if (variable->space != PTX_SPACE_CONST) continue;
        variable->offset = align_up(module->constant_bytes, variable->alignment);
        module->constant_bytes = variable->offset + variable->size;
        if (module->constant_bytes > INT32_MAX)
            fail_at(p->lexer, variable->line, "the .const variables take more than 2 GiB");
    }
}

typedef struct ParseJob {
    PtxModule *module;
    const char *text;
    Outline *outline;
} ParseJob;

static void parse_module(void *context) {
    const ParseJob *job = context;
    Lexer lexer;
    Parser parser = {&lexer, &job->module->arena, job->module, job->outline}, *p = &parser;
    lexer_start(&lexer, p->arena, job->text);
    parse_version(p);
    if (!at_word(&lexer, "target")) fail_expected(&lexer, "`.target` after `.version`");
    while (lexer.kind != TOKEN_END) parse_statement(p);

    resolve_aliases(p);
    resolve_locations(p);
    place_constants(p);
    vec_each (function, &p->module->functions) {
        if (!function->is_defined) function->linkage = PTX_LINKAGE_EXTERN;
    }
    ptx_find_reach(p->module);
}

PtxModule *ptx_parse_outlined(const char *text, Outline *outline, Error *error) {
    if (strnlen(text, MAX_TEXT_BYTES) == MAX_TEXT_BYTES) {
        error_set(error, ERROR_INVALID_PTX, "the PTX is larger than 1 GiB");
        return NULL;
    }
    ParseJob job = {calloc(1, sizeof(PtxModule)), text, outline};
    if (!job.module) {
        error_set(error, ERROR_OUT_OF_MEMORY, "out of host memory");
        return NULL;
    }
    if (arena_try(&job.module->arena, error, parse_module, &job)) return job.module;
    ptx_free(job.module);
    return NULL;
}

PtxModule *ptx_parse(const char *text, size_t size, Error *error) {
    if (strnlen(text, size) < size) return ptx_parse_outlined(text, NULL, error);
    char *terminated = strndup(text, size);
    if (!terminated) {
        error_set(error, ERROR_OUT_OF_MEMORY, "out of host memory");
        return NULL;
    }
    PtxModule *module = ptx_parse_outlined(terminated, NULL, error);
    free(terminated);
    return module;
}

void ptx_free(PtxModule *module) {
    if (!module) return;
    arena_free(&module->arena);
    free(module);
}

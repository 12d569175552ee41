#include "cc/ptx_check.h"

#include <stdio.h>
#include <stdlib.h>

#include "cc/demangle.h"
#include "cc/ptx_rewrite.h"
#include "ptx/ptx.h"

enum {
    OLDEST_TARGET = 20, // LLVM's code needs generic addresses
    FIRST_WITH_WARP_MASKS = 70,
    NEWEST_FULLY_PARSED = 89,
    OLDEST_VERSION = 60,
    SMALL_PARAMETER_BYTES = 4096,
    FIRST_VERSION_WITH_LARGE_PARAMETERS = 81,
};

typedef struct Reviewer {
    Build *build;
    ArchTarget asked;
    PtxReview review;
    PtxNeed greatest;
} Reviewer;

static unsigned later(unsigned a, unsigned b) { return a > b ? a : b; }

static void add_finding(Reviewer *reviewer, unsigned line, bool is_error, const char *message) {
    Arena *arena = reviewer->build->arena;
    vec_push(arena, &reviewer->review.findings,
             (Finding){source_location(arena, reviewer->review.ptx, line), message, is_error});
}

static void note_need(Reviewer *reviewer, const PtxInstruction *instruction, Words *reported) {
    Arena *arena = reviewer->build->arena;
    PtxNeed need = ptx_instruction_need(instruction), *greatest = &reviewer->greatest;
    greatest->architecture = later(greatest->architecture, need.architecture);
    greatest->version = later(greatest->version, need.version);

    need = ptx_source_need(instruction);
    bool is_double = need.architecture == ARCH_FIRST_WITH_DOUBLES;
    if (need.architecture <= reviewer->asked.number || words_contain(*reported, need.feature) ||
        (is_double && reviewer->build->options.no_double_warning))
        return;
    words_add(arena, reported, arena_format(arena, "%s", need.feature));
    add_finding(
        reviewer, instruction->line, false,
        arena_format(arena,
                     "this code uses %s, which sm_%u lacks%s; build with -arch=sm_%u or later",
                     need.feature, reviewer->asked.number,
                     is_double ? " (such a card demoted double to float)" : "", need.architecture));
}

static void print_resources(const PtxModule *module, ArchTarget target) {
    vec_each (kernel, &module->functions)
        if (kernel->is_kernel && kernel->is_defined)
            fprintf(stderr,
                    "%s, for sm_%s: %u bytes smem, %llu bytes lmem, %u bytes of parameters\n",
                    kernel->name, arch_target_name(target).text, kernel->shared_bytes,
                    (unsigned long long)kernel->local_bytes, kernel->parameter_bytes);
}

// The parser's messages start with "PTX line N: ".
static void add_parser_error(Reviewer *reviewer, const Error *error, bool is_error,
                             const char *advice) {
    static const char prefix[] = "PTX line ";
    Arena *arena = reviewer->build->arena;
    char *message = (char *)error->message;
    unsigned long line =
        starts_with(message, prefix) ? strtoul(message + strlen(prefix), &message, 10) : 0;
    add_finding(reviewer, line, is_error,
                arena_format(arena, "%s%s",
                             with_demangled_names(arena, message + strspn(message, ": ")), advice));
}

static void review_module(Reviewer *reviewer, const PtxModule *module) {
    const Options *options = &reviewer->build->options;
    vec_each (function, &module->functions) {
        Words reported = {0};
        for (uint32_t i = 0; i < function->instructions.count; i++)
            note_need(reviewer, &function->instructions.at[i], &reported);
    }
    Error error;
    if (options->relocatable != CHOICE_TRUE && options->phase != PHASE_PTX &&
        !ptx_check_complete(module, &error))
        add_parser_error(reviewer, &error, true, "");
}

// The last drivers for old cards know only old PTX, so code for those claims no more than it needs.
static unsigned lowest_version(const PtxModule *module, const char *ptx, ArchTarget target,
                               unsigned of_instructions) {
    static const struct {
        const char *text;
        unsigned version;
    } syntax[] = {
        {".alias", 63}, {".noreturn", 64}, {"0xFF(", 71}, {"inlined_at", 72}, {".debug_info", 75}};
    const Arch *arch = arch_find(target.number);
    bool is_old = arch && arch->last_cuda;
    unsigned version = later(is_old ? OLDEST_VERSION : module->version, of_instructions);
    if (arch) version = later(version, arch->lowest_ptx);
    for (size_t i = 0; is_old && i < COUNT_OF(syntax); i++)
        if (strstr(ptx, syntax[i].text)) version = later(version, syntax[i].version);
    vec_each (kernel, &module->functions)
        if (kernel->parameter_bytes > SMALL_PARAMETER_BYTES)
            version = later(version, FIRST_VERSION_WITH_LARGE_PARAMETERS);
    return version;
}

PtxReview review_ptx(Build *build, const char *ptx, ArchTarget target) {
    Arena *arena = build->arena;
    ptx = with_direct_references(arena, ptx);
    if (target.number >= FIRST_WITH_WARP_MASKS) ptx = with_warp_masks(arena, ptx);
    Reviewer reviewer = {build, target, {ptx}, {OLDEST_TARGET}};
    Error error;
    PtxModule *module = ptx_parse(ptx, strlen(ptx), &error);
    if (!module) {
        // A GPU may know inline PTX that we do not.
        bool is_certain = target.number <= NEWEST_FULLY_PARSED && build->options.phase != PHASE_PTX;
        add_parser_error(&reviewer, &error, is_certain,
                         is_certain ? "" : "; the CPU device will refuse it");
        return reviewer.review;
    }
    review_module(&reviewer, module);
    if (build->options.resource_usage) print_resources(module, target);
    if (reviewer.greatest.architecture > target.number)
        target = (ArchTarget){reviewer.greatest.architecture};
    unsigned version = lowest_version(module, ptx, target, reviewer.greatest.version);
    ptx_free(module);

    if (target.number >= FIRST_WITH_WARP_MASKS && reviewer.asked.number < FIRST_WITH_WARP_MASKS)
        ptx = with_warp_masks(arena, ptx);
    reviewer.review.ptx = with_target(arena, ptx, target, version);
    return reviewer.review;
}

void report_findings(Build *build, const PtxReview *review, const char *source) {
    bool acceptable = true;
    vec_each (finding, &review->findings) {
        const char *where = finding.where ? finding.where : source;
        if (finding.is_error) fprintf(stderr, "%s: error: %s\n", where, finding.message);
        acceptable &= !finding.is_error && build_warn(build, where, finding.message);
    }
    if (!acceptable) build_abandon(build);
}

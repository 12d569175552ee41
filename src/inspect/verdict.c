#include "inspect/verdict.h"

#include "image/image.h"
#include "inspect/command.h"

enum { FIRST_CUDA_WITH_ZSTD = 12040, FIRST_CUDA_WITH_MINOR_COMPATIBILITY = 11000 };
// A release that the table does not reach.
#define FUTURE_CUDA 999000

static unsigned later(unsigned a, unsigned b) { return a > b ? a : b; }

static bool is_empty(const Unit *unit) {
    vec_each (image, &unit->images)
        if (!image.is_empty) return false;
    return true;
}

// Whether the unit decides anything: one without code does so only if all are like it.
static bool matters(const Inventory *inventory, const Unit *unit) {
    if (!is_empty(unit)) return true;
    vec_each (other, &inventory->units)
        if (!is_empty(&other)) return false;
    return true;
}

static const char *list_targets(Arena *arena, const Inventory *inventory, const Unit *only,
                                FatbinKind kind, const char *noun) {
    Words names = {0};
    for (uint32_t i = 0; i < inventory->units.count; i++) {
        const Unit *unit = &inventory->units.at[i];
        if (only ? unit != only : !matters(inventory, unit)) continue;
        vec_each (image, &unit->images) {
            const char *name = image.entry.kind == kind ? image_target_name(arena, &image) : NULL;
            if (name && !words_contain(names, name)) words_add(arena, &names, name);
        }
    }
    if (!names.count) return arena_format(arena, "no %s", noun);
    Text text = {0};
    vec_each (name, &names) text_format(arena, &text, "%s %s", name_index ? "," : "", name);
    return arena_format(arena, "%s for%s", noun, text_string(text));
}

const char *describe_contents(Arena *arena, const Inventory *inventory, const Unit *unit) {
    return arena_format(arena, "%s and %s",
                        list_targets(arena, inventory, unit, FATBIN_CUBIN, "machine code"),
                        list_targets(arena, inventory, unit, FATBIN_PTX, "PTX"));
}

const char *describe_driver(Arena *arena, unsigned cuda) {
    const CudaRelease *release = cuda_release_at_least(cuda);
    if (!release) return arena_format(arena, "newer than %s", cuda_release_at_most(cuda)->driver);
    return arena_format(arena, "%s (CUDA %s)", release->driver,
                        cuda_version_name(arena, release->cuda));
}

// One unit, on one device.
typedef struct Case {
    Arena *arena;
    const Inventory *inventory;
    const Unit *unit;
    unsigned card, driver;
    const Arch *arch; // null for a card newer than the table
} Case;

// "it", unless the unit differs from the rest of the file.
static const char *subject(const Case *c) {
    bool is_typical = !strcmp(describe_contents(c->arena, c->inventory, c->unit),
                              describe_contents(c->arena, c->inventory, NULL));
    uint32_t index = (uint32_t)(c->unit - c->inventory->units.at);
    return is_typical ? "it" : unit_name(c->arena, c->inventory, index);
}

static const Image *chosen_image(const Unit *unit, FatbinKind kind, unsigned card) {
    const Image *best = NULL;
    for (uint32_t i = 0; i < unit->images.count; i++)
        if (unit->images.at[i].entry.kind == kind &&
            fatbin_entry_is_better(&unit->images.at[i].entry, best ? &best->entry : NULL, card))
            best = &unit->images.at[i];
    return best;
}

static const char *native_flags(const Case *c) {
    // sm_21 has no virtual architecture of its own.
    return arena_format(c->arena, "-gencode arch=compute_%u,code=sm_%u",
                        c->card == 21 ? 20 : c->card, c->card);
}

static const char *ptx_flags(Arena *arena, unsigned target) {
    return arena_format(arena, "-gencode arch=compute_%u,code=compute_%u", target, target);
}

// The newest architecture that the unit was compiled for, whose PTX it could have carried.
static unsigned newest_target(const Unit *unit) {
    unsigned newest = 10;
    vec_each (image, &unit->images) newest = later(newest, image.entry.target.number);
    return newest == 21 ? 20 : newest;
}

// Which releases of nvcc can compile for the card.
static const char *with_toolkit(const Case *c) {
    if (!c->arch) return "";
    const char *first = cuda_version_name(c->arena, c->arch->first_cuda);
    if (!c->arch->last_cuda) return arena_format(c->arena, ", using CUDA %s or later", first);
    return arena_format(c->arena, ", using CUDA %s to %s", first,
                        cuda_version_name(c->arena, c->arch->last_cuda));
}

static const char *suffix_note(const Unit *unit) {
    vec_each (image, &unit->images) {
        if (image.entry.target.suffix == 'a')
            return "; code for a target that ends in `a` runs on that architecture alone";
        if (image.entry.target.suffix == 'f')
            return "; code for a target that ends in `f` runs only within that family";
    }
    return "";
}

// The kernel that asks least among those that ask too much: a higher need is often only the
// compiler's use of a newer target. A card without doubles ran such code in single precision.
static const Kernel *kernel_beyond(const Image *ptx, unsigned card) {
    const Kernel *first = NULL;
    for (uint32_t i = 0; ptx && i < ptx->kernels.count; i++) {
        const Kernel *kernel = &ptx->kernels.at[i];
        unsigned needed = kernel->lowest_architecture;
        if (needed > card && needed != ARCH_FIRST_WITH_DOUBLES &&
            (!first || needed < first->lowest_architecture))
            first = kernel;
    }
    return first;
}

static const char *describe_need(Arena *arena, const Kernel *kernel) {
    return arena_format(arena, "kernel %s uses %s, for which sm_%u is needed",
                        demangled(arena, kernel->name), kernel->feature,
                        kernel->lowest_architecture);
}

static const Image *any_ptx(const Unit *unit) {
    for (uint32_t i = 0; i < unit->images.count; i++)
        if (unit->images.at[i].entry.kind == FATBIN_PTX) return &unit->images.at[i];
    return NULL;
}

static Verdict no_image(const Case *c) {
    unsigned newest = newest_target(c->unit);
    const char *flags = c->arch ? native_flags(c) : ptx_flags(c->arena, newest);
    const char *also = "";
    if (c->arch && newest <= c->card)
        also = arena_format(c->arena, "; adding %s covers every later GPU too",
                            ptx_flags(c->arena, c->card == 21 ? 20 : c->card));
    const Kernel *beyond = kernel_beyond(any_ptx(c->unit), c->card);
    if (beyond)
        also =
            arena_format(c->arena, ". That may not be enough: %s", describe_need(c->arena, beyond));
    return (Verdict){
        .runs = RUNS_NOT,
        .brief = arena_format(c->arena, "add %s", flags),
        .reason =
            arena_format(c->arena, "%s holds %s%s", subject(c),
                         describe_contents(c->arena, c->inventory, c->unit), suffix_note(c->unit)),
        .fix = arena_format(c->arena, "rebuild it with %s%s%s", flags, with_toolkit(c), also),
        .flags = flags,
        .error = "no kernel image is available for execution on the device",
    };
}

static Verdict lacks_feature(const Case *c, const Kernel *kernel) {
    unsigned needed = kernel->lowest_architecture;
    return (Verdict){
        .runs = RUNS_NOT,
        .brief = arena_format(c->arena, "sm_%u is needed for %s", needed, kernel->feature),
        .reason = describe_need(c->arena, kernel),
        .fix =
            arena_format(c->arena,
                         "no flag mends that. Use a card of sm_%u or later, or run it on the CPU "
                         "with `anywarp run --device cpu`",
                         needed),
    };
}

static Verdict unreadable(const Case *c, const Image *image) {
    return (Verdict){
        .runs = RUNS_NOT,
        .brief = "its PTX is unreadable",
        .reason = arena_format(c->arena, "the PTX for %s cannot be read: %s",
                               image_target_name(c->arena, image), image->problem),
        .fix = "rebuild it with `anywarp cc`",
    };
}

// Since CUDA 11, machine code and the runtime need only a driver of their major release.
static unsigned driver_for_release(unsigned cuda) {
    return cuda >= FIRST_CUDA_WITH_MINOR_COMPATIBILITY ? cuda / 1000 * 1000 : cuda;
}

static unsigned driver_for_ptx(const Image *image) {
    const CudaRelease *release = cuda_release_for_ptx(image->entry.version);
    return release ? release->cuda : FUTURE_CUDA;
}

static Verdict driver_too_old(const Case *c, const Image *image, unsigned needed, unsigned driver) {
    Arena *arena = c->arena;
    bool can_update = !c->arch || !c->arch->last_driver ||
                      needed <= cuda_release_for_driver(c->arch->last_driver)->cuda;
    const char *have = arena_format(arena, "%s supports CUDA %s",
                                    c->driver ? "the driver" : "the last driver for that card",
                                    cuda_version_name(arena, driver));
    const char *update = can_update ? arena_format(arena, "update the driver to %s, or ",
                                                   describe_driver(arena, needed))
                                    : "";
    const char *rebuild = arena_format(arena, "rebuild it with CUDA %s or older and %s",
                                       cuda_version_name(arena, driver), native_flags(c));
    Verdict verdict = {.runs = RUNS_NOT, .lowest_cuda = can_update ? needed : 0};
    verdict.brief = arena_format(arena, "needs driver %s%s", describe_driver(arena, needed),
                                 can_update ? "" : ", which does not run this card");
    verdict.fix = arena_format(arena, "%s%s", update, rebuild);
    verdict.flags = native_flags(c);
    if (c->inventory->runtime <= driver && image->entry.kind == FATBIN_PTX &&
        driver_for_ptx(image) > driver) {
        verdict.reason =
            arena_format(arena, "%s has only PTX %s for this card, and %s, up to PTX %s",
                         subject(c), ptx_version_name(arena, image->entry.version), have,
                         ptx_version_name(arena, cuda_release_at_most(driver)->ptx));
        verdict.error = "the provided PTX was compiled with an unsupported toolchain";
        // Machine code from the same toolkit needs no newer driver.
        if (driver_for_release(needed) <= driver)
            verdict.fix = arena_format(arena, "%sadd machine code with %s", update, verdict.flags);
        return verdict;
    }
    verdict.reason = arena_format(arena, "%s needs a driver for CUDA %s, and %s", subject(c),
                                  cuda_version_name(arena, needed), have);
    if (c->inventory->runtime > driver)
        verdict.error = "CUDA driver version is insufficient for CUDA runtime version";
    return verdict;
}

static Verdict judge_on_gpu(const Case *c) {
    const Image *ptx = chosen_image(c->unit, FATBIN_PTX, c->card);
    const Image *image = chosen_image(c->unit, FATBIN_CUBIN, c->card);
    if (!image) image = ptx;
    if (!image) return no_image(c);
    const Kernel *beyond = kernel_beyond(ptx, c->card);
    if (beyond) return lacks_feature(c, beyond);

    unsigned needed = image == ptx ? driver_for_ptx(image) : driver_for_release(image->cuda);
    needed = later(later(needed, c->inventory->runtime), c->arch ? c->arch->first_cuda : 0);
    if (image->entry.compression == FATBIN_ZSTD) needed = later(needed, FIRST_CUDA_WITH_ZSTD);
    unsigned driver = c->driver;
    if (!driver && c->arch && c->arch->last_driver)
        driver = cuda_release_for_driver(c->arch->last_driver)->cuda;
    if (driver && needed > driver) return driver_too_old(c, image, needed, driver);
    // PTX of a release that we do not know may be sound although we cannot read it.
    if (image == ptx && ptx->problem && needed != FUTURE_CUDA) return unreadable(c, ptx);
    return (Verdict){image == ptx ? RUNS_THROUGH_PTX : RUNS_NATIVELY, needed};
}

static Verdict judge_on_cpu(const Case *c) {
    const Image *ptx = chosen_image(c->unit, FATBIN_PTX, c->card);
    if (!ptx) ptx = any_ptx(c->unit);
    if (!ptx) {
        Verdict verdict = no_image(c);
        verdict.reason =
            arena_format(c->arena, "the CPU runs only PTX, and %s holds %s", subject(c),
                         describe_contents(c->arena, c->inventory, c->unit));
        verdict.fix = arena_format(c->arena, "%s, or with `anywarp cc`", verdict.fix);
        return verdict;
    }
    if (ptx->problem) return unreadable(c, ptx);
    vec_each (kernel, &ptx->kernels)
        if (kernel.unsupported)
            return (Verdict){
                .runs = RUNS_NOT,
                .brief = arena_format(c->arena, "%s is not supported", kernel.unsupported),
                .reason = arena_format(c->arena, "kernel %s uses %s, which the CPU device lacks",
                                       demangled(c->arena, kernel.name), kernel.unsupported),
                .fix = "rebuild it for sm_80, if it has a path for that architecture",
            };
    return (Verdict){RUNS_THROUGH_PTX};
}

// The file runs as its worst unit does.
static Verdict judge_all(Case c, Verdict (*judge)(const Case *)) {
    const Inventory *inventory = c.inventory;
    Verdict worst = {RUNS_NATIVELY};
    for (uint32_t i = 0; i < inventory->units.count; i++) {
        c.unit = &inventory->units.at[i];
        if (!matters(inventory, c.unit)) continue;
        Verdict verdict = judge(&c);
        if (verdict.runs == RUNS_NOT) return verdict;
        if (verdict.runs > worst.runs) worst.runs = verdict.runs;
        worst.lowest_cuda = later(worst.lowest_cuda, verdict.lowest_cuda);
    }
    return worst;
}

Verdict verdict_for_gpu(Arena *arena, const Inventory *inventory, unsigned card, unsigned driver) {
    const Arch *arch = arch_find(card);
    if (arch && driver && driver < arch->first_cuda) {
        const char *first = describe_driver(arena, arch->first_cuda);
        return (Verdict){
            .runs = RUNS_NOT,
            .brief = arena_format(arena, "the card needs driver %s", first),
            .reason = "the driver is older than that card",
            .fix = arena_format(arena, "update the driver to %s", first),
        };
    }
    return judge_all((Case){arena, inventory, .card = card, .driver = driver, .arch = arch},
                     judge_on_gpu);
}

Verdict verdict_for_cpu(Arena *arena, const Inventory *inventory) {
    return judge_all((Case){arena, inventory, .card = ARCH_OF_THE_CPU_DEVICE}, judge_on_cpu);
}

#include "exec/code/variant.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "exec/checker.h"
#include "exec/code/cache.h"
#include "exec/code/compiler.h"
#include "exec/host.h"
#include "exec/texture.h"

// A program that keeps making new kinds of texture gets code for every kind, after a few tries.
enum { MOST_SHAPES = 6, MOST_OUTDATED = 3 };

#define IMPORT(function) {#function, (void *)function}
#define IMPORT_MATHS(function) IMPORT(function), IMPORT(function##f)
static const Symbol imports[] = {
    IMPORT(aw_park),     IMPORT(aw_fuse_floats), IMPORT(aw_fuse_doubles), IMPORT(aw_move_lanes),
    IMPORT(aw_fault),    IMPORT(aw_service),     IMPORT(memcpy),          IMPORT(memmove),
    IMPORT(memset),      IMPORT_MATHS(fma),      IMPORT_MATHS(floor),     IMPORT_MATHS(ceil),
    IMPORT_MATHS(trunc), IMPORT_MATHS(rint),     IMPORT_MATHS(roundeven), {0},
};

// If there is none for `options`, makes them those of the variant to add.
static Variant *find(const Kernel *kernel, JitVariant *options) {
    Variant *generic = NULL;
    unsigned shapes = 0, outdated = 0;
    for (Variant *variant = kernel->variants; variant; variant = variant->next) {
        if (variant->options.stack_bytes != options->stack_bytes ||
            variant->options.probes != options->probes ||
            variant->options.is_wary != options->is_wary ||
            variant->options.is_hot != options->is_hot)
            continue;
        if (variant->options.texture_traits_absent & ~options->texture_traits_absent ||
            variant->options.texture_traits_present & ~options->texture_traits_present) {
            outdated++;
            continue;
        }
        if (memcmp(variant->options.block, options->block, sizeof options->block) == 0)
            return variant;
        if (variant->options.block[0])
            shapes++;
        else
            generic = variant;
    }
    if (shapes >= MOST_SHAPES) memset(options->block, 0, sizeof options->block);
    if (outdated >= MOST_OUTDATED)
        options->texture_traits_absent = options->texture_traits_present = 0;
    return generic;
}

static Digest key_of(const Kernel *kernel, const JitVariant *options) {
    const char *name = kernel->function->name;
    Digest key = digest_add(compiler_identity(), &kernel->module->text_digest, sizeof(Digest));
    return digest_add(digest_add(key, name, strlen(name)), options, sizeof *options);
}

static bool is_cached_hot(const Kernel *kernel, JitVariant options) {
    JitObject object;
    options.is_hot = true;
    if (!host()->cache_bytes || !cache_fetch(key_of(kernel, &options), &object)) return false;
    free(object.bytes);
    return true;
}

static bool load(Variant *variant, const Kernel *kernel, Error *error) {
    Digest key = key_of(kernel, &variant->options);
    JitObject object;
    bool cached = host()->cache_bytes && cache_fetch(key, &object);
    if (!cached &&
        !compiler_run(kernel->module->ptx, kernel->function, &variant->options, &object, error))
        return false;
    Symbol exports[] = {{KERNEL_ENTRY}, {KERNEL_LAYOUT}, {0}};
    bool loaded = code_load(&variant->code, object, imports, exports,
                            host()->perf_map ? kernel->function->name : NULL, error);
    if (loaded && !cached) cache_store(key, object, host()->cache_bytes);
    free(object.bytes);
    variant->step = (KernelStep *)exports[0].address;
    variant->layout = exports[1].address;
    if (loaded && variant->layout->optimising_ms && is_cached_hot(kernel, variant->options))
        variant->spent_ns = INT64_MAX;
    return loaded;
}

static Variant *add(Kernel *kernel, JitVariant options, Error *error) {
    Variant *variant = malloc(sizeof *variant);
    if (!variant) {
        error_set(error, ERROR_OUT_OF_MEMORY, "out of host memory");
        return NULL;
    }
    *variant = (Variant){.next = kernel->variants, .options = options};
    if (load(variant, kernel, error)) return kernel->variants = variant;
    free(variant);
    return NULL;
}

static Variant *obtain(Kernel *kernel, JitVariant options, Error *error) {
    Variant *variant = find(kernel, &options);
    if (variant) return variant;
    pthread_mutex_lock(&kernel->module->compiling);
    variant = find(kernel, &options);
    if (!variant) variant = add(kernel, options, error);
    pthread_mutex_unlock(&kernel->module->compiling);
    return variant;
}

static bool breaks_assumptions(const KernelLayout *layout, const uint64_t *words, size_t count) {
    uint64_t broken = 0;
    for (size_t i = 0; i < count && i < MOST_POINTER_PARAMS; i++)
        broken |= words[i] & layout->assumed_zeros[i];
    return broken;
}

// Good code is cached for later runs too, so rough code is replaced once it has run for a tenth of
// the time that takes, or is sure to: a warp runs an operation some 100,000 times faster than LLVM
// optimises one.
static bool is_worth_optimising(const Variant *variant, const ExecLaunch *launch) {
    enum { THREADS = 100000 * WARP_SIZE };
    double threads = 1;
    for (unsigned axis = 0; axis < 3; axis++)
        threads *= (double)launch->grid[axis] * launch->block[axis];
    return threads > (double)THREADS * host()->threads ||
           variant->spent_ns / 100000 / host()->threads > variant->layout->optimising_ms;
}

Variant *kernel_variant(const ExecLaunch *launch, const void *parameters, Error *error) {
    Kernel *kernel = (Kernel *)launch->kernel;
    const uint32_t *block = launch->block;
    ExecModule *module = kernel->module;
    JitVariant options = {
        .block = {block[0], block[1], block[2]},
        .stack_bytes = (uint32_t)exec_context_limit(module->context, EXEC_LIMIT_STACK_BYTES),
        .isa = host()->isa,
        .probes = checker ? checker->probes : launch->probes,
    };
    if (kernel->fetches_textures)
        texture_common_traits(&options.texture_traits_absent, &options.texture_traits_present);
    options.is_wary = (uint64_t)launch->grid[0] * block[0] > USUAL_GRID_WIDTH;
    Variant *variant = obtain(kernel, options, error);
    if (variant && breaks_assumptions(variant->layout, parameters,
                                      launch->kernel->parameter_bytes / sizeof(uint64_t))) {
        options.is_wary = true;
        variant = obtain(kernel, options, error);
    }
    options.is_hot =
        variant && variant->layout->optimising_ms && is_worth_optimising(variant, launch);
    return options.is_hot ? obtain(kernel, options, error) : variant;
}

void kernel_drop_variants(Kernel *kernel) {
    for (Variant *variant = kernel->variants, *next; variant; variant = next) {
        next = variant->next;
        code_unload(&variant->code);
        free(variant);
    }
}

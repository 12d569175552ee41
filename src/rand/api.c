// cuRAND's entry points. On a GPU they go to NVIDIA's library.
#include <cuda.h>
#include <curand.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "library/library.h"
#include "rand/fill.h"
#include "rand/sobol.h"

static VendorLibrary vendor = {"cuRAND", {"libcurand.so.10"}};
#define FORWARD(name, ...)                                                                         \
    FORWARD_ON_GPU(&vendor, CURAND_STATUS_INITIALIZATION_FAILED, name, __VA_ARGS__)
// Opens an entry point whose first argument is `generator`.
#define ENTER(name, ...)                                                                           \
    FORWARD(name, generator, ##__VA_ARGS__);                                                       \
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED

static const double largest_poisson_mean = 400000;

struct curandGenerator_st {
    Position position;
    uint64_t origin; // the offset at the last restart
    Sobol sobol;     // which uses only the position's offset
    bool on_host;
    CUstream stream;
    CUcontext context; // where it last queued work, which may still use the lanes
};

static uint32_t lane_count(Engine engine, curandOrdering_t ordering) {
    if (engine == ENGINE_PHILOX) return 65536;
    return engine == ENGINE_MRG && ordering != CURAND_ORDERING_PSEUDO_LEGACY ? 81920 : 4096;
}

static void restart(curandGenerator_t generator, uint64_t offset) {
    generator->position.offset = generator->origin = offset;
    generator->position.lanes_ready = false;
}

// NVIDIA's Philox, given a new seed, counts each unit that it has made as one number.
static uint64_t resumed_offset(curandGenerator_t generator) {
    uint64_t offset = generator->position.offset, origin = generator->origin;
    if (generator->position.engine != ENGINE_PHILOX) return offset;
    return origin + (offset / PHILOX_UNIT - origin / PHILOX_UNIT);
}

static curandStatus_t unsupported(const char *what) {
    tell_user("cuRAND on the CPU has no %s", what);
    return CURAND_STATUS_TYPE_ERROR;
}

static void warn_of_own_sobol(void) {
    static atomic_flag told = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&told))
        tell_user("warning: cuRAND on the CPU has its own Sobol direction numbers; only the first "
                  "two dimensions, unscrambled, are a GPU's");
}

static curandStatus_t create(curandGenerator_t *result, curandRngType_t type, bool on_host) {
    Engine engine = ENGINE_XORWOW;
    Sobol sobol = {0};
    if (!result) return CURAND_STATUS_NOT_INITIALIZED;
    switch (type) {
    case CURAND_RNG_PSEUDO_DEFAULT:
    case CURAND_RNG_PSEUDO_XORWOW: break;
    case CURAND_RNG_PSEUDO_MRG32K3A: engine = ENGINE_MRG; break;
    case CURAND_RNG_PSEUDO_PHILOX4_32_10: engine = ENGINE_PHILOX; break;
    case CURAND_RNG_PSEUDO_MTGP32:
    case CURAND_RNG_PSEUDO_MT19937:
        return unsupported("Mersenne Twister; use XORWOW, MRG32k3a or Philox");
    case CURAND_RNG_QUASI_DEFAULT:
    case CURAND_RNG_QUASI_SOBOL32: sobol = (Sobol){1, false, false}; break;
    case CURAND_RNG_QUASI_SCRAMBLED_SOBOL32: sobol = (Sobol){1, false, true}; break;
    case CURAND_RNG_QUASI_SOBOL64: sobol = (Sobol){1, true, false}; break;
    case CURAND_RNG_QUASI_SCRAMBLED_SOBOL64: sobol = (Sobol){1, true, true}; break;
    default: return on_host ? CURAND_STATUS_INITIALIZATION_FAILED : CURAND_STATUS_TYPE_ERROR;
    }
    if (!on_host && !library_enter_context()) return CURAND_STATUS_INITIALIZATION_FAILED;

    uint32_t lanes = lane_count(engine, CURAND_ORDERING_PSEUDO_DEFAULT);
    curandGenerator_t generator = malloc(sizeof *generator + lanes * sizeof(Lane));
    if (!generator) return CURAND_STATUS_ALLOCATION_FAILED;
    *generator = (struct curandGenerator_st){
        .position = {.engine = engine, .lane_count = lanes, .lanes = (Lane *)(generator + 1)},
        .sobol = sobol,
        .on_host = on_host,
    };
    *result = generator;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type) {
    FORWARD(curandCreateGenerator, generator, type);
    return create(generator, type, false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t type) {
    FORWARD(curandCreateGeneratorHost, generator, type);
    return create(generator, type, true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
    ENTER(curandDestroyGenerator);
    if (generator->context && cuCtxPushCurrent(generator->context) == CUDA_SUCCESS) {
        cuCtxSynchronize();
        cuCtxPopCurrent(&generator->context);
    }
    free(generator);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
    ENTER(curandSetStream, stream);
    generator->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed) {
    ENTER(curandSetPseudoRandomGeneratorSeed, seed);
    if (generator->sobol.dimensions) return CURAND_STATUS_TYPE_ERROR;
    if (seed == generator->position.seed) return CURAND_STATUS_SUCCESS;
    generator->position.seed = seed;
    restart(generator, resumed_offset(generator));
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
    ENTER(curandSetGeneratorOffset, offset);
    restart(generator, offset);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t ordering) {
    ENTER(curandSetGeneratorOrdering, ordering);
    Position *position = &generator->position;
    if (generator->sobol.dimensions)
        return ordering == CURAND_ORDERING_QUASI_DEFAULT ? CURAND_STATUS_SUCCESS
                                                         : CURAND_STATUS_OUT_OF_RANGE;
    if (ordering < CURAND_ORDERING_PSEUDO_BEST || ordering > CURAND_ORDERING_PSEUDO_DYNAMIC)
        return CURAND_STATUS_OUT_OF_RANGE;
    if (ordering == CURAND_ORDERING_PSEUDO_SEEDED) {
        if (position->engine != ENGINE_XORWOW) return CURAND_STATUS_OUT_OF_RANGE;
        tell_user("warning: cuRAND on the CPU takes CURAND_ORDERING_PSEUDO_SEEDED as the default "
                  "ordering, so its numbers are not a GPU's");
    }
    position->lane_count = lane_count(position->engine, ordering);
    restart(generator, resumed_offset(generator));
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                       unsigned dimensions) {
    ENTER(curandSetQuasiRandomGeneratorDimensions, dimensions);
    if (!generator->sobol.dimensions) return CURAND_STATUS_TYPE_ERROR;
    if (dimensions < 1 || dimensions > SOBOL_DIMENSIONS) return CURAND_STATUS_OUT_OF_RANGE;
    generator->sobol.dimensions = dimensions;
    return CURAND_STATUS_SUCCESS;
}

static void fill_here(void *fill) { fill_numbers(fill, false); }
static void fill_on_workers(void *fill) { fill_numbers(fill, true); }
static void fill_sobol(void *fill) { sobol_fill(fill); }

static bool submit(curandGenerator_t generator, void (*run)(void *), void *job, size_t size) {
    if (generator->on_host) return run(job), true;
    return library_enter_context() && cuCtxGetCurrent(&generator->context) == CUDA_SUCCESS &&
           anywarp_enqueue(generator->stream, run, job, size) == CUDA_SUCCESS;
}

static curandStatus_t generate(curandGenerator_t generator, Request request) {
    Position *position = &generator->position;
    const Sobol sobol = generator->sobol;
    size_t width = sobol.dimensions ? sobol.dimensions
                                    : numbers_per_offset(position->engine, request.distribution);
    if (request.count % width) return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    if (request.count && !request.out) return CURAND_STATUS_LAUNCH_FAILURE;

    bool submitted = false;
    if (sobol.dimensions) {
        SobolFill fill = {sobol_tables(sobol.dimensions), sobol, position->offset, request};
        if (!fill.tables) return CURAND_STATUS_ALLOCATION_FAILED;
        if (sobol.dimensions > 2 || sobol.is_scrambled) warn_of_own_sobol();
        submitted = submit(generator, fill_sobol, &fill, sizeof fill);
    } else {
        Fill fill = {*position, request};
        submitted =
            submit(generator, generator->on_host ? fill_here : fill_on_workers, &fill, sizeof fill);
    }
    if (!submitted) return CURAND_STATUS_LAUNCH_FAILURE;
    position->offset += request.count / width;
    position->lanes_ready = true;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
    ENTER(curandGenerateSeeds);
    return generate(generator, (Request){DISTRIBUTION_BITS});
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned *out, size_t count) {
    ENTER(curandGenerate, out, count);
    if (generator->sobol.is_wide) return CURAND_STATUS_TYPE_ERROR;
    return generate(generator, (Request){DISTRIBUTION_BITS, false, out, count});
}

curandStatus_t curandGenerateLongLong(curandGenerator_t generator, unsigned long long *out,
                                      size_t count) {
    ENTER(curandGenerateLongLong, out, count);
    if (!generator->sobol.is_wide) return CURAND_STATUS_TYPE_ERROR;
    return generate(generator, (Request){DISTRIBUTION_BITS, false, out, count});
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float *out, size_t count) {
    ENTER(curandGenerateUniform, out, count);
    return generate(generator, (Request){DISTRIBUTION_UNIFORM, false, out, count});
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double *out, size_t count) {
    ENTER(curandGenerateUniformDouble, out, count);
    return generate(generator, (Request){DISTRIBUTION_UNIFORM, true, out, count});
}

#define GENERATE_NORMAL(name, distribution, Real)                                                  \
    curandStatus_t name(curandGenerator_t generator, __typeof__(Real) *out, size_t count,          \
                        Real mean, Real deviation) {                                               \
        ENTER(name, out, count, mean, deviation);                                                  \
        return generate(generator, (Request){distribution, sizeof mean == sizeof(double), out,     \
                                             count, mean, deviation});                             \
    }
GENERATE_NORMAL(curandGenerateNormal, DISTRIBUTION_NORMAL, float)
GENERATE_NORMAL(curandGenerateNormalDouble, DISTRIBUTION_NORMAL, double)
GENERATE_NORMAL(curandGenerateLogNormal, DISTRIBUTION_LOG_NORMAL, float)
GENERATE_NORMAL(curandGenerateLogNormalDouble, DISTRIBUTION_LOG_NORMAL, double)

curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned *out, size_t count,
                                     double mean) {
    ENTER(curandGeneratePoisson, out, count, mean);
    if (generator->sobol.dimensions) return unsupported("quasirandom Poisson numbers");
    if (!(mean > 0)) return CURAND_STATUS_OUT_OF_RANGE;
    return generate(generator, (Request){DISTRIBUTION_POISSON, false, out, count, mean});
}

// These two are ours on a GPU too, since it is our curand_discrete that reads the handle.
curandStatus_t curandCreatePoissonDistribution(double mean,
                                               curandDiscreteDistribution_t *distribution) {
    if (!distribution) return CURAND_STATUS_NOT_INITIALIZED;
    if (!(mean > 0 && mean <= largest_poisson_mean)) return CURAND_STATUS_OUT_OF_RANGE;
    memcpy((void *)distribution, &mean, sizeof mean);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandDestroyDistribution(curandDiscreteDistribution_t distribution) {
    return distribution ? CURAND_STATUS_SUCCESS : CURAND_STATUS_NOT_INITIALIZED;
}

// Points *result at one of the Sobol tables.
static curandStatus_t give_table(void *result, size_t offset) {
    if (!result) return CURAND_STATUS_OUT_OF_RANGE;
    char *tables = (char *)sobol_tables(SOBOL_DIMENSIONS);
    if (!tables) return CURAND_STATUS_ALLOCATION_FAILED;
    warn_of_own_sobol();
    *(void **)result = tables + offset;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t *vectors[],
                                           curandDirectionVectorSet_t set) {
    FORWARD(curandGetDirectionVectors32, vectors, set);
    if (set != CURAND_DIRECTION_VECTORS_32_JOEKUO6 &&
        set != CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6)
        return CURAND_STATUS_OUT_OF_RANGE;
    return give_table((void *)vectors, offsetof(SobolTables, vectors32));
}

curandStatus_t curandGetScrambleConstants32(unsigned **constants) {
    FORWARD(curandGetScrambleConstants32, constants);
    return give_table((void *)constants, offsetof(SobolTables, scrambles32));
}

curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t *vectors[],
                                           curandDirectionVectorSet_t set) {
    FORWARD(curandGetDirectionVectors64, vectors, set);
    if (set != CURAND_DIRECTION_VECTORS_64_JOEKUO6 &&
        set != CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6)
        return CURAND_STATUS_OUT_OF_RANGE;
    return give_table((void *)vectors, offsetof(SobolTables, vectors64));
}

curandStatus_t curandGetScrambleConstants64(unsigned long long **constants) {
    FORWARD(curandGetScrambleConstants64, constants);
    return give_table((void *)constants, offsetof(SobolTables, scrambles64));
}

curandStatus_t curandGetVersion(int *version) {
    FORWARD(curandGetVersion, version);
    if (!version) return CURAND_STATUS_OUT_OF_RANGE;
    *version = CURAND_VERSION;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGetProperty(libraryPropertyType property, int *value) {
    FORWARD(curandGetProperty, property, value);
    bool known =
        library_version_part(property, CURAND_VER_MAJOR, CURAND_VER_MINOR, CURAND_VER_PATCH, value);
    return known ? CURAND_STATUS_SUCCESS : CURAND_STATUS_OUT_OF_RANGE;
}

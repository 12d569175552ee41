#include "blas/cpu/openblas.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "driver/extensions.h"

// Below this, waking another worker costs more than it saves.
#define SMALLEST_PIECE 200e3

static const char *const sonames[] = {"libopenblas64.so.0", "libopenblas64_.so.0",
                                      "libopenblasp64.so.0"};

static void *library;
static void *functions[FORTRAN_COUNT][4];
static bool has_own_threads;

// Some builds mark their 64-bit symbols with a suffix.
static void *find(const char *prefix, const char *name, const char *ending) {
    char symbol[64];
    snprintf(symbol, sizeof symbol, "%s%s%s64_", prefix, name, ending);
    void *function = dlsym(library, symbol);
    symbol[strlen(symbol) - strlen("64_")] = '\0';
    return function ? function : dlsym(library, symbol);
}

static void find_routines(void) {
#define FORTRAN_STRING(name) #name,
    static const char *const names[] = {FORTRAN_ROUTINES(FORTRAN_STRING)};
    static const char *const plain[] = {"s", "d", "c", "z"};
    static const char *const norm[] = {"s", "d", "sc", "dz"};
    static const char *const search[] = {"is", "id", "ic", "iz"};
    for (size_t i = 0; i < FORTRAN_COUNT; i++) {
        const char *const *prefixes = plain;
        if (i == FORTRAN_asum || i == FORTRAN_nrm2) prefixes = norm;
        if (i == FORTRAN_amax || i == FORTRAN_amin) prefixes = search;
        for (size_t type = 0; type < 4; type++)
            functions[i][type] = find(prefixes[type], names[i], "_");
    }
}

// OpenBLAS starts a thread for each processor that it sees as it loads, so show it one.
static void *open_without_threads(const char *soname) {
    cpu_set_t all, one;
    CPU_ZERO(&one);
    CPU_SET(larger(sched_getcpu(), 0), &one);
    bool narrowed =
        sched_getaffinity(0, sizeof all, &all) == 0 && sched_setaffinity(0, sizeof one, &one) == 0;
    void *handle = dlopen(soname, RTLD_LAZY | RTLD_LOCAL);
    if (narrowed) sched_setaffinity(0, sizeof all, &all);
    return handle;
}

// OpenBLAS goes by the model number, and gives a processor newer than itself its SSE3 kernels.
// Returns the kernels that the features call for, or null if the choice was good.
static const char *better_kernels(void) {
#ifdef __x86_64__
    const char *(*core_name)(void) = find("openblas_", "get_corename", "");
    if (!core_name || getenv("OPENBLAS_CORETYPE")) return NULL;
    if (strcasestr("SkylakeX Cooperlake SapphireRapids", core_name())) return NULL;
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw")) return "SkylakeX";
    if (strcasestr("Haswell Zen Excavator", core_name())) return NULL;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return "Haswell";
#endif
    return NULL;
}

static void open_library(const char *soname) {
    // A program that uses this OpenBLAS itself keeps its settings.
    if ((library = dlopen(soname, RTLD_LAZY | RTLD_NOLOAD))) return;
    if (!(library = open_without_threads(soname))) return;
    const char *kernels = better_kernels();
    if (kernels) {
        dlclose(library);
        setenv("OPENBLAS_CORETYPE", kernels, 1);
        library = open_without_threads(soname);
        unsetenv("OPENBLAS_CORETYPE");
    }
    void (*set_threads)(int) = library ? find("openblas_", "set_num_threads", "") : NULL;
    if (set_threads) set_threads(1);
}

static void open_once(void) {
    for (size_t i = 0; i < COUNT_OF(sonames) && !library; i++) open_library(sonames[i]);
    if (library) find_routines();
    if (!functions[FORTRAN_gels][0]) {
        library = NULL;
        tell_user("on the CPU, cuBLAS needs OpenBLAS with 64-bit integers and LAPACK (%s). Install "
                  "the package libopenblas64-0-pthread",
                  sonames[0]);
        return;
    }
    int (*get_threads)(void) = find("openblas_", "get_num_threads", "");
    has_own_threads = get_threads && get_threads() > 1;
}

bool openblas_open(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_once);
    return library;
}

void *openblas_function(Fortran routine, cudaDataType type) {
    return functions[routine][2 * is_complex(type) + (real_type(type) == CUDA_R_64F)];
}

void openblas_call(Fortran routine, cudaDataType type, const FortranArguments arguments) {
    typedef const void *P;
    void (*function)(P, P, P, P, P, P, P, P, P, P, P, P, P, P) = openblas_function(routine, type);
    const P *a = arguments;
    function(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12],
             a[13]);
}

int64_t pieces_for(double cost) {
    if (has_own_threads || cost < 2 * SMALLEST_PIECE) return 1;
    unsigned workers = anywarp_worker_count();
    return cost >= workers * SMALLEST_PIECE ? workers : (int64_t)(cost / SMALLEST_PIECE);
}

typedef struct Split {
    int64_t count, length;
    RangeBody *body;
    const void *context;
} Split;

static void run_piece(void *context, size_t index) {
    const Split *split = context;
    int64_t begin = (int64_t)index * split->length;
    split->body(split->context, begin, smaller(begin + split->length, split->count));
}

void split_range(int64_t count, int64_t granule, int64_t pieces, RangeBody *body,
                 const void *context) {
    Split split = {count, divide_up(divide_up(count, pieces), granule) * granule, body, context};
    if (split.length >= count)
        body(context, 0, count);
    else
        anywarp_parallel_for((size_t)divide_up(count, split.length), run_piece, &split);
}

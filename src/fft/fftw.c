#include "fft/fftw.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

enum { FFTW_ESTIMATE = 1 << 6, MOST_IDLE_PLANS = 64 };

typedef struct Dimension {
    ptrdiff_t length, input_step, output_step;
} Dimension;

// The interface in one precision.
typedef struct Fftw {
    const char *prefix, *soname, *threads_soname, *package;
    bool is_open;
    void *(*plan_complex)(int, const Dimension *, int, const Dimension *, void *, void *, int sign,
                          unsigned flags);
    void *(*plan_real[2])(int, const Dimension *, int, const Dimension *, void *, void *,
                          unsigned flags);
    void (*execute[4])(void *plan, void *in, void *out); // by LineKind
    void (*destroy)(void *plan);
} Fftw;

struct LinePlan {
    LineShape shape;
    void *plan;
    unsigned users;
    LinePlan *next; // less recently used
};

// The lock guards the cache, and FFTW's planner, which is not thread-safe.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LinePlan *cache;
static Fftw precisions[2] = {
    {"fftwf_", "libfftw3f.so.3", "libfftw3f_threads.so.3", "libfftw3-single3"},
    {"fftw_", "libfftw3.so.3", "libfftw3_threads.so.3", "libfftw3-double3"},
};

static void *find(const Fftw *fftw, void *library, const char *name) {
    char symbol[64];
    snprintf(symbol, sizeof symbol, "%s%s", fftw->prefix, name);
    return library ? dlsym(library, symbol) : NULL;
}

static bool open_fftw(Fftw *fftw) {
    if (fftw->is_open) return true;
    void *library = dlopen(fftw->soname, RTLD_LAZY | RTLD_LOCAL);
    if (!library) library = dlopen("libmkl_rt.so.2", RTLD_LAZY | RTLD_LOCAL);
    fftw->is_open = (fftw->plan_complex = find(fftw, library, "plan_guru64_dft")) &&
                    (fftw->plan_real[0] = find(fftw, library, "plan_guru64_dft_r2c")) &&
                    (fftw->plan_real[1] = find(fftw, library, "plan_guru64_dft_c2r")) &&
                    (fftw->execute[LINE_FORWARD] = find(fftw, library, "execute_dft")) &&
                    (fftw->execute[LINE_FROM_REAL] = find(fftw, library, "execute_dft_r2c")) &&
                    (fftw->execute[LINE_TO_REAL] = find(fftw, library, "execute_dft_c2r")) &&
                    (fftw->destroy = find(fftw, library, "destroy_plan"));
    fftw->execute[LINE_INVERSE] = fftw->execute[LINE_FORWARD];
    if (!fftw->is_open) {
        tell_user("on the CPU, cuFFT needs FFTW (%s) or MKL. Install the package %s", fftw->soname,
                  fftw->package);
        return false;
    }
    // The program may be making plans of its own on another thread.
    void (*make_safe)(void) = find(fftw, dlopen(fftw->threads_soname, RTLD_LAZY | RTLD_LOCAL),
                                   "make_planner_thread_safe");
    if (make_safe) make_safe();
    return true;
}

static LinePlan *make_plan(LineShape shape) {
    Fftw *fftw = &precisions[shape.is_double];
    if (!open_fftw(fftw)) return NULL;
    // An estimating planner looks only at the alignment of its arrays and whether they differ.
    static _Alignas(LINE_ALIGNMENT) char in[LINE_ALIGNMENT], out[LINE_ALIGNMENT];
    Dimension line = {shape.length, 1, 1};
    LinePlan *plan = calloc(1, sizeof *plan);
    if (plan && shape.kind >= LINE_FROM_REAL)
        plan->plan =
            fftw->plan_real[shape.kind == LINE_TO_REAL](1, &line, 0, NULL, in, out, FFTW_ESTIMATE);
    else if (plan)
        plan->plan = fftw->plan_complex(1, &line, 0, NULL, in, out,
                                        shape.kind == LINE_FORWARD ? -1 : 1, FFTW_ESTIMATE);
    if (!plan || !plan->plan) {
        tell_user("cuFFT could not plan a transform of length %lld", (long long)shape.length);
        free(plan);
        return NULL;
    }
    plan->shape = shape;
    return plan;
}

// Unlinks and returns the plan for this shape, and drops idle ones beyond the limit.
static LinePlan *take_from_cache(LineShape shape) {
    unsigned idle = 0;
    for (LinePlan **link = &cache, *plan; (plan = *link);) {
        if (plan->shape.length == shape.length && plan->shape.kind == shape.kind &&
            plan->shape.is_double == shape.is_double) {
            *link = plan->next;
            return plan;
        }
        if (plan->users || ++idle < MOST_IDLE_PLANS) {
            link = &plan->next;
            continue;
        }
        *link = plan->next;
        precisions[plan->shape.is_double].destroy(plan->plan);
        free(plan);
    }
    return NULL;
}

LinePlan *line_plan_acquire(LineShape shape) {
    pthread_mutex_lock(&lock);
    LinePlan *plan = take_from_cache(shape);
    if (!plan) plan = make_plan(shape);
    if (plan) {
        plan->users++;
        plan->next = cache;
        cache = plan;
    }
    pthread_mutex_unlock(&lock);
    return plan;
}

void line_plan_release(LinePlan *plan) {
    pthread_mutex_lock(&lock);
    plan->users--;
    pthread_mutex_unlock(&lock);
}

void line_plan_run(const LinePlan *plan, void *in, void *out) {
    precisions[plan->shape.is_double].execute[plan->shape.kind](plan->plan, in, out);
}

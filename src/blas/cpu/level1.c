// Operations on vectors. Half and bfloat16 are widened a block at a time.
#include <math.h>

#include "blas/handlers.h"

enum { BLOCK = 1024, SHORTEST_PART = 1 << 15, MOST_PARTS = 256 };

// A stretch of x and y in the working type, as Fortran takes them.
typedef struct Stretch {
    int64_t start, length, incx, incy;
    void *x, *y;
} Stretch;

// What a reduction has found so far.
typedef struct Partial {
    Complex value;
    int64_t index; // counted from 1; 0 for none
} Partial;

typedef struct Operation {
    void (*apply)(const Call *call, const Stretch *stretch, Partial *partial);
    bool writes_x, writes_y;
} Operation;

static void apply_widened(const Call *call, const Operation *operation, View x, View y,
                          Stretch stretch, Partial *partial) {
    float x_block[BLOCK], y_block[BLOCK];
    View wide_x = view_dense(x_block, CUDA_R_32F, 0), wide_y = view_dense(y_block, CUDA_R_32F, 0);
    int64_t length = stretch.length;
    view_copy(wide_x, x, length, 1);
    if (y.data) view_copy(wide_y, y, length, 1);
    operation->apply(call, &(Stretch){stretch.start, length, 1, 1, x_block, y_block}, partial);
    if (operation->writes_x) view_copy(x, wide_x, length, 1);
    if (operation->writes_y) view_copy(y, wide_y, length, 1);
}

static void apply_range(const Call *call, const Operation *operation, int64_t begin, int64_t end,
                        Partial *partial) {
    bool narrow = call->x_type != call->type;
    for (int64_t length; begin < end; begin += length) {
        length = narrow ? smaller(end - begin, BLOCK) : end - begin;
        View x = view_from(call_vector_x(call, 0, call->n), begin, 0);
        View y = view_from(call_vector_y(call, 0, call->n), begin, 0);
        Stretch stretch = {begin,
                           length,
                           call->incx,
                           call->incy,
                           view_blas_vector(x, length),
                           view_blas_vector(y, length)};
        if (narrow)
            apply_widened(call, operation, x, y, stretch, partial);
        else
            operation->apply(call, &stretch, partial);
    }
}

// The parts depend on the length alone, so a sum is the same on any number of workers.
typedef struct Parts {
    const Call *call;
    const Operation *operation;
    int64_t length, count;
    Partial *partials;
} Parts;

static void apply_parts(const void *context, int64_t begin, int64_t end) {
    const Parts *parts = context;
    for (int64_t i = begin; i < end; i++) {
        parts->partials[i] = (Partial){0};
        apply_range(parts->call, parts->operation, i * parts->length,
                    smaller((i + 1) * parts->length, parts->call->n), &parts->partials[i]);
    }
}

static void combine(const Call *call, Partial *total, Partial next) {
    if (call->routine == FORTRAN_amax || call->routine == FORTRAN_amin) {
        double gain = creal(next.value - total->value) * (call->routine == FORTRAN_amax ? 1 : -1);
        if (!total->index || gain > 0) *total = next;
    } else if (call->routine == FORTRAN_nrm2) {
        total->value = hypot(creal(total->value), creal(next.value));
    } else {
        total->value += next.value;
    }
}

static Partial apply(const Call *call, const Operation *operation) {
    Partial partials[MOST_PARTS], total = {0};
    Parts parts = {call, operation, larger(SHORTEST_PART, divide_up(call->n, MOST_PARTS))};
    parts.count = divide_up(call->n, parts.length);
    parts.partials = partials;
    bool overwrites = (operation->writes_x && !call->incx) || (operation->writes_y && !call->incy);
    split_range(parts.count, 1, overwrites ? 1 : pieces_for(3.0 * (double)call->n), apply_parts,
                &parts);
    for (int64_t i = 0; i < parts.count; i++) combine(call, &total, partials[i]);
    return total;
}

// The Ex routines name their types; the others' agree by construction.
static cublasStatus_t settle_types(Call *call) {
    if (call->type != UNTYPED) return CUBLAS_STATUS_SUCCESS;
    cudaDataType stored = call->x_type;
    call->type = working_type(stored);
    if (call->beta_type == UNTYPED) call->beta_type = call->alpha_type;
    bool supported = stored == call->type || stored == CUDA_R_16F || stored == CUDA_R_16BF;
    const cudaDataType others[] = {call->alpha_type, call->rotation_type, call->execution_type,
                                   call->result_type};
    bool is_search = call->routine == FORTRAN_amax || call->routine == FORTRAN_amin;
    for (size_t i = 0; i < (is_search ? 0 : 4); i++)
        supported &= others[i] == NO_TYPE || others[i] == stored || others[i] == call->type ||
                     others[i] == real_type(call->type);
    if (supported && (call->y_type == NO_TYPE || call->y_type == stored))
        return CUBLAS_STATUS_SUCCESS;
    return not_supported(call->function, "this combination of types is not supported");
}

#define UPDATE(name, writes_x, writes_y, does_nothing)                                             \
    static void run_##name(const Call *call) {                                                     \
        apply(call, &(Operation){apply_##name, writes_x, writes_y});                               \
    }                                                                                              \
    cublasStatus_t blas_##name(Call *call) {                                                       \
        cublasStatus_t status = settle_types(call);                                                \
        return status || (does_nothing) ? status : call_submit(call, run_##name);                  \
    }
#define APPLY(name)                                                                                \
    static void apply_##name(const Call *call, const Stretch *s,                                   \
                             __attribute__((unused)) Partial *partial)

APPLY(axpy) {
    Number alpha = number_of(call->type, call->alpha_value);
    OPENBLAS(axpy, call->type, &s->length, &alpha, s->x, &s->incx, s->y, &s->incy);
}
UPDATE(axpy, false, true, false)

APPLY(copy) {
    view_copy(view_vector(s->y, call->type, s->length, s->incy),
              view_vector(s->x, call->type, s->length, s->incx), s->length, 1);
}
UPDATE(copy, false, true, false)

APPLY(swap) { OPENBLAS(swap, call->type, &s->length, s->x, &s->incx, s->y, &s->incy); }
UPDATE(swap, true, true, false)

APPLY(scal) {
    Number alpha = number_of(call->type, call->alpha_value);
    if (cabs(call->alpha_value) > 0) {
        OPENBLAS(scal, call->type, &s->length, &alpha, s->x, &s->incx);
        return;
    }
    // For zero or a NaN, OpenBLAS stores zeros. A GPU multiplies, which keeps NaNs and signs.
    View x = view_vector(s->x, call->type, s->length, s->incx);
    for (int64_t i = 0; i < s->length; i++) {
        void *element = view_from(x, i, 0).data;
        number_store(call->type, element,
                     creal(call->alpha_value) * number_load(call->type, element));
    }
}
UPDATE(scal, true, false, call->incx <= 0)

APPLY(rot) {
    Number cosine = number_of(call->type, creal(call->alpha_value));
    Number sine = number_of(call->type, call->beta_value);
    OPENBLAS(rot, call->type, &s->length, s->x, &s->incx, s->y, &s->incy, &cosine, &sine);
}
UPDATE(rot, true, true, false)

APPLY(rotm) {
    double rotation[5]; // room for either precision
    view_copy(view_dense(rotation, call->type, 5),
              view_dense((void *)call->rotation_values, CUDA_R_64F, 5), 5, 1);
    OPENBLAS(rotm, call->type, &s->length, s->x, &s->incx, s->y, &s->incy, rotation);
}
UPDATE(rotm, true, true, false)

// Routines of one vector ignore the last two arguments.
#define RETURNED_AS(Type)                                                                          \
    ((Type (*)(const int64_t *, void *, const int64_t *, void *, const int64_t *))                 \
         openblas_function(call->routine, call->type))(&s->length, s->x, &s->incx, s->y, &s->incy)

APPLY(reduction) {
    Partial found = {0};
    bool single = real_type(call->type) == CUDA_R_32F;
    if (call->routine == FORTRAN_amax || call->routine == FORTRAN_amin) {
        int64_t index = larger(RETURNED_AS(int64_t), 1);
        View x = view_vector(s->x, call->type, s->length, s->incx);
        Complex element = number_load(call->type, view_from(x, index - 1, 0).data);
        Number size = number_of(real_type(call->type), fabs(creal(element)) + fabs(cimag(element)));
        found = (Partial){single ? size.s : size.d, s->start + index};
    } else if (call->routine == FORTRAN_dotu || call->routine == FORTRAN_dotc) {
        found.value = single ? RETURNED_AS(float complex) : RETURNED_AS(double complex);
    } else {
        found.value = single ? RETURNED_AS(float) : RETURNED_AS(double);
    }
    combine(call, partial, found);
}

static void run_reduction(const Call *call) {
    Partial total = call->n > 0 ? apply(call, &(Operation){apply_reduction}) : (Partial){0};
    if (call->result_type == CUDA_R_64I)
        *(int64_t *)call->result = total.index;
    else if (call->result_type == CUDA_R_32I)
        *(int *)call->result = (int)total.index;
    else
        number_store(call->result_type, call->result, total.value);
}

static cublasStatus_t reduce(Call *call, Fortran routine) {
    call->routine = routine;
    cublasStatus_t status = settle_types(call);
    if (status) return status;
    bool is_product = call->y_type != NO_TYPE;
    if (is_product && !is_complex(call->type)) call->routine = FORTRAN_dot;
    if (!is_product && call->incx <= 0) call->n = 0;
    return call_submit_with_result(call, run_reduction);
}

cublasStatus_t blas_dot(Call *call) { return reduce(call, FORTRAN_dotu); }
cublasStatus_t blas_dotu(Call *call) { return reduce(call, FORTRAN_dotu); }
cublasStatus_t blas_dotc(Call *call) { return reduce(call, FORTRAN_dotc); }
cublasStatus_t blas_asum(Call *call) { return reduce(call, FORTRAN_asum); }
cublasStatus_t blas_nrm2(Call *call) { return reduce(call, FORTRAN_nrm2); }
cublasStatus_t blas_amax(Call *call) { return reduce(call, FORTRAN_amax); }
cublasStatus_t blas_amin(Call *call) { return reduce(call, FORTRAN_amin); }

static void run_on_scalars(const Call *call) {
    openblas_call(call->routine, call->type,
                  (FortranArguments){call->a, call->b, call->c, call->x, call->y});
}

static cublasStatus_t make_rotation(Call *call, Fortran routine) {
    REQUIRE(call->function,
            call->a && call->b && call->c && call->x && (call->y || routine == FORTRAN_rotg),
            "an argument is null");
    call->routine = routine;
    return call_submit_with_result(call, run_on_scalars);
}

cublasStatus_t blas_rotg(Call *call) { return make_rotation(call, FORTRAN_rotg); }
cublasStatus_t blas_rotmg(Call *call) { return make_rotation(call, FORTRAN_rotmg); }

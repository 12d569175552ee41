// Layouts of every kind, between guard pages, against the definition of the transform.
#include "testing.h"

#include <complex.h>
#include <cufftXt.h>
#include <math.h>

typedef struct Layout {
    int embed[3], stride, distance;
} Layout;

typedef struct Case {
    cufftType type;
    int n[3], batch; // always of rank 3, with leading lengths of 1 left out of the plan
    Layout in, out;
    bool in_place;
    enum { ADVANCED, BASIC, UNPADDED } api; // the last two must imply the layouts given
} Case;

static bool is_double(const Case *c) { return c->type >= CUFFT_Z2Z; }
static bool real_in(const Case *c) { return c->type == CUFFT_R2C || c->type == CUFFT_D2Z; }
static bool real_out(const Case *c) { return c->type == CUFFT_C2R || c->type == CUFFT_Z2D; }

// One of a case's two arrays.
typedef struct Side {
    const Case *of;
    Layout layout;
    bool is_real;
    int row; // the elements that it has along the last axis
    void *data;
} Side;

static Side side_of(const Case *c, Layout layout, bool is_real) {
    bool halved = !is_real && (real_in(c) || real_out(c));
    return (Side){c, layout, is_real, halved ? c->n[2] / 2 + 1 : c->n[2]};
}

static long count_of(Side side) {
    return (long)side.of->batch * side.of->n[0] * side.of->n[1] * side.row;
}

// Elements are numbered in order. Gives the element's batch and coordinates, and the index of its
// first real number.
static long locate(Side side, long element, long at[4]) {
    const long lengths[] = {side.of->batch, side.of->n[0], side.of->n[1], side.row};
    for (int i = 3; i >= 0; element /= lengths[i--]) at[i] = element % lengths[i];
    const Layout *l = &side.layout;
    long index =
        at[0] * l->distance + ((at[1] * l->embed[1] + at[2]) * l->embed[2] + at[3]) * l->stride;
    return side.is_real ? index : 2 * index;
}

static size_t size_of(Side side) {
    long at[4];
    return (size_t)(locate(side, count_of(side) - 1, at) + (side.is_real ? 1 : 2)) *
           (is_double(side.of) ? 8 : 4);
}

static double part(Side side, long index) {
    return is_double(side.of) ? ((double *)side.data)[index] : ((float *)side.data)[index];
}

static void put(Side side, long index, double complex value) {
    for (int i = 0; i < (side.is_real ? 1 : 2); i++) {
        double x = i ? cimag(value) : creal(value);
        if (is_double(side.of))
            ((double *)side.data)[index + i] = x;
        else
            ((float *)side.data)[index + i] = (float)x;
    }
}

// The signal is two impulses, placed and sized by the batch, so its spectrum has a closed form.
static double complex value_at(const Case *c, bool in_spectrum, const long at[4]) {
    double complex sum = 0;
    for (long impulse = 1; impulse <= 2; impulse++) {
        bool is_here = true;
        double turns = 0, height = (double)(impulse + at[0] % 5);
        for (int i = 0; i < 3; i++) {
            long place = (impulse * 37 + at[0] + i) % c->n[i];
            is_here &= place == at[i + 1];
            turns += (double)(place * at[i + 1] % c->n[i]) / c->n[i];
        }
        sum += height * (in_spectrum ? cexp(-2 * M_PI * I * turns) : is_here);
    }
    return sum;
}

static void execute(Case *c, void *in, void *out) {
    int skip = c->n[0] > 1 ? 0 : c->n[1] > 1 ? 1 : 2;
    bool advanced = c->api == ADVANCED;
    cufftHandle plan;
    OK(cufftPlanMany(&plan, 3 - skip, c->n + skip, advanced ? c->in.embed + skip : NULL,
                     c->in.stride, c->in.distance, advanced ? c->out.embed + skip : NULL,
                     c->out.stride, c->out.distance, c->type, c->batch));
    if (c->api == UNPADDED) OK(cufftSetCompatibilityMode(plan, CUFFT_COMPATIBILITY_NATIVE));
    OK(cufftXtExec(plan, in, out, CUFFT_FORWARD));
    OK(cufftDestroy(plan)); // while its work may still be queued
    OK(cuCtxSynchronize());
}

static void check(Case c) {
    Side in = side_of(&c, c.in, real_in(&c)), out = side_of(&c, c.out, real_out(&c));
    size_t in_size = size_of(in), out_size = size_of(out);
    if (c.in_place && out_size > in_size) in_size = out_size;
    in.data = guarded(in_size);
    out.data = c.in_place ? in.data : guarded(out_size);
    long at[4];
    for (long i = 0; i < count_of(in); i++) {
        long index = locate(in, i, at);
        put(in, index, value_at(&c, out.is_real, at));
    }
    execute(&c, in.data, out.data);
    double scale = out.is_real ? (double)c.n[0] * c.n[1] * c.n[2] : 1;
    for (long i = 0; i < count_of(out); i++) {
        long index = locate(out, i, at);
        double complex got = part(out, index) + (out.is_real ? 0 : part(out, index + 1)) * I;
        assert_true(cabs(got / scale - value_at(&c, !out.is_real, at)) <
                    (is_double(&c) ? 1e-12 : 1e-4));
    }
    release(in.data, in_size);
    if (!c.in_place) release(out.data, out_size);
}

// A real transform and its inverse, in both precisions.
static void check_real(Case c) {
    for (int wide = 0; wide < 2; wide++) {
        Case inverse = c;
        c.type = wide ? CUFFT_D2Z : CUFFT_R2C;
        inverse.type = wide ? CUFFT_Z2D : CUFFT_C2R;
        inverse.in = c.out, inverse.out = c.in;
        check(c);
        check(inverse);
    }
}

static Layout dense(int planes, int rows, int row) {
    return (Layout){{planes, rows, row}, 1, planes * rows * row};
}

TEST(large_transforms_are_split_over_workers) {
    check((Case){CUFFT_C2C, {1, 256, 512}, 1, dense(1, 256, 512), dense(1, 256, 512), true, BASIC});
    check((Case){CUFFT_Z2Z, {19, 33, 35}, 3, dense(19, 33, 35), dense(19, 33, 35), false, BASIC});
    check((Case){CUFFT_C2C, {1, 1, 8}, 9001, dense(1, 1, 8), dense(1, 1, 8), false, BASIC});
    check((Case){CUFFT_Z2Z, {1, 1, 65537}, 1, dense(1, 1, 65537), dense(1, 1, 65537), true, BASIC});
    check_real((Case){0, {1, 201, 150}, 2, dense(1, 201, 152), dense(1, 201, 76), true, BASIC});
    check_real((Case){0, {9, 40, 101}, 1, dense(9, 40, 101), dense(9, 40, 51), false, BASIC});
}

TEST(lengths_of_one) {
    check((Case){CUFFT_C2C, {1, 1, 1}, 3, dense(1, 1, 1), dense(1, 1, 1), false, BASIC});
    check((Case){CUFFT_C2C, {5, 1, 1}, 2, dense(5, 1, 1), dense(5, 1, 1), true, BASIC});
    check_real((Case){0, {1, 6, 1}, 2, dense(1, 6, 1), dense(1, 6, 1), false, BASIC});
}

TEST(advanced_layouts) {
    Layout interleaved = {{4, 5, 6}, 7, 1}, window = {{9, 8, 7}, 2, 1000};
    check((Case){CUFFT_C2C, {4, 5, 6}, 7, interleaved, window});
    check((Case){CUFFT_Z2Z, {4, 5, 6}, 7, interleaved, interleaved, true});
    check_real((Case){0, {4, 5, 6}, 7, window, interleaved});
}

TEST(in_place_with_layouts_that_differ) {
    Layout rows = dense(1, 1, 60), columns = {{1, 1, 60}, 500, 1};
    check((Case){CUFFT_C2C, {1, 1, 60}, 500, rows, columns, true});
    check_real((Case){0, {1, 1, 60}, 500, columns, {{1, 1, 31}, 500, 1}, true});
}

TEST(the_native_mode_has_no_padding) {
    check_real((Case){0, {1, 1, 10}, 40, dense(1, 1, 10), dense(1, 1, 6), true, UNPADDED});
}

TEST(planning_is_lazy_and_needs_no_work_area) {
    cufftHandle plan;
    size_t size = 1;
    OK(cufftCreate(&plan));
    OK(cufftSetAutoAllocation(plan, 0));
    OK(cufftMakePlan3d(plan, 4096, 4096, 4096, CUFFT_Z2Z, &size)); // a terabyte
    assert_int_equal(size, 0);
    OK(cufftDestroy(plan));
    assert_int_equal(cufftPlan3d(&plan, INT32_MAX, INT32_MAX, INT32_MAX, CUFFT_C2C),
                     CUFFT_INVALID_SIZE);
}

TEST(more_sizes_than_the_cache_holds) {
    for (int n = 2; n < 80; n++)
        check((Case){CUFFT_C2C, {1, 1, n}, 1, dense(1, 1, n), dense(1, 1, n), false, BASIC});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_transforms_are_split_over_workers),
        cmocka_unit_test(lengths_of_one),
        cmocka_unit_test(advanced_layouts),
        cmocka_unit_test(in_place_with_layouts_that_differ),
        cmocka_unit_test(the_native_mode_has_no_padding),
        cmocka_unit_test(planning_is_lazy_and_needs_no_work_area),
        cmocka_unit_test(more_sizes_than_the_cache_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

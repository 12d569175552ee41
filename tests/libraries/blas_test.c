// What a GPU's recordings cannot show: guard pages, huge leading dimensions, threads and rounding.
#include "testing.h"

#include <complex.h>
#undef I
#include <cublasLt.h>
#include <cublasXt.h>
#include <dlfcn.h>
#include <math.h>
#include <string.h>

static cublasHandle_t handle;

// A matrix of one of the four types, ending at a guard page.
typedef struct Matrix {
    char type;
    int64_t rows, columns, ld;
    size_t size;
    void *data;
} Matrix;

static bool is_complex(char type) { return type == 'C' || type == 'Z'; }
static bool is_single(char type) { return type == 'S' || type == 'C'; }

static double complex get(Matrix m, int64_t i, int64_t j) {
    int64_t at = i + j * m.ld;
    if (m.type == 'S') return ((float *)m.data)[at];
    if (m.type == 'D') return ((double *)m.data)[at];
    return m.type == 'C' ? ((float complex *)m.data)[at] : ((double complex *)m.data)[at];
}

static Matrix random_matrix(char type, int64_t rows, int64_t columns, int64_t ld) {
    int64_t parts = is_complex(type) ? 2 : 1;
    size_t size = (size_t)(((columns - 1) * ld + rows) * parts) * (is_single(type) ? 4 : 8);
    Matrix m = {type, rows, columns, ld, size, guarded(size)};
    for (int64_t j = 0; j < columns; j++)
        for (int64_t i = j * ld * parts; i < (j * ld + rows) * parts; i++) {
            if (is_single(type))
                ((float *)m.data)[i] = (float)small_integer();
            else
                ((double *)m.data)[i] = small_integer();
        }
    return m;
}

static double complex operated(Matrix m, cublasOperation_t op, int64_t i, int64_t j) {
    if (op == CUBLAS_OP_N) return get(m, i, j);
    return op == CUBLAS_OP_T ? get(m, j, i) : conj(get(m, j, i));
}

// Checks C = A B, for its lower triangle alone if asked, and frees C.
static void expect_product(Matrix a, cublasOperation_t op_a, Matrix b, cublasOperation_t op_b,
                           Matrix c, bool lower) {
    OK(cuCtxSynchronize());
    for (int64_t j = 0; j < c.columns; j++)
        for (int64_t i = lower ? j : 0; i < c.rows; i++) {
            double complex sum = 0;
            for (int64_t p = 0; p < (op_a ? a.rows : a.columns); p++)
                sum += operated(a, op_a, i, p) * operated(b, op_b, p, j);
            assert_true(get(c, i, j) == sum);
        }
    release(c.data, c.size);
}

static const float singles[][2] = {{0}, {1}};
static const double doubles[][2] = {{0}, {1}};
static const void *scalar(char type, int value) {
    return is_single(type) ? (const void *)singles[value] : doubles[value];
}

#define BY_TYPE(type, name, ...)                                                                   \
    ((type) == 'S'   ? cublasS##name(__VA_ARGS__)                                                  \
     : (type) == 'D' ? cublasD##name(__VA_ARGS__)                                                  \
     : (type) == 'C' ? cublasC##name(__VA_ARGS__)                                                  \
                     : cublasZ##name(__VA_ARGS__))

// A leading dimension of 0 stands for the tightest.
static void check_gemm(char type, cublasOperation_t op_a, cublasOperation_t op_b, int64_t m,
                       int64_t n, int64_t k, int64_t ld) {
    int64_t a_rows = op_a ? k : m, b_rows = op_b ? n : k;
    Matrix a = random_matrix(type, a_rows, m + k - a_rows, ld ? ld : a_rows);
    Matrix b = random_matrix(type, b_rows, n + k - b_rows, ld ? ld : b_rows);
    Matrix c = random_matrix(type, m, n, ld ? ld : m);
    OK(BY_TYPE(type, gemm_64, handle, op_a, op_b, m, n, k, scalar(type, 1), a.data, a.ld, b.data,
               b.ld, scalar(type, 0), c.data, c.ld));
    expect_product(a, op_a, b, op_b, c, false);
    release(a.data, a.size);
    release(b.data, b.size);
}

TEST(gemm_stays_inside_its_operands) {
    static const int sizes[][3] = {{1, 1, 1},   {15, 3, 2},   {17, 5, 32}, {31, 32, 7},
                                   {33, 7, 19}, {47, 35, 41}, {7, 1, 50},  {1, 38, 35}};
    for (const char *type = "SDCZ"; *type; type++)
        for (size_t i = 0; i < COUNT_OF(sizes); i++)
            for (unsigned ops = 0; ops < 9; ops++)
                check_gemm(*type, ops / 3, ops % 3, sizes[i][0], sizes[i][1], sizes[i][2], 0);
}

TEST(gemm_is_right_when_split_over_workers) {
    check_gemm('S', CUBLAS_OP_N, CUBLAS_OP_T, 301, 45, 131, 0);
    check_gemm('D', CUBLAS_OP_T, CUBLAS_OP_N, 21, 599, 130, 0);
    check_gemm('C', CUBLAS_OP_C, CUBLAS_OP_C, 131, 133, 99, 0);
}

static void check_rank_update(char type, bool hermitian, int64_t n, int64_t ld) {
    Matrix a = random_matrix(type, n, n, ld), c = random_matrix(type, n, n, ld);
#define ARGUMENTS                                                                                  \
    handle, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, (int)n, (int)n, scalar(type, 1), a.data, (int)ld, \
        scalar(type, 0), c.data, (int)ld
    if (!hermitian)
        OK(BY_TYPE(type, syrk, ARGUMENTS));
    else
        OK(type == 'C' ? cublasCherk(ARGUMENTS) : cublasZherk(ARGUMENTS));
    expect_product(a, CUBLAS_OP_N, a, hermitian ? CUBLAS_OP_C : CUBLAS_OP_T, c, true);
    release(a.data, a.size);
}

// CUBLAS 3.2 crashed once a leading dimension times a size reached 2^27 - 512.
TEST(huge_leading_dimensions) {
    static const int64_t products[] = {(1 << 27) - 512, (1LL << 31) + (1 << 29)};
    for (size_t i = 0; i < COUNT_OF(products); i++)
        for (int64_t n = 8; n <= 64; n *= 8)
            for (const char *type = "SDCZ"; *type; type++) {
                int64_t ld = products[i] / n;
                check_gemm(*type, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, ld);
                check_gemm(*type, CUBLAS_OP_T, CUBLAS_OP_T, n, n, n, ld);
                check_rank_update(*type, false, n, ld);
                if (is_complex(*type)) check_rank_update(*type, true, n, ld);
            }
}

TEST(indices_past_32_bits) {
    const int64_t step = 1LL << 30;
    size_t size = (size_t)(4 * step + 1) * sizeof(float);
    float *x = guarded(size), sum;
    x[3 * step] = -5, x[4 * step] = 2;
    int64_t index;
    OK(cublasIsamax_64(handle, 5, x, step, &index));
    OK(cublasSdot_64(handle, 5, x, step, x, step, &sum));
    assert_int_equal(index, 4);
    assert_true(sum == 29);
    release(x, size);
}

TEST(bad_and_empty_calls_touch_nothing) {
    float *never = guarded(0), one = 1;
    const cublasOperation_t N = CUBLAS_OP_N;
    const cublasFillMode_t L = CUBLAS_FILL_MODE_LOWER;
    const cublasStatus_t refused[] = {
        cublasSgemm(handle, N, N, 4, 4, 4, &one, never, 4, never, 4, &one, never, 3),
        cublasSgemm(handle, N, N, 4, 4, 4, &one, NULL, 4, never, 4, &one, never, 4),
        cublasSsymv(handle, L, 4, &one, never, 4, never, 1, &one, never, 0),
        cublasSsyrk(handle, L, N, -4, 4, &one, never, 4, &one, never, 4),
        cublasSaxpy(handle, 4, NULL, never, 1, never, 1),
        cublasSdot(handle, 4, never, 1, never, 1, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(refused[i], CUBLAS_STATUS_INVALID_VALUE);
    OK(cublasSgemm(handle, N, N, 4, 0, 4, &one, never, 4, never, 4, &one, never, 4));
    OK(cublasSgemv(handle, N, 4, 0, &one, never, 4, never, 1, &one, never, 1));
    OK(cublasSscal(handle, 0, &one, never, 1));
    OK(cuCtxSynchronize());
}

TEST(lt_scales_each_row_by_its_own_alpha) {
    float a[] = {1, 2, 3, 4}, c[] = {1, 1, 1, 1}, alphas[] = {2, -1}, beta = 3;
    const float expected[] = {17, -7, 33, -19};
    cublasLtPointerMode_t mode = CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST;
    cublasLtMatrixLayoutOpaque_t layout;
    cublasLtMatmulDescOpaque_t product;
    OK(cublasLtMatrixLayoutInit(&layout, CUDA_R_32F, 2, 2, 2));
    OK(cublasLtMatmulDescInit(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    OK(cublasLtMatmulDescSetAttribute(&product, CUBLASLT_MATMUL_DESC_POINTER_MODE, &mode,
                                      sizeof mode));
    OK(cublasLtMatmul((cublasLtHandle_t)handle, &product, alphas, a, &layout, a, &layout, &beta, c,
                      &layout, c, &layout, NULL, NULL, 0, NULL));
    OK(cuCtxSynchronize());
    assert_memory_equal(c, expected, sizeof c);
}

TEST(xt_is_done_on_return) {
    const double a[] = {1, 2, 3, 4}, expected[] = {7, 10, 15, 22}, one = 1, zero = 0;
    double c[4];
    cublasXtHandle_t xt;
    OK(cublasXtCreate(&xt));
    assert_int_equal(cublasXtDeviceSelect(xt, 1, (int[]){99}), CUBLAS_STATUS_INVALID_VALUE);
    OK(cublasXtDeviceSelect(xt, 1, (int[]){0}));
    OK(cublasXtDgemm(xt, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, a, 2, a, 2, &zero, c, 2));
    assert_memory_equal(c, expected, sizeof c);
    OK(cublasXtDestroy(xt));
}

// Scales a 16-bit number by a float, which is a widening, a product and a rounding.
static unsigned scaled(cudaDataType type, uint16_t bits, float scale) {
    OK(cublasScalEx(handle, 1, &scale, CUDA_R_32F, &bits, type, 1, CUDA_R_32F));
    OK(cuCtxSynchronize());
    return bits;
}

TEST(narrow_types_round_to_nearest_even) {
    assert_int_equal(scaled(CUDA_R_16F, 0x3C00, 1 + 0x1p-11F), 0x3C00);
    assert_int_equal(scaled(CUDA_R_16F, 0x3C00, 1 + 0x3p-11F), 0x3C02);
    assert_int_equal(scaled(CUDA_R_16F, 0xBC00, 65519), 0xFBFF);
    assert_int_equal(scaled(CUDA_R_16F, 0x3C00, 65520), 0x7C00);
    assert_int_equal(scaled(CUDA_R_16F, 0x0003, 0.5F), 0x0002);
    assert_int_equal(scaled(CUDA_R_16F, 0x03FF, 1.0009F), 0x0400);
    assert_int_equal(scaled(CUDA_R_16F, 0xFC00, 2), 0xFC00);
    assert_int_equal(scaled(CUDA_R_16F, 0x7E00, 2), 0x7FFF);
    assert_int_equal(scaled(CUDA_R_16BF, 0x3F80, 1 + 0x1p-8F), 0x3F80);
    assert_int_equal(scaled(CUDA_R_16BF, 0x3F80, 1 + 0x3p-8F), 0x3F82);
    assert_int_equal(scaled(CUDA_R_16BF, 0x3F80, NAN), 0x7FFF);
}

TEST(openblas_has_no_threads_and_kernels_that_suit_the_cpu) {
    void *library = dlopen("libopenblas64.so.0", RTLD_LAZY | RTLD_NOLOAD);
    if (!library) skip();
    int (*threads)(void) = dlsym(library, "openblas_get_num_threads");
    assert_int_equal(threads(), 1);
#ifdef __x86_64__
    const char *(*core)(void) = dlsym(library, "openblas_get_corename");
    if (__builtin_cpu_supports("avx2"))
        assert_non_null(strstr("Haswell Zen Excavator SkylakeX Cooperlake SapphireRapids", core()));
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gemm_stays_inside_its_operands),
        cmocka_unit_test(gemm_is_right_when_split_over_workers),
        cmocka_unit_test(huge_leading_dimensions),
        cmocka_unit_test(indices_past_32_bits),
        cmocka_unit_test(bad_and_empty_calls_touch_nothing),
        cmocka_unit_test(lt_scales_each_row_by_its_own_alpha),
        cmocka_unit_test(xt_is_done_on_return),
        cmocka_unit_test(narrow_types_round_to_nearest_even),
        cmocka_unit_test(openblas_has_no_threads_and_kernels_that_suit_the_cpu),
    };
    return cublasCreate(&handle) || cmocka_run_group_tests(tests, NULL, NULL);
}

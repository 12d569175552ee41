// flags: -lcublas
// Every family of cuBLAS routines, in each type, with every choice of side, triangle and operation.
// Inputs are small integers, so results are exact, or integers up to rounding. A line's hash covers
// every variant of its routine, and the padding.
#include <cublas_v2.h>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(...)                                                                                 \
    if (int status = int(__VA_ARGS__)) printf("line %d failed with status %d\n", __LINE__, status)

static uint32_t random32() {
    static uint64_t state = 5;
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    return uint32_t(state >> 32);
}

static uint64_t digest;
static void absorb(double x) { digest = (digest ^ uint64_t(llround(x))) * 1099511628211ull + 1; }
static void report(char type, const char *name) {
    printf("%c%s: %016llx\n", type, name, (unsigned long long)digest);
    digest = 0;
}

template <class T> struct Traits {
    using Real = T;
};
template <> struct Traits<cuComplex> {
    using Real = float;
};
template <> struct Traits<cuDoubleComplex> {
    using Real = double;
};

// Managed memory, filled with integers from -range to range.
template <class T> struct Array {
    using Real = typename Traits<T>::Real;
    static const int kParts = sizeof(T) / sizeof(Real);
    T *p;
    size_t count;

    explicit Array(size_t count, int range = 3) : count(count) {
        CHECK(cudaMallocManaged(&p, count * sizeof(T)));
        for (size_t i = 0; i < count * kParts; i++)
            reals()[i] = Real(int(random32() % (2 * range + 1)) - range);
    }
    Array(const Array &) = delete;
    ~Array() { cudaFree(p); }
    operator T *() const { return p; }
    Real *reals() const { return (Real *)p; }
    void set(size_t i, int value) {
        p[i] = T{};
        reals()[i * kParts] = Real(value);
    }
    void hash() const {
        CHECK(cudaDeviceSynchronize());
        for (size_t i = 0; i < count * kParts; i++) absorb(reals()[i]);
    }
    // For results that are not integers.
    double weighted() const {
        CHECK(cudaDeviceSynchronize());
        double sum = 0;
        for (size_t i = 0; i < count * kParts; i++) sum += reals()[i] * double(1 + i % 3);
        return sum;
    }
};

template <class T> struct Pointers {
    T **p;
    Pointers(T *first, size_t step, int count) {
        CHECK(cudaMallocManaged(&p, count * sizeof(T *)));
        for (int i = 0; i < count; i++) p[i] = first + (count - 1 - i) * step;
    }
    ~Pointers() { cudaFree(p); }
};

static cublasHandle_t h;
const cublasOperation_t kOps[] = {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C};
const cublasFillMode_t kFills[] = {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER};
const cublasSideMode_t kSides[] = {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT};
const cublasDiagType_t kDiags[] = {CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT};
const int M = 9, N = 7, K = 3, LD = 11, kSmall = LD * LD, kBatch = 3;
const int BM = 171, BN = 133, BK = 140, BLD = 173, kBig = BLD * BLD; // enough for several workers

#define EACH(name, choices) for (auto name : choices)
// Makes the call on fresh arrays a, b and c, and hashes c.
#define ON(size, ...)                                                                              \
    {                                                                                              \
        Array<T> a(size), b(size), c(size);                                                        \
        CHECK(__VA_ARGS__);                                                                        \
        c.hash();                                                                                  \
    }
// The same, with a triangular matrix a that is well conditioned. `at` places its diagonal.
#define ON_TRIANGLE(at, ...)                                                                       \
    EACH(f, kFills) EACH(o, kOps) EACH(d, kDiags) {                                                \
        Array<T> a(kSmall, 1), c(kSmall);                                                          \
        for (int j = 0; j < M; j++) a.set(at, j % 2 ? 1 : -1);                                     \
        CHECK(__VA_ARGS__);                                                                        \
        c.hash();                                                                                  \
    }
#define PACKED (f == CUBLAS_FILL_MODE_UPPER ? j * (j + 3) / 2 : j * (2 * M - j + 1) / 2)
#define BANDED (j * LD + (f == CUBLAS_FILL_MODE_UPPER ? K : 0))

// X is the type's letter, and HE, HB and HP start the names of its Hermitian or symmetric routines.
#define ROUTINES(X, x, HE, HB, HP, GER, DOT)                                                       \
    const char t = #X[0];                                                                          \
    using R = Traits<T>::Real;                                                                     \
    R real = 2, cosine = 3;                                                                        \
    const int64_t n = 100003;                                                                      \
    ON(3 * n, cublas##X##axpy_64(h, n, &alpha, a, -2, c, 3)) report(t, "axpy");                    \
    ON(3 * n, cublas##X##copy(h, n, a, 3, c, -1))                                                  \
    ON(9, cublas##X##copy(h, 9, a, 0, c, 1)) report(t, "copy");                                    \
    ON(3 * n, cublas##X##swap(h, n, a, -1, c, 2)) report(t, "swap");                               \
    ON(3 * n, cublas##X##scal(h, n, &alpha, c, 3))                                                 \
    ON(9, cublas##X##scal(h, 4, &alpha, c, -1)) report(t, "scal");                                 \
    ON(99, cublas##X##rot(h, 30, c, 1, c + 30, -2, &cosine, &alpha)) report(t, "rot");             \
    CHECK(cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE));                                    \
    ON(3 * n, cublas##X##DOT(h, n, a, 2, b, -3, c)) report(t, "dot");                              \
    CHECK(cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST));                                      \
    {                                                                                              \
        Array<T> a(2 * n, 1000000);                                                                \
        int64_t largest, least;                                                                    \
        CHECK(cublasI##x##amax_64(h, n, a, 2, &largest));                                          \
        CHECK(cublasI##x##amin_64(h, 2 * n, a, 1, &least));                                        \
        printf("I%samax %lld, amin %lld\n", #x, (long long)largest, (long long)least);             \
    }                                                                                              \
    EACH(o, kOps)                                                                                  \
    ON(490000, cublas##X##gemv(h, o, 690, 680, &alpha, a, 700, b, 2, &beta, c, -3))                \
    report(t, "gemv");                                                                             \
    EACH(o, kOps)                                                                                  \
    ON(kSmall, cublas##X##gbmv(h, o, M, N, 2, 3, &alpha, a, LD, b, -2, &beta, c, 3))               \
    report(t, "gbmv");                                                                             \
    ON(490000, cublas##X##GER(h, 690, 680, &alpha, a, 2, b, -3, c, 700)) report(t, "ger");         \
    EACH(f, kFills)                                                                                \
    ON(kSmall, cublas##X##symv(h, f, M, &alpha, a, LD, b, 2, &beta, c, -1)) report(t, "symv");     \
    EACH(f, kFills)                                                                                \
    ON(kSmall, cublas##X##HE##mv(h, f, M, &alpha, a, LD, b, 2, &beta, c, -1)) report(t, #HE "mv"); \
    EACH(f, kFills)                                                                                \
    ON(kSmall, cublas##X##HB##mv(h, f, M, K, &alpha, a, LD, b, 2, &beta, c, 1))                    \
    report(t, #HB "mv");                                                                           \
    EACH(f, kFills)                                                                                \
    ON(kSmall, cublas##X##HP##mv(h, f, M, &alpha, a, b, -2, &beta, c, 1)) report(t, #HP "mv");     \
    EACH(f, kFills) ON(kSmall, cublas##X##syr(h, f, M, &alpha, a, 2, c, LD)) report(t, "syr");     \
    EACH(f, kFills)                                                                                \
    ON(kSmall, cublas##X##syr2(h, f, M, &alpha, a, 2, b, -1, c, LD)) report(t, "syr2");            \
    EACH(f, kFills) ON(kSmall, cublas##X##HE##r(h, f, M, &real, a, -2, c, LD)) report(t, #HE "r"); \
    EACH(f, kFills)                                                                                \
    ON(kSmall, cublas##X##HE##r2(h, f, M, &alpha, a, 2, b, 1, c, LD)) report(t, #HE "r2");         \
    EACH(f, kFills) ON(kSmall, cublas##X##HP##r(h, f, M, &real, a, 2, c)) report(t, #HP "r");      \
    EACH(f, kFills)                                                                                \
    ON(kSmall, cublas##X##HP##r2(h, f, M, &alpha, a, 2, b, 1, c)) report(t, #HP "r2");             \
    ON_TRIANGLE(j *(LD + 1), cublas##X##trmv(h, f, o, d, M, a, LD, c, -2)) report(t, "trmv");      \
    ON_TRIANGLE(j *(LD + 1), cublas##X##trsv(h, f, o, d, M, a, LD, c, 2)) report(t, "trsv");       \
    ON_TRIANGLE(BANDED, cublas##X##tbmv(h, f, o, d, M, K, a, LD, c, 1)) report(t, "tbmv");         \
    ON_TRIANGLE(BANDED, cublas##X##tbsv(h, f, o, d, M, K, a, LD, c, -1)) report(t, "tbsv");        \
    ON_TRIANGLE(PACKED, cublas##X##tpmv(h, f, o, d, M, a, c, 3)) report(t, "tpmv");                \
    ON_TRIANGLE(PACKED, cublas##X##tpsv(h, f, o, d, M, a, c, 1)) report(t, "tpsv");                \
    EACH(f, kFills) ON(kSmall, cublas##X##tpttr(h, f, M, a, c, LD)) report(t, "tpttr");            \
    EACH(f, kFills) ON(kSmall, cublas##X##trttp(h, f, M, a, LD, c)) report(t, "trttp");            \
    EACH(o, kOps)                                                                                  \
    EACH(p, kOps)                                                                                  \
    ON(kBig, cublas##X##gemm_64(h, o, p, BM, BN, BK, &alpha, a, BLD, b, BLD, &beta, c, BLD))       \
    report(t, "gemm");                                                                             \
    EACH(s, kSides)                                                                                \
    EACH(f, kFills)                                                                                \
    ON(kBig, cublas##X##symm(h, s, f, BM, BN, &alpha, a, BLD, b, BLD, &beta, c, BLD))              \
    report(t, "symm");                                                                             \
    EACH(s, kSides)                                                                                \
    EACH(f, kFills)                                                                                \
    ON(kBig, cublas##X##HE##mm(h, s, f, BM, BN, &alpha, a, BLD, b, BLD, &beta, c, BLD))            \
    report(t, #HE "mm");                                                                           \
    EACH(s, kSides)                                                                                \
    EACH(f, kFills)                                                                                \
    EACH(o, kOps)                                                                                  \
    ON(kBig,                                                                                       \
       cublas##X##trmm(h, s, f, o, kDiags[o & 1], BM, BN, &alpha, a, BLD, b, BLD - 1, c, BLD))     \
    report(t, "trmm");                                                                             \
    EACH(s, kSides)                                                                                \
    ON_TRIANGLE(j *(LD + 1), cublas##X##trsm(h, s, f, o, d, M, N, &alpha, a, LD, c, LD))           \
    report(t, "trsm");                                                                             \
    EACH(s, kSides)                                                                                \
    ON_TRIANGLE(j *(LD + 1),                                                                       \
                cublas##X##trsmBatched(h, s, f, o, d, M, 3, &alpha, Pointers<T>(a, 0, kBatch).p,   \
                                       LD, Pointers<T>(c, 3 * LD, kBatch).p, LD, kBatch))          \
    report(t, "trsmBatched");                                                                      \
    const cublasOperation_t symmetric[] = {CUBLAS_OP_N, CUBLAS_OP_T},                              \
                            hermitian[] = {CUBLAS_OP_N, CUBLAS_OP_C};                              \
    EACH(f, kFills)                                                                                \
    EACH(o, symmetric){                                                                            \
        ON(kBig, cublas##X##syrk(h, f, o, BM, BK, &alpha, a, BLD, &beta, c, BLD))                  \
            ON(kBig, cublas##X##syr2k(h, f, o, BM, BK, &alpha, a, BLD, b, BLD, &beta, c, BLD))     \
                ON(kBig, cublas##X##syrkx(h, f, o, BM, BK, &alpha, a, BLD, b, BLD, &beta, c,       \
                                          BLD))} report(t, "syrk, syr2k, syrkx");                  \
    EACH(f, kFills)                                                                                \
    EACH(o, hermitian){                                                                            \
        ON(kBig, cublas##X##HE##rk(h, f, o, BM, BK, &real, a, BLD, &cosine, c, BLD))               \
            ON(kBig, cublas##X##HE##r2k(h, f, o, BM, BK, &alpha, a, BLD, b, BLD, &real, c,         \
                                        BLD))} report(t, #HE "rk, " #HE "r2k");                    \
    EACH(f, kFills)                                                                                \
    EACH(o, hermitian)                                                                             \
    ON(kBig, cublas##X##HE##rkx(h, f, o, BM, BK, &alpha, a, BLD, b, BLD, &real, c, BLD))           \
    report(t, #HE "rkx");                                                                          \
    EACH(o, kOps)                                                                                  \
    EACH(p, kOps)                                                                                  \
    ON(160000, cublas##X##geam(h, o, p, 390, 300, &alpha, a, 400, &beta, b, 395, c, 391))          \
    ON(kSmall, cublas##X##geam(h, kOps[0], kOps[1], M, N, &alpha, c, LD, &beta, b, LD, c, LD))     \
    ON(kSmall,                                                                                     \
       cublas##X##geam(h, kOps[2], kOps[0], M, N, &alpha, a, LD, &zero, nullptr, LD, c, LD))       \
    report(t, "geam");                                                                             \
    EACH(s, kSides)                                                                                \
    for (int step : {-2, 0, 1}) ON(kBig, cublas##X##dgmm(h, s, 300, 70, a, 301, b, step, c, 302))  \
    report(t, "dgmm");                                                                             \
    EACH(o, kOps)                                                                                  \
    ON(kBatch *kSmall,                                                                             \
       cublas##X##gemmBatched(h, o, kOps[1], M, N, K, &alpha, Pointers<T>(a, kSmall, kBatch).p,    \
                              LD, Pointers<T>(b, 0, kBatch).p, LD, &beta,                          \
                              Pointers<T>(c, kSmall, kBatch).p, LD, kBatch))                       \
    report(t, "gemmBatched");                                                                      \
    for (int size : {1, 8, 16, 17, 32, 33}) EACH(o, symmetric)                                     \
    ON(50 * size * size, cublas##X##gemmStridedBatched(                                            \
                             h, o, kOps[size % 3], size, size, size, &alpha, a, size, size * size, \
                             b, size, size * size, &beta, c, size, size * size, 50))               \
    report(t, "gemmStridedBatched");                                                               \
    EACH(o, kOps)                                                                                  \
    ON(kBatch *kSmall, cublas##X##gemvStridedBatched(h, o, M, N, &alpha, a, LD, kSmall, b, 2, 30,  \
                                                     &beta, c, 3, 40, kBatch))                     \
    EACH(o, kOps)                                                                                  \
    ON(kBatch *kSmall,                                                                             \
       cublas##X##gemvBatched(h, o, M, N, &alpha, Pointers<T>(a, kSmall, kBatch).p, LD,            \
                              Pointers<T>(b, 30, kBatch).p, 1, &beta,                              \
                              Pointers<T>(c, 40, kBatch).p, 2, kBatch))                            \
    report(t, "gemvBatched");                                                                      \
    factorisations<T>(t, cublas##X##getrfBatched, cublas##X##getrsBatched,                         \
                      cublas##X##getriBatched, cublas##X##matinvBatched, cublas##X##geqrfBatched,  \
                      cublas##X##gelsBatched);

template <class T, class Getrf, class Getrs, class Getri, class Matinv, class Geqrf, class Gels>
void factorisations(char t, Getrf getrf, Getrs getrs, Getri getri, Matinv matinv, Geqrf geqrf,
                    Gels gels) {
    Array<int> pivots(kBatch * N), infos(kBatch);
    int info = 99;
    for (bool pivoting : {true, false}) {
        Array<T> a(kBatch * kSmall, 1000), b(kBatch * kSmall, 1000), c(kBatch * kSmall);
        // Large entries on a diagonal, or in a permutation of one, keep the matrices well
        // conditioned.
        for (int i = 0; i < kBatch * N; i++)
            a.set(i / N * kSmall + i % N * LD + (pivoting ? 3 * i : i) % N, 9000);
        for (size_t i = 0; i < a.count * a.kParts; i++) a.reals()[i] /= 1024, b.reals()[i] /= 1024;
        Pointers<T> as(a, kSmall, kBatch), bs(b, kSmall, kBatch), cs(c, kSmall, kBatch);
        int *p = pivoting ? pivots.p : nullptr;
        CHECK(matinv(h, N, as.p, LD, cs.p, LD, infos, kBatch));
        printf("%cmatinv %.2f", t, c.weighted());
        CHECK(getrf(h, N, as.p, LD, p, infos, kBatch));
        printf(" getrf %.1f", a.weighted());
        pivots.hash(), infos.hash();
        CHECK(getri(h, N, as.p, LD, p, cs.p, LD, infos, kBatch));
        printf(" getri %.2f getrs", c.weighted());
        EACH(o, kOps) {
            CHECK(getrs(h, o, N, 2, as.p, LD, p, bs.p, LD, &info, kBatch));
            printf(" %.2f", b.weighted());
        }
        printf(" info %d\n", info);
    }
    report(t, "getrf pivots");

    Array<T> a(kBatch * kSmall), b(kBatch * kSmall), tau(kBatch * N), least(kBatch * kSmall);
    Pointers<T> as(a, kSmall, kBatch), bs(b, kSmall, kBatch), taus(tau, N, kBatch),
        ls(least, kSmall, kBatch);
    for (int i = 0; i < kBatch * K; i++) a.set(i / K * kSmall + i % K * (LD + 1), 20);
    CHECK(geqrf(h, M, K, as.p, LD, taus.p, &info, kBatch));
    printf("%cgeqrf %.1f", t, a.weighted());
    printf(" %.2f", tau.weighted());
    CHECK(gels(h, CUBLAS_OP_N, M, K, 2, ls.p, LD, bs.p, LD, &info, infos, kBatch));
    CHECK(cudaDeviceSynchronize());
    printf(" gels %.3f %.3f", double(b.reals()[0]),
           double(b.reals()[(kSmall + LD + 2) * b.kParts]));
    for (int i = 0; i < N; i++) a.set(kSmall + 2 * LD + i, 0);
    CHECK(getrf(h, N, as.p, LD, pivots, infos, kBatch));
    CHECK(cudaDeviceSynchronize());
    printf(" singular %d\n", infos.p[1]);
}

static void singles() {
    using T = float;
    T alpha = 2, beta = -1, zero = 0;
    ROUTINES(S, s, sy, sb, sp, ger, dot)
}
static void doubles() {
    using T = double;
    T alpha = -3, beta = 2, zero = 0;
    ROUTINES(D, d, sy, sb, sp, ger, dot)
}
static void complexes() {
    using T = cuComplex;
    T alpha{1, 2}, beta{2, -1}, zero{};
    ROUTINES(C, c, he, hb, hp, gerc, dotc)
}
static void wide() {
    using T = cuDoubleComplex;
    T alpha{2, -1}, beta{0, 1}, zero{};
    ROUTINES(Z, z, he, hb, hp, geru, dotu)
}

static void rotations() {
    float a = 3, b = -4, cosine, sine;
    CHECK(cublasSrotg(h, &a, &b, &cosine, &sine));
    printf("Srotg %.4f %.4f %.4f %.4f\n", a, b, cosine, sine);
    cuDoubleComplex za{1, 2}, zb{-2, 4}, zs;
    double zc, d1 = 2, d2 = 3, x1 = 4, y1 = 1, rotation[5] = {};
    CHECK(cublasZrotg(h, &za, &zb, &zc, &zs));
    printf("Zrotg %.4f %.4f %.4f %.4f %.4f\n", za.x, za.y, zc, zs.x, zs.y);
    CHECK(cublasDrotmg(h, &d1, &d2, &x1, &y1, rotation));
    printf("Drotmg %.4f %.4f %.4f flag %g %.4f %.4f\n", d1, d2, x1, rotation[0], rotation[2],
           rotation[3]);
    for (double flag : {-2, -1, 0, 1}) {
        using T = double;
        double matrix[] = {flag, 2, 3, -1, 4};
        ON(99, cublasDrotm(h, 30, c, 1, c + 30, -2, matrix))
    }
    report('D', "rotm");
    using T = cuComplex;
    float two = 2, three = 3;
    ON(99, cublasCsrot(h, 30, c, 1, c + 30, 2, &two, &three))
    ON(99, cublasCsscal(h, 30, &two, c, 3)) report('C', "srot, sscal");

    for (auto o : {CUBLAS_OP_C, CUBLAS_OP_T}) {
        T alpha{1, 2};
        ON(kSmall, cublasCsyrk(h, kFills[0], o, M, K, &alpha, a, LD, &alpha, c, LD))
        ON(kSmall, cublasCherk(h, kFills[0], o, M, K, &two, a, LD, &three, c, LD))
    }
    report('C', "syrk, herk with either transposition");
    T alpha{1, 2};
    ON(kSmall, cublasCgemv(h, kOps[2], M, N, &alpha, a, LD, b, 0, &alpha, c, 1))
    report('C', "gemv with no step in x");

    Array<float> x(2);
    float zero = 0;
    x.p[0] = NAN;
    CHECK(cublasSscal(h, 2, &zero, x, 1));
    CHECK(cudaDeviceSynchronize());
    printf("a NaN scaled by zero is %s\n", std::isnan(x.p[0]) ? "NaN" : "zero");
}

int main() {
    CHECK(cublasCreate(&h));
    singles();
    doubles();
    complexes();
    wide();
    rotations();
    CHECK(cublasDestroy(h));
}

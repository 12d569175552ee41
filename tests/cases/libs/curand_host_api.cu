// flags: -lcurand
// cuRAND's host API. Integers and uniform numbers are exact; normal ones are shown to two places.
// With an argument, it uses host generators.
#include <curand.h>

#include <cstdio>
#include <cstdlib>
#include <initializer_list>

const size_t room = 300000;
bool on_host;
void *buffer;

template <class T> void show_exact(const char *label, curandStatus_t status, size_t count) {
    if (!on_host) cudaDeviceSynchronize();
    unsigned long long hash = 14695981039346656037ull;
    for (size_t i = 0; i < count * sizeof(T); i++)
        hash = (hash ^ ((unsigned char *)buffer)[i]) * 1099511628211ull;
    printf("  %s: status %d, first %.10g, hash %016llx\n", label, status, double(*(T *)buffer),
           hash);
}

template <class T> void show_rough(const char *label, curandStatus_t status, size_t count) {
    if (!on_host) cudaDeviceSynchronize();
    const T *at = (T *)buffer;
    printf("  %s: status %d, %.2f %.2f %.2f %.2f\n", label, status, at[0], at[1], at[count / 2],
           at[count - 1]);
}

void bits(const char *label, curandGenerator_t generator, size_t count) {
    show_exact<unsigned>(label, curandGenerate(generator, (unsigned *)buffer, count), count);
}

curandGenerator_t create(curandRngType_t type) {
    curandGenerator_t generator;
    if ((on_host ? curandCreateGeneratorHost : curandCreateGenerator)(&generator, type)) exit(1);
    return generator;
}

void test(const char *name, curandRngType_t type) {
    float *floats = (float *)buffer;
    double *doubles = (double *)buffer;
    const size_t n = 270002;
    puts(name);
    curandGenerator_t g = create(type);
    bits("no seed", g, 1001);
    bits("continued", g, room);
    curandSetPseudoRandomGeneratorSeed(g, 0x123456789abcdefull);
    bits("a new seed keeps the offset", g, 5000);
    curandSetGeneratorOffset(g, 0x500000007ull);
    bits("a large offset", g, 5000);

    curandSetGeneratorOffset(g, 0);
    show_exact<float>("uniform", curandGenerateUniform(g, floats, n), n);
    show_exact<double>("then double", curandGenerateUniformDouble(g, doubles, n), n);
    show_rough<float>("then normal", curandGenerateNormal(g, floats, n, 1, 2), n);
    show_rough<double>("then double", curandGenerateNormalDouble(g, doubles, n, 1, 2), n);
    show_rough<float>("then log-normal", curandGenerateLogNormal(g, floats, n, 0, 0.5), n);
    show_rough<double>("then double", curandGenerateLogNormalDouble(g, doubles, n, 0, 0.5), n);
    bits("then bits", g, 5000);

    curandSetGeneratorOffset(g, 1000003);
    show_exact<double>("doubles at an offset", curandGenerateUniformDouble(g, doubles, n), n);
    curandSetGeneratorOffset(g, 1000003);
    show_rough<float>("normals at an offset", curandGenerateNormal(g, floats, n, 0, 1), n);
    printf("  an odd count of normals: %d\n", curandGenerateNormal(g, floats, 3, 0, 1));
    printf("  none: %d\n", curandGenerate(g, (unsigned *)buffer, 0));
    printf("  64 bits: %d\n", curandGenerateLongLong(g, (unsigned long long *)buffer, 2));
    printf("  a negative mean: %d\n", curandGeneratePoisson(g, (unsigned *)buffer, 2, -1));
    printf("  dimensions: %d\n", curandSetQuasiRandomGeneratorDimensions(g, 2));
    curandDestroyGenerator(g);

    for (int ordering : {100, 103, 201}) {
        g = create(type);
        printf("  ordering %d: %d\n", ordering,
               curandSetGeneratorOrdering(g, curandOrdering_t(ordering)));
        curandSetPseudoRandomGeneratorSeed(g, 1234);
        bits("ordered", g, room);
        curandDestroyGenerator(g);
    }
}

int main(int argc, char **) {
    on_host = argc > 1;
    if (on_host)
        buffer = malloc(room * sizeof(double));
    else if (cudaMallocManaged(&buffer, room * sizeof(double)))
        return 1;
    test("XORWOW", CURAND_RNG_PSEUDO_DEFAULT);
    test("MRG32k3a", CURAND_RNG_PSEUDO_MRG32K3A);
    test("Philox", CURAND_RNG_PSEUDO_PHILOX4_32_10);
    curandGenerator_t g;
    printf("an unknown type: %d\n", curandCreateGenerator(&g, curandRngType_t(7)));
    printf("no generator: %d\n", curandGenerate(nullptr, (unsigned *)buffer, 1));
}

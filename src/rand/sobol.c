#include "rand/sobol.h"

#include <pthread.h>
#include <stdlib.h>

#include "anywarp/random/distributions.h"

// Polynomials over GF(2) are bit strings.
static int degree_of(unsigned polynomial) { return 31 - __builtin_clz(polynomial); }

static unsigned multiply(unsigned a, unsigned b, unsigned modulus) {
    unsigned product = 0;
    for (; b; b >>= 1, a <<= 1) {
        if ((a ^ modulus) < a) a ^= modulus;
        if (b & 1) product ^= a;
    }
    return product;
}

static unsigned power_of_x(unsigned exponent, unsigned modulus) {
    unsigned power = 1;
    for (int bit = degree_of(exponent); bit >= 0; bit--)
        power = multiply(multiply(power, power, modulus), 1 + (exponent >> bit & 1), modulus);
    return power;
}

// Whether x has the largest possible order.
static bool is_primitive(unsigned polynomial) {
    const unsigned order = (1U << degree_of(polynomial)) - 1;
    if (power_of_x(order, polynomial) != 1) return false;
    for (unsigned factor = 3; factor * factor <= order; factor += 2)
        if (order % factor == 0 &&
            (power_of_x(factor, polynomial) == 1 || power_of_x(order / factor, polynomial) == 1))
            return false;
    return true;
}

static uint64_t arbitrary_bits(unsigned dimension, unsigned index) {
    uint4 bits = curand_Philox4x32_10((uint4){dimension, index}, (uint2){0});
    return (uint64_t)bits.x << 32 | bits.y;
}

static void add_dimension(SobolTables *tables, unsigned dimension, unsigned polynomial) {
    unsigned long long *vectors = tables->vectors64[dimension];
    const int degree = dimension == 0 ? 64 : degree_of(polynomial);
    for (int k = 0; k < 64; k++) {
        if (k < degree) {
            vectors[k] = (dimension == 0 ? 1 : arbitrary_bits(dimension, k) | 1) << (63 - k);
        } else {
            vectors[k] = vectors[k - degree] >> degree;
            for (int back = 1; back <= degree; back++)
                if (polynomial >> (degree - back) & 1) vectors[k] ^= vectors[k - back];
        }
        if (k < 32) tables->vectors32[dimension][k] = vectors[k] >> 32;
    }
    tables->scrambles64[dimension] = arbitrary_bits(dimension, 64);
    tables->scrambles32[dimension] = tables->scrambles64[dimension] >> 32;
}

SobolTables *sobol_tables(unsigned dimensions) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static SobolTables *tables;
    static unsigned ready, polynomial = 3;
    pthread_mutex_lock(&lock);
    if (!tables) tables = calloc(1, sizeof *tables);
    for (; tables && ready < dimensions; ready++) {
        if (ready > 1) do {
                polynomial += 2;
            } while (!is_primitive(polynomial));
        add_dimension(tables, ready, polynomial);
    }
    SobolTables *result = tables;
    pthread_mutex_unlock(&lock);
    return result;
}

// The z below which the normal distribution has `chance`, at most 1/2, by Newton's method on its
// logarithm.
static double normal_quantile(double chance) {
    double z = -sqrt(-2 * log(2 * chance));
    for (int step = 0; step < 6; step++) {
        double below = erfc(-z * M_SQRT1_2) / 2;
        z -= log(below / chance) * below * sqrt(2 * M_PI) * exp(z * z / 2);
    }
    return z;
}

// A point of 32 bits is in the upper half.
static double real_number(const SobolFill *fill, uint64_t point) {
    const Request *request = &fill->request;
    const bool wide = fill->sobol.is_wide;
    if (request->distribution == DISTRIBUTION_UNIFORM) {
        if (!request->is_double) return _curand_uniform(point >> 32);
        return wide ? ((double)(point >> 11) + 0.5) * 0x1p-53 : _curand_uniform_double(point >> 32);
    }
    const bool upper = point >> 63;
    const int dropped = wide ? 11 : 32;
    double z =
        normal_quantile(ldexp((double)((upper ? ~point : point) >> dropped) + 0.5, dropped - 64));
    return shape_normal(request, upper ? -z : z);
}

void sobol_fill(const SobolFill *fill) {
    const Request *request = &fill->request;
    const Sobol sobol = fill->sobol;
    const size_t each = request->count / sobol.dimensions;
    const uint64_t last_index = sobol.is_wide ? UINT64_MAX : UINT32_MAX, top = last_index / 2 + 1;
    for (unsigned dimension = 0; dimension < sobol.dimensions; dimension++) {
        const unsigned long long *vectors = fill->tables->vectors64[dimension];
        uint64_t index = fill->offset & last_index;
        uint64_t point = sobol.is_scrambled ? fill->tables->scrambles64[dimension] : 0;
        for (uint64_t gray = index ^ index >> 1; gray; gray &= gray - 1)
            point ^= vectors[__builtin_ctzll(gray)];
        for (size_t at = dimension * each; at < (dimension + 1) * each; at++) {
            if (request->distribution != DISTRIBUTION_BITS)
                put_real(request, at, real_number(fill, point));
            else if (sobol.is_wide)
                ((uint64_t *)request->out)[at] = point;
            else
                ((uint32_t *)request->out)[at] = point >> 32;
            point ^= vectors[__builtin_ctzll(++index | top)];
        }
    }
}

// Our Sobol direction numbers are not a GPU's, so they are judged by how evenly they fill space.
#include <curand_kernel.h>

#include <set>

#include "check.h"

const int points = 1024, dimensions = 50;

int main() {
    unsigned *bits = shared_array<unsigned>(points * dimensions);
    double *reals = shared_array<double>(points * dimensions);
    curandDirectionVectors32_t *vectors;
    unsigned *scrambles;
    EXPECT(!curandGetDirectionVectors32(&vectors, CURAND_DIRECTION_VECTORS_32_JOEKUO6));
    EXPECT(!curandGetScrambleConstants32(&scrambles));
    // x^2 + x + 1 is the third dimension's polynomial.
    EXPECT(vectors[2][9] == (vectors[2][8] ^ vectors[2][7] ^ vectors[2][7] >> 2));
    EXPECT(vectors[1][3] == 0xf0000000 && vectors[19999][31] % 2 == 1);

    curandGenerator_t generator;
    EXPECT(!curandCreateGenerator(&generator, CURAND_RNG_QUASI_SCRAMBLED_SOBOL32));
    EXPECT(curandSetQuasiRandomGeneratorDimensions(generator, 20001) == CURAND_STATUS_OUT_OF_RANGE);
    EXPECT(!curandSetQuasiRandomGeneratorDimensions(generator, dimensions));
    EXPECT(curandGenerate(generator, bits, 49) == CURAND_STATUS_LENGTH_NOT_MULTIPLE);
    EXPECT(!curandGenerate(generator, bits, points * dimensions));
    EXPECT(!curandGenerateNormalDouble(generator, reals, points * dimensions, 0, 1));
    EXPECT(!curandDestroyGenerator(generator));

    for (int dimension = 0; dimension < dimensions; dimension++) {
        curandStateScrambledSobol32 state;
        curand_init(vectors[dimension], scrambles[dimension], 0, &state);
        std::set<unsigned> cells;
        int differences = 0;
        double mean = 0;
        for (int i = dimension * points; i < (dimension + 1) * points; i++)
            cells.insert(bits[i] >> 22), differences += bits[i] != curand(&state);
        for (int i = dimension * points; i < (dimension + 1) * points; i++)
            differences += !(fabs(reals[i] - curand_normal_double(&state)) < 1e-12);
        for (int i = 0; i < points; i++) mean += curand_poisson(&state, 200) / double(points);
        EXPECT(cells.size() == points && differences == 0 && fabs(mean - 200) < 0.1);
    }
    return failures != 0;
}

// The nearest of some centres to each point, with each point's coordinates stored together.
#include "../harness/bench.h"

#if DEVICE_CODE
__global__ void nearest(int n, int dimensions, int count, GLOBAL const float *points,
                        GLOBAL const float *centres, GLOBAL int *labels) {
    int i = GLOBAL_X;
    if (i >= n) return;
    float best = INFINITY;
    int label = 0;
    for (int c = 0; c < count; c++) {
        float square = 0.0f;
        for (int d = 0; d < dimensions; d++) {
            float delta = points[i * dimensions + d] - centres[c * dimensions + d];
            square += delta * delta;
        }
        if (square < best) best = square, label = c;
    }
    labels[i] = label;
}
#endif

#if HOST_CODE
int main() {
    const int n = 200001, dimensions = 12, count = 24, block = 256, passes = 1;
    const auto points = random_vector<float>(n * dimensions, 0, 1);
    const auto centres = random_vector<float>(count * dimensions, 0, 1);
    auto d_points = to_device(points), d_centres = to_device(centres);
    auto d_labels = device_output<int>(n);

    const Timing timing = measure(passes, [&] {
        LAUNCH(nearest, ceil_div(n, block), block, n, dimensions, count, d_points, d_centres,
               d_labels);
    });

    std::vector<int> labels(n);
    for (int i = 0; i < n; i++) {
        double squares[count] = {};
        for (int k = 0; k < count * dimensions; k++)
            squares[k / dimensions] +=
                std::pow(points[i * dimensions + k % dimensions] - centres[k], 2);
        labels[i] = std::min_element(squares, squares + count) - squares;
    }
    check(d_labels, labels, 0, 0, 5); // rounding may break a near tie the other way
    report(timing, 3.0 * n * count * dimensions, 4.0 * n * (dimensions + 1));
}
#endif

// A colour transform on uchar4 pixels: vector types, byte unpacking and conversions.
#include "../harness/bench.h"

#if DEVICE_CODE
__global__ void sepia(int n, GLOBAL const uchar4 *in, GLOBAL uchar4 *out) {
    int i = GLOBAL_X;
    if (i >= n) return;
    uchar4 pixel = in[i];
    float r = pixel.x, g = pixel.y, b = pixel.z;
    pixel.x = (unsigned char)fminf(0.393f * r + 0.769f * g + 0.189f * b, 255.0f);
    pixel.y = (unsigned char)fminf(0.349f * r + 0.686f * g + 0.168f * b, 255.0f);
    pixel.z = (unsigned char)fminf(0.272f * r + 0.534f * g + 0.131f * b, 255.0f);
    out[i] = pixel;
}
#endif

#if HOST_CODE
int main() {
    const int n = 4000001, block = 128, passes = 4;
    auto pixels = random_vector<unsigned char>(4 * n, 0, 256);
    auto d_in = to_device(pixels), d_out = device_output<unsigned char>(4 * n);

    const Timing timing = measure(passes, [&] {
        LAUNCH(sepia, ceil_div(n, block), block, n, (DevicePtr<uchar4>)d_in,
               (DevicePtr<uchar4>)d_out);
    });

    const double matrix[3][3] = {
        {0.393, 0.769, 0.189}, {0.349, 0.686, 0.168}, {0.272, 0.534, 0.131}};
    for (unsigned char *p = pixels.data(); p < pixels.data() + 4 * n; p += 4) {
        const double r = p[0], g = p[1], b = p[2];
        for (int k = 0; k < 3; k++)
            p[k] = std::min(matrix[k][0] * r + matrix[k][1] * g + matrix[k][2] * b, 255.0);
    }
    check(d_out, pixels, 1);
    report(timing, 15.0 * n, 8.0 * n);
}
#endif

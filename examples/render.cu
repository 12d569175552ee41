// Ray-marches a Mandelbulb, with soft shadows and ambient occlusion, into a PNG file.
//
//     anywarp cc examples/render.cu -lpng -o render && ./render bulb.png [WIDTH]
#include <cstdio>
#include <cstdlib>

#include <png.h>

__device__ float3 operator+(float3 a, float3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
__device__ float3 operator*(float3 a, float3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
__device__ float3 operator*(float3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
__device__ float dot(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
__device__ float3 unit(float3 a) { return a * rsqrtf(dot(a, a)); }
__device__ float3 mix(float3 a, float3 b, float share) { return a * (1 - share) + b * share; }
__device__ float3 cross(float3 a, float3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

__device__ float2 eighth_power(float2 z) {
    for (int i = 0; i < 3; i++) z = {z.x * z.x - z.y * z.y, 2 * z.x * z.y};
    return z;
}

struct Probe {
    float distance; // no surface is nearer than this
    float depth;    // how near the point's orbit came to the centre, which picks the colour
};

// Iterates z = z^8 + c, where the power multiplies both spherical angles by 8.
__device__ Probe probe(float3 c) {
    float3 z = c;
    float square = dot(z, z), slope = 1, depth = square;
    for (int i = 0; i < 5 && square < 16; i++) {
        slope = 8 * square * square * square * sqrtf(square) * slope + 1;
        float flat = z.x * z.x + z.z * z.z + 1e-12f, inverse = rsqrtf(flat);
        float2 polar = eighth_power({z.y, flat * inverse});
        float2 around = eighth_power({z.z * inverse, z.x * inverse});
        z = float3{polar.y * around.y, polar.x, polar.y * around.x} + c;
        square = dot(z, z);
        depth = fminf(depth, square);
    }
    return {0.25f * __logf(square) * sqrtf(square) / slope, depth};
}

__device__ float3 normal_at(float3 point, float step) {
    float3 sum = {};
    for (int i = 0; i < 4; i++) { // the corners of a tetrahedron
        float3 corner = {i & 1 ? 1.f : -1.f, i & 2 ? 1.f : -1.f, i % 3 ? -1.f : 1.f};
        sum = sum + corner * probe(point + corner * step).distance;
    }
    return unit(sum);
}

// The narrower the gap that the ray slips through, the deeper the shadow.
__device__ float light_at(float3 point, float3 sun) {
    float light = 1;
    for (float along = 0.005f; along < 1.5f && light > 0.01f;) {
        float distance = probe(point + sun * along).distance;
        light = fminf(light, 24 * distance / along);
        along += fminf(fmaxf(distance, 0.008f), 0.2f);
    }
    return __saturatef(light);
}

__device__ float3 shade(float3 point, float3 ray, float depth, float step) {
    float3 normal = normal_at(point, step), sun = unit({-0.45f, 0.7f, 0.65f});
    float open = __saturatef(probe(point + normal * 0.03f).distance / 0.016f) *
                 __saturatef(2.2f * depth - 0.85f);
    float3 paint = mix({0.55f, 0.04f, 0.02f}, {0.95f, 0.62f, 0.22f}, __saturatef(3 * depth - 1.9f));
    paint = mix({0.02f, 0.22f, 0.3f}, paint, __saturatef(7 * depth - 3.6f));

    float direct = __saturatef(dot(normal, sun)) * light_at(point + normal * step, sun);
    float gloss = __powf(__saturatef(dot(normal, unit(sun + ray * -1))), 40) * direct;
    float rim = __powf(__saturatef(1 + dot(normal, ray)), 3);
    float3 light = float3{2.4f, 2.1f, 1.7f} * direct +
                   float3{0.3f, 0.45f, 0.7f} * (open * (0.7f + 0.3f * normal.y));
    return paint * light + float3{1, 0.9f, 0.8f} * gloss + float3{0.1f, 0.3f, 0.5f} * (rim * open);
}

// (u, v) is a place on the screen, whose height is 1.
__device__ float3 trace(float u, float v, float pixel) {
    float3 eye = {1.2f, 1.35f, 2.15f}, ahead = unit(float3{0, 0.04f, 0} + eye * -1);
    float3 right = unit(cross(ahead, {0, 1, 0}));
    float3 ray = unit(ahead * 1.12f + right * u + cross(right, ahead) * v);
    float3 sky = mix({0.03f, 0.07f, 0.13f}, {0.002f, 0.004f, 0.012f}, __saturatef(u * u + v * v));

    // The fractal lies inside a sphere.
    float middle = -dot(eye, ray), chord = middle * middle - dot(eye, eye) + 1.5f;
    if (chord < 0) return sky;
    float along = middle - sqrtf(chord), end = middle + sqrtf(chord);
    Probe here;
    for (int i = 0; i < 160 && along < end; i++) {
        here = probe(eye + ray * along);
        if (here.distance < 0.3f * pixel * along) break;
        along += here.distance;
    }
    return along < end ? shade(eye + ray * along, ray, here.depth, 0.3f * pixel * along) : sky;
}

__device__ unsigned char to_byte(float light) { return 255 * sqrtf(1 - __expf(-1.2f * light)); }

// Four rays a pixel.
__global__ void render(uchar3 *image, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    float pixel = 1.0f / height;
    float3 sum = {};
#pragma unroll 1
    for (int i = 0; i < 4; i++)
        sum = sum + trace((x + i % 2 * 0.5f - width / 2) * pixel,
                          (height / 2 - y - i / 2 * 0.5f) * pixel, pixel);
    image[y * width + x] = {to_byte(sum.x / 4), to_byte(sum.y / 4), to_byte(sum.z / 4)};
}

static void check(cudaError_t error) {
    if (error == cudaSuccess) return;
    fprintf(stderr, "render: %s\n", cudaGetErrorString(error));
    exit(1);
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "render.png";
    int width = argc > 2 ? atoi(argv[2]) : 1280, height = width * 3 / 4;
    if (width < 2 || width > 16384) {
        fprintf(stderr, "usage: render [FILE [WIDTH]], with a width from 2 to 16384\n");
        return 2;
    }
    uchar3 *image;
    check(cudaMallocManaged(&image, sizeof *image * width * height));
    cudaEvent_t start, stop;
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&stop));

    dim3 block(8, 8), grid((width + 7) / 8, (height + 7) / 8);
    render<<<1, block>>>(image, width, height); // the first launch compiles the kernel
    check(cudaEventRecord(start));
    render<<<grid, block>>>(image, width, height);
    check(cudaGetLastError());
    check(cudaEventRecord(stop));
    check(cudaEventSynchronize(stop));

    png_image png = {nullptr, PNG_IMAGE_VERSION, unsigned(width), unsigned(height), PNG_FORMAT_RGB};
    if (!png_image_write_to_file(&png, path, 0, image, 0, nullptr)) {
        fprintf(stderr, "render: cannot write %s: %s\n", path, png.message);
        return 1;
    }
    float milliseconds;
    cudaDeviceProp device;
    check(cudaEventElapsedTime(&milliseconds, start, stop));
    check(cudaGetDeviceProperties(&device, 0));
    printf("%s: %d x %d pixels in %.0f ms on %s\n", path, width, height, milliseconds, device.name);
}

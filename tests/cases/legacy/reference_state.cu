// flags: -arch=sm_30
// A texture reference's fields count at the launch, not at the binding; binding at an offset; and
// symbols named by strings of every kind. The output is an H100's, through Anywarp's runtime.
#include <stdio.h>

#define CHECK(...)                                                                                 \
    if (int status = (__VA_ARGS__)) printf("line %d: status %d\n", __LINE__, status)

texture<float, 1> line, unused;
texture<float, 2> plane;
texture<int, 2> integers;

static __device__ int hidden = 1;
namespace outer {
namespace inner {
__constant__ int deep = 2;
}
} // namespace outer

__global__ void sample(float *out) { *out = tex2D(plane, 1.0f, 0.5f); }
__global__ void fetch(float *out, int index) {
    *out = tex1Dfetch(line, index) + 0 * (hidden++ + outer::inner::deep);
}

static void print(const char *label, const float *out) {
    float value = -1;
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost));
    printf("%s: %g\n", label, value);
}

static void show(const char *label, cudaError_t status) {
    printf("%s: %s\n", label, cudaGetErrorName(status));
    cudaGetLastError();
}

int main() {
    int value = 0;
    const char *name = "outer::inner::deep";
    CHECK(cudaMemcpyFromSymbol(&value, "hidden", sizeof value));
    printf("a static variable: %d\n", value);
    CHECK(cudaMemcpyFromSymbol(&value, name, sizeof value));
    printf("a name held in a pointer: %d\n", value);
    show("an unknown name", cudaMemcpyFromSymbol(&value, "outer::inner", sizeof value));

    float values[4] = {10, 20, 30, 40}, *memory, *out;
    CHECK(cudaMalloc(&out, sizeof(float)));
    CHECK(cudaMalloc(&memory, sizeof values));
    CHECK(cudaMemcpy(memory, values, sizeof values, cudaMemcpyHostToDevice));
    cudaArray *array, *of_integers;
    CHECK(cudaMallocArray(&array, &plane.channelDesc, 4, 1));
    CHECK(cudaMemcpyToArray(array, 0, 0, values, sizeof values, cudaMemcpyHostToDevice));

    CHECK(cudaBindTextureToArray(plane, array));
    sample<<<1, 1>>>(out);
    print("as bound", out);
    plane.filterMode = cudaFilterModeLinear;
    sample<<<1, 1>>>(out);
    print("filtered", out);
    const textureReference *found;
    CHECK(cudaGetTextureReference(&found, "plane"));
    const_cast<textureReference *>(found)->normalized = 1;
    sample<<<1, 1>>>(out);
    print("normalized", out);

    size_t offset = 0, again = 0;
    show("unaligned, with no offset to return", cudaBindTexture(NULL, line, memory + 1));
    CHECK(cudaBindTexture(&offset, line, memory + 1));
    CHECK(cudaGetTextureAlignmentOffset(&again, &line));
    printf("offset: %zu %zu\n", offset, again);
    fetch<<<1, 1>>>(out, 2 + offset / sizeof(float));
    print("third from there", out);
    show("unbinding", cudaUnbindTexture(line));
    show("the offset after that", cudaGetTextureAlignmentOffset(&again, &line));
    show("a texture that no kernel reads", cudaBindTexture(NULL, unused, memory));

    CHECK(cudaMallocArray(&of_integers, &integers.channelDesc, 4, 1));
    integers.filterMode = cudaFilterModeLinear;
    show("filtered integers", cudaBindTextureToArray(integers, of_integers));
    textureReference stray = plane;
    show("a copy of a reference", cudaBindTextureToArray(&stray, array, &stray.channelDesc));
    show("a launch with no configuration", cudaLaunch(sample));
}

// 1D, 2D and 3D copies and fills, on pitched memory and arrays. No output depends on the pitch
// chosen.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

static void check(int status, const char *call) {
    if (status == 0) return;
    printf("%s failed with status %d\n", call, status);
    exit(1);
}
#define CHECK(...) check(int(__VA_ARGS__), #__VA_ARGS__)

static void show(const char *label, cudaError_t e) {
    printf("%s: %s\n", label, cudaGetErrorName(e));
}

template <class T> static unsigned long long fnv(const std::vector<T> &v) {
    const unsigned char *bytes = reinterpret_cast<const unsigned char *>(v.data());
    unsigned long long h = 14695981039346656037ull;
    for (size_t i = 0; i < v.size() * sizeof(T); i++) h = (h ^ bytes[i]) * 1099511628211ull;
    return h;
}

static uint32_t random32() {
    static uint64_t state = 2328;
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    return uint32_t(state >> 32);
}

template <class T> static T *toDevice(const std::vector<T> &v) {
    T *p;
    CHECK(cudaMalloc(&p, v.size() * sizeof(T)));
    CHECK(cudaMemcpy(p, v.data(), v.size() * sizeof(T), cudaMemcpyHostToDevice));
    return p;
}

template <class T> static std::vector<T> toHost(const T *p, size_t n) {
    std::vector<T> v(n);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(v.data(), p, n * sizeof(T), cudaMemcpyDeviceToHost));
    return v;
}

using Bytes = std::vector<unsigned char>;

static Bytes randomBytes(size_t n) {
    Bytes v(n);
    for (auto &b : v) b = random32();
    return v;
}

__global__ void addCoordinates(cudaPitchedPtr p, int height) {
    char *row = static_cast<char *>(p.ptr) + (blockIdx.y * height + blockIdx.x) * p.pitch;
    row[threadIdx.x] += threadIdx.x + 3 * blockIdx.x + 5 * blockIdx.y;
}

int main() {
    const int w = 52, h = 11, d = 6;
    Bytes source = randomBytes(w * h * d), back(w * h * d);
    unsigned char *line = toDevice(source);
    CHECK(cudaMemset(line + 3, 0x1a5, 101)); // only the low byte counts
    CHECK(cudaMemcpy(line + 1001, line + 1, 333, cudaMemcpyDeviceToDevice));
    CHECK(cudaMemcpy(line + 2000, source.data() + 7, 99, cudaMemcpyDefault));
    printf("1D: %016llx\n", fnv(toHost(line, source.size())));
    show("empty copy", cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));

    unsigned char *plane;
    size_t pitch;
    CHECK(cudaMallocPitch(&plane, &pitch, w, h));
    printf("pitch covers the row and is aligned: %d\n", pitch >= w && pitch % 32 == 0);
    CHECK(cudaMemcpy2D(plane, pitch, source.data(), w + 5, w, h, cudaMemcpyHostToDevice));
    CHECK(cudaMemset2D(plane + 2 * pitch + 5, pitch, 0xee, 13, 4));
    CHECK(cudaMemcpy2D(plane + 8 * pitch, pitch, line, 17, 9, 3, cudaMemcpyDeviceToDevice));
    CHECK(cudaMemcpy2D(back.data(), w + 1, plane, pitch, w, h, cudaMemcpyDeviceToHost));
    printf("2D: %016llx\n", fnv(back));
    show("width above the pitch",
         cudaMemcpy2D(plane, pitch, source.data(), 10, 11, 2, cudaMemcpyHostToDevice));
    cudaGetLastError();

    cudaPitchedPtr volume;
    cudaExtent all = make_cudaExtent(w, h, d);
    CHECK(cudaMalloc3D(&volume, all));
    CHECK(cudaMemset3D(volume, 1, all));
    CHECK(cudaMemset3D(volume, 2, make_cudaExtent(10, 3, 2)));
    cudaMemcpy3DParms in = {};
    in.srcPtr = make_cudaPitchedPtr(source.data(), w, w, h);
    in.srcPos = make_cudaPos(3, 1, 2);
    in.dstPtr = volume;
    in.dstPos = make_cudaPos(20, 4, 1);
    in.extent = make_cudaExtent(25, 6, 4);
    in.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&in));
    addCoordinates<<<dim3(h, d), w>>>(volume, h);
    cudaMemcpy3DParms out = {};
    out.srcPtr = volume;
    out.dstPtr = make_cudaPitchedPtr(back.data(), w, w, h);
    out.extent = all;
    out.kind = cudaMemcpyDeviceToHost;
    CHECK(cudaMemcpy3D(&out));
    printf("3D: %016llx\n", fnv(back));

    // With an array on either side, the extent and the array's position count elements, not bytes.
    cudaArray_t array;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    CHECK(cudaMalloc3DArray(&array, &format, make_cudaExtent(w / 4, h, d)));
    in.srcPos = in.dstPos = make_cudaPos(0, 0, 0);
    in.dstPtr = out.srcPtr = {};
    in.dstArray = out.srcArray = array;
    in.extent = make_cudaExtent(w / 4, h, d);
    CHECK(cudaMemcpy3D(&in));
    out.srcPos = make_cudaPos(2, 1, 3);
    out.dstPos = make_cudaPos(0, 2, 1);
    out.extent = make_cudaExtent(7, 5, 3);
    CHECK(cudaMemcpy3D(&out));
    printf("3D array: %016llx\n", fnv(back));
    out.extent.depth = 4;
    show("past the array's end", cudaMemcpy3D(&out));

    CHECK(cudaMallocArray(&array, &format, w / 4, h));
    CHECK(cudaMemcpy2DToArray(array, 0, 0, source.data(), w, w, h, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy2DToArray(array, 12, 2, plane, pitch, 16, 5, cudaMemcpyDeviceToDevice));
    CHECK(cudaMemcpy2DFromArray(back.data(), 40, array, 4, 1, 36, 9, cudaMemcpyDeviceToHost));
    unsigned flags;
    CHECK(cudaArrayGetInfo(&format, &all, &flags, array));
    printf("2D array: %016llx, extent %zux%zux%zu, bits %d,%d\n", fnv(back), all.width, all.height,
           all.depth, format.x, format.y);
}

// Surfaces: boundary modes at every access size, layers and cubemaps, formatted stores, reductions
// and queries. An H100 prints the same without the queries, which its driver refuses to load; their
// lines follow the PTX manual.
#include <cstdio>
#include <cstring>
#include <vector>

const int WIDTH = 6, HEIGHT = 6;

struct Surface {
    cudaResourceDesc resource = {};
    cudaSurfaceObject_t object = 0;
    std::vector<unsigned char> bytes;
    cudaMemcpy3DParms copy = {};
    int texel_bytes;

    Surface(cudaChannelFormatDesc format, int height, int depth, unsigned flags = 0)
        : texel_bytes((format.x + format.y + format.z + format.w) / 8) {
        cudaMalloc3DArray(&resource.res.array.array, &format, make_cudaExtent(WIDTH, height, depth),
                          flags | cudaArraySurfaceLoadStore);
        cudaCreateSurfaceObject(&object, &resource);
        copy.extent = make_cudaExtent(WIDTH, height ? height : 1, depth ? depth : 1);
        bytes.resize(WIDTH * copy.extent.height * copy.extent.depth * texel_bytes);
        for (size_t i = 0; i < bytes.size(); i++) bytes[i] = (unsigned char)(i % 251 + 1);
        cudaMemcpy3DParms in = copy;
        in.srcPtr =
            make_cudaPitchedPtr(bytes.data(), WIDTH * texel_bytes, WIDTH, copy.extent.height);
        in.dstArray = resource.res.array.array;
        in.kind = cudaMemcpyHostToDevice;
        cudaMemcpy3D(&in);
        copy.srcArray = in.dstArray;
        copy.dstPtr = in.srcPtr;
        copy.kind = cudaMemcpyDeviceToHost;
    }

    // Prints the texels that have changed.
    void show(const char *label) {
        std::vector<unsigned char> before = bytes;
        printf("%s: %s", label, cudaGetErrorName(cudaMemcpy3D(&copy)));
        for (size_t at = 0; at < bytes.size(); at += texel_bytes) {
            if (!memcmp(&before[at], &bytes[at], texel_bytes)) continue;
            printf(" %zu=", at / texel_bytes);
            for (int i = 0; i < texel_bytes; i++) printf("%02x", bytes[at + i]);
        }
        printf("\n");
    }
};

template <class T> __global__ void read_row(cudaSurfaceObject_t s, int row_bytes) {
    int last = row_bytes / sizeof(T) * sizeof(T);
    printf("%d-byte reads:", int(sizeof(T)));
    for (int x = -1; x < 4; x++) {
        int at = x <= 0 ? x * int(sizeof(T)) : last + (x - 2) * int(sizeof(T));
        T clamped = surf2Dread<T>(s, at, 1, cudaBoundaryModeClamp);
        T zeroed = surf2Dread<T>(s, at, 1, cudaBoundaryModeZero);
        printf(" %d/%d", *(unsigned char *)&clamped, *(unsigned char *)&zeroed);
    }
    printf("\n");
}

__global__ void layers(cudaSurfaceObject_t lines, cudaSurfaceObject_t planes,
                       cudaSurfaceObject_t volume) {
    for (int layer = -1; layer < 5; layer++) {
        printf("layer %d:", layer);
        for (int mode = cudaBoundaryModeZero; mode <= cudaBoundaryModeClamp; mode++)
            printf(" %d %d %d",
                   surf1DLayeredread<unsigned char>(lines, 1, layer, cudaSurfaceBoundaryMode(mode)),
                   surf2DLayeredread<unsigned char>(planes, 1, 2, layer,
                                                    cudaSurfaceBoundaryMode(mode)),
                   surf3Dread<unsigned char>(volume, 1, 2, layer, cudaSurfaceBoundaryMode(mode)));
        printf("\n");
    }
    surf1DLayeredwrite((unsigned char)0, lines, 9, 1, cudaBoundaryModeClamp);
    surf2DLayeredwrite((unsigned char)0, planes, -3, 9, 2, cudaBoundaryModeClamp);
    surf3Dwrite((unsigned char)0, volume, 2, -1, 7, cudaBoundaryModeClamp);
}

__global__ void cubes(cudaSurfaceObject_t one, cudaSurfaceObject_t two) {
    surfCubemapwrite(surfCubemapLayeredread<int>(two, 0, 0, 7), one, 4, 2, 5);
    surfCubemapLayeredwrite(surfCubemapread<int>(one, 0, 0, 1), two, 8, 0, 11);
}

__global__ void formatted(cudaSurfaceObject_t s, int4 a, int4 b) {
    int4 v = threadIdx.x ? b : a;
    asm volatile("sust.p.2d.v4.b32.trap [%0, {%1, %2}], {%3, %4, %5, %6};"
                 :
                 : "l"(s), "r"(threadIdx.x), "r"(0), "r"(v.x), "r"(v.y), "r"(v.z), "r"(v.w));
}

#define REDUCE(form, x, value)                                                                     \
    asm volatile("sured." form " [%0, {%1, %2}], %3;" : : "l"(s), "r"(x), "r"(0), "r"(value))

__global__ void reduce(cudaSurfaceObject_t s) {
    int lane = threadIdx.x;
    REDUCE("b.add.2d.u32.trap", 0, lane);
    REDUCE("b.min.2d.s32.trap", 4, lane - 5);
    REDUCE("b.or.2d.b32.trap", 8, 1 << lane % 9);
    REDUCE("p.min.2d.b32.trap", 3, lane - 5);
    REDUCE("b.add.2d.u32.zero", 400, 1);
    REDUCE("b.max.2d.u32.clamp", 400, lane << 26);
}

#define QUERY(what)                                                                                \
    ({                                                                                             \
        int result;                                                                                \
        asm("suq." what ".b32 %0, [%1];" : "=r"(result) : "l"(s));                                 \
        result;                                                                                    \
    })

__global__ void query(cudaSurfaceObject_t s) {
    printf("size %d %d %d, layers %d, type %x, order %x, layout %d\n", QUERY("width"),
           QUERY("height"), QUERY("depth"), QUERY("array_size"), QUERY("channel_data_type"),
           QUERY("channel_order"), QUERY("memory_layout"));
}

int main() {
    cudaChannelFormatDesc byte = cudaCreateChannelDesc<unsigned char>(),
                          word = cudaCreateChannelDesc<int>();
    Surface words(word, HEIGHT, 0);
    read_row<char><<<1, 1>>>(words.object, WIDTH * 4);
    read_row<short><<<1, 1>>>(words.object, WIDTH * 4);
    read_row<float><<<1, 1>>>(words.object, WIDTH * 4);
    read_row<long long><<<1, 1>>>(words.object, WIDTH * 4);
    words.show("unchanged");

    Surface lines(byte, 0, 3, cudaArrayLayered), planes(byte, HEIGHT, 3, cudaArrayLayered),
        volume(byte, HEIGHT, 3);
    layers<<<1, 1>>>(lines.object, planes.object, volume.object);
    lines.show("lines"), planes.show("planes"), volume.show("volume");

    Surface one(word, HEIGHT, 6, cudaArrayCubemap),
        two(word, HEIGHT, 12, cudaArrayCubemap | cudaArrayLayered);
    cubes<<<1, 1>>>(one.object, two.object);
    one.show("cubemap"), two.show("layered cubemap");

    for (cudaChannelFormatDesc format :
         {cudaCreateChannelDesc<uchar4>(), cudaCreateChannelDesc<char4>(),
          cudaCreateChannelDesc<short2>(), cudaCreateChannelDesc<float>(),
          cudaCreateChannelDescHalf4()}) {
        Surface s(format, HEIGHT, 0);
        if (format.f == cudaChannelFormatKindFloat) // 1, 2.5, 1/3, 2^127; and 0
            formatted<<<1, 2>>>(s.object, {0x3f800000, 0x40200000, 0x3eaaaaab, 0x7f000000}, {});
        else
            formatted<<<1, 2>>>(s.object, {5, -7, 300, 0x3eaaaaab},
                                {-70000, 0x3f801fff, 0x7f000000, -300});
        s.show("formatted");
    }
    for (cudaChannelFormatDesc format : {word, cudaCreateChannelDesc<unsigned>()}) {
        Surface s(format, HEIGHT, 0);
        reduce<<<1, 32>>>(s.object);
        s.show("reduced");
    }
    for (Surface *s : {&words, &lines, &planes, &volume, &one, &two}) query<<<1, 1>>>(s->object);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}

// Copies that wrap around an array's rows, between arrays, between mipmap levels and in batches;
// and the descriptions that arrays and objects give back.
#include <stdio.h>
#include <string.h>

#define CHECK(...)                                                                                 \
    if (int status = (__VA_ARGS__)) printf("line %d: status %d\n", __LINE__, status)

static void print(const char *label, const unsigned char *bytes, int count) {
    printf("%s:", label);
    for (int i = 0; i < count; i++) printf(" %d", bytes[i]);
    printf("\n");
}

static cudaArray_t zeroed(size_t width, size_t height) {
    static const char zeros[64] = {};
    cudaChannelFormatDesc channels = cudaCreateChannelDesc<uchar2>();
    cudaArray_t array;
    CHECK(cudaMallocArray(&array, &channels, width, height, cudaArraySurfaceLoadStore));
    CHECK(cudaMemcpyToArray(array, 0, 0, zeros, 2 * width * (height ? height : 1),
                            cudaMemcpyHostToDevice));
    return array;
}

static void print(const char *label, cudaArray_t array, int count) {
    unsigned char bytes[64];
    CHECK(cudaMemcpyFromArray(bytes, array, 0, 0, count, cudaMemcpyDeviceToHost));
    print(label, bytes, count);
}

static void descriptions(cudaArray_t array, void *memory) {
    cudaChannelFormatDesc channels;
    cudaExtent extent;
    unsigned flags;
    CHECK(cudaArrayGetInfo(&channels, &extent, &flags, array));
    printf("array: %d %d %d kind %d, %zux%zux%zu, flags %u\n", channels.x, channels.y, channels.z,
           channels.f, extent.width, extent.height, extent.depth, flags);

    cudaResourceDesc resource = {}, found;
    resource.res.array.array = array;
    cudaSurfaceObject_t surface;
    CHECK(cudaCreateSurfaceObject(&surface, &resource));
    CHECK(cudaGetSurfaceObjectResourceDesc(&found, surface));
    printf("surface: type %d, same array %d\n", found.resType, found.res.array.array == array);
    CHECK(cudaDestroySurfaceObject(surface));

    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D = {memory, cudaCreateChannelDesc<short4>(), 3, 2, 512};
    cudaTextureDesc sampling = {{cudaAddressModeBorder, cudaAddressModeMirror},
                                cudaFilterModeLinear,
                                cudaReadModeNormalizedFloat,
                                0,
                                {1, 2, 3, 4},
                                1};
    cudaTextureObject_t texture;
    CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));
    memset(&sampling, 0, sizeof sampling);
    CHECK(cudaGetTextureObjectResourceDesc(&found, texture));
    CHECK(cudaGetTextureObjectTextureDesc(&sampling, texture));
    auto &plane = found.res.pitch2D;
    printf("texture: type %d, same memory %d, w of %d bits, %zux%zu by %zu\n", found.resType,
           plane.devPtr == memory, plane.desc.w, plane.width, plane.height, plane.pitchInBytes);
    printf("  modes %d %d, filter %d, read %d, normalized %d\n", sampling.addressMode[0],
           sampling.addressMode[1], sampling.filterMode, sampling.readMode,
           sampling.normalizedCoords);
    CHECK(cudaDestroyTextureObject(texture));
}

int main() {
    unsigned char source[64], back[64], *memory;
    for (int i = 0; i < 64; i++) source[i] = i + 1;
    CHECK(cudaMalloc(&memory, 1024));
    CHECK(cudaMemcpy(memory, source, 64, cudaMemcpyHostToDevice));

    cudaArray_t wide = zeroed(4, 4), narrow = zeroed(3, 5), line = zeroed(8, 0);
    CHECK(cudaMemcpyToArray(wide, 6, 0, source, 22, cudaMemcpyHostToDevice));
    print("head, rows and tail", wide, 32);
    CHECK(cudaMemcpyArrayToArray(narrow, 2, 1, wide, 4, 0, 20));
    print("rows of another width", narrow, 30);
    CHECK(cudaMemcpy2DArrayToArray(narrow, 0, 0, wide, 2, 1, 4, 2));
    print("a rectangle", narrow, 30);
    CHECK(cudaMemcpyToArrayAsync(line, 4, 0, memory, 6, cudaMemcpyDeviceToDevice, 0));
    print("one dimension", line, 16);
    CHECK(cudaMemcpyFromArrayAsync(memory + 1, wide, 4, 1, 10, cudaMemcpyDefault, 0));
    CHECK(cudaMemcpy(back, memory, 12, cudaMemcpyDeviceToHost));
    print("to memory", back, 12);

    cudaChannelFormatDesc bytes = cudaCreateChannelDesc<unsigned char>();
    cudaMipmappedArray_t mipmap;
    cudaArray_t level;
    cudaExtent extent;
    CHECK(cudaMallocMipmappedArray(&mipmap, &bytes, make_cudaExtent(9, 4, 0), 3));
    CHECK(cudaGetMipmappedArrayLevel(&level, mipmap, 1));
    CHECK(cudaArrayGetInfo(NULL, &extent, NULL, level));
    printf("level 1 is %zux%zu\n", extent.width, extent.height);
    CHECK(cudaMemcpy2DToArray(level, 0, 0, source, 10, 4, 2, cudaMemcpyHostToDevice));
    print("level 1", level, 8);
    CHECK(cudaFreeMipmappedArray(mipmap));

    cudaMemcpy3DPeerParms peer = {};
    peer.srcArray = wide;
    peer.srcPos = make_cudaPos(1, 1, 0);
    peer.dstPtr = make_cudaPitchedPtr(memory, 6, 6, 2);
    peer.extent = make_cudaExtent(2, 2, 1);
    CHECK(cudaMemcpy3DPeer(&peer));
    CHECK(cudaMemcpy(back, memory, 12, cudaMemcpyDeviceToHost));
    print("as a peer", back, 12);

    cudaStream_t stream;
    CHECK(cudaStreamCreate(&stream));
    void *to[] = {memory, memory + 8};
    const void *from[] = {source + 40, source + 50};
    size_t sizes[] = {3, 2}, first = 0;
    cudaMemcpyAttributes attributes = {cudaMemcpySrcAccessOrderStream};
    CHECK(cudaMemcpyBatchAsync(to, from, sizes, 2, &attributes, &first, 1, stream));
    CHECK(cudaMemcpy(back, memory, 12, cudaMemcpyDeviceToHost));
    print("a batch", back, 12);

    descriptions(wide, memory);
}

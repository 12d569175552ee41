// The status of calls with empty, null or mismatched arguments, which the manual mostly leaves
// open.
#include <stdio.h>
#include <string.h>

#define SHOW(...) printf("%s: %s\n", #__VA_ARGS__, cudaGetErrorName(__VA_ARGS__))

const cudaMemcpyKind H2H = cudaMemcpyHostToHost, H2D = cudaMemcpyHostToDevice,
                     D2H = cudaMemcpyDeviceToHost, D2D = cudaMemcpyDeviceToDevice,
                     ANY = cudaMemcpyDefault, BAD = (cudaMemcpyKind)7;

__device__ int variable[4];
__global__ void kernel(int *p, char, double) { *p = variable[0]; }
static void ordinary() {}
static char host[4096], other[4096];
static char *device;

static void allocations() {
    void *p = host;
    size_t pitch = 1;
    SHOW(cudaMallocHost(&p, 0));
    printf("  null: %d\n", !p);
    p = host;
    SHOW(cudaMallocManaged(&p, 0));
    printf("  null: %d\n", !p);
    p = host;
    SHOW(cudaMallocAsync(&p, 0, 0));
    printf("  null: %d\n", !p);
    p = host;
    SHOW(cudaMallocPitch(&p, &pitch, 0, 4));
    printf("  null: %d, pitch %zu\n", !p, pitch);
    SHOW(cudaMallocPitch(&p, NULL, 4, 4));
    SHOW(cudaHostAlloc(&p, 16, 0x80));
    SHOW(cudaFreeHost(NULL));
    SHOW(cudaFreeHost(host));
    SHOW(cudaHostRegister(NULL, 16, 0));
    SHOW(cudaHostRegister(host, 0, 0));
    SHOW(cudaHostGetDevicePointer(&p, host, 0));
    SHOW(cudaMallocHost(&p, 16));
    SHOW(cudaFree(p));
    cudaPointerAttributes a;
    SHOW(cudaPointerGetAttributes(&a, host));
    printf("  type %d, device %d, host pointer kept: %d\n", a.type, a.device,
           a.hostPointer == host);
    SHOW(cudaPointerGetAttributes(NULL, host));
    SHOW(cudaMemGetInfo(NULL, &pitch));
}

static void copies() {
    SHOW(cudaMemcpy(device, host, 0, BAD));
    SHOW(cudaMemcpy(other, host, 16, H2H));
    SHOW(cudaMemcpy(other, host, 16, ANY));
    SHOW(cudaMemcpy(device, NULL, 16, H2D));
    SHOW(cudaMemcpy(NULL, device, 16, D2H));
    SHOW(cudaMemcpy(host, device, 16, H2D));
    SHOW(cudaMemcpy(device, host, 16, D2H));
    SHOW(cudaMemcpy(device + 4000, host, 4096, H2D));
    SHOW(cudaMemcpy2D(device, 8, host, 8, 16, 1, H2D));
    SHOW(cudaMemcpy2D(device, 0, host, 0, 16, 1, H2D));
    SHOW(cudaMemcpy2D(device, 8, host, 16, 16, 2, H2D));
    SHOW(cudaMemcpy2D(device, 8, host, 8, 16, 0, H2D));
    SHOW(cudaMemcpy2D(device, 16, host, 16, 16, 2, BAD));
    SHOW(cudaMemcpy2D(other, 17, host, 19, 16, 2, H2H));
    SHOW(cudaMemcpy2D(device, 1024, host, 16, 16, 8, H2D));
    SHOW(cudaMemcpy2DAsync(device + 1, 17, device + 2001, 19, 16, 3, D2D));
    SHOW(cudaMemset(device, 0, 0));
    SHOW(cudaMemset(NULL, 0, 0));
    SHOW(cudaMemset(device, 0, 1 << 30));
    SHOW(cudaMemset2D(device, 8, 0, 16, 1));
    SHOW(cudaMemset2D(device, 8, 0, 16, 2));
    SHOW(cudaMemset3D(make_cudaPitchedPtr(device, 16, 16, 2), 0, make_cudaExtent(16, 3, 2)));
    SHOW(cudaMemset3D(make_cudaPitchedPtr(device, 16, 16, 2), 0, make_cudaExtent(16, 3, 1)));
    SHOW(cudaMemcpyPeer(device, 0, device + 64, 0, 16));
    SHOW(cudaMemcpyPeer(device, 99, device + 64, 0, 16));

    cudaMemcpy3DParms p = {};
    SHOW(cudaMemcpy3D(NULL));
    SHOW(cudaMemcpy3D(&p));
    p.srcPtr = make_cudaPitchedPtr(host, 16, 16, 2);
    p.dstPtr = make_cudaPitchedPtr(device, 16, 16, 2);
    p.kind = H2D;
    const cudaExtent extents[] = {{16, 2, 0}, {16, 2, 2}, {17, 1, 1},
                                  {17, 2, 1}, {16, 3, 1}, {16, 3, 2}};
    for (cudaExtent extent : extents) {
        p.extent = extent;
        printf("%zux%zux%zu ", extent.width, extent.height, extent.depth);
        SHOW(cudaMemcpy3D(&p));
    }

    size_t size;
    void *address;
    SHOW(cudaMemcpyToSymbol(variable, host, 0, 100));
    SHOW(cudaMemcpyToSymbol(host, host, 0));
    SHOW(cudaMemcpyToSymbol(variable, host, 4, 0, H2H));
    SHOW(cudaMemcpyToSymbol(variable, device, 4, 0, ANY));
    SHOW(cudaMemcpyToSymbol((const void *)device, host, 4));
    SHOW(cudaMemcpyFromSymbol(host, variable, 4, 0, H2D));
    SHOW(cudaMemcpyFromSymbol(host, variable, 4, (size_t)-2));
    SHOW(cudaGetSymbolAddress(&address, (const void *)NULL));
    SHOW(cudaGetSymbolAddress(&address, variable[1]));
    SHOW(cudaGetSymbolSize(&size, (const void *)kernel));
}

static cudaError_t allocate(int x, int y, int z, int w, cudaChannelFormatKind kind) {
    cudaChannelFormatDesc channels = cudaCreateChannelDesc(x, y, z, w, kind);
    cudaArray_t array;
    return cudaMallocArray(&array, &channels, 8, 8);
}

static void arrays() {
    SHOW(allocate(8, 8, 8, 0, cudaChannelFormatKindUnsigned));
    SHOW(allocate(8, 16, 0, 0, cudaChannelFormatKindUnsigned));
    SHOW(allocate(8, 0, 8, 0, cudaChannelFormatKindUnsigned));
    SHOW(allocate(8, 0, 0, 0, cudaChannelFormatKindFloat));
    SHOW(allocate(16, 16, 0, 0, cudaChannelFormatKindFloat));
    SHOW(allocate(64, 0, 0, 0, cudaChannelFormatKindFloat));
    SHOW(allocate(0, 0, 0, 0, cudaChannelFormatKindNone));
    cudaChannelFormatDesc ints = cudaCreateChannelDesc<int>();
    cudaArray_t array;
    SHOW(cudaMallocArray(&array, &ints, 0, 4));
    SHOW(cudaMallocArray(&array, NULL, 4, 4));
    SHOW(cudaMallocArray(&array, &ints, 4, 4, cudaArrayLayered));
    SHOW(cudaMalloc3DArray(&array, &ints, make_cudaExtent(4, 0, 4)));
    SHOW(cudaMalloc3DArray(&array, &ints, make_cudaExtent(4, 4, 5), cudaArrayCubemap));
    SHOW(cudaFreeArray(NULL));
    SHOW(cudaFreeMipmappedArray(NULL));
    SHOW(cudaMallocArray(&array, &ints, 4, 4));
    SHOW(cudaMemcpyToArray(array, 0, 0, host, 68, H2D));
    SHOW(cudaMemcpyToArray(array, 0, 0, host, 16, D2H));
    SHOW(cudaMemcpyToArray(array, 0, 0, host, 16, H2H));
    SHOW(cudaMemcpy2DToArray(array, 0, 0, host, 8, 16, 2, H2D));
    SHOW(cudaMemcpy2DToArray(array, 4, 0, host, 16, 16, 2, H2D));
    SHOW(cudaMemcpy2DToArray(array, 0, 0, host, 16, 16, 2, ANY));
    SHOW(cudaMemcpy2DFromArray(host, 16, array, 0, 0, 16, 2, H2D));
    SHOW(cudaMemcpy2DArrayToArray(array, 0, 0, array, 0, 2, 16, 1, H2D));
}

enum Source { linear, array };

static cudaError_t sample(Source source, cudaChannelFormatDesc channels, bool normalize,
                          bool filter) {
    cudaResourceDesc resource = {};
    if (source == linear) {
        resource.resType = cudaResourceTypeLinear;
        resource.res.linear = {device, channels, 64};
    } else {
        cudaMallocArray(&resource.res.array.array, &channels, 4, 4);
    }
    cudaTextureDesc sampling = {}, back;
    sampling.readMode = normalize ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
    sampling.filterMode = filter ? cudaFilterModeLinear : cudaFilterModePoint;
    cudaTextureObject_t texture;
    cudaError_t status = cudaCreateTextureObject(&texture, &resource, &sampling, NULL);
    if (!status && !(status = cudaGetTextureObjectTextureDesc(&back, texture)))
        printf("read mode %d, ", back.readMode);
    return status;
}

static void textures() {
    SHOW(sample(array, cudaCreateChannelDesc<float>(), false, true));
    SHOW(sample(array, cudaCreateChannelDesc<float>(), true, false));
    SHOW(sample(array, cudaCreateChannelDescHalf(), true, true));
    SHOW(sample(array, cudaCreateChannelDesc<short2>(), true, true));
    SHOW(sample(array, cudaCreateChannelDesc<short2>(), false, false));
    SHOW(sample(array, cudaCreateChannelDesc<int>(), true, true));
    SHOW(sample(linear, cudaCreateChannelDesc<int>(), false, true));
    SHOW(sample(linear, cudaCreateChannelDesc<float>(), false, true));
    SHOW(sample(linear, cudaCreateChannelDesc<float3>(), false, false));
    SHOW(cudaDestroyTextureObject(0));
    SHOW(cudaDestroySurfaceObject(0));
}

static void kernels() {
    cudaFuncAttributes attributes;
    int blocks;
    size_t offset, size;
    SHOW(cudaLaunchKernel((const void *)ordinary, 1, 1, NULL, 0, 0));
    SHOW(cudaLaunchKernel((const void *)NULL, 1, 1, NULL, 0, 0));
    SHOW(cudaLaunchKernel(kernel, 1, 1, NULL));
    SHOW(cudaFuncGetAttributes(&attributes, ordinary));
    SHOW(cudaFuncGetAttributes(NULL, kernel));
    SHOW(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
    SHOW(cudaFuncSetAttribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout, 101));
    SHOW(cudaFuncSetAttribute(kernel, (cudaFuncAttribute)0, 1));
    SHOW(cudaFuncSetCacheConfig(kernel, cudaFuncCachePreferL1));
    SHOW(cudaFuncGetParamInfo((const void *)kernel, 2, &offset, &size));
    printf("  offset %zu, size %zu\n", offset, size);
    SHOW(cudaFuncGetParamInfo((const void *)kernel, 3, &offset, &size));
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, 0, 0));
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, 2048, 0));
    printf("  blocks %d\n", blocks);
}

static void devices() {
    int value;
    unsigned flags;
    size_t limit;
    cudaDeviceProp properties;
    SHOW(cudaGetDevice(NULL));
    SHOW(cudaGetDeviceCount(NULL));
    SHOW(cudaSetDevice(-1));
    SHOW(cudaGetDeviceProperties(&properties, 99));
    SHOW(cudaGetDeviceProperties(NULL, 0));
    SHOW(cudaDeviceGetAttribute(&value, (cudaDeviceAttr)9999, 0));
    SHOW(cudaDeviceCanAccessPeer(&value, 0, 0));
    printf("  can: %d\n", value);
    SHOW(cudaDeviceEnablePeerAccess(0, 0));
    SHOW(cudaDeviceEnablePeerAccess(99, 0));
    SHOW(cudaDeviceDisablePeerAccess(0));
    SHOW(cudaDeviceGetLimit(&limit, (cudaLimit)99));
    SHOW(cudaGetDeviceFlags(&flags));
    printf("  flags %#x\n", flags);
    SHOW(cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield));
    SHOW(cudaSetDeviceFlags(0x100));
    SHOW(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync | cudaDeviceMapHost));
    SHOW(cudaGetDeviceFlags(&flags));
    printf("  flags %#x\n", flags);
    SHOW(cudaStreamDestroy(NULL));
    SHOW(cudaStreamDestroy(cudaStreamPerThread));
    SHOW(cudaStreamCreate(NULL));
    SHOW(cudaEventDestroy(NULL));
    SHOW(cudaEventRecord(NULL));
    SHOW(cudaEventQuery(NULL));
    SHOW(cudaStreamWaitEvent(NULL, NULL));
    SHOW(cudaLaunchHostFunc(NULL, NULL, NULL));
    SHOW(cudaGraphDestroy(NULL));
    SHOW(cudaGraphLaunch(NULL, NULL));
}

int main() {
    setvbuf(stdout, NULL, _IOLBF, 0);
    SHOW(cudaMalloc(&device, 4096));
    allocations();
    copies();
    arrays();
    textures();
    devices();
    kernels();
    SHOW(cudaDeviceSynchronize());
}

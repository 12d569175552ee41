// flags: -arch=sm_60 -std=c++11 -G
// Less common forms of the texture and surface functions, unoptimised. The expected output was
// worked out from the texels, and not recorded on a GPU.
#include <cstdio>

texture<uchar2, 2> bytes;
texture<uchar2, 2, cudaReadModeNormalizedFloat> units;
texture<short, cudaTextureType2D> unbound;
surface<void, cudaSurfaceType2D> canvas;

__device__ int second(texture<uchar2, 2> from, int x) { return tex2D(from, x, 0).y; }

__global__ void paint() { surf2Dwrite(make_uchar2(255, 51), canvas, 2, 1); }

__global__ void look(cudaTextureObject_t object) {
    uchar4 four = tex2Dgather(bytes, 1, 1, 1);
    printf("gather: %d %d %d %d\n", four.x, four.y, four.z, four.w);
    float2 unit = tex2D(units, 1, 1);
    printf("normalised: %.2f %.2f\n", unit.x, unit.y);
    printf("as an argument: %d\n", second(bytes, 1));
    printf("unbound: %d, null: %d\n", tex2D(unbound, 0, 0), tex2D<int>(0, 0, 0));
    printf("surface: %04x\n", surf2Dread<unsigned short>(canvas, 0, 1));

    bool resident = false;
    uchar2 texel;
    tex2D(&texel, object, 0, 1, &resident);
    printf("through a pointer: %d %d, resident: %d\n", texel.x, texel.y, resident);
    printf("one channel: %d\n", tex2DLod<uchar1>(object, 1, 0, 3).x);
}

int main() {
    const uchar2 texels[] = {{1, 2}, {3, 4}, {5, 6}, {7, 8}};
    cudaResourceDesc resource = {};
    cudaArray_t &array = resource.res.array.array;
    cudaMallocArray(&array, &bytes.channelDesc, 2, 2,
                    cudaArraySurfaceLoadStore | cudaArrayTextureGather);
    cudaMemcpy2DToArray(array, 0, 0, texels, 4, 4, 2, cudaMemcpyHostToDevice);
    cudaBindTextureToArray(bytes, array);
    cudaBindTextureToArray(units, array);
    cudaBindSurfaceToArray(canvas, array);
    cudaTextureDesc sampling = {};
    cudaTextureObject_t object;
    cudaCreateTextureObject(&object, &resource, &sampling, NULL);
    paint<<<1, 1>>>();
    look<<<1, 1>>>(object);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}

#include "runtime/properties.h"

#include <string.h>

#include "base/arena.h"

typedef struct cudaDeviceProp Properties;

// An int, a size_t, or an array of ints whose attributes are numbered in a row.
typedef struct Field {
    unsigned short offset;
    unsigned char size, element_size, attribute;
} Field;

#define FIELD(name, attribute)                                                                     \
    {offsetof(Properties, name), sizeof((Properties *)0)->name,                                    \
     __alignof__(((Properties *)0)->name), attribute}

// In the order of CUDA 12's struct, whose layout follows from it. Those it lacks come last, and
// fall in its reserved space.
static const Field fields[] = {
    FIELD(sharedMemPerBlock, cudaDevAttrMaxSharedMemoryPerBlock),
    FIELD(regsPerBlock, cudaDevAttrMaxRegistersPerBlock),
    FIELD(warpSize, cudaDevAttrWarpSize),
    FIELD(memPitch, cudaDevAttrMaxPitch),
    FIELD(maxThreadsPerBlock, cudaDevAttrMaxThreadsPerBlock),
    FIELD(maxThreadsDim, cudaDevAttrMaxBlockDimX),
    FIELD(maxGridSize, cudaDevAttrMaxGridDimX),
    FIELD(clockRate, cudaDevAttrClockRate),
    FIELD(totalConstMem, cudaDevAttrTotalConstantMemory),
    FIELD(major, cudaDevAttrComputeCapabilityMajor),
    FIELD(minor, cudaDevAttrComputeCapabilityMinor),
    FIELD(textureAlignment, cudaDevAttrTextureAlignment),
    FIELD(texturePitchAlignment, cudaDevAttrTexturePitchAlignment),
    FIELD(deviceOverlap, cudaDevAttrGpuOverlap),
    FIELD(multiProcessorCount, cudaDevAttrMultiProcessorCount),
    FIELD(kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout),
    FIELD(integrated, cudaDevAttrIntegrated),
    FIELD(canMapHostMemory, cudaDevAttrCanMapHostMemory),
    FIELD(computeMode, cudaDevAttrComputeMode),
    FIELD(maxTexture1D, cudaDevAttrMaxTexture1DWidth),
    FIELD(maxTexture1DMipmap, cudaDevAttrMaxTexture1DMipmappedWidth),
    FIELD(maxTexture1DLinear, cudaDevAttrMaxTexture1DLinearWidth),
    FIELD(maxTexture2D, cudaDevAttrMaxTexture2DWidth),
    FIELD(maxTexture2DMipmap, cudaDevAttrMaxTexture2DMipmappedWidth),
    FIELD(maxTexture2DLinear, cudaDevAttrMaxTexture2DLinearWidth),
    FIELD(maxTexture2DGather, cudaDevAttrMaxTexture2DGatherWidth),
    FIELD(maxTexture3D, cudaDevAttrMaxTexture3DWidth),
    FIELD(maxTexture3DAlt, cudaDevAttrMaxTexture3DWidthAlt),
    FIELD(maxTextureCubemap, cudaDevAttrMaxTextureCubemapWidth),
    FIELD(maxTexture1DLayered, cudaDevAttrMaxTexture1DLayeredWidth),
    FIELD(maxTexture2DLayered, cudaDevAttrMaxTexture2DLayeredWidth),
    FIELD(maxTextureCubemapLayered, cudaDevAttrMaxTextureCubemapLayeredWidth),
    FIELD(maxSurface1D, cudaDevAttrMaxSurface1DWidth),
    FIELD(maxSurface2D, cudaDevAttrMaxSurface2DWidth),
    FIELD(maxSurface3D, cudaDevAttrMaxSurface3DWidth),
    FIELD(maxSurface1DLayered, cudaDevAttrMaxSurface1DLayeredWidth),
    FIELD(maxSurface2DLayered, cudaDevAttrMaxSurface2DLayeredWidth),
    FIELD(maxSurfaceCubemap, cudaDevAttrMaxSurfaceCubemapWidth),
    FIELD(maxSurfaceCubemapLayered, cudaDevAttrMaxSurfaceCubemapLayeredWidth),
    FIELD(surfaceAlignment, cudaDevAttrSurfaceAlignment),
    FIELD(concurrentKernels, cudaDevAttrConcurrentKernels),
    FIELD(ECCEnabled, cudaDevAttrEccEnabled),
    FIELD(pciBusID, cudaDevAttrPciBusId),
    FIELD(pciDeviceID, cudaDevAttrPciDeviceId),
    FIELD(pciDomainID, cudaDevAttrPciDomainId),
    FIELD(tccDriver, cudaDevAttrTccDriver),
    FIELD(asyncEngineCount, cudaDevAttrAsyncEngineCount),
    FIELD(unifiedAddressing, cudaDevAttrUnifiedAddressing),
    FIELD(memoryClockRate, cudaDevAttrMemoryClockRate),
    FIELD(memoryBusWidth, cudaDevAttrGlobalMemoryBusWidth),
    FIELD(l2CacheSize, cudaDevAttrL2CacheSize),
    FIELD(persistingL2CacheMaxSize, cudaDevAttrMaxPersistingL2CacheSize),
    FIELD(maxThreadsPerMultiProcessor, cudaDevAttrMaxThreadsPerMultiProcessor),
    FIELD(streamPrioritiesSupported, cudaDevAttrStreamPrioritiesSupported),
    FIELD(globalL1CacheSupported, cudaDevAttrGlobalL1CacheSupported),
    FIELD(localL1CacheSupported, cudaDevAttrLocalL1CacheSupported),
    FIELD(sharedMemPerMultiprocessor, cudaDevAttrMaxSharedMemoryPerMultiprocessor),
    FIELD(regsPerMultiprocessor, cudaDevAttrMaxRegistersPerMultiprocessor),
    FIELD(managedMemory, cudaDevAttrManagedMemory),
    FIELD(isMultiGpuBoard, cudaDevAttrIsMultiGpuBoard),
    FIELD(multiGpuBoardGroupID, cudaDevAttrMultiGpuBoardGroupID),
    FIELD(hostNativeAtomicSupported, cudaDevAttrHostNativeAtomicSupported),
    FIELD(singleToDoublePrecisionPerfRatio, cudaDevAttrSingleToDoublePrecisionPerfRatio),
    FIELD(pageableMemoryAccess, cudaDevAttrPageableMemoryAccess),
    FIELD(concurrentManagedAccess, cudaDevAttrConcurrentManagedAccess),
    FIELD(computePreemptionSupported, cudaDevAttrComputePreemptionSupported),
    FIELD(canUseHostPointerForRegisteredMem, cudaDevAttrCanUseHostPointerForRegisteredMem),
    FIELD(cooperativeLaunch, cudaDevAttrCooperativeLaunch),
    FIELD(cooperativeMultiDeviceLaunch, cudaDevAttrCooperativeMultiDeviceLaunch),
    FIELD(sharedMemPerBlockOptin, cudaDevAttrMaxSharedMemoryPerBlockOptin),
    FIELD(pageableMemoryAccessUsesHostPageTables,
          cudaDevAttrPageableMemoryAccessUsesHostPageTables),
    FIELD(directManagedMemAccessFromHost, cudaDevAttrDirectManagedMemAccessFromHost),
    FIELD(maxBlocksPerMultiProcessor, cudaDevAttrMaxBlocksPerMultiprocessor),
    FIELD(accessPolicyMaxWindowSize, cudaDevAttrMaxAccessPolicyWindowSize),
    FIELD(reservedSharedMemPerBlock, cudaDevAttrReservedSharedMemoryPerBlock),
    FIELD(hostRegisterSupported, cudaDevAttrHostRegisterSupported),
    FIELD(sparseCudaArraySupported, cudaDevAttrSparseCudaArraySupported),
    FIELD(hostRegisterReadOnlySupported, cudaDevAttrHostRegisterReadOnlySupported),
    FIELD(timelineSemaphoreInteropSupported, cudaDevAttrTimelineSemaphoreInteropSupported),
    FIELD(memoryPoolsSupported, cudaDevAttrMemoryPoolsSupported),
    FIELD(gpuDirectRDMASupported, cudaDevAttrGPUDirectRDMASupported),
    FIELD(gpuDirectRDMAFlushWritesOptions, cudaDevAttrGPUDirectRDMAFlushWritesOptions),
    FIELD(gpuDirectRDMAWritesOrdering, cudaDevAttrGPUDirectRDMAWritesOrdering),
    FIELD(memoryPoolSupportedHandleTypes, cudaDevAttrMemoryPoolSupportedHandleTypes),
    FIELD(deferredMappingCudaArraySupported, cudaDevAttrDeferredMappingCudaArraySupported),
    FIELD(ipcEventSupported, cudaDevAttrIpcEventSupport),
    FIELD(clusterLaunch, cudaDevAttrClusterLaunch),
    FIELD(unifiedFunctionPointers, CU_DEVICE_ATTRIBUTE_UNIFIED_FUNCTION_POINTERS),
    FIELD(deviceNumaConfig, cudaDevAttrNumaConfig),
    FIELD(deviceNumaId, cudaDevAttrNumaId),
    FIELD(mpsEnabled, cudaDevAttrMpsEnabled),
    FIELD(hostNumaId, cudaDevAttrHostNumaId),
    FIELD(gpuPciDeviceID, cudaDevAttrGpuPciDeviceId),
    FIELD(gpuPciSubsystemID, cudaDevAttrGpuPciSubsystemId),
    FIELD(hostNumaMultinodeIpcSupported, cudaDevAttrHostNumaMultinodeIpcSupported),
    FIELD(maxTexture2DArray, cudaDevAttrMaxTexture2DLayeredWidth),
};

Status properties_get(Properties *properties, int device) {
    if (!properties) return cudaErrorInvalidValue;
    CUdevice handle;
    TRY(cuDeviceGet(&handle, device));
    memset(properties, 0, sizeof *properties);
    TRY(cuDeviceGetName(properties->name, sizeof properties->name, handle));
    TRY(cuDeviceTotalMem(&properties->totalGlobalMem, handle));
    TRY(cuDeviceGetUuid(&properties->uuid, handle));
    for (const Field *field = fields; field < fields + COUNT_OF(fields); field++) {
        char *place = (char *)properties + field->offset;
        for (int i = 0; i < field->size / field->element_size; i++) {
            int value; // stays zero where the driver is older than the attribute
            if (cuDeviceGetAttribute(&value, (CUdevice_attribute)(field->attribute + i), handle))
                continue;
            if (field->element_size == sizeof(size_t))
                *(size_t *)place = (unsigned)value;
            else
                ((int *)place)[i] = value;
        }
    }
    return cudaSuccess;
}

// Copies from our layout to CUDA 12's, or back.
static void rearrange(char *to, const char *from, bool to_cuda12) {
    size_t theirs = fields[0].offset;
    memcpy(to, from, theirs);
    for (const Field *field = fields; field < fields + COUNT_OF(fields); field++) {
        theirs = align_up(theirs, field->element_size);
        memcpy(to + (to_cuda12 ? theirs : field->offset),
               from + (to_cuda12 ? field->offset : theirs), field->size);
        theirs += field->size;
    }
}

Status properties_get_cuda12(void *properties, int device) {
    enum { CUDA12_SIZE = 1032 };
    if (!properties) return cudaErrorInvalidValue;
    Properties ours;
    TRY(properties_get(&ours, device));
    memset(properties, 0, CUDA12_SIZE);
    rearrange(properties, (const char *)&ours, true);
    return cudaSuccess;
}

Status properties_from_cuda12(Properties *properties, const void *cuda12) {
    if (!cuda12) return cudaErrorInvalidValue;
    rearrange((char *)properties, cuda12, false);
    return cudaSuccess;
}

static long long value_of(const Properties *properties, const Field *field) {
    const void *place = (const char *)properties + field->offset;
    return field->element_size == sizeof(size_t) ? (long long)*(const size_t *)place
                                                 : *(const int *)place;
}

static int score(const Properties *have, const Properties *wanted) {
    int points = (strncmp(have->name, wanted->name, sizeof have->name) == 0) +
                 (have->totalGlobalMem >= wanted->totalGlobalMem);
    for (const Field *field = fields; field < fields + COUNT_OF(fields); field++)
        points += value_of(wanted, field) <= 0 || value_of(have, field) >= value_of(wanted, field);
    // A later generation makes up for a lower minor version.
    return points + (have->major > wanted->major && have->minor < wanted->minor);
}

Status properties_best_match(int *device, const Properties *wanted) {
    if (!device || !wanted) return cudaErrorInvalidValue;
    int count, best = -1;
    TRY(cuDeviceGetCount(&count));
    for (int i = 0; i < count; i++) {
        Properties have;
        TRY(properties_get(&have, i));
        int points = score(&have, wanted);
        if (points <= best) continue;
        best = points;
        *device = i;
    }
    return cudaSuccess;
}

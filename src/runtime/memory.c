#include "runtime/memory.h"

#include "base/arena.h"

Status allocate_nothing(void **pointer) {
    if (!pointer) return cudaErrorInvalidValue;
    *pointer = NULL;
    return cudaSuccess;
}

Status allocate_pitched(void **pointer, size_t *pitch, size_t width, size_t height) {
    if (!pointer || !pitch) return cudaErrorInvalidValue;
    if (width && height)
        return cuMemAllocPitch((CUdeviceptr *)pointer, pitch, width, height, sizeof(int));
    *pitch = 0;
    return allocate_nothing(pointer);
}

Status allocate_volume(struct cudaPitchedPtr *volume, struct cudaExtent extent) {
    if (!volume) return cudaErrorInvalidValue;
    size_t rows;
    if (__builtin_mul_overflow(extent.height, extent.depth, &rows))
        return cudaErrorMemoryAllocation;
    TRY(allocate_pitched(&volume->ptr, &volume->pitch, extent.width, rows));
    volume->xsize = extent.width;
    volume->ysize = extent.height;
    return cudaSuccess;
}

// Even a null pointer goes to the driver, for which freeing it is still an error during a capture.
Status release(void *pointer) {
    Status status = cuMemFree((CUdeviceptr)pointer);
    return !pointer && status == cudaErrorInvalidValue ? cudaSuccess : status;
}

// Leaves the reserved tail alone, since CUDA 12's struct ends before it.
Status pointer_attributes(struct cudaPointerAttributes *attributes, const void *pointer) {
    if (!attributes) return cudaErrorInvalidValue;
    unsigned type = 0, managed = 0;
    int device = cudaInvalidDeviceId;
    void *on_device = NULL, *on_host = NULL;
    CUpointer_attribute questions[] = {
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
        CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
        CU_POINTER_ATTRIBUTE_HOST_POINTER};
    void *answers[] = {&type, &managed, &device, (void *)&on_device, (void *)&on_host};
    TRY(cuPointerGetAttributes(COUNT_OF(questions), questions, answers, (CUdeviceptr)pointer));
    attributes->type = managed ? cudaMemoryTypeManaged : (enum cudaMemoryType)type;
    attributes->device = type ? device : cudaInvalidDeviceId;
    attributes->devicePointer = on_device;
    attributes->hostPointer = type ? on_host : (void *)pointer;
    return cudaSuccess;
}

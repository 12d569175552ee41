// What an address is.
#include "cpu/memory/allocation.h"

static CUresult find_host_memory(Allocation *allocation, const void *pointer) {
    TRY(context_enter(NULL));
    REQUIRE(allocation_find(allocation, address_of(pointer)) && allocation->kind != MEMORY_DEVICE);
    return CUDA_SUCCESS;
}

CUresult cpu_cuMemHostGetDevicePointer(CUdeviceptr *address, void *pointer, unsigned flags) {
    Allocation allocation;
    TRY(find_host_memory(&allocation, pointer));
    REQUIRE(!flags &&
            (allocation.kind == MEMORY_MANAGED || allocation.flags & CU_MEMHOSTALLOC_DEVICEMAP));
    return GIVE(address, address_of(pointer));
}

CUresult cpu_cuMemHostGetFlags(unsigned *flags, void *pointer) {
    Allocation allocation;
    TRY(find_host_memory(&allocation, pointer));
    return GIVE(flags, allocation.flags);
}

CUresult cpu_cuMemGetAddressRange(CUdeviceptr *start, size_t *size, CUdeviceptr address) {
    TRY(context_enter(NULL));
    Allocation allocation;
    REQUIRE_OR(allocation_find(&allocation, address), NOT_FOUND);
    if (start) *start = allocation.range.start;
    if (size) *size = allocation.range.size;
    return CUDA_SUCCESS;
}

// An address that the API does not know is described by an allocation of zeros.
static CUresult describe(void *out, CUpointer_attribute attribute, const Allocation *allocation,
                         CUdeviceptr address) {
    MemoryKind kind = allocation->kind;
    bool is_host_visible = kind == MEMORY_PINNED || kind == MEMORY_MANAGED;
#define IS(name, Type, expression)                                                                 \
    case CU_POINTER_ATTRIBUTE_##name: return GIVE((Type *)out, expression)
    switch (attribute) {
        IS(CONTEXT, CUcontext, allocation->context);
        IS(MEMORY_TYPE, unsigned,
           !kind                   ? 0
           : kind == MEMORY_PINNED ? CU_MEMORYTYPE_HOST
                                   : CU_MEMORYTYPE_DEVICE);
        IS(DEVICE_POINTER, CUdeviceptr, kind ? address : 0);
        IS(HOST_POINTER, void *, is_host_visible ? pointer_of(address) : NULL);
        IS(DEVICE_ORDINAL, int, kind ? allocation->device : CU_DEVICE_INVALID);
        IS(BUFFER_ID, unsigned long long, allocation->id);
        IS(MEMORY_BLOCK_ID, unsigned long long, allocation->id);
        IS(RANGE_START_ADDR, CUdeviceptr, allocation->range.start);
        IS(MAPPING_BASE_ADDR, CUdeviceptr, allocation->range.start);
        IS(RANGE_SIZE, size_t, allocation->range.size);
        IS(MAPPING_SIZE, size_t, allocation->range.size);
        IS(MEMPOOL_HANDLE, CUmemoryPool,
           allocation->origin == ORIGIN_POOL ? allocation->owner : NULL);
        IS(ACCESS_FLAGS, unsigned, kind ? CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE : 0);
        IS(IS_MANAGED, unsigned, kind == MEMORY_MANAGED);
        IS(SYNC_MEMOPS, unsigned, allocation->sync_memops);
        IS(MAPPED, bool, kind != MEMORY_INVALID);
        IS(IS_LEGACY_CUDA_IPC_CAPABLE, bool,
           kind == MEMORY_DEVICE && allocation->origin == ORIGIN_BLOCK);
        IS(IS_GPU_DIRECT_RDMA_CAPABLE, bool, false);
        IS(IS_HW_DECOMPRESS_CAPABLE, bool, false);
        IS(ALLOWED_HANDLE_TYPES, unsigned,
           allocation->origin == ORIGIN_MAPPED ? CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR : 0);
    default: return CUDA_ERROR_INVALID_VALUE;
    }
}

CUresult cpu_cuPointerGetAttribute(void *out, CUpointer_attribute attribute, CUdeviceptr address) {
    Allocation allocation;
    REQUIRE(allocation_find(&allocation, address));
    REQUIRE(attribute != CU_POINTER_ATTRIBUTE_HOST_POINTER || allocation.kind != MEMORY_DEVICE);
    return describe(out, attribute, &allocation, address);
}

CUresult cpu_cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **outs,
                                    CUdeviceptr address) {
    REQUIRE(count && attributes && outs);
    Allocation allocation = {0};
    allocation_find(&allocation, address);
    for (unsigned i = 0; i < count; i++)
        TRY(describe(outs[i], attributes[i], &allocation, address));
    return CUDA_SUCCESS;
}

CUresult cpu_cuPointerSetAttribute(const void *value, CUpointer_attribute attribute,
                                   CUdeviceptr address) {
    Allocation allocation;
    REQUIRE(value && attribute == CU_POINTER_ATTRIBUTE_SYNC_MEMOPS &&
            allocation_find(&allocation, address));
    allocation.sync_memops = *(const bool *)value;
    allocation_update(&allocation);
    return CUDA_SUCCESS;
}

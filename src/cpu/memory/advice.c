// Advice, prefetches and attachment of managed memory. It never moves, so they are checked, noted,
// and have no other effect.
#include "cpu/memory/allocation.h"
#include "cpu/stream/stream.h"

// Leaves the allocation zero for pageable memory, which a plain CPU device takes as managed.
static CUresult find_managed(Allocation *allocation, CUdeviceptr start, size_t size) {
    MemoryKind kind = range_kind(start, size);
    REQUIRE(size && (kind == MEMORY_MANAGED || (kind == MEMORY_PAGEABLE && !devices.card)));
    *allocation = (Allocation){0};
    allocation_find(allocation, start);
    return CUDA_SUCCESS;
}

static CUmemLocation location_of(CUdevice device) {
    if (device == CU_DEVICE_CPU) return (CUmemLocation){CU_MEM_LOCATION_TYPE_HOST};
    return (CUmemLocation){CU_MEM_LOCATION_TYPE_DEVICE, device};
}

CUresult cpu_cuMemAdvise(CUdeviceptr start, size_t size, CUmem_advise advice,
                         CUmemLocation location) {
    TRY(context_enter(NULL));
    Allocation allocation;
    TRY(find_managed(&allocation, start, size));
    CUdevice device = CU_DEVICE_CPU;
    if (advice == CU_MEM_ADVISE_SET_PREFERRED_LOCATION || advice >= CU_MEM_ADVISE_SET_ACCESSED_BY)
        TRY(location_resolve(&device, location));
    Advice *noted = &allocation.advice;
    switch (advice) {
    case CU_MEM_ADVISE_SET_READ_MOSTLY: noted->read_mostly = true; break;
    case CU_MEM_ADVISE_UNSET_READ_MOSTLY: noted->read_mostly = false; break;
    case CU_MEM_ADVISE_SET_PREFERRED_LOCATION: noted->preferred = location; break;
    case CU_MEM_ADVISE_UNSET_PREFERRED_LOCATION: noted->preferred = (CUmemLocation){0}; break;
    case CU_MEM_ADVISE_SET_ACCESSED_BY: noted->accessed_by |= 1ULL << (device + 1); break;
    case CU_MEM_ADVISE_UNSET_ACCESSED_BY: noted->accessed_by &= ~(1ULL << (device + 1)); break;
    default: return CUDA_ERROR_INVALID_VALUE;
    }
    allocation_update(&allocation);
    return CUDA_SUCCESS;
}

CUresult cpu_cuMemAdvise_v1(CUdeviceptr start, size_t size, CUmem_advise advice, CUdevice device) {
    return cpu_cuMemAdvise(start, size, advice, location_of(device));
}

CUresult cpu_cuMemPrefetchAsync(CUdeviceptr start, size_t size, CUmemLocation location,
                                unsigned flags, CUstream stream) {
    TRY(stream_enter(&stream));
    REQUIRE(!flags);
    Allocation allocation;
    CUdevice device;
    TRY(find_managed(&allocation, start, size));
    TRY(location_resolve(&device, location));
    if (device_require(ARCH_FIRST_WITH_CONCURRENT_MANAGED_ACCESS, "prefetches"))
        return CUDA_ERROR_INVALID_DEVICE;
    allocation.advice.last_prefetch = location;
    allocation_update(&allocation);
    return CUDA_SUCCESS;
}

CUresult cpu_cuMemPrefetchAsync_v1(CUdeviceptr start, size_t size, CUdevice device,
                                   CUstream stream) {
    return cpu_cuMemPrefetchAsync(start, size, location_of(device), 0, stream);
}

CUresult cpu_cuStreamAttachMemAsync(CUstream stream, CUdeviceptr start, size_t size,
                                    unsigned flags) {
    TRY(stream_enter(&stream));
    REQUIRE(flags == CU_MEM_ATTACH_GLOBAL || flags == CU_MEM_ATTACH_HOST ||
            (flags == CU_MEM_ATTACH_SINGLE && stream->kind != EXEC_QUEUE_LEGACY));
    Allocation allocation;
    return find_managed(&allocation, start, MAX(size, 1));
}

static int device_at(CUmemLocation location) {
    if (location.type == CU_MEM_LOCATION_TYPE_INVALID) return CU_DEVICE_INVALID;
    return location.type == CU_MEM_LOCATION_TYPE_DEVICE ? location.id : CU_DEVICE_CPU;
}

CUresult cpu_cuMemRangeGetAttribute(void *data, size_t data_size, CUmem_range_attribute attribute,
                                    CUdeviceptr start, size_t size) {
    Allocation allocation;
    TRY(find_managed(&allocation, start, size));
    const Advice *noted = &allocation.advice;
    int *out = data;
    REQUIRE(out && data_size && data_size % sizeof *out == 0);
    if (attribute == CU_MEM_RANGE_ATTRIBUTE_ACCESSED_BY) {
        uint64_t left = noted->accessed_by;
        for (size_t i = 0; i < data_size / sizeof *out; i++, left &= left - 1)
            out[i] = left ? __builtin_ctzll(left) - 1 : CU_DEVICE_INVALID;
        return CUDA_SUCCESS;
    }
    REQUIRE(data_size == sizeof *out);
#define IS(name, expression)                                                                       \
    case CU_MEM_RANGE_ATTRIBUTE_##name: return GIVE(out, (int)(expression))
    switch (attribute) {
        IS(READ_MOSTLY, noted->read_mostly);
        IS(PREFERRED_LOCATION, device_at(noted->preferred));
        IS(PREFERRED_LOCATION_TYPE, noted->preferred.type);
        IS(PREFERRED_LOCATION_ID, noted->preferred.id);
        IS(LAST_PREFETCH_LOCATION, device_at(noted->last_prefetch));
        IS(LAST_PREFETCH_LOCATION_TYPE, noted->last_prefetch.type);
        IS(LAST_PREFETCH_LOCATION_ID, noted->last_prefetch.id);
    default: return CUDA_ERROR_INVALID_VALUE;
    }
}

CUresult cpu_cuMemRangeGetAttributes(void **data, size_t *data_sizes,
                                     CUmem_range_attribute *attributes, size_t count,
                                     CUdeviceptr start, size_t size) {
    REQUIRE(data && data_sizes && attributes && count);
    for (size_t i = 0; i < count; i++)
        TRY(cpu_cuMemRangeGetAttribute(data[i], data_sizes[i], attributes[i], start, size));
    return CUDA_SUCCESS;
}

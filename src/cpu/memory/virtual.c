// Virtual memory: physical memory is an anonymous file, which can be mapped many times and sent to
// other processes.
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cpu/lock.h"
#include "cpu/memory/allocation.h"

enum { GRANULE = HUGE_PAGE_BYTES };

typedef struct Physical {
    Object object;
    int file;
    size_t size;
    CUmemAllocationProp properties;
    CUdevice device;
    unsigned handles, mappings;
} Physical;

static HandleKind physical_handles = HANDLE_KIND(Physical);
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static List reservations; // of Range

static bool is_granular(size_t bytes) { return bytes % GRANULE == 0; }

CUresult cpu_cuMemGetAllocationGranularity(size_t *granularity,
                                           const CUmemAllocationProp *properties,
                                           CUmemAllocationGranularity_flags option) {
    REQUIRE(properties && (unsigned)option <= CU_MEM_ALLOC_GRANULARITY_RECOMMENDED);
    return GIVE(granularity, GRANULE);
}

CUresult cpu_cuMemAddressReserve(CUdeviceptr *start, size_t size, size_t alignment,
                                 CUdeviceptr hint, unsigned long long flags) {
    TRY(device_require(35, "virtual memory reservations"));
    REQUIRE(start && size && is_granular(size) && is_granular(hint) &&
            !(alignment & (alignment - 1)) && !flags);
    Range *range = malloc(sizeof *range);
    REQUIRE_OR(range, OUT_OF_MEMORY);
    *range = (Range){address_space_reserve(size, MAX(alignment, GRANULE), hint), size};
    HOLD(&lock);
    if (range->start &&
        !list_insert(&reservations, ranges_search(&reservations, range->start), range))
        return GIVE(start, range->start);
    if (range->start) munmap(pointer_of(range->start), size);
    free(range);
    return CUDA_ERROR_OUT_OF_MEMORY;
}

CUresult cpu_cuMemAddressFree(CUdeviceptr start, size_t size) {
    HOLD(&lock);
    Range *range = ranges_overlap(&reservations, start, 1);
    REQUIRE(range && range->start == start && range->size == size && !allocations_overlap(*range));
    munmap(pointer_of(start), size);
    list_remove(&reservations, range);
    free(range);
    return CUDA_SUCCESS;
}

// Owns `file` whether it succeeds or not.
static CUresult adopt(CUmemGenericAllocationHandle *handle, int file, size_t size,
                      const CUmemAllocationProp *properties) {
    CUdevice device;
    CUresult status = location_resolve(&device, properties->location);
    if (!status) status = device_memory_charge(device, size);
    Physical *physical = status ? NULL : handle_new(&physical_handles, NULL);
    if (!physical) {
        if (!status) device_memory_refund(device, size);
        close(file);
        return status ? status : CUDA_ERROR_OUT_OF_MEMORY;
    }
    physical->file = file;
    physical->size = size;
    physical->properties = *properties;
    physical->properties.allocFlags.compressionType = CU_MEM_ALLOCATION_COMP_NONE;
    physical->device = device;
    physical->handles = 1;
    return GIVE(handle, address_of(physical));
}

static void drop_if_unused(Physical *physical) {
    if (physical->handles || physical->mappings) return;
    close(physical->file);
    device_memory_refund(physical->device, physical->size);
    handle_delete(&physical_handles, physical);
}

static CUresult find_physical(Physical **physical, CUmemGenericAllocationHandle handle) {
    *physical = pointer_of(handle);
    REQUIRE(handle_is_live(&physical_handles, *physical) && (*physical)->handles);
    return CUDA_SUCCESS;
}

CUresult cpu_cuMemCreate(CUmemGenericAllocationHandle *handle, size_t size,
                         const CUmemAllocationProp *properties, unsigned long long flags) {
    REQUIRE(handle && size && is_granular(size) && properties && !flags &&
            properties->type == CU_MEM_ALLOCATION_TYPE_PINNED);
    if (properties->requestedHandleTypes > CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR)
        return explain(CUDA_ERROR_NOT_SUPPORTED,
                       "cuMemCreate: the CPU device exports memory only as a file descriptor");
    int file = memfd_create("anywarp", MFD_CLOEXEC);
    REQUIRE_OR(file >= 0, OUT_OF_MEMORY);
    if (ftruncate(file, (off_t)size) == 0) return adopt(handle, file, size, properties);
    close(file);
    return CUDA_ERROR_OUT_OF_MEMORY;
}

CUresult cpu_cuMemRelease(CUmemGenericAllocationHandle handle) {
    Physical *physical;
    HOLD(&lock);
    TRY(find_physical(&physical, handle));
    physical->handles--;
    drop_if_unused(physical);
    return CUDA_SUCCESS;
}

CUresult cpu_cuMemGetAllocationPropertiesFromHandle(CUmemAllocationProp *properties,
                                                    CUmemGenericAllocationHandle handle) {
    Physical *physical;
    TRY(find_physical(&physical, handle));
    return GIVE(properties, physical->properties);
}

CUresult cpu_cuMemExportToShareableHandle(void *out, CUmemGenericAllocationHandle handle,
                                          CUmemAllocationHandleType type,
                                          unsigned long long flags) {
    Physical *physical;
    TRY(find_physical(&physical, handle));
    REQUIRE(out && !flags && type && type == physical->properties.requestedHandleTypes);
    *(int *)out = fcntl(physical->file, F_DUPFD_CLOEXEC, 0);
    return *(int *)out < 0 ? CUDA_ERROR_OPERATING_SYSTEM : CUDA_SUCCESS;
}

CUresult cpu_cuMemImportFromShareableHandle(CUmemGenericAllocationHandle *handle, void *descriptor,
                                            CUmemAllocationHandleType type) {
    int file = (int)address_of(descriptor);
    struct stat status;
    REQUIRE(handle && type == CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR &&
            fstat(file, &status) == 0);
    REQUIRE(status.st_size && is_granular((size_t)status.st_size));
    REQUIRE_OR((file = fcntl(file, F_DUPFD_CLOEXEC, 0)) >= 0, OPERATING_SYSTEM);
    CUmemAllocationProp properties = {
        CU_MEM_ALLOCATION_TYPE_PINNED, type, {CU_MEM_LOCATION_TYPE_DEVICE, 0}};
    return adopt(handle, file, (size_t)status.st_size, &properties);
}

static bool is_reserved(Range range) {
    for (CUdeviceptr at = range.start; at < range_end(range);) {
        const Range *reservation = ranges_overlap(&reservations, at, 1);
        if (!reservation) return false;
        at = range_end(*reservation);
    }
    return range_end(range) > range.start;
}

CUresult cpu_cuMemMap(CUdeviceptr start, size_t size, size_t offset,
                      CUmemGenericAllocationHandle handle, unsigned long long flags) {
    Physical *physical;
    Range range = {start, size};
    HOLD(&lock);
    TRY(find_physical(&physical, handle));
    REQUIRE(is_granular(start | size | offset) && !flags &&
            range_holds((Range){0, physical->size}, offset, size));
    REQUIRE(is_reserved(range) && !allocations_overlap(range));
    MemoryKind kind = physical->device == CU_DEVICE_CPU ? MEMORY_PINNED : MEMORY_DEVICE;
    TRY(allocation_add(&(Allocation){range, kind, ORIGIN_MAPPED, .device = MAX(physical->device, 0),
                                     .owner = physical}));
    if (mmap(pointer_of(start), size, PROT_NONE, MAP_SHARED | MAP_FIXED, physical->file,
             (off_t)offset) == MAP_FAILED) {
        allocation_remove(start);
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    physical->mappings++;
    return CUDA_SUCCESS;
}

static CUresult find_mapping(Allocation *mapping, CUdeviceptr address) {
    REQUIRE(allocation_find(mapping, address) && mapping->origin == ORIGIN_MAPPED);
    return CUDA_SUCCESS;
}

// The range must be made of whole mappings.
static CUresult check_mappings(CUdeviceptr start, size_t size) {
    Allocation mapping;
    CUdeviceptr at = start;
    for (; at < start + size; at = range_end(mapping.range)) {
        TRY(find_mapping(&mapping, at));
        REQUIRE(mapping.range.start == at);
    }
    REQUIRE(size && at == start + size);
    return CUDA_SUCCESS;
}

CUresult cpu_cuMemUnmap(CUdeviceptr start, size_t size) {
    if (current_context && current_context->exec) exec_context_wait(current_context->exec);
    HOLD(&lock);
    TRY(check_mappings(start, size));
    void *blank = mmap(pointer_of(start), size, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0);
    REQUIRE_OR(blank != MAP_FAILED, OUT_OF_MEMORY);
    Allocation mapping;
    for (CUdeviceptr at = start; at < start + size; at = range_end(mapping.range)) {
        TRY(find_mapping(&mapping, at));
        allocation_remove(at);
        ((Physical *)mapping.owner)->mappings--;
        drop_if_unused(mapping.owner);
    }
    return CUDA_SUCCESS;
}

// The host shares device 0's bits.
static CUresult access_shift(int *shift, CUmemLocation location) {
    CUdevice device;
    TRY(location_resolve(&device, location));
    return GIVE(shift, 2 * MAX(device, 0));
}

// Pages allow what any device is allowed.
static int protection_for(uint64_t access) {
    const uint64_t write_bits = 0xAAAAAAAAAAAAAAAA;
    return (access ? PROT_READ : PROT_NONE) | (access & write_bits ? PROT_WRITE : 0);
}

CUresult cpu_cuMemSetAccess(CUdeviceptr start, size_t size, const CUmemAccessDesc *grants,
                            size_t count) {
    REQUIRE(grants && count);
    HOLD(&lock);
    TRY(check_mappings(start, size));
    Allocation mapping;
    for (CUdeviceptr at = start; at < start + size; at = range_end(mapping.range)) {
        TRY(find_mapping(&mapping, at));
        for (size_t i = 0; i < count; i++) {
            int shift;
            TRY(access_shift(&shift, grants[i].location));
            REQUIRE(grants[i].flags <= CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
            mapping.access = (mapping.access & ~(3ULL << shift)) | (uint64_t)grants[i].flags
                                                                       << shift;
        }
        REQUIRE_OR(mprotect(pointer_of(at), mapping.range.size, protection_for(mapping.access)) ==
                       0,
                   OUT_OF_MEMORY);
        allocation_update(&mapping);
    }
    return CUDA_SUCCESS;
}

CUresult cpu_cuMemGetAccess(unsigned long long *flags, const CUmemLocation *location,
                            CUdeviceptr address) {
    Allocation mapping;
    int shift;
    REQUIRE(location);
    TRY(find_mapping(&mapping, address));
    TRY(access_shift(&shift, *location));
    return GIVE(flags, mapping.access >> shift & 3);
}

CUresult cpu_cuMemRetainAllocationHandle(CUmemGenericAllocationHandle *handle, void *address) {
    Allocation mapping;
    HOLD(&lock);
    TRY(find_mapping(&mapping, address_of(address)));
    TRY(GIVE(handle, address_of(mapping.owner)));
    ((Physical *)mapping.owner)->handles++;
    return CUDA_SUCCESS;
}

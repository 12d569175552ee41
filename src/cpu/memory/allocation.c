#include "cpu/memory/allocation.h"

#include <stdlib.h>

#include "cpu/lock.h"
#include "cpu/memory/ipc.h"
#include "exec/checker.h"

enum { LOWEST_MAPPABLE_ADDRESS = 1 << 16 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static List allocations;

static CheckedMemory checked_kind(const Allocation *allocation) {
    if (allocation->origin == ORIGIN_GRAPH) return CHECKED_GRAPH;
    if (allocation->origin != ORIGIN_BLOCK && allocation->origin != ORIGIN_POOL)
        return CHECKED_FOREIGN;
    return allocation->kind == MEMORY_DEVICE ? CHECKED_DEVICE : CHECKED_SHAREABLE;
}

CUresult allocation_add(const Allocation *allocation) {
    Range range = allocation->range;
    HOLD(&lock);
    REQUIRE_OR(!ranges_overlap(&allocations, range.start, range.size),
               HOST_MEMORY_ALREADY_REGISTERED);
    Allocation *record = malloc(sizeof *record);
    REQUIRE_OR(record, OUT_OF_MEMORY);
    *record = *allocation;
    record->id = handle_unique_id();
    CUresult status = list_insert(&allocations, ranges_search(&allocations, range.start), record);
    if (status) free(record);
    if (!status && checker && allocation->origin != ORIGIN_VARIABLE)
        checker->allocated(range.start, range.size, checked_kind(allocation));
    return status;
}

CUresult allocation_create(Allocation *allocation, size_t size) {
    TRY(block_take(&allocation->range, size, allocation_payer(allocation)));
    CUresult status = allocation_add(allocation);
    if (status) block_give_back(allocation->range, allocation_payer(allocation));
    return status;
}

bool allocation_find(Allocation *found, CUdeviceptr address) {
    HOLD(&lock);
    const Allocation *record = ranges_overlap(&allocations, address, 1);
    if (record) *found = *record;
    return record;
}

void allocation_update(const Allocation *allocation) {
    HOLD(&lock);
    Allocation *record = ranges_overlap(&allocations, allocation->range.start, 1);
    if (record && record->id == allocation->id) *record = *allocation;
}

bool allocation_remove(CUdeviceptr start) {
    HOLD(&lock);
    size_t index = ranges_search(&allocations, start);
    Allocation *record = index < allocations.count ? allocations.at[index] : NULL;
    if (!record || record->range.start != start) return false;
    if (checker) checker->freed(start);
    list_remove_at(&allocations, index);
    free(record);
    return true;
}

bool allocations_overlap(Range range) {
    HOLD(&lock);
    return ranges_overlap(&allocations, range.start, range.size);
}

void allocations_free_all(CUcontext context) {
    HOLD(&lock);
    size_t kept = 0;
    list_each (Allocation *, record, &allocations) {
        if (record->context != context) {
            allocations.at[kept++] = record;
            continue;
        }
        if (checker) checker->freed(record->range.start);
        if (record->origin == ORIGIN_BLOCK)
            block_give_back(record->range, allocation_payer(record));
        if (record->origin == ORIGIN_IMPORTED) ipc_unmap(record->range);
        free(record);
    }
    allocations.count = kept;
}

static MemoryKind unknown_range_kind(CUdeviceptr start, size_t size) {
    ExecContext *exec = current_context ? current_context->exec : NULL;
    if (exec && exec_context_heap_holds(exec, pointer_of(start), size)) return MEMORY_DEVICE;
    return start < LOWEST_MAPPABLE_ADDRESS || blocks_cover(start) ? MEMORY_INVALID
                                                                  : MEMORY_PAGEABLE;
}

MemoryKind range_kind(CUdeviceptr start, size_t size) {
    if (start + size < start) return MEMORY_INVALID;
    Allocation found;
    if (!allocation_find(&found, start)) return unknown_range_kind(start, size);
    // Mappings that follow each other are one range.
    while (found.origin == ORIGIN_MAPPED) {
        if (!found.access) return MEMORY_INVALID;
        if (start + size <= range_end(found.range)) return found.kind;
        if (!allocation_find(&found, range_end(found.range))) return MEMORY_INVALID;
    }
    if (range_holds(found.range, start, size)) return found.kind;
    return found.origin == ORIGIN_REGISTERED ? MEMORY_PAGEABLE : MEMORY_INVALID;
}

CUresult location_resolve(CUdevice *device, CUmemLocation location) {
    REQUIRE(location.type >= CU_MEM_LOCATION_TYPE_DEVICE &&
            location.type <= CU_MEM_LOCATION_TYPE_HOST_NUMA_CURRENT);
    if (location.type != CU_MEM_LOCATION_TYPE_DEVICE) return GIVE(device, CU_DEVICE_CPU);
    TRY(device_check(location.id));
    return GIVE(device, location.id);
}

// The record of every range of memory that the API knows.
#ifndef ANYWARP_CPU_MEMORY_ALLOCATION_H
#define ANYWARP_CPU_MEMORY_ALLOCATION_H

#include "cpu/context.h"
#include "cpu/memory/blocks.h"

typedef enum MemoryKind {
    MEMORY_INVALID,
    MEMORY_PAGEABLE, // anything unknown is taken for ordinary host memory
    MEMORY_PINNED,
    MEMORY_MANAGED,
    MEMORY_DEVICE,
} MemoryKind;

// Where the memory came from, and so what frees it.
typedef enum Origin {
    ORIGIN_BLOCK,
    ORIGIN_REGISTERED,
    ORIGIN_VARIABLE, // `owner` is its module
    ORIGIN_POOL,     // its pool
    ORIGIN_GRAPH,    // its GraphMemory
    ORIGIN_MAPPED,   // its physical memory
    ORIGIN_IMPORTED,
} Origin;

// Advice on managed memory, kept for the whole allocation and only to be read back.
typedef struct Advice {
    bool read_mostly;
    CUmemLocation preferred, last_prefetch;
    uint64_t accessed_by; // bit 0 is the host, bit 1 device 0
} Advice;

typedef struct Allocation {
    Range range;
    MemoryKind kind;
    Origin origin;
    CUcontext context; // null if it outlives contexts
    CUdevice device;
    void *owner;
    unsigned flags;  // of pinned memory
    uint64_t access; // to mapped memory: CUmemAccess_flags, two bits for each device
    uint64_t id;
    bool sync_memops;
    Advice advice;
} Allocation;

// Whose memory its block counts against.
static inline CUdevice allocation_payer(const Allocation *allocation) {
    return allocation->kind == MEMORY_DEVICE ? allocation->device : CU_DEVICE_CPU;
}

// Takes a block of `size` bytes for it, and adds it.
CUresult allocation_create(Allocation *allocation, size_t size);
// Gives it an id. Fails with HOST_MEMORY_ALREADY_REGISTERED if it overlaps another.
CUresult allocation_add(const Allocation *allocation);
// Copies out the record that holds `address`.
bool allocation_find(Allocation *found, CUdeviceptr address);
// Stores back a record that was copied out and changed.
void allocation_update(const Allocation *allocation);
// Removes the record that starts at `start`. False if there is none, as when a free races another.
bool allocation_remove(CUdeviceptr start);
bool allocations_overlap(Range range);
void allocations_free_all(CUcontext context);

// What the `size` bytes at `start` are. Invalid if they run out of an allocation.
MemoryKind range_kind(CUdeviceptr start, size_t size);

// A device, or CU_DEVICE_CPU for any kind of host location.
CUresult location_resolve(CUdevice *device, CUmemLocation location);

// Frees memory from a pool; after the work now in `stream`, if that is not null.
CUresult pool_free(const Allocation *allocation, CUstream stream);
// Gives back what was freed in streams that have since moved on.
void pools_tidy(void);

#endif

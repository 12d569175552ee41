// Stream-ordered allocation.
//
// A block is taken at once. Once freed it waits in its pool until its stream has passed that point,
// and meanwhile only later work of the same stream may have it.
#include <stdlib.h>

#include "base/arena.h"
#include "cpu/graph/capture.h"
#include "cpu/lock.h"
#include "cpu/memory/allocation.h"
#include "exec/checker.h"

typedef struct Waiting {
    Range block;
    ExecMarker *marker;
    uint64_t stream_id;
} Waiting;

struct CUmemPoolHandle_st {
    Object object;
    CUmemPoolProps properties;
    Allocation model; // what its allocations have in common
    bool is_default, is_destroyed;
    List waiting;
    int reuse_policy[3];
    uint64_t release_threshold, used, most_used, reserved, most_reserved;
    CUmemAccess_flags access[MAX_DEVICES];
};

static HandleKind pool_handles = HANDLE_KIND(struct CUmemPoolHandle_st);
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static CUmemoryPool default_pools[MAX_DEVICES], current_pools[MAX_DEVICES];

static CUresult pool_check(CUmemoryPool pool) {
    REQUIRE(handle_is_live(&pool_handles, pool) && !pool->is_destroyed);
    return CUDA_SUCCESS;
}

static CUresult create(CUmemoryPool *out, const CUmemPoolProps *properties) {
    TRY(device_require(35, "memory pools"));
    REQUIRE(out && properties);
    bool is_managed = properties->allocType == CU_MEM_ALLOCATION_TYPE_MANAGED;
    REQUIRE(is_managed || properties->allocType == CU_MEM_ALLOCATION_TYPE_PINNED);
    if (properties->handleTypes)
        return explain(CUDA_ERROR_NOT_SUPPORTED,
                       "a memory pool of the CPU device cannot be exported");
    CUdevice device = CU_DEVICE_CPU;
    if (!is_managed || properties->location.type)
        TRY(location_resolve(&device, properties->location));
    CUmemoryPool pool = handle_new(&pool_handles, NULL);
    REQUIRE_OR(pool, OUT_OF_MEMORY);
    pool->properties = *properties;
    pool->model = (Allocation){.kind = device == CU_DEVICE_CPU ? MEMORY_PINNED : MEMORY_DEVICE,
                               .origin = ORIGIN_POOL,
                               .device = MAX(device, 0),
                               .owner = pool};
    if (is_managed) pool->model.kind = MEMORY_MANAGED;
    if (device != CU_DEVICE_CPU) pool->access[device] = CU_MEM_ACCESS_FLAGS_PROT_READWRITE;
    for (size_t i = 0; i < COUNT_OF(pool->reuse_policy); i++) pool->reuse_policy[i] = 1;
    return GIVE(out, pool);
}

static Range stop_waiting(CUmemoryPool pool, size_t index) {
    Waiting *waiting = pool->waiting.at[index];
    Range block = waiting->block;
    exec_marker_release(waiting->marker);
    free(waiting);
    list_remove_at(&pool->waiting, index);
    return block;
}

static void release_passed_blocks(CUmemoryPool pool) {
    for (size_t index = pool->waiting.count; index--;)
        if (exec_marker_is_reached(((Waiting *)pool->waiting.at[index])->marker))
            block_give_back(stop_waiting(pool, index), allocation_payer(&pool->model));
}

// Also ends each destroyed pool that has nothing left.
static void tidy_all_pools(void) {
    handle_each (CUmemoryPool, pool, &pool_handles, NULL) {
        release_passed_blocks(pool);
        if (!pool->is_destroyed || pool->used || pool->waiting.count) continue;
        list_free(&pool->waiting);
        handle_delete(&pool_handles, pool);
    }
}

void pools_tidy(void) {
    HOLD(&lock);
    tidy_all_pools();
}

// A pool holds no more than it uses. It reports what a GPU's would hold back as well.
static void trim(CUmemoryPool pool, uint64_t keep) {
    pool->reserved = MAX(align_up(pool->used, HUGE_PAGE_BYTES), MIN(pool->reserved, keep));
    pool->most_reserved = MAX(pool->most_reserved, pool->reserved);
    pool->most_used = MAX(pool->most_used, pool->used);
}

static CUresult take(Allocation *allocation, CUmemoryPool pool, size_t size, CUstream stream) {
    // Reuse would hide a use after free from the checker.
    for (size_t index = checker ? 0 : pool->waiting.count; index--;) {
        const Waiting *waiting = pool->waiting.at[index];
        if (waiting->stream_id != stream->object.id || waiting->block.size != size) continue;
        allocation->range = waiting->block;
        TRY(allocation_add(allocation));
        stop_waiting(pool, index);
        return CUDA_SUCCESS;
    }
    tidy_all_pools();
    if (!allocation_create(allocation, size)) return CUDA_SUCCESS;
    // A program that runs far ahead of its stream must not exhaust the device.
    pthread_mutex_unlock(&lock);
    exec_queue_wait(stream->queue);
    pthread_mutex_lock(&lock);
    tidy_all_pools();
    return allocation_create(allocation, size);
}

CUresult cpu_cuMemAllocFromPoolAsync(CUdeviceptr *start, size_t size, CUmemoryPool pool,
                                     CUstream stream) {
    TRY(stream_enter(&stream));
    TRY(pool_check(pool));
    REQUIRE(start);
    if (!size) return GIVE(start, 0);
    if (stream->capture) {
        CUgraphNodeParams params = {CU_GRAPH_NODE_TYPE_MEM_ALLOC,
                                    .alloc = {pool->properties, .bytesize = size}};
        TRY(capture_node(stream, &params, NULL));
        return GIVE(start, params.alloc.dptr);
    }
    HOLD(&lock);
    size_t limit = pool->properties.maxSize;
    REQUIRE_OR(!limit || (size <= limit && pool->used + size <= align_up(limit, HUGE_PAGE_BYTES)),
               OUT_OF_MEMORY);
    Allocation allocation = pool->model;
    TRY(take(&allocation, pool, size, stream));
    pool->used += size;
    trim(pool, UINT64_MAX);
    return GIVE(start, allocation.range.start);
}

CUresult cpu_cuMemAllocAsync(CUdeviceptr *start, size_t size, CUstream stream) {
    TRY(stream_resolve(&stream));
    CUmemoryPool pool;
    TRY(cpu_cuDeviceGetMemPool(&pool, stream->object.context->device));
    return cpu_cuMemAllocFromPoolAsync(start, size, pool, stream);
}

static CUresult start_waiting(CUmemoryPool pool, Range block, CUstream stream) {
    Error error;
    ExecMarker *marker = exec_queue_mark(stream->queue, &error);
    if (!marker) return explain_error(&error);
    Waiting *waiting = malloc(sizeof *waiting);
    if (waiting && !list_push(&pool->waiting, waiting)) {
        *waiting = (Waiting){block, marker, stream->object.id};
        return CUDA_SUCCESS;
    }
    free(waiting);
    exec_marker_release(marker);
    return CUDA_ERROR_OUT_OF_MEMORY;
}

CUresult pool_free(const Allocation *allocation, CUstream stream) {
    CUmemoryPool pool = allocation->owner;
    HOLD(&lock);
    REQUIRE(allocation_remove(allocation->range.start));
    pool->used -= allocation->range.size;
    if (stream && !exec_queue_is_idle(stream->queue))
        return start_waiting(pool, allocation->range, stream);
    block_give_back(allocation->range, allocation_payer(allocation));
    return CUDA_SUCCESS;
}

CUresult cpu_cuMemFreeAsync(CUdeviceptr start, CUstream stream) {
    TRY(stream_enter(&stream));
    if (!start) return CUDA_SUCCESS;
    if (stream->capture)
        return capture_node(
            stream, &(CUgraphNodeParams){CU_GRAPH_NODE_TYPE_MEM_FREE, .free = {start}}, NULL);
    Allocation allocation;
    REQUIRE(allocation_find(&allocation, start) && allocation.range.start == start);
    if (allocation.origin == ORIGIN_POOL) return pool_free(&allocation, stream);
    if (allocation.origin == ORIGIN_GRAPH) return graph_memory_free(allocation.owner, stream);
    return cpu_cuMemFree(start);
}

CUresult cpu_cuMemPoolCreate(CUmemoryPool *pool, const CUmemPoolProps *properties) {
    HOLD(&lock);
    return create(pool, properties);
}

CUresult cpu_cuMemPoolDestroy(CUmemoryPool pool) {
    HOLD(&lock);
    TRY(pool_check(pool));
    REQUIRE(!pool->is_default);
    if (current_pools[pool->model.device] == pool) current_pools[pool->model.device] = NULL;
    pool->is_destroyed = true;
    tidy_all_pools();
    return CUDA_SUCCESS;
}

CUresult cpu_cuDeviceGetDefaultMemPool(CUmemoryPool *pool, CUdevice device) {
    TRY(device_check(device));
    HOLD(&lock);
    if (!default_pools[device]) {
        CUmemPoolProps properties = {CU_MEM_ALLOCATION_TYPE_PINNED,
                                     .location = {CU_MEM_LOCATION_TYPE_DEVICE, device}};
        TRY(create(&default_pools[device], &properties));
        default_pools[device]->is_default = true;
    }
    return GIVE(pool, default_pools[device]);
}

CUresult cpu_cuDeviceGetMemPool(CUmemoryPool *pool, CUdevice device) {
    REQUIRE(!device_check(device));
    CUmemoryPool current = current_pools[device];
    return current ? GIVE(pool, current) : cpu_cuDeviceGetDefaultMemPool(pool, device);
}

CUresult cpu_cuDeviceSetMemPool(CUdevice device, CUmemoryPool pool) {
    TRY(device_check(device));
    HOLD(&lock);
    TRY(pool_check(pool));
    REQUIRE(allocation_payer(&pool->model) == device);
    current_pools[device] = pool;
    return CUDA_SUCCESS;
}

CUresult cpu_cuMemPoolTrimTo(CUmemoryPool pool, size_t keep) {
    HOLD(&lock);
    TRY(pool_check(pool));
    release_passed_blocks(pool);
    trim(pool, keep);
    return CUDA_SUCCESS;
}

static bool is_reuse_policy(CUmemPool_attribute attribute) {
    return attribute >= CU_MEMPOOL_ATTR_REUSE_FOLLOW_EVENT_DEPENDENCIES &&
           attribute <= CU_MEMPOOL_ATTR_REUSE_ALLOW_INTERNAL_DEPENDENCIES;
}

CUresult cpu_cuMemPoolGetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void *value) {
    HOLD(&lock);
    TRY(pool_check(pool));
    if (is_reuse_policy(attribute)) return GIVE((int *)value, pool->reuse_policy[attribute - 1]);
    trim(pool, pool->release_threshold);
    uint64_t *out = value;
    switch (attribute) {
    case CU_MEMPOOL_ATTR_RELEASE_THRESHOLD: return GIVE(out, pool->release_threshold);
    case CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT: return GIVE(out, pool->reserved);
    case CU_MEMPOOL_ATTR_RESERVED_MEM_HIGH: return GIVE(out, pool->most_reserved);
    case CU_MEMPOOL_ATTR_USED_MEM_CURRENT: return GIVE(out, pool->used);
    case CU_MEMPOOL_ATTR_USED_MEM_HIGH: return GIVE(out, pool->most_used);
    default: return CUDA_ERROR_INVALID_VALUE;
    }
}

CUresult cpu_cuMemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void *value) {
    HOLD(&lock);
    TRY(pool_check(pool));
    REQUIRE(value);
    if (is_reuse_policy(attribute)) {
        pool->reuse_policy[attribute - 1] = *(int *)value;
        return CUDA_SUCCESS;
    }
    uint64_t number = *(uint64_t *)value;
    if (attribute == CU_MEMPOOL_ATTR_RELEASE_THRESHOLD) {
        pool->release_threshold = number;
        return CUDA_SUCCESS;
    }
    REQUIRE(!number && (attribute == CU_MEMPOOL_ATTR_USED_MEM_HIGH ||
                        attribute == CU_MEMPOOL_ATTR_RESERVED_MEM_HIGH));
    *(attribute == CU_MEMPOOL_ATTR_USED_MEM_HIGH ? &pool->most_used : &pool->most_reserved) = 0;
    return CUDA_SUCCESS;
}

CUresult cpu_cuMemPoolSetAccess(CUmemoryPool pool, const CUmemAccessDesc *grants, size_t count) {
    TRY(pool_check(pool));
    REQUIRE(grants || !count);
    for (size_t i = 0; i < count; i++) {
        CUdevice device;
        TRY(location_resolve(&device, grants[i].location));
        REQUIRE(device != CU_DEVICE_CPU);
        bool is_owner = device == allocation_payer(&pool->model);
        REQUIRE_OR(!is_owner || grants[i].flags == CU_MEM_ACCESS_FLAGS_PROT_READWRITE,
                   INVALID_DEVICE);
        pool->access[device] = grants[i].flags;
    }
    return CUDA_SUCCESS;
}

CUresult cpu_cuMemPoolGetAccess(CUmemAccess_flags *flags, CUmemoryPool pool,
                                CUmemLocation *location) {
    TRY(pool_check(pool));
    REQUIRE(location);
    CUdevice device;
    TRY(location_resolve(&device, *location));
    REQUIRE(device != CU_DEVICE_CPU);
    return GIVE(flags, pool->access[device]);
}

// Allocating and freeing device, managed and pinned memory.

#include "base/arena.h"
#include "cpu/graph/capture.h"
#include "cpu/memory/allocation.h"
#include "exec/checker.h"

static CUresult allocate(CUdeviceptr *start, size_t size, MemoryKind kind, unsigned flags) {
    CUcontext context;
    TRY(context_enter(&context));
    TRY(capture_forbid_unsafe_call());
    REQUIRE(start && size);
    Allocation allocation = {
        .kind = kind, .context = context, .device = context->device, .flags = flags};
    if (allocation_create(&allocation, size)) {
        pools_tidy();
        TRY(allocation_create(&allocation, size));
    }
    return GIVE(start, allocation.range.start);
}

CUresult cpu_cuMemAlloc(CUdeviceptr *start, size_t size) {
    return allocate(start, size, MEMORY_DEVICE, 0);
}

CUresult cpu_cuMemAllocPitch(CUdeviceptr *start, size_t *pitch, size_t width, size_t height,
                             unsigned element_size) {
    REQUIRE(pitch && (element_size == 4 || element_size == 8 || element_size == 16));
    size_t row = align_up(width, (size_t)devices.arch->limits.texture_alignment), size;
    REQUIRE_OR(row >= width && !__builtin_mul_overflow(row, height, &size), OUT_OF_MEMORY);
    TRY(cpu_cuMemAlloc(start, size));
    return GIVE(pitch, row);
}

CUresult cpu_cuMemAllocManaged(CUdeviceptr *start, size_t size, unsigned flags) {
    TRY(device_require(ARCH_FIRST_WITH_MANAGED_MEMORY, "managed allocations"));
    REQUIRE(flags == CU_MEM_ATTACH_GLOBAL || flags == CU_MEM_ATTACH_HOST);
    return allocate(start, size, MEMORY_MANAGED, 0);
}

CUresult cpu_cuMemHostAlloc(void **pointer, size_t size, unsigned flags) {
    REQUIRE(pointer && !(flags & ~(CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP |
                                   CU_MEMHOSTALLOC_WRITECOMBINED)));
    if (flags & CU_MEMHOSTALLOC_DEVICEMAP)
        TRY(device_require(ARCH_FIRST_WITH_MAPPED_HOST_MEMORY, "mapped host allocations"));
    if (device_has(ARCH_FIRST_WITH_UNIFIED_ADDRESSING)) flags |= CU_MEMHOSTALLOC_DEVICEMAP;
    CUdeviceptr start = 0;
    TRY(size ? allocate(&start, size, MEMORY_PINNED, flags) : context_enter(NULL));
    return GIVE(pointer, pointer_of(start));
}

CUresult cpu_cuMemAllocHost(void **pointer, size_t size) {
    return cpu_cuMemHostAlloc(pointer, size, 0);
}

// Freeing waits for all work that may use the memory.
static CUresult wait_for_users(const Allocation *allocation) {
    CUcontext current = current_context, owner = allocation->context;
    if (owner && owner != current) exec_context_wait(owner->exec);
    return current && current->exec ? (CUresult)exec_context_wait(current->exec) : CUDA_SUCCESS;
}

static CUresult free_block(const Allocation *allocation) {
    REQUIRE(allocation->origin == ORIGIN_BLOCK);
    TRY(wait_for_users(allocation));
    REQUIRE(allocation_remove(allocation->range.start));
    block_give_back(allocation->range, allocation_payer(allocation));
    return CUDA_SUCCESS;
}

// Like the real driver, this needs no current context: the memory names its own.
static CUresult enter_to_free(Allocation *allocation, CUdeviceptr start) {
    bool is_known = allocation_find(allocation, start) && allocation->range.start == start;
    if (current_context || !is_known) TRY(context_enter(NULL));
    TRY(capture_forbid_unsafe_call());
    if (!is_known && checker) checker->refused(start, 0);
    return is_known || !start ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cpu_cuMemFree(CUdeviceptr start) {
    Allocation allocation;
    TRY(enter_to_free(&allocation, start));
    if (!start) return CUDA_SUCCESS;
    REQUIRE(allocation.kind != MEMORY_PINNED || allocation.origin == ORIGIN_POOL);
    if (allocation.origin != ORIGIN_POOL && allocation.origin != ORIGIN_GRAPH)
        return free_block(&allocation);
    TRY(wait_for_users(&allocation));
    return allocation.origin == ORIGIN_POOL ? pool_free(&allocation, NULL)
                                            : graph_memory_free(allocation.owner, NULL);
}

CUresult cpu_cuMemFreeHost(void *pointer) {
    Allocation allocation;
    TRY(enter_to_free(&allocation, address_of(pointer)));
    if (!pointer) return CUDA_SUCCESS;
    REQUIRE(allocation.kind == MEMORY_PINNED);
    return free_block(&allocation);
}

CUresult cpu_cuMemHostRegister(void *pointer, size_t size, unsigned flags) {
    CUcontext context;
    TRY(context_enter(&context));
    TRY(capture_forbid_unsafe_call());
    Range range = {address_of(pointer), size};
    REQUIRE(pointer && range_end(range) > range.start && flags < 2 * CU_MEMHOSTREGISTER_READ_ONLY);
    REQUIRE(!blocks_cover(range.start));
    return allocation_add(&(Allocation){range, MEMORY_PINNED, ORIGIN_REGISTERED, context,
                                        context->device,
                                        .flags = flags | CU_MEMHOSTREGISTER_DEVICEMAP});
}

CUresult cpu_cuMemHostUnregister(void *pointer) {
    TRY(context_enter(NULL));
    REQUIRE(pointer);
    Allocation allocation;
    REQUIRE_OR(allocation_find(&allocation, address_of(pointer)), HOST_MEMORY_NOT_REGISTERED);
    REQUIRE(allocation.origin == ORIGIN_REGISTERED &&
            allocation.range.start == address_of(pointer));
    TRY(capture_forbid_unsafe_call());
    TRY(wait_for_users(&allocation));
    REQUIRE_OR(allocation_remove(allocation.range.start), HOST_MEMORY_NOT_REGISTERED);
    return CUDA_SUCCESS;
}

CUresult cpu_cuMemGetInfo(size_t *available, size_t *total) {
    CUcontext context;
    TRY(context_enter(&context));
    pools_tidy();
    size_t size = device_memory_bytes(), used = device_memory_used(context->device);
    if (available) *available = size - MIN(size, used);
    if (total) *total = size;
    return CUDA_SUCCESS;
}

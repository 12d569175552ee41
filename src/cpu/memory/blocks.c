#include "cpu/memory/blocks.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "base/arena.h"
#include "cpu/device.h"
#include "cpu/lock.h"
#include "exec/checker.h"

// The guard is wider than the reach of any 32-bit index into an array of doubles.
#define GUARD_BYTES ((size_t)1 << 35)
#define MOST_BYTES ((size_t)1 << 41)
#define LEAST_BYTES ((size_t)1 << 26)
// The first blocks lie short of a huge page, so that a small program never waits for one to be
// zeroed.
#define SMALL_PAGE_BYTES ((size_t)1 << 18)

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Range stretch;
static CUdeviceptr accessible_end, usable_end;
static List holes; // of Range; the last one reaches usable_end
static _Atomic size_t used[MAX_DEVICES];

CUdeviceptr address_space_reserve(size_t size, size_t alignment, CUdeviceptr hint) {
    size_t spare = hint && hint % alignment == 0 ? 0 : alignment;
    if (size > SIZE_MAX - spare) return 0;
    char *mapped = mmap(pointer_of(hint), size + spare, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapped == MAP_FAILED) return 0;
    size_t before = align_up(address_of(mapped), alignment) - address_of(mapped);
    if (before > spare) {
        munmap(mapped, size);
        return address_space_reserve(size, alignment, 0);
    }
    if (before) munmap(mapped, before);
    if (spare > before) munmap(mapped + before + size, spare - before);
    return address_of(mapped) + before;
}

// Leaks the range if there is no memory to note it in.
static void add_hole(Range range) {
    size_t index = ranges_search(&holes, range.start);
    Range *before = index ? holes.at[index - 1] : NULL;
    Range *after = index < holes.count ? holes.at[index] : NULL;
    if (after && after->start == range_end(range)) {
        range.size += after->size;
        list_remove_at(&holes, index);
        free(after);
    }
    if (before && range_end(*before) == range.start) {
        before->size += range.size;
        return;
    }
    Range *hole = malloc(sizeof *hole);
    if (!hole) return;
    *hole = range;
    if (list_insert(&holes, index, hole)) free(hole);
}

// Takes less where `ulimit -v` or the kernel allows less.
static CUresult reserve_stretch(void) {
    for (size_t size = MOST_BYTES; size >= LEAST_BYTES; size /= 2) {
        CUdeviceptr start = address_space_reserve(size, HUGE_PAGE_BYTES, 0);
        if (!start) continue;
        size_t guard = MIN(GUARD_BYTES, size / 16);
        madvise(pointer_of(start), size, MADV_HUGEPAGE);
        stretch = (Range){start, size};
        accessible_end = start + guard - SMALL_PAGE_BYTES;
        usable_end = start + size - guard;
        add_hole((Range){accessible_end, usable_end - accessible_end});
        return CUDA_SUCCESS;
    }
    return CUDA_ERROR_OUT_OF_MEMORY;
}

static CUresult make_accessible(CUdeviceptr end) {
    if (end <= accessible_end) return CUDA_SUCCESS;
    end = align_up(end, HUGE_PAGE_BYTES);
    REQUIRE_OR(mprotect(pointer_of(accessible_end), end - accessible_end, PROT_READ | PROT_WRITE) ==
                   0,
               OUT_OF_MEMORY);
    accessible_end = end;
    return CUDA_SUCCESS;
}

// The slack also staggers arrays of round sizes, which would otherwise share cache sets.
static size_t footprint(size_t size) { return align_up(size + BLOCK_SLACK, BLOCK_ALIGNMENT); }

static CUresult take_first_fit(Range *block, size_t size, CUdevice device) {
    HOLD(&lock);
    if (!stretch.size) TRY(reserve_stretch());
    if (checker) {
        *block = (Range){checker->place(stretch.start, stretch.size, size, device != CU_DEVICE_CPU),
                         size};
        return block->start ? CUDA_SUCCESS : CUDA_ERROR_OUT_OF_MEMORY;
    }
    size_t needed = footprint(size);
    for (size_t index = 0; index < holes.count; index++) {
        Range *hole = holes.at[index];
        if (hole->size < needed) continue;
        TRY(make_accessible(hole->start + needed));
        *block = (Range){hole->start, size};
        *hole = (Range){hole->start + needed, hole->size - needed};
        if (!hole->size) {
            list_remove_at(&holes, index);
            free(hole);
        }
        return CUDA_SUCCESS;
    }
    return CUDA_ERROR_OUT_OF_MEMORY;
}

CUresult block_take(Range *block, size_t size, CUdevice device) {
    REQUIRE_OR(size < MOST_BYTES, OUT_OF_MEMORY);
    TRY(device_memory_charge(device, size));
    CUresult status = take_first_fit(block, size, device);
    if (status) device_memory_refund(device, size);
    return status;
}

void block_give_back(Range block, CUdevice device) {
    device_memory_refund(device, block.size);
    if (checker) {
        checker->vacate(block.start, block.size);
        return;
    }
    // The kernel may take whole pages back if it runs short. Until then reuse costs no faults.
    CUdeviceptr first = align_up(block.start, HUGE_PAGE_BYTES);
    CUdeviceptr last = range_end(block) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
    if (last >= first + 8 * HUGE_PAGE_BYTES) madvise(pointer_of(first), last - first, MADV_FREE);
    HOLD(&lock);
    add_hole((Range){block.start, footprint(block.size)});
}

bool blocks_cover(CUdeviceptr address) {
    HOLD(&lock);
    return range_holds(stretch, address, 1);
}

CUresult device_memory_charge(CUdevice device, size_t size) {
    if (device == CU_DEVICE_CPU) return CUDA_SUCCESS;
    size_t total = device_memory_bytes();
    REQUIRE_OR(size <= total, OUT_OF_MEMORY);
    if ((used[device] += size) <= total) return CUDA_SUCCESS;
    used[device] -= size;
    return CUDA_ERROR_OUT_OF_MEMORY;
}

void device_memory_refund(CUdevice device, size_t size) {
    if (device != CU_DEVICE_CPU) used[device] -= size;
}

size_t device_memory_used(CUdevice device) { return used[device]; }

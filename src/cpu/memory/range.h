// Address ranges, and lists of them that are sorted and do not overlap.
#ifndef ANYWARP_CPU_MEMORY_RANGE_H
#define ANYWARP_CPU_MEMORY_RANGE_H

#include "cpu/list.h"

// The first member of each item of such a list.
typedef struct Range {
    CUdeviceptr start;
    size_t size;
} Range;

static inline CUdeviceptr range_end(Range range) { return range.start + range.size; }

static inline bool range_holds(Range range, CUdeviceptr start, size_t size) {
    return start - range.start < range.size && size <= range_end(range) - start;
}

// The index of the first item that ends after `address`; the count if there is none.
static inline size_t ranges_search(const List *ranges, CUdeviceptr address) {
    size_t low = 0, high = ranges->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (range_end(*(Range *)ranges->at[middle]) > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

// The first item that overlaps the `size` bytes at `start`, or null.
static inline void *ranges_overlap(const List *ranges, CUdeviceptr start, size_t size) {
    size_t index = ranges_search(ranges, start);
    Range *range = index < ranges->count ? ranges->at[index] : NULL;
    return range && (range->start <= start || range->start - start < size) ? range : NULL;
}

#endif

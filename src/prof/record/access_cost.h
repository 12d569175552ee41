// What one warp's access costs a GPU. Lane i touches `bytes` bytes at bases[i] + offset, aligned
// to their size, which is at most 32.
#ifndef ANYWARP_PROF_RECORD_ACCESS_COST_H
#define ANYWARP_PROF_RECORD_ACCESS_COST_H

#include <stdint.h>

enum { SECTOR_BYTES = 32, BANK_BYTES = 4 };

// For the loops over a warp's lanes, which are most of what counting costs.
#ifdef __x86_64__
#define WIDE_VECTORS __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define WIDE_VECTORS
#endif

// `lanes` is not 0.
unsigned distinct_sectors(const uint64_t *bases, uint32_t offset, uint32_t lanes);
unsigned bank_conflicts(const uint64_t *bases, uint32_t offset, unsigned bytes, uint32_t lanes);

#endif

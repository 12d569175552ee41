// The one stretch of address space that all allocations are cut from.
//
// Inaccessible space lies on both sides of the part in use, so that most wild accesses fault. A
// block is aligned to BLOCK_ALIGNMENT and followed by at least BLOCK_SLACK readable bytes that
// belong to no other, so that a vector load may run past its end.
#ifndef ANYWARP_CPU_MEMORY_BLOCKS_H
#define ANYWARP_CPU_MEMORY_BLOCKS_H

#include "cpu/memory/range.h"

enum { BLOCK_ALIGNMENT = 512, BLOCK_SLACK = 256, HUGE_PAGE_BYTES = 2 << 20 };

// The size counts against the device's memory, unless that is CU_DEVICE_CPU.
CUresult block_take(Range *block, size_t size, CUdevice device);
void block_give_back(Range block, CUdevice device);
// Whether the address is in the stretch, in a block or not.
bool blocks_cover(CUdeviceptr address);

// The accounting alone, for device memory that is mapped elsewhere.
CUresult device_memory_charge(CUdevice device, size_t size);
void device_memory_refund(CUdevice device, size_t size);
size_t device_memory_used(CUdevice device);

// Reserves inaccessible address space. Returns 0 if there is none.
CUdeviceptr address_space_reserve(size_t size, size_t alignment, CUdeviceptr hint);

#endif

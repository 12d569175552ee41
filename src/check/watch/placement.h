// Where blocks lie under the checker: far apart, so that a stray access reaches no other, and never
// where one was freed lately. Device memory is closed to the host while no work is queued.
#ifndef ANYWARP_CHECK_WATCH_PLACEMENT_H
#define ANYWARP_CHECK_WATCH_PLACEMENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

uint64_t place_block(uint64_t stretch, size_t stretch_bytes, size_t size, bool is_device);
void vacate_block(uint64_t start, size_t size);
void *allocate_shadow(size_t count, size_t size); // as calloc
// Whether the address is among the blocks, where a stray access does no harm.
bool placement_covers(uint64_t address);

void open_device_memory(void);
void close_device_memory(void);
void keep_device_memory_open(void);

#endif

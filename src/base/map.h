// A hash table in an arena, from byte strings to pointers. Starts as all zeros.
#ifndef ANYWARP_BASE_MAP_H
#define ANYWARP_BASE_MAP_H

#include "base/arena.h"

typedef struct Map {
    struct MapEntry *entries;
    uint32_t count, capacity;
} Map;

// Null if the key is absent.
void *map_get(const Map *map, const void *key, size_t key_size);
// The key's value, added as null if absent. Copies the key. Valid until the next map_slot.
void **map_slot(Arena *arena, Map *map, const void *key, size_t key_size);

#endif

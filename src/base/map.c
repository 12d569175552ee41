#include "base/map.h"

#include <string.h>

typedef struct MapEntry {
    const void *key; // null in a free entry
    size_t key_size;
    uint64_t hash;
    void *value;
} MapEntry;

static uint64_t hash_bytes(const unsigned char *bytes, size_t size) {
    uint64_t hash = size;
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, size - at < 8 ? size - at : 8);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
    hash *= 0x9e3779b97f4a7c15;
    return hash >> 32;
}

static MapEntry *probe(const Map *map, const void *key, size_t key_size, uint64_t hash) {
    for (uint64_t at = hash;; at++) {
        MapEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key || (entry->hash == hash && entry->key_size == key_size &&
                            memcmp(entry->key, key, key_size) == 0))
            return entry;
    }
}

static void grow(Arena *arena, Map *map) {
    Map larger = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 16};
    larger.entries = arena_array(arena, MapEntry, larger.capacity);
    for (uint32_t i = 0; i < map->capacity; i++) {
        const MapEntry *entry = &map->entries[i];
        if (entry->key) *probe(&larger, entry->key, entry->key_size, entry->hash) = *entry;
    }
    *map = larger;
}

void *map_get(const Map *map, const void *key, size_t key_size) {
    return map->count ? probe(map, key, key_size, hash_bytes(key, key_size))->value : NULL;
}

void **map_slot(Arena *arena, Map *map, const void *key, size_t key_size) {
    if (map->count >= map->capacity / 2) grow(arena, map);
    uint64_t hash = hash_bytes(key, key_size);
    MapEntry *entry = probe(map, key, key_size, hash);
    if (!entry->key) {
        *entry = (MapEntry){arena_string(arena, key, key_size), key_size, hash, NULL};
        map->count++;
    }
    return &entry->value;
}

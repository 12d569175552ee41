// The heap behind device malloc: the host's allocator, within a limit, and freed with its context.
#ifndef ANYWARP_EXEC_DEVICE_HEAP_H
#define ANYWARP_EXEC_DEVICE_HEAP_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Heap {
    pthread_mutex_t lock;
    struct HeapBlock *blocks;
    size_t bytes;
    bool used;
} Heap;

#define HEAP_INITIALIZER {.lock = PTHREAD_MUTEX_INITIALIZER}

// Aligned to 16. Null if the heap would then hold more than `limit` bytes.
void *heap_allocate(Heap *heap, size_t size, size_t limit);
// False if `address` is not that of a live allocation. It reads the bytes before `address`.
bool heap_free(Heap *heap, void *address);
void heap_destroy(Heap *heap);

bool heap_was_used(Heap *heap);
bool heap_holds(Heap *heap, const void *address, size_t size);

#endif

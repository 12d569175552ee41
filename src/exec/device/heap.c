#include "exec/device/heap.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

#include "base/arena.h"

enum { GRAIN = 16 };

typedef struct HeapBlock {
    struct HeapBlock *next, **link;
    size_t size;
    _Atomic uintptr_t seal; // tells a live block from other memory
    _Alignas(GRAIN) char data[];
} HeapBlock;

static uintptr_t seal_of(const Heap *heap, const HeapBlock *block) {
    return ~((uintptr_t)heap ^ (uintptr_t)block);
}

void *heap_allocate(Heap *heap, size_t size, size_t limit) {
    if (size > limit || size > SIZE_MAX / 2) return NULL;
    size = align_up(size, GRAIN);
    pthread_mutex_lock(&heap->lock);
    heap->used = true;
    HeapBlock *block = heap->bytes + size <= limit ? malloc(sizeof *block + size) : NULL;
    if (block) {
        *block = (HeapBlock){heap->blocks, &heap->blocks, size, seal_of(heap, block)};
        if (block->next) block->next->link = &block->next;
        heap->blocks = block;
        heap->bytes += size;
    }
    pthread_mutex_unlock(&heap->lock);
    return block ? block->data : NULL;
}

bool heap_free(Heap *heap, void *address) {
    if (!address) return true;
    if ((uintptr_t)address % GRAIN) return false;
    // A wild address faults here, before the lock is taken.
    HeapBlock *block = (HeapBlock *)address - 1;
    if (!atomic_compare_exchange_strong(&block->seal, &(uintptr_t){seal_of(heap, block)}, 0))
        return false;
    pthread_mutex_lock(&heap->lock);
    *block->link = block->next;
    if (block->next) block->next->link = block->link;
    heap->bytes -= block->size;
    pthread_mutex_unlock(&heap->lock);
    free(block);
    return true;
}

void heap_destroy(Heap *heap) {
    for (HeapBlock *block = heap->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
}

bool heap_was_used(Heap *heap) {
    pthread_mutex_lock(&heap->lock);
    bool used = heap->used;
    pthread_mutex_unlock(&heap->lock);
    return used;
}

bool heap_holds(Heap *heap, const void *address, size_t size) {
    pthread_mutex_lock(&heap->lock);
    const HeapBlock *block = heap->blocks;
    for (; block; block = block->next) {
        uintptr_t offset = (uintptr_t)address - (uintptr_t)block->data;
        if (offset <= block->size && size <= block->size - offset) break;
    }
    pthread_mutex_unlock(&heap->lock);
    return block != NULL;
}

#include "cpu/handle.h"

#include <string.h>
#include <sys/mman.h>

enum { KIND_BYTES = 256 << 20 }; // of address space; pages are touched as they are used

// In a program built with LeakSanitizer, which would take what the objects point to for leaks.
enum { ROOT_REGION_BYTES = 1 << 16 };
__attribute__((weak)) void __lsan_register_root_region(const void *start, size_t size);

static Object *take_slot(HandleKind *kind) {
    if (kind->free_count > RESTING_SLOTS) {
        Object *object = kind->oldest_free;
        kind->oldest_free = object->next_free;
        kind->free_count--;
        return object;
    }
    if (!kind->slots) {
        void *slots = mmap(NULL, KIND_BYTES, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (slots == MAP_FAILED) return NULL;
        madvise(slots, KIND_BYTES, MADV_NOHUGEPAGE);
        kind->slots = slots;
    }
    if (kind->used_bytes == KIND_BYTES) return NULL;
    if (__lsan_register_root_region && kind->used_bytes % ROOT_REGION_BYTES == 0)
        __lsan_register_root_region(kind->slots + kind->used_bytes, ROOT_REGION_BYTES);
    return (Object *)(kind->slots + atomic_fetch_add(&kind->used_bytes, kind->slot_size));
}

uint64_t handle_unique_id(void) {
    static _Atomic uint64_t last;
    return ++last;
}

void *handle_new(HandleKind *kind, CUcontext context) {
    pthread_mutex_lock(&kind->lock);
    Object *object = take_slot(kind);
    if (object) {
        memset(object + 1, 0, kind->slot_size - sizeof *object);
        object->context = context;
        object->id = handle_unique_id();
    }
    pthread_mutex_unlock(&kind->lock);
    return object;
}

void handle_delete(HandleKind *kind, void *handle) {
    Object *object = handle;
    pthread_mutex_lock(&kind->lock);
    object->id = 0;
    object->next_free = NULL;
    if (kind->free_count++)
        kind->newest_free->next_free = object;
    else
        kind->oldest_free = object;
    kind->newest_free = object;
    pthread_mutex_unlock(&kind->lock);
}

void *handle_next(HandleKind *kind, CUcontext context, void *previous) {
    Object *found = NULL;
    pthread_mutex_lock(&kind->lock);
    size_t offset = previous ? (size_t)((char *)previous - kind->slots) + kind->slot_size : 0;
    for (; !found && offset < kind->used_bytes; offset += kind->slot_size) {
        Object *object = (Object *)(kind->slots + offset);
        if (object->id && (!context || object->context == context)) found = object;
    }
    pthread_mutex_unlock(&kind->lock);
    return found;
}

void handle_delete_all(HandleKind *kind, CUcontext context) {
    handle_each (Object *, object, kind, context) handle_delete(kind, object);
}

// The objects behind the API's handles. Each kind has a range of addresses to itself, which is
// never unmapped, so any stale or wild handle can be recognised without a lock or a search.
#ifndef ANYWARP_CPU_HANDLE_H
#define ANYWARP_CPU_HANDLE_H

#include <pthread.h>
#include <stdatomic.h>

#include "cpu/api.h"

// The first member of every such object.
typedef struct Object {
    _Atomic uint64_t id; // unique in the process; 0 once deleted
    union {
        CUcontext context; // the one it dies with, if any
        struct Object *next_free;
    };
} Object;

// A deleted object stays as it was, and its handle invalid, until this many more have been deleted.
enum { RESTING_SLOTS = 256 };

typedef struct HandleKind {
    size_t slot_size; // a power of two
    pthread_mutex_t lock;
    char *slots;
    _Atomic size_t used_bytes;
    Object *oldest_free, *newest_free;
    size_t free_count;
} HandleKind;

#define HANDLE_KIND(Type)                                                                          \
    {(size_t)2 << (63 - __builtin_clzll(sizeof(Type) - 1)), PTHREAD_MUTEX_INITIALIZER}

uint64_t handle_unique_id(void);

// Zeroed but for its Object. Null if there is no room.
void *handle_new(HandleKind *kind, CUcontext context);
void handle_delete(HandleKind *kind, void *handle);

static inline bool handle_is_live(const HandleKind *kind, const void *handle) {
    size_t used = atomic_load_explicit(&kind->used_bytes, memory_order_acquire);
    if (!used) return false;
    size_t offset = (uintptr_t)handle - (uintptr_t)kind->slots;
    return offset < used && !(offset & (kind->slot_size - 1)) && ((const Object *)handle)->id;
}

// The live object after `previous` (or the first, after null) that belongs to `context` (or to
// any, for null). Null after the last.
void *handle_next(HandleKind *kind, CUcontext context, void *previous);

// The body may delete `item`.
#define handle_each(Type, item, kind, context)                                                     \
    for (Type item = handle_next(kind, context, NULL); item;                                       \
         item = handle_next(kind, context, item))

void handle_delete_all(HandleKind *kind, CUcontext context);

#endif

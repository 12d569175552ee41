// Memory that is freed all at once, and the one way out of a job that fails.
//
// A job (a parse, a compilation) runs under arena_try and owns nothing but its arena. So bad input
// and exhausted memory can both unwind straight to arena_try, and no caller checks for null.
#ifndef ANYWARP_BASE_ARENA_H
#define ANYWARP_BASE_ARENA_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

// Starts as all zeros.
typedef struct Arena {
    struct ArenaChunk *chunks;
    char *next, *end;
    struct ArenaEscape *escape;
} Arena;

// Runs job(context). Returns false, with `error` filled in, if the job called arena_fail.
bool arena_try(Arena *arena, Error *error, void (*job)(void *context), void *context);
PRINTF_LIKE(3) _Noreturn void arena_fail(Arena *arena, ErrorCode code, const char *format, ...);
void arena_free(Arena *arena);

// These work only under arena_try. The memory is zeroed and aligned to 16.
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
char *arena_string(Arena *arena, const char *text, size_t length);
PRINTF_LIKE(2) char *arena_format(Arena *arena, const char *format, ...);
#define arena_new(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))
#define arena_array(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))

// A growable array in an arena. Starts as all zeros.
#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *at;                                                                                  \
        uint32_t count, capacity;                                                                  \
    }
void *vec_grow(Arena *arena, void *items, uint32_t *capacity, size_t item_size);
#define vec_push(arena, vec, ...)                                                                  \
    do {                                                                                           \
        __typeof__(*(vec)->at) pushed_ = __VA_ARGS__;                                              \
        if ((vec)->count == (vec)->capacity)                                                       \
            (vec)->at = (__typeof__((vec)->at))vec_grow(arena, (void *)(vec)->at,                  \
                                                        &(vec)->capacity, sizeof pushed_);         \
        (vec)->at[(vec)->count++] = pushed_;                                                       \
    } while (0)
// Declares `item` as a copy of each element in turn. The body may push, and `break` works.
#define vec_each(item, vec)                                                                        \
    for (uint32_t item##_index = 0, item##_done = 1; item##_done && item##_index < (vec)->count;   \
         item##_index++)                                                                           \
        for (__typeof__(*(vec)->at) item = (item##_done = 0, (vec)->at[item##_index]);             \
             !item##_done; item##_done = 1)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static inline uint64_t align_up(uint64_t value, uint64_t alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

#endif

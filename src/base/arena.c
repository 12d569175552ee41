#include "base/arena.h"

#include <assert.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 16, FIRST_CHUNK_BYTES = 16 << 10, LARGEST_CHUNK_BYTES = 1 << 20 };

typedef struct ArenaChunk {
    struct ArenaChunk *previous;
    size_t size;
} ArenaChunk;

typedef struct ArenaEscape {
    jmp_buf target;
    Error *error;
} ArenaEscape;

bool arena_try(Arena *arena, Error *error, void (*job)(void *context), void *context) {
    ArenaEscape *outer = arena->escape, escape = {.error = error};
    arena->escape = &escape;
    if (setjmp(escape.target)) {
        arena->escape = outer;
        return false;
    }
    job(context);
    arena->escape = outer;
    return true;
}

void arena_fail(Arena *arena, ErrorCode code, const char *format, ...) {
    assert(arena->escape);
    va_list arguments;
    va_start(arguments, format);
    error_vset(arena->escape->error, code, format, arguments);
    va_end(arguments);
    longjmp(arena->escape->target, 1);
}

void arena_free(Arena *arena) {
    // The arena may itself live in one of its chunks.
    ArenaChunk *chunk = arena->chunks;
    *arena = (Arena){.escape = arena->escape};
    while (chunk) {
        ArenaChunk *previous = chunk->previous;
        free(chunk);
        chunk = previous;
    }
}

static void add_chunk(Arena *arena, size_t needed) {
    size_t size = arena->chunks ? arena->chunks->size * 2 : FIRST_CHUNK_BYTES;
    if (size > LARGEST_CHUNK_BYTES) size = LARGEST_CHUNK_BYTES;
    if (size < needed) size = needed;
    ArenaChunk *chunk = calloc(1, sizeof *chunk + size);
    if (!chunk) arena_fail(arena, ERROR_OUT_OF_MEMORY, "out of host memory");
    *chunk = (ArenaChunk){arena->chunks, size};
    arena->chunks = chunk;
    arena->next = (char *)(chunk + 1);
    arena->end = arena->next + size;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        arena_fail(arena, ERROR_OUT_OF_MEMORY, "out of host memory");
    bytes = align_up(bytes, ALIGNMENT);
    if (!arena->next || bytes > (size_t)(arena->end - arena->next)) add_chunk(arena, bytes);
    void *memory = arena->next;
    arena->next += bytes;
    return memory;
}

char *arena_string(Arena *arena, const char *text, size_t length) {
    return memcpy(arena_alloc(arena, length + 1, 1), text, length);
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0) arena_fail(arena, ERROR_OUT_OF_MEMORY, "a text is too long");
    char *text = arena_alloc(arena, (size_t)length + 1, 1);
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

void *vec_grow(Arena *arena, void *items, uint32_t *capacity, size_t item_size) {
    if (*capacity > UINT32_MAX / 2) arena_fail(arena, ERROR_OUT_OF_MEMORY, "a list is too long");
    uint32_t larger = *capacity ? *capacity * 2 : 4;
    void *moved = arena_alloc(arena, larger, item_size);
    if (*capacity) memcpy(moved, items, *capacity * item_size);
    *capacity = larger;
    return moved;
}

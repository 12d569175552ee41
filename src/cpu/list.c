#include "cpu/list.h"

#include <stdlib.h>
#include <string.h>

CUresult list_insert(List *list, size_t index, void *item) {
    if (list->count == list->capacity) {
        size_t capacity = list->capacity ? 2 * list->capacity : 4;
        void **grown = realloc(list->at, capacity * sizeof *grown);
        REQUIRE_OR(grown, OUT_OF_MEMORY);
        list->at = grown;
        list->capacity = capacity;
    }
    memmove(list->at + index + 1, list->at + index, (list->count++ - index) * sizeof item);
    list->at[index] = item;
    return CUDA_SUCCESS;
}

CUresult list_push(List *list, void *item) { return list_insert(list, list->count, item); }

CUresult list_merge(List *list, const void *items, size_t count) {
    for (size_t i = 0; i < count; i++) {
        void *item = ((void *const *)items)[i];
        if (!list_has(list, item)) TRY(list_push(list, item));
    }
    return CUDA_SUCCESS;
}

// From the end, where short-lived items are. Returns the count if it is absent.
static size_t index_of(const List *list, const void *item) {
    for (size_t index = list->count; index--;)
        if (list->at[index] == item) return index;
    return list->count;
}

bool list_has(const List *list, const void *item) { return index_of(list, item) < list->count; }

void list_remove_at(List *list, size_t index) {
    memmove(list->at + index, list->at + index + 1, (--list->count - index) * sizeof(void *));
}

bool list_remove(List *list, const void *item) {
    size_t index = index_of(list, item);
    if (index == list->count) return false;
    list_remove_at(list, index);
    return true;
}

void list_free(List *list) {
    free(list->at);
    *list = (List){0};
}

// A growable array of pointers on the heap. Starts as all zeros.
#ifndef ANYWARP_CPU_LIST_H
#define ANYWARP_CPU_LIST_H

#include "cpu/api.h"

typedef struct List {
    void **at;
    size_t count, capacity;
} List;

// These fail only for lack of memory.
CUresult list_insert(List *list, size_t index, void *item);
CUresult list_push(List *list, void *item);
// Pushes those of `items` that the list lacks.
CUresult list_merge(List *list, const void *items, size_t count);

bool list_has(const List *list, const void *item);
// These keep the order of the rest.
void list_remove_at(List *list, size_t index);
bool list_remove(List *list, const void *item);
void list_free(List *list);

// Declares `item` as each element in turn. `break` leaves only the current one.
#define list_each(Type, item, list)                                                                \
    for (size_t item##_index = 0; item##_index < (list)->count; item##_index++)                    \
        for (Type item = (list)->at[item##_index]; item; item = NULL)

#endif

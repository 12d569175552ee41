// Arrays that fault when a library reaches past their end.
#ifndef ANYWARP_TESTS_LIBRARIES_TESTING_H
#define ANYWARP_TESTS_LIBRARIES_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <cuda.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/arena.h"

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define OK(call) assert_int_equal(call, 0)

static inline size_t whole_pages(size_t size) { return align_up(size, (size_t)getpagesize()); }

// Zeros that end at an inaccessible page. Only the pages that are written take memory.
static inline void *guarded(size_t size) {
    size_t room = whole_pages(size);
    char *start = mmap(NULL, room + whole_pages(1), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_true(start != MAP_FAILED);
    madvise(start, room, MADV_NOHUGEPAGE);
    OK(mprotect(start + room, whole_pages(1), PROT_NONE));
    return start + room - size;
}

static inline void release(void *array, size_t size) {
    OK(munmap((char *)array + size - whole_pages(size), whole_pages(size) + whole_pages(1)));
}

static inline int small_integer(void) { return (int)(random() % 7) - 3; }

#endif

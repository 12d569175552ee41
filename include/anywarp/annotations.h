/* How NVTX's functions reach the profiler, which the program is not linked with. */
#ifndef ANYWARP_ANNOTATIONS_H
#define ANYWARP_ANNOTATIONS_H
#pragma GCC system_header

#include <dlfcn.h>
#include <stddef.h>
#include <stdint.h>

/* `anywarp prof` sets it to the library that has anywarp_annotate. */
#define __AW_PROFILER_VARIABLE "ANYWARP_PROF_LIBRARY"

/* Programs hold these numbers, so they never change. */
enum {
    __AW_MARK,
    __AW_PUSH_RANGE,  /* gives the range's depth, from 0 */
    __AW_POP_RANGE,   /* the same; negative if none is open */
    __AW_START_RANGE, /* gives the range */
    __AW_END_RANGE,
    __AW_KEEP_TEXT /* gives the address of a narrow copy */
};
typedef int64_t __aw_annotator(int action, const void *text, int is_wide, uint64_t range);

/* The C library declares it only under _GNU_SOURCE. */
char *__aw_secure_getenv(const char *name) __asm__("secure_getenv");

static __inline__ int64_t __aw_annotate(int action, const void *text, int is_wide, uint64_t range,
                                        int64_t otherwise) {
    static void *found; /* its own address, once the profiler is known to be absent */
    void *annotator = __atomic_load_n(&found, __ATOMIC_ACQUIRE);
    if (!annotator) {
        const char *path = __aw_secure_getenv(__AW_PROFILER_VARIABLE);
        void *library = path ? dlopen(path, RTLD_NOW) : NULL;
        annotator = library ? dlsym(library, "anywarp_annotate") : NULL;
        if (!annotator) annotator = (void *)&found;
        __atomic_store_n(&found, annotator, __ATOMIC_RELEASE);
    }
    if (annotator == (void *)&found) return otherwise;
    return ((__aw_annotator *)annotator)(action, text, is_wide, range);
}

#endif

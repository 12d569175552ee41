// What the maths libraries share: reaching NVIDIA's library on a GPU, and a context on the CPU.
#ifndef ANYWARP_LIBRARY_LIBRARY_H
#define ANYWARP_LIBRARY_LIBRARY_H

#include <stdatomic.h>

#include "driver/extensions.h"

// One of NVIDIA's libraries, opened on first use.
typedef struct VendorLibrary {
    const char *title;      // "cuBLAS"
    const char *sonames[4]; // best first, ended by null
    bool searched;
    void *handle;
} VendorLibrary;

// The library's function `name`, remembered in `slot`. If it or the library is missing, tells the
// user which and returns null.
void *vendor_function(VendorLibrary *library, const char *name, void *_Atomic *slot);

// Opens the entry point `name`: on a GPU it returns what NVIDIA's function of that name returns, or
// `failure` if there is none.
#define FORWARD_ON_GPU(library, failure, name, ...)                                                \
    do {                                                                                           \
        static void *_Atomic slot_;                                                                \
        if (anywarp_uses_cpu()) break;                                                             \
        __typeof__(name) *function_ = vendor_function(library, #name, &slot_);                     \
        return function_ ? function_(__VA_ARGS__) : (failure);                                     \
    } while (0)

// Gives the calling thread a live context, as the runtime's first call would.
bool library_enter_context(void);

// The one of three numbers that a libraryPropertyType names. False if it names none.
bool library_version_part(int property, int major, int minor, int patch, int *value);

#endif

// The toolkit that this program belongs to: the folder that holds bin/, include/ and lib/.
#ifndef ANYWARP_CC_TOOLKIT_H
#define ANYWARP_CC_TOOLKIT_H

#include "base/arena.h"

enum { CUDA_RELEASE_MAJOR = 13, CUDA_RELEASE_MINOR = 0 };

const char *toolkit_root(Arena *arena);
const char *toolkit_path(Arena *arena, const char *relative);

// A function of the driver library, which is opened on first use; null if it cannot be.
void *toolkit_driver_function(Arena *arena, const char *name);
// The compute capability of the first device, such as 80; zero if there is none.
unsigned toolkit_native_architecture(Arena *arena);

// The file that a shell would run for `name`; null if there is none.
const char *find_program(Arena *arena, const char *name);

#endif

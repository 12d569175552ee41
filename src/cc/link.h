// Programs and libraries from objects.
#ifndef ANYWARP_CC_LINK_H
#define ANYWARP_CC_LINK_H

#include "cc/build.h"

// The flag that finds the toolkit's libraries. CMake looks for it in the link's command.
const char *toolkit_library_flag(Arena *arena);

// `inputs` are objects and libraries.
void link_program(Build *build, Words inputs, const char *output);
void link_archive(Build *build, Words inputs, const char *output);

// Links the relocatable device code of the inputs, and of the static libraries that -l names.
// Makes an object that registers it, or with -cubin or -fatbin the image alone. Unless `always`,
// makes nothing and returns false if no input awaits such an object.
bool link_device_code(Build *build, Words inputs, const char *output, bool always);

#endif

// C++ names as their authors wrote them.
#ifndef ANYWARP_BASE_DEMANGLE_H
#define ANYWARP_BASE_DEMANGLE_H

// The caller frees the result. Null if `name` is not mangled, or the C++ library is not installed.
char *demangle(const char *name);

#endif

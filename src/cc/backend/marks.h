// Sections that mark a variable for the back end to move.
#ifndef ANYWARP_CC_BACKEND_MARKS_H
#define ANYWARP_CC_BACKEND_MARKS_H

#define MANAGED_MARK "anywarp.managed" // as in host_defines.h
// For shared variables in forms that clang refuses.
#define STATIC_SHARED_MARK "anywarp.shared"
#define DYNAMIC_SHARED_MARK "anywarp.dynamic_shared"

#endif

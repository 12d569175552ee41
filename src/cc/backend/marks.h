// Sections that mark a variable for the back end to move.
#ifndef ANYWARP_CC_BACKEND_MARKS_H
#define ANYWARP_CC_BACKEND_MARKS_H

#define MANAGED_MARK "anywarp.managed" // as in host_defines.h
// For an extern __shared__ variable that is not an array without a size, which clang refuses.
#define DYNAMIC_SHARED_MARK "anywarp.dynamic_shared"

#endif

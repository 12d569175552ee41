// The compiler: nvcc's command line over clang.
//
//   .cu ─┬─► clang ─► back end ─► PTX ─► fat binary ─┬─► object ─► device link ─► host link
//        └─► clang, for the host, at the same time ──┘
#ifndef ANYWARP_CC_CC_H
#define ANYWARP_CC_CC_H

#include "base/error.h"

enum { STATUS_FAILED = 1, STATUS_BAD_USAGE = 2 };

// Prints the message, if there is one, and returns the exit status that suits the error.
int report_failure(const Error *error);

// `arguments` ends with null and does not hold the program's name. Returns the exit status.
int cc_main(char **arguments);

#endif

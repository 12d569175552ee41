// What ptxas would say of freshly compiled PTX, and the changes that let any driver load it.
#ifndef ANYWARP_CC_PTX_CHECK_H
#define ANYWARP_CC_PTX_CHECK_H

#include "cc/build.h"

typedef struct Finding {
    const char *where; // "file:line"; null if the PTX has no line numbers
    const char *message;
    bool is_error;
} Finding;

typedef struct PtxReview {
    const char *ptx; // its .target and .version are those asked for, or later if it needs them
    VEC(Finding) findings;
} PtxReview;

PtxReview review_ptx(Build *build, const char *ptx, ArchTarget target);
// Abandons the build if any is an error.
void report_findings(Build *build, const PtxReview *review, const char *source);

#endif

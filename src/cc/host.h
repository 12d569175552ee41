// The host's side of a CUDA source. It is compiled while the device's side is, around an empty fat
// binary, and the real one is put into the object afterwards.
#ifndef ANYWARP_CC_HOST_H
#define ANYWARP_CC_HOST_H

#include "cc/frontend.h"

typedef struct HostJob {
    Frontend frontend;
    pid_t process; // zero if it must wait for the fat binary
} HostJob;

void host_start(HostJob *job, Build *build, const Source *source);
// Adds the files read to `headers`.
void host_finish(HostJob *job, Text image, const char *object, Words *headers);
void host_cancel(HostJob *job);

#endif

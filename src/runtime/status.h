// Status codes inside the runtime, and the last error of each host thread.
#ifndef ANYWARP_RUNTIME_STATUS_H
#define ANYWARP_RUNTIME_STATUS_H

#include <cuda.h>
#include <cuda_runtime_api.h>

#include "base/error.h"

#define EXPORT __attribute__((visibility("default")))

// A cudaError_t or a CUresult: where both APIs have an error, they give it the same number.
typedef int Status;

#define TRY(call)                                                                                  \
    do {                                                                                           \
        Status tried_ = (Status)(call);                                                            \
        if (tried_) return tried_;                                                                 \
    } while (0)

// Makes a failure of the public function `name` the thread's last error. Returns the status.
__attribute__((cold)) cudaError_t status_record(Status status, const char *name);

#endif

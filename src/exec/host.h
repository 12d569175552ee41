// What the machine and the environment allow.
#ifndef ANYWARP_EXEC_HOST_H
#define ANYWARP_EXEC_HOST_H

#include <stdint.h>

#include "jit/jit.h"

enum { NS_PER_SECOND = 1000000000, MAX_THREADS = 4096 };

typedef struct Host {
    uint32_t cores;   // those of the affinity mask, within the cgroup's quota
    uint32_t threads; // ANYWARP_THREADS, else `cores`
    double timeout_seconds;
    uint64_t cache_bytes;
    JitIsa isa;
    bool perf_map;
} Host;

// Read once. A setting that makes no sense is reported and ignored.
const Host *host(void);

// The cores' worth of time, rounded up, that the groups listed in the file `membership` and their
// ancestors allow, with the hierarchies mounted at `mount`. 0 if they set no limit.
uint32_t cgroup_cores(const char *membership, const char *mount);

uint64_t monotonic_ns(void);

#endif

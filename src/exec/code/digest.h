// A 128-bit hash. It guards against accidents, not attackers.
#ifndef ANYWARP_EXEC_CODE_DIGEST_H
#define ANYWARP_EXEC_CODE_DIGEST_H

#include <stddef.h>
#include <stdint.h>

// Starts as all zeros.
typedef struct Digest {
    uint64_t low, high;
} Digest;

// Both the order of the pieces and where they end matter.
Digest digest_add(Digest digest, const void *bytes, size_t size);

#endif

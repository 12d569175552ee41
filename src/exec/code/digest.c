#include "exec/code/digest.h"

// Compiled in, so that running a program needs no library but libc.
#define XXH_INLINE_ALL
#include <xxhash.h>

Digest digest_add(Digest digest, const void *bytes, size_t size) {
    XXH128_hash_t piece = XXH3_128bits(bytes, size);
    const uint64_t both[] = {digest.low, digest.high, piece.low64, piece.high64};
    XXH128_hash_t sum = XXH3_128bits(both, sizeof both);
    return (Digest){sum.low64, sum.high64};
}

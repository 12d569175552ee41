// Compiled kernels on disk: one file each, in the folder "kernels" of the user's cache.
//
// Any number of processes may share it without locks. It is only an aid, so nothing here fails:
// a damaged entry is a miss, and a store to a full or read-only disk does nothing.
#ifndef ANYWARP_EXEC_CODE_CACHE_H
#define ANYWARP_EXEC_CODE_CACHE_H

#include "exec/code/digest.h"
#include "jit/jit.h"

// False on a miss. The caller frees object->bytes.
bool cache_fetch(Digest key, JitObject *object);
// The least recently used entries go when the cache grows past about `limit_bytes`.
void cache_store(Digest key, JitObject object, uint64_t limit_bytes);

#endif

// Copies and fills, checked and reduced to addresses and pitches.
#ifndef ANYWARP_CPU_MEMORY_TRANSFER_H
#define ANYWARP_CPU_MEMORY_TRANSFER_H

#include "cpu/memory/allocation.h"
#include "cpu/stream/stream.h"

// Below this size, work for an idle stream is done at once: waking a worker would take longer.
enum { SMALL_TRANSFER_BYTES = 64 << 10 };

typedef struct Transfer {
    ExecRegion to, from;
    ExecExtent extent;
    MemoryKind to_kind, from_kind;
    uint32_t value, value_bytes; // of a fill; a copy has none
} Transfer;

static inline bool copy_is_empty(const CUDA_MEMCPY3D *copy) {
    return !copy->WidthInBytes || !copy->Height || !copy->Depth;
}

CUresult transfer_from_copy(Transfer *transfer, const CUDA_MEMCPY3D *copy);
CUresult transfer_from_fill(Transfer *transfer, const CUDA_MEMSET_NODE_PARAMS_v2 *fill);
CUresult transfer_queue(CUstream stream, const Transfer *transfer, bool wait);

// A synchronous call goes to the null stream. Either kind waits where the real driver's does.
typedef enum Synchrony { ASYNCHRONOUS, SYNCHRONOUS } Synchrony;
CUresult copy_submit(const CUDA_MEMCPY3D *copy, CUstream stream, Synchrony synchrony);
CUresult fill_submit(const CUDA_MEMSET_NODE_PARAMS_v2 *fill, CUstream stream, Synchrony synchrony);

#endif

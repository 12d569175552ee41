// The many spellings of a copy or a fill, each turned into the general one.
#include <string.h>

#include "cpu/memory/transfer.h"
#include "cpu/texture/texture.h"

#define UNPARENTHESISED(...) __VA_ARGS__

// Defines a call and its Async form.
#define BOTH_FORMS(name, parameters, submit, ...)                                                  \
    CUresult cpu_##name parameters { return submit(__VA_ARGS__, NULL, SYNCHRONOUS); }              \
    CUresult cpu_##name##Async(UNPARENTHESISED parameters, CUstream stream) {                      \
        return submit(__VA_ARGS__, stream, ASYNCHRONOUS);                                          \
    }

#define HOST(side, pointer) .side##MemoryType = CU_MEMORYTYPE_HOST, .side##Host = (pointer)
#define DEVICE(side, address) .side##MemoryType = CU_MEMORYTYPE_DEVICE, .side##Device = (address)
#define UNIFIED(side, address) .side##MemoryType = CU_MEMORYTYPE_UNIFIED, .side##Device = (address)
#define ARRAY(side, array, offset)                                                                 \
    .side##MemoryType = CU_MEMORYTYPE_ARRAY, .side##Array = (array), .side##XInBytes = (offset)
#define LINE(size, ...)                                                                            \
    (&(CUDA_MEMCPY3D){__VA_ARGS__, .WidthInBytes = (size), .Height = 1, .Depth = 1})

// The calls for 1D arrays also take a 2D one, whole rows at a time.
static CUresult submit_array_line(CUDA_MEMCPY3D *copy, CUstream stream, Synchrony synchrony) {
    CUarray array = copy->dstArray ? copy->dstArray : copy->srcArray;
    TRY(array_check(array));
    size_t row = array->level.width * texel_bytes(array->format), size = copy->WidthInBytes;
    if (array->level.height > 1 && size % row == 0 &&
        (copy->srcXInBytes + copy->dstXInBytes) % row == 0) {
        copy->WidthInBytes = row;
        copy->Height = size / row;
        copy->srcY = copy->srcXInBytes / row;
        copy->dstY = copy->dstXInBytes / row;
        copy->srcXInBytes %= row;
        copy->dstXInBytes %= row;
    }
    return copy_submit(copy, stream, synchrony);
}

static CUresult submit_2d(const CUDA_MEMCPY2D *flat, CUstream stream, Synchrony synchrony) {
    REQUIRE(flat);
#define SAME(field) .field = flat->field
#define SAME_SIDE(side)                                                                            \
    SAME(side##XInBytes), SAME(side##Y), SAME(side##MemoryType), SAME(side##Host),                 \
        SAME(side##Device), SAME(side##Array), SAME(side##Pitch)
    CUDA_MEMCPY3D copy = {SAME_SIDE(src), SAME_SIDE(dst), SAME(WidthInBytes), SAME(Height),
                          .Depth = 1};
    return copy_submit(&copy, stream, synchrony);
}

// A copy between contexts that waits at all waits for both.
static CUresult submit_peer(const CUDA_MEMCPY3D *copy, CUcontext to, CUcontext from,
                            CUstream stream, Synchrony synchrony) {
    TRY(context_resolve(&to));
    TRY(context_resolve(&from));
    if (synchrony == ASYNCHRONOUS) return copy_submit(copy, stream, synchrony);
    TRY(cpu_cuCtxSynchronize_v2(to));
    TRY(cpu_cuCtxSynchronize_v2(from));
    TRY(copy_submit(copy, stream, synchrony));
    return cpu_cuStreamSynchronize(stream);
}

static CUresult submit_3d_peer(const CUDA_MEMCPY3D_PEER *peer, CUstream stream,
                               Synchrony synchrony) {
    REQUIRE(peer);
    // The two differ only in that the contexts stand in the reserved fields.
    CUDA_MEMCPY3D copy;
    _Static_assert(sizeof copy == sizeof *peer, "one layout");
    memcpy(&copy, peer, sizeof copy);
    copy.reserved0 = copy.reserved1 = NULL;
    return submit_peer(&copy, peer->dstContext, peer->srcContext, stream, synchrony);
}

#define FILL(unit, pitch, width, height)                                                           \
    (&(CUDA_MEMSET_NODE_PARAMS_v2){to, pitch, value, unit, width, height})
#define FILLS(bits, Value)                                                                         \
    BOTH_FORMS(cuMemsetD##bits, (CUdeviceptr to, Value value, size_t count), fill_submit,          \
               FILL(sizeof value, 0, count, 1))                                                    \
    BOTH_FORMS(cuMemsetD2D##bits,                                                                  \
               (CUdeviceptr to, size_t pitch, Value value, size_t width, size_t height),           \
               fill_submit, FILL(sizeof value, pitch, width, height))

// clang-format off
FILLS(8, unsigned char)
FILLS(16, unsigned short)
FILLS(32, unsigned)

BOTH_FORMS(cuMemcpy, (CUdeviceptr to, CUdeviceptr from, size_t size),
           copy_submit, LINE(size, UNIFIED(dst, to), UNIFIED(src, from)))
BOTH_FORMS(cuMemcpyHtoD, (CUdeviceptr to, const void *from, size_t size),
           copy_submit, LINE(size, DEVICE(dst, to), HOST(src, from)))
BOTH_FORMS(cuMemcpyDtoH, (void *to, CUdeviceptr from, size_t size),
           copy_submit, LINE(size, HOST(dst, to), DEVICE(src, from)))
BOTH_FORMS(cuMemcpyDtoD, (CUdeviceptr to, CUdeviceptr from, size_t size),
           copy_submit, LINE(size, DEVICE(dst, to), DEVICE(src, from)))
BOTH_FORMS(cuMemcpyHtoA, (CUarray to, size_t offset, const void *from, size_t size),
           submit_array_line, LINE(size, ARRAY(dst, to, offset), HOST(src, from)))
BOTH_FORMS(cuMemcpyAtoH, (void *to, CUarray from, size_t offset, size_t size),
           submit_array_line, LINE(size, HOST(dst, to), ARRAY(src, from, offset)))
BOTH_FORMS(cuMemcpyPeer,
           (CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context,
            size_t size),
           submit_peer, LINE(size, DEVICE(dst, to), DEVICE(src, from)), to_context, from_context)
BOTH_FORMS(cuMemcpy2D, (const CUDA_MEMCPY2D *copy), submit_2d, copy)
BOTH_FORMS(cuMemcpy3D, (const CUDA_MEMCPY3D *copy), copy_submit, copy)
BOTH_FORMS(cuMemcpy3DPeer, (const CUDA_MEMCPY3D_PEER *copy), submit_3d_peer, copy)

CUresult cpu_cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *copy) { return cpu_cuMemcpy2D(copy); }
// clang-format on

CUresult cpu_cuMemcpyDtoA(CUarray to, size_t offset, CUdeviceptr from, size_t size) {
    return submit_array_line(LINE(size, ARRAY(dst, to, offset), DEVICE(src, from)), NULL,
                             SYNCHRONOUS);
}

CUresult cpu_cuMemcpyAtoD(CUdeviceptr to, CUarray from, size_t offset, size_t size) {
    return submit_array_line(LINE(size, DEVICE(dst, to), ARRAY(src, from, offset)), NULL,
                             SYNCHRONOUS);
}

CUresult cpu_cuMemcpyAtoA(CUarray to, size_t to_offset, CUarray from, size_t from_offset,
                          size_t size) {
    return submit_array_line(LINE(size, ARRAY(dst, to, to_offset), ARRAY(src, from, from_offset)),
                             NULL, SYNCHRONOUS);
}

// A pageable source is always read during the call, which is the strictest order that it may ask
// for.
CUresult cpu_cuMemcpyBatchAsync_v1(CUdeviceptr *to, CUdeviceptr *from, size_t *sizes, size_t count,
                                   CUmemcpyAttributes *attributes, size_t *attribute_starts,
                                   size_t attribute_count, size_t *failed, CUstream stream) {
    REQUIRE(to && from && sizes && attributes && attribute_starts && attribute_count &&
            attribute_count <= count);
    for (size_t i = 0; i < count; i++) {
        if (failed) *failed = i;
        TRY(cpu_cuMemcpyAsync(to[i], from[i], sizes[i], stream));
    }
    if (failed) *failed = SIZE_MAX;
    return CUDA_SUCCESS;
}

CUresult cpu_cuMemcpyBatchAsync(CUdeviceptr *to, CUdeviceptr *from, size_t *sizes, size_t count,
                                CUmemcpyAttributes *attributes, size_t *attribute_starts,
                                size_t attribute_count, CUstream stream) {
    return cpu_cuMemcpyBatchAsync_v1(to, from, sizes, count, attributes, attribute_starts,
                                     attribute_count, NULL, stream);
}

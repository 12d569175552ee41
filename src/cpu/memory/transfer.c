#include "cpu/memory/transfer.h"

#include <stdlib.h>
#include <string.h>

#include "cpu/graph/capture.h"
#include "cpu/texture/texture.h"
#include "cpu/watcher.h"
#include "exec/checker.h"

// One side of a copy.
typedef struct Place {
    CUmemorytype type;
    const void *host;
    CUdeviceptr device;
    CUarray array;
    size_t x, y, z, pitch, height;
} Place;

#define PLACE_OF(copy, side)                                                                       \
    (&(Place){(copy)->side##MemoryType, (copy)->side##Host, (copy)->side##Device,                  \
              (copy)->side##Array, (copy)->side##XInBytes, (copy)->side##Y, (copy)->side##Z,       \
              (copy)->side##Pitch, (copy)->side##Height})

static bool fits(size_t offset, size_t size, size_t limit) {
    return offset <= limit && size <= limit - offset;
}

// False if it overflows.
static bool offset_of(size_t *offset, const ExecRegion *region, size_t x, size_t y, size_t z) {
    size_t rows, slices;
    return !__builtin_mul_overflow(y, region->row_pitch, &rows) &&
           !__builtin_mul_overflow(z, region->slice_pitch, &slices) &&
           !__builtin_add_overflow(rows, slices, offset) &&
           !__builtin_add_overflow(*offset, x, offset);
}

static CUresult resolve_array(ExecRegion *region, const Place *place, ExecExtent extent) {
    TRY(array_check(place->array));
    const TextureLevel *level = &place->array->level;
    size_t texel = texel_bytes(place->array->format);
    REQUIRE(place->x % texel == 0 && extent.width % texel == 0);
    REQUIRE(fits(place->x, extent.width, level->width * texel) &&
            fits(place->y, extent.height, level->height) &&
            fits(place->z, extent.depth, level->depth));
    CUdeviceptr start =
        level->data + place->z * level->slice_pitch + place->y * level->row_pitch + place->x;
    *region = (ExecRegion){pointer_of(start), level->row_pitch, level->slice_pitch};
    return CUDA_SUCCESS;
}

static CUresult resolve_place(ExecRegion *region, MemoryKind *kind, const Place *place,
                              ExecExtent extent) {
    REQUIRE(place->type >= CU_MEMORYTYPE_HOST && place->type <= CU_MEMORYTYPE_UNIFIED);
    *kind = MEMORY_DEVICE;
    if (place->type == CU_MEMORYTYPE_ARRAY) return resolve_array(region, place, extent);

    size_t height = place->height ? place->height : place->y + extent.height, offset, span;
    region->row_pitch = place->pitch ? place->pitch : place->x + extent.width;
    REQUIRE((extent.height == 1 && extent.depth == 1) ||
            fits(place->x, extent.width, region->row_pitch));
    REQUIRE(extent.depth == 1 || fits(place->y, extent.height, height));
    REQUIRE(!__builtin_mul_overflow(region->row_pitch, height, &region->slice_pitch));
    REQUIRE(offset_of(&offset, region, place->x, place->y, place->z) &&
            offset_of(&span, region, extent.width, extent.height - 1, extent.depth - 1));
    CUdeviceptr base = place->type == CU_MEMORYTYPE_HOST ? address_of(place->host) : place->device;
    region->start = pointer_of(base + offset);
    *kind = base ? range_kind(base + offset, span) : MEMORY_INVALID;
    if (*kind == MEMORY_INVALID && base && checker) checker->refused(base + offset, span);
    REQUIRE(*kind > (place->type == CU_MEMORYTYPE_DEVICE ? MEMORY_PAGEABLE : MEMORY_INVALID));
    return CUDA_SUCCESS;
}

static size_t size_of(ExecExtent extent) { return extent.width * extent.height * extent.depth; }
static bool is_empty(ExecExtent extent) { return !extent.width || !extent.height || !extent.depth; }

CUresult transfer_from_copy(Transfer *transfer, const CUDA_MEMCPY3D *copy) {
    *transfer = (Transfer){.extent = {copy->WidthInBytes, copy->Height, copy->Depth}};
    REQUIRE(!copy_is_empty(copy) && !copy->srcLOD && !copy->dstLOD);
    TRY(resolve_place(&transfer->from, &transfer->from_kind, PLACE_OF(copy, src),
                      transfer->extent));
    return resolve_place(&transfer->to, &transfer->to_kind, PLACE_OF(copy, dst), transfer->extent);
}

CUresult transfer_from_fill(Transfer *transfer, const CUDA_MEMSET_NODE_PARAMS_v2 *fill) {
    unsigned unit = fill->elementSize;
    REQUIRE((unit == 1 || unit == 2 || unit == 4) && fill->width <= SIZE_MAX / unit);
    *transfer = (Transfer){
        .extent = {fill->width * unit, fill->height, 1}, .value = fill->value, .value_bytes = unit};
    if (is_empty(transfer->extent)) return CUDA_SUCCESS;
    REQUIRE(fill->dst % unit == 0 &&
            (fill->height == 1 || (fill->pitch && fill->pitch % unit == 0)));
    Place place = {CU_MEMORYTYPE_DEVICE, .device = fill->dst, .pitch = fill->pitch};
    return resolve_place(&transfer->to, &transfer->to_kind, &place, transfer->extent);
}

static void announce(CUstream stream, const Transfer *transfer) {
    if (checker)
        checker->transferring(stream->queue, transfer->to, transfer->from, transfer->extent);
    if (watcher) watcher->transfer(stream, transfer);
}

CUresult transfer_queue(CUstream stream, const Transfer *transfer, bool wait) {
    if (is_empty(transfer->extent)) return CUDA_SUCCESS;
    Error error;
    announce(stream, transfer);
    bool queued = transfer->value_bytes
                      ? exec_queue_fill(stream->queue, transfer->to, transfer->extent,
                                        transfer->value, transfer->value_bytes, wait, &error)
                      : exec_queue_copy(stream->queue, transfer->to, transfer->from,
                                        transfer->extent, wait, &error);
    if (!queued) return explain_error(&error);
    return wait ? context_status(stream->object.context) : CUDA_SUCCESS;
}

static bool is_small(const Transfer *transfer) {
    return size_of(transfer->extent) <= SMALL_TRANSFER_BYTES;
}

static CUresult submit(CUstream stream, const Transfer *transfer, bool must_wait) {
    // The checker must see only the waits that a GPU would make too.
    const bool is_quicker = !checker && is_small(transfer) && exec_queue_is_idle(stream->queue);
    return transfer_queue(stream, transfer, must_wait || is_quicker);
}

typedef struct Staged {
    ExecRegion to;
    ExecExtent extent;
    char rows[];
} Staged;

static char *row_at(ExecRegion region, ExecExtent extent, size_t row) {
    return (char *)region.start + row / extent.height * region.slice_pitch +
           row % extent.height * region.row_pitch;
}

static void deliver(const void *data, uint64_t begin, uint64_t end) {
    (void)begin, (void)end;
    const Staged *staged = data;
    ExecExtent extent = staged->extent;
    for (size_t row = 0; row < extent.height * extent.depth; row++)
        memcpy(row_at(staged->to, extent, row), staged->rows + row * extent.width, extent.width);
}

// The caller may reuse pageable memory as soon as the call returns, but must not be made to wait.
static CUresult submit_staged(CUstream stream, const Transfer *transfer) {
    ExecExtent extent = transfer->extent;
    size_t size = sizeof(Staged) + size_of(extent);
    Staged *staged = malloc(size);
    REQUIRE_OR(staged, OUT_OF_MEMORY);
    *staged = (Staged){transfer->to, extent};
    for (size_t row = 0; row < extent.height * extent.depth; row++)
        memcpy(staged->rows + row * extent.width, row_at(transfer->from, extent, row),
               extent.width);
    Error error;
    announce(stream, transfer);
    bool queued = exec_queue_parallel(stream->queue, deliver, staged, size, 1, false, &error);
    free(staged);
    return queued ? CUDA_SUCCESS : explain_error(&error);
}

static CUresult enter(CUstream *stream, Synchrony synchrony) {
    TRY(stream_enter(stream));
    return synchrony == SYNCHRONOUS ? capture_forbid(*stream) : CUDA_SUCCESS;
}

CUresult copy_submit(const CUDA_MEMCPY3D *copy, CUstream stream, Synchrony synchrony) {
    TRY(enter(&stream, synchrony));
    REQUIRE(copy);
    if (copy_is_empty(copy)) return CUDA_SUCCESS;
    if (stream->capture)
        return capture_node(
            stream, &(CUgraphNodeParams){CU_GRAPH_NODE_TYPE_MEMCPY, .memcpy.copyParams = *copy},
            NULL);
    Transfer transfer;
    TRY(transfer_from_copy(&transfer, copy));
    MemoryKind from = transfer.from_kind, to = transfer.to_kind;
    if (synchrony == SYNCHRONOUS)
        return submit(stream, &transfer, from != MEMORY_DEVICE || to != MEMORY_DEVICE);
    if (from == MEMORY_PAGEABLE && to >= MEMORY_MANAGED && is_small(&transfer) &&
        (checker || !exec_queue_is_idle(stream->queue)))
        return submit_staged(stream, &transfer);
    return submit(stream, &transfer, from == MEMORY_PAGEABLE || to == MEMORY_PAGEABLE);
}

CUresult fill_submit(const CUDA_MEMSET_NODE_PARAMS_v2 *fill, CUstream stream, Synchrony synchrony) {
    TRY(enter(&stream, synchrony));
    if (stream->capture)
        return capture_node(stream,
                            &(CUgraphNodeParams){CU_GRAPH_NODE_TYPE_MEMSET, .memset = *fill}, NULL);
    Transfer transfer;
    TRY(transfer_from_fill(&transfer, fill));
    return submit(stream, &transfer, synchrony == SYNCHRONOUS && transfer.to_kind != MEMORY_DEVICE);
}

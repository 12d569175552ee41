// Copies and fills. The bytes of all rows are numbered in order, and threads take pieces of them.
#include <string.h>

#include "exec/queue.h"

// Enough to repay a thread for joining in, and a multiple of every value's size.
enum { PIECE_BYTES = 256 << 10 };

typedef struct Transfer {
    ExecRegion to, from; // a fill has no `from`
    ExecExtent extent;
    uint32_t pattern; // a fill's value, repeated
} Transfer;

static size_t bytes_of(ExecExtent extent) { return extent.width * extent.height * extent.depth; }

static char *row_of(ExecRegion region, ExecExtent extent, size_t row) {
    return (char *)region.start + row / extent.height * region.slice_pitch +
           row % extent.height * region.row_pitch;
}

static void fill_bytes(char *to, uint32_t pattern, size_t size) {
    if (pattern == (pattern & 0xff) * 0x01010101U) {
        memset(to, (int)(pattern & 0xff), size);
        return;
    }
    const uint32_t line[] = {pattern, pattern, pattern, pattern};
    size_t at = 0;
    for (; size - at >= sizeof line; at += sizeof line) memcpy(to + at, line, sizeof line);
    memcpy(to + at, line, size - at);
}

static void move_bytes(const Transfer *transfer, size_t at, size_t end) {
    ExecExtent extent = transfer->extent;
    while (at < end) {
        size_t row = at / extent.width, column = at % extent.width;
        size_t size = end - at < extent.width - column ? end - at : extent.width - column;
        char *to = row_of(transfer->to, extent, row) + column;
        if (transfer->from.start)
            memmove(to, row_of(transfer->from, extent, row) + column, size);
        else
            fill_bytes(to, transfer->pattern, size);
        at += size;
    }
}

static void move_pieces(const void *data, uint64_t begin, uint64_t end) {
    size_t total = bytes_of(((const Transfer *)data)->extent);
    move_bytes(data, begin * PIECE_BYTES, end * PIECE_BYTES < total ? end * PIECE_BYTES : total);
}

static void move_whole(const void *data, uint64_t begin, uint64_t end) {
    if (begin < end) move_bytes(data, 0, bytes_of(((const Transfer *)data)->extent));
}

// CUDA leaves an overlapping copy undefined, but programs that shift an array expect memmove.
static bool overlaps(const Transfer *transfer) {
    uintptr_t to = (uintptr_t)transfer->to.start, from = (uintptr_t)transfer->from.start;
    return from && (to > from ? to - from : from - to) < bytes_of(transfer->extent);
}

static bool submit(ExecQueue *queue, const Transfer *transfer, bool wait, Error *error) {
    uint64_t pieces = (bytes_of(transfer->extent) + PIECE_BYTES - 1) / PIECE_BYTES;
    bool whole = overlaps(transfer);
    return exec_queue_parallel(queue, whole ? move_whole : move_pieces, transfer, sizeof *transfer,
                               whole ? 1 : pieces, wait, error);
}

bool exec_queue_copy(ExecQueue *queue, ExecRegion to, ExecRegion from, ExecExtent extent, bool wait,
                     Error *error) {
    return submit(queue, &(Transfer){.to = to, .from = from, .extent = extent}, wait, error);
}

bool exec_queue_fill(ExecQueue *queue, ExecRegion to, ExecExtent extent, uint32_t value,
                     uint32_t value_bytes, bool wait, Error *error) {
    if (value_bytes == 1) value = (value & 0xff) * 0x0101;
    if (value_bytes <= 2) value = (value & 0xffff) * 0x00010001;
    return submit(queue, &(Transfer){.to = to, .extent = extent, .pattern = value}, wait, error);
}

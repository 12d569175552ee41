// Copies, fills and library calls. Each is preceded in its queue by a task that keeps the shadows.
#include <stdlib.h>
#include <string.h>

#include "check/watch/order.h"
#include "check/watch/placement.h"
#include "exec/host.h"

// A library may also reach memory through an array of pointers that is no larger than this.
enum { LARGEST_POINTER_ARRAY = 1 << 20 };

typedef struct Copy {
    Work work;
    ExecRegion to, from;
    ExecExtent extent;
    uint64_t number; // from regions_enter
} Copy;

static bool is_written(const Region *region, uint64_t address) {
    return region->written &&
           region->written[region_word(region, address)] >> address % WORD_BYTES & 1;
}

static void copy_written(Region *to, uint64_t start, const Region *from, uint64_t source,
                         uint64_t size) {
    for (uint64_t at = 0; at < size;) {
        uint8_t *word = &to->written[region_word(to, start + at)];
        const uint64_t words = (size - at) / WORD_BYTES;
        const bool is_parallel = !from || (from->written && (source + at) % WORD_BYTES == 0);
        if (words && (start + at) % WORD_BYTES == 0 && is_parallel) {
            if (from)
                memmove(word, &from->written[region_word(from, source + at)], words);
            else
                memset(word, 0xf, words);
            at += words * WORD_BYTES;
            continue;
        }
        const unsigned bit = 1U << (start + at) % WORD_BYTES;
        *word = !from || is_written(from, source + at) ? *word | bit : *word & ~bit;
        at++;
    }
}

static uint64_t row_of(ExecRegion region, ExecExtent extent, size_t row) {
    return (uintptr_t)region.start + row / extent.height * region.slice_pitch +
           row % extent.height * region.row_pitch;
}

// The region that holds the transfer's side, if it is still in use.
static Region *region_of(const Copy *copy, ExecRegion side) {
    Region *region = region_at((uintptr_t)side.start);
    const ExecExtent extent = copy->extent;
    const uint64_t end = row_of(side, extent, extent.height * extent.depth - 1) + extent.width;
    if (!region || region->last_user < copy->number) return NULL;
    return end <= region->start + region->size ? region : NULL;
}

static void mark_written(const Copy *copy) {
    Region *to = region_of(copy, copy->to), *from = region_of(copy, copy->from);
    if (!to || !to->tracks_writes) return;
    if (!to->written) to->written = allocate_shadow(region_words(to), 1);
    if (!to->written) {
        to->tracks_writes = false;
        return;
    }
    if (from && !from->tracks_writes) from = NULL;
    const ExecExtent extent = copy->extent;
    for (size_t row = 0; row < extent.height * extent.depth; row++)
        copy_written(to, row_of(copy->to, extent, row), from, row_of(copy->from, extent, row),
                     extent.width);
}

static Finding *begin_race(const Work *work, uint64_t other) {
    Finding *finding =
        finding_begin((FindingKey){KIND_GLOBAL_RACE, trace_hash(&work->call), other});
    if (finding) describe_call(&finding->sites[ROLE_MAIN], "transfer", &work->call);
    return finding;
}

static void publish_race(Finding *finding, const Region *region) {
    describe_region(finding, region);
    finding_publish(finding, KIND_GLOBAL_RACE,
                    "a copy or fill of %s races with an earlier %s in another stream",
                    finding->memory, finding->sites[ROLE_OTHER].deed);
}

static void check_against_launch(const Work *work, Span span, bool writes, const Work *launch) {
    const Region *region = span.size ? region_at(span.start) : NULL;
    if (!region || !region->cells) return;
    const Cell *end = &region->cells[region_word(region, span.start + span.size)];
    for (const Cell *cell = &region->cells[region_word(region, span.start + 3)]; cell < end; cell++)
        for (unsigned i = 0; i < 3; i++) {
            const Stamp stamp = i ? cell->others[i - 1] : cell->write;
            const uint64_t block = stamp.block - launch->first_block;
            if (block >= launch->block_count || stamp.is_strong || !(writes || stamp.writes))
                continue;
            Finding *finding = begin_race(work, stamp.line);
            if (!finding) return;
            describe_actor(&finding->sites[ROLE_OTHER], stamp.writes ? "write" : "read",
                           (Actor){launch->kernel, launch->grid, launch->block, block, stamp.thread,
                                   stamp.line});
            publish_race(finding, region);
            return;
        }
}

static void check_against_transfer(const Work *work, Span mine, const Work *other, Span theirs) {
    if (!mine.size || !theirs.size) return;
    if (mine.start - theirs.start >= theirs.size && theirs.start - mine.start >= mine.size) return;
    const Region *region = region_at(mine.start);
    Finding *finding = region ? begin_race(work, trace_hash(&other->call)) : NULL;
    if (!finding) return;
    describe_call(&finding->sites[ROLE_OTHER], "transfer", &other->call);
    publish_race(finding, region);
}

// Empty unless the side is one piece of memory that kernels can reach.
static Span span_of(const Copy *copy, ExecRegion side) {
    const ExecExtent extent = copy->extent;
    const size_t rows = extent.height * extent.depth;
    const uint64_t start = (uintptr_t)side.start;
    const bool is_dense = row_of(side, extent, rows - 1) - start == (rows - 1) * extent.width;
    return is_dense && region_of(copy, side) ? (Span){start, rows * extent.width} : (Span){0};
}

static void watch_copy(const void *data, uint64_t begin, uint64_t end) {
    (void)begin, (void)end;
    Copy *copy = *(Copy *const *)data;
    Work *work = &copy->work;
    last_progress_ns = monotonic_ns();
    pthread_mutex_lock(&order_lock);
    mark_written(copy);
    work->to = span_of(copy, copy->to);
    work->from = span_of(copy, copy->from);
    for (uint64_t i = 0; i < HISTORY_LENGTH && i < history.count; i++) {
        const Work *other = &history.works[i];
        if (work_follows(work, other)) continue;
        if (other->kernel) {
            check_against_launch(work, work->to, true, other);
            check_against_launch(work, work->from, false, other);
        } else {
            check_against_transfer(work, work->to, other, other->from);
            check_against_transfer(work, work->from, other, other->to);
        }
    }
    history_add(work);
    pthread_mutex_unlock(&order_lock);
    regions_leave();
    free(copy);
}

static void trust(uint64_t address) {
    Region *region = region_at(address);
    if (region) region->tracks_writes = false;
}

void check_transfer(ExecQueue *queue, ExecRegion to, ExecRegion from, ExecExtent extent) {
    if (!(checker->probes & PROBES_ORDER)) return;
    Copy *copy = malloc(sizeof *copy);
    Error error;
    if (copy) {
        *copy = (Copy){.work.call = trace_here(), to, from, extent, regions_enter()};
        streams_expect(&copy->work);
        if (exec_queue_parallel(queue, watch_copy, &copy, sizeof copy, 1, false, &error)) return;
        streams_expect(NULL);
        regions_leave();
        free(copy);
    }
    trust((uintptr_t)to.start);
}

// What a library writes is not seen, so all that its arguments point to counts as written.
static void watch_call(const void *data, uint64_t begin, uint64_t end) {
    (void)begin, (void)end;
    const uint64_t *words = data;
    regions_enter();
    for (uint64_t i = 1; i <= words[0]; i++) {
        Region *region = region_at(words[i]);
        if (!region) continue;
        region->tracks_writes = false;
        if (region->size > LARGEST_POINTER_ARRAY || !placement_covers(region->start)) continue;
        for (uint64_t at = 0, pointer; at + sizeof pointer <= region->size; at += sizeof pointer) {
            memcpy(&pointer, (const char *)(uintptr_t)region->start + at, sizeof pointer);
            if (pointer && pointer >> 56 == 0) trust(pointer);
        }
    }
    regions_leave();
}

void trust_library_call(ExecQueue *queue, const void *arguments, size_t size) {
    const size_t count = size / sizeof(uint64_t), bytes = (count + 1) * sizeof(uint64_t);
    uint64_t *words = count && checker->probes & PROBES_ORDER ? malloc(bytes) : NULL;
    if (!words) return;
    words[0] = count;
    memcpy(words + 1, arguments, count * sizeof *words);
    Error error;
    exec_queue_parallel(queue, watch_call, words, bytes, 1, false, &error);
    free(words);
}

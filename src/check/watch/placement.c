#include "check/watch/placement.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "check/watch/regions.h"
#include "cpu/lock.h"
#include "cpu/memory/range.h"
#include "exec/host.h"

// A page on any system. Gaps shrink when there are so many blocks that space could run out.
enum { PAGE_BYTES = 64 << 10, WIDE_GAP_BYTES = 64 << 20, WIDELY_SPACED = 1024 };

enum { LARGE_BYTES = 4 << 20 }; // worth huge pages

typedef struct Zone {
    uint64_t start, end, next;
    _Atomic uint64_t accessible_end;
    List blocks; // of Range, with their gaps
} Zone;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Zone zones[2];
static Zone *const device = &zones[true];
static bool is_closed, is_busy, stays_open;
static uint64_t began_ns, spent_ns;
static struct sigaction earlier_action;

static bool protect(const Zone *zone, uint64_t end, int protection) {
    return mprotect((void *)(uintptr_t)zone->start, end - zone->start, protection) == 0;
}

static void set_closed(bool closed) {
    if (closed == is_closed || !device->blocks.at) return;
    const uint64_t now = monotonic_ns();
    // A program that waits for the device very often has only some of its pauses watched.
    if (closed && (stays_open || spent_ns > (now - began_ns) / 16 + NS_PER_SECOND / 20)) return;
    if (protect(device, device->accessible_end, closed ? PROT_NONE : PROT_READ | PROT_WRITE))
        is_closed = closed;
    spent_ns += monotonic_ns() - now;
}

void open_device_memory(void) {
    HOLD(&lock);
    is_busy = true;
    set_closed(false);
}

void close_device_memory(void) {
    HOLD(&lock);
    is_busy = false;
    set_closed(true);
}

void keep_device_memory_open(void) {
    HOLD(&lock);
    stays_open = true;
    set_closed(false);
}

static bool zone_covers(const Zone *zone, uint64_t address) {
    return address >= zone->start && address < zone->accessible_end;
}

bool placement_covers(uint64_t address) {
    return zone_covers(&zones[0], address) || zone_covers(&zones[1], address);
}

static void report_host_access(uint64_t address) {
    // The handler's frames come first, then the system's return to the faulting instruction.
    const Trace whole = trace_here();
    Trace trace = {0};
    unsigned skipped = 0;
    while (skipped < TRACE_FRAMES - 2 && is_our_code(whole.frames[skipped])) skipped++;
    for (unsigned from = skipped + 1, to = 0; from < TRACE_FRAMES; from++, to++) {
        if (is_our_code(whole.frames[from])) return;
        trace.frames[to] = (char *)whole.frames[from] + !to;
    }
    Finding *finding = finding_begin((FindingKey){KIND_OUT_OF_BOUNDS, trace_hash(&trace)});
    if (!finding) return;
    regions_enter();
    const Region *region = region_at(address);
    if (region) describe_region(finding, region);
    regions_leave();
    describe_call(&finding->sites[ROLE_MAIN], "access", &trace);
    finding_publish(finding, KIND_OUT_OF_BOUNDS,
                    "the host dereferences a pointer into %s, which only the device can reach",
                    region ? finding->memory : "device memory");
}

static void on_fault(int number, siginfo_t *info, void *machine_state) {
    const uint64_t address = (uintptr_t)info->si_addr;
    if (info->si_code > 0 && zone_covers(device, address)) {
        pthread_mutex_lock(&lock);
        set_closed(false);
        pthread_mutex_unlock(&lock);
        report_host_access(address);
    } else if (earlier_action.sa_handler == SIG_DFL || earlier_action.sa_handler == SIG_IGN) {
        sigaction(number, &earlier_action, NULL);
        if (info->si_code <= 0) raise(number); // a real fault comes again by itself
    } else if (earlier_action.sa_flags & SA_SIGINFO) {
        earlier_action.sa_sigaction(number, info, machine_state);
    } else {
        earlier_action.sa_handler(number);
    }
}

static void divide(uint64_t stretch, size_t bytes) {
    madvise((void *)(uintptr_t)stretch, bytes, MADV_NOHUGEPAGE);
    for (unsigned i = 0; i < 2; i++) {
        zones[i].start = zones[i].next = zones[i].accessible_end = stretch + i * (bytes / 2);
        zones[i].end = zones[i].start + bytes / 2;
    }
    began_ns = monotonic_ns();
    sigaction(SIGSEGV,
              &(struct sigaction){.sa_sigaction = on_fault,
                                  .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER},
              &earlier_action);
}

// The first room from `at` on, or 0.
static uint64_t next_fit(const Zone *zone, uint64_t at, size_t size) {
    for (const Range *taken; (taken = ranges_overlap(&zone->blocks, at, size));)
        at = range_end(*taken);
    return size <= zone->end - at ? at : 0;
}

uint64_t place_block(uint64_t stretch, size_t stretch_bytes, size_t size, bool is_device) {
    HOLD(&lock);
    if (!device->start) divide(stretch, stretch_bytes);
    Zone *zone = &zones[is_device];
    const bool has_room = zone->blocks.count < WIDELY_SPACED && stretch_bytes >> 40;
    const size_t gap = has_room ? WIDE_GAP_BYTES + align_up(size, PAGE_BYTES) : PAGE_BYTES;
    const size_t footprint = gap + align_up(size, PAGE_BYTES) + gap;
    uint64_t at = next_fit(zone, zone->next, footprint);
    if (!at) at = next_fit(zone, zone->start, footprint);
    if (!at) return 0;
    if (at + footprint > zone->accessible_end) {
        const int protection = is_device && is_closed ? PROT_NONE : PROT_READ | PROT_WRITE;
        if (!protect(zone, at + footprint, protection)) return 0;
        zone->accessible_end = at + footprint;
    }
    Range *block = malloc(sizeof *block);
    if (!block) return 0;
    *block = (Range){at, footprint};
    if (list_insert(&zone->blocks, ranges_search(&zone->blocks, at), block)) {
        free(block);
        return 0;
    }
    if (size >= LARGE_BYTES) madvise((void *)(uintptr_t)(at + gap), size, MADV_HUGEPAGE);
    zone->next = at + footprint;
    if (!is_busy) set_closed(true);
    return at + gap;
}

void *allocate_shadow(size_t count, size_t size) {
    char *shadow = calloc(count, size);
    if (shadow && count * size >= LARGE_BYTES)
        madvise(shadow + -(uintptr_t)shadow % PAGE_BYTES, count * size - PAGE_BYTES, MADV_HUGEPAGE);
    return shadow;
}

void vacate_block(uint64_t start, size_t size) {
    HOLD(&lock);
    if (size >= LARGE_BYTES) madvise((void *)(uintptr_t)start, size, MADV_NOHUGEPAGE);
    madvise((void *)(uintptr_t)start, align_up(size, PAGE_BYTES), MADV_DONTNEED);
    List *blocks = &zones[start >= device->start].blocks;
    const size_t index = ranges_search(blocks, start);
    free(blocks->at[index]);
    list_remove_at(blocks, index);
}

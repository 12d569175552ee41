// The global memory that kernels may use, and what was freed lately.
#ifndef ANYWARP_CHECK_WATCH_REGIONS_H
#define ANYWARP_CHECK_WATCH_REGIONS_H

#include "check/watch/findings.h"
#include "exec/checker.h"

enum { WORD_BYTES = 4 };

typedef struct Region {
    uint64_t start, size;
    CheckedMemory kind;
    const PtxVariable *variable;
    // Launches up to this number were queued before it was freed. UINT64_MAX while it is live.
    _Atomic uint64_t last_user;
    Trace made, freed;
    // For each word, under the lock on order. Both come on first use.
    uint8_t *written; // a bit for each byte
    struct Cell *cells;
    _Atomic bool tracks_writes; // all that writes to it is seen
    struct Region *next_freed;
} Region;

// Regions and their shadows stay in memory from the first of these calls to the second. It returns
// the user's number.
uint64_t regions_enter(void);
void regions_leave(void);

void region_add(uint64_t start, size_t size, CheckedMemory kind);
void region_free(uint64_t start);
void regions_add_variables(const ExecModule *module);
void regions_free_variables(const ExecModule *module);

Region *region_at(uint64_t address); // live or freed; null if there is none
static inline bool region_is_live(const Region *region) { return region->last_user == UINT64_MAX; }
// The index in its shadows of the word that holds `address`.
static inline size_t region_word(const Region *region, uint64_t address) {
    return address / WORD_BYTES - region->start / WORD_BYTES;
}
static inline size_t region_words(const Region *region) {
    return region_word(region, region->start + region->size - 1) + 1;
}

void describe_region(Finding *finding, const Region *region);
// Publishes a finding about an `address` that the `access` ("a 4-byte read") had no
// right to.
void publish_stray(Finding *finding, Kind kind, const char *access, uint64_t address);
void publish_overrun(Finding *finding, const char *access, int64_t offset, uint64_t limit);

void report_refusal(uint64_t start, size_t size);
void report_leaks(void);

#endif

// Happens-before among the threads of a launch. All of it needs the lock on order.
//
// A block has one clock, which ticks at each fence, barrier and collective, so that barriers and
// collectives order accesses exactly. Hand-offs through flags are summarised: a release publishes
// what its thread has fenced, at a time, and a thread knows of all that was published until the
// latest release that it acquired, through the flags that it has heard of. That may order too much,
// and never too little.
#ifndef ANYWARP_CHECK_WATCH_ORDER_H
#define ANYWARP_CHECK_WATCH_ORDER_H

#include "check/watch/launch.h"

enum { CLOCK_BITS = 22, RECENT_STORES = 4, EARLY_READS = 16 };

// One access to one word.
typedef struct Stamp {
    uint32_t block; // 0 if there was none
    uint32_t clock : CLOCK_BITS, thread : 10;
    uint32_t line : 25, bytes : 4; // a bit for each
    uint32_t writes : 1, is_strong : 1;
    uint32_t is_repeated : 1; // unordered threads wrote this same value
} Stamp;

typedef struct Cell {
    Stamp write; // the last that was not strong
    uint32_t value;
    Stamp others[2]; // the oldest that is still unordered, and the latest
} Cell;

typedef enum Scope { SCOPE_BLOCK, SCOPE_DEVICE, SCOPE_COUNT } Scope;
typedef enum Group { GROUP_THREAD, GROUP_WARP, GROUP_BLOCK, GROUP_COUNT } Group;

typedef struct Knowledge {
    uint64_t flags; // a Bloom filter of their addresses
    uint32_t time;
    bool is_from_block; // some came through shared memory or a numbered barrier
} Knowledge;

// A clock value stands for the accesses before it.
typedef struct ThreadState {
    Knowledge knows;
    uint32_t fenced[SCOPE_COUNT][GROUP_COUNT];
    uint32_t synced, barriers;
    uint32_t stored[RECENT_STORES]; // the low bits of their cells' addresses
} ThreadState;

typedef struct WarpState {
    ThreadState threads[WARP_SIZE];
    uint32_t synced;                                    // with all its lanes
    uint32_t fenced[SCOPE_COUNT], fencing[SCOPE_COUNT]; // before its last collective, and at all
    uint32_t epoch;                                     // counts all that may order it
    struct {
        uint32_t line, epoch;
    } early_reads[EARLY_READS];
    bool has_pairs;
    uint32_t pairs[WARP_SIZE][WARP_SIZE]; // what each lane has synchronised with of each other's
} WarpState;

typedef struct BlockState {
    const ThreadBlock *place;
    uint64_t number; // through all launches
    uint32_t now, barrier, barriers;
    uint32_t fenced[SCOPE_COUNT], fencing[SCOPE_COUNT];
    Knowledge knows, learning;
    uint32_t waiting_line, waiting_thread; // the first at the next barrier
    WarpState *warps;
    uint8_t *written;
    Cell *cells;
} BlockState;

BlockState *block_state(Run *run, const Warp *warp);

static inline WarpState *warp_state(const Event *event) {
    return &event->block->warps[event->warp->index];
}

// Whether the stamps have room for this block's number and clock.
static inline bool can_stamp(const BlockState *block) {
    return !(block->number >> 32 | block->now >> CLOCK_BITS);
}

void order_fence(const Event *event, Scope scope);
void order_arrival(const Event *event);
void order_departure(const Event *event);
void order_warp(const Event *event);
// `flag` is a global address, or an offset in shared memory.
void order_release(const Event *event, uint32_t lane, uint64_t flag);
void order_acquire(const Event *event, uint32_t lane, uint64_t flag);

// Whether the access came before what the lane does now.
bool happens_before(const Event *event, uint32_t lane, Stamp stamp);

#endif

// How a warp moves through a function when its lanes disagree.
//
// The warp visits blocks in their order. Lanes bound for a later block wait for it, and the warp
// always goes on to the first block that has any. So uniform control flow stays as it is, and only
// divergent parts are linearised (after Moll and Hack, 2018). Which blocks can have lanes waiting
// and which values are varying depend on each other, so both are found together.
#ifndef ANYWARP_JIT_FLOW_H
#define ANYWARP_JIT_FLOW_H

#include "jit/analysis/shape.h"

// Blocks that run as scalar code, for one lane after another.
typedef struct LaneRange {
    const Block *first;
    uint32_t last; // an index
} LaneRange;

typedef struct Flow {
    BlockList waiting;     // blocks that may have lanes waiting while this one runs; in order
    bool may_be_empty;     // the warp can get here with no lane for it
    bool lacks_lanes;      // some may have exited, or be parked, or never have existed
    bool is_full;          // all 32 lanes run it
    bool diverges;         // its branch can send lanes both ways
    bool joins;            // lanes can arrive at different times, so its phis are varying
    bool may_split;        // its first instruction can park some lanes apart from the others
    uint32_t point;        // if lanes can resume at its first instruction
    uint32_t reaches;      // a bit for each kind of collective ahead
    uint64_t live_scalars; // as in Park
    const LaneRange *lane_range;
} Flow;

typedef struct Plan {
    Function *function;
    Shapes *shapes;
    bool may_split, may_spin, has_yields;
    bool copies_regions; // each point gets its own copy of the code that follows it
    BlockList points;
    // The frame holds the values that live across a point. By id; 0 for a value not in it.
    uint32_t *frame_offsets;
    uint32_t scalar_bytes, warp_bytes;
} Plan;

// Fills in shapes and flows. The function's loops must be normalised and closed.
void plan_flow(Plan *plan);
// Copies address arithmetic next to the accesses that can fold it, and drops vain prefetches.
void plan_addresses(Plan *plan);
// Chooses the loops that are faster one lane at a time.
void plan_lane_ranges(Plan *plan);
void merge_accesses(Plan *plan);
void plan_regions(Plan *plan);
void plan_saved_values(Plan *plan);

bool list_contains(const BlockList *list, const Block *block);
// A copy of an ordered list, with `block` in its place. Lanes never wait for a bare exit.
BlockList list_with(const BlockList *list, Block *block);

static inline bool is_back_edge(const Block *from, const Block *to) {
    return to->index <= from->index;
}

// The operand of an address that holds all its variation, if the rest folds into a gather's base
// and scale. Otherwise null.
Inst *gather_operand(const Inst *address);
// Whether an address ends by adding a small constant.
bool has_displacement(const Inst *address);
// The part of an access's address that decides whether it is aligned. Many share one, such as a
// kernel's pointer parameter, and so one check.
const Inst *alignment_root(const Inst *access);

#endif

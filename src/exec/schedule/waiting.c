#include "exec/schedule/waiting.h"

#include <stdlib.h>
#include <string.h>

#include "exec/checker.h"

enum { BARRIER_IDS = 16, LATER_PATIENCE = 1 };

// Lanes that stopped at one point with the same scalars, so that their shapes still hold.
typedef struct Group {
    Park park;
    enum { WAITING, COUNTED, READY } state; // COUNTED: at a barrier that has its whole warp
    uint32_t result;
    uint64_t values[WARP_SIZE]; // of the collective that released it
    uint64_t scalars[];
} Group;

typedef struct SplitWarp {
    Meeting meeting; // first, so that the warp's pointer to it leads here
    uint64_t values[WARP_SIZE];
    uint32_t members[WARP_SIZE];
    uint32_t leaders; // a group is filed under its lowest lane
    uint32_t scalar_bytes;
    char *groups;
} SplitWarp;

typedef struct Barrier {
    uint32_t warps, votes, threads;
} Barrier;

typedef struct Waiting {
    SplitWarp *warps;
    char *groups;
    Barrier (*barriers)[BARRIER_IDS]; // by block
} Waiting;

// One block's turn.
typedef struct Turn {
    Gang *gang;
    const Grid *grid;
    uint32_t block;
    bool progressed, spins;
} Turn;

bool waiting_create(Gang *gang) {
    const size_t count = (size_t)gang->shape.block_count * gang->warps_per_block;
    const uint32_t scalar_bytes = gang->shape.layout.scalar_bytes;
    const size_t group_bytes = WARP_SIZE * (sizeof(Group) + scalar_bytes);
    Waiting *waiting = gang->waiting = calloc(1, sizeof *waiting);
    if (!waiting) return false;
    waiting->warps = calloc(count, sizeof *waiting->warps);
    waiting->groups = malloc(count * group_bytes);
    waiting->barriers = calloc(gang->shape.block_count, sizeof *waiting->barriers);
    if (!waiting->warps || !waiting->groups || !waiting->barriers) return false;
    for (size_t i = 0; i < count; i++) {
        waiting->warps[i].scalar_bytes = scalar_bytes;
        waiting->warps[i].groups = waiting->groups + i * group_bytes;
        ((Warp *)(gang->warps + i * gang->shape.layout.warp_bytes))->meeting =
            &waiting->warps[i].meeting;
    }
    return true;
}

void waiting_destroy(Waiting *waiting) {
    if (!waiting) return;
    free(waiting->warps);
    free(waiting->groups);
    free(waiting->barriers);
    free(waiting);
}

static SplitWarp *split_of(const Warp *warp) { return (SplitWarp *)warp->meeting; }
static uint32_t leaders_of(const Warp *warp) { return split_of(warp)->leaders; }

static Group *group_at(const Warp *warp, uint32_t leader) {
    const SplitWarp *split = split_of(warp);
    return (Group *)(split->groups + leader * (sizeof(Group) + split->scalar_bytes));
}

// Files a group under the lowest of `lanes`, as a copy of `model` if that lies elsewhere.
static Group *file_group(const Warp *warp, const Group *model, uint32_t lanes) {
    Group *group = group_at(warp, (uint32_t)__builtin_ctz(lanes));
    if (group != model) memcpy(group, model, sizeof(Group) + split_of(warp)->scalar_bytes);
    group->park.lanes = lanes;
    split_of(warp)->leaders = (leaders_of(warp) & ~lanes) | (lanes & -lanes);
    return group;
}

static bool can_merge(const Warp *warp, const Group *group, const Park *park) {
    if (group->state != WAITING || group->park.point != park->point) return false;
    if (park->kind == PARK_BARRIER && group->park.barrier != park->barrier) return false;
    const uint64_t *scalars = (const uint64_t *)(warp + 1);
    for (uint32_t i = 0; i < split_of(warp)->scalar_bytes / sizeof *scalars; i++)
        if (park->live_scalars >> (i < 63 ? i : 63) & 1 && group->scalars[i] != scalars[i])
            return false;
    return true;
}

void aw_park(Warp *warp, const Park *park) {
    SplitWarp *split = split_of(warp);
    if (park->kind == PARK_BARRIER && (park->barrier >= BARRIER_IDS || park->threads % WARP_SIZE))
        aw_fault(warp, park->lanes, FAULT_BAD_BARRIER, park->line);
    if (park->kind == PARK_SPIN) warp->patience = LATER_PATIENCE;
    each_lane (lane, park->kind == PARK_COLLECTIVE ? park->lanes : 0) {
        split->values[lane] = split->meeting.values[lane];
        split->members[lane] = split->meeting.members[lane];
    }
    warp->parked |= park->lanes;
    each_lane (leader, split->leaders) {
        Group *group = group_at(warp, leader);
        if (!can_merge(warp, group, park)) continue;
        file_group(warp, group, group->park.lanes | park->lanes)->park.votes |= park->votes;
        return;
    }
    Group *group = group_at(warp, (uint32_t)__builtin_ctz(park->lanes));
    group->park = *park;
    group->state = WAITING;
    memcpy(group->scalars, warp + 1, split->scalar_bytes);
    split->leaders |= park->lanes & -park->lanes;
}

// Runs a warp through its yields. If it stops whole at a barrier, it becomes a group like the rest.
static void run_warp(const Turn *turn, Warp *warp, uint32_t threshold) {
    Warp *next = (Warp *)((char *)warp + turn->gang->shape.layout.warp_bytes);
    for (; warp->point >= threshold; threshold = POINT_FIRST_YIELD)
        turn->grid->step(&turn->grid->launch, warp, next, threshold);
    if (warp->point == POINT_NONE) return;
    aw_park(warp, &(Park){.lanes = warp->lanes, .point = warp->point, .kind = PARK_BARRIER});
    warp->point = POINT_NONE;
}

// Takes a group out of waiting, and makes it the warp's running lanes.
static void restore(Warp *warp, uint32_t leader) {
    SplitWarp *split = split_of(warp);
    const Group *group = group_at(warp, leader);
    split->leaders &= ~(1U << leader);
    warp->parked &= ~group->park.lanes;
    warp->point = group->park.point;
    warp->lanes = group->park.lanes;
    memcpy(warp + 1, group->scalars, split->scalar_bytes);
    split->meeting.result = group->result;
    if (group->park.kind == PARK_COLLECTIVE)
        memcpy(split->meeting.values, group->values, sizeof group->values);
}

static uint32_t lanes_waiting_for(const Warp *warp, ParkKind kind, uint32_t which) {
    uint32_t lanes = 0;
    each_lane (leader, leaders_of(warp)) {
        const Group *group = group_at(warp, leader);
        const uint32_t its = kind == PARK_BARRIER ? group->park.barrier : group->park.variant;
        if (group->state == WAITING && group->park.kind == kind && its == which)
            lanes |= group->park.lanes;
    }
    return lanes;
}

static void release_lanes(const Warp *warp, uint32_t lanes) {
    each_lane (leader, leaders_of(warp)) {
        Group *group = group_at(warp, leader);
        const uint32_t going = group->park.lanes & lanes, staying = group->park.lanes & ~lanes;
        if (!going) continue;
        Group *stayed = staying ? file_group(warp, group, staying) : group;
        group = file_group(warp, stayed, going);
        group->state = READY;
        group->result = lanes;
        memcpy(group->values, split_of(warp)->values, sizeof group->values);
    }
}

// Those of `came` whose live members have all come, with the same mask.
static uint32_t complete_lanes(const Warp *warp, uint32_t came) {
    const uint32_t *members = split_of(warp)->members;
    uint32_t complete = 0;
    for (uint32_t alike; came; came &= ~alike) {
        const uint32_t wanted = members[__builtin_ctz(came)];
        alike = 0;
        each_lane (lane, came) alike |= (uint32_t)(members[lane] == wanted) << lane;
        if (!(wanted & warp->parked & ~alike)) complete |= alike;
    }
    return complete;
}

static bool release_collectives(const Warp *warp, bool without_the_rest) {
    bool released = false;
    each_lane (leader, leaders_of(warp)) {
        const Group *group = group_at(warp, leader);
        if (group->state != WAITING || group->park.kind != PARK_COLLECTIVE) continue;
        const uint32_t came = lanes_waiting_for(warp, PARK_COLLECTIVE, group->park.variant);
        const uint32_t going = without_the_rest ? came : complete_lanes(warp, came);
        if (without_the_rest && checker)
            checker->abandoned(warp, group->park.lanes, group->park.line);
        release_lanes(warp, going);
        released |= going != 0;
    }
    return released;
}

static bool run_ready_groups(const Turn *turn, Warp *warp) {
    bool ran = false;
    each_lane (leader, leaders_of(warp)) {
        if (!(leaders_of(warp) >> leader & 1) || group_at(warp, leader)->state != READY) continue;
        restore(warp, leader);
        run_warp(turn, warp, POINT_START);
        ran = true;
    }
    return ran;
}

static void run_spinning_groups(Turn *turn, Warp *warp) {
    each_lane (leader, leaders_of(warp)) {
        const Group *group = group_at(warp, leader);
        if (!(leaders_of(warp) >> leader & 1) || group->park.kind != PARK_SPIN) continue;
        const Park before = group->park;
        restore(warp, leader);
        run_warp(turn, warp, POINT_START);
        turn->spins = true;
        turn->progressed |= (lanes_waiting_for(warp, PARK_SPIN, 0) & before.lanes) != before.lanes;
    }
}

static uint32_t live_warps(const Turn *turn) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < turn->gang->warps_per_block; i++)
        count += gang_warp(turn->gang, turn->block, i)->parked != 0;
    return count;
}

static void release_barrier_if_full(Turn *turn, uint32_t id) {
    Barrier *barrier = &turn->gang->waiting->barriers[turn->block][id];
    if (!barrier->warps ||
        barrier->warps < (barrier->threads ? barrier->threads / WARP_SIZE : live_warps(turn)))
        return;
    for (uint32_t i = 0; i < turn->gang->warps_per_block; i++) {
        const Warp *warp = gang_warp(turn->gang, turn->block, i);
        each_lane (leader, leaders_of(warp)) {
            Group *group = group_at(warp, leader);
            if (group->state != COUNTED || group->park.barrier != id) continue;
            group->state = READY;
            group->result = barrier->votes;
        }
    }
    *barrier = (Barrier){0};
    turn->progressed = true;
}

// A barrier counts whole warps, so a warp arrives with the last of its live lanes.
static void count_arrival(Turn *turn, const Warp *warp) {
    if (!warp->parked) return;
    const Park *park = &group_at(warp, (uint32_t)__builtin_ctz(warp->parked))->park;
    if (park->kind != PARK_BARRIER ||
        lanes_waiting_for(warp, PARK_BARRIER, park->barrier) != warp->parked)
        return;
    Barrier *barrier = &turn->gang->waiting->barriers[turn->block][park->barrier];
    barrier->warps++;
    barrier->threads = park->threads;
    each_lane (leader, leaders_of(warp)) {
        Group *group = group_at(warp, leader);
        group->state = group->park.variant == BARRIER_ARRIVE ? READY : COUNTED;
        barrier->votes += (uint32_t)__builtin_popcount(group->park.votes);
    }
    turn->progressed = true;
    if (barrier->threads) release_barrier_if_full(turn, park->barrier);
}

static bool is_whole(const Turn *turn) {
    for (uint32_t i = 0; i < turn->gang->warps_per_block; i++) {
        const Warp *warp = gang_warp(turn->gang, turn->block, i);
        if (!warp->parked) continue;
        const Group *group = group_at(warp, (uint32_t)__builtin_ctz(warp->parked));
        const Park *park = &group->park;
        if (park->lanes != warp->parked || park->kind != PARK_BARRIER || group->state == READY)
            return false;
        if (park->variant != BARRIER_WAIT || park->barrier || park->threads) return false;
    }
    return true;
}

// A collective that names lanes which wait at a barrier is a common mistake, and GPUs let it pass.
static void break_deadlock(const Turn *turn) {
    const Warp *stuck = NULL;
    bool released = false;
    for (uint32_t i = turn->gang->warps_per_block; i--;) {
        const Warp *warp = gang_warp(turn->gang, turn->block, i);
        released |= release_collectives(warp, true);
        if (warp->parked) stuck = warp;
    }
    if (released || !stuck) return;
    aw_fault(stuck, stuck->parked, FAULT_DEADLOCK,
             group_at(stuck, (uint32_t)__builtin_ctz(stuck->parked))->park.line);
}

static Outcome take_turn(Turn *turn) {
    for (uint32_t i = 0; i < turn->gang->warps_per_block; i++) {
        Warp *warp = gang_warp(turn->gang, turn->block, i);
        run_warp(turn, warp, POINT_FIRST_YIELD);
        run_spinning_groups(turn, warp);
        release_collectives(warp, false);
        turn->progressed |= run_ready_groups(turn, warp);
        turn->progressed |= release_collectives(warp, false);
        count_arrival(turn, warp);
    }
    if (is_whole(turn)) return OUTCOME_WHOLE;
    for (uint32_t id = 0; id < BARRIER_IDS; id++) release_barrier_if_full(turn, id);
    if (!turn->progressed && turn->spins) return OUTCOME_SPINNING;
    if (!turn->progressed) break_deadlock(turn);
    return OUTCOME_PROGRESS;
}

static void rejoin(const Gang *gang) {
    for (uint32_t block = 0; block < gang->shape.block_count; block++) {
        gang->waiting->barriers[block][0] = (Barrier){0};
        bool has_ended = true;
        for (uint32_t i = 0; i < gang->warps_per_block; i++) {
            Warp *warp = gang_warp(gang, block, i);
            has_ended &= !warp->parked;
            each_lane (leader, leaders_of(warp)) restore(warp, leader);
        }
        if (has_ended) memset(gang->waiting->barriers[block], 0, sizeof *gang->waiting->barriers);
    }
}

Outcome waiting_run(Gang *gang, const Grid *grid) {
    Outcome outcome = OUTCOME_WHOLE;
    for (uint32_t block = 0; block < gang->shape.block_count; block++) {
        const Outcome its = take_turn(&(Turn){gang, grid, block});
        if (its > outcome) outcome = its;
    }
    if (outcome == OUTCOME_WHOLE) rejoin(gang);
    return outcome;
}

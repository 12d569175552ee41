#include "check/watch/order.h"

#include <string.h>

// Above all offsets in shared memory, and below all global addresses.
enum { FIRST_BARRIER_FLAG = 1 << 24, FIRST_GLOBAL_FLAG = 1 << 25 };

typedef struct Publication {
    uint32_t clock, time;
} Publication;

// Those of one thread, warp or block in one scope. Both members rise.
typedef struct Publications {
    VEC(Publication) list;
    uint64_t flags;
} Publications;

typedef struct Publisher {
    uint32_t block, member, group, scope;
} Publisher;

static void raise_to(uint32_t *value, uint32_t other) {
    if (other > *value) *value = other;
}

static void learn(Knowledge *knowledge, Knowledge other) {
    raise_to(&knowledge->time, other.time);
    knowledge->flags |= other.flags;
    knowledge->is_from_block |= other.is_from_block;
}

static Knowledge knowledge_of(const Event *event, uint32_t lane) {
    Knowledge knowledge = warp_state(event)->threads[lane].knows;
    learn(&knowledge, event->block->knows);
    return knowledge;
}

BlockState *block_state(Run *run, const Warp *warp) {
    const uint32_t *size = run->work.block;
    const size_t warps = (size[0] * size[1] * size[2] + WARP_SIZE - 1) / WARP_SIZE;
    const size_t words = run->grid->shared_bytes / WORD_BYTES + 1;
    BlockState *block = run->last_block;
    if (!block || block->place != warp->block) {
        void **slot = map_slot(&run->arena, &run->blocks, &warp->block, sizeof warp->block);
        if (!*slot) {
            block = *slot = arena_new(&run->arena, BlockState);
            block->warps = arena_array(&run->arena, WarpState, warps);
            block->written = arena_array(&run->arena, uint8_t, words);
            block->cells = arena_array(&run->arena, Cell, words);
        }
        block = run->last_block = *slot;
    }
    const uint64_t number = run->work.first_block + block_number(run, warp);
    if (block->number == number) return block;
    // The cells need no clearing, as their stamps name other blocks.
    *block = (BlockState){warp->block, number, .warps = block->warps, .written = block->written,
                          .cells = block->cells};
    memset(block->written, 0, words);
    for (size_t i = 0; i < warps; i++) memset(&block->warps[i], 0, offsetof(WarpState, pairs));
    run->has_progressed = true;
    return block;
}

static uint32_t tick(const Event *event) {
    warp_state(event)->epoch++;
    if (can_stamp(event->block)) event->block->now++;
    return event->block->now;
}

void order_fence(const Event *event, Scope scope) {
    const uint32_t now = tick(event);
    WarpState *warp = warp_state(event);
    for (Scope each = SCOPE_BLOCK; each <= scope; each++) {
        warp->fencing[each] = event->block->fencing[each] = now;
        each_lane (lane, event->lanes) {
            ThreadState *thread = &warp->threads[lane];
            // A fence also passes on to the device what the thread was handed within its block.
            const bool relays = each == SCOPE_DEVICE && thread->knows.is_from_block;
            thread->fenced[each][GROUP_THREAD] = now;
            thread->fenced[each][GROUP_WARP] = thread->synced;
            thread->fenced[each][GROUP_BLOCK] = relays ? now : event->block->barrier;
        }
    }
}

static Publisher publisher_of(uint32_t block, uint32_t thread, Group group, Scope scope) {
    const uint32_t members[] = {thread, thread / WARP_SIZE, 0};
    return (Publisher){block, members[group], group, scope};
}

static void publish(Run *run, Publisher publisher, Publication publication, uint64_t flag_bit) {
    void **slot = map_slot(&run->arena, &run->publications, &publisher, sizeof publisher);
    if (!*slot) *slot = arena_new(&run->arena, Publications);
    Publications *all = *slot;
    all->flags |= flag_bit;
    if (!all->list.count || all->list.at[all->list.count - 1].clock < publication.clock)
        vec_push(&run->arena, &all->list, publication);
}

static uint64_t flag_key(const Event *event, uint64_t flag) {
    return flag < FIRST_GLOBAL_FLAG ? ~(event->block->number * FIRST_GLOBAL_FLAG + flag) : flag;
}

void order_release(const Event *event, uint32_t lane, uint64_t flag) {
    Run *run = event->run;
    const WarpState *warp = warp_state(event);
    const uint64_t key = flag_key(event, flag);
    const uint64_t flag_bit = UINT64_C(1) << (key * UINT64_C(0x9e3779b97f4a7c15) >> 58);
    Knowledge offer = knowledge_of(event, lane);
    bool publishes = false;
    for (Scope scope = SCOPE_BLOCK; scope < SCOPE_COUNT; scope++) {
        // A fence counts for those who have met its thread since.
        uint32_t clocks[GROUP_COUNT] = {0, warp->fenced[scope], event->block->fenced[scope]};
        for (Group group = GROUP_THREAD; group < GROUP_COUNT; group++) {
            raise_to(&clocks[group], warp->threads[lane].fenced[scope][group]);
            if (!clocks[group]) continue;
            const uint32_t thread = event->warp->index * WARP_SIZE + lane;
            publish(run, publisher_of((uint32_t)event->block->number, thread, group, scope),
                    (Publication){clocks[group], run->releases + 1}, flag_bit);
            publishes = true;
        }
    }
    if (publishes) learn(&offer, (Knowledge){flag_bit, ++run->releases});
    if (!offer.time) return;
    offer.is_from_block = flag < FIRST_GLOBAL_FLAG;
    void **slot = map_slot(&run->arena, &run->flags, &key, sizeof key);
    if (!*slot) *slot = arena_new(&run->arena, Knowledge);
    learn(*slot, offer);
}

void order_acquire(const Event *event, uint32_t lane, uint64_t flag) {
    const uint64_t key = flag_key(event, flag);
    const Knowledge *offer = map_get(&event->run->flags, &key, sizeof key);
    if (!offer) return;
    learn(&warp_state(event)->threads[lane].knows, *offer);
    learn(&event->block->learning, *offer);
}

// barrier.sync without .aligned lets threads meet from different instructions.
static bool must_converge(const Kernel *kernel, uint32_t line) {
    const PtxInstruction *in = instruction_at(kernel, line);
    return in && (in->opcode == PTX_OP_BAR || ptx_has(in, PTX_MOD_ALIGNED));
}

static void check_convergence(const Event *event) {
    BlockState *block = event->block;
    const uint32_t lane = (uint32_t)__builtin_ctz(event->lanes);
    if (!block->waiting_line) {
        block->waiting_line = event->line;
        block->waiting_thread = event->warp->index * WARP_SIZE + lane;
    }
    const Kernel *kernel = event->run->work.kernel;
    if (block->waiting_line == event->line || !must_converge(kernel, event->line) ||
        !must_converge(kernel, block->waiting_line))
        return;
    Finding *finding =
        event_finding(event, lane, KIND_BARRIER_DIVERGENCE, "barrier", block->waiting_line);
    if (!finding) return;
    Actor other = event_actor(event, lane);
    other.thread = block->waiting_thread;
    other.line = block->waiting_line;
    describe_actor(&finding->sites[ROLE_OTHER], "other barrier", other);
    finding_publish(finding, KIND_BARRIER_DIVERGENCE,
                    "threads of one block wait at different barriers");
}

static bool is_for_whole_block(const Event *event) {
    return !event->arguments[1][__builtin_ctz(event->lanes)];
}

void order_arrival(const Event *event) {
    if (is_for_whole_block(event)) {
        check_convergence(event);
        each_lane (lane, event->lanes)
            warp_state(event)->threads[lane].barriers = event->block->barriers + 1;
        return;
    }
    order_fence(event, SCOPE_BLOCK);
    each_lane (lane, event->lanes)
        order_release(event, lane, FIRST_BARRIER_FLAG + event->arguments[0][lane]);
}

void order_departure(const Event *event) {
    BlockState *block = event->block;
    WarpState *warp = warp_state(event);
    warp->epoch++;
    if (!is_for_whole_block(event)) {
        each_lane (lane, event->lanes)
            order_acquire(event, lane, FIRST_BARRIER_FLAG + event->arguments[0][lane]);
        return;
    }
    // The first to leave acts for all.
    if (warp->threads[__builtin_ctz(event->lanes)].barriers <= block->barriers) return;
    block->barriers++;
    block->barrier = tick(event);
    block->waiting_line = 0;
    block->knows = block->learning;
    memcpy(block->fenced, block->fencing, sizeof block->fenced);
}

static void pair_up(WarpState *warp, uint32_t members, uint32_t now) {
    if (!warp->has_pairs) memset(warp->pairs, 0, sizeof warp->pairs);
    warp->has_pairs = true;
    uint32_t known[WARP_SIZE] = {0};
    each_lane (member, members)
        for (unsigned other = 0; other < WARP_SIZE; other++)
            raise_to(&known[other], warp->pairs[member][other]);
    each_lane (member, members) known[member] = now;
    each_lane (member, members) memcpy(warp->pairs[member], known, sizeof known);
}

void order_warp(const Event *event) {
    WarpState *warp = warp_state(event);
    const uint32_t now = tick(event);
    memcpy(warp->fenced, warp->fencing, sizeof warp->fenced);
    for (uint32_t left = event->lanes, members; left; left &= ~members) {
        members = (uint32_t)event->arguments[0][__builtin_ctz(left)] | (left & -left);
        if (members == ALL_LANES)
            warp->synced = now;
        else
            pair_up(warp, members, now);
        Knowledge pooled = {0};
        each_lane (lane, event->run->releases ? members : 0)
            learn(&pooled, warp->threads[lane].knows);
        each_lane (lane, members) {
            warp->threads[lane].knows = pooled;
            warp->threads[lane].synced = now;
        }
    }
}

static bool was_handed_over(const Event *event, uint32_t lane, Stamp stamp, Scope scope) {
    const Knowledge knowledge = knowledge_of(event, lane);
    for (Group group = GROUP_THREAD; knowledge.time && group < GROUP_COUNT; group++) {
        const Publisher publisher = publisher_of(stamp.block, stamp.thread, group, scope);
        const Publications *all = map_get(&event->run->publications, &publisher, sizeof publisher);
        if (!all || !(all->flags & knowledge.flags)) continue;
        uint32_t low = 0, high = all->list.count;
        while (low < high) {
            const uint32_t middle = (low + high) / 2;
            if (all->list.at[middle].clock > stamp.clock)
                high = middle;
            else
                low = middle + 1;
        }
        if (low < all->list.count && all->list.at[low].time <= knowledge.time) return true;
    }
    return false;
}

bool happens_before(const Event *event, uint32_t lane, Stamp stamp) {
    const Run *run = event->run;
    if (stamp.block - run->work.first_block >= run->work.block_count) {
        const Work *other = history_launch_of(stamp.block);
        return !other || run->has_met_others || work_follows(&run->work, other);
    }
    if (stamp.block != event->block->number)
        return run->releases && was_handed_over(event, lane, stamp, SCOPE_DEVICE);
    if (stamp.clock < event->block->barrier) return true;
    if (stamp.thread / WARP_SIZE == event->warp->index) {
        const WarpState *warp = warp_state(event);
        const uint32_t other = stamp.thread % WARP_SIZE;
        if (other == lane || stamp.clock < warp->synced) return true;
        if (warp->has_pairs && stamp.clock < warp->pairs[lane][other]) return true;
    }
    return run->releases && was_handed_over(event, lane, stamp, SCOPE_BLOCK);
}

// Random control flow and collectives. A Place says what every thread that gets there may do.
#include "generator.h"

enum { MAX_DEPTH = 4 };

uint32_t new_label(Generator *g) { return g->routine.labels++; }

void place_label(Generator *g, uint32_t label) { add_step(g, (Step){OP_LABEL, .number = label}); }

void branch(Generator *g, uint32_t label, Value guard, bool inverted) {
    add_step(g, (Step){OP_BRANCH, .number = label, .guard = guard, .inverted = inverted});
}

static void jump(Generator *g, uint32_t label) { branch(g, label, NOTHING, false); }

static void increase(Generator *g, Value variable, Value amount) {
    add_step(g, (Step){OP_ADD, variable, .a = variable, .b = amount});
}

static Place nested(Place place) {
    place.depth++;
    return place;
}

// Where threads go their own ways.
static Place scattered(Place place) {
    place.whole_block = false;
    place.members = NOTHING;
    return nested(place);
}

static void random_body(Generator *g, Place place) { random_statements(g, place, 1 + below(g, 3)); }

static Value ballot(Generator *g, Value vote, Value members) {
    return add_step(g, (Step){OP_BALLOT, new_register(g, 'r'), .a = vote, .d = members})->to;
}

static void random_assignment(Generator *g, Place place) {
    Flavour flavour = any_flavour(g);
    if (place.whole_block && one_in(g, 5)) {
        Value value = random_word(g, UNIFORM, 2);
        assign(g, g->uniforms[below(g, UNIFORMS)], value);
        return;
    }
    Value guard = one_in(g, 5) ? random_condition(g, any_flavour(g), 1) : NOTHING;
    Value value = one_in(g, 6)                                  ? random_condition(g, flavour, 1)
                  : g->features & FEATURE_LONGS && one_in(g, 3) ? random_long(g, flavour, 3)
                                                                : random_word(g, flavour, 3);
    Value variable = value.kind == 'p'   ? g->flags[below(g, FLAGS)]
                     : value.kind == 'd' ? g->longs[below(g, LONGS)]
                                         : g->words[below(g, WORDS)];
    if (value.kind == 'p' || one_in(g, 2))
        assign(g, variable, value)->guard = guard;
    else
        absorb(g, value);
}

static void random_if(Generator *g, Place place) {
    Flavour flavour = any_flavour(g);
    Value condition = random_condition(g, flavour, 2);
    Place taken = flavour == UNIFORM ? nested(place) : scattered(place), other = taken;
    if (flavour != UNIFORM && place.members.kind && g->features & FEATURE_WARP && one_in(g, 2)) {
        taken.members = ballot(g, condition, place.members);
        other.members =
            compute(g, OP_AND, place.members, compute(g, OP_NOT, taken.members, NOTHING));
    }
    uint32_t otherwise = new_label(g), end = new_label(g);
    branch(g, otherwise, condition, true);
    random_body(g, taken);
    bool has_else = one_in(g, 2);
    if (has_else) jump(g, end);
    place_label(g, otherwise);
    if (has_else) random_body(g, other);
    place_label(g, end);
}

// Tiles of the warp that each have their own mask, and stay in step.
static void random_tiles(Generator *g, Place place) {
    uint64_t width = (uint64_t)PICK(g, 1, 4, 8, 16, 16);
    Value first =
        compute(g, OP_AND, compute(g, OP_MOVE, special(LANEID), NOTHING), constant(32 - width));
    Place inside = scattered(place);
    inside.in_tiles = true;
    inside.members =
        compute(g, OP_AND, compute(g, OP_SHL, constant((1U << width) - 1), first), place.members);
    random_statements(g, inside, 3);
}

// Counts from `start`, which may differ among threads and wrap, for a few turns.
static void random_loop(Generator *g, Place place) {
    if (!place.loop_depth && one_in(g, 4)) {
        place.loop_depth++;
        stride_over_grid(g, scattered(place));
        return;
    }
    Flavour flavour = any_flavour(g);
    Value turns =
        compute(g, OP_AND, random_word(g, flavour, 1), constant(place.loop_depth ? 3 : 7));
    Value start = random_word(g, flavour == UNIFORM && one_in(g, 2) ? UNIFORM : any_flavour(g), 1);
    Value stride = constant32(PICK(g, 1, 1, 1, -1, 4, 32, thread_count(g)));
    Value counter = compute(g, OP_MOVE, start, NOTHING),
          done = compute(g, OP_MOVE, constant(0), NOTHING);
    Value limit = compute3(g, OP_MAD, compute(g, OP_ADD, turns, constant(1)), stride, start);
    uint32_t top = new_label(g), next = new_label(g), end = new_label(g);
    Place inside = nested(place);
    bool tracks_members = false;
    if (flavour != UNIFORM || one_in(g, 3)) {
        inside = scattered(place);
        tracks_members = place.members.kind && g->features & FEATURE_WARP && one_in(g, 2);
        if (tracks_members) {
            inside.members = compute(g, OP_MOVE, place.members, NOTHING);
        } else {
            inside.breaks[inside.loop_count] = end;
            inside.continues[inside.loop_count++] = next;
        }
    }
    inside.loop_depth++;
    inside.counter = counter;
    if (!tracks_members && one_in(g, 3))
        branch(g, end, compute(g, OP_EQ, turns, constant(0)), false);
    place_label(g, top);
    random_body(g, inside);
    place_label(g, next);
    increase(g, counter, stride);
    increase(g, done, constant(1));
    Value again =
        one_in(g, 2) ? compute(g, OP_NE, counter, limit) : compute(g, OP_LE_S, done, turns);
    if (tracks_members) assign(g, inside.members, ballot(g, again, inside.members));
    branch(g, top, again, false);
    place_label(g, end);
    if (one_in(g, 2)) absorb(g, one_in(g, 2) ? counter : done);
}

// Blocks that jump among each other until their fuel runs out: seldom reducible.
static void random_tangle(Generator *g, Place place) {
    uint32_t count = 2 + below(g, 3), first = g->routine.labels, end = first + count;
    g->routine.labels += count + 1;
    Value fuel = compute(g, OP_MOVE, constant(2 + below(g, 5)), NOTHING);
    Flavour flavour = any_flavour(g);
    Place inside = flavour == UNIFORM ? nested(place) : scattered(place);
    inside.loop_depth++;
    Value entry = compute(g, OP_REM_U, random_word(g, flavour, 1), constant(count + 1));
    if (one_in(g, 2))
        add_step(g, (Step){OP_SWITCH, .a = entry, .number = first, .count = count + 1});
    else
        branch(g, first + 1, compute(g, OP_NE, entry, constant(0)), false);
    for (uint32_t label = first; label < end; label++) {
        place_label(g, label);
        random_statements(g, inside, 1);
        increase(g, fuel, constant32(-1));
        branch(g, end, compute(g, OP_LE_S, fuel, constant(0)), false);
        Value condition = random_condition(g, flavour, 1);
        branch(g, first + below(g, count + 1), condition, false);
        if (one_in(g, 3)) jump(g, first + below(g, count + 1));
    }
    place_label(g, end);
    absorb(g, fuel);
}

static void random_escape(Generator *g, Place place) {
    Value condition = random_condition(g, any_flavour(g), 1);
    if (place.loop_count && !one_in(g, 5)) {
        unsigned loop = below(g, place.loop_count);
        branch(g, one_in(g, 2) ? place.breaks[loop] : place.continues[loop], condition, false);
    } else if (g->features & FEATURE_EXITS) {
        condition = compute(g, OP_BOTH, condition, random_condition(g, VARYING, 1));
        bool may_exit = g->is_entry || !(g->features & FEATURE_RECURSION);
        if (one_in(g, 2)) store_result(g, g->words[below(g, WORDS)]);
        add_step(g, (Step){place.may_return && (!may_exit || !one_in(g, 4)) ? OP_RETURN : OP_EXIT,
                           .guard = condition});
    }
}

static Step random_collective(Generator *g, Value members) {
    Step step = {op_between(g, OP_WARP_SYNC, OP_REDUCE_XOR), .d = members};
    if (one_in(g, 3)) step.op = op_between(g, OP_SHUFFLE_UP, OP_SHUFFLE_IDX);
    if (step.op < OP_SHUFFLE_UP || step.op > OP_SHUFFLE_IDX) return step;
    uint64_t width = (uint64_t)PICK(g, 32, 32, 32, 16, 8, 2);
    step.c = constant((32 - width) << 8 | (step.op == OP_SHUFFLE_UP ? 0 : 31));
    step.b = one_in(g, 3) ? random_word(g, any_flavour(g), 1)
                          : constant((uint64_t)PICK(g, 0, 1, 2, 3, 8, 16, 31));
    return step;
}

// The lane that a shuffle has read.
static Value source_lane(Generator *g, const Step *shuffle) {
    static const Op moves[] = {OP_SUB, OP_ADD, OP_XOR};
    Value lane = compute(g, OP_MOVE, special(LANEID), NOTHING);
    uint64_t segment = shuffle->op == OP_SHUFFLE_IDX ? shuffle->c.number >> 8 : 0;
    Value amount = compute(g, OP_AND, shuffle->b, constant(31 & ~segment));
    Value moved = shuffle->op == OP_SHUFFLE_IDX
                      ? compute(g, OP_OR, compute(g, OP_AND, lane, constant(segment)), amount)
                      : compute(g, moves[shuffle->op - OP_SHUFFLE_UP], lane, amount);
    return compute3(g, OP_SELECT, moved, lane, shuffle->also);
}

static void add_collective(Generator *g, Step step) {
    bool is_vote = step.op >= OP_VOTE_ALL && step.op <= OP_BALLOT;
    if (step.op == OP_BARRIER || step.op == OP_WARP_SYNC) {
        add_step(g, step);
        return;
    }
    step.a = is_vote || step.op == OP_BARRIER_COUNT ? random_condition(g, any_flavour(g), 1)
                                                    : random_word(g, any_flavour(g), 1);
    if (step.op == OP_MATCH) step.a = compute(g, OP_AND, step.a, constant(5));
    Value result = step.to = new_register(g, is_vote && step.op != OP_BALLOT ? 'p' : 'r');
    if (step.c.kind) step.also = new_register(g, 'p');
    add_step(g, step);
    if (step.c.kind &&
        (step.d.kind != 'i' || g->features & FEATURE_EXITS || thread_count(g) % 32)) {
        // What comes from an absent lane is undefined.
        Value came = ballot(g, compute(g, OP_EQ, g->thread, g->thread), step.d);
        Value bit =
            compute(g, OP_AND, compute(g, OP_SHR_U, came, source_lane(g, &step)), constant(1));
        result = compute3(g, OP_SELECT, result, step.a, compute(g, OP_NE, bit, constant(0)));
    }
    absorb(g, result);
    if (step.c.kind && one_in(g, 3)) absorb(g, step.also);
}

// One collective or barrier, which the threads reach in two arms.
static void meet_apart(Generator *g, Place place, Step step) {
    uint32_t otherwise = new_label(g), end = new_label(g);
    Place arm = scattered(place);
    branch(g, otherwise, random_condition(g, (Flavour)PICK(g, AFFINE, VARYING), 1), false);
    for (int i = 0; i < 2; i++) {
        random_statements(g, arm, below(g, 2));
        add_collective(g, step);
        random_statements(g, arm, below(g, 2));
        if (!i) jump(g, end);
        place_label(g, i ? end : otherwise);
    }
}

static void random_meeting(Generator *g, Place place, Step step) {
    step.number = g->features & FEATURE_APART && place.depth < MAX_DEPTH && one_in(g, 2);
    step.in_step = g->features & FEATURE_IN_STEP && !place.in_tiles && step.op >= OP_SHUFFLE_UP &&
                   step.op <= OP_BALLOT;
    if (step.number)
        meet_apart(g, place, step);
    else
        add_collective(g, step);
}

static bool random_call(Generator *g, Place place) {
    bool may_recurse = !g->is_entry && g->features & FEATURE_RECURSION;
    if (!g->kernel->routines.count && !may_recurse) return false;
    uint32_t count = g->kernel->routines.count, chosen = below(g, count + may_recurse);
    bool is_collective = g->collective_routines >> chosen & 1, recurses = chosen == count;
    if (is_collective && (!place.whole_block || recurses)) return false;
    if (recurses && place.loop_depth) return false;
    Step step = {OP_CALL, .a = {'f', chosen}, .b = constant(below(g, 3))};
    uint32_t other = count ? below(g, count) : 0;
    if (recurses) {
        Value depth = {'r', REG_DEPTH};
        step.b = compute(g, OP_SUB, depth, constant(1));
        step.guard = compute(g, OP_GT_S, depth, constant(0));
    } else if (!is_collective && !(g->collective_routines >> other & 1) && one_in(g, 3)) {
        Value first = compute(g, OP_MOVE64, step.a, NOTHING),
              second = compute(g, OP_MOVE64, (Value){'f', other}, NOTHING);
        step.a = compute3(g, OP_SELECT64, first, second, random_condition(g, any_flavour(g), 1));
    }
    step.c = random_word(g, any_flavour(g), 1);
    step.d = random_long(g, any_flavour(g), 1);
    step.to = g->words[below(g, WORDS)];
    step.also = g->longs[below(g, LONGS)];
    add_step(g, step);
    return true;
}

// Returns false if what it drew is not allowed here.
static bool try_statement(Generator *g, Place place) {
    unsigned has = g->features;
    bool may_nest = place.depth < MAX_DEPTH && g->budget > 0,
         may_loop = may_nest && place.loop_depth < MAX_LOOPS;
    bool is_whole_warp = place.members.kind == 'i';
    unsigned choice = below(g, 25);
    if (choice < 3)
        random_assignment(g, place);
    else if (choice < 6)
        random_load(g);
    else if (choice < 8)
        random_store(g);
    else if (choice < 11 && may_nest)
        random_if(g, place);
    else if ((choice == 11 || choice == 12) && may_loop && has & FEATURE_LOOPS)
        random_loop(g, place);
    else if (choice == 13 && may_loop && has & FEATURE_GOTOS)
        random_tangle(g, place);
    else if ((choice == 14 || choice == 15) && (place.loop_count || has & FEATURE_EXITS))
        random_escape(g, place);
    else if ((choice == 16 || choice == 17) && place.members.kind && has & FEATURE_WARP)
        random_meeting(g, place, random_collective(g, place.members));
    else if (choice == 18 && place.whole_block && has & FEATURE_SHARED)
        trade_in_block(g);
    else if (choice == 19 && place.whole_block && has & FEATURE_SHARED)
        random_meeting(g, place, (Step){op_between(g, OP_BARRIER, OP_BARRIER_COUNT)});
    else if (choice == 20 && is_whole_warp && has & FEATURE_SHARED && has & FEATURE_WARP)
        trade_in_warp(g);
    else if (choice == 24 && may_nest && place.members.kind && has & FEATURE_WARP)
        random_tiles(g, place);
    else if (choice == 21 && has & FEATURE_LOCAL)
        random_local_store(g);
    else if (choice == 22 && has & FEATURE_ATOMICS)
        random_atomic(g);
    else
        return choice == 23 && has & FEATURE_CALLS && place.loop_depth < 2 && random_call(g, place);
    return true;
}

void random_statements(Generator *g, Place place, unsigned count) {
    for (; count; count--, g->budget--) {
        do g->counter = place.counter;
        while (!try_statement(g, place));
    }
    g->counter = NOTHING;
}

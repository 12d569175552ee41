// Moves all 32 lanes to or from addresses at known distances: plain vector moves and shuffles.
#include "jit/llvm/emitter.h"

enum { GROUP_LANES = 8, LINE_BYTES = 64, MOST_CELLS = WARP_SIZE * MOST_ELEMENTS };

// Some neighbouring lanes of one row. Their elements lie at `places`, counted in elements.
typedef struct Group {
    const Transfer *t;
    Value pointer;
    bool streams;
    unsigned first, lanes, cells;
    int64_t places[MOST_CELLS]; // for element 0 of each lane, then element 1...
    int64_t sorted[MOST_CELLS];
} Group;

bool is_dense(const Transfer *t, const int64_t *steps, unsigned first, unsigned lanes) {
    for (unsigned i = 0; i < lanes; i++)
        if (steps[first + i] != steps[first] + (int64_t)i * t->size * t->count) return false;
    return true;
}

static void find_places(Group *g, const int64_t *steps) {
    g->cells = g->lanes * g->t->count;
    for (unsigned cell = 0; cell < g->cells; cell++) {
        const int64_t place = steps[g->first + cell % g->lanes] / g->t->size + cell / g->lanes;
        unsigned at = cell;
        for (; at && g->sorted[at - 1] > place; at--) g->sorted[at] = g->sorted[at - 1];
        g->places[cell] = g->sorted[at] = place;
    }
}

static Value pointer_to(const Group *g, int64_t place) {
    return offset_imm(g->t->e->code, g->pointer, place * g->t->size);
}

// Covers the places with runs of `width` elements, none reaching outside the lowest and highest.
static unsigned cover(const Group *g, unsigned width, int64_t *starts) {
    const int64_t last_start = g->sorted[g->cells - 1] - width + 1;
    unsigned count = 0;
    for (unsigned i = 0; i < g->cells; i++)
        if (!count || g->sorted[i] >= starts[count - 1] + width)
            starts[count++] = g->sorted[i] < last_start ? g->sorted[i] : last_start;
    return count;
}

static void load_group(const Group *g, Value (*results)[WARP_SIZE], unsigned group) {
    enum { LONGEST_SAFE_SPAN = 4096 }; // no unmapped page fits between two such addresses
    const Transfer *t = g->t;
    const Code *c = t->e->code;
    const int64_t span = g->sorted[g->cells - 1] - g->sorted[0] + 1;
    int64_t starts[MOST_CELLS];
    unsigned width = g->lanes;
    while (width > span) width /= 2;
    unsigned count = cover(g, width, starts);
    if ((count > 4 && count > t->count) || span * t->size > LONGEST_SAFE_SPAN) {
        width = t->count; // a run for each lane
        count = cover(g, width, starts);
    }
    Value runs[MOST_CELLS];
    for (unsigned i = 0; i < count; i++)
        runs[i] =
            load_memory(t->e, t->access, code_type(c, t->type, width), pointer_to(g, starts[i]));
    for (; count & (count - 1); count++) runs[count] = runs[0];
    Value all = concatenate(c, count, runs);
    unsigned sources[MOST_CELLS];
    for (unsigned cell = 0; cell < g->cells; cell++) {
        unsigned run = 0;
        while (g->places[cell] >= starts[run] + width) run++;
        sources[cell] = run * width + (unsigned)(g->places[cell] - starts[run]);
    }
    for (size_t i = 0; i < t->count; i++)
        results[i][group] = permute(c, all, g->lanes, sources + i * g->lanes);
}

static void store_run(const Group *g, Value run, int64_t place, unsigned width) {
    const Transfer *t = g->t;
    const unsigned alignment = width * t->size < LINE_BYTES ? width * t->size : LINE_BYTES;
    if (g->streams)
        mark_streaming(t->e->code, store(t->e->code, run, pointer_to(g, place), alignment));
    else
        store_memory(t->e, t->access, run, pointer_to(g, place));
}

// Memory between the places must not be written, so each unbroken stretch is its own store.
static void store_group(const Group *g) {
    const Transfer *t = g->t;
    const Code *c = t->e->code;
    Value elements[MOST_ELEMENTS];
    for (unsigned i = 0; i < t->count; i++) elements[i] = slice(c, t->data[i], g->first, g->lanes);
    unsigned padded = t->count;
    for (; padded & (padded - 1); padded++) elements[padded] = elements[0];
    Value all = concatenate(c, padded, elements);
    int64_t places[MOST_CELLS];
    unsigned sources[MOST_CELLS] = {0}, count = 0;
    for (unsigned i = 0; i < g->cells; i++) {
        if (count && places[count - 1] == g->sorted[i]) continue;
        places[count] = g->sorted[i];
        for (unsigned cell = 0; cell < g->cells; cell++)
            if (g->places[cell] == places[count]) sources[count] = cell;
        count++;
    }
    for (unsigned at = 0, width; at < count; at += width) {
        width = g->lanes;
        while (width > 1 &&
               (width > count - at || places[at + width - 1] != places[at] + width - 1))
            width /= 2;
        Value run =
            width == 1 ? lane_of(c, all, sources[at]) : permute(c, all, width, sources + at);
        store_run(g, run, places[at], width);
    }
}

static void move_quads(const Group *g, Value (*results)[WARP_SIZE]) {
    const Transfer *t = g->t;
    const Code *c = t->e->code;
    Value items[GROUP_LANES], elements[4];
    if (t->access->op == OP_LOAD) {
        for (unsigned i = 0; i < GROUP_LANES; i++)
            items[i] =
                load_memory(t->e, t->access, code_type(c, t->type, 4), pointer_to(g, g->places[i]));
        items_to_elements(c, items, elements);
        for (unsigned i = 0; i < 4; i++) results[i][g->first / GROUP_LANES] = elements[i];
        return;
    }
    for (unsigned i = 0; i < 4; i++) elements[i] = slice(c, t->data[i], g->first, GROUP_LANES);
    elements_to_items(c, elements, items);
    for (unsigned i = 0; i < GROUP_LANES; i++) store_run(g, items[i], g->places[i], 4);
}

static void move_groups(const Transfer *t, unsigned rows, const Value *pointers,
                        const int64_t *steps, bool streams) {
    Group g = {.t = t, .streams = streams, .lanes = WARP_SIZE / rows};
    for (unsigned first = 0; first < WARP_SIZE; first += g.lanes)
        while (g.lanes > GROUP_LANES && (t->count > 1 || !is_dense(t, steps, first, g.lanes)))
            g.lanes /= 2;
    Value results[MOST_ELEMENTS][WARP_SIZE];
    for (g.first = 0; g.first < WARP_SIZE; g.first += g.lanes) {
        g.pointer = pointers[g.first * rows / WARP_SIZE];
        find_places(&g, steps);
        if (moves_quads(t) && g.lanes == GROUP_LANES)
            move_quads(&g, results);
        else if (t->access->op == OP_LOAD)
            load_group(&g, results, g.first / g.lanes);
        else
            store_group(&g);
    }
    for (unsigned i = 0; t->access->op == OP_LOAD && i < t->count; i++)
        store_slot(t->e->code, concatenate(t->e->code, WARP_SIZE / g.lanes, results[i]),
                   t->data[i]);
}

static bool fills_lines(const Transfer *t, unsigned rows, const int64_t *steps) {
    const unsigned lanes = WARP_SIZE / rows;
    for (unsigned first = 0; first < WARP_SIZE; first += lanes)
        if (!is_dense(t, steps, first, lanes)) return false;
    return lanes * t->size * t->count % LINE_BYTES == 0 && lanes * t->size >= LINE_BYTES / 2;
}

// Whole cache lines that nothing will read soon need not be fetched before they are overwritten.
void move_whole_warp(const Transfer *t, unsigned rows, const Value *pointers,
                     const int64_t *steps) {
    const Code *c = t->e->code;
    Label after = new_label(c);
    if (t->access->flags & INST_STREAMS && c->target->tier == TIER_FULL &&
        fills_lines(t, rows, steps)) {
        Label cached = continue_if(c, launch_streams(t->e), ODDS_EVEN);
        Value bits = constant(c, I64, 0);
        for (unsigned row = 0; row < rows; row++)
            bits = binary(c, LLVMOr,
                          LLVMBuildPtrToInt(c->builder, pointers[row], LLVMTypeOf(bits), ""), bits);
        require(c, compare_imm(c, LLVMIntEQ, binary_imm(c, LLVMAnd, bits, LINE_BYTES - 1), 0),
                cached, ODDS_LIKELY);
        move_groups(t, rows, pointers, steps, true);
        emit_fence(t->e, LLVMAtomicOrderingAcquire, SPACE_SHARED); // or LLVM merges the two ways
        jump(c, after);
        place_label(c, cached);
    }
    move_groups(t, rows, pointers, steps, false);
    fall_into(c, after);
}

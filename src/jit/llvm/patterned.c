// Accesses whose addresses follow a pattern. Each has up to three ways: for a full warp, for some
// lanes, and a slow one for whatever breaks the pattern at run time.
#include <string.h>

#include "jit/llvm/emitter.h"

typedef struct Pattern {
    const Transfer *t;
    const Inst *address;
    unsigned rows;
    int64_t steps[WARP_SIZE];
    Value pointers[MOST_ROWS];
} Pattern;

static bool is_private(const Transfer *t) {
    return t->access->space == SPACE_SHARED || t->access->space == SPACE_LOCAL;
}

// The most lanes, up to a piece, that are always next to each other in memory; or 0.
static unsigned dense_lanes(const Pattern *p) {
    unsigned lanes = p->t->e->code->target->piece_lanes;
    if (lanes > WARP_SIZE / p->rows) lanes = WARP_SIZE / p->rows;
    for (unsigned first = 0; first < WARP_SIZE; first += lanes)
        while (!is_dense(p->t, p->steps, first, lanes)) lanes /= 2;
    return p->t->count == 1 && lanes >= 4 ? lanes : 0;
}

static bool can_move_masked(const Pattern *p) {
    const Target *target = p->t->e->code->target;
    if (!dense_lanes(p)) return false;
    return target->has_avx512 || (target->has_avx2 && p->t->size >= 4 && !is_private(p->t));
}

// With `by_blending`, a store rewrites the inactive lanes' memory, which only this worker can see.
static void move_active_lanes(const Pattern *p, bool by_blending) {
    const Transfer *t = p->t;
    const Code *c = t->e->code;
    const unsigned lanes = dense_lanes(p);
    LLVMTypeRef type = code_type(c, t->type, lanes);
    Value pieces[WARP_SIZE];
    for (unsigned first = 0; first < WARP_SIZE; first += lanes) {
        Value pointer = offset_imm(c, p->pointers[first * p->rows / WARP_SIZE], p->steps[first]);
        Value stored = t->access->op == OP_STORE ? slice(c, t->data[0], first, lanes) : NULL;
        Value active = mask_lanes(c, t->e->mask, first, lanes);
        if (by_blending)
            store(c, choose(c, active, stored, load(c, type, pointer, 1)), pointer, 1);
        else
            pieces[first / lanes] = masked_move(c, type, pointer, active, stored);
    }
    if (t->access->op == OP_LOAD)
        store_slot(c, concatenate(c, WARP_SIZE / lanes, pieces), t->data[0]);
}

static Value describe(const Pattern *p) {
    Emitter *e = p->t->e;
    const Shape *shape = p->address->shape, *source = shape->wrap_source;
    LanePattern pattern;
    memset(&pattern, 0, sizeof pattern);
    pattern.wrap_scale = shape->wrap_scale;
    pattern.row_lanes = WARP_SIZE / p->rows;
    pattern.wrap_row_lanes = source ? WARP_SIZE / source->rows : WARP_SIZE;
    pattern.element_bytes = p->t->size;
    pattern.element_count = p->t->count;
    pattern.is_store = p->t->access->op == OP_STORE;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        pattern.steps[lane] = p->steps[lane];
        if (source) pattern.wrap_steps[lane] = (int32_t)shape_step(source, source->rows, lane);
    }
    void **known = map_slot(ir_arena(e->plan->function), &e->patterns, &pattern, sizeof pattern);
    if (!*known) *known = add_constant_data(e->code, "", &pattern, sizeof pattern);
    return *known;
}

static void move_slowly(const Pattern *p) {
    Emitter *e = p->t->e;
    const Code *c = e->code;
    const Shape *source = p->address->shape->wrap_source;
    Value rows = buffer(e, BUFFER_ROWS);
    for (unsigned row = 0; row < p->rows; row++)
        store_lane(e, p->pointers[row], rows, word(c, row));
    for (unsigned row = 0; source && row < source->rows; row++)
        store_lane(e, resize(c, wrap_row_of(e, p->address, row), I64, false), rows,
                   word(c, WRAP_ROWS + row));
    transfer_to_buffer(p->t);
    call_executor(
        c, "aw_move_lanes", VOID, 6,
        (Value[]){e->warp, describe(p), rows, e->mask, buffer(e, BUFFER_DATA), word(c, e->line)});
    transfer_from_buffer(p->t);
}

// Whether the addresses are aligned, and no index wraps around inside its row.
static Value is_regular(const Pattern *p) {
    Emitter *e = p->t->e;
    const Code *c = e->code;
    const Shape *shape = p->address->shape, *source = shape->wrap_source;
    const unsigned bytes = p->t->size * p->t->count;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        if (p->steps[lane] % bytes) return constant(c, I1, 0);
    Value low = word(c, 0);
    for (unsigned row = 0; row < p->rows; row++) {
        const bool is_aligned = shape->align >= __builtin_ctz(bytes) &&
                                !(shape->offsets[row * WARP_SIZE / p->rows] % bytes);
        if (!is_aligned)
            low =
                binary(c, LLVMOr,
                       low_address_bits(e, p->t->access, row_of(e, p->address, p->rows, row)), low);
    }
    Value regular = compare_imm(c, LLVMIntEQ, low, 0);
    int64_t lowest = 0, highest = 0;
    if (source) shape_span(source, source->rows, &lowest, &highest);
    for (unsigned row = 0; source && row < source->rows; row++) {
        Value least = binary_imm(c, LLVMAdd, wrap_row_of(e, p->address, row), (uint64_t)lowest);
        regular =
            both(c, regular,
                 compare_imm(c, LLVMIntULE, least, (uint64_t)(UINT32_MAX - (highest - lowest))));
    }
    return regular;
}

// Shared and local memory are padded, so inactive lanes may touch them too.
static bool can_ignore_mask(Pattern *p) {
    Emitter *e = p->t->e;
    int64_t lowest, highest;
    shape_span(p->address->shape, p->rows, &lowest, &highest);
    if (!is_private(p->t) || highest - lowest > WINDOW_PADDING / 2) return false;
    for (unsigned row = 0; p->rows > 1 && row < p->rows; row++)
        p->pointers[row] =
            choose(e->code, compare_imm(e->code, LLVMIntNE, row_lanes(e, p->rows, row), 0),
                   p->pointers[row], window_base(e, p->t->access->space));
    return true;
}

// Emits the code for a case unless it never holds. Returns whether other cases remain.
static bool try_case(const Pattern *p, Value condition, Odds odds, Label after,
                     void (*emit)(const Pattern *)) {
    const Code *c = p->t->e->code;
    if (is_never(condition)) return true;
    Label otherwise = is_always(condition) ? NULL : continue_if(c, condition, odds);
    emit(p);
    jump(c, after);
    if (otherwise) place_label(c, otherwise);
    return otherwise;
}

static void move_all(const Pattern *p) { move_whole_warp(p->t, p->rows, p->pointers, p->steps); }
static void move_masked(const Pattern *p) { move_active_lanes(p, false); }
static void move_blended(const Pattern *p) { move_active_lanes(p, true); }

void emit_patterned(const Transfer *t) {
    Emitter *e = t->e;
    const Code *c = e->code;
    Pattern p = {t, ir_arg(t->access, 0), ir_arg(t->access, 0)->shape->rows};
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        p.steps[lane] = shape_step(p.address->shape, p.rows, lane);
    for (unsigned row = 0; row < p.rows; row++)
        p.pointers[row] = row_pointer(e, t->access, p.rows, row);
    const bool is_padded = can_ignore_mask(&p), is_load = t->access->op == OP_LOAD;
    void (*move_some)(const Pattern *) = can_move_masked(&p)            ? move_masked
                                         : is_padded && dense_lanes(&p) ? move_blended
                                                                        : NULL;
    Value regular = is_regular(&p),
          moves_all = is_padded && is_load ? constant(c, I1, 1) : is_full(e);
    if (is_always(moves_all))
        move_some = NULL;
    else if (move_some && c->target->tier != TIER_FULL)
        moves_all = constant(c, I1, 0);

    Label after = new_label(c);
    bool remains = try_case(&p, both(c, moves_all, regular),
                            is_always(moves_all) ? ODDS_ALMOST_SURE : ODDS_LIKELY, after, move_all);
    if (remains && move_some) remains = try_case(&p, regular, ODDS_ALMOST_SURE, after, move_some);
    if (remains) try_case(&p, constant(c, I1, 1), ODDS_EVEN, after, move_slowly);
    place_label(c, after);
}

// Accesses whose addresses follow a pattern. Each has up to three ways: for a full warp, for some
// lanes, and a slow one for whatever breaks the pattern at run time.
#include <stdlib.h>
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
    pattern.alignment = ir_access_alignment(p->t->access);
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
        store_lane(e, unsigned_wrap_row(e, p->address, row), rows, word(c, WRAP_ROWS + row));
    transfer_to_buffer(p->t);
    call_executor(
        c, "aw_move_lanes", VOID, 6,
        (Value[]){e->warp, describe(p), rows, e->mask, buffer(e, BUFFER_DATA), word(c, e->line)});
    transfer_from_buffer(p->t);
}

// Conditions that must all hold. Each gets its own branch, which is cheaper than combining them.
typedef struct Guards {
    unsigned count;
    Value at[2 * MOST_ROWS + 1];
} Guards;

static void guard_alignment(const Pattern *p, Guards *guards) {
    Emitter *e = p->t->e;
    const Shape *shape = p->address->shape;
    const unsigned bytes = ir_access_alignment(p->t->access);
    if (check_root_alignment(e, p->t->access)) return;
    bool is_regular = true;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) is_regular &= p->steps[lane] % bytes == 0;
    Value low = word(e->code, !is_regular);
    for (unsigned row = 0; is_regular && row < p->rows; row++)
        if (shape->align < __builtin_ctz(bytes) ||
            shape->offsets[row * WARP_SIZE / p->rows] % bytes)
            low =
                binary(e->code, LLVMOr,
                       low_address_bits(e, p->t->access, row_of(e, p->address, p->rows, row)), low);
    guards->at[guards->count++] = compare_imm(e->code, LLVMIntEQ, low, 0);
}

static void guard_wraps(const Pattern *p, Guards *guards) {
    const Code *c = p->t->e->code;
    const Shape *source = p->address->shape->wrap_source;
    if (!source) return;
    int64_t lowest, highest;
    shape_span(source, source->rows, &lowest, &highest);
    for (unsigned row = 0; row < source->rows; row++) {
        Value least =
            binary_imm(c, LLVMAdd, wrap_row_of(p->t->e, p->address, row), (uint64_t)lowest);
        const uint64_t limit =
            (source->is_signed ? INT32_MAX : UINT32_MAX) - (uint64_t)(highest - lowest);
        guards->at[guards->count++] =
            compare_imm(c, source->is_signed ? LLVMIntSLE : LLVMIntULE, least, limit);
    }
}

// Shared and local memory are padded, so inactive lanes may touch them too.
static bool can_ignore_mask(Pattern *p) {
    Emitter *e = p->t->e;
    if (!is_private(p->t)) return false;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        if (llabs(p->steps[lane]) > WINDOW_PADDING / 4) return false;
    for (unsigned row = 0; p->rows > 1 && row < p->rows; row++)
        p->pointers[row] =
            choose(e->code, compare_imm(e->code, LLVMIntNE, row_lanes(e, p->rows, row), 0),
                   p->pointers[row], window_base(e, p->t->access->space));
    return true;
}

// Each lane has its own word of a local variable. If all the inactive ones have exited, nothing of
// theirs need be kept.
static bool hits_only_dead_lanes(const Pattern *p) {
    const Transfer *t = p->t;
    const Emitter *e = t->e;
    if (t->access->space != SPACE_LOCAL || e->waiting->count || e->plan->may_split ||
        e->plan->function->index)
        return false;
    return p->address && shape_is_constant(p->address->shape) &&
           is_dense(t, p->steps, 0, WARP_SIZE) && t->size >= 4 &&
           p->address->shape->offsets[0] % (WARP_SIZE * t->size) == 0;
}

// Goes on if all the guards hold. Returns the label for when one fails, or null if none can.
static Label pass_guards(const Code *c, const Guards *guards) {
    Label failed = NULL;
    for (unsigned i = 0; i < guards->count; i++) {
        if (is_always(guards->at[i])) continue;
        if (!failed) failed = new_label(c);
        require(c, guards->at[i], failed, ODDS_ALMOST_SURE);
    }
    return failed;
}

// Emits the ways that suit, once `guards` hold. Returns the label for when none does, or null.
static Label move_if_able(Pattern *p, Guards *guards) {
    const Transfer *t = p->t;
    const Code *c = t->e->code;
    const bool is_padded = can_ignore_mask(p), is_masked = can_move_masked(p);
    const bool spares_none = is_padded && (t->access->op == OP_LOAD || hits_only_dead_lanes(p));
    Value moves_all = spares_none ? constant(c, I1, 1) : is_full(t->e);
    const bool moves_some = !is_always(moves_all) && (is_masked || (is_padded && dense_lanes(p)));
    if (!moves_some) guards->at[guards->count++] = moves_all;
    Label unable = pass_guards(c, guards), after = new_label(c);
    if (!moves_some || c->target->tier == TIER_FULL) {
        Label partial = moves_some ? continue_if(c, moves_all, ODDS_LIKELY) : NULL;
        move_whole_warp(t, p->rows, p->pointers, p->steps);
        if (partial) {
            jump(c, after);
            place_label(c, partial);
        }
    }
    if (moves_some) move_active_lanes(p, !is_masked);
    fall_into(c, after);
    return unable;
}

Label move_dense(const Transfer *t, unsigned rows, const Value *pointers) {
    Pattern p = {.t = t, .rows = rows};
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        p.steps[lane] = (int64_t)(lane - row_start(rows, lane)) * t->size * t->count;
    for (unsigned row = 0; row < rows; row++) p.pointers[row] = pointers[row];
    return move_if_able(&p, &(Guards){0});
}

void emit_patterned(const Transfer *t) {
    const Code *c = t->e->code;
    Pattern p = {t, ir_arg(t->access, 0), ir_arg(t->access, 0)->shape->rows};
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        p.steps[lane] = shape_step(p.address->shape, p.rows, lane);
    for (unsigned row = 0; row < p.rows; row++)
        p.pointers[row] = row_pointer(t->e, t->access, p.rows, row);
    Guards guards = {0};
    guard_alignment(&p, &guards);
    guard_wraps(&p, &guards);
    Label slow = move_if_able(&p, &guards);
    if (!slow) return;
    Label after = new_label(c);
    jump(c, after);
    place_label(c, slow);
    move_slowly(&p);
    fall_into(c, after);
}

// Runs a range of blocks to its end for one lane after another. Inside it every value is made to
// look uniform, so the rest of the emitter writes scalar code unchanged.
#include "jit/llvm/emitter.h"

typedef struct Disguise {
    Inst *value;
    const Shape *shape;
    Home home;
    Value lanes; // slot: the whole vector of a value from outside, or a phi's starting values
} Disguise;

typedef struct LaneLoop {
    Emitter *e;
    const LaneRange *range;
    const Block *exit;
    VEC(Disguise) disguises;
    Label *labels; // by index from the first block
    Label finished;
    VEC(Value) results; // slots: a vector for each phi of the exit
    Value lane;
} LaneLoop;

static bool is_inside(const LaneLoop *l, const Block *block) {
    return block && block->flow->lane_range == l->range;
}

static Type stored_type(Type type) { return type == I1 ? I32 : type; }

static Value spill_whole(Emitter *e, const Inst *value) {
    const Code *c = e->code;
    Value slot = new_slot(c, code_type(c, stored_type(value->type), WARP_SIZE));
    if (value->type != I1)
        store_slot(c, vector_of(e, value), slot);
    else
        store_slot(c, resize(c, mask_lanes(c, mask_of(e, value), 0, WARP_SIZE), I32, false), slot);
    return slot;
}

static void disguise(LaneLoop *l, Inst *value) {
    Emitter *e = l->e;
    const bool is_outside = !is_inside(l, value->block);
    if (is_outside && shape_is_uniform(value->shape)) return;
    vec_each (known, &l->disguises)
        if (known.value == value) return;
    Disguise made = {value, value->shape, *home_of(e, value)};
    const bool is_carried = value->op == OP_PHI && value->block == l->range->first;
    if (is_carried) {
        home_of(e, value)->leaves_block = false;
        emit_inst(e, value);
    }
    if (is_carried || is_outside) made.lanes = spill_whole(e, value);
    vec_push(ir_arena(e->plan->function), &l->disguises, made);
}

static void collect(LaneLoop *l) {
    for (uint32_t i = l->range->first->index; i <= l->range->last; i++) {
        const Block *block = l->e->plan->function->blocks.at[i];
        each_inst (inst, block) {
            disguise(l, inst);
            vec_each (arg, &inst->args)
                if (inst->op != OP_PHI || is_inside(l, block->predecessors.at[arg_index]))
                    disguise(l, arg);
        }
        for (unsigned side = 0; side < block->successor_count; side++) {
            if (is_inside(l, block->successors[side])) continue;
            l->exit = block->successors[side];
            each_phi (phi, l->exit) disguise(l, ir_arg(phi, ir_predecessor_index(l->exit, block)));
        }
    }
}

static Value from_lanes(const LaneLoop *l, Type type, Value slot) {
    Value value = load_lane(l->e, stored_type(type), slot, l->lane);
    return type == I1 ? compare_imm(l->e->code, LLVMIntNE, value, 0) : value;
}

// A 32-bit counter that steps by one towards a bound ends a loop within seconds.
static bool counts_to_its_end(const Block *latch) {
    const Inst *test = latch->last->op == OP_BRANCH ? ir_arg(latch->last, 0) : NULL;
    if (!test || !op_is(test->op, TRAIT_COMPARES)) return false;
    const bool repeats_if_true = latch->successors[0] == latch->loop->header;
    const bool is_strict = test->op == OP_NE || test->op == OP_ULT || test->op == OP_SLT;
    if (test->op > OP_SLE || is_strict != repeats_if_true) return false;
    vec_each (next, &test->args) {
        const Inst *bound = ir_arg(test, 1 - next_index);
        if (next->op != OP_ADD || next->type != I32 ||
            (bound->block && bound->block->loop == latch->loop))
            continue;
        const Inst *counter = ir_arg(next, 0), *step = ir_arg(next, 1);
        if (counter->op == OP_PHI && counter->block == latch->loop->header &&
            (ir_equals(step, 1) || ir_equals(step, UINT64_MAX)) &&
            ir_arg(counter, ir_predecessor_index(counter->block, latch)) == next)
            return true;
    }
    return false;
}

static void take_scalar_edge(const LaneLoop *l, const Block *target) {
    Emitter *e = l->e;
    const Code *c = e->code;
    const unsigned edge = ir_predecessor_index(target, e->block);
    const Value *result = l->results.at;
    each_phi (phi, target) {
        Value value = scalar_of(e, ir_arg(phi, edge));
        if (target != l->exit)
            store_slot(c, value, home_of(e, phi)->incoming[0]);
        else
            store_lane(e, phi->type == I1 ? resize(c, value, I32, false) : value, *result++,
                       l->lane);
    }
    if (target != l->exit && is_back_edge(e->block, target) && !counts_to_its_end(e->block))
        poll_for_cancellation(e);
    jump(c, target == l->exit ? l->finished : l->labels[target->index - l->range->first->index]);
}

static void emit_scalar_block(const LaneLoop *l, const Block *block) {
    Emitter *e = l->e;
    e->block = block;
    place_label(e->code, l->labels[block->index - l->range->first->index]);
    each_inst (inst, block)
        if (inst != block->last) emit_inst(e, inst);
    if (block->last->op == OP_BRANCH) {
        Label otherwise = continue_if(e->code, scalar_of(e, ir_arg(block->last, 0)), ODDS_EVEN);
        take_scalar_edge(l, block->successors[0]);
        place_label(e->code, otherwise);
    }
    take_scalar_edge(l, block->successors[block->successor_count - 1]);
}

static void run_lane(void *context, Value lane) {
    LaneLoop *l = context;
    Emitter *e = l->e;
    const Code *c = e->code;
    l->lane = lane;
    l->finished = new_label(c);
    poll_for_cancellation(e);
    e->mask = binary(c, LLVMShl, word(c, 1), resize(c, lane, I32, false));
    vec_each (d, &l->disguises) {
        Home *home = home_of(e, d.value);
        *home = (Home){0};
        d.value->shape = shape_flat(e->plan->shapes, d.value->type, 1, 0);
        if (d.value->op == OP_PHI && is_inside(l, d.value->block)) {
            home->incoming = arena_new(ir_arena(e->plan->function), Value);
            home->incoming[0] = new_slot(c, code_type(c, d.value->type, 0));
            if (d.lanes) store_slot(c, from_lanes(l, d.value->type, d.lanes), home->incoming[0]);
        } else if (d.lanes) {
            define_one(e, d.value, from_lanes(l, d.value->type, d.lanes));
        }
    }
    jump(c, l->labels[0]);
    for (uint32_t i = l->range->first->index; i <= l->range->last; i++)
        emit_scalar_block(l, e->plan->function->blocks.at[i]);
    place_label(c, l->finished);
}

static void leave_loop(const LaneLoop *l) {
    Emitter *e = l->e;
    Value *components =
        arena_array(ir_arena(e->plan->function), Value, (size_t)l->results.count * MOST_COMPONENTS);
    size_t index = 0;
    each_phi (phi, l->exit) {
        Value all = load_slot(e->code, l->results.at[index]);
        components[index++ * MOST_COMPONENTS] =
            phi->type == I1 ? compare_to_mask(e->code, LLVMIntNE, all, constant_like(all, 0)) : all;
    }
    arrive(e, l->exit, e->mask, components);
    go_on(e, e->waiting);
}

void emit_by_lane(Emitter *e, const LaneRange *range) {
    const Code *c = e->code;
    Arena *arena = ir_arena(e->plan->function);
    const uint32_t count = range->last - range->first->index + 1;
    LaneLoop l = {e, range};
    collect(&l);
    l.labels = arena_array(arena, Label, count);
    for (uint32_t i = 0; i < count; i++) l.labels[i] = new_label(c);
    each_phi (phi, l.exit)
        vec_push(arena, &l.results, new_slot(c, code_type(c, stored_type(phi->type), WARP_SIZE)));

    Value mask = e->mask;
    for_each_lane(c, mask, run_lane, &l);
    e->mask = mask;
    e->block = range->first;
    vec_each (d, &l.disguises) {
        d.value->shape = d.shape;
        *home_of(e, d.value) = d.home;
    }
    leave_loop(&l);
}

#include "jit/analysis/flow.h"

#include "jit/analysis/cfg.h"
#include "jit/jit.h"
#include "jit/probes/check_abi.h"

typedef struct Sweep {
    Plan *plan;
    bool changed;
} Sweep;

bool list_contains(const BlockList *list, const Block *block) {
    vec_each (member, list)
        if (member == block) return true;
    return false;
}

BlockList list_with(const BlockList *list, Block *block) {
    if (is_bare_exit(block) || list_contains(list, block)) return *list;
    BlockList longer = {arena_array(ir_arena(block->function), Block *, list->count + 1)};
    vec_each (member, list)
        if (member->index < block->index) longer.at[longer.count++] = member;
    longer.at[longer.count++] = block;
    vec_each (member, list)
        if (member->index > block->index) longer.at[longer.count++] = member;
    longer.capacity = longer.count;
    return longer;
}

// Every fact only ever turns true, which makes the sweeps end.
static void raise_if(Sweep *sweep, bool *fact, bool holds) {
    sweep->changed |= holds && !*fact;
    *fact |= holds;
}

static void enter(Sweep *sweep, Block *block, const BlockList *waiting, bool lacks_lanes) {
    Flow *flow = block->flow;
    vec_each (other, waiting) {
        if (other == block || list_contains(&flow->waiting, other)) continue;
        flow->waiting = list_with(&flow->waiting, other);
        sweep->changed = true;
    }
    raise_if(sweep, &flow->lacks_lanes, lacks_lanes);
}

// `sure` is a block known to have lanes, or null.
static void go_on(Sweep *sweep, const BlockList *waiting, const Block *sure, bool lacks_lanes) {
    if (!waiting->count) return;
    enter(sweep, waiting->at[0], waiting, lacks_lanes);
    raise_if(sweep, &waiting->at[0]->flow->may_be_empty, waiting->at[0] != sure);
}

static void leave(Sweep *sweep, const Block *block, const BlockList *waiting, bool lacks_lanes) {
    if (block->last->op == OP_EXIT || block->last->op == OP_RETURN)
        go_on(sweep, waiting, NULL, true);
    const bool diverges = block->flow->diverges;
    BlockList ahead = *waiting;
    for (unsigned i = 0; i < block->successor_count; i++) {
        Block *next = block->successors[i];
        raise_if(sweep, &next->flow->joins, list_contains(waiting, next));
        lacks_lanes |= diverges && is_bare_exit(next);
        if (diverges && !is_back_edge(block, next)) ahead = list_with(&ahead, next);
    }
    for (unsigned i = 0; i < block->successor_count; i++) {
        Block *next = block->successors[i];
        if (is_back_edge(block, next)) {
            enter(sweep, next, &ahead, lacks_lanes);
        } else if (!diverges) {
            const BlockList with_next = list_with(waiting, next);
            go_on(sweep, &with_next, next, lacks_lanes || is_bare_exit(next));
        }
    }
    if (diverges) go_on(sweep, &ahead, NULL, lacks_lanes);
}

static uint32_t collective_bit(const Inst *inst) {
    if (!op_is(inst->op, TRAIT_COLLECTIVE) || inst->flags & INST_LOCKSTEP) return 0;
    return 1U << (inst->op - OP_SHUFFLE);
}

static bool can_split(const Plan *plan, const Block *block) {
    const Inst *inst = block->first;
    const Flow *flow = block->flow;
    if (plan->function->index) return false;
    if (inst->op == OP_PAUSE) return inst->imm == PAUSE_SPIN;
    const bool others_may_be_parked = plan->may_split && flow->lacks_lanes;
    if (inst->op == OP_BARRIER)
        return !ir_is_plain_barrier(inst) || flow->waiting.count || others_may_be_parked;
    // Lanes that can meet no such collective will exit, and are not waited for.
    vec_each (other, &flow->waiting)
        if (other->flow->reaches & collective_bit(inst)) return true;
    return collective_bit(inst) && others_may_be_parked;
}

static void update_phi(Sweep *sweep, Inst *phi) {
    Shapes *shapes = sweep->plan->shapes;
    const Shape *shape = phi->shape;
    vec_each (arg, &phi->args)
        if (arg->shape && arg->op != OP_UNDEF)
            shape = shape ? shape_join(shapes, shape, arg->shape, 1) : arg->shape;
    if (!shape) shape = shape_flat(shapes, phi->type, 1, 0);
    if (phi->block->flow->joins) shape = shape_varying(shapes, phi->type, shape->is_scattered);
    sweep->changed |= shape != phi->shape;
    phi->shape = shape;
}

// A result needs another look only if an operand's shape is not the one that it last saw.
static bool operands_changed(Inst *inst) {
    const Shape **seen = (const Shape **)inst->scratch;
    bool changed = !inst->shape;
    vec_each (arg, &inst->args) {
        changed |= seen[arg_index] != arg->shape;
        seen[arg_index] = arg->shape;
    }
    return changed;
}

static void visit(Sweep *sweep, Block *block) {
    Plan *plan = sweep->plan;
    Flow *flow = block->flow;
    each_inst (inst, block) {
        if (inst->op == OP_PHI)
            update_phi(sweep, inst);
        else if (operands_changed(inst))
            inst->shape = shape_of_inst(plan->shapes, inst);
    }
    if (block->last->op == OP_BRANCH)
        raise_if(sweep, &flow->diverges, !shape_is_uniform(ir_arg(block->last, 0)->shape));
    raise_if(sweep, &flow->may_split, can_split(plan, block));
    raise_if(sweep, &plan->may_split, flow->may_split);
    const bool lacks_lanes = flow->lacks_lanes || flow->may_split;
    if (flow->may_be_empty || flow->may_split) go_on(sweep, &flow->waiting, NULL, lacks_lanes);
    leave(sweep, block, block->first->op == OP_BARRIER ? &(BlockList){0} : &flow->waiting,
          lacks_lanes);
}

static void find_collectives_ahead(const Function *function) {
    // The checker must see a collective whose members have gone on to a barrier.
    const bool waits_for_all = function->program->variant->probes & PROBES_ORDER;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = function->blocks.count; i--;) {
            const Block *block = function->blocks.at[i];
            uint32_t reaches = collective_bit(block->first);
            if (waits_for_all && block->first->op == OP_BARRIER) reaches = UINT32_MAX;
            for (unsigned side = 0; side < block->successor_count; side++)
                reaches |= block->successors[side]->flow->reaches;
            changed |= reaches != block->flow->reaches;
            block->flow->reaches = reaches;
        }
    }
}

static void prepare(Plan *plan) {
    Function *function = plan->function;
    vec_each (block, &function->blocks) {
        block->flow = arena_new(ir_arena(function), Flow);
        each_inst (inst, block) {
            inst->scratch =
                (void *)arena_array(ir_arena(function), const Shape *, inst->args.count);
            vec_each (arg, &inst->args)
                if (!arg->block && !arg->shape) arg->shape = shape_of_leaf(plan->shapes, arg);
        }
    }
    const uint32_t *size = plan->shapes->variant->block;
    function->blocks.at[0]->flow->lacks_lanes =
        function->index || !size[0] || size[0] * size[1] * size[2] % WARP_SIZE;
    find_collectives_ahead(function);
}

static void number_points(Plan *plan) {
    vec_each (block, &plan->function->blocks) {
        Flow *flow = block->flow;
        flow->is_full = !flow->waiting.count && !flow->lacks_lanes && !flow->may_split;
        const bool yields = block->first->op == OP_PAUSE && block->first->imm == PAUSE_YIELD;
        if (!flow->may_split && !yields && block->first->op != OP_BARRIER) continue;
        flow->point = plan->points.count + (yields ? POINT_FIRST_YIELD : POINT_FIRST_PARK);
        vec_push(ir_arena(plan->function), &plan->points, block);
        plan->has_yields |= yields;
        plan->may_spin |= block->first->op == OP_PAUSE && !yields;
    }
}

void plan_flow(Plan *plan) {
    analyse_known_bits(plan->function, plan->shapes->variant);
    prepare(plan);
    for (Sweep sweep = {plan, true}; sweep.changed;) {
        sweep.changed = false;
        vec_each (block, &plan->function->blocks) visit(&sweep, block);
    }
    number_points(plan);
}

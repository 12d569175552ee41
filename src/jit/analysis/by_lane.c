// Finds divergent loops that do little but gather. They are faster as scalar code, one lane after
// another: each lane then walks its own memory in order, and none waits for the longest.
#include "jit/analysis/cfg.h"
#include "jit/analysis/flow.h"

// Rough cycles for one turn of all 32 lanes, as vectors and as scalars.
typedef struct Cost {
    unsigned vector, scalar;
} Cost;

enum { GATHER = 48, VECTOR_OP = 2, SCALAR_OP = 9, SLOW_SCALAR_OP = 100, SCALAR_BRANCH = 80 };

// False for what needs the lanes together.
static bool add_cost(Cost *cost, const Inst *inst) {
    if (inst->op == OP_LOAD || inst->op == OP_STORE) {
        cost->vector += ir_arg(inst, 0)->shape->is_scattered ? GATHER : VECTOR_OP;
        cost->scalar += SCALAR_OP * ir_access_count(inst);
        return !(inst->flags & INST_VOLATILE);
    }
    if (inst->op == OP_PREFETCH) return true;
    const Loop *loop = inst->block->loop;
    if (inst->op == OP_BRANCH && (!loop || inst->block->index != loop->last_index))
        cost->scalar += SCALAR_BRANCH;
    if (!op_is(inst->op, TRAIT_PURE))
        return inst->op == OP_PHI || inst->op == OP_PART || inst->op == OP_JUMP ||
               inst->op == OP_BRANCH;
    if (inst->type == I64 && gather_operand(inst)) return true;
    const bool is_slow = inst->op == OP_FDIV || inst->op == OP_FSQRT || inst->op == OP_FRSQRT;
    cost->vector += VECTOR_OP;
    cost->scalar += is_slow ? SLOW_SCALAR_OP : SCALAR_OP;
    return true;
}

// Whether the blocks from `first` to index `last` can run by lane: they need one way out, to a
// block that takes lanes as they come.
static bool can_run_by_lane(const Block *first, uint32_t last, Cost *cost) {
    const Block *exit = NULL;
    for (uint32_t i = first->index; i <= last; i++) {
        const Block *block = first->function->blocks.at[i];
        each_inst (inst, block)
            if (!add_cost(cost, inst)) return false;
        for (unsigned side = 0; side < block->successor_count; side++) {
            const Block *next = block->successors[side];
            if (next->index >= first->index && next->index <= last) continue;
            if (exit && exit != next) return false;
            exit = next;
        }
    }
    return exit && (is_bare_exit(exit) || list_contains(&first->flow->waiting, exit));
}

static bool is_faster_by_lane(const Loop *loop) {
    Cost cost = {0};
    if (loop->has_children || !can_run_by_lane(loop->header, loop->last_index, &cost)) return false;
    bool diverges = false;
    for (uint32_t i = loop->header->index; i <= loop->last_index; i++)
        diverges |= loop->header->function->blocks.at[i]->flow->diverges;
    // As vectors, the lanes that have left still take time: about a third of them.
    return diverges && cost.scalar * 2 < cost.vector * 3;
}

static void mark(Block *first, uint32_t last) {
    LaneRange *range = arena_new(ir_arena(first->function), LaneRange);
    *range = (LaneRange){first, last};
    for (uint32_t i = first->index; i <= last; i++)
        first->function->blocks.at[i]->flow->lane_range = range;
}

// A compiler that unrolls a loop leaves a second one for the remainder. Apart, they would each
// walk all the lanes' memory; so the range grows to what a common dominator leads to.
static void join_neighbours(const Loop *loop) {
    enum { MOST_STEPS = 4, LONGEST_RANGE = 16 };
    const BlockList *blocks = &loop->header->function->blocks;
    Block *first = loop->header->dominator;
    for (unsigned step = 0; step < MOST_STEPS && first && first->loop == loop->parent;
         step++, first = first->dominator) {
        uint32_t last = first->index, loops = 0;
        for (; last + 1 < blocks->count && last - first->index < LONGEST_RANGE; last++) {
            const Block *next = blocks->at[last + 1];
            if (!dominates(first, next) || is_bare_exit(next) ||
                (next->loop != first->loop && !next->flow->lane_range))
                break;
            loops += is_loop_header(next);
        }
        const Block *end = blocks->at[last];
        const bool is_whole = end->loop == first->loop || end->loop->last_index == last;
        if (loops < 2 || !is_whole || is_loop_header(first) ||
            !can_run_by_lane(first, last, &(Cost){0}))
            continue;
        for (uint32_t i = first->index; i <= last; i++) {
            const LaneRange *other = blocks->at[i]->flow->lane_range;
            if (other && (other->first->index < first->index || other->last > last)) return;
        }
        mark(first, last);
        return;
    }
}

void plan_lane_ranges(Plan *plan) {
    vec_each (loop, &plan->function->loops)
        if (is_faster_by_lane(loop)) mark(loop->header, loop->last_index);
    vec_each (loop, &plan->function->loops) {
        const LaneRange *range = loop->header->flow->lane_range;
        if (range && range->first == loop->header) join_neighbours(loop);
    }
}

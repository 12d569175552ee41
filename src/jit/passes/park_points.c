// Finds where a thread may have to let others run: barriers, collectives, loops that may be
// waiting for another thread, and grid-stride loops, whose turns are best taken side by side.
#include "jit/analysis/cfg.h"
#include "jit/passes/passes.h"

enum { FROM_OTHER_THREADS = 1, FROM_GRID_SIZE = 2 };

static bool is_grid_size(const Inst *value) {
    return value->op == OP_SPECIAL && value->imm >= SPECIAL_NCTAID_X &&
           value->imm <= SPECIAL_NCTAID_Z;
}

static bool watches_memory(const Inst *inst) {
    return inst->uses && (inst->op == OP_CALL || inst->flags & INST_VOLATILE);
}

// By id, what each value derives from. Local memory counts as one more value.
static uint8_t *trace_origins(const Function *function) {
    uint8_t *origins = arena_array(ir_arena(function), uint8_t, function->program->inst_count);
    unsigned in_locals = 0;
    for (bool changed = true; changed;) {
        changed = false;
        vec_each (block, &function->blocks)
            each_inst (inst, block) {
                unsigned origin = inst->flags & INST_VOLATILE ? FROM_OTHER_THREADS : 0;
                vec_each (arg, &inst->args)
                    origin |= is_grid_size(arg) ? FROM_GRID_SIZE : origins[arg->id];
                if (inst->op == OP_LOAD) origin &= FROM_OTHER_THREADS;
                const bool may_be_local =
                    inst->space == SPACE_LOCAL || inst->space == SPACE_GENERIC;
                if (inst->op == OP_STORE && may_be_local) in_locals |= origin & FROM_OTHER_THREADS;
                if (inst->op == OP_LOAD && may_be_local) origin |= in_locals;
                changed |= origin != origins[inst->id];
                origins[inst->id] = (uint8_t)origin;
            }
    }
    return origins;
}

typedef struct LoopFacts {
    bool watches, branches_on_others, touches_global;
} LoopFacts;

static LoopFacts examine(const Loop *loop, const uint8_t *origins) {
    LoopFacts facts = {0};
    for (uint32_t i = loop->header->index; i <= loop->last_index; i++)
        each_inst (inst, loop->header->function->blocks.at[i]) {
            facts.watches |= watches_memory(inst);
            facts.branches_on_others |=
                inst->op == OP_BRANCH && origins[inst->id] & FROM_OTHER_THREADS;
            facts.touches_global |= ir_is_access(inst) && space_is_flat(inst->space);
        }
    return facts;
}

static bool strides_by_grid(const Loop *loop, const Block *latch, const uint8_t *origins) {
    each_phi (phi, loop->header) {
        const Inst *step = ir_arg(phi, ir_predecessor_index(loop->header, latch));
        if (step->op != OP_ADD) continue;
        vec_each (arg, &step->args) {
            const bool is_invariant = !arg->block || !loop_contains(loop, arg->block);
            if (is_invariant && (is_grid_size(arg) || origins[arg->id] & FROM_GRID_SIZE))
                return true;
        }
    }
    return false;
}

static void add_pauses(Function *function) {
    const uint8_t *origins = trace_origins(function);
    vec_each (loop, &function->loops) {
        const LoopFacts facts = examine(loop, origins);
        Block *latch = function->blocks.at[loop->last_index];
        const bool spins = facts.watches && facts.branches_on_others;
        const bool yields = !function->index && !loop->parent && !loop->has_children &&
                            facts.touches_global && !loop->has_barrier &&
                            strides_by_grid(loop, latch, origins);
        if (!spins && !yields) continue;
        Builder b = ir_builder_before(ir_merge_edges(loop->header, 1, &latch)->last);
        ir_emit(&b, OP_PAUSE, VOID, 0, NULL)->imm = spins ? PAUSE_SPIN : PAUSE_YIELD;
    }
}

static bool may_wait(Inst *inst) {
    if (!op_is(inst->op, TRAIT_COLLECTIVE)) return inst->op == OP_BARRIER || inst->op == OP_PAUSE;
    if (ir_arg(inst, inst->args.count - 1)->op == OP_ACTIVE_MASK) inst->flags |= INST_LOCKSTEP;
    return !(inst->flags & INST_LOCKSTEP);
}

void place_park_points(Function *function) {
    add_pauses(function);
    if (function->index) return;
    for (uint32_t i = function->blocks.count; i--;)
        for (Inst *inst = function->blocks.at[i]->last, *previous; inst; inst = previous) {
            previous = inst->previous;
            if (may_wait(inst)) ir_split_block(inst);
        }
}

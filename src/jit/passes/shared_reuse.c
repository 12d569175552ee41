// Much real code reads shared memory after a barrier, reduces with shuffles, and writes the same
// place again with no barrier between. That is a race, but a GPU's warps leave a barrier together,
// so all the reads win it. A yield before the shuffles gives the same order here.
#include "jit/analysis/cfg.h"
#include "jit/passes/passes.h"

typedef enum Phase { BEFORE_BARRIERS, AFTER_BARRIER, HAS_READ } Phase;

static bool is_shared(const Inst *inst, Op op) {
    return inst->op == op && inst->space == SPACE_SHARED;
}

// Whether a shared store can follow `inst` before any barrier does.
static bool store_follows(const Inst *inst, const bool *by_block) {
    const Block *block = inst->block;
    for (; inst; inst = inst->next)
        if (inst->op == OP_BARRIER || is_shared(inst, OP_STORE)) return inst->op == OP_STORE;
    for (unsigned i = 0; i < block->successor_count; i++)
        if (by_block[block->successors[i]->index]) return true;
    return false;
}

static bool *find_stores_ahead(const Function *kernel) {
    bool *by_block = arena_array(ir_arena(kernel), bool, kernel->blocks.count);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = kernel->blocks.count; i--;)
            if (!by_block[i] && store_follows(kernel->blocks.at[i]->first, by_block))
                changed = by_block[i] = true;
    }
    return by_block;
}

// Returns the phase at the block's end. With `stores_ahead`, it also adds the yields.
static Phase walk_block(Block *block, Phase phase, const bool *stores_ahead) {
    const bool may_yield = !block->loop || block->loop->has_barrier;
    each_inst (inst, block) {
        if (inst->op == OP_BARRIER) phase = AFTER_BARRIER;
        if (phase == AFTER_BARRIER && is_shared(inst, OP_LOAD)) phase = HAS_READ;
        if (phase != HAS_READ || inst->op != OP_SHUFFLE || !may_yield) continue;
        phase = BEFORE_BARRIERS;
        if (!stores_ahead || !store_follows(inst, stores_ahead)) continue;
        Builder b = ir_builder_before(inst);
        ir_emit(&b, OP_PAUSE, VOID, 0, NULL)->imm = PAUSE_YIELD;
    }
    return phase;
}

void order_shared_reuse(Function *kernel) {
    Phase *at_start = arena_array(ir_arena(kernel), Phase, kernel->blocks.count);
    for (bool changed = true; changed;) {
        changed = false;
        vec_each (block, &kernel->blocks) {
            const Phase phase = walk_block(block, at_start[block->index], NULL);
            for (unsigned i = 0; i < block->successor_count; i++) {
                Phase *next = &at_start[block->successors[i]->index];
                changed |= phase > *next;
                if (phase > *next) *next = phase;
            }
        }
    }
    const bool *stores_ahead = find_stores_ahead(kernel);
    vec_each (block, &kernel->blocks) walk_block(block, at_start[block->index], stores_ahead);
}

// The clean-up that runs between the other passes. PTX arrives optimised, so it need only undo
// what lowering, inlining and specialisation leave behind.
#include <string.h>

#include "jit/analysis/cfg.h"
#include "jit/ir/simplify.h"
#include "jit/passes/passes.h"

enum { MOST_ROUNDS = 6 };

// PTX keeps floats in untyped registers. A phi that carries one should be a float too.
static Inst *retype_phi(Inst *phi, Type real) {
    Inst *typed = ir_new_phi(phi->block, real);
    vec_each (predecessor, &phi->block->predecessors) {
        Builder b = ir_builder_before(predecessor->last);
        typed->args.at[predecessor_index] =
            ir_cast(&b, OP_BITCAST, real, ir_arg(phi, predecessor_index));
    }
    Builder b = ir_builder_before(ir_first_after_phis(phi->block));
    return ir_cast(&b, OP_BITCAST, phi->type, typed);
}

static Inst *simplify_phi(Inst *phi) {
    Inst *only = NULL, *undefined = NULL;
    bool several = false;
    Type real = VOID;
    vec_each (arg, &phi->args) {
        if (arg->op == OP_BITCAST && type_is_float(ir_arg(arg, 0)->type))
            real = ir_arg(arg, 0)->type;
        if (arg->op == OP_UNDEF) {
            undefined = arg;
        } else if (arg != phi) {
            several |= only && only != arg;
            only = arg;
        }
    }
    if (!only) return undefined;
    const bool is_available = !undefined || !only->block ||
                              (only->block != phi->block && dominates(only->block, phi->block));
    if (!several && is_available) return only;
    return real ? retype_phi(phi, real) : NULL;
}

// The element of a parameter load at a constant offset, as a leaf.
static Inst *simplify_param(const Inst *inst) {
    const Inst *load = inst->op == OP_PART ? ir_arg(inst, 0) : inst;
    if (load->op != OP_LOAD || load->space != SPACE_PARAM || !ir_is_const(ir_arg(load, 0)))
        return NULL;
    if (inst == load && load->imm > 1) return NULL;
    const uint64_t element = inst == load ? 0 : inst->imm;
    return ir_leaf(inst->block->function->program, OP_PARAM, inst->type,
                   ir_arg(load, 0)->imm + element * type_bytes(inst->type));
}

static Inst *find_equal(Map *values, Inst *inst) {
    uint32_t key[4] = {inst->op | inst->type << 8 | inst->flags << 16};
    vec_each (arg, &inst->args) key[arg_index + 1] = arg->id;
    void **slot = map_slot(ir_arena(inst->block->function), values, key, sizeof key);
    Inst *earlier = *slot;
    if (earlier && dominates(earlier->block, inst->block)) return earlier;
    *slot = inst;
    return NULL;
}

static Inst *find_better(Map *values, Inst *inst) {
    if (inst->op == OP_PHI) return simplify_phi(inst);
    if (!op_is(inst->op, TRAIT_PURE)) return simplify_param(inst);
    Builder b = ir_builder_before(inst);
    Inst *simpler = ir_simplify(&b, inst);
    return simpler ? simpler : find_equal(values, inst);
}

static bool simplify_values(Function *function, Block *const *preorder) {
    Map values = {0};
    bool changed = false;
    for (uint32_t i = 0; i < function->blocks.count; i++)
        each_inst_safe (inst, preorder[i]) {
            ir_resolve_args(inst);
            Inst *better = find_better(&values, inst);
            if (!better) continue;
            ir_replace(inst, better);
            changed = true;
        }
    ir_apply_replacements(function);
    return changed;
}

static bool simplify_branch(Block *block) {
    Inst *branch = block->last;
    if (branch->op != OP_BRANCH) return false;
    const Inst *condition = ir_arg(branch, 0);
    const bool is_negated = condition->op == OP_XOR && ir_equals(ir_arg(condition, 1), 1);
    const bool is_known = ir_is_const(condition) || condition->op == OP_UNDEF;
    if (is_negated || (is_known && !condition->imm)) {
        Block *first = block->successors[0];
        block->successors[0] = block->successors[1];
        block->successors[1] = first;
    }
    if (is_negated) branch->args.at[0] = ir_arg(condition, 0);
    if (!is_known) return false;
    ir_remove_predecessor(block->successors[--block->successor_count], block);
    branch->op = OP_JUMP;
    branch->args.count = 0;
    return true;
}

static void absorb_successors(Block *block) {
    while (block->successor_count == 1 && block->successors[0]->predecessors.count == 1 &&
           block->successors[0] != block) {
        Block *next = block->successors[0];
        ir_remove(block->last);
        each_inst_safe (inst, next) {
            if (inst->op == OP_PHI) {
                ir_resolve_args(inst);
                if (ir_arg(inst, 0) != inst) ir_replace(inst, ir_arg(inst, 0));
            } else {
                ir_remove(inst);
                ir_insert(block, NULL, inst);
            }
        }
        next->predecessors.count = 0;
        ir_move_successors(next, block);
    }
}

// Lets the predecessors of an empty block go straight to its successor.
static void bypass_if_empty(Block *block) {
    if (!block->first || block->first->op != OP_JUMP || block->successors[0] == block) return;
    Arena *arena = ir_arena(block->function);
    Block *target = block->successors[0];
    for (uint32_t i = block->predecessors.count; i--;) {
        Block *source = block->predecessors.at[i];
        const unsigned side = source->successors[0] != block;
        if (source->successor_count == 2 && source->successors[1 - side] == target) continue;
        const unsigned edge = ir_predecessor_index(target, block);
        each_phi (phi, target) vec_push(arena, &phi->args, ir_arg(phi, edge));
        vec_push(arena, &target->predecessors, source);
        source->successors[side] = target;
        ir_remove_predecessor(block, source);
    }
}

void optimise(Function *function) {
    bool changed = true;
    for (unsigned round = 0; changed && round < MOST_ROUNDS; round++) {
        changed = simplify_values(function, analyse_dominators(function));
        vec_each (block, &function->blocks) changed |= simplify_branch(block);
        analyse_dominators(function);
        remove_dead_code(function);
        vec_each (block, &function->blocks) absorb_successors(block);
        ir_apply_replacements(function);
        vec_each (block, &function->blocks) bypass_if_empty(block);
    }
    analyse_dominators(function);
    remove_dead_code(function);
}

// SSA construction after Cytron et al.: phis on iterated dominance frontiers, then one renaming
// walk of the dominator tree. Phis that turn out unused are left for remove_dead_code.
#include "jit/analysis/cfg.h"
#include "jit/passes/passes.h"

typedef struct Usage {
    BlockList writers;
    bool needs_phis; // some read is not simply dominated by the only writer
} Usage;

typedef struct Shadowed {
    Var *var;
    Inst *value;
    const Block *by;
} Shadowed;

typedef VEC(Shadowed) ShadowStack;

static BlockList *find_frontiers(const Function *function) {
    Arena *arena = ir_arena(function);
    BlockList *frontiers = arena_array(arena, BlockList, function->blocks.count);
    vec_each (block, &function->blocks)
        vec_each (predecessor, &block->predecessors)
            for (Block *runner = predecessor; runner != block->dominator;
                 runner = runner->dominator) {
                BlockList *frontier = &frontiers[runner->index];
                if (frontier->count && frontier->at[frontier->count - 1] == block) break;
                vec_push(arena, frontier, block);
            }
    return frontiers;
}

static Usage *find_usage(const Function *function) {
    Usage *usages = arena_array(ir_arena(function), Usage, function->vars.count);
    vec_each (block, &function->blocks)
        each_inst (inst, block) {
            if (inst->op != OP_SET) continue;
            BlockList *writers = &usages[inst->var->index].writers;
            if (!writers->count || writers->at[writers->count - 1] != block)
                vec_push(ir_arena(function), writers, block);
        }
    vec_each (block, &function->blocks)
        each_inst (inst, block) {
            if (inst->op != OP_GET) continue;
            Usage *usage = &usages[inst->var->index];
            const Block *writer = usage->writers.count == 1 ? usage->writers.at[0] : NULL;
            usage->needs_phis |= !writer || writer == block || !dominates(writer, block);
        }
    return usages;
}

static void place_phis(Function *function) {
    const BlockList *frontiers = find_frontiers(function);
    Usage *usages = find_usage(function);
    vec_each (block, &function->blocks) block->scratch = NULL; // the last variable given a phi here
    vec_each (var, &function->vars) {
        var->value = NULL;
        Usage *usage = &usages[var->index];
        if (!usage->needs_phis) continue;
        vec_each (writer, &usage->writers)
            vec_each (join, &frontiers[writer->index]) {
                if (join->scratch == var) continue;
                join->scratch = var;
                ir_new_phi(join, var->type)->var = var;
                vec_push(ir_arena(function), &usage->writers, join);
            }
    }
}

static Inst *current_value(const Function *function, const Var *var) {
    return var->value ? var->value : ir_leaf(function->program, OP_UNDEF, var->type, 0);
}

static void assign(ShadowStack *shadowed, const Block *block, Var *var, Inst *value) {
    vec_push(ir_arena(block->function), shadowed, (Shadowed){var, var->value, block});
    var->value = value;
}

static void rename_block(Block *block, ShadowStack *shadowed) {
    while (shadowed->count && !dominates(shadowed->at[shadowed->count - 1].by, block)) {
        const Shadowed *last = &shadowed->at[--shadowed->count];
        last->var->value = last->value;
    }
    each_inst_safe (inst, block) {
        if (inst->op == OP_PHI && inst->var) {
            assign(shadowed, block, inst->var, inst);
        } else if (inst->op == OP_GET) {
            ir_replace(inst, current_value(block->function, inst->var));
        } else if (inst->op == OP_SET) {
            ir_resolve_args(inst);
            assign(shadowed, block, inst->var, ir_arg(inst, 0));
            ir_remove(inst);
        }
    }
    for (unsigned i = 0; i < block->successor_count; i++) {
        const unsigned edge = ir_predecessor_index(block->successors[i], block);
        each_phi (phi, block->successors[i])
            if (phi->var) phi->args.at[edge] = current_value(block->function, phi->var);
    }
}

void build_ssa(Function *function) {
    Block **preorder = analyse_dominators(function);
    place_phis(function);
    ShadowStack shadowed = {0};
    for (uint32_t i = 0; i < function->blocks.count; i++) rename_block(preorder[i], &shadowed);
    vec_each (block, &function->blocks)
        each_phi (phi, block) phi->var = NULL;
    function->vars.count = 0;
    ir_apply_replacements(function);
    remove_dead_code(function);
}

// Puts loops in the form that shapes and masks rely on.
#include "jit/analysis/cfg.h"
#include "jit/passes/passes.h"

void normalise_loops(Function *function) {
    analyse_cfg(function);
    vec_each (loop, &function->loops) {
        BlockList edges[2] = {0}; // from outside, from inside
        vec_each (predecessor, &loop->header->predecessors)
            vec_push(ir_arena(function), &edges[loop_contains(loop, predecessor)], predecessor);
        for (unsigned inside = 0; inside < 2; inside++) {
            if (!edges[inside].count) continue;
            // A latch inside an inner loop would be passed while other lanes still go round that.
            const bool is_nested = inside && edges[inside].at[0]->loop != loop;
            if (edges[inside].count == 1 && !is_nested) continue;
            Block *merge = ir_merge_edges(loop->header, edges[inside].count, edges[inside].at);
            merge->loop = inside ? loop : loop->parent;
        }
    }
    analyse_cfg(function);
}

// A phi reads its operand at the end of the predecessor.
static Block *block_of_use(const Inst *user, unsigned index) {
    return user->op == OP_PHI ? user->block->predecessors.at[index] : user->block;
}

static bool escapes(const Inst *value, const Block *use) {
    return value->block && value->block->loop && !loop_contains(value->block->loop, use);
}

// Copies `value` to a variable on each edge out of its loop. Splits the edges as needed.
static Var *capture(Inst *value) {
    Function *function = value->block->function;
    const Loop *loop = value->block->loop;
    Var *var = ir_new_var(function, value->type);
    for (uint32_t i = value->block->index; i <= loop->last_index; i++) {
        Block *block = function->blocks.at[i];
        for (unsigned side = 0; side < block->successor_count; side++) {
            Block *exit = block->successors[side];
            if (loop_contains(loop, exit) || is_bare_exit(exit) || !dominates(value->block, block))
                continue;
            if (exit->predecessors.count > 1) {
                Loop *around = block->loop;
                while (around && !loop_contains(around, exit)) around = around->parent;
                exit = ir_merge_edges(exit, 1, &block);
                exit->loop = around;
            }
            Inst *phi = ir_new_phi(exit, value->type);
            phi->args.at[0] = value;
            Builder b = ir_builder_before(ir_first_after_phis(exit));
            ir_set(&b, var, phi);
        }
    }
    return var;
}

// Closes each value's innermost loop. Returns whether any was open.
static bool close_one_level(Function *function) {
    InstList users = {0}, values = {0};
    vec_each (block, &function->blocks)
        each_inst (inst, block)
            vec_each (arg, &inst->args) {
                if (!escapes(arg, block_of_use(inst, arg_index))) continue;
                vec_push(ir_arena(function), &users, inst);
                vec_push(ir_arena(function), &values, arg);
                arg->scratch = NULL;
            }
    vec_each (value, &values)
        if (!value->scratch) value->scratch = capture(value);
    vec_each (user, &users)
        vec_each (arg, &user->args) {
            Block *use = block_of_use(user, arg_index);
            if (arg != values.at[user_index] || !escapes(arg, use)) continue;
            Builder b = ir_builder_before(user->op == OP_PHI ? use->last : user);
            user->args.at[arg_index] = ir_get(&b, arg->scratch);
        }
    return users.count;
}

void close_loops(Function *function) {
    for (analyse_cfg(function); close_one_level(function); analyse_cfg(function))
        build_ssa(function);
}

// Removes what no effect depends on, and counts the uses of the rest.
#include "jit/passes/passes.h"

static bool has_effect(const Inst *inst) {
    return op_is(inst->op, TRAIT_WRITES | TRAIT_ENDS) || inst->flags & INST_VOLATILE;
}

void remove_dead_code(Function *function) {
    InstList work = {0};
    vec_each (block, &function->blocks)
        each_inst (inst, block) {
            inst->uses = 0;
            if (has_effect(inst)) vec_push(ir_arena(function), &work, inst);
        }
    while (work.count) {
        const Inst *inst = work.at[--work.count];
        vec_each (arg, &inst->args)
            if (arg->block && !arg->uses++ && !has_effect(arg))
                vec_push(ir_arena(function), &work, arg);
    }
    vec_each (block, &function->blocks)
        each_inst_safe (inst, block)
            if (!inst->uses && !has_effect(inst)) ir_remove(inst);
}

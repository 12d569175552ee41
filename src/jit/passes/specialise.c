#include "jit/passes/passes.h"

static Inst *fixed_value(Builder *b, Inst *value, const uint32_t *block) {
    if (value->op == OP_FRAME && !b->function->index) return ir_const(b, I32, value->imm);
    if (value->op != OP_SPECIAL || !block[0]) return value;
    if (value->imm <= SPECIAL_TID_Z && block[value->imm] == 1) return ir_const(b, I32, 0);
    if (value->imm >= SPECIAL_NTID_X && value->imm <= SPECIAL_NTID_Z)
        return ir_const(b, I32, block[value->imm - SPECIAL_NTID_X]);
    return value;
}

void specialise(Function *function, const JitVariant *variant) {
    Builder b = {.function = function};
    vec_each (block, &function->blocks)
        each_inst (inst, block)
            vec_each (arg, &inst->args)
                inst->args.at[arg_index] = fixed_value(&b, arg, variant->block);
}

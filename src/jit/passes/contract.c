// Fuses a multiplication into the addition that is its only use, where PTX allows it. Doing it
// here, and not in LLVM, gives one answer on every CPU and for every shape.
#include "jit/passes/passes.h"

static bool can_fuse(const Inst *product, const Inst *sum) {
    return product->op == OP_FMUL && product->flags & INST_CONTRACT && product->uses == 1 &&
           product->block == sum->block;
}

static void fuse(Inst *sum, unsigned side) {
    Builder b = ir_builder_before(sum);
    const Inst *product = ir_arg(sum, side);
    Inst *factor = ir_arg(product, 0), *addend = ir_arg(sum, 1 - side);
    if (sum->op == OP_FSUB && side) factor = ir_unary(&b, OP_FNEG, factor);
    if (sum->op == OP_FSUB && !side) addend = ir_unary(&b, OP_FNEG, addend);
    ir_replace(sum, ir_fma(&b, factor, ir_arg(product, 1), addend));
}

void contract_floats(Function *function) {
    vec_each (block, &function->blocks)
        each_inst_safe (inst, block) {
            if (!(inst->flags & INST_CONTRACT) || inst->op == OP_FMUL) continue;
            if (can_fuse(ir_arg(inst, 0), inst))
                fuse(inst, 0);
            else if (can_fuse(ir_arg(inst, 1), inst))
                fuse(inst, 1);
        }
    ir_apply_replacements(function);
    remove_dead_code(function);
}

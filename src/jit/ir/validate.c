// Checks the IR's invariants, so that a fault in a pass is a message and not wrong code.
#include "jit/ir/ir.h"

static bool is_integer(Type type) { return type >= I8 && type <= I64; }

static bool conversion_is_valid(Op op, Type from, Type to) {
    switch (op) {
    case OP_ZEXT:
    case OP_SEXT: return from >= I1 && from < to && is_integer(to);
    case OP_TRUNC: return is_integer(from) && is_integer(to) && from > to;
    case OP_BITCAST: return type_bits(from) == type_bits(to);
    case OP_FCONVERT: return type_is_float(from) && type_is_float(to);
    case OP_STOF:
    case OP_UTOF: return is_integer(from) && type_is_float(to);
    case OP_FTOS:
    case OP_FTOU: return type_is_float(from) && is_integer(to);
    case OP_HALF_TO_FLOAT: return from == I16 && to == F32;
    default: return from == F32 && to == I16;
    }
}

static bool all_have_type(const Inst *inst, unsigned first, Type type) {
    for (unsigned i = first; i < inst->args.count; i++)
        if (ir_arg(inst, i)->type != type) return false;
    return true;
}

static bool pure_is_valid(const Inst *inst) {
    const Op op = inst->op;
    const Type type = ir_arg(inst, 0)->type;
    if (op >= OP_ZEXT) return conversion_is_valid(op, type, inst->type);
    if (op == OP_SELECT) return type == I1 && all_have_type(inst, 1, inst->type);
    if (!all_have_type(inst, 1, type)) return false;
    if ((op >= OP_FADD && op <= OP_RINT) || op >= OP_FEQ)
        return op == OP_FRSQRT ? type == F32 : type_is_float(type);
    return is_integer(type) || (type == I1 && op >= OP_AND && op <= OP_XOR);
}

static bool types_are_valid(const Inst *inst) {
    if (op_is(inst->op, TRAIT_PURE)) return pure_is_valid(inst);
    switch (inst->op) {
    case OP_LOAD: return inst->type > I1;
    case OP_STORE:
        return ir_arg(inst, 1)->type > I1 && all_have_type(inst, 1, ir_arg(inst, 1)->type);
    case OP_ATOMIC:
        return all_have_type(inst, 1, inst->type) &&
               type_is_float(inst->type) == (inst->imm == ATOMIC_FADD);
    case OP_SHUFFLE:
    case OP_REDUCE:
    case OP_WARP_SYNC: return all_have_type(inst, 0, I32);
    case OP_BALLOT: return ir_arg(inst, 0)->type == I1 && all_have_type(inst, 1, I32);
    case OP_SERVICE:
        return inst->args.count <= SERVICE_MAX_ARGUMENTS && all_have_type(inst, 0, I64);
    case OP_SET: return all_have_type(inst, 0, inst->var->type);
    case OP_PHI:
        return inst->args.count == inst->block->predecessors.count &&
               all_have_type(inst, 0, inst->type);
    case OP_BRANCH: return all_have_type(inst, 0, I1);
    default: return true;
    }
}

static const char *find_problem(const Inst *inst) {
    vec_each (arg, &inst->args)
        if (!arg || arg->replacement) return "has a missing operand";
    if (op_is(inst->op, TRAIT_ENDS) != !inst->next) return "does not end its block properly";
    return types_are_valid(inst) ? NULL : "has operands of the wrong type";
}

void ir_validate(const Function *function, const char *stage) {
    vec_each (block, &function->blocks) {
        if (!block->first && block->predecessors.count)
            arena_fail(ir_arena(function), ERROR_INVALID_PTX,
                       "a fault in Anywarp: after %s, %s has an empty block", stage,
                       function->name);
        each_inst (inst, block) {
            const char *problem = find_problem(inst);
            if (problem)
                arena_fail(ir_arena(function), ERROR_INVALID_PTX,
                           "a fault in Anywarp: after %s, %s from PTX line %u %s", stage,
                           op_names[inst->op], inst->line, problem);
        }
    }
}

// Reads and writes operands. Each register is a Var.
#include "jit/function_pointer.h"
#include "jit/lower/parts.h"

Type lower_type(PtxType type) {
    return type == PTX_TYPE_F32 ? F32 : type == PTX_TYPE_F64 ? F64 : integer_type(ptx_bits(type));
}

static Var *register_var(Lowering *l, uint32_t index, unsigned half) {
    Var **var = &l->registers[(size_t)index * 2 + half];
    if (!*var) *var = ir_new_var(l->b->function, lower_type(l->function->registers.at[index].type));
    return *var;
}

static Inst *reshape(Builder *b, Type type, Inst *value, bool is_signed) {
    if (type_bits(type) != type_bits(value->type))
        value = ir_resize(b, integer_type(type_bits(type)), bits_of(b, value), is_signed);
    return ir_cast(b, OP_BITCAST, type, value);
}

static Inst *read_value(Lowering *l, const PtxOperand *operand, Type type) {
    Builder *b = l->b;
    Inst *value;
    switch (operand->kind) {
    case PTX_OPERAND_IMMEDIATE: return ir_const(b, type, operand->bits);
    case PTX_OPERAND_SPECIAL: return reshape(b, type, read_special(l, operand), false);
    case PTX_OPERAND_REGISTER: value = ir_get(b, register_var(l, operand->reg, 0)); break;
    case PTX_OPERAND_VARIABLE: value = variable_address(l, operand->variable); break;
    case PTX_OPERAND_FUNCTION:
        value = ir_const(b, I32, function_pointer(operand->function->index));
        break;
    default: lower_fail(l, "an operand is not a single value");
    }
    value = reshape(b, type, value, false);
    return operand->offset ? i_add_k(b, value, (uint64_t)operand->offset) : value;
}

Inst *lower_read(Lowering *l, const PtxOperand *operand) {
    Inst *value = read_value(l, operand, lower_type(operand->type));
    return operand->negated && value->type == I1 ? ir_not(l->b, value) : value;
}

Inst *lower_read_bits(Lowering *l, const PtxOperand *operand) {
    return bits_of(l->b, lower_read(l, operand));
}

void lower_write(Lowering *l, const PtxOperand *operand, Inst *value) {
    if (!operand || operand->kind == PTX_OPERAND_SINK) return;
    Var *var = register_var(l, operand->reg, 0);
    ir_set(l->b, var, reshape(l->b, var->type, value, ptx_kind(operand->type) == PTX_KIND_SIGNED));
}

unsigned piece_count(const PtxOperand *operand) {
    unsigned elements = operand->kind == PTX_OPERAND_VECTOR ? operand->count : 1;
    return operand->type == PTX_TYPE_B128 ? 2 * elements : elements;
}

Type piece_type(const PtxOperand *operand) { return lower_type(operand->type); }

void read_pieces(Lowering *l, const PtxOperand *operand, Inst **pieces) {
    for (unsigned i = 0; i < piece_count(operand); i++)
        pieces[i] = operand->type == PTX_TYPE_B128
                        ? ir_get(l->b, register_var(l, lower_element(operand, i / 2)->reg, i % 2))
                        : lower_read(l, lower_element(operand, i));
}

void write_pieces(Lowering *l, const PtxOperand *operand, Inst *const *pieces) {
    for (unsigned i = 0; i < piece_count(operand); i++) {
        if (operand->type != PTX_TYPE_B128)
            lower_write(l, lower_element(operand, i), pieces[i]);
        else if (lower_element(operand, i / 2)->kind != PTX_OPERAND_SINK)
            ir_set(l->b, register_var(l, lower_element(operand, i / 2)->reg, i % 2), pieces[i]);
    }
}

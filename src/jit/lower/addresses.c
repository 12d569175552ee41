// Addresses: of variables, in brackets, and between state spaces.
#include "jit/lower/parts.h"
#include "jit/probes/check.h"

static Space lower_space(const Lowering *l, PtxSpace space) {
    static const Space spaces[] = {
        [PTX_SPACE_GENERIC] = SPACE_GENERIC, [PTX_SPACE_GLOBAL] = SPACE_GLOBAL,
        [PTX_SPACE_SHARED] = SPACE_SHARED,   [PTX_SPACE_LOCAL] = SPACE_LOCAL,
        [PTX_SPACE_CONST] = SPACE_CONST,     [PTX_SPACE_PARAM] = SPACE_PARAM};
    // A device function whose parameter has an address keeps that parameter in local memory.
    if (space == PTX_SPACE_PARAM && !l->function->is_kernel)
        vec_each (parameter, &l->function->frame) {
            if (parameter->space == PTX_SPACE_PARAM && storage_of(l, parameter)->in_memory)
                return SPACE_LOCAL;
        }
    return spaces[space];
}

static bool is_in_frame(const Lowering *l, const PtxVariable *variable) {
    return variable->owner &&
           (variable->space == PTX_SPACE_LOCAL || variable->space == PTX_SPACE_PARAM) &&
           storage_of(l, variable)->in_memory;
}

static Space space_of(const Lowering *l, const PtxVariable *variable) {
    return is_in_frame(l, variable) ? SPACE_LOCAL : lower_space(l, variable->space);
}

static Inst *unmarked_address(Lowering *l, const PtxVariable *variable) {
    if (is_in_frame(l, variable)) return storage_address(l, storage_of(l, variable));
    switch (variable->space) {
    case PTX_SPACE_GLOBAL: return ir_variable(l->b, variable->index);
    case PTX_SPACE_SHARED: return ir_const(l->b, I32, ptx_shared_offset(l->kernel, variable));
    case PTX_SPACE_CONST:
    case PTX_SPACE_PARAM: return ir_const(l->b, I32, variable->offset);
    default:
        lower_fail(l, "`%s` is a .local variable at module scope; declare it in the function",
                   variable->name);
    }
}

Inst *variable_address(Lowering *l, const PtxVariable *variable) {
    return mark_variable(l, variable, space_of(l, variable), unmarked_address(l, variable));
}

Address lower_address(Lowering *l, const PtxOperand *operand, PtxSpace space) {
    const PtxOperand *base = operand->elements;
    bool is_variable = base->kind == PTX_OPERAND_VARIABLE;
    Space lowered = is_variable ? space_of(l, base->variable) : lower_space(l, space);
    Inst *start = is_variable ? variable_address(l, base->variable) : lower_read(l, base);
    start = u_resize(l->b, space_is_flat(lowered) ? I64 : I32, start);
    return (Address){lowered, i_add_k(l->b, start, (uint64_t)operand->offset)};
}

void lower_cvta(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    const PtxOperand *source = &in->operands[1];
    bool is_variable = source->kind == PTX_OPERAND_VARIABLE, to_space = ptx_has(in, PTX_MOD_TO);
    Space space = is_variable ? space_of(l, source->variable) : lower_space(l, in->space);
    Inst *address = lower_read(l, source);
    if (address->type != I64) lower_fail(l, "generic addresses have 64 bits; use .u64");
    if (space != SPACE_GLOBAL && !(is_variable && to_space))
        address = ir_binary(b, to_space ? OP_SUB : OP_ADD, address, ir_window(b, space));
    lower_write(l, &in->operands[0], address);
}

static Inst *is_within(Lowering *l, Inst *address, PtxSpace space) {
    Builder *b = l->b;
    Inst *size = space == PTX_SPACE_SHARED  ? shared_size(l)
                 : space == PTX_SPACE_LOCAL ? ir_special(b, SPECIAL_LOCAL_BYTES)
                 : space == PTX_SPACE_CONST ? ir_const(b, I32, l->module->constant_bytes)
                                            : ir_const(b, I32, l->kernel->parameter_bytes);
    Inst *window = ir_window(b, space == PTX_SPACE_PARAM ? SPACE_PARAM : lower_space(l, space));
    return u_lt(b, i_sub(b, address, window), u_resize(b, I64, size));
}

void lower_isspacep(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    Inst *address = u_resize(b, I64, lower_read_bits(l, &in->operands[1])), *result;
    if (in->space == PTX_SPACE_GLOBAL) {
        Inst *is_shared = is_within(l, address, PTX_SPACE_SHARED);
        Inst *is_private = i_or(b, is_shared, is_within(l, address, PTX_SPACE_LOCAL));
        result = ir_not(b, i_or(b, is_private, is_within(l, address, PTX_SPACE_CONST)));
    } else {
        result = is_within(l, address, in->space);
    }
    lower_write(l, &in->operands[0], result);
}

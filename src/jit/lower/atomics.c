// atom and red. Each element of a vector is atomic by itself.
#include "jit/lower/arith/formats.h"
#include "jit/lower/parts.h"

static AtomicOp atomic_op(const PtxInstruction *in) {
    PtxTypeKind kind = ptx_kind(in->types[0]);
    switch (ptx_choice(in, PTX_MOD_AND, PTX_MOD_EXCH)) {
    case PTX_MOD_AND: return ATOMIC_AND;
    case PTX_MOD_OR: return ATOMIC_OR;
    case PTX_MOD_XOR: return ATOMIC_XOR;
    case PTX_MOD_INC: return ATOMIC_INC;
    case PTX_MOD_DEC: return ATOMIC_DEC;
    case PTX_MOD_MIN: return kind == PTX_KIND_SIGNED ? ATOMIC_SMIN : ATOMIC_UMIN;
    case PTX_MOD_MAX: return kind == PTX_KIND_SIGNED ? ATOMIC_SMAX : ATOMIC_UMAX;
    case PTX_MOD_CAS: return ATOMIC_CAS;
    case PTX_MOD_EXCH: return ATOMIC_EXCHANGE;
    default: return kind == PTX_KIND_FLOAT ? ATOMIC_FADD : ATOMIC_ADD;
    }
}

static Inst *combine_halves(Builder *b, const PtxInstruction *in, Inst *old, Inst *operand) {
    const Format *format = format_of(in->types[0]);
    Inst *whole = NULL;
    for (unsigned part = 0; part < format_parts(in->types[0]); part++) {
        Inst *x = format_unpack(b, format, old, part), *y = format_unpack(b, format, operand, part);
        Inst *result = ptx_has(in, PTX_MOD_ADD) ? f_add(b, x, y)
                       : ptx_has(in, PTX_MOD_MIN)
                           ? ir_select(b, is_nan(b, y), x, f_lesser(b, x, y))
                           : ir_select(b, is_nan(b, y), x, f_greater(b, x, y));
        whole = pack_into(b, old->type, whole, format_round(b, format, result, ROUND_NEAREST),
                          16 * part);
    }
    return whole;
}

// The IR has no atomic arithmetic on 16-bit floats, so this retries a compare-and-swap.
static Inst *update_halves(Lowering *l, const PtxInstruction *in, Address at, Inst *operand) {
    Builder *b = l->b;
    Var *guess = ir_new_var(b->function, operand->type);
    ir_set(b, guess, ir_load(b, operand->type, at.space, at.value, INST_VOLATILE));
    Block *retry = ir_new_block(b->function), *done = ir_new_block(b->function);
    continue_in(l, retry);
    Inst *old = ir_get(b, guess);
    Inst *found =
        ir_atomic(b, ATOMIC_CAS, at.space, at.value, combine_halves(b, in, old, operand), old);
    ir_set(b, guess, found);
    ir_branch(b, i_eq(b, found, old), done, retry);
    b->block = done;
    return ir_get(b, guess);
}

void lower_atomic(Lowering *l, const PtxInstruction *in) {
    bool has_result = in->opcode == PTX_OP_ATOM;
    const PtxOperand *operands = in->operands + has_result;
    Address start = lower_address(l, &operands[0], in->space);
    if (start.space > SPACE_SHARED) lower_fail(l, "atomics work on global and shared memory only");
    AtomicOp op = atomic_op(in);
    Inst *expected = op == ATOMIC_CAS ? lower_read(l, &operands[1]) : NULL, *values[MAX_PIECES];
    read_pieces(l, &operands[expected ? 2 : 1], values);
    for (unsigned i = 0; i < in->vector; i++) {
        Address at = {start.space,
                      i_add_k(l->b, start.value, (uint64_t)i * type_bytes(values[i]->type))};
        values[i] = ptx_has(in, PTX_MOD_NOFTZ)
                        ? update_halves(l, in, at, values[i])
                        : ir_atomic(l->b, op, at.space, at.value, values[i], expected);
    }
    if (has_result) write_pieces(l, &in->operands[0], values);
}

// Shuffles, votes, matches and reductions across a warp.
#include "jit/lower/parts.h"

// Without .sync, an instruction takes in the lanes that are running and waits for no others.
// Collectives meet only their like, so the variant is the modifier that says what they do.
static Inst *collect(Lowering *l, Op op, unsigned variant, Inst *first, Inst *second) {
    const PtxInstruction *in = l->instruction;
    bool waits = ptx_has(in, PTX_MOD_SYNC);
    Inst *members = waits ? lower_read(l, &in->operands[in->operand_count - 1])
                          : ir_const(l->b, I32, ALL_LANES);
    Inst *args[] = {first ? first : members, second ? second : members, members};
    return ir_collective(l->b, op, variant, waits ? 0 : INST_LOCKSTEP, args);
}

static Inst *ballot(Lowering *l, PtxModifier mode, Inst *vote) {
    return collect(l, OP_BALLOT, mode, vote, NULL);
}

static void lower_shuffle(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    PtxModifier mode = ptx_choice(in, PTX_MOD_UP, PTX_MOD_IDX);
    Inst *lane = ir_special(b, SPECIAL_LANE), *control = lower_read(l, &in->operands[3]);
    Inst *amount = i_and_k(b, lower_read(l, &in->operands[2]), WARP_SIZE - 1);
    Inst *segment = bit_field(b, control, 8, 5, false),
         *within = i_xor_k(b, segment, WARP_SIZE - 1);
    Inst *first = i_and(b, lane, segment), *clamp = i_and(b, control, within);
    Inst *bound = i_or(b, first, clamp), *source, *valid;
    if (mode == PTX_MOD_IDX) {
        Inst *index = i_and(b, amount, within);
        source = i_or(b, first, index);
        valid = ir_binary(b, OP_ULE, index, clamp);
    } else {
        source = ir_binary(b,
                           mode == PTX_MOD_UP     ? OP_SUB
                           : mode == PTX_MOD_DOWN ? OP_ADD
                                                  : OP_XOR,
                           lane, amount);
        valid = mode == PTX_MOD_UP ? ir_binary(b, OP_SLE, bound, source)
                                   : ir_binary(b, OP_SLE, source, bound);
    }
    if (mode == PTX_MOD_IDX && ir_is_const(within) && ir_equals(clamp, within->imm))
        valid = ir_const(b, I1, 1);
    Inst *value = lower_read(l, &in->operands[1]);
    lower_write(l, &in->operands[0],
                collect(l, OP_SHUFFLE, mode, value, ir_select(b, valid, source, lane)));
    lower_write(l, in->second, valid);
}

static Inst *lower_vote(Lowering *l, PtxModifier mode, Inst *vote) {
    Builder *b = l->b;
    Inst *lanes = ballot(l, mode, mode == PTX_MOD_ALL ? ir_not(b, vote) : vote);
    if (mode == PTX_MOD_BALLOT) return lanes;
    if (mode == PTX_MOD_ANY) return i_ne_k(b, lanes, 0);
    Inst *none = i_eq_k(b, lanes, 0);
    return mode == PTX_MOD_ALL ? none
                               : i_or(b, none, i_eq_k(b, ballot(l, mode, ir_not(b, vote)), 0));
}

static Inst *lanes_that_came(Lowering *l) { return ballot(l, PTX_MOD_SYNC, ir_const(l->b, I1, 1)); }

static void lower_match(Lowering *l, const PtxInstruction *in) {
    PtxModifier mode = ptx_choice(in, PTX_MOD_ALL, PTX_MOD_ANY);
    Inst *alike = collect(l, OP_MATCH, mode, lower_read(l, &in->operands[1]), NULL);
    if (mode == PTX_MOD_ALL) {
        Inst *all = i_eq(l->b, alike, lanes_that_came(l));
        alike = ir_select(l->b, all, alike, ir_const(l->b, I32, 0));
        lower_write(l, in->second, all);
    }
    lower_write(l, &in->operands[0], alike);
}

static Op reduction_op(const PtxInstruction *in) {
    bool is_signed = in->types[0] == PTX_TYPE_S32;
    switch (ptx_choice(in, PTX_MOD_AND, PTX_MOD_MAX)) {
    case PTX_MOD_AND: return OP_AND;
    case PTX_MOD_OR: return OP_OR;
    case PTX_MOD_XOR: return OP_XOR;
    case PTX_MOD_MIN: return is_signed ? OP_SMIN : OP_UMIN;
    case PTX_MOD_MAX: return is_signed ? OP_SMAX : OP_UMAX;
    default: return OP_ADD;
    }
}

static void lower_election(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    Inst *came = lanes_that_came(l);
    Inst *lowest = ir_unary(b, OP_POPCOUNT, i_sub_k(b, i_and(b, came, i_neg(b, came)), 1));
    lower_write(l, &in->operands[0], lowest);
    lower_write(l, in->second, i_eq(b, lowest, ir_special(b, SPECIAL_LANE)));
}

void lower_warp(Lowering *l, const PtxInstruction *in) {
    const PtxOperand *operands = in->operands;
    switch (in->opcode) {
    case PTX_OP_SHFL: lower_shuffle(l, in); break;
    case PTX_OP_MATCH: lower_match(l, in); break;
    case PTX_OP_ELECT: lower_election(l, in); break;
    case PTX_OP_VOTE:
        lower_write(l, operands,
                    lower_vote(l, ptx_choice(in, PTX_MOD_ALL, PTX_MOD_BALLOT),
                               lower_read(l, &operands[1])));
        break;
    case PTX_OP_REDUX:
        lower_write(l, operands,
                    collect(l, OP_REDUCE, reduction_op(in), lower_read(l, &operands[1]), NULL));
        break;
    case PTX_OP_ACTIVEMASK: lower_write(l, operands, ir_active_mask(l->b)); break;
    default: collect(l, OP_WARP_SYNC, 0, NULL, NULL); break;
    }
}

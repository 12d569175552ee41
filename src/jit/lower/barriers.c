// The block's numbered barriers, and barrier objects in shared memory.
#include "jit/lower/parts.h"

static void lower_reduction(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    Inst *id = lower_read(l, &in->operands[1]);
    Inst *threads = in->operand_count == 4 ? lower_read(l, &in->operands[2]) : ir_const(b, I32, 0);
    Inst *vote = lower_read(l, &in->operands[in->operand_count - 1]);
    bool needs_all = ptx_has(in, PTX_MOD_AND);
    Inst *count = ir_barrier(b, BARRIER_COUNT, id, threads, needs_all ? ir_not(b, vote) : vote);
    lower_write(l, &in->operands[0],
                ptx_has(in, PTX_MOD_POPC) ? count
                : needs_all               ? i_eq_k(b, count, 0)
                                          : i_ne_k(b, count, 0));
}

void lower_barrier(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    if (ptx_has(in, PTX_MOD_RED)) {
        lower_reduction(l, in);
        return;
    }
    bool only_arrives = ptx_has(in, PTX_MOD_ARRIVE);
    // A cluster is one block, and each thread that arrives must also wait.
    if (only_arrives && in->opcode == PTX_OP_BARRIER_CLUSTER) return;
    Inst *zero = ir_const(b, I32, 0);
    Inst *id = in->operand_count > 0 ? lower_read(l, &in->operands[0]) : zero;
    Inst *threads = in->operand_count > 1 ? lower_read(l, &in->operands[1]) : zero;
    ir_barrier(b, only_arrives ? BARRIER_ARRIVE : BARRIER_WAIT, id, threads, ir_const(b, I1, 0));
}

// An object has the arrivals that its phase still lacks in its low word, those that each phase
// expects from bit 32, and the phase's parity in bit 63. An arrival's state is the object before
// it.
enum { EXPECTED_AT = 32, COUNT_BITS = 20, PARITY_AT = 63 };

static Inst *in_both_counts(Builder *b, Inst *count) {
    return i_or(b, count, i_shl_k(b, count, EXPECTED_AT));
}

static Inst *arrive(Lowering *l, Address object, Inst *count, bool drops) {
    Builder *b = l->b;
    Inst *taken = drops ? in_both_counts(b, count) : count;
    Inst *state = ir_atomic(b, ATOMIC_ADD, object.space, object.value, i_neg(b, taken), NULL);
    Inst *now = i_sub(b, state, taken);
    Block *done = branch_unless(l, i_eq_k(b, u_resize(b, I32, now), 0));
    Inst *next_phase =
        i_or_k(b, bit_field(b, now, EXPECTED_AT, COUNT_BITS, false), UINT64_C(1) << PARITY_AT);
    ir_atomic(b, ATOMIC_ADD, object.space, object.value, next_phase, NULL);
    continue_in(l, done);
    return state;
}

static Inst *is_complete(Lowering *l, const PtxInstruction *in, Address object) {
    Builder *b = l->b;
    Inst *awaited = u_resize(b, I64, lower_read(l, &in->operands[2]));
    if (ptx_has(in, PTX_MOD_PARITY)) awaited = i_shl_k(b, awaited, PARITY_AT);
    return has_sign(b,
                    i_xor(b, awaited, ir_load(b, I64, object.space, object.value, INST_VOLATILE)));
}

void lower_barrier_object(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    const PtxOperand *operands = in->operands;
    if (in->opcode == PTX_OP_MBARRIER_PENDING_COUNT) {
        lower_write(l, &operands[0], u_resize(b, I32, lower_read(l, &operands[1])));
        return;
    }
    Address object =
        lower_address(l, &operands[operands[0].kind != PTX_OPERAND_ADDRESS], in->space);
    Inst *count = ir_const(b, I64, 1);
    switch (in->opcode) {
    case PTX_OP_MBARRIER_INIT:
        count = in_both_counts(b, u_resize(b, I64, lower_read(l, &operands[1])));
        ir_store(b, object.space, object.value, INST_VOLATILE, 1, &count);
        break;
    case PTX_OP_MBARRIER_ARRIVE:
    case PTX_OP_MBARRIER_ARRIVE_DROP:
        if (in->operand_count > 2) count = u_resize(b, I64, lower_read(l, &operands[2]));
        lower_write(l, &operands[0],
                    arrive(l, object, count, in->opcode == PTX_OP_MBARRIER_ARRIVE_DROP));
        break;
    case PTX_OP_MBARRIER_TEST_WAIT:
    case PTX_OP_MBARRIER_TRY_WAIT: lower_write(l, &operands[0], is_complete(l, in, object)); break;
    case PTX_OP_CP_ASYNC_MBARRIER_ARRIVE:
        // The copies are done already. Without .noinc, the arrival would undo its own increment.
        if (ptx_has(in, PTX_MOD_NOINC)) arrive(l, object, count, false);
        break;
    default: break; // mbarrier.inval
    }
}

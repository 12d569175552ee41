// Branches, and the ways in which a thread ends.
#include "jit/lower/parts.h"

// Whatever follows the end of a block is unreachable until a label.
static void start_next_block(Lowering *l) { l->b->block = ir_new_block(l->b->function); }

static void lower_branch(Lowering *l, const PtxInstruction *in) {
    Block *target = l->targets[in->operands[0].target], *next = ir_new_block(l->b->function);
    if (in->guard)
        ir_branch(l->b, lower_read(l, in->guard), target, next);
    else
        ir_jump(l->b, target);
    l->b->block = next;
}

// A binary search among labels [first, end).
static void branch_among(Lowering *l, Inst *index, const PtxOperand *labels, uint32_t first,
                         uint32_t end) {
    uint32_t run = first + 1, middle = first + (end - first) / 2;
    while (run < end && labels[run].target == labels[first].target) run++;
    if (run == end) {
        ir_jump(l->b, l->targets[labels[first].target]);
        return;
    }
    Block *upper = branch_unless(l, u_lt_k(l->b, index, middle));
    branch_among(l, index, labels, first, middle);
    l->b->block = upper;
    branch_among(l, index, labels, middle, end);
}

static void lower_indexed_branch(Lowering *l, const PtxInstruction *in) {
    const PtxOperand *list = &in->operands[1];
    Inst *index = lower_read(l, &in->operands[0]);
    if (!list->count) lower_fail(l, "its list of targets is empty");
    lower_fault_if(l, ir_not(l->b, u_lt_k(l->b, index, list->count)), FAULT_BAD_BRANCH_INDEX);
    branch_among(l, index, list->elements, 0, list->count);
}

void lower_control(Lowering *l, const PtxInstruction *in) {
    switch (in->opcode) {
    case PTX_OP_BRX: lower_indexed_branch(l, in); break;
    case PTX_OP_RET: leave_function(l); break;
    case PTX_OP_EXIT: ir_exit(l->b); break;
    case PTX_OP_TRAP: ir_fault(l->b, FAULT_TRAP); break;
    case PTX_OP_BRKPT: ir_fault(l->b, FAULT_BREAKPOINT); break;

    case PTX_OP_BRA: lower_branch(l, in); return;
    case PTX_OP_CALL: lower_call(l, in); return;
    case PTX_OP_BAR:
    case PTX_OP_BARRIER:
    case PTX_OP_BARRIER_CLUSTER: lower_barrier(l, in); return;
    // A sleep may take no time, and a launch starts only once the one before it has ended.
    case PTX_OP_NANOSLEEP:
    case PTX_OP_GRIDDEPCONTROL:
    case PTX_OP_PMEVENT:
    case PTX_OP_SETMAXNREG: return;
    default: lower_barrier_object(l, in); return;
    }
    start_next_block(l);
}

// Blocks and the edges between them, as planned in analysis/flow.c.
//
// Each block has a slot for the lanes that wait for it, and each phi has slots that the edges
// write. LLVM's mem2reg then makes SSA form of the linearised code.
#include "jit/llvm/emitter.h"

static BlockCode *code_of(const Emitter *e, const Block *block) { return &e->blocks[block->index]; }

Value other_lanes(Emitter *e) {
    Value lanes = e->outside;
    if (e->plan->may_split) lanes = load_warp_word(e, offsetof(Warp, parked));
    vec_each (block, e->waiting)
        lanes = binary(e->code, LLVMOr, load_slot(e->code, code_of(e, block)->lanes), lanes);
    return lanes;
}

// Saying that unwritten phis are undefined keeps them from living across everything before.
void enter_block(Emitter *e, const Block *block, Label label, const BlockList *waiting) {
    const Code *c = e->code;
    vec_each (other, &block->flow->waiting) {
        if (list_contains(waiting, other)) continue;
        store_slot(c, word(c, 0), code_of(e, other)->lanes);
        each_phi (phi, other)
            for (unsigned i = 0; i < component_count(phi->shape); i++)
                store_slot(c, LLVMGetUndef(component_type(e, phi->shape, i)),
                           home_of(e, phi)->incoming[i]);
    }
    jump(c, label);
}

void go_on(Emitter *e, const BlockList *waiting) {
    if (waiting->count)
        enter_block(e, waiting->at[0], code_of(e, waiting->at[0])->entry, waiting);
    else
        jump(e->code, e->done);
}

void arrive(Emitter *e, const Block *block, Value lanes, const Value *components) {
    const Code *c = e->code;
    if (is_bare_exit(block)) return;
    const bool joins = list_contains(e->waiting, block);
    Value waiting = code_of(e, block)->lanes;
    store_slot(c, joins ? binary(c, LLVMOr, load_slot(c, waiting), lanes) : lanes, waiting);
    each_phi (phi, block) {
        for (unsigned i = 0; i < component_count(phi->shape); i++) {
            Value slot = home_of(e, phi)->incoming[i], value = components[i];
            if (!value && !joins) value = LLVMGetUndef(component_type(e, phi->shape, i));
            if (value)
                store_slot(c, joins ? merge_lanes(e, lanes, value, load_slot(c, slot)) : value,
                           slot);
        }
        components += MOST_COMPONENTS;
    }
}

static unsigned count_phis(const Block *block) {
    unsigned count = 0;
    each_phi (phi, block) count++;
    return count;
}

static void take_edge(Emitter *e, const Block *target, Value lanes) {
    const unsigned edge = ir_predecessor_index(target, e->block);
    Value *all = arena_array(ir_arena(target->function), Value,
                             (size_t)count_phis(target) * MOST_COMPONENTS);
    Value *components = all;
    each_phi (phi, target) {
        if (ir_arg(phi, edge)->op != OP_UNDEF)
            components_as(e, ir_arg(phi, edge), phi->shape, components);
        components += MOST_COMPONENTS;
    }
    arrive(e, target, lanes, all);
}

void poll_for_cancellation(Emitter *e) {
    const Code *c = e->code;
    Value flag =
        load(c, code_type(c, I32, 0), offset_imm(c, e->launch, offsetof(Launch, cancelled)), 4);
    LLVMSetVolatile(flag, true);
    fault_unless(e, compare_imm(c, LLVMIntEQ, flag, 0), FAULT_CANCELLED, word(c, 0));
}

static void repeat_loop(Emitter *e, const Block *header, Value lanes, const BlockList *waiting) {
    take_edge(e, header, lanes);
    poll_for_cancellation(e);
    enter_block(e, header, code_of(e, header)->entry, waiting);
}

static void send_all(Emitter *e, Block *target) {
    if (is_back_edge(e->block, target)) {
        repeat_loop(e, target, e->mask, e->waiting);
        return;
    }
    take_edge(e, target, e->mask);
    const BlockList waiting = list_with(e->waiting, target);
    go_on(e, &waiting);
}

// In most turns of a loop no lane leaves it. A branch that skips the blends pays if it is
// predictable, as a test of an index is, or if they are many.
static bool is_worth_skipping(const Emitter *e, const Block *target) {
    const Block *block = e->block;
    if (!block->loop || loop_contains(block->loop, target) || !list_contains(e->waiting, target))
        return false;
    const unsigned phis = count_phis(target);
    return phis > 2 || (phis && !home_of(e, ir_arg(block->last, 0))->pieces[0]);
}

static void send_some(Emitter *e, const Block *target, Value lanes) {
    Label after = NULL;
    if (is_worth_skipping(e, target))
        after = continue_if(e->code, compare_imm(e->code, LLVMIntNE, lanes, 0), ODDS_EVEN);
    take_edge(e, target, lanes);
    if (after) fall_into(e->code, after);
}

static void emit_divergent_branch(Emitter *e) {
    const Code *c = e->code;
    const Block *block = e->block;
    Value taken = binary(c, LLVMAnd, mask_of(e, ir_arg(block->last, 0)), e->mask);
    const Value lanes[] = {taken, binary(c, LLVMXor, taken, e->mask)};
    BlockList ahead = *e->waiting;
    for (unsigned side = 0; side < 2; side++) {
        if (is_back_edge(block, block->successors[side])) continue;
        send_some(e, block->successors[side], lanes[side]);
        ahead = list_with(&ahead, block->successors[side]);
    }
    for (unsigned side = 0; side < 2; side++) {
        if (!is_back_edge(block, block->successors[side])) continue;
        Label finished = continue_if(c, compare_imm(c, LLVMIntNE, lanes[side], 0), ODDS_LIKELY);
        repeat_loop(e, block->successors[side], lanes[side], &ahead);
        place_label(c, finished);
    }
    go_on(e, &ahead);
}

static void emit_ending(Emitter *e, const Inst *inst) {
    Block *const *successors = e->block->successors;
    if (inst->op == OP_JUMP) {
        send_all(e, successors[0]);
    } else if (inst->op == OP_BRANCH && e->block->flow->diverges) {
        emit_divergent_branch(e);
    } else if (inst->op == OP_BRANCH) {
        Label otherwise = continue_if(e->code, scalar_of(e, ir_arg(inst, 0)), ODDS_EVEN);
        send_all(e, successors[0]);
        place_label(e->code, otherwise);
        send_all(e, successors[1]);
    } else if (inst->op == OP_FAULT) {
        emit_fault(e, (Fault)inst->imm, e->mask);
    } else {
        if (inst->op == OP_RETURN && e->arguments) put_arguments(e, inst, e->arguments);
        go_on(e, e->waiting);
    }
}

static void emit_phi(Emitter *e, const Inst *phi) {
    Value components[MOST_COMPONENTS];
    for (unsigned i = 0; i < component_count(phi->shape); i++)
        components[i] = load_slot(e->code, home_of(e, phi)->incoming[i]);
    define(e, phi, components);
}

static void emit_part(Emitter *e, const Inst *inst) {
    const Home *whole = home_of(e, ir_arg(inst, 0));
    if (whole->arguments)
        take_argument(e, inst, whole->arguments);
    else
        define(e, inst, whole->parts + inst->imm * MOST_ROWS);
}

void emit_inst(Emitter *e, const Inst *inst) {
    e->line = inst->line;
    switch (inst->op) {
    case OP_PHI: emit_phi(e, inst); break;
    case OP_LOAD:
    case OP_STORE: emit_access(e, inst); break;
    case OP_ATOMIC: emit_atomic(e, inst); break;
    case OP_PREFETCH: emit_prefetch(e, inst); break;
    case OP_FENCE: emit_fence(e, LLVMAtomicOrderingSequentiallyConsistent, inst->space); break;
    case OP_FRAME:
        define_one(e, inst, binary_imm(e->code, LLVMAdd, e->frame_base, inst->imm));
        break;
    case OP_ACTIVE_MASK: define_one(e, inst, e->mask); break;
    case OP_CALL: emit_call(e, inst); break;
    case OP_ARGUMENT: take_argument(e, inst, e->arguments); break;
    case OP_SERVICE: emit_service(e, inst); break;
    case OP_PROBE: emit_probe(e, inst); break;
    case OP_PAUSE: emit_spin_in_place(e); break;
    case OP_PART: emit_part(e, inst); break;
    default:
        if (op_is(inst->op, TRAIT_PURE))
            emit_pure(e, inst);
        else if (op_is(inst->op, TRAIT_COLLECTIVE))
            emit_collective_in_place(e, inst);
        else
            emit_ending(e, inst);
    }
}

void take_lanes(Emitter *e) {
    e->mask = e->block->flow->is_full ? word(e->code, ALL_LANES)
                                      : load_slot(e->code, code_of(e, e->block)->lanes);
}

static void emit_block(Emitter *e, const Block *block) {
    const Code *c = e->code;
    e->block = block;
    e->waiting = &block->flow->waiting;
    place_label(c, code_of(e, block)->entry);
    take_lanes(e);
    if (block->flow->may_be_empty && !block->flow->is_full) {
        Label run = continue_unless(c, compare_imm(c, LLVMIntNE, e->mask, 0), ODDS_EVEN);
        go_on(e, e->waiting);
        place_label(c, run);
    }
    if (block->flow->lane_range) {
        emit_by_lane(e, block->flow->lane_range);
        return;
    }
    // LLVM's time is quadratic in the length of a block, and it cannot merge across a poll.
    enum { LONGEST_STRETCH = 160, ACCESS_WEIGHT = 4 };
    unsigned stretch = 0;
    each_inst (inst, block) {
        if (shape_is_varying(inst->shape)) stretch += ir_is_access(inst) ? ACCESS_WEIGHT : 1;
        if (stretch > LONGEST_STRETCH && inst->op != OP_PHI) {
            poll_for_cancellation(e);
            stretch = 0;
        }
        if (inst == block->first && block->flow->point)
            emit_point(e, block);
        else
            emit_inst(e, inst);
    }
}

void emit_blocks(Emitter *e) {
    vec_each (block, &e->plan->function->blocks) {
        const LaneRange *range = block->flow->lane_range;
        if ((!range || range->first == block) && !is_bare_exit(block)) {
            emit_block(e, block);
            continue;
        }
        place_label(e->code, code_of(e, block)->entry);
        LLVMBuildUnreachable(e->code->builder);
    }
}

// Points: where lanes can stop, and later go on. What they need is in the frame already.
#include "jit/llvm/emitter.h"

// The cheap way to stop: all the live lanes together. Goes on if some are elsewhere.
static void stop_if_together(Emitter *e, uint32_t flag) {
    const Code *c = e->code;
    Label apart = continue_if(c, compare_imm(c, LLVMIntEQ, other_lanes(e), 0), ODDS_LIKELY);
    store(c, word(c, e->block->flow->point), warp_field(e, offsetof(Warp, point)), 4);
    if (!e->block->flow->is_full) store(c, e->mask, warp_field(e, offsetof(Warp, lanes)), 4);
    LLVMBuildRet(c->builder, word(c, flag));
    place_label(c, apart);
}

static void set_field(Emitter *e, size_t offset, Value value) {
    store(e->code, value, offset_imm(e->code, buffer(e, BUFFER_ROWS), (int64_t)offset), 4);
}

// Hands the active lanes to the scheduler, and goes on with the others.
static void park(Emitter *e, ParkKind kind, uint64_t variant) {
    const Code *c = e->code;
    const Flow *flow = e->block->flow;
    set_field(e, offsetof(Park, live_scalars), constant(c, I64, flow->live_scalars));
    set_field(e, offsetof(Park, lanes), e->mask);
    set_field(e, offsetof(Park, point), word(c, flow->point));
    set_field(e, offsetof(Park, line), word(c, e->line));
    set_field(e, offsetof(Park, kind), word(c, kind));
    set_field(e, offsetof(Park, variant), word(c, variant));
    call_executor(c, "aw_park", VOID, 2, (Value[]){e->warp, buffer(e, BUFFER_ROWS)});
    store_slot(c, word(c, STEP_PARKED), e->step_flags);
    go_on(e, e->waiting);
}

static Value meeting_field(Emitter *e, size_t offset) {
    Value meeting = load(e->code, e->code->pointer, warp_field(e, offsetof(Warp, meeting)), 8);
    return offset_imm(e->code, meeting, (int64_t)offset);
}

static Value meeting_result(Emitter *e) {
    return load(e->code, code_type(e->code, I32, 0), meeting_field(e, offsetof(Meeting, result)),
                4);
}

static void place_resumption(Emitter *e) {
    const BlockCode *code = &e->blocks[e->block->index];
    place_label(e->code, code->resume);
    store_slot(e->code, load_warp_word(e, offsetof(Warp, lanes)), code->lanes);
}

// Resumed lanes join those that never stopped at `body`.
static void join_at(Emitter *e, Label body) {
    enter_block(e, e->block, body, &(BlockList){0});
    place_label(e->code, body);
    take_lanes(e);
}

// The threads of a warp agree on a barrier's operands.
static Value agreed_value(Emitter *e, const Inst *value) {
    if (shape_is_uniform(value->shape)) return scalar_of(e, value);
    return reduce_lanes(e, OP_UMAX, I32, vector_of(e, value), e->mask);
}

static void emit_barrier(Emitter *e, const Inst *inst) {
    static const BlockList none;
    const Code *c = e->code;
    if (ir_is_plain_barrier(inst)) stop_if_together(e, STEP_AT_BARRIER);
    if (e->block->flow->may_split) {
        set_field(e, offsetof(Park, barrier), agreed_value(e, ir_arg(inst, 0)));
        set_field(e, offsetof(Park, threads), agreed_value(e, ir_arg(inst, 1)));
        set_field(e, offsetof(Park, votes),
                  binary(c, LLVMAnd, mask_of(e, ir_arg(inst, 2)), e->mask));
        park(e, PARK_BARRIER, inst->imm);
    } else {
        LLVMBuildUnreachable(c->builder);
    }
    place_resumption(e);
    e->waiting = &none;
    take_lanes(e);
    if (inst->type != VOID) define_one(e, inst, meeting_result(e));
}

static void emit_yield(Emitter *e) {
    Label body = new_label(e->code);
    stop_if_together(e, STEP_YIELDED);
    jump(e->code, body);
    place_resumption(e);
    join_at(e, body);
}

// A loop counts as stuck once the same lanes have gone round it often enough.
static Value count_turns(Emitter *e, Value step) {
    const Code *c = e->code;
    Value same = compare_ints(c, LLVMIntEQ, load_slot(c, e->spin_lanes), e->mask);
    Value turns =
        choose(c, same, binary(c, LLVMAdd, load_slot(c, e->spin_turns), step), word(c, 0));
    store_slot(c, e->mask, e->spin_lanes);
    store_slot(c, turns, e->spin_turns);
    return turns;
}

static void emit_spin(Emitter *e) {
    const Code *c = e->code;
    Value turns = count_turns(e, word(c, 1));
    Label body = continue_unless(
        c, compare_ints(c, LLVMIntULT, turns, load_warp_word(e, offsetof(Warp, patience))),
        ODDS_LIKELY);
    park(e, PARK_SPIN, 0);
    place_resumption(e);
    join_at(e, body);
}

// A function that stayed a call cannot park. Another worker may still end the wait, but after some
// seconds it must be for a thread of this one.
void emit_spin_in_place(Emitter *e) {
    const Code *c = e->code;
    Value turns = count_turns(e, intrinsic(c, "llvm.ctpop", 1, &e->mask));
    fault_unless(e, compare_imm(c, LLVMIntULT, turns, 1U << 30), FAULT_WAIT_IN_CALL, e->mask);
}

static void emit_meeting(Emitter *e, const Inst *inst) {
    const Code *c = e->code;
    const bool votes = inst->op == OP_BALLOT;
    Value mine = collective_operand(e, inst);
    Value operand = new_slot(c, LLVMTypeOf(mine)), came = new_slot(c, code_type(c, I32, 0));
    store_slot(c, mine, operand);
    store_slot(c, e->mask, came);
    Value missing = binary(c, LLVMAnd, all_members(e, inst), other_lanes(e));
    Label body = continue_unless(c, compare_imm(c, LLVMIntEQ, missing, 0), ODDS_ALMOST_SURE);

    Value wide = resize(c, votes ? mask_lanes(c, mine, 0, WARP_SIZE) : mine, I64, false);
    store(c, wide, meeting_field(e, offsetof(Meeting, values)), 8);
    store(c, vector_of(e, ir_arg(inst, inst->args.count - 1)),
          meeting_field(e, offsetof(Meeting, members)), 4);
    park(e, PARK_COLLECTIVE, (uint64_t)inst->op << 8 | inst->imm);

    place_resumption(e);
    Value all = load(c, LLVMTypeOf(wide), meeting_field(e, offsetof(Meeting, values)), 8);
    store_slot(c,
               votes ? compare_to_mask(c, LLVMIntNE, all, constant_like(all, 0))
                     : resize(c, all, ir_arg(inst, 0)->type, false),
               operand);
    store_slot(c, meeting_result(e), came);
    join_at(e, body);
    emit_collective(e, inst, load_slot(c, operand), load_slot(c, came));
}

void emit_point(Emitter *e, const Block *block) {
    const Inst *inst = block->first;
    e->line = inst->line;
    if (inst->op == OP_BARRIER)
        emit_barrier(e, inst);
    else if (inst->op != OP_PAUSE)
        emit_meeting(e, inst);
    else if (inst->imm == PAUSE_YIELD)
        emit_yield(e);
    else
        emit_spin(e);
}

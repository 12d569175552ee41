// Emits a stretch of varying arithmetic. A whole warp at a time hides the most latency, but each
// value then takes several registers. Where many are live, the stretch runs for a slice of the
// lanes, and then again for the next.
#include <stdlib.h>

#include "jit/llvm/emitter.h"

enum { LONGEST_RUN = 1024 };

static bool is_in_run(const Emitter *e, const Inst *inst) { return home_of(e, inst)->run_position; }

static bool can_slice(Emitter *e, const Inst *inst) {
    if (!op_is(inst->op, TRAIT_PURE) || !shape_is_varying(inst->shape)) return false;
    if (inst->type == I64 && inst->op >= OP_UDIV && inst->op <= OP_SREM) return false;
    return inst->type != I1 || !is_found_as_mask(e, inst);
}

// What takes no vector register until it is used can go ahead of the run.
static bool can_go_first(const Emitter *e, const Inst *inst) {
    vec_each (arg, &inst->args)
        if (is_in_run(e, arg)) return false;
    if (inst->op == OP_LOAD && inst->space == SPACE_SHARED && inst->imm == 1)
        return !shape_is_varying(ir_arg(inst, 0)->shape);
    const bool is_plain = op_is(inst->op, TRAIT_PURE) || inst->op == OP_LOAD || inst->op == OP_PART;
    return is_plain && !shape_is_varying(inst->shape);
}

// The most 32-bit words that a lane keeps live for the run's own use.
static unsigned count_live_words(const Emitter *e, const InstList *run) {
    int *changes = arena_array(ir_arena(e->plan->function), int, run->count + 1);
    vec_each (inst, run)
        vec_each (arg, &inst->args) arg->scratch = NULL;
    vec_each (inst, run) {
        vec_each (arg, &inst->args) {
            const int *since = arg->scratch;
            if (since && shape_is_varying(arg->shape)) {
                const int words = type_bits(arg->type) > 32 ? 2 : 1;
                changes[since - changes] += words;
                changes[inst_index] -= words;
            }
            arg->scratch = &changes[inst_index];
        }
        inst->scratch = &changes[inst_index];
    }
    int live = 0, most = 0;
    for (uint32_t i = 0; i < run->count; i++)
        if ((live += changes[i]) > most) most = live;
    return (unsigned)most;
}

static unsigned choose_slice_lanes(const Emitter *e, const InstList *run) {
    const Target *target = e->code->target;
    if (target->tier != TIER_FULL) return WARP_SIZE;
    // A few spills cost less than the latency that a narrower slice leaves bare.
    unsigned room = (target->has_avx512 ? 32 : 16) * 3 / 2;
    if (getenv("AW_ROOM")) room = atoi(getenv("AW_ROOM"));
    const unsigned words = count_live_words(e, run);
    unsigned lanes = WARP_SIZE;
    while (lanes > target->piece_lanes && words * lanes / target->piece_lanes > room) lanes /= 2;
    return lanes;
}

Value slice_of(Emitter *e, const Inst *inst, Slice s) {
    const Home *home = home_of(e, inst);
    if (!home->run_position) return slice(e->code, vector_of(e, inst), s.first, s.lanes);
    return home->slices[s.first / s.lanes];
}

static void emit_slice(Emitter *e, const Inst *inst, Slice s) {
    Value *result = &home_of(e, inst)->slices[s.first / s.lanes], args[3] = {0};
    e->line = inst->line;
    if (inst->type == I1) {
        emit_predicate_pieces(e, inst, s);
    } else if (ir_arg(inst, 0)->type == I1) {
        *result = emit_varying_select(e, inst, s);
    } else {
        vec_each (arg, &inst->args) args[arg_index] = slice_of(e, arg, s);
        *result = emit_operation(e, inst, args);
    }
}

const Inst *emit_run(Emitter *e, Inst *first) {
    InstList run = {0};
    Inst *inst = first;
    for (; run.count < LONGEST_RUN; inst = inst->next) {
        if (can_slice(e, inst)) {
            vec_push(ir_arena(e->plan->function), &run, inst);
            home_of(e, inst)->run_position = run.count;
            home_of(e, inst)->block = e->block;
        } else if (run.count && can_go_first(e, inst)) {
            emit_inst(e, inst);
        } else {
            break;
        }
    }
    if (!run.count) {
        emit_inst(e, first);
        return first;
    }
    const unsigned lanes = choose_slice_lanes(e, &run);
    for (unsigned at = 0; at < WARP_SIZE; at += lanes)
        vec_each (member, &run) emit_slice(e, member, (Slice){at, lanes});
    vec_each (member, &run) {
        Home *home = home_of(e, member);
        home->run_position = 0;
        define_one(e, member,
                   member->type == I1 ? pieces_to_mask(e->code, home->pieces)
                                      : concatenate(e->code, WARP_SIZE / lanes, home->slices));
    }
    return inst->previous;
}

// Follows each variable's address through arithmetic, so that an access which strays into the
// variable next to it is still judged against its own.
#include "jit/probes/check.h"

// No origin has an event, so these two cannot be taken for one.
enum { NO_ORIGIN = 0, NOT_YET_KNOWN = 1, MIXED = 2 };

static uint64_t origin_of(const CheckCode *origins, const Inst *value) {
    if (value->op == OP_UNDEF) return NOT_YET_KNOWN;
    return value->block ? origins[value->id].bits : NO_ORIGIN;
}

static uint64_t marked_origin(const Inst *mark) {
    const Inst *start = ir_arg(mark, 1);
    if (!ir_is_const(start) || start->imm >> ORIGIN_START_BITS) return MIXED;
    CheckCode code = {.bits = mark->imm};
    code.event = 0;
    code.origin_start = start->imm;
    return code.bits;
}

static uint64_t merged_origin(const CheckCode *origins, const Inst *inst) {
    uint64_t origin = NOT_YET_KNOWN;
    for (unsigned i = inst->op == OP_SELECT; i < inst->args.count; i++) {
        const uint64_t other = origin_of(origins, ir_arg(inst, i));
        if (other != NOT_YET_KNOWN)
            origin = origin == NOT_YET_KNOWN || origin == other ? other : MIXED;
    }
    return origin;
}

static uint64_t summed_origin(const CheckCode *origins, const Inst *inst) {
    const uint64_t left = origin_of(origins, ir_arg(inst, 0));
    const uint64_t right = origin_of(origins, ir_arg(inst, 1));
    if (left == NOT_YET_KNOWN || right == NOT_YET_KNOWN) return NOT_YET_KNOWN;
    if (right == NO_ORIGIN) return left;
    if (inst->op == OP_SUB) return left == right && left != MIXED ? NO_ORIGIN : MIXED;
    return left == NO_ORIGIN ? right : MIXED;
}

static uint64_t infer_origin(const CheckCode *origins, const Inst *inst) {
    switch (inst->op) {
    case OP_PROBE: return is_origin_mark(inst) ? marked_origin(inst) : NO_ORIGIN;
    case OP_PHI:
    case OP_SELECT: return merged_origin(origins, inst);
    case OP_ADD:
    case OP_OR:
    case OP_SUB: return summed_origin(origins, inst);
    case OP_AND: // aligns the address, or takes its low bits
        if (!ir_is_const(ir_arg(inst, 1)) || !(ir_arg(inst, 1)->imm >> 31)) return NO_ORIGIN;
        return origin_of(origins, ir_arg(inst, 0));
    case OP_ZEXT:
    case OP_SEXT:
    case OP_TRUNC: return origin_of(origins, ir_arg(inst, 0));
    default: return NO_ORIGIN;
    }
}

CheckCode *trace_variables(Function *function) {
    CheckCode *origins = arena_array(ir_arena(function), CheckCode, function->program->inst_count);
    vec_each (block, &function->blocks)
        each_inst (inst, block) origins[inst->id].bits = NOT_YET_KNOWN;
    for (bool changed = true; changed;) {
        changed = false;
        vec_each (block, &function->blocks)
            each_inst (inst, block) {
                const uint64_t old = origins[inst->id].bits, origin = infer_origin(origins, inst);
                if (origin == old || old == MIXED) continue;
                origins[inst->id].bits = old == NOT_YET_KNOWN ? origin : MIXED;
                changed = true;
            }
    }
    vec_each (block, &function->blocks)
        each_inst (inst, block)
            if (origins[inst->id].event) origins[inst->id].bits = NO_ORIGIN;
    return origins;
}

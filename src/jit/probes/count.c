#include "jit/probes/count.h"

#include "jit/jit.h"
#include "prof/segments.h"

struct CountProbes {
    const SegmentStep *steps;
    Inst *arguments[PROBE_MAX_ARGUMENTS];
};

CountProbes *count_probes_plan(Lowering *l) {
    if (!(l->b->function->program->variant->probes & PROBES_COUNT)) return NULL;
    CountProbes *probes = arena_new(l->arena, CountProbes);
    probes->steps = plan_segments(l->arena, l->function);
    return probes;
}

static Inst *lanes_passing(Lowering *l, const PtxOperand *guard) {
    Inst *vote[] = {lower_read(l, guard), ir_const(l->b, I32, ALL_LANES)};
    return ir_collective(l->b, OP_BALLOT, 0, INST_LOCKSTEP, vote);
}

void count_probes_add(CountProbes *probes, Lowering *l, uint32_t instruction) {
    const PtxInstruction *in = &l->function->instructions.at[instruction];
    const SegmentStep *step = &probes->steps[instruction];
    l->b->line = in->line;
    if (step->reads_guard)
        probes->arguments[step->guard] = ir_cast(l->b, OP_ZEXT, I64, lanes_passing(l, in->guard));
    if (step->reads_value)
        probes->arguments[step->value] =
            ir_cast(l->b, OP_ZEXT, I64, lower_read_bits(l, counted_value(in)));
    if (step->is_last)
        ir_emit(l->b, OP_PROBE, VOID, step->argument_count, probes->arguments)->imm =
            segment_code(l->function, instruction);
}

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

static Inst *read_widened(Lowering *l, const PtxOperand *operand) {
    return ir_cast(l->b, OP_ZEXT, I64, lower_read_bits(l, operand));
}

void count_probes_add(CountProbes *probes, Lowering *l, uint32_t instruction) {
    const PtxInstruction *in = &l->function->instructions.at[instruction];
    const SegmentStep *step = &probes->steps[instruction];
    l->b->line = in->line;
    if (step->reads_guard) probes->arguments[step->guard] = read_widened(l, in->guard);
    if (step->reads_value) probes->arguments[step->value] = read_widened(l, counted_value(in));
    if (step->is_last)
        ir_emit(l->b, OP_PROBE, VOID, step->argument_count, probes->arguments)->imm =
            segment_code(l->function, instruction);
}

#include "prof/segments.h"

// The registers that the segment in hand passes to its probe. One that has been written is null.
typedef struct Arguments {
    const PtxOperand *at[PROBE_MAX_ARGUMENTS];
    uint8_t count;
} Arguments;

const PtxOperand *counted_address(const PtxInstruction *in) {
    if (in->opcode == PTX_OP_ST) return &in->operands[0];
    return in->opcode == PTX_OP_LD || in->opcode == PTX_OP_LDU ? &in->operands[1] : NULL;
}

const PtxOperand *counted_value(const PtxInstruction *in) {
    const PtxOperand *address = counted_address(in), *value = NULL;
    if (in->opcode == PTX_OP_BRX) value = &in->operands[0];
    if (address && in->space <= PTX_SPACE_SHARED) value = address->elements;
    return value && value->kind == PTX_OPERAND_REGISTER ? value : NULL;
}

static uint8_t find_argument(const Arguments *arguments, const PtxOperand *operand) {
    for (uint8_t i = 0; operand && i < arguments->count; i++) {
        const PtxOperand *known = arguments->at[i];
        if (known && known->reg == operand->reg && known->offset == operand->offset &&
            known->negated == operand->negated)
            return i;
    }
    return NO_ARGUMENT;
}

static bool is_new(const Arguments *arguments, const PtxOperand *operand) {
    return operand && find_argument(arguments, operand) == NO_ARGUMENT;
}

static uint8_t take_argument(Arguments *arguments, const PtxOperand *operand) {
    if (is_new(arguments, operand)) arguments->at[arguments->count++] = operand;
    return find_argument(arguments, operand);
}

static void forget_written(Arguments *arguments, const PtxOperand *target) {
    if (target->kind == PTX_OPERAND_VECTOR)
        for (uint32_t i = 0; i < target->count; i++)
            forget_written(arguments, &target->elements[i]);
    for (uint8_t i = 0; target->kind == PTX_OPERAND_REGISTER && i < arguments->count; i++)
        if (arguments->at[i] && arguments->at[i]->reg == target->reg) arguments->at[i] = NULL;
}

// After these, other lanes may be running together than before.
// A barrier keeps them together, but arguments would have to be saved across it.
static bool ends_segment(const PtxInstruction *in, const Arguments *arguments) {
    if (in->opcode == PTX_OP_BAR || in->opcode == PTX_OP_BARRIER) return arguments->count;
    return ptx_opcodes[in->opcode].family == PTX_FAMILY_CONTROL || in->opcode == PTX_OP_BAR_WARP;
}

SegmentStep *plan_segments(Arena *arena, const PtxFunction *function) {
    const uint32_t count = function->instructions.count;
    SegmentStep *steps = arena_array(arena, SegmentStep, count);
    vec_each (label, &function->labels)
        if (label.target) steps[label.target - 1].is_last = true;

    Arguments arguments = {0};
    for (uint32_t i = 0; i < count; i++) {
        const PtxInstruction *in = &function->instructions.at[i];
        const PtxOperand *value = counted_value(in);
        if (arguments.count + is_new(&arguments, in->guard) + is_new(&arguments, value) >
            PROBE_MAX_ARGUMENTS)
            steps[i - 1].is_last = true;
        if (i && steps[i - 1].is_last) arguments.count = 0;

        SegmentStep *step = &steps[i];
        step->reads_guard = is_new(&arguments, in->guard);
        step->guard = take_argument(&arguments, in->guard);
        step->reads_value = is_new(&arguments, value);
        step->value = take_argument(&arguments, value);
        step->argument_count = arguments.count;
        step->is_last |= ends_segment(in, &arguments) || i + 1 == count;
        if (in->operand_count) forget_written(&arguments, &in->operands[0]);
        if (in->second) forget_written(&arguments, in->second);
    }
    return steps;
}

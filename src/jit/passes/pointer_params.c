// What can be said of a kernel's accesses from the pointer parameters that they go through.
#include "jit/passes/passes.h"

// The parameters that an address may be an offset from.
static uint64_t params_under(const Inst *address) {
    if (address->op == OP_PARAM) {
        const uint64_t index = address->imm / sizeof(uint64_t);
        return address->imm % sizeof(uint64_t) || index >= MOST_POINTER_PARAMS
                   ? 0
                   : UINT64_C(1) << index;
    }
    return address->block && address->scratch ? *(const uint64_t *)address->scratch : 0;
}

static void trace_params(const Function *kernel) {
    vec_each (block, &kernel->blocks)
        each_inst (inst, block) {
            const bool offsets = inst->op == OP_ADD || inst->op == OP_PHI || inst->op == OP_SELECT;
            inst->scratch =
                offsets && inst->type == I64 ? arena_new(ir_arena(kernel), uint64_t) : NULL;
        }
    vec_each (block, &kernel->blocks)
        each_inst (inst, block)
            vec_each (arg, &inst->args)
                if (inst->scratch) *(uint64_t *)inst->scratch |= params_under(arg);
}

void assume_aligned_params(Function *kernel, uint8_t *low_bits) {
    trace_params(kernel);
    vec_each (block, &kernel->blocks)
        each_inst (inst, block) {
            if (!ir_is_access(inst) || !space_is_flat(inst->space)) continue;
            for (uint64_t left = params_under(ir_arg(inst, 0)); left; left &= left - 1)
                low_bits[__builtin_ctzll(left)] |= (uint8_t)(ir_access_alignment(inst) - 1);
        }
    for (uint64_t i = 0; i < MOST_POINTER_PARAMS; i++)
        if (low_bits[i])
            ir_leaf(kernel->program, OP_PARAM, I64, i * sizeof(uint64_t))->ones =
                ~(uint64_t)low_bits[i];
}

uint32_t mark_streaming_stores(Function *kernel) {
    trace_params(kernel);
    uint64_t loaded = 0;
    vec_each (block, &kernel->blocks)
        each_inst (inst, block) {
            // Streaming stores are not ordered with others.
            const bool hands_over = inst->flags & INST_VOLATILE || inst->op == OP_FENCE;
            if (inst->op == OP_CALL || (hands_over && space_is_flat(inst->space))) return 0;
            if (inst->op == OP_LOAD) loaded |= params_under(ir_arg(inst, 0));
        }
    uint32_t bytes = 0;
    vec_each (block, &kernel->blocks)
        each_inst (inst, block) {
            const uint64_t params = inst->op == OP_STORE ? params_under(ir_arg(inst, 0)) : 0;
            if (!params || params & loaded) continue;
            inst->flags |= INST_STREAMS;
            bytes += type_bytes(ir_access_type(inst)) * ir_access_count(inst);
        }
    return bytes;
}

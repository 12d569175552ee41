// The oldest architecture and ISA that can run an instruction, and why.
#include "ptx/ptx.h"

static void require(PtxNeed *need, PtxSince since, const char *feature) {
    if (since.version > need->version) need->version = since.version;
    if (since.architecture <= need->architecture) return;
    need->architecture = since.architecture;
    need->feature = feature;
}

static const char *type_feature(const PtxInstruction *in, PtxType type) {
    switch (type) {
    case PTX_TYPE_F64: return "double precision";
    case PTX_TYPE_F16X2: return "half precision";
    case PTX_TYPE_BF16:
    case PTX_TYPE_BF16X2: return "bfloat16";
    default: return in->name;
    }
}

static void require_for_types(PtxNeed *need, const PtxInstruction *in) {
    for (unsigned i = 0; i < COUNT_OF(in->types); i++)
        require(need, ptx_types[in->types[i]].since, type_feature(in, in->types[i]));
}

static void require_for_operand(PtxNeed *need, const PtxInstruction *in,
                                const PtxOperand *operand) {
    if (operand->kind == PTX_OPERAND_SPECIAL)
        require(need, ptx_specials[operand->special].since, ptx_specials[operand->special].name);
    // Before sm_30 a register can hold only the address of a reference, which compilers never emit.
    if (operand->kind == PTX_OPERAND_IMAGE && operand->elements->kind != PTX_OPERAND_VARIABLE) {
        bool is_texture = in->opcode <= PTX_OP_TXQ;
        require(need, (PtxSince){31, 30}, is_texture ? "texture objects" : "surface objects");
    }
}

static void require_for_call(PtxNeed *need, const PtxOperand *callee) {
    static const char *const features[] = {[PTX_SYSTEM_VPRINTF] = "device printf",
                                           [PTX_SYSTEM_MALLOC] = "device malloc",
                                           [PTX_SYSTEM_FREE] = "device malloc",
                                           [PTX_SYSTEM_ASSERTFAIL] = "device assert",
                                           [PTX_SYSTEM_SET_CONDITIONAL] = "conditional graph nodes",
                                           [PTX_SYSTEM_DEVICE_RUNTIME] = "dynamic parallelism"};
    if (callee->kind != PTX_OPERAND_FUNCTION) {
        require(need, (PtxSince){21, 20}, "function pointers");
        return;
    }
    PtxSystemCall call = ptx_system_call(callee->function);
    if (call)
        require(need, call == PTX_SYSTEM_DEVICE_RUNTIME ? (PtxSince){31, 35} : (PtxSince){20, 20},
                features[call]);
}

static PtxNeed need_apart_from_addresses(const PtxInstruction *in) {
    PtxNeed need = {10, 10};
    require_for_types(&need, in);
    const char *feature = ptx_opcodes[in->opcode].feature;
    // A form newer than its opcode's first has no other name than its own.
    const PtxForm *first = in->form;
    while (first > ptx_forms && first[-1].opcode == in->opcode) first--;
    bool is_later_form = in->form->since.architecture > first->since.architecture;
    require(&need, in->form->since, feature && !is_later_form ? feature : in->name);
    for (const PtxModifier *at = in->modifiers; *at; at++)
        require(&need, ptx_modifiers[*at].since, in->name);
    if ((in->opcode == PTX_OP_ATOM || in->opcode == PTX_OP_RED) && in->form->supported) {
        if (in->space == PTX_SPACE_SHARED)
            require(&need, ptx_bits(in->types[0]) == 64 ? (PtxSince){20, 20} : (PtxSince){12, 12},
                    "atomics on shared memory");
        if (ptx_choice(in, PTX_MOD_CTA, PTX_MOD_SYS))
            require(&need, (PtxSince){50, 60}, "scoped atomics");
    }
    if (in->opcode == PTX_OP_CALL) require_for_call(&need, &in->operands[1]);
    for (unsigned i = 0; i < in->operand_count; i++)
        require_for_operand(&need, in, &in->operands[i]);
    if (need.feature) need.instruction = in;
    return need;
}

PtxNeed ptx_instruction_need(const PtxInstruction *in) {
    PtxNeed need = need_apart_from_addresses(in);
    for (unsigned i = 0; i < in->operand_count && !in->space; i++) {
        if (in->operands[i].kind != PTX_OPERAND_ADDRESS) continue;
        require(&need, (PtxSince){20, 20}, "generic addresses");
        need.instruction = in;
    }
    return need;
}

// Whether a compiler emits the instruction only when the source names its feature.
static bool is_asked_for(const PtxInstruction *in) {
    PtxFamily family = ptx_opcodes[in->opcode].family;
    return family == PTX_FAMILY_CONTROL || family == PTX_FAMILY_WARP ||
           family == PTX_FAMILY_TEXTURE || in->opcode == PTX_OP_ATOM || in->opcode == PTX_OP_RED ||
           in->opcode == PTX_OP_MEMBAR;
}

PtxNeed ptx_source_need(const PtxInstruction *in) {
    PtxNeed need = need_apart_from_addresses(in);
    if (need.architecture != 20 || is_asked_for(in)) return need;
    need = (PtxNeed){10, need.version};
    require_for_types(&need, in);
    if (need.feature) need.instruction = in;
    return need;
}

PtxNeed ptx_kernel_need(const PtxFunction *kernel) {
    PtxNeed greatest = {10, 10};
    vec_each (function, &kernel->reach) {
        for (uint32_t i = 0; i < function->instructions.count; i++) {
            PtxNeed need = ptx_source_need(&function->instructions.at[i]);
            if (need.architecture > greatest.architecture) greatest.instruction = need.instruction;
            require(&greatest, (PtxSince){(uint8_t)need.version, (uint8_t)need.architecture},
                    need.feature);
        }
    }
    return greatest;
}

bool ptx_check_target(const PtxModule *module, Error *error) {
    vec_each (function, &module->functions) {
        for (uint32_t i = 0; i < function->instructions.count; i++) {
            const PtxInstruction *in = &function->instructions.at[i];
            PtxNeed need = ptx_instruction_need(in);
            // Doubles are demoted before sm_13, and sm_20 can reach a reference through a register.
            bool has_way_round =
                need.architecture == 13 || (need.architecture == 30 && module->target >= 20 &&
                                            ptx_opcodes[in->opcode].family == PTX_FAMILY_TEXTURE);
            if (need.architecture > module->target && !has_way_round)
                return error_set(error, ERROR_INVALID_PTX,
                                 "PTX line %u: %s: it needs sm_%u, but the .target is sm_%u",
                                 in->line, in->name, need.architecture, module->target);
            if (need.version > module->version)
                return error_set(error, ERROR_INVALID_PTX,
                                 "PTX line %u: %s: it needs ISA %u.%u, but the .version is %u.%u",
                                 in->line, in->name, need.version / 10, need.version % 10,
                                 module->version / 10, module->version % 10);
        }
    }
    return true;
}

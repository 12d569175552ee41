#include <string.h>

#include "jit/lower/parts.h"
#include "jit/probes/check.h"

static uint32_t wanted(const Lowering *l) { return l->b->function->program->variant->probes; }

static Inst *mark(Lowering *l, Inst *address, Space space, Inst *start, uint64_t size) {
    if (size >> ORIGIN_SIZE_BITS) return address;
    Inst *marked = ir_emit(l->b, OP_PROBE, address->type, 2, (Inst *[]){address, start});
    marked->imm =
        (CheckCode){.event = CHECK_ORIGIN, .origin_space = space, .origin_size = size}.bits;
    return marked;
}

Inst *mark_variable(Lowering *l, const PtxVariable *variable, Space space, Inst *address) {
    if (!(wanted(l) & PROBES_BOUNDS) || space == SPACE_GLOBAL || variable->space == PTX_SPACE_PARAM)
        return address;
    if (variable->unsized && space != SPACE_SHARED) return address;
    return mark(l, address, space, address, variable->unsized ? 0 : variable->size);
}

void mark_release(Lowering *l, const PtxInstruction *in) {
    if (!(wanted(l) & PROBES_ORDER) || in->opcode == PTX_OP_FENCE) return;
    const bool arrives = in->opcode == PTX_OP_MBARRIER_ARRIVE ||
                         in->opcode == PTX_OP_MBARRIER_ARRIVE_DROP ||
                         in->opcode == PTX_OP_CP_ASYNC_MBARRIER_ARRIVE;
    if (!arrives && !ptx_choice(in, PTX_MOD_RELEASE, PTX_MOD_ACQ_REL)) return;
    const bool is_local = arrives || ptx_choice(in, PTX_MOD_CTA, PTX_MOD_CLUSTER);
    ir_emit(l->b, OP_PROBE, VOID, 0, NULL)->imm =
        (CheckCode){.event = CHECK_FENCE, .space = is_local ? SPACE_SHARED : SPACE_GLOBAL}.bits;
}

// LLVM puts all of a function's arrays in one variable, and takes the address of each by adding a
// constant to %SP or %SPL. Returns that constant, or -1 for any other instruction.
static int64_t object_offset(const PtxFunction *function, const PtxInstruction *in) {
    if (in->opcode != PTX_OP_ADD || in->types[0] != PTX_TYPE_U64) return -1;
    const PtxOperand *base = &in->operands[1], *offset = &in->operands[2];
    if (base->kind != PTX_OPERAND_REGISTER || offset->kind != PTX_OPERAND_IMMEDIATE) return -1;
    const char *name = function->registers.at[base->reg].name;
    return !strcmp(name, "%SP") || !strcmp(name, "%SPL") ? (int64_t)offset->bits : -1;
}

void mark_frame_object(Lowering *l, const PtxInstruction *in) {
    const PtxFunction *function = l->function;
    const int64_t start = wanted(l) & PROBES_BOUNDS ? object_offset(function, in) : -1;
    if (start < 0) return;
    vec_each (depot, &function->frame) {
        if (!strstr(depot->name, "__local_depot") || start >= (int64_t)depot->size) continue;
        int64_t end = (int64_t)depot->size;
        for (uint32_t i = 0; i < function->instructions.count; i++) {
            const int64_t next = object_offset(function, &function->instructions.at[i]);
            if (next > start && next < end) end = next;
        }
        Inst *offset = i_add_k(l->b, storage_address(l, storage_of(l, depot)), (uint64_t)start);
        Inst *address = lower_read(l, in->operands);
        lower_write(l, in->operands,
                    mark(l, address, SPACE_LOCAL, offset, (uint64_t)(end - start)));
    }
}

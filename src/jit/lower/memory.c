// Moves, loads, stores and fences.
#include "jit/lower/parts.h"

static void lower_move(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    const PtxOperand *target = &in->operands[0], *source = &in->operands[1];
    Inst *from[MAX_PIECES], *to[MAX_PIECES] = {0};
    read_pieces(l, source, from);
    unsigned from_count = piece_count(source), to_count = piece_count(target);
    Type type = piece_type(target);
    if (from_count > to_count) {
        for (unsigned i = 0, each = from_count / to_count; i < from_count; i++)
            to[i / each] =
                pack_into(b, type, to[i / each], from[i], i % each * type_bits(from[i]->type));
    } else if (from_count < to_count) {
        for (unsigned i = 0, each = to_count / from_count; i < to_count; i++)
            to[i] = u_resize(b, type,
                             u_shr_k(b, from[i / each], (uint64_t)(i % each) * type_bits(type)));
    }
    write_pieces(l, target, from_count == to_count ? from : to);
}

static unsigned access_flags(const PtxInstruction *in, Space space) {
    // Loads that bypass the first cache see other blocks' stores, and old code spins on them.
    bool is_uncached = in->opcode == PTX_OP_LD && !ptx_has(in, PTX_MOD_NC) &&
                       (ptx_has(in, PTX_MOD_CG) || ptx_has(in, PTX_MOD_CV));
    if (space == SPACE_LOCAL) return 0;
    if (is_uncached || ptx_choice(in, PTX_MOD_VOLATILE, PTX_MOD_RELEASE)) return INST_VOLATILE;
    return ptx_has(in, PTX_MOD_NC) || space == SPACE_CONST || space == SPACE_PARAM ? INST_INVARIANT
                                                                                   : 0;
}

// The storage of a call's parameter that the address names, else null.
static Storage *named_parameter(const Lowering *l, const PtxOperand *address) {
    const PtxOperand *base = address->elements;
    if (base->kind != PTX_OPERAND_VARIABLE || base->variable->space != PTX_SPACE_PARAM) return NULL;
    Storage *storage = storage_of(l, base->variable);
    return storage->size ? storage : NULL;
}

static unsigned checked_piece_count(Lowering *l, const PtxOperand *data) {
    if (piece_count(data) * type_bytes(piece_type(data)) > 32)
        lower_fail(l, "an access may have at most 32 bytes");
    return piece_count(data);
}

static void lower_load(Lowering *l, const PtxInstruction *in) {
    const PtxOperand *data = &in->operands[0], *place = &in->operands[1];
    Inst *pieces[MAX_PIECES];
    unsigned count = checked_piece_count(l, data);
    Type type = piece_type(data);
    Storage *storage = named_parameter(l, place);
    if (storage) {
        for (unsigned i = 0; i < count; i++)
            pieces[i] = storage_read(l, storage, place->offset + (int64_t)i * type_bytes(type),
                                     integer_type(type_bits(type)));
    } else {
        Address at = lower_address(l, place, in->space);
        ir_load_vector(l->b, type, at.space, at.value, access_flags(in, at.space), count, pieces);
    }
    write_pieces(l, data, pieces);
}

static void lower_store(Lowering *l, const PtxInstruction *in) {
    const PtxOperand *place = &in->operands[0], *data = &in->operands[1];
    Inst *pieces[MAX_PIECES];
    unsigned count = checked_piece_count(l, data);
    read_pieces(l, data, pieces);
    Storage *storage = named_parameter(l, place);
    if (storage) {
        for (unsigned i = 0; i < count; i++)
            storage_write(l, storage, place->offset + (int64_t)i * type_bytes(pieces[i]->type),
                          bits_of(l->b, pieces[i]));
        return;
    }
    Address at = lower_address(l, place, in->space);
    if (at.space == SPACE_PARAM || at.space == SPACE_CONST)
        lower_fail(l, "%s cannot be written",
                   at.space == SPACE_CONST ? "constants" : "a kernel's parameters");
    ir_store(l->b, at.space, at.value, access_flags(in, at.space), count, pieces);
}

static void lower_fence(Lowering *l, const PtxInstruction *in) {
    // There is one path to memory, so proxies need no ordering.
    if (ptx_has(in, PTX_MOD_PROXY)) return;
    Inst *fence = ir_emit(l->b, OP_FENCE, VOID, 0, NULL);
    if (ptx_choice(in, PTX_MOD_CTA, PTX_MOD_CLUSTER)) fence->space = SPACE_SHARED;
}

void lower_memory(Lowering *l, const PtxInstruction *in) {
    switch (in->opcode) {
    case PTX_OP_MOV: lower_move(l, in); break;
    case PTX_OP_LD:
    case PTX_OP_LDU: lower_load(l, in); break;
    case PTX_OP_ST: lower_store(l, in); break;
    case PTX_OP_CVTA: lower_cvta(l, in); break;
    case PTX_OP_ISSPACEP: lower_isspacep(l, in); break;
    case PTX_OP_ATOM:
    case PTX_OP_RED: lower_atomic(l, in); break;
    case PTX_OP_MEMBAR:
    case PTX_OP_FENCE: lower_fence(l, in); break;
    case PTX_OP_CP_ASYNC: lower_async_copy(l, in); break;
    case PTX_OP_ALLOCA:
    case PTX_OP_STACKSAVE:
    case PTX_OP_STACKRESTORE: lower_stack(l, in); break;
    case PTX_OP_CREATEPOLICY: lower_write(l, &in->operands[0], ir_const(l->b, I64, 0)); break;
    // Cache hints, and waits for copies that are done as they are issued.
    case PTX_OP_PREFETCH:
    case PTX_OP_PREFETCHU:
    case PTX_OP_APPLYPRIORITY:
    case PTX_OP_DISCARD:
    case PTX_OP_CP_ASYNC_COMMIT_GROUP:
    case PTX_OP_CP_ASYNC_WAIT_GROUP:
    case PTX_OP_CP_ASYNC_WAIT_ALL: break;
    default: lower_fail(l, "the CPU device lacks this instruction");
    }
}

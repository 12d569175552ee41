// Leaves are read afresh from the launch and the warp at each use, so they need no register.
#include "jit/llvm/emitter.h"

static Value field(Emitter *e, LLVMTypeRef type, Value record, size_t offset) {
    return load_invariant(e->code, type, offset_imm(e->code, record, (int64_t)offset));
}

static Value pointer_field(Emitter *e, Value record, size_t offset) {
    return field(e, e->code->pointer, record, offset);
}

static Value word_field(Emitter *e, Value record, size_t offset, uint64_t index) {
    return field(e, code_type(e->code, I32, 0), record, offset + index * sizeof(uint32_t));
}

static Value block_record(Emitter *e) { return pointer_field(e, e->warp, offsetof(Warp, block)); }

Value warp_field(Emitter *e, size_t offset) {
    return offset_imm(e->code, e->warp, (int64_t)offset);
}

Value load_warp_word(Emitter *e, size_t offset) {
    return load(e->code, code_type(e->code, I32, 0), warp_field(e, offset), 4);
}

Value window_base(Emitter *e, Space space) {
    switch (space) {
    case SPACE_SHARED: return pointer_field(e, block_record(e), offsetof(ThreadBlock, shared));
    case SPACE_LOCAL: return pointer_field(e, e->warp, offsetof(Warp, local));
    case SPACE_CONST: return pointer_field(e, e->launch, offsetof(Launch, constants));
    case SPACE_PARAM: return pointer_field(e, e->launch, offsetof(Launch, params));
    default: return LLVMConstNull(e->code->pointer);
    }
}

static Value thread_indices(Emitter *e) { return pointer_field(e, e->warp, offsetof(Warp, tids)); }

static Value special(Emitter *e, uint64_t which, unsigned lane) {
    if (which <= SPECIAL_TID_Z && lane)
        return word_field(e, thread_indices(e), 0, which * WARP_SIZE + lane);
    if (which <= SPECIAL_TID_Z) return word_field(e, e->warp, offsetof(Warp, tid), which);
    if (which <= SPECIAL_NTID_Z)
        return word_field(e, e->launch, offsetof(Launch, block), which - SPECIAL_NTID_X);
    if (which <= SPECIAL_CTAID_Z)
        return word_field(e, block_record(e), offsetof(ThreadBlock, index),
                          which - SPECIAL_CTAID_X);
    if (which <= SPECIAL_NCTAID_Z)
        return word_field(e, e->launch, offsetof(Launch, grid), which - SPECIAL_NCTAID_X);
    switch (which) {
    case SPECIAL_WARP: return word_field(e, e->warp, offsetof(Warp, index), 0);
    case SPECIAL_PROCESSOR:
        return word_field(e, block_record(e), offsetof(ThreadBlock, processor), 0);
    case SPECIAL_PROCESSOR_COUNT:
        return word_field(e, e->launch, offsetof(Launch, processor_count), 0);
    case SPECIAL_WORKSPACE_HIGH:
    case SPECIAL_WORKSPACE_LOW:
        return word_field(e, e->launch, offsetof(Launch, grid_workspace),
                          which - SPECIAL_WORKSPACE_HIGH);
    case SPECIAL_GRID_ID: return word_field(e, e->launch, offsetof(Launch, grid_id), 0);
    default: return word_field(e, e->launch, offsetof(Launch, dynamic_shared_bytes), 0);
    }
}

Value leaf_row(Emitter *e, const Inst *leaf, unsigned row) {
    LLVMTypeRef type = code_type(e->code, leaf->type, 0);
    switch (leaf->op) {
    case OP_SPECIAL: return special(e, leaf->imm, row * WARP_SIZE / leaf->shape->rows);
    case OP_PARAM: return field(e, type, window_base(e, SPACE_PARAM), leaf->imm);
    case OP_VARIABLE:
        return field(e, type, pointer_field(e, e->launch, offsetof(Launch, variables)),
                     leaf->imm * sizeof(uint64_t));
    default: return LLVMBuildPtrToInt(e->code->builder, window_base(e, (Space)leaf->imm), type, "");
    }
}

// Only a thread index can be varying.
Value leaf_vector(Emitter *e, const Inst *leaf) {
    return field(e, code_type(e->code, I32, WARP_SIZE), thread_indices(e),
                 leaf->imm * sizeof(uint32_t[WARP_SIZE]));
}

// A function's own variables: local arrays, the parameters that it takes and passes, and its stack.
#include "jit/lower/parts.h"

enum {
    MAX_FRAME_BYTES = 512 << 10, // as on a GPU
    MAX_WORD_BYTES = 1024,       // a larger parameter stays in memory
    ALLOCA_BYTES = 4096,         // for each call of a function that uses alloca
};

Storage new_storage(Lowering *l, uint64_t size, bool is_wide) {
    if (size > MAX_FRAME_BYTES) lower_fail(l, "a variable of its frame is larger than 512 KiB");
    Storage storage = {.size = (uint32_t)align_up(size, 4),
                       .is_wide = arena_array(l->arena, bool, size / 8 + 1),
                       .words = arena_array(l->arena, Var *, size / 4 + 1)};
    for (uint64_t i = 0; i < size / 8; i++) storage.is_wide[i] = is_wide;
    return storage;
}

static bool is_parameter(const PtxOperand *operand) {
    return operand->kind == PTX_OPERAND_VARIABLE && operand->variable->space == PTX_SPACE_PARAM;
}

static void note_access(Storage *storage, const PtxInstruction *in, int64_t offset) {
    unsigned bits = ptx_bits(in->types[0]);
    if (bits < 64 || offset < 0) return;
    for (uint64_t i = 0, chunk = (uint64_t)offset / 8; i < in->vector * bits / 64; i++, chunk++)
        if (chunk < storage->size / 8) storage->is_wide[chunk] = true;
}

// Only ld.param, st.param and calls can reach a parameter that is not in memory.
static void note_uses(Storage *frame, const PtxInstruction *in) {
    bool is_direct =
        (in->opcode == PTX_OP_LD || in->opcode == PTX_OP_ST) && in->space == PTX_SPACE_PARAM;
    for (unsigned i = 0; i < in->operand_count && in->opcode != PTX_OP_CALL; i++) {
        const PtxOperand *operand = &in->operands[i];
        bool is_address = operand->kind == PTX_OPERAND_ADDRESS;
        bool has_elements = is_address || operand->kind == PTX_OPERAND_VECTOR;
        for (uint32_t k = 0; k < (has_elements ? operand->count : 1); k++) {
            const PtxOperand *part = has_elements ? &operand->elements[k] : operand;
            if (!is_parameter(part)) continue;
            if (is_address && is_direct)
                note_access(&frame[part->variable->index], in, operand->offset);
            else
                frame[part->variable->index].in_memory = true;
        }
    }
}

static void place(Lowering *l, Function *lowered, Storage *storage, uint32_t alignment) {
    storage->in_memory = true;
    storage->alignment = alignment < 8 ? 8 : alignment;
    uint32_t slack = alignment > FRAME_ALIGNMENT ? alignment - FRAME_ALIGNMENT : 0;
    storage->offset = (uint32_t)align_up(lowered->frame_bytes, storage->alignment - slack);
    lowered->frame_bytes = storage->offset + storage->size + slack;
    if (lowered->frame_bytes > MAX_FRAME_BYTES)
        lower_fail(l, "its local variables take more than 512 KiB for each thread");
}

Storage *plan_frame(Lowering *l, const PtxFunction *function, Function *lowered) {
    Storage *frame = arena_array(l->arena, Storage, function->frame.count);
    vec_each (variable, &function->frame) {
        if (variable->unsized) lower_fail(l, "the CPU device lacks parameters without a size");
        frame[variable->index] = new_storage(l, variable->size, ptx_bits(variable->type) >= 64);
    }
    if (!lowered) return frame;
    for (uint32_t i = 0; i < function->instructions.count; i++)
        note_uses(frame, &function->instructions.at[i]);
    // A kernel's parameters are in the launch's buffer, which a size of zero stands for.
    if (function->is_kernel)
        vec_each (parameter, &function->parameters) frame[parameter->index] = (Storage){0};
    vec_each (variable, &function->frame) {
        Storage *storage = &frame[variable->index];
        if (variable->space == PTX_SPACE_LOCAL || storage->in_memory ||
            storage->size > MAX_WORD_BYTES)
            place(l, lowered, storage, variable->alignment);
    }
    return frame;
}

static Inst *align_offset(Builder *b, Inst *offset, uint64_t alignment) {
    return i_and_k(b, i_add_k(b, offset, alignment - 1), -alignment);
}

Inst *storage_address(Lowering *l, const Storage *storage) {
    Inst *address = ir_frame(l->b, storage->offset);
    return storage->alignment > FRAME_ALIGNMENT ? align_offset(l->b, address, storage->alignment)
                                                : address;
}

// LLVM moves a 12-byte parameter as one vector of 16. What lies past the end reads as zero.
static bool is_padding(Lowering *l, const Storage *storage, int64_t offset, Type type) {
    enum { WIDEST_ACCESS = 32 };
    if (offset < 0 || offset >= (int64_t)align_up(storage->size, WIDEST_ACCESS) ||
        offset % type_bytes(type))
        lower_fail(l, "the access is misaligned, or lies outside its parameter");
    return offset >= storage->size;
}

// The word that holds the byte at `offset`. It starts as zero, since it may be written in parts.
static Var *word_at(Lowering *l, Storage *storage, uint32_t offset) {
    Type type = word_type(storage, offset);
    Var **word = &storage->words[offset / type_bytes(type) * type_bytes(type) / 4];
    if (*word) return *word;
    *word = ir_new_var(l->b->function, type);
    Block *entry = l->b->function->blocks.at[0];
    Builder early = {l->b->function, entry, entry == l->b->block ? NULL : entry->last, l->b->line};
    ir_set(&early, *word, ir_const(&early, type, 0));
    return *word;
}

Inst *storage_read(Lowering *l, Storage *storage, int64_t offset, Type type) {
    Builder *b = l->b;
    if (is_padding(l, storage, offset, type)) return ir_const(b, type, 0);
    if (storage->in_memory)
        return ir_load(b, type, SPACE_LOCAL,
                       i_add_k(b, storage_address(l, storage), (uint64_t)offset), 0);
    Inst *word = ir_get(b, word_at(l, storage, (uint32_t)offset));
    if (type_bits(type) > type_bits(word->type))
        return pack_into(b, I64, u_resize(b, I64, word), storage_read(l, storage, offset + 4, I32),
                         32);
    return u_resize(b, type, u_shr_k(b, word, (uint64_t)offset % type_bytes(word->type) * 8));
}

void storage_write(Lowering *l, Storage *storage, int64_t offset, Inst *bits) {
    Builder *b = l->b;
    if (is_padding(l, storage, offset, bits->type)) return;
    if (storage->in_memory) {
        ir_store(b, SPACE_LOCAL, i_add_k(b, storage_address(l, storage), (uint64_t)offset), 0, 1,
                 &bits);
        return;
    }
    Var *word = word_at(l, storage, (uint32_t)offset);
    if (type_bits(bits->type) > type_bits(word->type)) {
        storage_write(l, storage, offset + 4, u_resize(b, I32, u_shr_k(b, bits, 32)));
        bits = u_resize(b, I32, bits);
    } else if (bits->type != word->type) {
        unsigned position = (unsigned)offset % type_bytes(word->type) * 8;
        Inst *rest = i_and_k(b, ir_get(b, word), ~(type_mask(bits->type) << position));
        bits = pack_into(b, word->type, rest, bits, position);
    }
    ir_set(b, word, bits);
}

void open_frame(Lowering *l) {
    l->stack_top = NULL;
    for (uint32_t i = 0; i < l->function->instructions.count && !l->stack_top; i++) {
        PtxOpcode opcode = l->function->instructions.at[i].opcode;
        if (opcode < PTX_OP_ALLOCA || opcode > PTX_OP_STACKRESTORE) continue;
        Storage stack = {.size = ALLOCA_BYTES};
        place(l, l->b->function, &stack, FRAME_ALIGNMENT);
        Inst *start = storage_address(l, &stack);
        l->stack_top = ir_new_var(l->b->function, I32);
        l->stack_end = i_add_k(l->b, start, ALLOCA_BYTES);
        ir_set(l->b, l->stack_top, start);
    }
}

void lower_stack(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    Inst *top = ir_get(b, l->stack_top);
    if (in->opcode == PTX_OP_STACKRESTORE) {
        ir_set(b, l->stack_top, u_resize(b, I32, lower_read(l, &in->operands[0])));
        return;
    }
    if (in->opcode == PTX_OP_ALLOCA) {
        uint64_t alignment =
            in->operand_count > 2 && in->operands[2].bits ? in->operands[2].bits : 8;
        if (alignment & (alignment - 1)) lower_fail(l, "the alignment must be a power of two");
        Inst *size = u_resize(b, I64, lower_read(l, &in->operands[1]));
        top = align_offset(b, top, alignment);
        Inst *room = u_resize(b, I64, s_max_k(b, i_sub(b, l->stack_end, top), 0));
        lower_fault_if(l, u_lt(b, room, size), FAULT_STACK_OVERFLOW);
        ir_set(b, l->stack_top, i_add(b, top, u_resize(b, I32, size)));
    }
    lower_write(l, &in->operands[0], u_resize(b, lower_type(in->types[0]), top));
}

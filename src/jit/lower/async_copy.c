// cp.async, which copies at once.
#include "jit/lower/parts.h"

// How many of the bytes come from the source. The rest are zeros.
static Inst *source_size(Lowering *l, const PtxInstruction *in, uint64_t size) {
    Inst *whole = ir_const(l->b, I32, size);
    if (in->operand_count - ptx_has(in, PTX_MOD_L2_CACHE_HINT) < 4) return whole;
    Inst *given = lower_read_bits(l, &in->operands[3]);
    if (given->type == I1) return ir_select(l->b, given, ir_const(l->b, I32, 0), whole);
    return u_min(l->b, u_resize(l->b, I32, given), whole);
}

static void copy_bytes(Lowering *l, Address to, Address from, Inst *count) {
    Builder *b = l->b;
    Var *copied = ir_new_var(b->function, I32);
    ir_set(b, copied, ir_const(b, I32, 0));
    Block *loop = ir_new_block(b->function);
    continue_in(l, loop);
    Inst *index = ir_get(b, copied);
    Block *done = branch_unless(l, u_lt(b, index, count));
    Inst *byte = ir_load(b, I8, from.space, i_add(b, from.value, u_resize(b, I64, index)), 0);
    ir_store(b, to.space, i_add(b, to.value, index), 0, 1, &byte);
    ir_set(b, copied, i_add_k(b, index, 1));
    ir_jump(b, loop);
    b->block = done;
}

void lower_async_copy(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    uint64_t size = in->operands[2].bits;
    if (size != 4 && size != 8 && size != 16) lower_fail(l, "it copies 4, 8 or 16 bytes");
    Address to = lower_address(l, &in->operands[0], PTX_SPACE_SHARED);
    Address from = lower_address(l, &in->operands[1], PTX_SPACE_GLOBAL);
    if (to.space != SPACE_SHARED) lower_fail(l, "it copies to shared memory");
    Inst *available = source_size(l, in, size), *words[4];
    unsigned count = (unsigned)size / 4;

    Block *partial = branch_unless(l, i_eq_k(b, available, size)),
          *done = ir_new_block(b->function);
    ir_load_vector(b, I32, from.space, from.value, 0, count, words);
    ir_store(b, to.space, to.value, 0, count, words);
    ir_jump(b, done);

    b->block = partial;
    for (unsigned i = 0; i < count; i++) words[i] = ir_const(b, I32, 0);
    ir_store(b, to.space, to.value, 0, count, words);
    copy_bytes(l, to, from, available);
    continue_in(l, done);
}

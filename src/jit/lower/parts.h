// What the files for operands, memory, calls and control share.
#ifndef ANYWARP_JIT_LOWER_PARTS_H
#define ANYWARP_JIT_LOWER_PARTS_H

#include "jit/lower/arith/expression.h"
#include "jit/lower/context.h"

LowerFamily lower_atomic, lower_async_copy, lower_barrier, lower_barrier_object, lower_call,
    lower_stack;

// A variable of a function's frame. A parameter is a row of words, 64 bits wide where its function
// reads or writes that many at once and otherwise 32, so that values pass through it unchanged.
typedef struct Storage {
    uint32_t size; // rounded up to whole words
    bool in_memory;
    uint32_t offset, alignment; // in the frame, if it is in memory
    bool *is_wide;              // for each 8 bytes
    Var **words;                // for each 4 bytes, made on first use
} Storage;

// frame.c
Storage *plan_frame(Lowering *l, const PtxFunction *function, Function *lowered);
void open_frame(Lowering *l);
Storage new_storage(Lowering *l, uint64_t size, bool is_wide);
Inst *storage_address(Lowering *l, const Storage *storage);
// Integers of any width, at a multiple of that width.
Inst *storage_read(Lowering *l, Storage *storage, int64_t offset, Type type);
void storage_write(Lowering *l, Storage *storage, int64_t offset, Inst *bits);

static inline Storage *storage_of(const Lowering *l, const PtxVariable *variable) {
    return &l->frames[l->function->index][variable->index];
}

static inline Type word_type(const Storage *storage, uint32_t offset) {
    return storage->is_wide[offset / 8] ? I64 : I32;
}

// operands.c. An operand as a row of values no wider than 64 bits: a .b128 is two.
enum { MAX_PIECES = 16 };
unsigned piece_count(const PtxOperand *operand);
Type piece_type(const PtxOperand *operand);
void read_pieces(Lowering *l, const PtxOperand *operand, Inst **pieces);
void write_pieces(Lowering *l, const PtxOperand *operand, Inst *const *pieces);

// addresses.c
Inst *variable_address(Lowering *l, const PtxVariable *variable);
LowerFamily lower_cvta, lower_isspacep;

// specials.c
Inst *read_special(Lowering *l, const PtxOperand *operand);
Inst *shared_size(Lowering *l);

// calls.c
void receive_arguments(Lowering *l);
void leave_function(Lowering *l);

// lower.c. Goes on in a new block where `condition` holds; the block returned is for where it does
// not.
Block *branch_unless(Lowering *l, Inst *condition);
// Jumps to `block` and goes on there.
void continue_in(Lowering *l, Block *block);

#endif

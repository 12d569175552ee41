// What the parts of the lowering share: the state for one function, and access to operands.
#ifndef ANYWARP_JIT_LOWER_CONTEXT_H
#define ANYWARP_JIT_LOWER_CONTEXT_H

#include "jit/ir/build.h"
#include "ptx/ptx.h"

typedef struct Lowering {
    Builder *b;
    Arena *arena;
    const PtxModule *module;
    const PtxFunction *kernel, *function;
    const PtxInstruction *instruction; // the one being lowered
    Var *carry;                        // I1: the flag of add.cc and its kin

    // These two are by the PTX function's index, and null for one that the kernel does not reach.
    Function **functions;
    struct Storage **frames; // each by index in that function's `frame`
    Var **registers;         // two for each, made on first use; only .b128 has the second
    Block **targets;         // by instruction index, where a branch can land
    Var *stack_top;          // the local offset of alloca's next byte, if the function has a stack
    Inst *stack_end;
} Lowering;

// One for each file of the instruction table. The caller has dealt with the guard and with LACKING
// forms. A handler may make blocks, and leaves `b` in the one where execution goes on.
typedef void LowerFamily(Lowering *l, const PtxInstruction *in);
LowerFamily lower_arithmetic, lower_logic, lower_conversion, lower_video, lower_matrix,
    lower_texture, lower_memory, lower_control, lower_warp;

// I1 for .pred, F32 for .f32, F64 for .f64, and for all else the integer of its width.
Type lower_type(PtxType type);

// The value of a scalar operand, as lower_type(operand->type). A `!` is applied; a `-` and a video
// selector are not. A variable gives its address in its own space, and a texture its handle.
Inst *lower_read(Lowering *l, const PtxOperand *operand);
// The same bits as an integer.
Inst *lower_read_bits(Lowering *l, const PtxOperand *operand);
// Writes a value of the operand's width, integer or float. A wider register gets it extended: by
// its sign if the operand's type is signed. A null operand and `_` are ignored. Read all sources
// before the first write, since a destination may be one of them.
void lower_write(Lowering *l, const PtxOperand *operand, Inst *value);

// Element `index` of a vector, or the operand itself if it is a scalar.
static inline const PtxOperand *lower_element(const PtxOperand *operand, unsigned index) {
    return operand->kind == PTX_OPERAND_VECTOR ? &operand->elements[index] : operand;
}

typedef struct Address {
    Space space;
    Inst *value; // I64 in a flat space, else I32
} Address;

// An operand in brackets, for an access in `space`. It may come back in a narrower space.
Address lower_address(Lowering *l, const PtxOperand *operand, PtxSpace space);

// Ends the launch if any thread has the I1 `condition`.
void lower_fault_if(Lowering *l, Inst *condition, Fault fault);
// Fails the compilation as unsupported, with the line and the name of the current instruction.
PRINTF_LIKE(2) _Noreturn void lower_fail(Lowering *l, const char *format, ...);

#endif

// Writes IR. Pure operations are simplified as they are made, so a result may be a constant or an
// older value. Mismatched operand types are reported by ir_validate, with the PTX line.
#ifndef ANYWARP_JIT_BUILD_H
#define ANYWARP_JIT_BUILD_H

#include "jit/ir/ir.h"

typedef struct Builder {
    Function *function;
    Block *block; // assign to move on to another block
    Inst *before; // null to append
    uint32_t line;
} Builder;

Builder ir_builder_before(Inst *inst);
// Adds an instruction as it stands. The functions below are shorter for all that they cover.
Inst *ir_emit(Builder *b, Op op, Type type, unsigned count, Inst *const *args);

Inst *ir_const(Builder *b, Type type, uint64_t bits);
Inst *ir_float(Builder *b, Type type, double value);
Inst *ir_undef(Builder *b, Type type);
Inst *ir_special(Builder *b, Special special);
Inst *ir_variable(Builder *b, uint32_t index);
Inst *ir_window(Builder *b, Space space);
Inst *ir_frame(Builder *b, uint32_t offset);

Inst *ir_unary(Builder *b, Op op, Inst *x);
Inst *ir_binary(Builder *b, Op op, Inst *x, Inst *y); // comparisons too
Inst *ir_binary_imm(Builder *b, Op op, Inst *x, uint64_t y);
Inst *ir_contractible(Builder *b, Op op, Inst *x, Inst *y); // with INST_CONTRACT
Inst *ir_not(Builder *b, Inst *x);
Inst *ir_fma(Builder *b, Inst *x, Inst *y, Inst *addend);
Inst *ir_select(Builder *b, Inst *condition, Inst *if_true, Inst *if_false);
Inst *ir_cast(Builder *b, Op op, Type type, Inst *x); // x itself if it has the type already
Inst *ir_resize(Builder *b, Type type, Inst *x, bool is_signed); // ZEXT, SEXT or TRUNC

Inst *ir_get(Builder *b, Var *var); // any value if it was never set
void ir_set(Builder *b, Var *var, Inst *value);

// Addresses of either width are resized to suit the space. An access of 1, 2, 4 or 8 elements
// faults unless it is aligned to its whole size. There is no I1 in memory.
Inst *ir_load(Builder *b, Type type, Space space, Inst *address, unsigned flags);
void ir_load_vector(Builder *b, Type type, Space space, Inst *address, unsigned flags,
                    unsigned count, Inst **elements);
void ir_store(Builder *b, Space space, Inst *address, unsigned flags, unsigned count,
              Inst *const *elements);
// Sequentially consistent. `expected` is null except for ATOMIC_CAS.
Inst *ir_atomic(Builder *b, AtomicOp op, Space space, Inst *address, Inst *operand, Inst *expected);
void ir_fence(Builder *b);

// Waits until the members that have not exited are at a collective with the same `op`, `variant`
// and mask, anywhere in the kernel. REDUCE's variant is the Op that combines: ADD, AND, OR, XOR or
// a minimum or maximum. Elsewhere it is the caller's own number, below 256. `args` is as in
// ops.def; `flags` may have INST_LOCKSTEP. A shuffle from a lane that did not come gives any value.
Inst *ir_collective(Builder *b, Op op, unsigned variant, unsigned flags, Inst *const *args);
Inst *ir_active_mask(Builder *b);
// BARRIER_COUNT gives the number of threads that came with a true vote; the others give null.
Inst *ir_barrier(Builder *b, BarrierKind kind, Inst *id, Inst *threads, Inst *vote);

// Arguments and results are any number of values, whose types caller and callee agree on.
Inst *ir_call(Builder *b, Function *callee, unsigned count, Inst *const *args);
Inst *ir_part(Builder *b, Type type, Inst *whole, unsigned index);
Inst *ir_argument(Builder *b, Type type, unsigned index); // in the entry block
Inst *ir_service(Builder *b, Service service, unsigned count, Inst *const *args);

// Each ends the current block. Every block must be ended; unreachable ones are dropped later.
void ir_jump(Builder *b, Block *target);
void ir_branch(Builder *b, Inst *condition, Block *if_true, Block *if_false);
void ir_return(Builder *b, unsigned count, Inst *const *results);
void ir_exit(Builder *b);
void ir_fault(Builder *b, Fault fault);

#endif

// The checker's part of the compiler. None of it acts unless the variant has PROBES_BOUNDS.
#ifndef ANYWARP_JIT_PROBES_CHECK_H
#define ANYWARP_JIT_PROBES_CHECK_H

#include "jit/jit.h"
#include "jit/lower/context.h"
#include "jit/probes/check_abi.h"

// While lowering, marks keep what the IR would forget: which variable an address is that of, and
// which accesses release.
Inst *mark_variable(Lowering *l, const PtxVariable *variable, Space space, Inst *address);
void mark_release(Lowering *l, const PtxInstruction *in);      // before the instruction
void mark_frame_object(Lowering *l, const PtxInstruction *in); // after it

// Replaces the marks with probes. Runs after inlining, and before locals are promoted.
void insert_check_probes(Program *program, const PtxFunction *kernel);

// By id, the `origin` fields for each value that derives from one variable, and else zeros.
CheckCode *trace_variables(Function *function);

static inline bool is_origin_mark(const Inst *inst) {
    return inst->op == OP_PROBE && (CheckCode){.bits = inst->imm}.event == CHECK_ORIGIN;
}

#endif

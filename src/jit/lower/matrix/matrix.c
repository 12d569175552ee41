#include "jit/lower/context.h"

void lower_matrix(Lowering *l, const PtxInstruction *in) {
    lower_fail(l, "%s is not supported", ptx_opcodes[in->opcode].name);
}

#include "jit/lower/arith/flushing.h"

#include "jit/lower/arith/arith.h"

static bool says_flush(const PtxModule *module, const PtxInstruction *in, const Format *format) {
    // Before sm_20, single precision had no subnormals.
    return ptx_has(in, PTX_MOD_FTZ) || (format == &format_f32 && module->target < 20);
}

bool flushes(const Lowering *l, const Format *format) {
    return says_flush(l->module, l->instruction, format);
}

// ISA 1.4 kept subnormals when the other type had 64 bits.
bool conversion_flushes(const PtxModule *module, const PtxInstruction *in) {
    bool has_64_bits = ptx_bits(in->types[0]) == 64 || ptx_bits(in->types[1]) == 64;
    return says_flush(module, in, module->version <= 14 && has_64_bits ? NULL : &format_f32);
}

// Whether computing with values of this type can meet a subnormal float or double.
static bool reaches_subnormals(PtxType type) {
    const Format *format = format_of(type);
    return format && format->exponent >= format_f32.exponent;
}

static bool conversion_suits(const PtxModule *module, const PtxInstruction *in) {
    PtxType to = in->types[0], from = in->types[1];
    if (!reaches_subnormals(from)) return true;
    if (from != PTX_TYPE_F32) return false;
    // A subnormal is as good as zero to a format with less range, unless it is rounded outward.
    Rounding mode = rounding_of(in);
    if (!reaches_subnormals(to) && (mode == ROUND_NEAREST || mode == ROUND_ZERO)) return true;
    return to != PTX_TYPE_F16 && conversion_flushes(module, in);
}

static bool instruction_suits(const PtxModule *module, const PtxInstruction *in) {
    PtxType type = in->types[0];
    switch (in->opcode) {
    case PTX_OP_CVT: return conversion_suits(module, in);
    case PTX_OP_TANH: return format_of(type) != &format_bf16; // it keeps a subnormal by itself
    case PTX_OP_SELP:
    case PTX_OP_COPYSIGN: return true;
    case PTX_OP_ATOM:
    case PTX_OP_RED:
        return !reaches_subnormals(type) || (type == PTX_TYPE_F32 && in->space == PTX_SPACE_GLOBAL);
    case PTX_OP_REDUX: return !reaches_subnormals(type);
    case PTX_OP_MMA:
    case PTX_OP_WMMA_MMA: return !format_of(type);
    case PTX_OP_SET:
    case PTX_OP_SLCT: type = in->types[1]; break;
    default: break;
    }
    PtxFamily family = ptx_opcodes[in->opcode].family;
    if (family != PTX_FAMILY_ARITHMETIC && family != PTX_FAMILY_LOGIC) return true;
    if (!reaches_subnormals(type)) return true;
    // A directed rounding looks at its error, which may be subnormal when the result is not.
    const Format *format = format_of(type);
    return format == &format_f32 && says_flush(module, in, format) &&
           rounding_of(in) == ROUND_NEAREST;
}

bool kernel_suits_flushing_mode(const PtxModule *module, const PtxFunction *kernel) {
    bool gains = false;
    vec_each (function, &kernel->reach) {
        for (uint32_t i = 0; i < function->instructions.count; i++) {
            const PtxInstruction *in = &function->instructions.at[i];
            if (!instruction_suits(module, in)) return false;
            gains |= says_flush(module, in, format_of(in->types[0]));
        }
    }
    return gains;
}

// Whether a constant operand could let LLVM do without the operation, and so without its flush.
static bool may_be_folded(Lowering *l, const PtxInstruction *in) {
    enum { SMALLEST_NORMAL = 0x00800000, ONE = 0x3f800000 };
    bool is_sum = in->opcode == PTX_OP_ADD || in->opcode == PTX_OP_SUB, all_constant = true;
    for (unsigned i = 1; i < in->operand_count; i++) {
        if (in->operands[i].type != PTX_TYPE_F32) continue;
        const Inst *x = read_operand(l, i);
        all_constant &= ir_is_const(x);
        if (!ir_is_const(x)) continue;
        uint64_t size = x->imm & INT32_MAX;
        bool is_factor = i == 2 || (i == 1 && in->opcode != PTX_OP_DIV);
        if (size && size < SMALLEST_NORMAL) return true;
        if (is_sum ? size == 0 : is_factor && size == ONE) return true;
    }
    return all_constant;
}

bool must_flush(Lowering *l, const Format *format) {
    const PtxInstruction *in = l->instruction;
    if (!flushes(l, format)) return false;
    if (!l->b->function->program->flushes_subnormals || format != &format_f32) return true;
    // These pass an operand on without computing anything.
    bool copies = in->opcode == PTX_OP_ABS || in->opcode == PTX_OP_NEG ||
                  in->opcode == PTX_OP_MIN || in->opcode == PTX_OP_MAX;
    return copies || may_be_folded(l, in);
}

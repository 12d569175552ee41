#include "jit/lower/matrix/fragment.h"

#include "jit/lower/arith/arith.h"

typedef struct Dimensions {
    unsigned m, n, k;
} Dimensions;

static Dimensions dimensions_of(const PtxInstruction *in) {
#define SHAPE(m, n, k) [PTX_MOD_M##m##N##n##K##k - PTX_MOD_M8N8] = { m, n, k }
    static const Dimensions shapes[] = {
        SHAPE(8, 8, 4),    SHAPE(8, 8, 16),   SHAPE(8, 8, 32),  SHAPE(8, 8, 128),  SHAPE(8, 32, 16),
        SHAPE(16, 8, 4),   SHAPE(16, 8, 8),   SHAPE(16, 8, 16), SHAPE(16, 8, 32),  SHAPE(16, 8, 64),
        SHAPE(16, 8, 128), SHAPE(16, 8, 256), SHAPE(16, 16, 8), SHAPE(16, 16, 16), SHAPE(32, 8, 16),
    };
#undef SHAPE
    return shapes[ptx_choice(in, PTX_MOD_M8N8, PTX_MOD_M32N8K16) - PTX_MOD_M8N8];
}

bool shape_is_transposed(const PtxInstruction *in) { return ptx_has(in, PTX_MOD_M8N32K16); }

bool is_sparse(const PtxInstruction *in) { return ptx_choice(in, PTX_MOD_SP, PTX_MOD_SP_ORDERED); }

void check_registers(Lowering *l, const PtxOperand *registers, unsigned count, unsigned bits) {
    bool fits = (registers->kind == PTX_OPERAND_VECTOR ? registers->count : 1) == count;
    for (unsigned i = 0; fits && i < count; i++) {
        const PtxOperand *element = lower_element(registers, i);
        fits = element->kind != PTX_OPERAND_REGISTER || ptx_bits(element->type) == bits;
    }
    if (!fits) lower_fail(l, "an operand must have %u registers of %u bits", count, bits);
}

Fragment fragment_of(Lowering *l, Matrix matrix, PtxType type, const PtxOperand *registers) {
    const PtxInstruction *in = l->instruction;
    Dimensions size = dimensions_of(in);
    Fragment f = {.registers = registers, .type = type, .bits = ptx_bits(type)};
    if (type == PTX_TYPE_B1) {
        f.bits = 32;
        size.k /= 32;
    }
    bool is_sum = matrix == MATRIX_SUM, transposed = shape_is_transposed(in);
    f.register_bits = f.bits == 64 ? 64 : 32;
    f.run = is_sum ? 2 : f.register_bits / f.bits;
    f.lines_are_rows = is_sum ? !transposed : matrix == MATRIX_A;
    f.across = (f.lines_are_rows ? size.m : size.n) / TILE_LINES;
    f.along = (is_sum ? size.m * size.n / (f.across * TILE_LINES) : size.k) / (LINE_RUNS * f.run);
    f.stacked = f.across > 1 && f.lines_are_rows != transposed ? 2 : 1;
    f.register_count = f.across * f.along * f.run * f.bits / f.register_bits;
    if (f.register_count == 0 || f.register_count > MOST_REGISTERS)
        lower_fail(l, "this shape has no such matrix of .%s", ptx_types[type].name);
    bool repeats = in->opcode != PTX_OP_MMA && type == PTX_TYPE_F16 && !is_sum;
    unsigned held = matrix == MATRIX_A && is_sparse(in) ? f.register_count / 2 : f.register_count;
    check_registers(l, registers, repeats ? MOST_REGISTERS : held, f.register_bits);
    return f;
}

unsigned fragment_index(const Fragment *fragment, unsigned across, unsigned along) {
    unsigned stack = across / fragment->stacked * fragment->along + along;
    return (stack * fragment->stacked + across % fragment->stacked) * fragment->run;
}

static Inst *word_holding(Lowering *l, const Fragment *fragment, unsigned index) {
    unsigned which = index * fragment->bits / fragment->register_bits;
    if (fragment->expanded[which]) return fragment->expanded[which];
    Inst *word = lower_read_bits(l, lower_element(fragment->registers, which));
    return u_resize(l->b, integer_type(fragment->register_bits), word);
}

static Inst *number_in(Builder *b, const Fragment *fragment, Inst *word, unsigned part) {
    const Format *format = format_of(fragment->type);
    if (format) return format_unpack(b, format, word, part);
    return bit_field(b, word, part * fragment->bits, fragment->bits,
                     is_signed_type(fragment->type));
}

Inst *fragment_read(Lowering *l, const Fragment *fragment, unsigned index) {
    unsigned part = index % (fragment->register_bits / fragment->bits);
    return number_in(l->b, fragment, word_holding(l, fragment, index), part);
}

Inst *factor_read(Lowering *l, const Fragment *factor, unsigned across, Inst *index) {
    Builder *b = l->b;
    Inst *along = u_shr_k(b, index, (unsigned)__builtin_ctz(factor->run));
    Inst *word = word_holding(l, factor, fragment_index(factor, across, 0));
    for (unsigned i = 1; i < factor->along; i++)
        word = ir_select(b, i_eq_k(b, along, i),
                         word_holding(l, factor, fragment_index(factor, across, i)), word);
    Inst *position = i_mul_k(b, i_and_k(b, index, factor->run - 1), factor->bits);
    return number_in(b, factor, u_shr(b, word, u_resize(b, word->type, position)), 0);
}

void fragment_write(Lowering *l, const Fragment *fragment, Inst *const *parts) {
    unsigned bits = type_bits(parts[0]->type), per_register = fragment->register_bits / bits;
    Type type = integer_type(fragment->register_bits);
    const PtxOperand *registers = fragment->registers;
    for (unsigned i = 0; i < (registers->kind == PTX_OPERAND_VECTOR ? registers->count : 1); i++) {
        Inst *word = NULL;
        unsigned first = i % fragment->register_count * per_register;
        for (unsigned part = 0; part < per_register; part++)
            word = pack_into(l->b, type, word, parts[first + part], part * bits);
        lower_write(l, lower_element(registers, i), word);
    }
}

Inst *lane_line(Builder *b) { return u_shr_k(b, ir_special(b, SPECIAL_LANE), 2); }
Inst *lane_run(Builder *b) { return i_and_k(b, ir_special(b, SPECIAL_LANE), LINE_RUNS - 1); }

Inst *lane_of_run(Builder *b, Inst *run) {
    return i_or(b, i_and_k(b, ir_special(b, SPECIAL_LANE), 32 - LINE_RUNS), run);
}

Inst *from_lane(Builder *b, Inst *value, Inst *lane) {
    Inst *bits = bits_of(b, value), *whole = NULL;
    for (unsigned position = 0; position < type_bits(bits->type); position += 32) {
        Inst *args[] = {u_resize(b, I32, u_shr_k(b, bits, position)), lane,
                        ir_const(b, I32, UINT32_MAX)};
        Inst *word = ir_collective(b, OP_SHUFFLE, 0, INST_LOCKSTEP, args);
        whole = pack_into(b, bits->type, whole, word, position);
    }
    return ir_cast(b, OP_BITCAST, value->type, whole);
}

void lower_matrix(Lowering *l, const PtxInstruction *in) {
    // The warp meets once, so that the shuffles need not each wait for it.
    Inst *everyone = ir_const(l->b, I32, UINT32_MAX);
    ir_collective(l->b, OP_WARP_SYNC, 0, 0, &everyone);
    switch (in->opcode) {
    case PTX_OP_WMMA_LOAD:
    case PTX_OP_WMMA_STORE: lower_matrix_access(l, in); break;
    case PTX_OP_WMMA_MMA:
    case PTX_OP_MMA: lower_matrix_product(l, in); break;
    default: lower_tile_access(l, in); break;
    }
}

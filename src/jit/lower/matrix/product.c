// mma and wmma.mma. Each lane keeps its own sums, and gets the factors for them by shuffles whose
// patterns are constants. Sums run in the order of K, as floats unless they are doubles or
// integers.
#include "jit/lower/arith/arith.h"
#include "jit/lower/matrix/fragment.h"

enum { MOST_SUMS = 8, MOST_TILES = 4 };

static Inst *accumulate(Builder *b, const PtxInstruction *in, Inst *x, Inst *y, Inst *sum) {
    if (type_is_float(sum->type)) return rounded_fma(b, x, y, sum, rounding_of(in));
    if (!ptx_has(in, PTX_MOD_POPC)) return i_add(b, sum, i_mul(b, x, y));
    Inst *bits = ir_binary(b, ptx_has(in, PTX_MOD_XOR) ? OP_XOR : OP_AND, x, y);
    return i_add(b, sum, ir_unary(b, OP_POPCOUNT, bits));
}

static void write_sums(Lowering *l, const Fragment *result, Inst **sums) {
    Builder *b = l->b;
    const Format *format = format_of(result->type);
    unsigned count = result->register_count * result->register_bits / result->bits;
    for (unsigned i = 0; format && i < count; i++) {
        Inst *x = sums[i];
        if (ptx_has(l->instruction, PTX_MOD_SATFINITE))
            x = ir_select(b, is_nan(b, x), f_like(b, x, 0),
                          f_clamp(b, x, -format->largest, format->largest));
        sums[i] = bits_of(b, format_round(b, format, x, ROUND_NEAREST));
    }
    fragment_write(l, result, sums);
}

typedef struct Product {
    const Fragment *left, *right, *result;
    Var *sums[MOST_SUMS];
} Product;

// Adds the products of the four values of K that the lanes of a line hold as element `index`.
static void add_products(Lowering *l, const Product *p, Inst *index) {
    Builder *b = l->b;
    Inst *y[MOST_TILES][2][LINE_RUNS];
    for (unsigned j = 0; j < p->right->across; j++) {
        Inst *held = factor_read(l, p->right, j, index), *first = i_shl_k(b, lane_run(b), 3);
        // A lane's two sums in a tile take lines 2 * t and 2 * t + 1 of the right factor.
        for (unsigned k = 0; k < 2 * LINE_RUNS; k++)
            y[j][k / LINE_RUNS][k % LINE_RUNS] = from_lane(b, held, i_or_k(b, first, k));
    }
    for (unsigned i = 0; i < p->left->across; i++) {
        Inst *held = factor_read(l, p->left, i, index), *x[LINE_RUNS];
        for (unsigned k = 0; k < LINE_RUNS; k++)
            x[k] = from_lane(b, held, lane_of_run(b, ir_const(b, I32, k)));
        for (unsigned j = 0; j < p->right->across; j++) {
            Var *const *pair = &p->sums[fragment_index(p->result, i, j)];
            for (unsigned k = 0; k < LINE_RUNS; k++)
                for (unsigned second = 0; second < 2; second++)
                    ir_set(b, pair[second],
                           accumulate(b, l->instruction, x[k], y[j][second][k],
                                      ir_get(b, pair[second])));
        }
    }
}

// A loop, because kernels unroll dozens of these instructions and each is hundreds of operations.
static void add_all_products(Lowering *l, const Product *p) {
    Builder *b = l->b;
    unsigned count = p->left->along * p->left->run;
    if (count == 1) {
        add_products(l, p, ir_const(b, I32, 0));
        return;
    }
    Var *index = ir_new_var(b->function, I32);
    Block *body = ir_new_block(b->function), *after = ir_new_block(b->function);
    ir_set(b, index, ir_const(b, I32, 0));
    ir_jump(b, body);
    b->block = body;
    add_products(l, p, ir_get(b, index));
    ir_set(b, index, i_add_k(b, ir_get(b, index), 1));
    ir_branch(b, u_lt_k(b, ir_get(b, index), count), body, after);
    b->block = after;
}

static void tiled_product(Lowering *l, const PtxInstruction *in) {
    // wmma leaves out the factors' types when they are halves.
    bool all_named = in->types[2] != PTX_TYPE_NONE;
    const PtxOperand *operands = in->operands;
    Fragment result = fragment_of(l, MATRIX_SUM, in->types[0], &operands[0]);
    Fragment factors[] = {
        fragment_of(l, MATRIX_A, all_named ? in->types[1] : PTX_TYPE_F16, &operands[1]),
        fragment_of(l, MATRIX_B, all_named ? in->types[2] : PTX_TYPE_F16, &operands[2]),
    };
    Fragment addend = fragment_of(l, MATRIX_SUM, in->types[all_named ? 3 : 1], &operands[3]);
    if (is_sparse(in)) fragment_expand(l, &factors[0]);
    Product product = {&factors[shape_is_transposed(in)], &factors[!shape_is_transposed(in)],
                       &result};

    // Integer products cannot overflow, so only the addend's turn needs to saturate.
    bool saturates = result.type == PTX_TYPE_S32 && ptx_has(in, PTX_MOD_SATFINITE);
    unsigned count = result.across * result.along * result.run;
    for (unsigned i = 0; i < count; i++) {
        Inst *start = saturates ? ir_const(l->b, I32, 0) : fragment_read(l, &addend, i);
        product.sums[i] = ir_new_var(l->b->function, start->type);
        ir_set(l->b, product.sums[i], start);
    }
    add_all_products(l, &product);
    Inst *sums[MOST_SUMS] = {0};
    for (unsigned i = 0; i < count; i++) {
        sums[i] = ir_get(l->b, product.sums[i]);
        if (saturates)
            sums[i] = saturating_sum(l->b, OP_ADD, sums[i], fragment_read(l, &addend, i));
    }
    write_sums(l, &result, sums);
}

// Volta's m8n8k4 of halves is four products, each in two quads of lanes 16 apart. Lines 0 to 3 of a
// matrix are in the first quad, and lines 4 to 7 in the second.
static Inst *quad_lane(Builder *b, Inst *line, Inst *within_quad) {
    Inst *quad = i_and_k(b, ir_special(b, SPECIAL_LANE), 12);
    return i_or(b, i_or(b, quad, i_shl_k(b, i_and_k(b, line, 4), 2)), i_and_k(b, within_quad, 3));
}

static Inst *half_from_lane(Lowering *l, const PtxOperand *registers, Inst *lane, Inst *index) {
    Builder *b = l->b;
    Inst *which = u_shr_k(b, index, 1), *word = NULL;
    for (unsigned i = 0; i < registers->count; i++) {
        if (ir_is_const(which) && which->imm != i) continue;
        Inst *next = from_lane(b, lower_read_bits(l, &registers->elements[i]), lane);
        word = word ? ir_select(b, i_eq_k(b, which, i), next, word) : next;
    }
    return format_unpack(b, &format_f16, u_shr(b, word, i_shl_k(b, i_and_k(b, index, 1), 4)), 0);
}

// A lane holds either all of one line, or one value of K for four lines.
static Inst *quad_factor(Lowering *l, const PtxOperand *registers, bool holds_line, Inst *line,
                         unsigned k) {
    Inst *depth = ir_const(l->b, I32, k);
    return half_from_lane(l, registers, quad_lane(l->b, line, holds_line ? line : depth),
                          holds_line ? depth : i_and_k(l->b, line, 3));
}

static void quad_product(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    const PtxOperand *operands = in->operands;
    Fragment result = {operands, in->types[0], ptx_bits(in->types[0]), .register_bits = 32};
    result.register_count = MOST_SUMS * result.bits / 32;
    check_registers(l, &operands[0], result.register_count, 32);
    check_registers(l, &operands[1], 2, 32);
    check_registers(l, &operands[2], 2, 32);
    check_registers(l, &operands[3], MOST_SUMS * ptx_bits(in->types[3]) / 32, 32);
    bool by_rows[2] = {0};
    unsigned layouts = 0;
    for (const PtxModifier *at = in->modifiers; *at && layouts < 2; at++)
        if (*at == PTX_MOD_ROW || *at == PTX_MOD_COL) by_rows[layouts++] = *at == PTX_MOD_ROW;

    // A lane has a row of halves. With floats, it trades bit 1 of the row for bit 1 of the column.
    uint64_t traded = result.type == PTX_TYPE_F32 ? 2 : 0;
    Inst *lane = ir_special(b, SPECIAL_LANE), *sums[MOST_SUMS];
    Inst *own_row = i_or(b, i_and_k(b, lane, 3 & ~traded), i_and_k(b, u_shr_k(b, lane, 2), 4));
    for (unsigned i = 0; i < MOST_SUMS; i++) {
        Inst *row = i_or_k(b, own_row, i & traded);
        Inst *column = i_or_k(b, i_and_k(b, lane, traded), i & ~traded);
        sums[i] = in->types[3] == PTX_TYPE_F32
                      ? float_of(b, lower_read_bits(l, &operands[3].elements[i]))
                      : half_from_lane(l, &operands[3], quad_lane(b, row, row), column);
        for (unsigned k = 0; k < 4; k++) {
            Inst *x = quad_factor(l, &operands[1], by_rows[0], row, k);
            sums[i] = ir_fma(b, x, quad_factor(l, &operands[2], !by_rows[1], column, k), sums[i]);
        }
    }
    write_sums(l, &result, sums);
}

void lower_matrix_product(Lowering *l, const PtxInstruction *in) {
    bool by_quads = ptx_has(in, PTX_MOD_M8N8K4) && in->types[1] == PTX_TYPE_F16;
    (by_quads ? quad_product : tiled_product)(l, in);
}

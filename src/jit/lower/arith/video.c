// Video instructions, scalar and SIMD.
//
// Recent GPUs emulate the scalar ones, and depart from the manual where a result leaves 32 bits,
// saturates to less than a word, or merges into the upper half. We give their answers.
#include "jit/lower/arith/arith.h"

typedef enum VideoOp { ADD, SUB, ABSDIFF, MIN, MAX, AVERAGE, SET, SHL, SHR, MAD } VideoOp;

typedef struct Video {
    VideoOp op;
    unsigned lanes;
} Video;

#define SIMD_ROWS(name, op) [PTX_OP_##name##2] = {op, 2}, [PTX_OP_##name##4] = {op, 4}
#define ROWS(name, op) [PTX_OP_##name] = {op, 1}, SIMD_ROWS(name, op)
static const Video videos[PTX_OP_COUNT] = {
    ROWS(VADD, ADD),           ROWS(VSUB, SUB),          ROWS(VABSDIFF, ABSDIFF),
    ROWS(VMIN, MIN),           ROWS(VMAX, MAX),          ROWS(VSET, SET),
    SIMD_ROWS(VAVRG, AVERAGE), [PTX_OP_VSHL] = {SHL, 1}, [PTX_OP_VSHR] = {SHR, 1},
    [PTX_OP_VMAD] = {MAD, 1},
};

// The types are those of the result and the two sources. A comparison names only its sources.
static bool source_is_signed(const PtxInstruction *in, unsigned index) {
    return is_signed_type(in->types[videos[in->opcode].op == SET ? index - 1 : index]);
}

// The sources are signed, in a type with room for the result.
static Inst *primary(Builder *b, const PtxInstruction *in, Inst *x, Inst *y) {
    VideoOp op = videos[in->opcode].op;
    switch (op) {
    case ADD: return i_add(b, x, y);
    case SUB: return i_sub(b, x, y);
    case ABSDIFF: return i_abs(b, i_sub(b, x, y));
    case MIN: return s_min(b, x, y);
    case MAX: return s_max(b, x, y);
    case AVERAGE: {
        Inst *sum = i_add(b, x, y);
        return s_shr_k(b, i_add(b, i_add_k(b, sum, 1), s_shr_k(b, sum, 31)), 1);
    }
    case SET:
        return u_resize(b, x->type, compare(b, ptx_choice(in, PTX_MOD_EQ, PTX_MOD_GE), x, y, true));
    default:
        y = ptx_has(in, PTX_MOD_WRAP) ? i_and_k(b, y, 31) : u_min_k(b, y, 32);
        return op == SHL ? i_shl(b, x, y) : s_shr(b, x, y);
    }
}

static Inst *merge(Builder *b, Inst *into, Inst *placed, uint64_t mask) {
    return i_or(b, i_and_k(b, into, ~mask), i_and_k(b, placed, mask));
}

// A scalar instruction's byte, half-word or word. The width is 32 where there is no selector.
typedef struct Part {
    unsigned position, width;
} Part;

static Part part_of(Lowering *l, const PtxOperand *operand) {
    if (!operand->selector.unit) return (Part){0, 32};
    unsigned width = operand->selector.unit == 'b' ? 8 : 16;
    Part part = {operand->selector.digits * width, width};
    if (operand->selector.count != 1 || part.position >= 32)
        lower_fail(l, "a selector must be one of .b0 to .b3, .h0 and .h1");
    return part;
}

static Inst *read_part(Lowering *l, const PtxInstruction *in, unsigned index) {
    Part part = part_of(l, &in->operands[index]);
    return bit_field(l->b, read_operand(l, index), part.position, part.width,
                     source_is_signed(in, index));
}

// Every operand is taken as a signed word, whatever its type.
static Inst *multiply_add(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    bool negates_product = in->operands[1].negated != in->operands[2].negated;
    bool negates_addend = in->operands[3].negated;
    bool is_signed =
        source_is_signed(in, 1) || source_is_signed(in, 2) || negates_product || negates_addend;
    if (negates_product && negates_addend)
        lower_fail(l, "the product and the addend cannot both be negated");
    Inst *product = i_mul(b, ir_resize(b, I64, read_part(l, in, 1), true),
                          ir_resize(b, I64, read_part(l, in, 2), true));
    Inst *addend = ir_resize(b, I64, read_operand(l, 3), true);
    Inst *result = i_add(b, negates_product ? i_neg(b, product) : product,
                         negates_addend ? i_neg(b, addend) : addend);
    if (ptx_has(in, PTX_MOD_PO)) result = i_add_k(b, result, 1);
    if (ptx_has(in, PTX_MOD_SHR7)) result = i_shr(b, result, i_like(b, result, 7), is_signed);
    if (ptx_has(in, PTX_MOD_SHR15)) result = i_shr(b, result, i_like(b, result, 15), is_signed);
    if (ptx_has(in, PTX_MOD_SAT)) result = s_clamp(b, result, 32, is_signed);
    return u_resize(b, I32, result);
}

static Inst *saturate_scalar(Builder *b, VideoOp op, Inst *x, unsigned width, bool is_signed) {
    if (op == SHL) x = bit_field(b, x, 0, 34, true);
    if (op == SHL || op == SHR) return bit_field(b, s_clamp(b, x, 32, is_signed), 0, 32, true);
    if (width < 32) return u_min_k(b, x, low_bits(width - is_signed));
    return is_signed ? s_clamp(b, x, 32, true) : s_max_k(b, x, 0);
}

static Inst *scalar(Lowering *l, const PtxInstruction *in, VideoOp op) {
    Builder *b = l->b;
    bool is_signed = is_signed_type(in->types[0]);
    Part to = part_of(l, in->operands);
    Inst *x = ir_resize(b, I64, read_part(l, in, 1), source_is_signed(in, 1));
    Inst *y = ir_resize(b, I64, read_part(l, in, 2), source_is_signed(in, 2));
    Inst *result = primary(b, in, x, y);
    if (ptx_has(in, PTX_MOD_SAT)) result = saturate_scalar(b, op, result, to.width, is_signed);
    if (op == ADD || op == SUB) result = bit_field(b, result, 0, 32, true);

    PtxModifier secondary = ptx_choice(in, PTX_MOD_ADD, PTX_MOD_MAX);
    if (secondary) {
        Op least = is_signed ? OP_SMIN : OP_UMIN, greatest = is_signed ? OP_SMAX : OP_UMAX;
        Op combine = secondary == PTX_MOD_MIN ? least : greatest;
        result = ir_binary(b, secondary == PTX_MOD_ADD ? OP_ADD : combine, result,
                           ir_resize(b, I64, read_operand(l, 3), is_signed));
    }
    result = u_resize(b, I32, result);
    if (to.width == 32) return result;
    if (in->operand_count < 4) lower_fail(l, "a merge needs a third source");
    if (to.width == 8) result = i_shl_k(b, result, to.position);
    return merge(b, read_operand(l, 3), result, low_bits(to.width) << to.position);
}

// A SIMD selector's digits, one to a nibble. They name lanes below `limit`.
static unsigned selected_lanes(Lowering *l, const PtxOperand *operand, unsigned lanes,
                               unsigned limit) {
    bool valid = operand->selector.unit == (lanes == 2 ? 'h' : 'b') &&
                 (limit == lanes || operand->selector.count == lanes);
    for (unsigned i = 0; i < operand->selector.count; i++)
        valid &= (operand->selector.digits >> 4 * i & 15U) < limit;
    if (!valid) lower_fail(l, "a selector does not suit an instruction with %u lanes", lanes);
    return operand->selector.digits;
}

// The lanes of the two sources are numbered as one list, and either source may take from both.
static Inst *read_lane(Lowering *l, const PtxInstruction *in, unsigned index, unsigned lane) {
    const PtxOperand *operand = &in->operands[index];
    unsigned lanes = videos[in->opcode].lanes, width = lanes == 2 ? 16 : 8;
    unsigned from = operand->selector.unit
                        ? selected_lanes(l, operand, lanes, 2 * lanes) >> 4 * lane & 15
                        : (index - 1) * lanes + lane;
    return bit_field(l->b, read_operand(l, from < lanes ? 1 : 2), from * width % 32, width,
                     source_is_signed(in, index));
}

static Inst *simd(Lowering *l, const PtxInstruction *in, unsigned lanes) {
    Builder *b = l->b;
    const PtxOperand *to = in->operands;
    unsigned width = lanes == 2 ? 16 : 8, count = to->selector.unit ? to->selector.count : lanes;
    unsigned written = to->selector.unit ? selected_lanes(l, to, lanes, lanes) : 0x3210;
    bool accumulates = ptx_has(in, PTX_MOD_ADD);
    Inst *result = accumulates ? read_operand(l, 3) : ir_const(b, I32, 0);
    uint64_t filled = 0;
    for (unsigned i = 0; i < count; i++) {
        unsigned lane = written >> 4 * i & 15;
        Inst *x = primary(b, in, read_lane(l, in, 1, lane), read_lane(l, in, 2, lane));
        if (ptx_has(in, PTX_MOD_SAT)) x = s_clamp(b, x, width, is_signed_type(in->types[0]));
        result = accumulates
                     ? i_add(b, result, x)
                     : pack_into(b, I32, result, i_and_k(b, x, low_bits(width)), lane * width);
        filled |= low_bits(width) << lane * width;
    }
    return accumulates ? result : merge(b, read_operand(l, 3), result, filled);
}

void lower_video(Lowering *l, const PtxInstruction *in) {
    Video video = videos[in->opcode];
    if (video.lanes > 1)
        lower_write(l, in->operands, simd(l, in, video.lanes));
    else
        lower_write(l, in->operands,
                    video.op == MAD ? multiply_add(l, in) : scalar(l, in, video.op));
}

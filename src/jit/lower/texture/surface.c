// suld, sust and sured.
#include "jit/lower/texture/image.h"

// Goes on where the access takes place, and gives its address. `skipped` is set to the block for
// where it does not. Along x, an access of `bytes` bytes is at byte `x`.
static Inst *enter_access(Lowering *l, const Image *image, Inst *x, Inst *bytes, Block **skipped) {
    Builder *b = l->b;
    const PtxInstruction *in = l->instruction;
    Level level = image_level(image, word(b, 0));
    Inst *texel_bytes = i_mul(b, IMAGE_FIELD(image, channels), IMAGE_FIELD(image, channel_bytes));
    Inst *row_bytes = i_and(b, i_mul(b, level.size[0], texel_bytes), i_neg(b, bytes));
    lower_fault_if(l, i_ne_k(b, i_and(b, x, i_sub_k(b, bytes, 1)), 0), FAULT_MISALIGNED);

    Inst *at[] = {x, image->at[1], image->layer ? image->layer : image->at[2]};
    Inst *is_inside = ir_const(b, I1, true), *address = level.data;
    for (unsigned axis = 0; axis < 3; axis++) {
        if (!at[axis]) continue;
        Inst *end = axis ? level.size[axis] : row_bytes, *step = axis ? word(b, 1) : bytes;
        if (ptx_has(in, PTX_MOD_CLAMP)) {
            bool is_unsigned = axis == 2 && image->layer;
            at[axis] =
                u_min(b, is_unsigned ? at[axis] : s_max_k(b, at[axis], 0), i_sub(b, end, step));
        }
        is_inside = i_and(b, is_inside, u_lt(b, at[axis], end));
        Inst *offset = ir_resize(b, I64, at[axis], true);
        address =
            i_add(b, address,
                  axis ? i_mul(b, offset, ir_resize(b, I64, level.pitch[axis], false)) : offset);
    }
    if (ptx_has(in, PTX_MOD_TRAP)) {
        lower_fault_if(l, ir_not(b, is_inside), FAULT_SURFACE_BOUNDS);
        is_inside = ir_const(b, I1, true);
    }
    *skipped = branch_unless(l, is_inside);
    return address;
}

static Type element_type(const PtxInstruction *in) { return integer_type(ptx_bits(in->types[0])); }

static Inst *access_bytes(Builder *b, const PtxInstruction *in) {
    return word(b, (int32_t)(in->vector * type_bytes(element_type(in))));
}

static Inst *source(Lowering *l, unsigned index) {
    Inst *bits = lower_read_bits(l, lower_element(&l->instruction->operands[1], index));
    return ir_resize(l->b, element_type(l->instruction), bits, false);
}

static void load(Lowering *l, const PtxInstruction *in, const Image *image) {
    Builder *b = l->b;
    Var *results[CHANNELS];
    Inst *values[CHANNELS];
    for (unsigned i = 0; i < in->vector; i++) {
        results[i] = ir_new_var(b->function, element_type(in));
        ir_set(b, results[i], ir_const(b, element_type(in), 0));
    }
    Block *done;
    Inst *address = enter_access(l, image, image->at[0], access_bytes(b, in), &done);
    ir_load_vector(b, element_type(in), SPACE_GLOBAL, address, 0, in->vector, values);
    for (unsigned i = 0; i < in->vector; i++) ir_set(b, results[i], values[i]);
    continue_in(l, done);
    for (unsigned i = 0; i < in->vector; i++)
        lower_write(l, lower_element(&in->operands[0], i), ir_get(b, results[i]));
}

static void store(Lowering *l, const PtxInstruction *in, const Image *image) {
    Inst *values[CHANNELS];
    for (unsigned i = 0; i < in->vector; i++) values[i] = source(l, i);
    Block *done;
    Inst *address = enter_access(l, image, image->at[0], access_bytes(l->b, in), &done);
    ir_store(l->b, SPACE_GLOBAL, address, 0, in->vector, values);
    continue_in(l, done);
}

// A 32-bit value as a channel of `type`. Integers saturate.
static Inst *narrow(const Image *image, Inst *value, Type type) {
    Builder *b = image->b;
    if (type == I32) return value;
    Inst *kind = IMAGE_FIELD(image, kind);
    Inst *integer =
        ir_select(b, i_eq_k(b, kind, TEXEL_SIGNED), s_clamp(b, value, type_bits(type), true),
                  u_min_k(b, value, type_mask(type)));
    integer = ir_resize(b, type, integer, false);
    if (type == I8) return integer;
    // A finite number that is too large becomes the largest half, not infinity.
    Inst *real = float_of(b, value), *half = ir_cast(b, OP_FLOAT_TO_HALF, I16, real);
    Inst *is_finite =
        ir_binary(b, OP_FLT, ir_unary(b, OP_FABS, real), ir_const(b, F32, 0x7f800000));
    Inst *is_infinite = ir_binary_imm(b, OP_EQ, ir_binary_imm(b, OP_AND, half, 0x7fff), 0x7c00);
    half = ir_binary(b, OP_SUB, half,
                     ir_cast(b, OP_ZEXT, I16, ir_binary(b, OP_AND, is_finite, is_infinite)));
    return ir_select(b, i_eq_k(b, kind, TEXEL_FLOAT), half, integer);
}

static void store_formatted(Lowering *l, const PtxInstruction *in, const Image *image) {
    Builder *b = l->b;
    Inst *channels = IMAGE_FIELD(image, channels),
         *channel_bytes = IMAGE_FIELD(image, channel_bytes);
    Inst *texel_bytes = i_mul(b, channels, channel_bytes);
    Block *done;
    Inst *address = enter_access(l, image, i_mul(b, image->at[0], texel_bytes), texel_bytes, &done);
    for (unsigned channel = 0; channel < in->vector; channel++) {
        for (Type type = I8; type <= I32; type++) {
            Inst *applies = i_and(b, u_lt(b, word(b, (int32_t)channel), channels),
                                  i_eq_k(b, channel_bytes, type_bytes(type)));
            Block *next = branch_unless(l, applies);
            Inst *value = narrow(image, source(l, channel), type);
            ir_store(b, SPACE_GLOBAL, i_add_k(b, address, channel * type_bytes(type)), 0, 1,
                     &value);
            continue_in(l, next);
        }
    }
    continue_in(l, done);
}

static AtomicOp reduction_of(const PtxInstruction *in, bool is_signed) {
    switch (ptx_choice(in, PTX_MOD_AND, PTX_MOD_POPC)) {
    case PTX_MOD_AND: return ATOMIC_AND;
    case PTX_MOD_OR: return ATOMIC_OR;
    case PTX_MOD_MIN: return is_signed ? ATOMIC_SMIN : ATOMIC_UMIN;
    case PTX_MOD_MAX: return is_signed ? ATOMIC_SMAX : ATOMIC_UMAX;
    default: return ATOMIC_ADD;
    }
}

// With .p, x counts elements and the surface's format says whether they are signed.
static void reduce(Lowering *l, const PtxInstruction *in, const Image *image) {
    Builder *b = l->b;
    Inst *bytes = access_bytes(b, in), *x = image->at[0];
    Inst *is_signed = ir_const(b, I1, ptx_kind(in->types[0]) == PTX_KIND_SIGNED);
    if (ptx_has(in, PTX_MOD_P)) {
        x = i_mul(b, x, bytes);
        is_signed = i_eq_k(b, IMAGE_FIELD(image, kind), TEXEL_SIGNED);
    }
    Block *done;
    Inst *address = enter_access(l, image, x, bytes, &done);
    Block *as_unsigned = branch_unless(l, is_signed);
    ir_atomic(b, reduction_of(in, true), SPACE_GLOBAL, address, source(l, 0), NULL);
    ir_jump(b, done);
    b->block = as_unsigned;
    ir_atomic(b, reduction_of(in, false), SPACE_GLOBAL, address, source(l, 0), NULL);
    continue_in(l, done);
}

void lower_surface(Lowering *l, const PtxInstruction *in) {
    Image image = image_open(l, &in->operands[in->opcode == PTX_OP_SULD]);
    lower_fault_if(l, i_eq_k(l->b, image.handle, 0), FAULT_BAD_TEXTURE);
    if (in->opcode == PTX_OP_SULD)
        load(l, in, &image);
    else if (in->opcode == PTX_OP_SURED)
        reduce(l, in, &image);
    else if (ptx_has(in, PTX_MOD_P))
        store_formatted(l, in, &image);
    else
        store(l, in, &image);
}

// txq and suq.
#include "jit/lower/texture/image.h"

// Formats are answered in OpenCL's numbers, the only ones that PTX defines.
enum {
    ORDER_R = 0x10b0,
    ORDER_RG = 0x10b2,
    ORDER_RGBA = 0x10b5,
    TYPE_SIGNED_UNIT_8 = 0x10d0, // each of these is followed by its wider kin
    TYPE_UNSIGNED_UNIT_8 = 0x10d2,
    TYPE_SIGNED_8 = 0x10d7,
    TYPE_UNSIGNED_8 = 0x10da,
    TYPE_FLOAT_16 = 0x10dd,
};

static Inst *has_flag(const Image *image, TextureFlag flag) {
    return i_ne_k(image->b, i_and_k(image->b, IMAGE_FIELD(image, flags), flag), 0);
}

static Inst *pick(Builder *b, Inst *condition, int32_t if_true, int32_t if_false) {
    return ir_select(b, condition, word(b, if_true), word(b, if_false));
}

static Inst *channel_type(const Image *image, bool is_texture) {
    Builder *b = image->b;
    Inst *kind = IMAGE_FIELD(image, kind), *is_signed = i_eq_k(b, kind, TEXEL_SIGNED);
    Inst *first = pick(b, is_signed, TYPE_SIGNED_8, TYPE_UNSIGNED_8);
    if (is_texture)
        first = ir_select(b, image_has(image, TEXTURE_IS_UNIT),
                          pick(b, is_signed, TYPE_SIGNED_UNIT_8, TYPE_UNSIGNED_UNIT_8), first);
    first = ir_select(b, i_eq_k(b, kind, TEXEL_FLOAT), word(b, TYPE_FLOAT_16 - 1), first);
    return i_add(b, first, u_shr_k(b, IMAGE_FIELD(image, channel_bytes), 1));
}

// A level that does not exist has size 0.
static Inst *size_along(Lowering *l, const Image *image, unsigned axis) {
    Builder *b = l->b;
    const PtxInstruction *in = l->instruction;
    Inst *index = ptx_has(in, PTX_MOD_LEVEL) ? lower_read(l, &in->operands[2]) : word(b, 0);
    Inst *exists = u_lt(b, index, IMAGE_FIELD(image, level_count));
    Level level = image_level(image, ir_select(b, exists, index, word(b, 0)));
    return ir_select(b, exists, level.size[axis], word(b, 0));
}

static Inst *address_mode(const Image *image, unsigned axis) {
    // A digit for each TextureAddressMode: PTX counts wrap, mirror, two clamps and border.
    enum { PTX_MODES = 0x4130 };
    Builder *b = image->b;
    Inst *mode = image_field(image, offsetof(Texture, address_mode) + axis * sizeof(uint32_t));
    return i_and_k(b, u_shr(b, word(b, PTX_MODES), i_shl_k(b, mode, 2)), 0xf);
}

static Inst *answer(Lowering *l, const PtxInstruction *in, const Image *image) {
    Builder *b = l->b;
    PtxModifier query = ptx_choice(in, PTX_MOD_WIDTH, PTX_MOD_ADDR_MODE_2);
    switch (query) {
    case PTX_MOD_WIDTH:
    case PTX_MOD_HEIGHT:
    case PTX_MOD_DEPTH: return size_along(l, image, query - PTX_MOD_WIDTH);
    case PTX_MOD_CHANNEL_DATA_TYPE: return channel_type(image, in->opcode == PTX_OP_TXQ);
    case PTX_MOD_CHANNEL_ORDER:
        return ir_select(b, i_eq_k(b, IMAGE_FIELD(image, channels), 1), word(b, ORDER_R),
                         pick(b, i_eq_k(b, IMAGE_FIELD(image, channels), 4), ORDER_RGBA, ORDER_RG));
    case PTX_MOD_NORMALIZED_COORDS:
        return pick(b, has_flag(image, TEXTURE_NORMALIZED_COORDINATES), 1, 0);
    case PTX_MOD_FILTER_MODE: return pick(b, has_flag(image, TEXTURE_LINEAR_FILTER), 1, 0);
    case PTX_MOD_ARRAY_SIZE: {
        Inst *layers = ir_binary(b, OP_UDIV, IMAGE_FIELD(image, levels[0].depth),
                                 pick(b, has_flag(image, TEXTURE_CUBEMAP), CUBE_FACES, 1));
        return ir_select(b, has_flag(image, TEXTURE_LAYERED), layers, word(b, 0));
    }
    case PTX_MOD_NUM_MIPMAP_LEVELS:
        return ir_select(b, has_flag(image, TEXTURE_MIPMAPPED), IMAGE_FIELD(image, level_count),
                         word(b, 0));
    case PTX_MOD_ADDR_MODE_0:
    case PTX_MOD_ADDR_MODE_1:
    case PTX_MOD_ADDR_MODE_2: return address_mode(image, query - PTX_MOD_ADDR_MODE_0);
    default: return word(b, 0); // CUDA has no multi-sample textures, samplers or linear surfaces
    }
}

void lower_image_query(Lowering *l, const PtxInstruction *in) {
    Image image = image_open(l, &in->operands[1]);
    lower_fault_if(l, i_eq_k(l->b, image.handle, 0), FAULT_BAD_TEXTURE);
    lower_write(l, &in->operands[0], answer(l, in, &image));
}

#include "jit/lower/texture/image.h"

#include "jit/jit.h"

static void read_coordinates(Lowering *l, Image *image, const PtxOperand *vector) {
    PtxModifier geometry = ptx_choice(l->instruction, PTX_MOD_1D, PTX_MOD_A2DMS);
    bool has_layer =
        geometry == PTX_MOD_A1D || geometry == PTX_MOD_A2D || geometry == PTX_MOD_ACUBE;
    image->is_cube = geometry == PTX_MOD_CUBE || geometry == PTX_MOD_ACUBE;
    image->axes = geometry == PTX_MOD_1D || geometry == PTX_MOD_A1D   ? 1
                  : geometry == PTX_MOD_2D || geometry == PTX_MOD_A2D ? 2
                                                                      : 3;
    if (vector->count < image->axes + has_layer)
        lower_fail(l, "it needs %u coordinates", image->axes + has_layer);
    if (has_layer) image->layer = lower_read_bits(l, &vector->elements[0]);
    for (unsigned axis = 0; axis < image->axes; axis++)
        image->at[axis] = lower_read(l, &vector->elements[axis + has_layer]);
}

Image image_open(Lowering *l, const PtxOperand *operand) {
    bool is_query = l->instruction->opcode == PTX_OP_TXQ || l->instruction->opcode == PTX_OP_SUQ;
    if (operand->count > 2) lower_fail(l, "samplers apart from their textures are not supported");
    Image image = {.b = l->b, .handle = lower_read_bits(l, &operand->elements[0])};
    if (is_query) return image;
    const JitVariant *variant = l->b->function->program->variant;
    image.traits_absent = variant->texture_traits_absent;
    image.traits_present = variant->texture_traits_present;
    read_coordinates(l, &image, &operand->elements[1]);
    return image;
}

static Inst *load_field(Builder *b, Type type, Inst *base, size_t offset) {
    return ir_load(b, type, SPACE_GLOBAL, i_add_k(b, base, offset), INST_INVARIANT);
}

Inst *image_field(const Image *image, size_t offset) {
    return load_field(image->b, I32, image->handle, offset);
}

Inst *image_has(const Image *image, TextureTrait trait) {
    Builder *b = image->b;
    if ((image->traits_absent | image->traits_present) & trait)
        return ir_const(b, I1, image_may_have(image, trait));
    return i_ne_k(b, i_and_k(b, IMAGE_FIELD(image, sampling.traits), trait), 0);
}

Level image_level(const Image *image, Inst *index) {
    Builder *b = image->b;
    Inst *offset = ir_resize(b, I64, i_mul_k(b, index, sizeof(TextureLevel)), true);
    Inst *level = i_add(b, image->handle, offset);
#define FIELD(type, member) load_field(b, type, level, offsetof(Texture, levels[0].member))
    return (Level){FIELD(I64, data),
                   {FIELD(I32, width), FIELD(I32, height), FIELD(I32, depth)},
                   {NULL, FIELD(I32, row_pitch), FIELD(I64, slice_pitch)}};
#undef FIELD
}

void lower_texture(Lowering *l, const PtxInstruction *in) {
    switch (in->opcode) {
    case PTX_OP_TEX:
    case PTX_OP_TLD4: lower_fetch(l, in); break;
    case PTX_OP_TXQ:
    case PTX_OP_SUQ: lower_image_query(l, in); break;
    default: lower_surface(l, in);
    }
}

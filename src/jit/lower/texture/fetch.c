// tex and tld4.
#include "jit/lower/texture/image.h"

typedef struct Fetch {
    Lowering *l;
    Image image;
    Inst *level;            // in units of TEXTURE_ONE
    Var *results[CHANNELS]; // I32
} Fetch;

// The texels of one level that surround the coordinates.
typedef struct Footprint {
    Level level;
    unsigned axes;
    Span spans[3];
    Inst *slice, *face; // null where there is none
} Footprint;

static Inst *slice_of(const Image *image, const Level *level) {
    Builder *b = image->b;
    if (!image->layer) return image->is_cube ? word(b, 0) : NULL;
    unsigned slices = image->is_cube ? CUBE_FACES : 1;
    Inst *layers = s_max_k(b, ir_binary_imm(b, OP_UDIV, level->size[2], slices), 1);
    return i_mul_k(b, u_min(b, image->layer, i_sub_k(b, layers, 1)), slices);
}

static Footprint find_footprint(const Image *image, Inst *level_index, bool filters) {
    Builder *b = image->b;
    Footprint footprint = {image_level(image, level_index), image->axes};
    footprint.slice = slice_of(image, &footprint.level);
    Inst *at[] = {image->at[0], image->at[1], image->at[2]};
    if (image->is_cube) {
        FacePoint point = project_on_cube(b, image->at);
        footprint.axes = 2;
        footprint.face = point.face;
        at[0] = point.at[0];
        at[1] = point.at[1];
    } else if (image->axes == 1 && !image->layer && filters &&
               image_may_have(image, TEXTURE_HAS_BORDER)) {
        // A line is the top edge of a row, so it takes in half of the border above.
        footprint.axes = 2;
        at[1] = ir_float(b, F32, 0);
    }
    for (unsigned axis = 0; axis < footprint.axes; axis++)
        footprint.spans[axis] = locate(image, axis, at[axis], footprint.level.size[axis], filters);
    return footprint;
}

// Bit `axis` of `corner` picks the side along that axis.
static Place place_of(const Image *image, const Footprint *footprint, unsigned corner,
                      bool filters) {
    Builder *b = image->b;
    const Level *level = &footprint->level;
    Inst *at[3] = {NULL, NULL, footprint->slice}, *in_border = ir_const(b, I1, false);
    for (unsigned axis = 0; axis < footprint->axes; axis++) {
        Place side = footprint->spans[axis].sides[corner >> axis & 1];
        at[axis] = side.index;
        in_border = i_or(b, in_border, side.in_border);
    }
    Inst *face = footprint->face;
    if (face && filters && image_may_have(image, TEXTURE_IS_SEAMLESS)) {
        Inst *is_seamless = image_has(image, TEXTURE_IS_SEAMLESS), *over[2];
        for (unsigned axis = 0; axis < 2; axis++)
            over[axis] =
                ir_select(b, is_seamless,
                          i_add_k(b, footprint->spans[axis].first, corner >> axis & 1), at[axis]);
        cross_seam(b, &face, &over[0], &over[1], level->size[0]);
        at[0] = over[0];
        at[1] = u_min(b, over[1], i_sub_k(b, level->size[1], 1));
    }
    // The limit matters only to a texture that is no cubemap.
    if (face) at[2] = u_min(b, i_add(b, at[2], face), i_sub_k(b, level->size[2], 1));
    Inst *index = at[0];
    for (unsigned axis = 1; axis < 3; axis++)
        if (at[axis]) index = i_add(b, index, i_mul(b, at[axis], texel_stride(image, level, axis)));
    return (Place){index, in_border};
}

// Weights stay whole numbers that add up to TEXTURE_ONE: the total is split along z, then x, then
// y, and each split is rounded.
static Inst *weight_of(Builder *b, const Footprint *footprint, unsigned corner, Inst *total) {
    static const unsigned order[] = {2, 0, 1};
    for (unsigned i = 0; i < 3; i++) {
        unsigned axis = order[i];
        if (axis >= footprint->axes) continue;
        unsigned half = TEXTURE_ONE / 2 - (axis == 1 && !(corner & 1));
        Inst *product = i_mul(b, total, footprint->spans[axis].weight);
        Inst *second = u_shr_k(b, i_add_k(b, product, half), TEXTURE_FRACTION_BITS);
        total = corner >> axis & 1 ? second : i_sub(b, total, second);
    }
    return total;
}

// Only three texels meet at a seamless cube's corner, so they split the share of the fourth.
static void share_out_corner(const Image *image, const Footprint *footprint, Inst *shares[4]) {
    Builder *b = image->b;
    Inst *is_missing[4], *zero = ir_float(b, F32, 0), *spare = zero;
    for (unsigned corner = 0; corner < 4; corner++) {
        is_missing[corner] = image_has(image, TEXTURE_IS_SEAMLESS);
        for (unsigned axis = 0; axis < 2; axis++) {
            Inst *at = i_add_k(b, footprint->spans[axis].first, corner >> axis & 1);
            is_missing[corner] =
                i_and(b, is_missing[corner], ir_not(b, u_lt(b, at, footprint->level.size[0])));
        }
        spare = ir_select(b, is_missing[corner], shares[corner], spare);
    }
    for (unsigned corner = 0; corner < 4; corner++)
        shares[corner] =
            ir_select(b, is_missing[corner], zero, f_add(b, shares[corner], f_div_k(b, spare, 3)));
}

// Adds a level's share, `total`, to the sums.
static void weigh_level(const Image *image, Inst *level_index, Inst *total, bool filters,
                        Inst *sums[CHANNELS]) {
    Builder *b = image->b;
    Footprint footprint = find_footprint(image, level_index, filters);
    unsigned corners = filters ? 1U << footprint.axes : 1;
    Inst *shares[8] = {0};
    for (unsigned corner = 0; corner < corners; corner++) {
        Inst *weight = filters ? weight_of(b, &footprint, corner, total) : total;
        shares[corner] = f_mul_k(b, to_float(b, weight), 1.0 / TEXTURE_ONE);
    }
    if (filters && image->is_cube && image_may_have(image, TEXTURE_IS_SEAMLESS))
        share_out_corner(image, &footprint, shares);
    for (unsigned corner = 0; corner < corners; corner++) {
        Inst *share = shares[corner], *bits[CHANNELS];
        load_texel(image, &footprint.level, place_of(image, &footprint, corner, filters), bits);
        // A texel of no weight must not bring in its infinity or NaN.
        Inst *counts =
            i_or(b, image_has(image, TEXTURE_IS_UNIT), f_lt(b, ir_float(b, F32, 0), share));
        for (unsigned channel = 0; channel < CHANNELS; channel++) {
            Inst *value =
                filter_input(image, ir_select(b, counts, bits[channel], word(b, 0)), channel);
            sums[channel] =
                sums[channel] ? ir_fma(b, value, share, sums[channel]) : f_mul(b, value, share);
        }
    }
}

static Inst *nearest_level(const Fetch *fetch) {
    Builder *b = fetch->image.b;
    return u_shr_k(b, i_add_k(b, fetch->level, TEXTURE_ONE / 2), TEXTURE_FRACTION_BITS);
}

static void take_nearest(const Fetch *fetch, const Level *level, Place place) {
    const Image *image = &fetch->image;
    Inst *bits[CHANNELS];
    load_texel(image, level, place, bits);
    for (unsigned channel = 0; channel < CHANNELS; channel++)
        ir_set(image->b, fetch->results[channel], texel_result(image, bits[channel], channel));
}

static void take_sums(const Fetch *fetch, Inst *const sums[CHANNELS]) {
    const Image *image = &fetch->image;
    for (unsigned channel = 0; channel < CHANNELS; channel++)
        ir_set(image->b, fetch->results[channel], filter_result(image, sums[channel], channel));
}

static void sample(const Fetch *fetch, bool filters) {
    const Image *image = &fetch->image;
    Builder *b = image->b;
    Inst *blends = ir_is_const(fetch->level) ? ir_const(b, I1, false)
                                             : image_has(image, TEXTURE_BLENDS_LEVELS);
    Inst *level =
        ir_select(b, blends, u_shr_k(b, fetch->level, TEXTURE_FRACTION_BITS), nearest_level(fetch));
    Inst *next_share = ir_select(b, blends, i_and_k(b, fetch->level, TEXTURE_ONE - 1), word(b, 0));
    Inst *sums[CHANNELS] = {0};
    if (!filters) {
        Footprint footprint = find_footprint(image, level, false);
        take_nearest(fetch, &footprint.level, place_of(image, &footprint, 0, false));
    } else {
        weigh_level(image, level, k_sub(b, TEXTURE_ONE, next_share), true, sums);
        take_sums(fetch, sums);
    }
    if (ir_is_const(next_share)) return;

    Block *done = branch_unless(fetch->l, i_ne_k(b, next_share, 0));
    if (!filters) weigh_level(image, level, k_sub(b, TEXTURE_ONE, next_share), false, sums);
    weigh_level(image, i_add_k(b, level, 1), next_share, filters, sums);
    take_sums(fetch, sums);
    continue_in(fetch->l, done);
}

static void sample_as_set(const Fetch *fetch) {
    Lowering *l = fetch->l;
    Inst *filters = image_has(&fetch->image, TEXTURE_IS_FILTERED);
    if (ir_is_const(filters)) {
        sample(fetch, filters->imm);
        return;
    }
    Block *nearest = branch_unless(l, filters), *done = ir_new_block(l->b->function);
    sample(fetch, true);
    ir_jump(l->b, done);
    l->b->block = nearest;
    sample(fetch, false);
    continue_in(l, done);
}

// Integer coordinates know no modes: outside the texture is zero.
static void take_indexed(const Fetch *fetch) {
    const Image *image = &fetch->image;
    Builder *b = image->b;
    Footprint footprint = {image_level(image, nearest_level(fetch)), image->axes};
    footprint.slice = slice_of(image, &footprint.level);
    Inst *is_inside = ir_const(b, I1, true);
    for (unsigned axis = 0; axis < image->axes; axis++) {
        Inst *at = image->offsets[axis] ? i_add(b, image->at[axis], image->offsets[axis])
                                        : image->at[axis];
        is_inside = i_and(b, is_inside, u_lt(b, at, footprint.level.size[axis]));
        footprint.spans[axis].sides[0] = (Place){at, ir_const(b, I1, false)};
    }
    Block *done = branch_unless(fetch->l, is_inside);
    take_nearest(fetch, &footprint.level, place_of(image, &footprint, 0, false));
    continue_in(fetch->l, done);
}

static void gather(const Fetch *fetch, const PtxInstruction *in) {
    static const unsigned corners[] = {2, 3, 1, 0};
    const Image *image = &fetch->image;
    unsigned channel = ptx_has(in, PTX_MOD_G)   ? 1
                       : ptx_has(in, PTX_MOD_B) ? 2
                       : ptx_has(in, PTX_MOD_A) ? 3
                                                : 0;
    Footprint footprint = find_footprint(image, word(image->b, 0), true);
    for (unsigned i = 0; i < COUNT_OF(corners); i++) {
        Inst *bits[CHANNELS];
        load_texel(image, &footprint.level, place_of(image, &footprint, corners[i], true), bits);
        ir_set(image->b, fetch->results[i], texel_result(image, bits[channel], channel));
    }
}

static void read_vector(Lowering *l, const PtxOperand *operand, unsigned count, Inst *values[3]) {
    if (count > (operand->kind == PTX_OPERAND_VECTOR ? operand->count : 1))
        lower_fail(l, "a vector of gradients or offsets needs %u elements", count);
    for (unsigned i = 0; i < count; i++) values[i] = lower_read(l, lower_element(operand, i));
}

// The biased level that the instruction asks for. Steps `next` past its operands.
static Inst *asked_level(Lowering *l, const Image *image, const PtxOperand **next) {
    Builder *b = l->b;
    Inst *level;
    if (ptx_has(l->instruction, PTX_MOD_GRAD)) {
        Inst *along_x[3] = {0}, *along_y[3] = {0};
        read_vector(l, (*next)++, image->axes, along_x);
        read_vector(l, (*next)++, image->axes, along_y);
        if (image->at[0]->type != F32) lower_fail(l, "gradients need .f32 coordinates");
        level = level_of_gradients(image, along_x, along_y);
    } else if (ptx_has(l->instruction, PTX_MOD_LEVEL)) {
        level = lower_read(l, (*next)++);
        level = f_mul_k(b, level->type == F32 ? level : to_float(b, level), TEXTURE_ONE);
    } else {
        return word(b, 0);
    }
    level = ir_select(b, is_nan(b, level), ir_float(b, F32, 0), f_clamp(b, level, -0x1p16, 0x1p16));
    return i_add(b, to_integer(b, level), IMAGE_FIELD(image, sampling.level_bias));
}

// A depth to compare with may come last. The hardware ignores it, as CUDA has no depth textures.
static void read_options(Fetch *fetch, const PtxInstruction *in) {
    Image *image = &fetch->image;
    Builder *b = image->b;
    const PtxOperand *next = &in->operands[2];
    Inst *level = asked_level(fetch->l, image, &next);
    level = s_min(b, s_max(b, level, IMAGE_FIELD(image, sampling.min_level)),
                  IMAGE_FIELD(image, sampling.max_level));
    fetch->level = image_may_have(image, TEXTURE_IS_MIPMAPPED) ? level : word(b, 0);
    if (next == &in->operands[in->operand_count] || next->type == PTX_TYPE_F32 ||
        (next->count == 1 && image->axes > 1))
        return;
    if (image->is_cube) lower_fail(fetch->l, "a cubemap takes no offsets");
    read_vector(fetch->l, next, image->axes, image->offsets);
}

static void write_results(const Fetch *fetch, const PtxInstruction *in) {
    Builder *b = fetch->image.b;
    unsigned per_element = in->types[0] == PTX_TYPE_F16X2 ? 2 : 1;
    if (in->vector * per_element > CHANNELS) lower_fail(fetch->l, "a texel has only four channels");
    for (unsigned i = 0; i < in->vector; i++) {
        Inst *value = ir_get(b, fetch->results[i * per_element]);
        if (per_element == 2 || in->types[0] == PTX_TYPE_F16)
            value = ir_cast(b, OP_FLOAT_TO_HALF, I16, float_of(b, value));
        if (per_element == 2) {
            Inst *high = ir_cast(b, OP_FLOAT_TO_HALF, I16,
                                 float_of(b, ir_get(b, fetch->results[2 * i + 1])));
            value = pack_into(b, I32, pack_into(b, I32, NULL, value, 0), high, 16);
        }
        lower_write(fetch->l, lower_element(&in->operands[0], i), value);
    }
    lower_write(fetch->l, in->second, ir_const(b, I1, true)); // every texel is resident
}

// A null handle, which an unbound reference has too, reads as zero.
void lower_fetch(Lowering *l, const PtxInstruction *in) {
    Builder *b = l->b;
    Fetch fetch = {l, image_open(l, &in->operands[1])};
    bool is_indexed = fetch.image.at[0]->type != F32;
    if (is_indexed && fetch.image.is_cube) lower_fail(l, "a cubemap needs .f32 coordinates");
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        fetch.results[channel] = ir_new_var(b->function, I32);
        ir_set(b, fetch.results[channel], word(b, 0));
    }
    Block *done = branch_unless(l, i_ne_k(b, fetch.image.handle, 0));
    read_options(&fetch, in);
    if (in->opcode == PTX_OP_TLD4)
        gather(&fetch, in);
    else if (is_indexed)
        take_indexed(&fetch);
    else
        sample_as_set(&fetch);
    continue_in(l, done);
    write_results(&fetch, in);
}

// The lattice of shapes, and the shapes of leaves.
#include "jit/analysis/shape.h"

#include <string.h>

static bool is_flat(const Shape *shape, unsigned rows) {
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        if (shape->offsets[lane] != shape->offsets[row_start(rows, lane)]) return false;
    return true;
}

unsigned shape_flat_rows(const Shape *shape) {
    if (shape_is_varying(shape) || shape->wrap_scale) return 0;
    for (unsigned rows = shape->rows; rows <= MOST_ROWS; rows *= 2)
        if (is_flat(shape, rows)) return rows;
    return 0;
}

void shape_span(const Shape *shape, unsigned rows, int64_t *lowest, int64_t *highest) {
    *lowest = *highest = 0;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        const int64_t step = shape_step(shape, rows, lane);
        if (step < *lowest) *lowest = step;
        if (step > *highest) *highest = step;
    }
}

bool shape_is_separable(const Shape *shape, unsigned rows, unsigned bits) {
    if (bits > shape->align || shape->wrap_scale) return false;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        if ((shape->offsets[lane] ^ shape->offsets[row_start(rows, lane)]) & ~low_bits(bits))
            return false;
    return true;
}

const Shape *shape_intern(Shapes *shapes, Shape *draft) {
    Shape shape;
    memset(&shape, 0, sizeof shape); // its padding is part of the key
    shape.type = draft->type;
    shape.is_scattered = draft->is_scattered;
    shape.is_signed = draft->is_signed;
    if (draft->rows) {
        const unsigned width = type_bits(draft->type);
        shape.wrap_scale = draft->wrap_scale;
        shape.wrap_source = draft->wrap_scale ? draft->wrap_source : NULL;
        const unsigned most_align = shape.wrap_scale ? 32 : width;
        shape.align = (uint8_t)(draft->align < most_align ? draft->align : most_align);
        shape.rows = shape.align == width ? 1 : draft->rows;
        for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
            const uint64_t base =
                draft->offsets[row_start(shape.rows, lane)] & ~low_bits(shape.align);
            shape.offsets[lane] = (draft->offsets[lane] - base) & low_bits(width);
        }
    }
    const size_t key_size = shape.rows ? sizeof shape : offsetof(Shape, offsets);
    void **slot = map_slot(shapes->arena, &shapes->interned, &shape, key_size);
    if (!*slot) *slot = memcpy(arena_new(shapes->arena, Shape), &shape, sizeof shape);
    return *slot;
}

const Shape *shape_varying(Shapes *shapes, Type type, bool is_scattered) {
    return shape_intern(shapes, &(Shape){.type = type, .is_scattered = is_scattered});
}

const Shape *shape_flat(Shapes *shapes, Type type, unsigned rows, unsigned align) {
    return shape_intern(shapes, &(Shape){type, (uint8_t)rows, (uint8_t)align});
}

static bool join_at(const Shape *a, const Shape *b, unsigned rows, Shape *joined) {
    uint64_t differences = 0;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        if (shape_step(a, rows, lane) != shape_step(b, rows, lane)) return false;
        differences |= a->offsets[lane] ^ b->offsets[lane];
    }
    *joined = *(a->wrap_scale ? a : b);
    joined->rows = (uint8_t)rows;
    joined->align = a->align < b->align ? a->align : b->align;
    if (differences && __builtin_ctzll(differences) < joined->align)
        joined->align = (uint8_t)__builtin_ctzll(differences);
    // Only integers have patterns: the rest can be constant, or the same within a row.
    const bool has_patterns = a->type != I1 && !type_is_float(a->type);
    if (!has_patterns) joined->align = 0;
    return has_patterns || is_flat(a, rows);
}

const Shape *shape_join(Shapes *shapes, const Shape *a, const Shape *b, unsigned rows) {
    if (a == b && (rows <= a->rows || shape_is_varying(a) || shape_is_constant(a))) return a;
    const bool wraps_agree = !a->wrap_scale || !b->wrap_scale ||
                             (a->wrap_scale == b->wrap_scale && a->wrap_source == b->wrap_source);
    if (a->rows && b->rows && wraps_agree) {
        Shape joined;
        while (rows < a->rows || rows < b->rows) rows *= 2;
        for (; rows <= MOST_ROWS; rows *= 2)
            if (join_at(a, b, rows, &joined)) return shape_intern(shapes, &joined);
    }
    return shape_varying(shapes, a->type, a->is_scattered || b->is_scattered);
}

// What all the warps of a block have in common.
static const Shape *shape_of_thread_index(Shapes *shapes, unsigned axis) {
    const uint32_t *block = shapes->variant->block;
    if (!block[0]) return shape_varying(shapes, I32, false);
    const Shape *common = NULL;
    for (uint32_t first = 0; first < block[0] * block[1] * block[2]; first += WARP_SIZE) {
        Shape warp = {I32, 1, 32};
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            warp.offsets[lane] = thread_index(block, first + lane, axis);
        const Shape *shape = shape_intern(shapes, &warp);
        common = common ? shape_join(shapes, common, shape, 1) : shape;
    }
    return common;
}

static const Shape *shape_rising(Shapes *shapes, Type type, unsigned align, uint64_t start,
                                 uint64_t stride) {
    Shape shape = {type, 1, (uint8_t)align};
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) shape.offsets[lane] = start + lane * stride;
    return shape_intern(shapes, &shape);
}

const Shape *shape_of_leaf(Shapes *shapes, const Inst *leaf) {
    if (leaf->op == OP_CONST || leaf->op == OP_UNDEF)
        return shape_rising(shapes, leaf->type, 64, leaf->imm, 0);
    if (leaf->op == OP_WINDOW)
        return shape_rising(shapes, I64, 4, 0, leaf->imm == SPACE_LOCAL ? shapes->local_stride : 0);
    if (leaf->op == OP_SPECIAL && leaf->imm == SPECIAL_LANE)
        return shape_rising(shapes, I32, 32, 0, 1);
    if (leaf->op == OP_SPECIAL && leaf->imm <= SPECIAL_TID_Z)
        return shape_of_thread_index(shapes, (unsigned)leaf->imm);
    return shape_flat(shapes, leaf->type, 1, (unsigned)__builtin_ctzll(leaf->ones));
}

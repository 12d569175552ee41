// How a value differs between the lanes of a warp. This is where the speed comes from: what is not
// varying is computed in scalars, and an address with a known pattern needs no gather.
#ifndef ANYWARP_JIT_SHAPE_H
#define ANYWARP_JIT_SHAPE_H

#include "jit/ir/ir.h"
#include "jit/jit.h"

enum { MOST_ROWS = 8 };

// The warp is cut into `rows` equal runs of lanes, and in each active lane
//
//     value = base[row of the lane] + offsets[lane]
//
// where only the bases are unknown, and each is a multiple of 2^align. So a uniform value has one
// row and equal offsets, an affine one has rising offsets, and a constant has `align` at its width.
// Code holds such a value as one scalar for each row: what the row's first lane has, or would have
// if it were active. Any operation on those scalars thus gives the result's scalars.
//
// Widening an index keeps its pattern only if it does not wrap around inside a row. Where that is
// not proven, the index's scalars travel along, and a lane that wrapped is off by `wrap_scale`.
//
// Shapes are interned: equal ones have one address.
typedef struct Shape {
    Type type;
    uint8_t rows; // 0 if varying: nothing is known
    uint8_t align;
    bool is_scattered; // varying, and unlikely to turn out contiguous at run time
    bool is_signed;    // of a wrap_source: how it was widened
    uint64_t wrap_scale;
    const struct Shape *wrap_source;
    uint64_t offsets[WARP_SIZE];
} Shape;

typedef struct Shapes {
    Arena *arena;
    const JitVariant *variant;
    uint32_t local_stride; // between the local windows of neighbouring lanes
    Map interned;
} Shapes;

static inline bool shape_is_varying(const Shape *shape) { return !shape->rows; }
static inline bool shape_is_constant(const Shape *shape) {
    return shape->rows && shape->align == type_bits(shape->type);
}
static inline unsigned row_start(unsigned rows, unsigned lane) {
    return lane & ~((WARP_SIZE >> __builtin_ctz(rows)) - 1);
}
// How far `lane` is from the first of its row, when the warp is cut into `rows`.
static inline int64_t shape_step(const Shape *shape, unsigned rows, unsigned lane) {
    return sign_extend(shape->offsets[lane] - shape->offsets[row_start(rows, lane)], shape->type);
}
// The fewest rows within each of which the value is the same, or 0.
unsigned shape_flat_rows(const Shape *shape);
static inline bool shape_is_uniform(const Shape *shape) { return shape_flat_rows(shape) == 1; }
// The range of shape_step over all lanes.
void shape_span(const Shape *shape, unsigned rows, int64_t *lowest, int64_t *highest);
// Whether the lanes of a row differ only in their low `bits` bits, with no carry out of those.
bool shape_is_separable(const Shape *shape, unsigned rows, unsigned bits);

const Shape *shape_intern(Shapes *shapes, Shape *draft);
const Shape *shape_varying(Shapes *shapes, Type type, bool is_scattered);
const Shape *shape_flat(Shapes *shapes, Type type, unsigned rows, unsigned align);
// The narrowest shape that holds either, with at least `rows` rows.
const Shape *shape_join(Shapes *shapes, const Shape *a, const Shape *b, unsigned rows);

const Shape *shape_of_leaf(Shapes *shapes, const Inst *leaf);
// From the shapes of its operands, for anything but a phi.
const Shape *shape_of_inst(Shapes *shapes, const Inst *inst);

// Fills Inst.ones, and marks the ORs that are additions.
void analyse_known_bits(Function *function, const JitVariant *variant);

#endif

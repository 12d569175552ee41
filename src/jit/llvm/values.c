// Keeps each value in the form that its shape allows, and widens it when a user needs more.
#include "jit/llvm/emitter.h"

unsigned component_count(const Shape *shape) {
    if (shape_is_varying(shape)) return 1;
    if (shape_is_constant(shape)) return 0;
    return shape->rows + (shape->wrap_scale ? shape->wrap_source->rows : 0U);
}

LLVMTypeRef component_type(const Emitter *e, const Shape *shape, unsigned index) {
    if (!shape_is_varying(shape))
        return code_type(e->code, index < shape->rows ? shape->type : I32, 0);
    return shape->type == I1 ? code_type(e->code, I32, 0)
                             : code_type(e->code, shape->type, WARP_SIZE);
}

static Value frame_pointer(Emitter *e, const Inst *inst, unsigned index) {
    return warp_field(e, e->plan->frame_offsets[inst->id] + index * sizeof(uint64_t));
}

static unsigned frame_alignment(const Inst *inst) {
    if (!shape_is_varying(inst->shape)) return 8;
    return inst->type == I1 ? 4 : inst->type == I8 ? 32 : 64;
}

Value is_full(Emitter *e) { return compare_imm(e->code, LLVMIntEQ, e->mask, ALL_LANES); }

Value merge_lanes(Emitter *e, Value mask, Value fresh, Value old) {
    const Code *c = e->code;
    if (lanes_of(fresh)) return blend(c, mask, fresh, old);
    Value kept = binary(c, LLVMAnd, old, binary_imm(c, LLVMXor, mask, ALL_LANES));
    return binary(c, LLVMOr, binary(c, LLVMAnd, fresh, mask), kept);
}

// Parked lanes keep their part of a vector in the frame. Their scalars are the scheduler's care.
static void store_in_frame(Emitter *e, const Inst *inst, unsigned index, Value value) {
    const Code *c = e->code;
    Value pointer = frame_pointer(e, inst, index);
    const unsigned alignment = frame_alignment(inst);
    if (e->plan->may_split && shape_is_varying(inst->shape) && !is_always(is_full(e)))
        value = merge_lanes(e, e->mask, value, load(c, LLVMTypeOf(value), pointer, alignment));
    store(c, value, pointer, alignment);
}

void define(Emitter *e, const Inst *inst, const Value *components) {
    Arena *arena = ir_arena(e->plan->function);
    Home *home = home_of(e, inst);
    const unsigned count = component_count(inst->shape);
    const bool is_in_frame = e->plan->frame_offsets[inst->id] && home->leaves_block;
    home->block = e->block;
    home->components = arena_array(arena, Value, count);
    // A resumed warp enters in the middle, and LLVM cannot see that it never reaches these uses.
    if (home->leaves_block && e->plan->points.count && !is_in_frame)
        home->slots = arena_array(arena, Value, count);
    for (unsigned i = 0; i < count; i++) {
        home->components[i] = components[i];
        if (is_in_frame) store_in_frame(e, inst, i, components[i]);
        if (!home->slots) continue;
        home->slots[i] = new_slot(e->code, LLVMTypeOf(components[i]));
        store_slot(e->code, components[i], home->slots[i]);
    }
}

void define_one(Emitter *e, const Inst *inst, Value component) { define(e, inst, &component); }

static Value component(Emitter *e, const Inst *inst, unsigned index) {
    const Home *home = home_of(e, inst);
    if (!home->components)
        return shape_is_varying(inst->shape) ? leaf_vector(e, inst) : leaf_row(e, inst, index);
    if (home->block == e->block || !home->leaves_block || !e->plan->points.count)
        return home->components[index];
    if (home->slots) return load_slot(e->code, home->slots[index]);
    return load(e->code, component_type(e, inst->shape, index), frame_pointer(e, inst, index),
                frame_alignment(inst));
}

Value row_of(Emitter *e, const Inst *inst, unsigned rows, unsigned row) {
    const Shape *shape = inst->shape;
    const unsigned lane = row * WARP_SIZE / rows;
    if (shape_is_constant(shape)) return constant(e->code, inst->type, shape->offsets[lane]);
    Value first = component(e, inst, row * shape->rows / rows);
    const int64_t step = shape_step(shape, shape->rows, lane);
    return step ? binary_imm(e->code, LLVMAdd, first, (uint64_t)step) : first;
}

Value wrap_row_of(Emitter *e, const Inst *inst, unsigned row) {
    return component(e, inst, inst->shape->rows + row);
}

Value unsigned_wrap_row(Emitter *e, const Inst *inst, unsigned row) {
    Value index = wrap_row_of(e, inst, row);
    if (inst->shape->wrap_source->is_signed) index = binary_imm(e->code, LLVMXor, index, 1U << 31);
    return resize(e->code, index, I64, false);
}

// Each row's scalar in all of its lanes, plus the lane's step.
static Value spread(Emitter *e, const Shape *shape, Type type, const Value *scalars) {
    const Code *c = e->code;
    Value rows[MOST_ROWS];
    uint64_t steps[WARP_SIZE], any_step = 0;
    for (unsigned row = 0; row < shape->rows; row++)
        rows[row] = splat(c, scalars[row], WARP_SIZE / shape->rows);
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        any_step |= steps[lane] = (uint64_t)shape_step(shape, shape->rows, lane);
    Value bases = concatenate(c, shape->rows, rows);
    return any_step ? binary(c, LLVMAdd, bases, constant_vector(c, type, WARP_SIZE, steps)) : bases;
}

static Value undo_wraps(Emitter *e, const Inst *inst, Value vector) {
    const Code *c = e->code;
    const Shape *source = inst->shape->wrap_source;
    Value indices[MOST_ROWS];
    for (unsigned row = 0; row < source->rows; row++)
        indices[row] = unsigned_wrap_row(e, inst, row);
    Value carries = binary_imm(c, LLVMAnd, spread(e, source, I64, indices), ~(uint64_t)UINT32_MAX);
    const int64_t factor = (int64_t)inst->shape->wrap_scale >> 32;
    return binary(c, LLVMSub, vector, binary_imm(c, LLVMMul, carries, (uint64_t)factor));
}

Value vector_of(Emitter *e, const Inst *inst) {
    const Shape *shape = inst->shape;
    if (shape_is_varying(shape)) return component(e, inst, 0);
    if (shape_is_constant(shape))
        return constant_vector(e->code, inst->type, WARP_SIZE, shape->offsets);
    Value scalars[MOST_ROWS];
    for (unsigned row = 0; row < shape->rows; row++) scalars[row] = component(e, inst, row);
    Value vector = spread(e, shape, inst->type, scalars);
    return shape->wrap_scale ? undo_wraps(e, inst, vector) : vector;
}

Value mask_of(Emitter *e, const Inst *predicate) {
    const Code *c = e->code;
    const Shape *shape = predicate->shape;
    if (shape_is_varying(shape)) return component(e, predicate, 0);
    if (shape_is_constant(shape)) {
        uint64_t bits = 0;
        for (unsigned lane = 0; lane < WARP_SIZE; lane++) bits |= shape->offsets[lane] << lane;
        return word(c, bits);
    }
    Value mask = word(c, 0);
    for (unsigned row = 0, lanes = WARP_SIZE / shape->rows; row < shape->rows; row++) {
        Value part = choose(c, component(e, predicate, row),
                            word(c, low_bits(lanes) << row * lanes), word(c, 0));
        mask = binary(c, LLVMOr, part, mask);
    }
    return mask;
}

Value piece_of(Emitter *e, const Inst *predicate, unsigned piece) {
    const Home *home = home_of(e, predicate);
    if (home->pieces[0] && home->block == e->block) return home->pieces[piece];
    const unsigned width = e->code->target->piece_lanes;
    return mask_lanes(e->code, mask_of(e, predicate), piece * width, width);
}

void components_as(Emitter *e, const Inst *inst, const Shape *shape, Value *components) {
    if (shape_is_varying(shape))
        components[0] = inst->type == I1 ? mask_of(e, inst) : vector_of(e, inst);
    const unsigned count = shape_is_varying(shape) ? 0 : component_count(shape);
    for (unsigned i = 0; i < count; i++) {
        if (i < shape->rows)
            components[i] = row_of(e, inst, shape->rows, i);
        else if (inst->shape->wrap_scale)
            components[i] = wrap_row_of(e, inst, i - shape->rows);
        else
            components[i] = word(e->code, shape->wrap_source->is_signed
                                              ? 0
                                              : 1U << 31); // as far from wrapping as can be
    }
}

Value buffer(Emitter *e, Buffer which) {
    if (!e->buffers[which]) {
        const unsigned vectors = which == BUFFER_DATA ? MOST_ELEMENTS : 1;
        e->buffers[which] =
            new_slot(e->code, LLVMArrayType2(code_type(e->code, I64, WARP_SIZE), vectors));
    }
    return e->buffers[which];
}

Value spill(Emitter *e, Buffer which, unsigned position, Value vector) {
    Value place = offset_imm(e->code, buffer(e, which), (int64_t)position * VECTOR_BYTES);
    store(e->code, vector, place, 64);
    return place;
}

Value load_lane(Emitter *e, Type type, Value array, Value lane) {
    return load(e->code, code_type(e->code, type, 0), element_at(e->code, type, array, lane),
                type_bytes(type));
}

void store_lane(Emitter *e, Value value, Value array, Value lane) {
    store(e->code, value, LLVMBuildGEP2(e->code->builder, LLVMTypeOf(value), array, &lane, 1, ""),
          1);
}

// Joins accesses to neighbouring fields of a struct into one. When each lane has its own struct,
// a field at a time is a strided move, while all the fields together are a dense one.
#include <stdlib.h>

#include "jit/analysis/flow.h"
#include "jit/ir/build.h"

enum { LONGEST_SEARCH = 200 };

static Inst *base_of(const Inst *access) {
    Inst *address = ir_arg(access, 0);
    return has_displacement(address) ? ir_arg(address, 0) : address;
}

static int64_t displacement_of(const Inst *access) {
    const Inst *address = ir_arg(access, 0);
    return has_displacement(address) ? sign_extend(ir_arg(address, 1)->imm, address->type) : 0;
}

// How many elements fit between one lane's address and the next lane's.
static unsigned room_of(const Inst *access) {
    const Shape *shape = ir_arg(access, 0)->shape;
    if (ir_access_count(access) > 1 || access->flags & INST_VOLATILE) return 0;
    if (shape_is_varying(shape)) return access->op == OP_LOAD && shape->is_scattered ? 4 : 0;
    const uint64_t room =
        (uint64_t)llabs(shape_step(shape, shape->rows, 1)) / type_bytes(ir_access_type(access));
    return room < MOST_ELEMENTS ? (unsigned)room : MOST_ELEMENTS;
}

static bool is_fellow(const Inst *first, const Inst *other) {
    return other->op == first->op && other->space == first->space && other->flags == first->flags &&
           ir_access_count(other) == 1 && ir_access_type(other) == ir_access_type(first) &&
           base_of(other) == base_of(first);
}

static bool is_obstacle(const Inst *first, const Inst *other) {
    if (other->op == OP_PREFETCH) return false;
    if (!ir_is_access(other) || other->flags & INST_VOLATILE)
        return op_is(other->op, TRAIT_WRITES | TRAIT_READS);
    const bool is_apart = other->space != first->space && other->space != SPACE_GENERIC &&
                          first->space != SPACE_GENERIC;
    return !is_apart && (first->op == OP_STORE || other->op == OP_STORE);
}

typedef struct Fields {
    Inst *at[2 * MOST_ELEMENTS - 1]; // by distance from the first, which is in the middle
    Inst *in_order[2 * MOST_ELEMENTS - 1];
    unsigned count;
} Fields;

static Fields find_fields(Inst *first) {
    Fields fields = {0};
    const int64_t size = type_bytes(ir_access_type(first));
    unsigned searched = 0;
    for (Inst *inst = first; inst && searched++ < LONGEST_SEARCH; inst = inst->next) {
        const int64_t distance =
            is_fellow(first, inst) ? displacement_of(inst) - displacement_of(first) : INT32_MAX;
        const bool is_near = distance % size == 0 && llabs(distance / size) < MOST_ELEMENTS;
        if (is_near && !fields.at[MOST_ELEMENTS - 1 + distance / size])
            fields.at[MOST_ELEMENTS - 1 + distance / size] = fields.in_order[fields.count++] = inst;
        else if (is_obstacle(first, inst))
            break;
    }
    return fields;
}

// The lowest field's address may be computed only further on, so it is made anew.
static Inst *address_at(Builder *b, const Inst *lowest) {
    const Inst *model = ir_arg(lowest, 0);
    if (!has_displacement(model)) return base_of(lowest);
    Inst *address = ir_emit(b, model->op, model->type, 2, model->args.at);
    address->flags = model->flags;
    address->ones = model->ones;
    address->shape = model->shape;
    return address;
}

static void merge(Inst *place, Inst *const *fields, unsigned count) {
    Builder b = ir_builder_before(place);
    const bool is_load = place->op == OP_LOAD;
    Inst *args[MOST_ELEMENTS + 1] = {address_at(&b, fields[0])};
    for (unsigned i = 0; !is_load && i < count; i++) args[i + 1] = ir_arg(fields[i], 1);
    Inst *whole = ir_emit(&b, place->op, place->type, is_load ? 1 : count + 1, args);
    whole->space = place->space;
    whole->flags = place->flags | INST_PACKED;
    whole->shape = place->shape;
    whole->imm = is_load ? count : 0;
    Inst *parts[MOST_ELEMENTS];
    for (unsigned i = 0; is_load && i < count; i++) {
        parts[i] = ir_part(&b, whole->type, whole, i);
        parts[i]->shape = whole->shape;
        parts[i]->ones = fields[i]->ones;
    }
    for (unsigned i = 0; i < count; i++) {
        if (is_load)
            ir_replace(fields[i], parts[i]);
        else
            ir_remove(fields[i]);
    }
}

// Loads move up to the first of them, and stores down to the last.
static bool merge_from(Inst *first) {
    const unsigned room = first->op == OP_LOAD || first->op == OP_STORE ? room_of(first) : 0;
    if (room < 2) return false;
    const Fields fields = find_fields(first);
    unsigned low = MOST_ELEMENTS - 1, count = 1;
    for (; count < room && low && fields.at[low - 1]; count++) low--;
    while (count < room && low + count < COUNT_OF(fields.at) && fields.at[low + count]) count++;
    if (count < 2) return false;
    Inst *place = first;
    for (unsigned i = 0; first->op == OP_STORE && i < fields.count; i++)
        for (unsigned k = low; k < low + count; k++)
            if (fields.in_order[i] == fields.at[k]) place = fields.at[k];
    merge(place, fields.at + low, count);
    return true;
}

void merge_accesses(Plan *plan) {
    vec_each (block, &plan->function->blocks) {
        if (block->flow->lane_range) continue;
        for (Inst *inst = block->first, *previous = NULL; inst;) {
            ir_resolve_args(inst);
            if (!merge_from(inst)) previous = inst;
            inst = previous ? previous->next : block->first;
        }
    }
    ir_apply_replacements(plan->function);
}

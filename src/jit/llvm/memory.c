// Loads and stores: picks the way from the address's shape, and does those that need only scalars.
#include <stdlib.h>

#include "jit/llvm/emitter.h"

Value row_lanes(Emitter *e, unsigned rows, unsigned row) {
    const unsigned lanes = WARP_SIZE / rows;
    return binary_imm(e->code, LLVMAnd, e->mask, low_bits(lanes) << row * lanes);
}

// An offset is signed here, since a row's first lane may be inactive and lie before the window.
// A valid one is far from wrapping, so small constants can be added after it is widened.
Value row_pointer(Emitter *e, const Inst *access, unsigned rows, unsigned row) {
    const Code *c = e->code;
    const Inst *address = ir_arg(access, 0);
    if (space_is_flat(access->space))
        return LLVMBuildIntToPtr(c->builder, row_of(e, address, rows, row), c->pointer, "");
    int64_t displacement = 0;
    if (address->block == e->block && has_displacement(address) &&
        !shape_is_varying(ir_arg(address, 0)->shape)) {
        displacement = sign_extend(ir_arg(address, 1)->imm, I32);
        address = ir_arg(address, 0);
    }
    const unsigned own_rows = address->shape->rows;
    const int64_t step = shape_step(address->shape, own_rows, row * WARP_SIZE / rows);
    if (own_rows < rows && llabs(step) < WINDOW_PADDING) {
        displacement += step;
        row = row * own_rows / rows;
        rows = own_rows;
    }
    Value offset = resize(c, row_of(e, address, rows, row), I64, true);
    return offset_imm(c, offset_by(c, window_base(e, access->space), offset), displacement);
}

bool check_root_alignment(Emitter *e, const Inst *access) {
    const Inst *root = alignment_root(access);
    if (!(ir_arg(access, 0)->ones & (ir_access_alignment(access) - 1))) return true;
    if (!shape_is_uniform(root->shape)) return false;
    Value low = low_address_bits(e, access, scalar_of(e, root));
    fault_unless(e, compare_imm(e->code, LLVMIntEQ, low, 0), FAULT_MISALIGNED, e->mask);
    return true;
}

Value launch_streams(Emitter *e) {
    const Code *c = e->code;
    return compare_imm(c, LLVMIntNE,
                       load_invariant(c, code_type(c, I32, 0),
                                      offset_imm(c, e->launch, offsetof(Launch, streams))),
                       0);
}

void emit_prefetch(Emitter *e, const Inst *inst) {
    enum { LINE_BYTES = 64 };
    const Code *c = e->code;
    const Shape *shape = ir_arg(inst, 0)->shape;
    if (c->target->tier != TIER_FULL) return;
    Value function = declare_intrinsic(c, "llvm.prefetch", 1, (LLVMTypeRef[]){c->pointer}),
          row = NULL;
    Label after =
        inst->flags & INST_STREAMS ? continue_unless(c, launch_streams(e), ODDS_EVEN) : NULL;
    int64_t covered = 0;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        const int64_t step = shape_step(shape, shape->rows, lane);
        if (lane == row_start(shape->rows, lane))
            row = offset_by(c, row_pointer(e, inst, shape->rows, lane * shape->rows / WARP_SIZE),
                            scalar_of(e, ir_arg(inst, 1)));
        else if (llabs(step - covered) < LINE_BYTES)
            continue;
        const bool is_next = step > covered && step - covered < (int64_t)2 * LINE_BYTES;
        covered = is_next && step ? covered + LINE_BYTES : step;
        call(c, function, 4,
             (Value[]){offset_imm(c, row, covered), word(c, inst->imm), word(c, 3), word(c, 1)});
    }
    if (after) fall_into(c, after);
}

Value low_address_bits(Emitter *e, const Inst *access, Value address) {
    const uint64_t low = ir_access_alignment(access) - 1;
    if (!(ir_arg(access, 0)->ones & low)) return LLVMConstNull(type_like(e->code, I32, address));
    return binary_imm(e->code, LLVMAnd, resize(e->code, address, I32, false), low);
}

Value load_memory(Emitter *e, const Inst *access, LLVMTypeRef type, Value pointer) {
    Value value = load(e->code, type, pointer, 1);
    if (access->flags & INST_VOLATILE)
        LLVMSetVolatile(value, true);
    else if (access->flags & INST_INVARIANT)
        mark_invariant(e->code, value);
    return value;
}

void store_memory(Emitter *e, const Inst *access, Value value, Value pointer) {
    LLVMSetVolatile(store(e->code, value, pointer, 1), (access->flags & INST_VOLATILE) != 0);
}

static Value buffered_element(const Transfer *t, unsigned element) {
    return offset_imm(t->e->code, buffer(t->e, BUFFER_DATA),
                      (int64_t)element * WARP_SIZE * t->size);
}

void transfer_to_buffer(const Transfer *t) {
    for (unsigned i = 0; t->access->op == OP_STORE && i < t->count; i++)
        store(t->e->code, t->data[i], buffered_element(t, i), 32);
}

void transfer_from_buffer(const Transfer *t) {
    const Code *c = t->e->code;
    for (unsigned i = 0; t->access->op == OP_LOAD && i < t->count; i++)
        store_slot(c, load(c, code_type(c, t->type, WARP_SIZE), buffered_element(t, i), 32),
                   t->data[i]);
}

// A row with no active lane is pointed at the stack, which costs less than a branch.
Value checked_row_pointer(Emitter *e, const Inst *access, unsigned rows, unsigned row) {
    const Code *c = e->code;
    Value lanes = row_lanes(e, rows, row);
    Value is_active = rows == 1 ? constant(c, I1, 1) : compare_imm(c, LLVMIntNE, lanes, 0);
    if (!check_root_alignment(e, access)) {
        Value low = low_address_bits(e, access, row_of(e, ir_arg(access, 0), rows, row));
        Value is_fine =
            either(c, LLVMBuildNot(c->builder, is_active, ""), compare_imm(c, LLVMIntEQ, low, 0));
        fault_unless(e, is_fine, FAULT_MISALIGNED, lanes);
    }
    Value pointer = row_pointer(e, access, rows, row);
    return is_always(is_active) ? pointer : choose(c, is_active, pointer, buffer(e, BUFFER_ROWS));
}

// Of several lanes that store to one address, the highest wins.
static Value stored_by_row(Emitter *e, const Inst *value, unsigned rows, unsigned row) {
    const Code *c = e->code;
    const unsigned flat_rows = shape_flat_rows(value->shape);
    if (flat_rows && flat_rows <= rows) return row_of(e, value, rows, row);
    Value lanes = binary_imm(c, LLVMOr, row_lanes(e, rows, row), 1);
    Value lane = binary_imm(c, LLVMXor,
                            intrinsic(c, "llvm.ctlz", 2, (Value[]){lanes, constant(c, I1, 1)}), 31);
    return load_lane(e, value->type, spill(e, BUFFER_DATA, 0, vector_of(e, value)), lane);
}

static void emit_flat(Emitter *e, const Inst *access, unsigned rows, Value *parts) {
    const Type type = ir_access_type(access);
    for (unsigned row = 0; row < rows; row++) {
        Value pointer = checked_row_pointer(e, access, rows, row);
        for (unsigned i = 0; i < ir_access_count(access); i++) {
            Value place = offset_imm(e->code, pointer, (int64_t)i * type_bytes(type));
            if (access->op == OP_STORE)
                store_memory(e, access, stored_by_row(e, ir_arg(access, i + 1), rows, row), place);
            else
                parts[i * MOST_ROWS + row] =
                    load_memory(e, access, code_type(e->code, type, 0), place);
        }
    }
}

static void emit_transfer(Emitter *e, const Inst *access, Value *parts) {
    const Type type = ir_access_type(access);
    Transfer t = {e, access, type, type_bytes(type), ir_access_count(access)};
    for (unsigned i = 0; i < t.count; i++)
        t.data[i] = access->op == OP_STORE ? vector_of(e, ir_arg(access, i + 1))
                                           : new_slot(e->code, code_type(e->code, type, WARP_SIZE));
    if (shape_is_varying(ir_arg(access, 0)->shape))
        emit_gather_or_scatter(&t);
    else
        emit_patterned(&t);
    for (size_t i = 0; access->op == OP_LOAD && i < t.count; i++)
        parts[i * MOST_ROWS] = load_slot(e->code, t.data[i]);
}

// A block has one worker, so within it only the compiler must keep the order.
void emit_fence(Emitter *e, LLVMAtomicOrdering ordering, Space space) {
    LLVMBuildFence(e->code->builder, ordering, space == SPACE_SHARED, "");
}

void emit_access(Emitter *e, const Inst *inst) {
    Value *parts =
        arena_array(ir_arena(e->plan->function), Value, (size_t)ir_access_count(inst) * MOST_ROWS);
    const bool is_watched = inst->flags & INST_VOLATILE;
    if (is_watched && inst->op == OP_STORE) emit_fence(e, LLVMAtomicOrderingRelease, inst->space);
    const unsigned rows = shape_flat_rows(ir_arg(inst, 0)->shape);
    if (rows)
        emit_flat(e, inst, rows, parts);
    else
        emit_transfer(e, inst, parts);
    if (inst->op == OP_STORE) return;
    if (is_watched) emit_fence(e, LLVMAtomicOrderingAcquire, inst->space);
    home_of(e, inst)->parts = parts;
    if (inst->imm == 1) define(e, inst, parts);
}

// Atomics, lane by lane in ascending order. Shared memory needs no locked instruction, since a
// block has one worker; and lanes that agree on the address make one update together.
#include "jit/llvm/emitter.h"

typedef struct Atomic {
    Emitter *e;
    const Inst *inst;
    Value operands[2], results; // spilled vectors; an operand that is uniform stays a scalar
    Index index;
    Value indices;
    Value running; // slot: the value at the one address, while lanes take turns
} Atomic;

static const Op reductions[ATOMIC_FADD + 1] = {[ATOMIC_ADD] = OP_ADD,   [ATOMIC_AND] = OP_AND,
                                               [ATOMIC_OR] = OP_OR,     [ATOMIC_XOR] = OP_XOR,
                                               [ATOMIC_UMIN] = OP_UMIN, [ATOMIC_UMAX] = OP_UMAX,
                                               [ATOMIC_SMIN] = OP_SMIN, [ATOMIC_SMAX] = OP_SMAX};

static bool is_private(const Inst *inst) { return !space_is_flat(inst->space); }

// A GPU's float addition in global memory has no subnormals. The branch is off the sum's own path.
static Value flushed(const Atomic *a, Value x) {
    const Code *c = a->e->code;
    if (a->inst->type != F32 || is_private(a->inst)) return x;
    Value bits = reinterpret(c, x, I32), result = new_slot(c, LLVMTypeOf(x));
    store_slot(c, x, result);
    Value below = binary_imm(c, LLVMSub, binary_imm(c, LLVMAnd, bits, INT32_MAX), 1);
    Label after =
        continue_unless(c, compare_imm(c, LLVMIntUGE, below, (1U << 23) - 1), ODDS_ALMOST_SURE);
    store_slot(c, reinterpret(c, binary_imm(c, LLVMAnd, bits, 1U << 31), F32), result);
    emit_fence(a->e, LLVMAtomicOrderingAcquire, SPACE_SHARED); // so that it stays a branch
    fall_into(c, after);
    return load_slot(c, result);
}

static Value updated(const Atomic *a, Value old, const Value *operands) {
    const Code *c = a->e->code;
    Value x = operands[0];
    switch ((AtomicOp)a->inst->imm) {
    case ATOMIC_EXCHANGE: return x;
    case ATOMIC_CAS: return choose(c, compare_ints(c, LLVMIntEQ, old, operands[1]), x, old);
    case ATOMIC_INC:
        return choose(c, compare_ints(c, LLVMIntUGE, old, x), constant_like(x, 0),
                      binary_imm(c, LLVMAdd, old, 1));
    case ATOMIC_DEC:
        return intrinsic(c, "llvm.umin", 2, (Value[]){binary_imm(c, LLVMSub, old, 1), x});
    case ATOMIC_FADD:
        old = flushed(a, old);
        return flushed(a, binary(c, LLVMFAdd, old, flushed(a, x)));
    default:
        return emit_operation(a->e, &(Inst){.op = reductions[a->inst->imm]}, (Value[]){old, x});
    }
}

// Repeats `compute`, from the old value to the new, until no other worker got in between.
typedef Value Compute(const Atomic *a, Value old, const Value *operands);

static Value update_in_loop(const Atomic *a, Value pointer, Compute *compute,
                            const Value *operands) {
    const Code *c = a->e->code;
    const Type type = a->inst->type, bits = integer_type(type_bits(type));
    if (is_private(a->inst)) {
        Value old = load(c, code_type(c, type, 0), pointer, type_bytes(type));
        store(c, compute(a, old, operands), pointer, type_bytes(type));
        return old;
    }
    Value seen = new_slot(c, code_type(c, bits, 0)),
          first = load(c, code_type(c, bits, 0), pointer, type_bytes(type));
    LLVMSetOrdering(first, LLVMAtomicOrderingSequentiallyConsistent);
    store_slot(c, first, seen);
    Label again = new_label(c), after = new_label(c);
    fall_into(c, again);
    Value old = load_slot(c, seen);
    Value fresh = reinterpret(c, compute(a, reinterpret(c, old, type), operands), bits);
    // A losing minimum, or a test of a held lock, then leaves the cache line shared.
    if (a->inst->imm != ATOMIC_FADD)
        require(c, compare_ints(c, LLVMIntNE, fresh, old), after, ODDS_EVEN);
    Value outcome = LLVMBuildAtomicCmpXchg(c->builder, pointer, old, fresh,
                                           LLVMAtomicOrderingSequentiallyConsistent,
                                           LLVMAtomicOrderingSequentiallyConsistent, false);
    store_slot(c, LLVMBuildExtractValue(c->builder, outcome, 0, ""), seen);
    branch(c, LLVMBuildExtractValue(c->builder, outcome, 1, ""), after, again, ODDS_LIKELY);
    place_label(c, after);
    return reinterpret(c, old, type);
}

static Value update(const Atomic *a, Value pointer, const Value *operands) {
    const uint64_t op = a->inst->imm;
    if (is_private(a->inst) || (op != ATOMIC_ADD && op != ATOMIC_EXCHANGE))
        return update_in_loop(a, pointer, updated, operands);
    return LLVMBuildAtomicRMW(
        a->e->code->builder, op == ATOMIC_ADD ? LLVMAtomicRMWBinOpAdd : LLVMAtomicRMWBinOpXchg,
        pointer, operands[0], LLVMAtomicOrderingSequentiallyConsistent, false);
}

static void operands_of_lane(const Atomic *a, Value lane, Value *operands) {
    for (unsigned i = 0; i + 1 < a->inst->args.count; i++)
        operands[i] = shape_is_uniform(ir_arg(a->inst, i + 1)->shape)
                          ? a->operands[i]
                          : load_lane(a->e, a->inst->type, a->operands[i], lane);
}

static void update_lane(void *context, Value lane) {
    const Atomic *a = context;
    Value operands[2] = {0};
    operands_of_lane(a, lane, operands);
    Value old = update(a, lane_pointer(a->e, &a->index, a->indices, lane), operands);
    if (a->inst->uses) store_lane(a->e, old, a->results, lane);
}

static void take_turn(void *context, Value lane) {
    const Atomic *a = context;
    Value operands[2] = {0}, old = load_slot(a->e->code, a->running);
    operands_of_lane(a, lane, operands);
    if (a->inst->uses) store_lane(a->e, old, a->results, lane);
    store_slot(a->e->code, updated(a, old, operands), a->running);
}

static Value take_turns(const Atomic *a, Value old, const Value *unused) {
    (void)unused;
    store_slot(a->e->code, old, a->running);
    for_each_lane(a->e->code, a->e->mask, take_turn, (void *)a);
    return load_slot(a->e->code, a->running);
}

// Returns what must still be added to each lane's result, or null.
static Value update_together(Atomic *a) {
    Emitter *e = a->e;
    const Code *c = e->code;
    const Inst *inst = a->inst;
    Value pointer = checked_row_pointer(e, inst, 1, 0);
    a->running = new_slot(c, code_type(c, inst->type, 0));
    if (!inst->uses && inst->imm <= ATOMIC_SMAX) {
        Value total = reduce_lanes(e, reductions[inst->imm], inst->type,
                                   vector_of(e, ir_arg(inst, 1)), e->mask);
        update(a, pointer, (Value[]){total, NULL});
    } else if (inst->imm == ATOMIC_ADD) {
        return update(a, pointer, (Value[]){take_turns(a, constant(c, inst->type, 0), NULL), NULL});
    } else {
        update_in_loop(a, pointer, take_turns, NULL);
    }
    return NULL;
}

void emit_atomic(Emitter *e, const Inst *inst) {
    const Code *c = e->code;
    Atomic a = {e, inst,
                .results = offset_imm(c, buffer(e, BUFFER_DATA), INT64_C(2) * VECTOR_BYTES)};
    for (unsigned i = 0; i + 1 < inst->args.count; i++) {
        const Inst *operand = ir_arg(inst, i + 1);
        a.operands[i] = shape_is_uniform(operand->shape)
                            ? scalar_of(e, operand)
                            : spill(e, BUFFER_DATA, i, vector_of(e, operand));
    }
    Value addend = NULL;
    if (shape_is_uniform(ir_arg(inst, 0)->shape)) {
        addend = update_together(&a);
    } else {
        a.index = index_of(e, inst);
        a.indices = spill(e, BUFFER_INDEX, 0, a.index.vector);
        (is_private(inst) ? for_each_lane_quickly : for_each_lane)(c, e->mask, update_lane, &a);
    }
    if (!inst->uses) return;
    Value results = load(c, code_type(c, inst->type, WARP_SIZE), a.results, 64);
    define_one(e, inst,
               addend ? binary(c, LLVMAdd, results, splat(c, addend, WARP_SIZE)) : results);
}

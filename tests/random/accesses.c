// Random uses of memory, free of races by construction.
#include "generator.h"

// An array in a space. `base` has 32 or 64 bits.
typedef struct Array {
    Space space;
    Value base;
    uint32_t bytes;
} Array;

static Array named_array(Generator *g, Space space, uint32_t offset, uint32_t bytes, bool generic) {
    static const Op conversions[] = {[SPACE_SHARED] = OP_FROM_SHARED,
                                     [SPACE_LOCAL] = OP_FROM_LOCAL,
                                     [SPACE_CONST] = OP_FROM_CONST};
    bool is_short = !generic && space == SPACE_SHARED && one_in(g, 2);
    Value base = compute(g, is_short ? OP_MOVE : OP_MOVE64, (Value){'v', space}, NOTHING);
    if (offset) base = compute(g, is_short ? OP_ADD : OP_ADD64, base, constant(offset));
    if (generic) base = compute(g, conversions[space], base, NOTHING);
    return (Array){generic ? SPACE_GENERIC : space, base, bytes};
}

static Array global_array(Generator *g, unsigned reg, uint32_t bytes, bool generic) {
    Value base = {'d', reg};
    return generic ? (Array){SPACE_GENERIC, base, bytes}
                   : (Array){SPACE_GLOBAL, compute(g, OP_TO_GLOBAL, base, NOTHING), bytes};
}

static Array local_array(Generator *g, bool generic) {
    if (generic && one_in(g, 2)) return (Array){SPACE_GENERIC, {'d', REG_SCRATCH}, LOCAL_BYTES};
    return named_array(g, SPACE_LOCAL, 0, LOCAL_BYTES, generic);
}

static Array readable_array(Generator *g, bool generic) {
    if (g->features & FEATURE_SHARED && one_in(g, 3))
        return named_array(g, SPACE_SHARED, 0, SHARED_TABLE_BYTES, generic);
    if (g->features & FEATURE_LOCAL && one_in(g, 3)) return local_array(g, generic);
    if (one_in(g, 8)) return named_array(g, SPACE_CONST, 0, CONST_BYTES, generic);
    return global_array(g, REG_INPUT, INPUT_BYTES, generic);
}

// Fresh output of this block's own.
static Array output_array(Generator *g, uint32_t bytes) {
    Array array = global_array(g, REG_OUTPUT, bytes, one_in(g, 5));
    array.base = compute(g, OP_ADD64, array.base, g->block);
    array.base = compute(g, OP_ADD64, array.base, constant(SUMS_BYTES + g->kernel->block_bytes));
    g->kernel->block_bytes += (uint32_t)align_up(bytes, 16);
    return array;
}

static Step random_access(Generator *g, Op op) {
    Step step = {op, .bytes = (uint8_t)PICK(g, 1, 2, 4, 4, 4, 4, 8)};
    step.count = (uint32_t)PICK(g, 1, 1, 1, 1, 2, step.bytes == 8 ? 2 : 4);
    step.is_signed = one_in(g, 2);
    return step;
}

static Step word_access(Op op, Value element) {
    return (Step){op, .bytes = element.kind == 'd' ? 8 : 4, .count = 1, .elements = {element}};
}

static uint32_t size_of(const Step *step) { return step->bytes * step->count; }

// Sets the step's address to element `index`, which is in range where the step runs. A bias moves
// the index next to where it wraps, and the lanes that do not run beyond.
static void aim(Generator *g, Step *step, Array array, Value index) {
    int64_t size = size_of(step), bias = 0;
    step->space = array.space;
    if (array.base.kind == 'r') {
        step->a = compute3(g, OP_MAD, index, constant32(size), array.base);
        return;
    }
    bool is_signed = one_in(g, 2);
    if (one_in(g, 4))
        bias = is_signed ? PICK(g, -9, INT32_MIN, INT32_MAX - (int64_t)array.bytes / size + 1)
                         : PICK(g, 5, INT32_MAX - 9, UINT32_MAX - (int64_t)array.bytes / size + 1);
    if (bias) index = compute(g, OP_ADD, index, constant32(bias));
    Value offset;
    if (one_in(g, 2)) {
        offset = compute(g, is_signed ? OP_MUL_WIDE_S : OP_MUL_WIDE_U, index, constant32(size));
    } else {
        offset = compute(g, is_signed ? OP_WIDEN_S : OP_WIDEN_U, index, NOTHING);
        offset = compute(g, OP_SHL64, offset, constant((uint64_t)__builtin_ctzll((uint64_t)size)));
    }
    step->offset = (int32_t)PICK(g, 0, 0, 0, 16, -48);
    int64_t correction = -bias * size - step->offset;
    if (correction) array.base = compute(g, OP_ADD64, array.base, constant((uint64_t)correction));
    step->a = compute(g, OP_ADD64, array.base, offset);
}

// Keeps a random index in range: by wrapping it, by clamping it, or by guarding the step.
static void aim_anywhere(Generator *g, Step *step, Array array) {
    uint32_t count = array.bytes / size_of(step);
    Value index =
        random_word(g, (Flavour)PICK(g, UNIFORM, AFFINE, AFFINE, AFFINE, AFFINE, VARYING), 2);
    bool is_fixed = array.bytes == LOCAL_BYTES && g->features & FEATURE_FIXED_LOCALS;
    if (is_fixed) index = compute(g, OP_MOVE, constant(below(g, count)), NOTHING);
    switch (below(g, 8)) {
    case 0: index = compute(g, OP_REM_U, index, constant(1 + below(g, count))); break;
    case 1:
        index = compute(g, OP_MAX_S, index, constant(0));
        index = compute(g, OP_MIN_S, index, constant(below(g, count)));
        break;
    case 2: index = compute(g, OP_AND, index, constant((count - 1) >> below(g, 8))); break;
    case 3:
    case 4: index = compute(g, OP_AND, index, constant(count - 1)); break;
    default:
        index = compute(g, OP_SUB, index, constant((uint64_t)PICK(g, 0, 1, 5, 20)));
        step->guard =
            compute(g, OP_LT_U, index, constant(one_in(g, 2) ? count : 1 + below(g, count)));
    }
    aim(g, step, array, index);
}

static void finish_load(Generator *g, Step step) {
    for (uint32_t i = 0; i < step.count; i++) {
        step.elements[i] = new_register(g, step.bytes == 8 ? 'd' : 'r');
        if (step.guard.kind) assign(g, step.elements[i], constant(i));
    }
    add_step(g, step);
    for (uint32_t i = 0; i < step.count; i++) absorb(g, step.elements[i]);
}

static void finish_store(Generator *g, Step step) {
    for (uint32_t i = 0; i < step.count; i++)
        step.elements[i] =
            step.bytes == 8 ? random_long(g, any_flavour(g), 1) : random_word(g, any_flavour(g), 1);
    add_step(g, step);
}

void random_load(Generator *g) {
    Step step = random_access(g, OP_LOAD);
    bool generic = one_in(g, 4);
    Array array = readable_array(g, generic);
    if (generic && one_in(g, 2)) {
        Array other = readable_array(g, true);
        array.base = compute3(g, OP_SELECT64, array.base, other.base,
                              random_condition(g, any_flavour(g), 1));
        if (other.bytes < array.bytes) array.bytes = other.bytes;
    }
    aim_anywhere(g, &step, array);
    finish_load(g, step);
}

// An index that no other thread of the block has, below the number of threads.
static Value own_index(Generator *g) {
    uint32_t count = thread_count(g), *block = g->kernel->block;
    switch (below(g, 7)) {
    case 0: return compute(g, OP_SUB, constant(count - 1), g->thread);
    case 1: {
        Value moved = compute(g, OP_ADD, g->thread, constant(below(g, count)));
        return compute(g, OP_REM_U, moved, constant(count));
    }
    case 2: return compute(g, OP_XOR, g->thread, constant(below(g, count & -count)));
    case 3: { // transposed
        Value row = compute(g, OP_DIV_U, g->thread, constant(block[0]));
        return compute3(g, OP_MAD, compute(g, OP_MOVE, special(TID), NOTHING),
                        constant(count / block[0]), row);
    }
    default: return g->thread;
    }
}

void random_store(Generator *g) {
    if (one_in(g, 10)) {
        Step step = word_access(OP_STORE, compute(g, OP_MOVE, special(NTID), NOTHING));
        aim_anywhere(g, &step, output_array(g, 256)); // threads may agree on a value
        add_step(g, step);
        return;
    }
    Step step = random_access(g, OP_STORE);
    uint32_t stride = (uint32_t)PICK(g, 1, 1, 1, 2, 3), rows = (uint32_t)PICK(g, 1, 1, 2, 4);
    uint32_t row = thread_count(g) * stride;
    Value index = own_index(g);
    if (stride > 1) index = compute(g, OP_MUL, index, constant(stride));
    if (rows > 1) {
        Value which = compute(g, OP_AND, random_word(g, any_flavour(g), 1), constant(rows - 1));
        index = compute3(g, OP_MAD, which, constant(row), index);
    }
    aim(g, &step, output_array(g, rows * row * size_of(&step)), index);
    Step load = step;
    load.op = OP_LOAD;
    if (one_in(g, 4)) finish_load(g, load);
    if (one_in(g, 4)) step.guard = random_condition(g, any_flavour(g), 1);
    finish_store(g, step);
    if (one_in(g, 4)) finish_load(g, load);
}

void store_result(Generator *g, Value value) {
    Step step = word_access(OP_STORE, value);
    aim(g, &step, output_array(g, thread_count(g) * step.bytes), g->thread);
    add_step(g, step);
}

// Each thread goes through its share of the input, by an index or by a pointer.
void stride_over_grid(Generator *g, Place inside) {
    Step load = random_access(g, OP_LOAD);
    Array input = global_array(g, REG_INPUT, INPUT_BYTES, false);
    Value blocks = compute(g, OP_MOVE, special(NCTAID), NOTHING);
    Value stride = compute(g, OP_MUL, blocks, compute(g, OP_MOVE, special(NTID), NOTHING));
    uint32_t most = 6 * g->kernel->grid[0] * g->kernel->block[0],
             count = INPUT_BYTES / size_of(&load);
    Value limit = constant(below(g, most < count ? most : count));
    inside.counter = grid_index(g, 0);
    bool walks = one_in(g, 2);
    uint32_t top = new_label(g), end = new_label(g);
    if (walks) aim(g, &load, input, inside.counter);
    Value leap = compute(g, OP_MUL_WIDE_U, stride, constant(size_of(&load)));
    branch(g, end, compute(g, OP_GE_U, inside.counter, limit), false);
    place_label(g, top);
    if (!walks) aim(g, &load, input, inside.counter);
    finish_load(g, load);
    random_statements(g, inside, below(g, 3));
    if (walks) add_step(g, (Step){OP_ADD64, load.a, .a = load.a, .b = leap});
    add_step(g, (Step){OP_ADD, inside.counter, .a = inside.counter, .b = stride});
    branch(g, top, compute(g, OP_LT_S, inside.counter, limit), false);
    place_label(g, end);
    if (one_in(g, 2)) absorb(g, inside.counter);
}

void random_local_store(Generator *g) {
    Step step = random_access(g, OP_STORE);
    aim_anywhere(g, &step, local_array(g, one_in(g, 4)));
    finish_store(g, step);
}

// Each quarter of the sums has one operation, so that the order does not matter.
void random_atomic(Generator *g) {
    enum { QUARTER = SUMS_BYTES / 4 };
    static const Op combiners[] = {OP_ADD, OP_XOR, OP_MAX_S};
    bool may_spin =
        g->features & FEATURE_SPINS && (g->is_entry || !(g->features & FEATURE_RECURSION));
    unsigned quarter = below(g, may_spin ? 4 : 3);
    bool is_locked = quarter == 3, generic = one_in(g, 4);
    Step step = {is_locked ? OP_LOCKED_ADD : OP_ATOMIC, .bytes = 4, .count = 1 + is_locked,
                 .number = is_locked ? OP_ADD : combiners[quarter]};
    Array array = g->features & FEATURE_SHARED && one_in(g, 2)
                      ? named_array(g, SPACE_SHARED, SHARED_SUMS, QUARTER, generic)
                      : global_array(g, REG_OUTPUT, QUARTER, generic);
    aim_anywhere(g, &step, array);
    step.offset += (int32_t)(quarter * QUARTER);
    step.b = random_word(g, any_flavour(g), 1);
    add_step(g, step);
}

static void barrier(Generator *g) { add_step(g, (Step){OP_BARRIER}); }

void trade_in_block(Generator *g) {
    barrier(g);
    if (g->features & FEATURE_ATOMICS && one_in(g, 2)) {
        Step sum = word_access(OP_LOAD, NOTHING);
        aim_anywhere(g, &sum, named_array(g, SPACE_SHARED, SHARED_SUMS, SUMS_BYTES, false));
        finish_load(g, sum);
    }
    Step step = random_access(g, OP_STORE), load = random_access(g, OP_LOAD);
    Array table = named_array(g, SPACE_SHARED, 0, SHARED_TABLE_BYTES, one_in(g, 5));
    aim(g, &step, table, own_index(g));
    if (one_in(g, 3)) step.guard = random_condition(g, any_flavour(g), 1);
    finish_store(g, step);
    barrier(g);
    aim_anywhere(g, &load, table);
    finish_load(g, load);
}

void trade_in_warp(Generator *g) {
    Step sync = {OP_WARP_SYNC, .d = constant(UINT32_MAX)};
    Step store = word_access(OP_STORE, NOTHING), load = word_access(OP_LOAD, NOTHING);
    sync.in_step = store.in_step = load.in_step = g->features & FEATURE_IN_STEP;
    Array words = named_array(g, SPACE_SHARED, SHARED_TRADE, 4 * MAX_THREADS, false);
    aim(g, &store, words, g->thread);
    finish_store(g, store);
    add_step(g, sync);
    aim(g, &load, words, compute(g, OP_XOR, g->thread, constant(below(g, 32))));
    finish_load(g, load);
    add_step(g, sync);
}

// Each thread waits for a value from one that is `distance` before it or after it, then hands it
// on.
void pass_along(Generator *g) {
    int64_t distance = PICK(g, -33, -8, -1, 1, 5, 32, 40);
    Array flags = named_array(g, SPACE_SHARED, SHARED_FLAGS, 4 * MAX_THREADS, false);
    Step await = {OP_AWAIT, new_register(g, 'r'), .bytes = 4, .count = 1};
    Step publish = {OP_PUBLISH, .bytes = 4, .count = 1};
    Value source = compute(g, OP_ADD, g->thread, constant32(distance));
    assign(g, await.to, g->words[0]);
    await.guard = compute(g, OP_LT_U, source, constant(thread_count(g)));
    aim(g, &await, flags, source);
    add_step(g, await);
    publish.b = compute(g, OP_OR, compute(g, OP_ADD, await.to, g->words[1]), constant(1));
    aim(g, &publish, flags, g->thread);
    add_step(g, publish);
    absorb(g, await.to);
}

static void clear_shared(Generator *g) {
    Value index = compute(g, OP_MOVE, g->thread, NOTHING);
    uint32_t loop = new_label(g);
    place_label(g, loop);
    Value in_table = compute(g, OP_LT_U, index, constant(SHARED_FLAGS / 4));
    Value noise = compute(g, OP_MUL, index, constant(0x9e3779b1));
    Step step = word_access(OP_STORE, compute3(g, OP_SELECT, noise, constant(0), in_table));
    aim(g, &step, named_array(g, SPACE_SHARED, 0, SHARED_BYTES, false), index);
    add_step(g, step);
    add_step(g, (Step){OP_ADD, index, .a = index, .b = constant(thread_count(g))});
    branch(g, loop, compute(g, OP_LT_U, index, constant(SHARED_BYTES / 4)), false);
    barrier(g);
}

void clear_memory(Generator *g) {
    if (g->features & FEATURE_LOCAL) {
        Array array = named_array(g, SPACE_LOCAL, 0, LOCAL_BYTES, false);
        for (int32_t at = 0; at < LOCAL_BYTES; at += 16)
            finish_store(g, (Step){OP_STORE, .a = array.base, .space = SPACE_LOCAL, .bytes = 4,
                                   .count = 4, .offset = at});
    }
    if (g->is_entry && g->features & FEATURE_SHARED) clear_shared(g);
}

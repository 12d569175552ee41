// Random expressions. No function call has two arguments that draw random numbers or add steps,
// since C leaves their order open and a seed must mean one kernel everywhere.
#include "generator.h"

uint64_t random_bits(Generator *g) {
    uint64_t z = g->state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

unsigned below(Generator *g, unsigned limit) { return (unsigned)(random_bits(g) % limit); }

Op op_between(Generator *g, Op first, Op last) { return (Op)(first + below(g, last - first + 1)); }

Value new_register(Generator *g, char kind) { return (Value){kind, g->routine.registers++}; }

Step *add_step(Generator *g, Step step) {
    vec_push(g->arena, &g->routine.steps, step);
    return &g->routine.steps.at[g->routine.steps.count - 1];
}

Value compute3(Generator *g, Op op, Value a, Value b, Value c) {
    return add_step(g, (Step){op, new_register(g, pure_ops[op].kinds[0]), .a = a, .b = b, .c = c})
        ->to;
}

Step *assign(Generator *g, Value to, Value from) {
    Op op = to.kind == 'r' ? OP_MOVE : to.kind == 'd' ? OP_MOVE64 : OP_MOVE_PRED;
    return add_step(g, (Step){op, to, .a = from});
}

Flavour any_flavour(Generator *g) {
    return (Flavour)PICK(g, UNIFORM, AFFINE, AFFINE, VARYING, VARYING);
}

static Value random_constant(Generator *g) {
    if (one_in(g, 2)) return constant(below(g, 40));
    if (one_in(g, 5)) return constant((uint32_t)random_bits(g));
    return constant32(PICK(g, -1, -2, -7, -16, -32, 1, 3, 7, 15, 16, 31, 32, 63, 64, 127, 240, 255,
                           256, 0x7ff0, 0xfff0, 0x7ffffff0, INT32_MAX, INT32_MIN));
}

static Value in_register(Generator *g, Value value) { return compute(g, OP_MOVE, value, NOTHING); }

Value grid_index(Generator *g, unsigned axis) {
    Value block = in_register(g, special(CTAID + axis)),
          size = in_register(g, special(NTID + axis));
    return compute3(g, OP_MAD, block, size, in_register(g, special(TID + axis)));
}

static Value random_leaf(Generator *g, Flavour flavour) {
    if (flavour == UNIFORM) {
        if (one_in(g, 2)) return g->uniforms[below(g, UNIFORMS)];
        return in_register(g, one_in(g, 2) ? random_constant(g) : special(NTID + below(g, 9)));
    }
    if (g->counter.kind && one_in(g, 4)) return g->counter;
    if (one_in(g, flavour == AFFINE ? 6 : 1)) return g->words[below(g, WORDS)];
    if (one_in(g, 4)) return g->thread;
    if (one_in(g, 4)) return grid_index(g, one_in(g, 4));
    return in_register(
        g, special((unsigned)PICK(g, TID, TID, TID, TID + 1, TID + 1, TID + 2, LANEID)));
}

// What compilers make of index arithmetic.
static Value random_affine(Generator *g, int depth) {
    Value x = random_word(g, AFFINE, depth - 1);
    switch (below(g, 13)) {
    case 0: return compute(g, OP_MUL, x, constant32(PICK(g, -4, -1, 0, 2, 3, 4, 16, 33, 1 << 27)));
    case 1: return compute(g, OP_SHL, x, constant(below(g, 6)));
    case 2:
        return compute(g, OP_AND, x,
                       constant32(PICK(g, 1, 3, 7, 15, 31, 63, 255, -2, -4, -16, -32)));
    case 3: {
        Op op = op_between(g, OP_SHR_U, OP_SHR_S);
        return compute(g, op, x, constant(1 + below(g, 6)));
    }
    case 4: {
        Value high =
            compute(g, OP_SHL, random_word(g, UNIFORM, 0), constant(3 + g->kernel->word % 6));
        return compute(g, (Op)PICK(g, OP_OR, OP_OR, OP_XOR), x, high);
    }
    case 5: {
        Value scale = random_word(g, UNIFORM, 0);
        return compute3(g, OP_MAD, x, scale, random_word(g, AFFINE, depth - 1));
    }
    case 6: return compute(g, OP_SUB, random_word(g, UNIFORM, depth - 1), x);
    case 7: return compute(g, OP_ADD, x, random_word(g, (Flavour)below(g, 2), depth - 1));
    case 8: {
        Value y = random_word(g, AFFINE, depth - 1);
        return compute(g, op_between(g, OP_SUB, OP_XOR), x, y);
    }
    case 9:
    case 10: { // a base whose low bits are known
        Value base = random_word(g, UNIFORM, 1);
        return compute(g, OP_ADD, x,
                       compute(g, OP_SHL, base, constant((uint64_t)PICK(g, 2, 4, 5, 8, 27, 31))));
    }
    default: return compute(g, OP_ADD, x, random_constant(g));
    }
}

static Value random_float_bits(Generator *g, Flavour flavour, Value x) {
    Value y = compute(g, OP_TO_FLOAT, random_word(g, flavour, 0), NOTHING);
    x = compute(g, OP_TO_FLOAT, x, NOTHING);
    return compute(g, op_between(g, OP_FADD, OP_FMUL), x, y);
}

static Value random_half(Generator *g, Value x) {
    Value y = constant((uint16_t)random_constant(g).number);
    x = compute(g, OP_TO_HALF, x, NOTHING);
    x = compute(g, op_between(g, OP_ADD16, OP_MAX16), x, y);
    return compute(g, op_between(g, OP_HALF_U, OP_HALF_S), x, NOTHING);
}

static Flavour within(Generator *g, Flavour flavour) {
    return flavour == UNIFORM ? UNIFORM : any_flavour(g);
}

Value random_word(Generator *g, Flavour flavour, int depth) {
    if (depth <= 0 || one_in(g, 6)) return random_leaf(g, flavour);
    if (flavour == AFFINE && !one_in(g, 6)) return random_affine(g, depth);
    if (g->features & FEATURE_LONGS && one_in(g, 8))
        return compute(g, OP_NARROW, random_long(g, flavour, depth), NOTHING);
    Value x = random_word(g, flavour, depth - 1);
    Value y = one_in(g, 2) ? random_constant(g) : random_word(g, within(g, flavour), depth - 1);
    switch (below(g, 14)) {
    case 0: return compute(g, op_between(g, OP_NOT, OP_EXTEND_U16), x, NOTHING);
    case 1:
        y = y.kind == 'i' ? constant(y.number % 36) : compute(g, OP_AND, y, constant(39));
        return compute(g, op_between(g, OP_SHL, OP_SHR_S), x, y);
    case 2:
        y = y.kind == 'i' ? constant(y.number % 64 + 1)
                          : compute(g, OP_OR, compute(g, OP_AND, y, constant(255)), constant(1));
        return compute(g, op_between(g, OP_DIV_U, OP_REM_S), x, y);
    case 3:
    case 4: return compute3(g, OP_SELECT, x, y, random_condition(g, within(g, flavour), depth - 1));
    case 5: return random_float_bits(g, flavour, x);
    case 6: return random_half(g, x);
    default: return compute(g, op_between(g, OP_ADD, OP_MULHI_S), x, y);
    }
}

Value random_long(Generator *g, Flavour flavour, int depth) {
    if (flavour != UNIFORM && one_in(g, 3)) return g->longs[below(g, LONGS)];
    if (depth <= 1 || one_in(g, 3)) {
        Op op = op_between(g, OP_WIDEN_U, OP_MUL_WIDE_S);
        Value x = random_word(g, flavour, depth - 1);
        return compute(g, op, x, op >= OP_MUL_WIDE_U ? random_constant(g) : NOTHING);
    }
    Value x = random_long(g, flavour, depth - 1);
    if (one_in(g, 3)) {
        Value count = constant((uint64_t)PICK(g, 1, 2, 5, 31, 32, 33, 63, 64));
        return compute(g, op_between(g, OP_SHL64, OP_SHR64_S), x, count);
    }
    Value y =
        one_in(g, 2)
            ? constant((uint64_t)PICK(g, -1, 8, -20, UINT32_MAX, UINT32_MAX - 9, INT64_MAX - 9))
            : random_long(g, within(g, flavour), depth - 1);
    return compute(g, op_between(g, OP_ADD64, OP_MIN64), x, y);
}

Value random_condition(Generator *g, Flavour flavour, int depth) {
    if (flavour == VARYING && one_in(g, 5)) return g->flags[below(g, FLAGS)];
    if (depth > 0 && one_in(g, 6)) {
        Value x = random_condition(g, flavour, depth - 1);
        if (one_in(g, 4)) return compute(g, OP_INVERT, x, NOTHING);
        Value y = random_condition(g, within(g, flavour), depth - 1);
        return compute(g, op_between(g, OP_BOTH, OP_DIFFER), x, y);
    }
    if (g->features & FEATURE_LONGS && one_in(g, 8)) {
        Value x = random_long(g, flavour, depth), y = random_long(g, within(g, flavour), depth);
        return compute(g, op_between(g, OP_LT64_U, OP_NE64), x, y);
    }
    Value x = random_word(g, flavour, depth), y;
    if (one_in(g, flavour == AFFINE ? 4 : 1)) {
        // Few bits, so that both outcomes are likely.
        x = compute(g, OP_AND, x, constant((uint64_t)PICK(g, 1, 3, 3, 7)));
        y = constant(below(g, 3));
    } else {
        y = one_in(g, 3) ? random_word(g, within(g, flavour), 0) : random_constant(g);
    }
    return compute(g, op_between(g, OP_EQ, OP_LE_S), x, y);
}

void absorb(Generator *g, Value value) {
    if (value.kind == 'p') value = compute3(g, OP_SELECT, constant(77), constant(5), value);
    bool is_long = value.kind == 'd';
    Value variable = is_long ? g->longs[below(g, LONGS)] : g->words[below(g, WORDS)];
    if (one_in(g, 4))
        assign(g, variable, value);
    else
        add_step(g, (Step){is_long ? OP_ADD64 : op_between(g, OP_ADD, OP_SUB), variable,
                           .a = variable, .b = value});
}

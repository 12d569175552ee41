// A whole random kernel: its launch, its routines, and what each does first and last.
#include "generator.h"

static void choose_launch(Generator *g) {
    static const uint32_t blocks[][3] = {
        {32, 1, 1}, {64, 1, 1}, {128, 1, 1}, {256, 1, 1}, {96, 1, 1},  {16, 16, 1}, {16, 4, 1},
        {8, 8, 1},  {32, 4, 1}, {8, 4, 2},   {4, 4, 4},   {2, 32, 1},  {1, 64, 1},  {1, 1, 40},
        {48, 2, 1}, {64, 2, 2}, {1, 1, 1},   {33, 1, 1},  {100, 1, 1}, {24, 3, 1},  {10, 10, 1}};
    Kernel *kernel = g->kernel;
    const uint32_t *usual = blocks[below(g, COUNT_OF(blocks))];
    bool is_odd = one_in(g, 4);
    for (unsigned axis = 0; axis < 3; axis++) {
        kernel->block[axis] = is_odd ? 1 + below(g, (unsigned[]){17, 5, 3}[axis]) : usual[axis];
        kernel->grid[axis] = 1 + below(g, axis ? 1 + one_in(g, 4) : one_in(g, 8) ? 20 : 4);
    }
    kernel->word = one_in(g, 2) ? below(g, 50) : (uint32_t)random_bits(g);
    kernel->long_word = random_bits(g);
    for (unsigned i = 0; i < INPUT_BYTES; i++) kernel->input[i] = (uint8_t)random_bits(g);
}

static Value linear_index(Generator *g, unsigned index, unsigned extent) {
    Value sum = compute(g, OP_MOVE, special(index + 2), NOTHING);
    for (unsigned axis = 2; axis-- > 0;) {
        Value size = compute(g, OP_MOVE, special(extent + axis), NOTHING);
        sum = compute3(g, OP_MAD, sum, size, compute(g, OP_MOVE, special(index + axis), NOTHING));
    }
    return sum;
}

static void set_variables(Generator *g) {
    Value word = {'r', REG_WORD}, block = linear_index(g, CTAID, NCTAID);
    g->thread = linear_index(g, TID, NTID);
    g->block = compute(g, OP_MUL_WIDE_U, block, (Value){'b'});
    g->uniforms[0] = compute(g, OP_ADD, block, constant(below(g, 9)));
    g->uniforms[1] = compute(g, OP_MOVE, g->is_entry ? word : special(NTID), NOTHING);
    g->words[0] = word;
    g->longs[0] = (Value){'d', REG_LONG};
    g->longs[1] = compute(g, OP_WIDEN_U, g->thread, NOTHING);
    for (unsigned i = 1; i < WORDS; i++)
        g->words[i] = compute3(g, OP_MAD, g->thread, constant32(PICK(g, 0, 1, 1, 3, 0x2545f491)),
                               g->uniforms[i % 2]);
    for (unsigned i = 0; i < FLAGS; i++)
        g->flags[i] = compute(g, OP_LT_U, g->thread, constant(below(g, 50)));
    if (g->is_entry && g->features & FEATURE_LOCAL) {
        Value array = compute(g, OP_MOVE64, (Value){'v', SPACE_LOCAL}, NOTHING);
        assign(g, (Value){'d', REG_SCRATCH}, compute(g, OP_FROM_LOCAL, array, NOTHING));
    }
}

static void give_results(Generator *g) {
    for (unsigned i = 0; i < FLAGS; i++) {
        Value bit = compute3(g, OP_SELECT, constant(1U << i), constant(0), g->flags[i]);
        add_step(g, (Step){OP_XOR, g->words[i], .a = g->words[i], .b = bit});
    }
    for (unsigned i = 0; i < WORDS + LONGS; i++) {
        Value value = i < WORDS ? g->words[i] : g->longs[i - WORDS];
        Value sum = i < WORDS ? g->words[0] : g->longs[0];
        if (g->is_entry)
            store_result(g, value);
        else if (value.number != sum.number)
            add_step(g, (Step){i < WORDS ? OP_ADD : OP_ADD64, sum, .a = sum, .b = value});
    }
}

static void generate_routine(Generator *g, bool is_entry) {
    bool is_collective = is_entry || one_in(g, 3);
    Place place = {.whole_block = is_collective,
                   .may_return = is_entry || !is_collective,
                   .members = is_collective ? constant(UINT32_MAX) : NOTHING,
                   .depth = is_entry ? 0 : 2};
    g->collective_routines |= (uint32_t)is_collective << g->kernel->routines.count;
    g->routine = (Routine){.registers = FIXED_REGISTERS};
    g->is_entry = is_entry;
    g->budget = is_entry ? 4 + (int)below(g, 20) : 3;
    set_variables(g);
    clear_memory(g);
    if (is_entry && g->features & FEATURE_SPINS && g->features & FEATURE_SHARED) pass_along(g);
    while (g->budget > 0) random_statements(g, place, 1);
    give_results(g);
    vec_push(g->arena, &g->kernel->routines, g->routine);
}

void generate_kernel(Arena *arena, uint64_t seed, Kernel *kernel) {
    *kernel = (Kernel){0};
    Generator generator = {arena, kernel, .state = seed}, *g = &generator;
    g->features = (unsigned)random_bits(g);
    if (one_in(g, 2)) g->features &= ~(unsigned)(FEATURE_SPINS | FEATURE_APART);
    if (g->features & (FEATURE_SPINS | FEATURE_APART)) g->features &= ~(unsigned)FEATURE_IN_STEP;
    choose_launch(g);
    for (unsigned count = g->features & FEATURE_CALLS ? 1 + below(g, 3) : 0; count; count--)
        generate_routine(g, false);
    generate_routine(g, true);
}

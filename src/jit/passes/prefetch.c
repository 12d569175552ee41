// Asks early for the memory that the next blocks, or a loop's next turns, will use. A GPU hides
// that wait behind other warps. A CPU's own prefetcher loses track when a block touches a short
// piece of each of many rows, or stops loading at each barrier.
#include <stdlib.h>

#include "jit/analysis/cfg.h"
#include "jit/passes/passes.h"

enum { MOST_VISITS = 96, NEARBY_BYTES = 32 };

// Finds how much a value grows from one block, or one turn of `loop`, to the next. Being only for
// a hint, it ignores wrap-around, and takes what it cannot follow to stay the same.
typedef struct Growth {
    Builder b;
    const Loop *loop;
    unsigned visits;
} Growth;

static bool is_outside(const Growth *g, const Inst *value) {
    return !value->block || !loop_contains(g->loop, value->block);
}

static Inst *widened(Growth *g, Inst *value) { return ir_resize(&g->b, I64, value, true); }

static Inst *step_of(Growth *g, const Inst *phi) {
    vec_each (next, &phi->args)
        for (unsigned i = 0; next->op == OP_ADD && i < 2; i++)
            if (ir_arg(next, i) == phi && is_outside(g, ir_arg(next, 1 - i)))
                return widened(g, ir_arg(next, 1 - i));
    return NULL;
}

static Inst *growth_of(Growth *g, const Inst *value) {
    if (g->visits++ > MOST_VISITS || (g->loop && is_outside(g, value))) return NULL;
    if (value->op == OP_SPECIAL)
        return value->imm == SPECIAL_CTAID_X ? ir_const(&g->b, I64, 1) : NULL;
    if (value->op == OP_PHI)
        return g->loop && value->block == g->loop->header ? step_of(g, value) : NULL;
    const Op op = value->op;
    if (op == OP_ZEXT || op == OP_SEXT || op == OP_TRUNC) return growth_of(g, ir_arg(value, 0));
    if (op != OP_ADD && op != OP_OR && op != OP_SUB && op != OP_MUL && op != OP_SHL &&
        op != OP_SMIN && op != OP_SMAX)
        return NULL;
    Inst *x = growth_of(g, ir_arg(value, 0)), *y = growth_of(g, ir_arg(value, 1));
    if (op == OP_MUL && !x != !y)
        return ir_binary(&g->b, op, x ? x : y, widened(g, ir_arg(value, x ? 1 : 0)));
    if (op == OP_MUL || op == OP_SHL)
        return x && !y ? ir_binary(&g->b, op, x, widened(g, ir_arg(value, 1))) : NULL;
    if (op == OP_SUB && y) return ir_binary(&g->b, op, x ? x : ir_const(&g->b, I64, 0), y);
    return x && y ? ir_binary(&g->b, OP_ADD, x, y) : x ? x : y;
}

// Whether two values differ by at most a small constant.
static bool are_close(const Inst *a, const Inst *b, unsigned depth) {
    if (a == b) return true;
    for (unsigned side = 0; side < 2; side++) {
        const Inst *sum = side ? b : a;
        if (sum->op == OP_ADD && ir_is_const(ir_arg(sum, 1)))
            return depth && llabs(sign_extend(ir_arg(sum, 1)->imm, sum->type)) < NEARBY_BYTES &&
                   are_close(ir_arg(sum, 0), side ? a : b, depth - 1);
    }
    if (!depth || a->op != b->op || !op_is(a->op, TRAIT_PURE)) return false;
    vec_each (arg, &a->args)
        if (!are_close(arg, ir_arg(b, arg_index), depth - 1)) return false;
    return true;
}

static uint64_t steps_ahead(const Growth *g, const Inst *stride) {
    enum { THREADS_AHEAD = 1024, TURNS_AHEAD = 4, LEAST_LEAP = 1024 };
    if (g->loop && g->loop->has_barrier) return 1;
    // A tight loop needs help only where it leaps, as down a column.
    if (g->loop)
        return !ir_is_const(stride) || llabs((int64_t)stride->imm) >= LEAST_LEAP ? TURNS_AHEAD : 0;
    const uint32_t *block = g->b.function->program->variant->block;
    const uint32_t threads = block[0] * block[1] * block[2];
    return threads ? (THREADS_AHEAD + threads - 1) / threads : 0;
}

static void prefetch_for(Inst *access, InstList *covered) {
    enum { DEPTH = 6, REMEMBERED = 16 };
    Inst *address = ir_arg(access, 0);
    for (uint32_t i = covered->count > REMEMBERED ? covered->count - REMEMBERED : 0;
         i < covered->count; i++)
        if (dominates(covered->at[i]->block, access->block) &&
            are_close(ir_arg(covered->at[i], 0), address, DEPTH))
            return;
    Growth g = {ir_builder_before(access), access->block->loop};
    Inst *distance = growth_of(&g, address);
    if (!distance) return;
    distance = ir_binary_imm(&g.b, OP_MUL, distance, steps_ahead(&g, distance));
    if (ir_equals(distance, 0)) return;
    Inst *hint = ir_emit(&g.b, OP_PREFETCH, VOID, 2, (Inst *[]){address, distance});
    hint->flags = access->flags & INST_STREAMS;
    hint->space = SPACE_GLOBAL;
    hint->imm = access->op == OP_STORE;
    vec_push(ir_arena(g.b.function), covered, access);
}

// Its next turn is far off, and its warps walk memory in order.
static bool yields(const Loop *loop) {
    return loop->header->function->blocks.at[loop->last_index]->first->op == OP_PAUSE;
}

void insert_prefetches(Function *kernel) {
    analyse_cfg(kernel);
    InstList covered = {0};
    vec_each (block, &kernel->blocks) {
        if (block->loop && yields(block->loop)) continue;
        each_inst (inst, block)
            if ((inst->op == OP_LOAD || inst->op == OP_STORE) && space_is_flat(inst->space))
                prefetch_for(inst, &covered);
    }
    remove_dead_code(kernel);
}

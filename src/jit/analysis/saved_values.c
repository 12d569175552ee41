// A value that lives across a point is kept in the warp's frame: stored where it is defined, and
// loaded where it is used. Stopping and resuming then cost nothing for each value.
#include "jit/analysis/flow.h"

enum { SCALAR_BYTES = 8, LINE_BYTES = 64 };

// Leaves in each value's scratch field the other blocks that use it.
static void find_uses(const Function *function) {
    Arena *arena = ir_arena(function);
    vec_each (block, &function->blocks) {
        block->scratch = NULL;
        each_inst (inst, block) inst->scratch = NULL;
    }
    vec_each (block, &function->blocks)
        each_inst (inst, block)
            vec_each (arg, &inst->args) {
                Block *use = inst->op == OP_PHI ? block->predecessors.at[arg_index] : block;
                if (!arg->block || arg->block == use || shape_is_constant(arg->shape)) continue;
                if (!arg->scratch) arg->scratch = arena_new(arena, BlockList);
                vec_push(arena, (BlockList *)arg->scratch, use);
            }
}

// Walks back from the uses to the definition. Marks `scalar_bits` live at each point on the way.
static bool crosses_point(Inst *value, uint64_t scalar_bits) {
    BlockList *work = value->scratch;
    bool crosses = false;
    while (work->count) {
        Block *block = work->at[--work->count];
        if (block == value->block || block->scratch == value) continue;
        block->scratch = value;
        if (block->flow->point) {
            if (!scalar_bits) return true;
            block->flow->live_scalars |= scalar_bits;
            crosses = true;
        }
        vec_each (predecessor, &block->predecessors)
            vec_push(ir_arena(block->function), work, predecessor);
    }
    return crosses;
}

static void place_scalars(Plan *plan, Inst *value) {
    const Shape *shape = value->shape;
    const unsigned count = shape->rows + (shape->wrap_scale ? shape->wrap_source->rows : 0);
    uint64_t bits = 0;
    for (unsigned i = 0, first = plan->scalar_bytes / SCALAR_BYTES; i < count; i++)
        bits |= UINT64_C(1) << (first + i < 63 ? first + i : 63);
    if (!crosses_point(value, plan->may_split ? bits : 0)) return;
    plan->frame_offsets[value->id] = (uint32_t)sizeof(Warp) + plan->scalar_bytes;
    plan->scalar_bytes += count * SCALAR_BYTES;
}

static void place_lanes(Plan *plan, Inst *value) {
    if (!crosses_point(value, 0)) return;
    const uint32_t size = type_bits(value->type) * WARP_SIZE / 8;
    plan->frame_offsets[value->id] =
        (uint32_t)align_up(plan->warp_bytes, size < LINE_BYTES ? size : LINE_BYTES);
    plan->warp_bytes = plan->frame_offsets[value->id] + size;
}

void plan_saved_values(Plan *plan) {
    const Function *function = plan->function;
    plan->frame_offsets = arena_array(ir_arena(function), uint32_t, function->program->inst_count);
    plan->warp_bytes = sizeof(Warp);
    if (plan->points.count) {
        find_uses(function);
        InstList masks = {0}, vectors = {0};
        vec_each (block, &function->blocks)
            each_inst (inst, block) {
                if (!inst->scratch) continue;
                if (!shape_is_varying(inst->shape))
                    place_scalars(plan, inst);
                else
                    vec_push(ir_arena(function), inst->type == I1 ? &masks : &vectors, inst);
            }
        plan->warp_bytes += plan->scalar_bytes;
        vec_each (value, &masks) place_lanes(plan, value);
        vec_each (value, &vectors) place_lanes(plan, value);
    }
    // An odd number of cache lines spreads the warps over all the cache's sets.
    plan->warp_bytes = (uint32_t)align_up(plan->warp_bytes, LINE_BYTES) | LINE_BYTES;
}

// A region is the code from one point up to the next. Given its own copy and its own loop over the
// warps, it needs no dispatch for each warp. Regions can overlap, so that has a budget.
#include "jit/analysis/flow.h"

static uint32_t region_size(const Block *start, uint32_t *visited) {
    Arena *arena = ir_arena(start->function);
    VEC(const Block *) work = {0};
    vec_push(arena, &work, start);
    uint32_t size = 0;
    while (work.count) {
        const Block *block = work.at[--work.count];
        if (visited[block->index] == start->index + 1) continue;
        visited[block->index] = start->index + 1;
        if (block->first->op == OP_BARRIER && block != start) continue;
        each_inst (inst, block) size++;
        for (unsigned i = 0; i < block->successor_count; i++)
            vec_push(arena, &work, block->successors[i]);
    }
    return size;
}

void plan_regions(Plan *plan) {
    enum { FREE_GROWTH = 300, MOST_POINTS = 64 };
    const Function *function = plan->function;
    if (!plan->points.count || plan->points.count > MOST_POINTS) return;
    uint32_t *visited = arena_array(ir_arena(function), uint32_t, function->blocks.count);
    uint32_t total = region_size(function->blocks.at[0], visited);
    vec_each (point, &plan->points) total += region_size(point, visited);
    plan->copies_regions = total <= ir_count_insts(function) * 3 / 2 + FREE_GROWTH;
}

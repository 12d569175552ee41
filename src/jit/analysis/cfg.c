#include "jit/analysis/cfg.h"

enum { UNSEEN = UINT32_MAX };

// Visits a successor that ends the thread last, which places it first: its lanes then finish at
// once, and do not count as waiting at the barriers that the others meet.
static Block *successor_to_visit(const Block *block, unsigned turn) {
    if (block->successor_count < 2) return block->successors[0];
    const Block *second = block->successors[1];
    bool second_ends = second->predecessors.count == 1 && second->successor_count == 1 &&
                       is_bare_exit(second->successors[0]);
    return block->successors[second_ends ? turn : 1 - turn];
}

static void sort_in_reverse_postorder(Function *function) {
    Arena *arena = ir_arena(function);
    const uint32_t total = function->blocks.count;
    Block **stack = arena_array(arena, Block *, total),
          **order = arena_array(arena, Block *, total);
    vec_each (block, &function->blocks) block->index = UNSEEN;
    uint32_t depth = 0, first = total;
    stack[depth++] = function->blocks.at[0];
    stack[0]->index = 0;
    while (depth) {
        Block *block = stack[depth - 1]; // its index counts the successors tried
        if (block->index == block->successor_count) {
            order[--first] = stack[--depth];
            continue;
        }
        Block *successor = successor_to_visit(block, block->index++);
        if (successor->index != UNSEEN) continue;
        successor->index = 0;
        stack[depth++] = successor;
    }
    vec_each (block, &function->blocks)
        for (unsigned i = 0; block->index == UNSEEN && i < block->successor_count; i++)
            ir_remove_predecessor(block->successors[i], block);
    function->blocks = (BlockList){order + first, total - first, total - first};
    vec_each (block, &function->blocks) block->index = block_index;
}

static Block *common_dominator(Block *a, Block *b) {
    while (a != b) {
        if (a->index > b->index)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

// Cooper, Harvey and Kennedy's iteration.
static void find_dominators(Function *function) {
    vec_each (block, &function->blocks) block->dominator = NULL;
    for (bool changed = true; changed;) {
        changed = false;
        vec_each (block, &function->blocks) {
            Block *dominator = NULL;
            vec_each (predecessor, &block->predecessors)
                if (predecessor->dominator || !predecessor->index)
                    dominator = dominator ? common_dominator(dominator, predecessor) : predecessor;
            changed |= dominator != block->dominator;
            block->dominator = dominator;
        }
    }
}

// Lays out a tree in preorder. A parent precedes its children in `blocks`, whose order siblings
// keep, but those marked `late` follow the rest. Returns each subtree's size.
static uint32_t *lay_out_tree(const BlockList *blocks, Block *const *parents, const bool *late,
                              Block **preorder) {
    Arena *arena = ir_arena(blocks->at[0]->function);
    uint32_t *size = arena_array(arena, uint32_t, blocks->count);
    uint32_t *early_size = arena_array(arena, uint32_t, blocks->count);
    for (uint32_t i = blocks->count; i--;) {
        size[i]++;
        if (i) size[parents[i]->index] += size[i];
        if (i && !late[i]) early_size[parents[i]->index] += size[i];
    }
    uint32_t (*next)[2] = arena_alloc(arena, blocks->count, sizeof *next);
    vec_each (block, blocks) {
        const uint32_t i = block_index, place = i ? next[parents[i]->index][late[i]] : 0;
        if (i) next[parents[i]->index][late[i]] += size[i];
        next[i][0] = place + 1;
        next[i][1] = place + 1 + early_size[i];
        preorder[place] = block;
    }
    return size;
}

Block **analyse_dominators(Function *function) {
    sort_in_reverse_postorder(function);
    find_dominators(function);
    Arena *arena = ir_arena(function);
    const uint32_t count = function->blocks.count;
    Block **parents = arena_array(arena, Block *, count);
    Block **preorder = arena_array(arena, Block *, count);
    vec_each (block, &function->blocks) parents[block_index] = block->dominator;
    const uint32_t *size =
        lay_out_tree(&function->blocks, parents, arena_array(arena, bool, count), preorder);
    for (uint32_t i = 0; i < count; i++) {
        preorder[i]->dominance_enter = i;
        preorder[i]->dominance_leave = i + size[preorder[i]->index];
    }
    return preorder;
}

// Walks back from the latches, stepping over the inner loops, which are known already.
static void find_loop(Block *header, BlockList *work) {
    Arena *arena = ir_arena(header->function);
    vec_each (predecessor, &header->predecessors)
        if (dominates(header, predecessor)) vec_push(arena, work, predecessor);
    if (!work->count) return;
    Loop *loop = header->loop = arena_new(arena, Loop);
    loop->header = header;
    vec_push(arena, &header->function->loops, loop);
    while (work->count) {
        Block *block = work->at[--work->count];
        Loop *inner = block->loop;
        while (inner && inner->parent) inner = inner->parent;
        if (inner == loop) continue;
        if (inner) {
            inner->parent = loop;
            loop->has_children = true;
            block = inner->header;
        } else {
            block->loop = loop;
        }
        vec_each (predecessor, &block->predecessors) vec_push(arena, work, predecessor);
    }
}

static void find_loops(Function *function) {
    function->loops.count = 0;
    vec_each (block, &function->blocks) block->loop = NULL;
    BlockList work = {0};
    for (uint32_t i = function->blocks.count; i--;) find_loop(function->blocks.at[i], &work);
    for (uint32_t i = function->loops.count; i--;) {
        Loop *loop = function->loops.at[i];
        loop->depth = loop->parent ? loop->parent->depth + 1 : 1;
    }
}

// The dominator tree's preorder, but a block that leaves loops hangs from the outermost one's
// header, after its body.
static void sort_for_warps(Function *function) {
    Arena *arena = ir_arena(function);
    const uint32_t count = function->blocks.count;
    Block **parents = arena_array(arena, Block *, count),
          **order = arena_array(arena, Block *, count);
    bool *late = arena_array(arena, bool, count);
    for (uint32_t i = 1; i < count; i++) {
        const Block *block = function->blocks.at[i];
        parents[i] = block->dominator;
        for (Loop *left = parents[i]->loop; left && !loop_contains(left, block);
             left = left->parent) {
            parents[i] = left->header;
            late[i] = true;
        }
    }
    lay_out_tree(&function->blocks, parents, late, order);
    function->blocks = (BlockList){order, count, count};
    vec_each (block, &function->blocks) {
        block->index = block_index;
        bool has_barrier = false;
        each_inst (inst, block) has_barrier |= inst->op == OP_BARRIER;
        for (Loop *loop = block->loop; loop; loop = loop->parent) {
            loop->last_index = block->index;
            loop->has_barrier |= has_barrier;
        }
    }
}

void analyse_cfg(Function *function) {
    analyse_dominators(function);
    find_loops(function);
    sort_for_warps(function);
}

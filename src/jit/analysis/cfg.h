// Dominators, loops, and the order in which a warp visits blocks.
#ifndef ANYWARP_JIT_CFG_H
#define ANYWARP_JIT_CFG_H

#include "jit/ir/ir.h"

// Drops unreachable blocks, sorts the rest in reverse postorder, and fills in their dominators.
// Returns the blocks in a preorder of the dominator tree.
Block **analyse_dominators(Function *function);

// Also finds the loops, which must be reducible. The blocks end up in a topological order where
// each loop is contiguous, and so is what a block dominates inside its own loop.
void analyse_cfg(Function *function);

static inline bool dominates(const Block *a, const Block *b) {
    return a->dominance_enter <= b->dominance_enter && b->dominance_enter < a->dominance_leave;
}

static inline bool loop_contains(const Loop *loop, const Block *block) {
    const Loop *inner = block->loop;
    while (inner && inner->depth > loop->depth) inner = inner->parent;
    return inner == loop;
}

static inline bool is_loop_header(const Block *block) {
    return block->loop && block->loop->header == block;
}

// A block that does nothing but end the thread. Lanes that branch to it are simply dropped.
static inline bool is_bare_exit(const Block *block) {
    return block->first->op == OP_EXIT && block->predecessors.count;
}

#endif

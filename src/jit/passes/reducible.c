// A cycle with several entries gets one new header, which dispatches on the entry that was meant.
#include "jit/analysis/cfg.h"
#include "jit/passes/passes.h"

enum { REACHED = 1, REACHES = 2, IN_CYCLE = REACHED | REACHES };

static Block *find_side_entry(const Function *function) {
    vec_each (block, &function->blocks)
        vec_each (predecessor, &block->predecessors)
            if (predecessor->index >= block->index && !dominates(block, predecessor)) return block;
    return NULL;
}

// Marks what `start` reaches, or what reaches it, below its immediate dominator.
static void flood(Block *start, uint8_t *marks, uint8_t mark) {
    Arena *arena = ir_arena(start->function);
    BlockList work = {0};
    vec_push(arena, &work, start);
    while (work.count) {
        Block *block = work.at[--work.count];
        if (marks[block->index] & mark) continue;
        if (block == start->dominator || !dominates(start->dominator, block)) continue;
        marks[block->index] |= mark;
        for (unsigned i = 0; mark == REACHED && i < block->successor_count; i++)
            vec_push(arena, &work, block->successors[i]);
        if (mark == REACHES)
            vec_each (predecessor, &block->predecessors) vec_push(arena, &work, predecessor);
    }
}

static BlockList find_entries(Block *member) {
    const Function *function = member->function;
    uint8_t *marks = arena_array(ir_arena(function), uint8_t, function->blocks.count);
    flood(member, marks, REACHED);
    flood(member, marks, REACHES);
    BlockList entries = {0};
    vec_each (block, &function->blocks) {
        bool entered = false;
        vec_each (predecessor, &block->predecessors)
            entered |= marks[predecessor->index] != IN_CYCLE;
        if (entered && marks[block->index] == IN_CYCLE)
            vec_push(ir_arena(function), &entries, block);
    }
    return entries;
}

static void add_dispatch(Function *function, const BlockList *entries) {
    Var *wanted = ir_new_var(function, I32);
    Block *header = ir_new_block(function);
    Builder b = {.function = function, .line = entries->at[0]->first->line};
    vec_each (entry, entries) {
        while (entry->predecessors.count) {
            Block *source = entry->predecessors.at[0];
            b.block = ir_new_block(function);
            ir_remove_predecessor(entry, source);
            source->successors[source->successors[0] != entry] = b.block;
            vec_push(ir_arena(function), &b.block->predecessors, source);
            ir_set(&b, wanted, ir_const(&b, I32, entry_index));
            ir_jump(&b, header);
        }
    }
    b.block = header;
    for (uint32_t i = 0; i + 1 < entries->count; i++) {
        Block *rest = ir_new_block(function);
        ir_branch(&b, ir_binary_imm(&b, OP_EQ, ir_get(&b, wanted), i), entries->at[i], rest);
        b.block = rest;
    }
    ir_jump(&b, entries->at[entries->count - 1]);
}

// The new header changes who dominates whom, so values cross blocks only in variables.
static void demote_values(Function *function) {
    vec_each (block, &function->blocks)
        each_inst (inst, block) inst->scratch = NULL;
    vec_each (block, &function->blocks)
        each_inst (inst, block)
            vec_each (arg, &inst->args) {
                if (!arg->block || arg->block == block) continue;
                if (!arg->scratch) {
                    Builder after = ir_builder_before(arg->next);
                    arg->scratch = ir_new_var(function, arg->type);
                    ir_set(&after, arg->scratch, arg);
                }
                Builder b = ir_builder_before(inst);
                inst->args.at[arg_index] = ir_get(&b, arg->scratch);
            }
}

void make_reducible(Function *function) {
    for (bool demoted = false;; demoted = true) {
        analyse_dominators(function);
        Block *member = find_side_entry(function);
        if (!member) return;
        if (!demoted) demote_values(function);
        const BlockList entries = find_entries(member);
        add_dispatch(function, &entries);
    }
}

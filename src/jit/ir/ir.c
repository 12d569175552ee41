// Makes and edits functions, blocks and instructions.
#include "jit/ir/ir.h"

#include <assert.h>

enum {
    LEAF = TRAIT_LEAF,
    PURE = TRAIT_PURE,
    COMMUTES = TRAIT_COMMUTES,
    COMPARES = TRAIT_COMPARES,
    READS = TRAIT_READS,
    WRITES = TRAIT_WRITES,
    COLLECTIVE = TRAIT_COLLECTIVE,
    ENDS = TRAIT_ENDS,
};

const uint8_t op_traits[OP_COUNT] = {
#define OP(name, traits) traits,
#include "jit/ir/ops.def"
};

const char *const op_names[OP_COUNT] = {
#define OP(name, traits) #name,
#include "jit/ir/ops.def"
};

Function *ir_new_function(Program *program, const char *name) {
    Function *function = arena_new(program->arena, Function);
    *function = (Function){.program = program, .name = name, .index = program->functions.count};
    vec_push(program->arena, &program->functions, function);
    ir_new_block(function);
    return function;
}

Block *ir_new_block(Function *function) {
    Block *block = arena_new(ir_arena(function), Block);
    block->function = function;
    block->index = function->blocks.count;
    vec_push(ir_arena(function), &function->blocks, block);
    return block;
}

Var *ir_new_var(Function *function, Type type) {
    Var *var = arena_new(ir_arena(function), Var);
    *var = (Var){.type = type, .index = function->vars.count};
    vec_push(ir_arena(function), &function->vars, var);
    return var;
}

Inst *ir_new_inst(Program *program, Op op, Type type, unsigned count, Inst *const *args) {
    Inst *inst = arena_new(program->arena, Inst);
    inst->op = op;
    inst->type = type;
    inst->id = program->inst_count++;
    inst->args.at = arena_array(program->arena, Inst *, count);
    inst->args.count = inst->args.capacity = count;
    for (unsigned i = 0; args && i < count; i++) inst->args.at[i] = args[i];
    return inst;
}

Inst *ir_leaf(Program *program, Op op, Type type, uint64_t imm) {
    const uint64_t key[] = {(uint64_t)op << 8 | type, imm};
    void **slot = map_slot(program->arena, &program->leaves, key, sizeof key);
    if (!*slot) {
        Inst *leaf = ir_new_inst(program, op, type, 0, NULL);
        leaf->imm = imm;
        *slot = leaf;
    }
    return *slot;
}

void ir_insert(Block *block, Inst *before, Inst *inst) {
    inst->block = block;
    inst->next = before;
    inst->previous = before ? before->previous : block->last;
    *(inst->previous ? &inst->previous->next : &block->first) = inst;
    *(before ? &before->previous : &block->last) = inst;
}

void ir_remove(Inst *inst) {
    *(inst->previous ? &inst->previous->next : &inst->block->first) = inst->next;
    *(inst->next ? &inst->next->previous : &inst->block->last) = inst->previous;
}

void ir_replace(Inst *inst, Inst *with) {
    ir_remove(inst);
    inst->replacement = with;
}

void ir_replace_load(Inst *load, Inst *const *elements) {
    while (load->next->op == OP_PART && ir_arg(load->next, 0) == load)
        ir_replace(load->next, elements[load->next->imm]);
    ir_replace(load, elements[0]);
}

void ir_resolve_args(Inst *inst) {
    for (unsigned i = 0; i < inst->args.count; i++)
        while (inst->args.at[i]->replacement) inst->args.at[i] = inst->args.at[i]->replacement;
}

void ir_apply_replacements(Function *function) {
    vec_each (block, &function->blocks)
        each_inst (inst, block) ir_resolve_args(inst);
}

Inst *ir_new_phi(Block *block, Type type) {
    Inst *phi =
        ir_new_inst(block->function->program, OP_PHI, type, block->predecessors.count, NULL);
    phi->line = block->first ? block->first->line : 0;
    ir_insert(block, block->first, phi);
    return phi;
}

Inst *ir_first_after_phis(const Block *block) {
    Inst *inst = block->first;
    while (inst->op == OP_PHI) inst = inst->next;
    return inst;
}

uint32_t ir_count_insts(const Function *function) {
    uint32_t count = 0;
    vec_each (block, &function->blocks)
        each_inst (inst, block) count++;
    return count;
}

void ir_add_edge(Block *from, Block *to) {
    assert(from->successor_count < 2);
    from->successors[from->successor_count++] = to;
    vec_push(ir_arena(from->function), &to->predecessors, from);
}

unsigned ir_predecessor_index(const Block *block, const Block *predecessor) {
    unsigned index = 0;
    while (block->predecessors.at[index] != predecessor) index++;
    return index;
}

void ir_remove_predecessor(Block *block, const Block *predecessor) {
    unsigned index = ir_predecessor_index(block, predecessor);
    block->predecessors.at[index] = block->predecessors.at[--block->predecessors.count];
    each_phi (phi, block) phi->args.at[index] = phi->args.at[--phi->args.count];
}

void ir_move_successors(Block *from, Block *to) {
    to->successor_count = from->successor_count;
    from->successor_count = 0;
    for (unsigned i = 0; i < to->successor_count; i++) {
        Block *successor = to->successors[i] = from->successors[i];
        successor->predecessors.at[ir_predecessor_index(successor, from)] = to;
    }
}

static void end_with_jump(Block *block, Block *target, uint32_t line) {
    Inst *jump = ir_new_inst(block->function->program, OP_JUMP, VOID, 0, NULL);
    jump->line = line;
    ir_insert(block, NULL, jump);
    ir_add_edge(block, target);
}

Block *ir_split_block(Inst *first) {
    Block *head = first->block, *tail = ir_new_block(head->function);
    for (Inst *inst = first, *next; inst; inst = next) {
        next = inst->next;
        ir_remove(inst);
        ir_insert(tail, NULL, inst);
    }
    ir_move_successors(head, tail);
    end_with_jump(head, tail, first->line);
    return tail;
}

Block *ir_merge_edges(Block *target, unsigned count, Block *const *sources) {
    Arena *arena = ir_arena(target->function);
    Block *merge = ir_new_block(target->function);
    for (unsigned i = 0; i < count; i++) {
        Block *source = sources[i];
        source->successors[source->successors[0] != target] = merge;
        vec_push(arena, &merge->predecessors, source);
    }
    end_with_jump(merge, target, merge->predecessors.at[0]->last->line);
    each_phi (phi, target) {
        Inst *value = ir_arg(phi, ir_predecessor_index(target, merge->predecessors.at[0]));
        bool differ = false;
        vec_each (source, &merge->predecessors)
            differ |= value != ir_arg(phi, ir_predecessor_index(target, source));
        if (differ) {
            value = ir_new_phi(merge, phi->type);
            vec_each (source, &merge->predecessors)
                value->args.at[source_index] = ir_arg(phi, ir_predecessor_index(target, source));
        }
        vec_push(arena, &phi->args, value);
    }
    vec_each (source, &merge->predecessors) ir_remove_predecessor(target, source);
    return merge;
}

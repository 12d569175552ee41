// Inlines bottom-up. What stays a call becomes a vector function that takes a mask.
#include "jit/analysis/cfg.h"
#include "jit/passes/passes.h"

enum {
    ALWAYS_INLINE_SIZE = 60,
    COPY_BUDGET = 3000,       // instructions that the extra copies of one callee may add
    LARGEST_RESULT = 2000000, // instructions; chains of forced copies can grow exponentially
};

typedef struct CallNode {
    enum { UNVISITED, ON_STACK, FINISHED } state;
    uint32_t discovered, lowest; // Tarjan's numbers
    uint32_t call_sites, size;
    const Inst *stop; // one that makes the function unfit to stay a call
    bool cooperates;  // it would run better inlined: it has a collective, or may spin
} CallNode;

typedef struct CallGraph {
    Program *program;
    CallNode *nodes;
    VEC(Function *) stack;
    uint32_t clock;
} CallGraph;

static InstList find_calls(const Function *function) {
    InstList calls = {0};
    vec_each (block, &function->blocks)
        each_inst (inst, block)
            if (inst->op == OP_CALL) vec_push(ir_arena(function), &calls, inst);
    return calls;
}

// Returns the only block that returns, or null if none does.
static Block *merge_returns(Function *function) {
    BlockList returns = {0};
    vec_each (block, &function->blocks)
        if (block->last->op == OP_RETURN) vec_push(ir_arena(function), &returns, block);
    if (returns.count < 2) return returns.count ? returns.at[0] : NULL;
    Block *merged = ir_new_block(function);
    vec_each (block, &returns) ir_add_edge(block, merged);
    const Inst *model = returns.at[0]->last;
    Builder b = {function, merged, NULL, model->line};
    Inst *result = ir_emit(&b, OP_RETURN, VOID, model->args.count, NULL);
    for (unsigned i = 0; i < result->args.count; i++) {
        Inst *phi = result->args.at[i] = ir_new_phi(merged, ir_arg(model, i)->type);
        vec_each (block, &returns) phi->args.at[block_index] = ir_arg(block->last, i);
    }
    vec_each (block, &returns) {
        block->last->op = OP_JUMP;
        block->last->args.count = 0;
    }
    return merged;
}

// Leaves each original's copy in its scratch field.
static void copy_body(const Inst *call, Function *caller, uint32_t frame_offset) {
    const Function *callee = call->callee;
    vec_each (block, &callee->blocks) {
        Block *copy = block->scratch = ir_new_block(caller);
        each_inst (inst, block) {
            if (inst->op == OP_ARGUMENT) {
                inst->scratch = ir_arg(call, (unsigned)inst->imm);
                continue;
            }
            Builder b = {caller, copy, NULL, inst->line};
            Inst *twin = inst->scratch =
                ir_emit(&b, inst->op, inst->type, inst->args.count, inst->args.at);
            twin->space = inst->space;
            twin->flags = inst->flags;
            twin->imm = inst->imm + (inst->op == OP_FRAME ? frame_offset : 0);
        }
    }
    vec_each (block, &callee->blocks) {
        Block *copy = block->scratch;
        copy->successor_count = block->successor_count;
        for (unsigned i = 0; i < block->successor_count; i++)
            copy->successors[i] = block->successors[i]->scratch;
        vec_each (predecessor, &block->predecessors)
            vec_push(ir_arena(caller), &copy->predecessors, (Block *)predecessor->scratch);
        each_inst (twin, copy)
            vec_each (arg, &twin->args)
                if (arg->block) twin->args.at[arg_index] = arg->scratch;
    }
}

// Leaves the copy of the callee's RETURN, or null, in the call's scratch field.
static void inline_call(Inst *call, uint32_t frame_offset) {
    Block *before = call->block, *exit = merge_returns(call->callee);
    Function *caller = before->function;
    Block *after = ir_split_block(call->next);
    ir_remove(call);
    copy_body(call, caller, frame_offset);
    ir_remove_predecessor(after, before);
    before->successor_count = 0;
    ir_add_edge(before, call->callee->blocks.at[0]->scratch);
    call->scratch = exit ? exit->last->scratch : NULL;
    if (exit) {
        Builder b = {caller, exit->scratch, NULL, call->line};
        ir_remove(call->scratch);
        ir_jump(&b, after);
    }
    if (caller->frame_bytes < frame_offset + call->callee->frame_bytes)
        caller->frame_bytes = frame_offset + call->callee->frame_bytes;
    call->callee = NULL;
}

static void take_results(Function *function) {
    vec_each (block, &function->blocks)
        each_inst_safe (inst, block) {
            const Inst *call = inst->op == OP_PART ? ir_arg(inst, 0) : NULL;
            if (!call || call->op != OP_CALL || call->callee) continue;
            ir_replace(inst, call->scratch ? ir_arg(call->scratch, (unsigned)inst->imm)
                                           : ir_leaf(function->program, OP_UNDEF, inst->type, 0));
        }
    ir_apply_replacements(function);
}

static bool should_inline(const CallGraph *graph, const Function *callee) {
    const CallNode *node = &graph->nodes[callee->index];
    if (callee->is_recursive) return false;
    return node->stop || node->cooperates || node->size <= ALWAYS_INLINE_SIZE ||
           (uint64_t)node->size * (node->call_sites - 1) <= COPY_BUDGET;
}

static void summarise(const Function *function, CallNode *node) {
    node->size = ir_count_insts(function);
    vec_each (block, &function->blocks)
        each_inst (inst, block) {
            if (inst->op == OP_BARRIER || inst->op == OP_EXIT) node->stop = inst;
            node->cooperates |=
                op_is(inst->op, TRAIT_COLLECTIVE) || (inst->flags & INST_VOLATILE && inst->uses);
        }
    if (node->stop && function->is_recursive)
        arena_fail(ir_arena(function), ERROR_NOT_SUPPORTED,
                   "PTX line %u: %s inside the recursive function %s is not supported on the CPU",
                   node->stop->line, node->stop->op == OP_EXIT ? "exit" : "a barrier",
                   function->name);
}

static void inline_into(CallGraph *graph, Function *function) {
    const InstList calls = find_calls(function);
    const uint32_t frame_offset = function->frame_bytes;
    uint64_t size = ir_count_insts(function);
    // Last first, so that splitting a long block moves each instruction once.
    for (uint32_t i = calls.count; i--;) {
        if (!should_inline(graph, calls.at[i]->callee)) continue;
        size += graph->nodes[calls.at[i]->callee->index].size;
        if (size > LARGEST_RESULT)
            arena_fail(ir_arena(function), ERROR_NOT_SUPPORTED,
                       "%s grows past %d operations when its calls are inlined", function->name,
                       LARGEST_RESULT);
        inline_call(calls.at[i], frame_offset);
    }
    take_results(function);
    if (calls.count) optimise(function);
    summarise(function, &graph->nodes[function->index]);
}

// Tarjan's components: each is finished after all that it calls.
static void visit(CallGraph *graph, Function *function) {
    CallNode *node = &graph->nodes[function->index];
    node->state = ON_STACK;
    node->discovered = node->lowest = graph->clock++;
    const uint32_t bottom = graph->stack.count;
    vec_push(graph->program->arena, &graph->stack, function);
    const InstList calls = find_calls(function);
    vec_each (call, &calls) {
        const CallNode *callee = &graph->nodes[call->callee->index];
        if (callee->state == UNVISITED) visit(graph, call->callee);
        if (callee->state != ON_STACK) continue;
        function->is_recursive = call->callee->is_recursive = true;
        if (callee->lowest < node->lowest) node->lowest = callee->lowest;
    }
    if (node->lowest != node->discovered) return;
    while (graph->stack.count > bottom) {
        Function *member = graph->stack.at[--graph->stack.count];
        graph->nodes[member->index].state = FINISHED;
        inline_into(graph, member);
    }
}

static void keep_called_functions(Program *program) {
    bool *kept = arena_array(program->arena, bool, program->functions.count);
    program->functions.count = 1;
    vec_each (function, &program->functions) {
        merge_returns(function);
        const InstList calls = find_calls(function);
        vec_each (call, &calls) {
            if (!kept[call->callee->index])
                vec_push(program->arena, &program->functions, call->callee);
            kept[call->callee->index] = true;
        }
    }
    vec_each (function, &program->functions) function->index = function_index;
}

void inline_calls(Program *program) {
    CallGraph graph = {program, arena_array(program->arena, CallNode, program->functions.count)};
    vec_each (function, &program->functions) {
        function->frame_bytes = (uint32_t)align_up(function->frame_bytes, FRAME_ALIGNMENT);
        const InstList calls = find_calls(function);
        vec_each (call, &calls) graph.nodes[call->callee->index].call_sites++;
    }
    visit(&graph, program->functions.at[0]);
    keep_called_functions(program);
}

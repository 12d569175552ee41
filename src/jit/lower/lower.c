// Walks each function's instructions, and gives each to the handler of its family.
#include "jit/lower/lower.h"

#include "jit/lower/parts.h"
#include "jit/probes/check.h"
#include "jit/probes/count.h"

void lower_fail(Lowering *l, const char *format, ...) {
    Error reason;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&reason, ERROR_NOT_SUPPORTED, format, arguments);
    va_end(arguments);
    const PtxInstruction *in = l->instruction;
    arena_fail(l->arena, reason.code, "PTX line %u: %.200s: %s", in ? in->line : l->function->line,
               in ? in->name : l->function->name, reason.message);
}

Block *branch_unless(Lowering *l, Inst *condition) {
    Block *if_true = ir_new_block(l->b->function), *if_false = ir_new_block(l->b->function);
    ir_branch(l->b, condition, if_true, if_false);
    l->b->block = if_true;
    return if_false;
}

void continue_in(Lowering *l, Block *block) {
    ir_jump(l->b, block);
    l->b->block = block;
}

void lower_fault_if(Lowering *l, Inst *condition, Fault fault) {
    if (ir_equals(condition, 0)) return;
    Block *fine = branch_unless(l, condition);
    ir_fault(l->b, fault);
    l->b->block = fine;
}

static _Noreturn void refuse(Lowering *l, const PtxInstruction *in) {
    const char *feature = ptx_opcodes[in->opcode].feature;
    lower_fail(l,
               "the CPU device lacks this instruction (%s%ssm_%u and newer); run the kernel on a "
               "GPU, or build it for an older architecture",
               feature ? feature : "", feature ? ", " : "", in->form->since.architecture);
}

static void lower_instruction(Lowering *l, const PtxInstruction *in) {
    static LowerFamily *const families[PTX_FAMILY_COUNT] = {
        [PTX_FAMILY_ARITHMETIC] = lower_arithmetic,
        [PTX_FAMILY_LOGIC] = lower_logic,
        [PTX_FAMILY_CONVERSION] = lower_conversion,
        [PTX_FAMILY_VIDEO] = lower_video,
        [PTX_FAMILY_MATRIX] = lower_matrix,
        [PTX_FAMILY_TEXTURE] = lower_texture,
        [PTX_FAMILY_MEMORY] = lower_memory,
        [PTX_FAMILY_CONTROL] = lower_control,
        [PTX_FAMILY_WARP] = lower_warp};
    l->instruction = in;
    l->b->line = in->line;
    if (!in->form->supported) refuse(l, in);
    // A branch tests its own guard.
    Block *after =
        in->guard && in->opcode != PTX_OP_BRA ? branch_unless(l, lower_read(l, in->guard)) : NULL;
    mark_release(l, in);
    families[ptx_opcodes[in->opcode].family](l, in);
    mark_frame_object(l, in);
    if (after) continue_in(l, after);
}

static void add_target(Lowering *l, const PtxOperand *label) {
    if (!l->targets[label->target]) l->targets[label->target] = ir_new_block(l->b->function);
}

static void find_targets(Lowering *l) {
    uint32_t count = l->function->instructions.count;
    l->targets = arena_array(l->arena, Block *, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        const PtxInstruction *in = &l->function->instructions.at[i];
        if (in->opcode == PTX_OP_BRA) add_target(l, &in->operands[0]);
        if (in->opcode != PTX_OP_BRX) continue;
        for (uint32_t k = 0; k < in->operands[1].count; k++)
            add_target(l, &in->operands[1].elements[k]);
    }
}

static void lower_function(Lowering *l, const PtxFunction *function) {
    Function *lowered = l->functions[function->index];
    *l->b = (Builder){.function = lowered, .block = lowered->blocks.at[0], .line = function->line};
    l->function = function;
    l->instruction = NULL;
    l->carry = ir_new_var(lowered, I1);
    l->registers = arena_array(l->arena, Var *, (size_t)function->registers.count * 2);
    find_targets(l);
    open_frame(l);
    if (!function->is_kernel) receive_arguments(l);
    CountProbes *counting = count_probes_plan(l);
    for (uint32_t i = 0;; i++) {
        if (l->targets[i]) continue_in(l, l->targets[i]);
        if (i == function->instructions.count) break;
        if (counting) count_probes_add(counting, l, i);
        lower_instruction(l, &function->instructions.at[i]);
    }
    leave_function(l);
}

void lower_kernel(Program *program, const PtxModule *module, const PtxFunction *kernel) {
    Arena *arena = program->arena;
    Builder builder;
    Lowering l = {.b = &builder,
                  .arena = arena,
                  .module = module,
                  .kernel = kernel,
                  .function = kernel,
                  .functions = arena_array(arena, Function *, module->functions.count),
                  .frames = arena_array(arena, Storage *, module->functions.count)};
    if (!kernel->is_defined) lower_fail(&l, "this kernel is declared but not defined");
    const uint32_t *cluster = kernel->required_cluster;
    if (cluster[0] > 1 || cluster[1] > 1 || cluster[2] > 1)
        lower_fail(&l, "the CPU device lacks thread block clusters of more than one block");
    // A call needs to know how its callee takes its parameters, so all frames come first.
    vec_each (function, &kernel->reach) {
        if (function->is_defined)
            l.functions[function->index] = ir_new_function(program, function->name);
        l.function = function;
        l.frames[function->index] = plan_frame(&l, function, l.functions[function->index]);
    }
    vec_each (function, &kernel->reach)
        if (function->is_defined) lower_function(&l, function);
}

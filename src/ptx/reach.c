#include "ptx/reach.h"

#include <assert.h>
#include <string.h>

// Kernels times functions, which only a hostile module approaches.
#define MAX_WORK (UINT64_C(1) << 28)

typedef struct Walk {
    PtxModule *module;
    PtxFunction *kernel;
    PtxFunctions pointed_to;
    const PtxFunction **function_seen_by, **variable_seen_by;
    uint64_t work;
} Walk;

static uint64_t passed_bytes(const PtxOperand *operand) {
    if (operand->kind == PTX_OPERAND_VARIABLE) return operand->variable->size;
    uint64_t count = operand->kind == PTX_OPERAND_VECTOR ? operand->count : 1;
    return (ptx_bits(operand->type) + 7) / 8 * count;
}

static bool list_fits(const PtxOperand *list, const PtxVariables *formals) {
    if (list->count != formals->count) return false;
    for (uint32_t i = 0; i < list->count; i++)
        if (passed_bytes(&list->elements[i]) != formals->at[i]->size) return false;
    return true;
}

bool ptx_call_fits(const PtxInstruction *call, const PtxFunction *callee) {
    return callee->address_taken && !callee->is_kernel &&
           list_fits(&call->operands[0], &callee->results) &&
           list_fits(&call->operands[2], &callee->parameters);
}

static void count_work(Walk *walk, uint64_t work) {
    if ((walk->work += work) > MAX_WORK)
        arena_fail(&walk->module->arena, ERROR_INVALID_PTX,
                   "the module's call graph is too large; split the module");
}

static void visit(Walk *walk, PtxFunction *function) {
    if (walk->function_seen_by[function->index] == walk->kernel) return;
    walk->function_seen_by[function->index] = walk->kernel;
    vec_push(&walk->module->arena, &walk->kernel->reach, function);
}

static void visit_indirect_targets(Walk *walk, const PtxFunction *function) {
    for (uint32_t i = 0; i < function->instructions.count; i++) {
        const PtxInstruction *in = &function->instructions.at[i];
        if (in->opcode != PTX_OP_CALL || in->operands[1].kind == PTX_OPERAND_FUNCTION) continue;
        count_work(walk, walk->pointed_to.count);
        vec_each (target, &walk->pointed_to)
            if (ptx_call_fits(in, target)) visit(walk, target);
    }
}

static void place_memory(Walk *walk) {
    PtxFunction *kernel = walk->kernel;
    Arena *arena = &walk->module->arena;
    uint64_t end = 0, dynamic_alignment = 16, reserved = 0;
    vec_each (function, &kernel->reach) {
        count_work(walk, function->frame.count + function->uses.count);
        if (function->uses_reserved_shared) reserved = PTX_RESERVED_SHARED_BYTES;
        vec_each (variable, &function->frame) {
            if (variable->space == PTX_SPACE_LOCAL) kernel->local_bytes += variable->size;
        }
        vec_each (variable, &function->uses) {
            if (variable->space != PTX_SPACE_SHARED ||
                walk->variable_seen_by[variable->index] == kernel)
                continue;
            walk->variable_seen_by[variable->index] = kernel;
            if (variable->unsized) {
                if (variable->alignment > dynamic_alignment)
                    dynamic_alignment = variable->alignment;
                continue;
            }
            end = align_up(end, variable->alignment);
            vec_push(arena, &kernel->shared, (PtxPlacement){variable, (uint32_t)end});
            if ((end += variable->size) > INT32_MAX)
                arena_fail(arena, ERROR_INVALID_PTX,
                           "PTX line %u: `%s` has more than 2 GiB of shared memory", kernel->line,
                           kernel->name);
        }
    }
    kernel->shared_bytes = (uint32_t)end;
    kernel->reserved_shared_offset = (uint32_t)align_up(end, 16);
    kernel->dynamic_shared_offset =
        (uint32_t)align_up(kernel->reserved_shared_offset + reserved, dynamic_alignment);
}

void ptx_find_reach(PtxModule *module) {
    Arena *arena = &module->arena;
    Walk walk = {
        .module = module,
        .function_seen_by = arena_array(arena, const PtxFunction *, module->functions.count),
        .variable_seen_by = arena_array(arena, const PtxFunction *, module->variables.count)};
    vec_each (function, &module->functions) {
        if (function->address_taken) vec_push(arena, &walk.pointed_to, function);
    }
    vec_each (kernel, &module->functions) {
        if (!kernel->is_kernel) continue;
        walk.kernel = kernel;
        visit(&walk, kernel);
        vec_each (function, &kernel->reach) {
            count_work(&walk, 8 + function->callees.count);
            vec_each (callee, &function->callees) visit(&walk, callee);
            if (function->calls_indirectly) visit_indirect_targets(&walk, function);
        }
        place_memory(&walk);
    }
}

uint32_t ptx_shared_offset(const PtxFunction *kernel, const PtxVariable *variable) {
    vec_each (placement, &kernel->shared)
        if (placement.variable == variable) return placement.offset;
    assert(variable->unsized);
    return kernel->dynamic_shared_offset;
}

static bool starts_family(const char *name, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(name, prefix, length) == 0 && name[length] >= 'A' && name[length] <= 'Z';
}

PtxSystemCall ptx_system_call(const PtxFunction *function) {
    static const char *const names[] = {[PTX_SYSTEM_VPRINTF] = "vprintf",
                                        [PTX_SYSTEM_MALLOC] = "malloc",
                                        [PTX_SYSTEM_FREE] = "free",
                                        [PTX_SYSTEM_ASSERTFAIL] = "__assertfail",
                                        [PTX_SYSTEM_SET_CONDITIONAL] = "cudaGraphSetConditional"};
    if (function->is_defined) return PTX_SYSTEM_NONE;
    for (unsigned call = 1; call < COUNT_OF(names); call++)
        if (strcmp(function->name, names[call]) == 0) return (PtxSystemCall)call;
    const char *name = function->name + strspn(function->name, "_");
    // nvcc links its device runtime into a program, and that leaves the last two to the driver.
    bool is_runtime = starts_family(name, "cuda") || starts_family(name, "cnp") ||
                      strncmp(name, "cuda_syscall_", strlen("cuda_syscall_")) == 0;
    return is_runtime ? PTX_SYSTEM_DEVICE_RUNTIME : PTX_SYSTEM_NONE;
}

static bool lacks_function(const PtxFunction *function) {
    return function && !function->is_defined && !ptx_system_call(function);
}

static bool lacks_variable(const PtxVariable *variable) {
    return variable && variable->linkage == PTX_LINKAGE_EXTERN &&
           !(variable->space == PTX_SPACE_SHARED && variable->unsized);
}

static bool report_undefined(Error *error, uint32_t line, const char *name, const char *user) {
    return error_set(error, ERROR_INVALID_PTX,
                     "PTX line %u: `%.300s` is not defined, and `%.300s` needs it; link the module "
                     "that defines it (compile with -rdc=true)",
                     line, name, user);
}

bool ptx_check_complete(const PtxModule *module, Error *error) {
    if (module->address_size == 32)
        return error_set(error, ERROR_INVALID_PTX,
                         "the PTX is for 32-bit addresses; compile it with -m64");
    vec_each (kernel, &module->functions) {
        if (!kernel->is_defined) continue;
        vec_each (function, &kernel->reach) {
            if (lacks_function(function))
                return report_undefined(error, function->line, function->name, kernel->name);
            vec_each (variable, &function->uses) {
                if (lacks_variable(variable))
                    return report_undefined(error, variable->line, variable->name, kernel->name);
            }
        }
    }
    vec_each (variable, &module->variables)
        vec_each (relocation, &variable->relocations) {
            if (lacks_function(relocation.function))
                return report_undefined(error, variable->line, relocation.function->name,
                                        variable->name);
            if (lacks_variable(relocation.variable))
                return report_undefined(error, variable->line, relocation.variable->name,
                                        variable->name);
        }
    return true;
}

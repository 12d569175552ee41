#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "exec/checker.h"
#include "exec/code/variant.h"
#include "exec/module_state.h"

static uint32_t saturated(uint64_t value) { return value < UINT32_MAX ? value : UINT32_MAX; }

static uint32_t thread_count(const uint32_t shape[3]) {
    uint64_t count = shape[0];
    for (int axis = 1; axis < 3; axis++) count = saturated(count * (shape[axis] ? shape[axis] : 1));
    return count;
}

static void note_reference(Kernel *kernel, const PtxVariable *variable) {
    vec_each (index, &kernel->references) {
        if (index == variable->index) return;
    }
    vec_push(&kernel->module->arena, &kernel->references, variable->index);
}

static bool fetches_textures(const PtxFunction *function) {
    for (uint32_t i = 0; i < function->instructions.count; i++) {
        PtxOpcode opcode = function->instructions.at[i].opcode;
        if (opcode == PTX_OP_TEX || opcode == PTX_OP_TLD4) return true;
    }
    return false;
}

static Kernel *describe_kernel(ExecModule *module, const PtxFunction *function) {
    Arena *arena = &module->arena;
    ExecParameter *parameters = arena_array(arena, ExecParameter, function->parameters.count);
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const PtxVariable *parameter = function->parameters.at[i];
        parameters[i] = (ExecParameter){(uint32_t)parameter->offset, (uint32_t)parameter->size};
    }
    Kernel *kernel = arena_new(arena, Kernel);
    kernel->module = module;
    kernel->function = function;
    kernel->description = (ExecKernel){
        .name = function->name,
        .parameters = parameters,
        .parameter_count = function->parameters.count,
        .parameter_bytes = function->parameter_bytes,
        .shared_bytes = function->shared_bytes,
        .local_bytes = saturated(function->local_bytes),
        .constant_bytes = saturated(module->ptx->constant_bytes),
        .max_threads = thread_count(function->max_threads),
        .max_registers = function->max_registers,
    };
    memcpy(kernel->description.required_block, function->required_threads,
           sizeof function->required_threads);
    vec_each (reached, &function->reach) {
        kernel->fetches_textures |= fetches_textures(reached);
        vec_each (variable, &reached->uses) {
            if (is_image_reference(variable)) note_reference(kernel, variable);
        }
    }
    return kernel;
}

static void instantiate(void *argument) {
    ExecModule *module = argument;
    module_create_data(module);
    if (checker) checker->loaded(module);
    module->kernel_by_function =
        arena_array(&module->arena, Kernel *, module->ptx->functions.count);
    vec_each (function, &module->ptx->functions) {
        if (!function->is_kernel || !function->is_defined) continue;
        Kernel *kernel = describe_kernel(module, function);
        module->kernel_by_function[function->index] = kernel;
        vec_push(&module->arena, &module->kernels, kernel);
    }
}

static void destroy(ExecModule *module) {
    vec_each (kernel, &module->kernels) kernel_drop_variants(kernel);
    if (checker && module->ptx) checker->unloading(module);
    if (module->mapping) munmap(module->mapping, module->mapping_bytes);
    if (module->ptx) ptx_free(module->ptx);
    arena_free(&module->arena);
    free(module);
}

ExecModule *exec_module_load(ExecContext *context, const char *text, size_t size, Error *error) {
    static _Atomic uint64_t loaded;
    ExecModule *module = malloc(sizeof *module);
    if (!module) {
        error_set(error, ERROR_OUT_OF_MEMORY, "out of host memory");
        return NULL;
    }
    size = strnlen(text, size);
    *module = (ExecModule){.context = context,
                           .ptx = ptx_parse(text, size, error),
                           .text_digest = digest_add((Digest){0}, text, size),
                           .serial = ++loaded,
                           .compiling = PTHREAD_MUTEX_INITIALIZER};
    if (module->ptx && ptx_check_complete(module->ptx, error) &&
        ptx_check_target(module->ptx, error) &&
        arena_try(&module->arena, error, instantiate, module))
        return module;
    destroy(module);
    return NULL;
}

void exec_module_unload(ExecModule *module) {
    exec_context_wait(module->context);
    destroy(module);
}

const PtxModule *exec_module_ptx(const ExecModule *module) { return module->ptx; }

const ExecKernel *exec_module_kernel_at(const ExecModule *module, uint32_t index) {
    return index < module->kernels.count ? &module->kernels.at[index]->description : NULL;
}

const ExecKernel *exec_module_kernel(const ExecModule *module, const char *name) {
    const PtxFunction *function = ptx_find_function(module->ptx, name);
    return function ? (const ExecKernel *)module->kernel_by_function[function->index] : NULL;
}

const ExecVariable *exec_module_variable_at(const ExecModule *module, uint32_t index) {
    return index < module->exposed.count ? module->exposed.at[index] : NULL;
}

const ExecVariable *exec_module_variable(const ExecModule *module, const char *name) {
    const PtxVariable *variable = ptx_find_variable(module->ptx, name);
    return variable ? module->exposed_by_variable[variable->index] : NULL;
}

#include "cpu/module/module.h"

#include <stdlib.h>
#include <string.h>

#include "anywarp/launch_queue.h"
#include "cpu/memory/allocation.h"
#include "cpu/texture/texture.h"

HandleKind module_handles = HANDLE_KIND(struct CUmod_st);

CUresult module_check(CUmodule module) {
    REQUIRE_OR(handle_is_live(&module_handles, module), INVALID_HANDLE);
    return context_status(module->object.context);
}

static bool is_memory(const ExecVariable *variable) {
    return variable->kind != EXEC_VARIABLE_TEXTURE && variable->kind != EXEC_VARIABLE_SURFACE;
}

static CUresult add_variables(CUmodule module) {
    CUcontext context = module->object.context;
    const ExecVariable *variable;
    for (uint32_t i = 0; (variable = exec_module_variable_at(module->exec, i)); i++) {
        if (!is_memory(variable) || !variable->size) continue;
        MemoryKind kind = variable->kind == EXEC_VARIABLE_MANAGED ? MEMORY_MANAGED : MEMORY_DEVICE;
        TRY(allocation_add(&(Allocation){{address_of(variable->address), variable->size},
                                         kind,
                                         ORIGIN_VARIABLE,
                                         context,
                                         context->device,
                                         module}));
    }
    return CUDA_SUCCESS;
}

static CUresult add_functions(CUmodule module) {
    const ExecKernel *kernel;
    for (uint32_t i = 0; (kernel = exec_module_kernel_at(module->exec, i)); i++) {
        CUfunction function = handle_new(&function_handles, module->object.context);
        REQUIRE_OR(function, OUT_OF_MEMORY);
        if (list_push(&module->functions, function)) {
            handle_delete(&function_handles, function);
            return CUDA_ERROR_OUT_OF_MEMORY;
        }
        function->module = module;
        function->kernel = kernel;
        function->max_dynamic_shared =
            MAX(0, devices.arch->limits.shared_per_block - (int)kernel->shared_bytes);
        function->carveout = CU_SHAREDMEM_CARVEOUT_DEFAULT;
        function->stored = (StoredLaunch){.block = {1, 1, 1}};
    }
    return CUDA_SUCCESS;
}

CUmodule module_load(CUcontext context, const char *ptx, Error *error) {
    ExecModule *exec = exec_module_load(context->exec, ptx, strlen(ptx), error);
    if (!exec) return NULL;
    CUmodule module = handle_new(&module_handles, context);
    if (module) {
        module->exec = exec;
        if (!add_functions(module) && !add_variables(module)) return module;
        module_unload(module);
    } else {
        exec_module_unload(exec);
    }
    error_set(error, ERROR_OUT_OF_MEMORY, "out of memory while loading a module");
    return NULL;
}

void module_unload(CUmodule module) {
    const ExecVariable *variable;
    for (uint32_t i = 0; (variable = exec_module_variable_at(module->exec, i)); i++)
        if (variable->size) allocation_remove(address_of(variable->address));
    list_each (CUfunction, function, &module->functions) {
        free(function->stored.parameters);
        handle_delete(&function_handles, function);
    }
    list_free(&module->functions);
    references_destroy_all(module->object.context, module);
    exec_module_unload(module->exec);
    handle_delete(&module_handles, module);
}

void modules_unload_all(CUcontext context) {
    handle_each (CUmodule, module, &module_handles, context) module_unload(module);
}

static CUresult load(CUmodule *module, const void *image, const char *path, const JitLog *log) {
    CUcontext context;
    TRY(context_enter(&context));
    REQUIRE(module && (image || path));
    Error error;
    char *ptx = image_to_ptx(image, path, &error);
    *module = ptx ? module_load(context, ptx, &error) : NULL;
    free(ptx);
    return jit_log_close(log, *module ? NULL : &error);
}

CUresult cpu_cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count,
                                CUjit_option *options, void **values) {
    JitLog log;
    TRY(jit_log_open(&log, count, options, values));
    return load(module, image, NULL, &log);
}

CUresult cpu_cuModuleLoad(CUmodule *module, const char *path) {
    return load(module, NULL, path, &(JitLog){0});
}

CUresult cpu_cuModuleLoadData(CUmodule *module, const void *image) {
    return load(module, image, NULL, &(JitLog){0});
}

CUresult cpu_cuModuleLoadFatBinary(CUmodule *module, const void *image) {
    return cpu_cuModuleLoadData(module, image);
}

CUresult cpu_cuModuleUnload(CUmodule module) {
    TRY(module_check(module));
    REQUIRE_OR(!module->library, NOT_PERMITTED);
    module_unload(module);
    return CUDA_SUCCESS;
}

CUresult cpu_cuModuleGetFunction(CUfunction *out, CUmodule module, const char *name) {
    TRY(module_check(module));
    REQUIRE(name);
    const ExecKernel *kernel = exec_module_kernel(module->exec, name);
    list_each (CUfunction, function, &module->functions)
        if (function->kernel == kernel) return GIVE(out, function);
    return CUDA_ERROR_NOT_FOUND;
}

CUresult cpu_cuModuleGetFunctionCount(unsigned *count, CUmodule module) {
    TRY(module_check(module));
    return GIVE(count, (unsigned)module->functions.count);
}

CUresult cpu_cuModuleEnumerateFunctions(CUfunction *functions, unsigned count, CUmodule module) {
    TRY(module_check(module));
    REQUIRE(functions);
    for (size_t i = 0; i < MIN(count, module->functions.count); i++)
        functions[i] = module->functions.at[i];
    return CUDA_SUCCESS;
}

CUresult cpu_cuModuleGetGlobal(CUdeviceptr *address, size_t *size, CUmodule module,
                               const char *name) {
    TRY(module_check(module));
    REQUIRE(name && (address || size));
    const ExecVariable *variable = exec_module_variable(module->exec, name);
    REQUIRE_OR(variable && is_memory(variable), NOT_FOUND);
    if (variable->kind == EXEC_VARIABLE_MANAGED)
        TRY(device_require(ARCH_FIRST_WITH_MANAGED_MEMORY, "__managed__ variables"));
    if (!strcmp(name, __ANYWARP_LAUNCH_QUEUE_NAME)) module->is_queue_noted = true;
    if (address) *address = address_of(variable->address);
    if (size) *size = variable->size;
    return CUDA_SUCCESS;
}

CUresult cpu_cuModuleGetLoadingMode(CUmoduleLoadingMode *mode) {
    return GIVE(mode, CU_MODULE_LAZY_LOADING);
}

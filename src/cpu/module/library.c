// Libraries: PTX that belongs to no context, and is loaded as a module in each that uses it.
#include <stdlib.h>
#include <string.h>

#include "cpu/lock.h"
#include "cpu/module/module.h"
#include "ptx/ptx.h"

struct CUlib_st {
    Object object;
    char *ptx;
    PtxModule *parsed; // answers what needs no context
    List kernels;
};

// Attributes set on a kernel, for one device, reach its function in every context.
typedef struct KernelSettings {
    unsigned is_set; // a bit for each of the two below
    int values[2];
} KernelSettings;

static const CUfunction_attribute settable[] = {CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                                CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT};

struct CUkern_st {
    Object object;
    CUlibrary library;
    const PtxFunction *parsed;
    CUfunction last_function;
    uint64_t last_function_id;
    KernelSettings settings[MAX_DEVICES];
};

static HandleKind library_handles = HANDLE_KIND(struct CUlib_st);
static HandleKind kernel_handles = HANDLE_KIND(struct CUkern_st);
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static CUresult library_check(CUlibrary library) {
    return handle_is_live(&library_handles, library) ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

static CUresult kernel_check(CUkernel kernel) {
    return handle_is_live(&kernel_handles, kernel) ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

static CUresult apply_settings(CUkernel kernel, CUmodule module) {
    const KernelSettings *settings = &kernel->settings[module->object.context->device];
    for (unsigned i = 0; i < COUNT_OF(settable); i++) {
        if (!(settings->is_set >> i & 1)) continue;
        CUfunction function;
        TRY(cpu_cuModuleGetFunction(&function, module, kernel->parsed->name));
        TRY(cpu_cuFuncSetAttribute(function, settable[i], settings->values[i]));
    }
    return CUDA_SUCCESS;
}

// The caller holds the lock.
static CUresult instance_in(CUmodule *out, CUlibrary library, CUcontext context) {
    handle_each (CUmodule, module, &module_handles, context)
        if (module->library == library) return GIVE(out, module);
    Error error;
    CUmodule module = module_load(context, library->ptx, &error);
    if (!module) return explain_error(&error);
    module->library = library;
    list_each (CUkernel, kernel, &library->kernels) TRY(apply_settings(kernel, module));
    return GIVE(out, module);
}

CUresult kernel_resolve(CUfunction *function, CUkernel kernel, CUcontext context) {
    TRY(kernel_check(kernel));
    TRY(context_resolve(&context));
    HOLD(&lock);
    CUfunction last = kernel->last_function;
    if (!last || last->object.id != kernel->last_function_id || last->object.context != context) {
        CUmodule module;
        TRY(instance_in(&module, kernel->library, context));
        TRY(cpu_cuModuleGetFunction(&kernel->last_function, module, kernel->parsed->name));
        kernel->last_function_id = kernel->last_function->object.id;
    }
    return GIVE(function, kernel->last_function);
}

CUresult cpu_cuLibraryUnload(CUlibrary library) {
    TRY(library_check(library));
    handle_each (CUmodule, module, &module_handles, NULL)
        if (module->library == library) module_unload(module);
    list_each (CUkernel, kernel, &library->kernels) handle_delete(&kernel_handles, kernel);
    list_free(&library->kernels);
    if (library->parsed) ptx_free(library->parsed);
    free(library->ptx);
    handle_delete(&library_handles, library);
    return CUDA_SUCCESS;
}

static bool read_library(CUlibrary library, const void *image, const char *path, Error *error) {
    library->ptx = image_to_ptx(image, path, error);
    if (library->ptx) library->parsed = ptx_parse(library->ptx, strlen(library->ptx), error);
    if (!library->parsed) return false;
    vec_each (function, &library->parsed->functions) {
        if (!function->is_kernel || !function->is_defined) continue;
        CUkernel kernel = handle_new(&kernel_handles, NULL);
        if (!kernel || list_push(&library->kernels, kernel))
            return error_set(error, ERROR_OUT_OF_MEMORY, "out of memory while loading a library");
        kernel->library = library;
        kernel->parsed = function;
    }
    return true;
}

// The image is always copied, so the library options have nothing to change.
static CUresult load(CUlibrary *out, const void *image, const char *path, CUjit_option *options,
                     void **values, unsigned count) {
    JitLog log;
    TRY(jit_log_open(&log, count, options, values));
    REQUIRE(out && (image || path));
    CUlibrary library = handle_new(&library_handles, NULL);
    REQUIRE_OR(library, OUT_OF_MEMORY);
    Error error;
    bool is_read = read_library(library, image, path, &error);
    if (!is_read) cpu_cuLibraryUnload(library);
    *out = is_read ? library : NULL;
    return jit_log_close(&log, is_read ? NULL : &error);
}

CUresult cpu_cuLibraryLoadData(CUlibrary *library, const void *image, CUjit_option *options,
                               void **values, unsigned count, CUlibraryOption *own_options,
                               void **own_values, unsigned own_count) {
    REQUIRE(!own_count || (own_options && own_values));
    return load(library, image, NULL, options, values, count);
}

CUresult cpu_cuLibraryLoadFromFile(CUlibrary *library, const char *path, CUjit_option *options,
                                   void **values, unsigned count, CUlibraryOption *own_options,
                                   void **own_values, unsigned own_count) {
    REQUIRE(!own_count || (own_options && own_values));
    return load(library, NULL, path, options, values, count);
}

CUresult cpu_cuLibraryGetModule(CUmodule *module, CUlibrary library) {
    CUcontext context;
    TRY(library_check(library));
    TRY(context_enter(&context));
    HOLD(&lock);
    return instance_in(module, library, context);
}

CUresult cpu_cuLibraryGetGlobal(CUdeviceptr *address, size_t *size, CUlibrary library,
                                const char *name) {
    CUmodule module;
    TRY(cpu_cuLibraryGetModule(&module, library));
    return cpu_cuModuleGetGlobal(address, size, module, name);
}

CUresult cpu_cuLibraryGetManaged(CUdeviceptr *address, size_t *size, CUlibrary library,
                                 const char *name) {
    TRY(library_check(library));
    REQUIRE(name);
    const PtxVariable *variable = ptx_find_variable(library->parsed, name);
    REQUIRE_OR(variable && variable->managed, NOT_FOUND);
    return cpu_cuLibraryGetGlobal(address, size, library, name);
}

CUresult cpu_cuLibraryGetKernel(CUkernel *out, CUlibrary library, const char *name) {
    TRY(library_check(library));
    REQUIRE(name);
    const PtxFunction *function = ptx_find_function(library->parsed, name);
    list_each (CUkernel, kernel, &library->kernels)
        if (kernel->parsed == function) return GIVE(out, kernel);
    return CUDA_ERROR_NOT_FOUND;
}

CUresult cpu_cuLibraryGetKernelCount(unsigned *count, CUlibrary library) {
    TRY(library_check(library));
    return GIVE(count, (unsigned)library->kernels.count);
}

CUresult cpu_cuLibraryEnumerateKernels(CUkernel *kernels, unsigned count, CUlibrary library) {
    TRY(library_check(library));
    REQUIRE(kernels);
    for (size_t i = 0; i < MIN(count, library->kernels.count); i++)
        kernels[i] = library->kernels.at[i];
    return CUDA_SUCCESS;
}

CUresult cpu_cuKernelGetFunction(CUfunction *function, CUkernel kernel) {
    return kernel_resolve(function, kernel, NULL);
}

CUresult cpu_cuKernelGetLibrary(CUlibrary *library, CUkernel kernel) {
    TRY(kernel_check(kernel));
    return GIVE(library, kernel->library);
}

CUresult cpu_cuKernelGetName(const char **name, CUkernel kernel) {
    TRY(kernel_check(kernel));
    return GIVE(name, kernel->parsed->name);
}

CUresult cpu_cuKernelGetParamInfo(CUkernel kernel, size_t index, size_t *offset, size_t *size) {
    TRY(kernel_check(kernel));
    REQUIRE(index < kernel->parsed->parameters.count);
    const PtxVariable *parameter = kernel->parsed->parameters.at[index];
    if (size) *size = parameter->size;
    return GIVE(offset, parameter->offset);
}

// Attributes are those of a function, so these borrow the device's primary context if they must.
static CUresult access_attribute(int *value, bool is_write, CUfunction_attribute attribute,
                                 CUkernel kernel, CUdevice device) {
    TRY(device_check(device));
    CUcontext context = current_context;
    bool borrows = !context || context->device != device;
    if (borrows) TRY(cpu_cuDevicePrimaryCtxRetain(&context, device));
    CUfunction function;
    CUresult status = kernel_resolve(&function, kernel, context);
    if (!status)
        status = is_write ? cpu_cuFuncSetAttribute(function, attribute, *value)
                          : cpu_cuFuncGetAttribute(value, attribute, function);
    if (borrows) cpu_cuDevicePrimaryCtxRelease(device);
    return status;
}

CUresult cpu_cuKernelGetAttribute(int *value, CUfunction_attribute attribute, CUkernel kernel,
                                  CUdevice device) {
    return access_attribute(value, false, attribute, kernel, device);
}

CUresult cpu_cuKernelSetAttribute(CUfunction_attribute attribute, int value, CUkernel kernel,
                                  CUdevice device) {
    TRY(access_attribute(&value, true, attribute, kernel, device));
    HOLD(&lock);
    unsigned index = attribute != settable[0];
    kernel->settings[device].is_set |= 1U << index;
    kernel->settings[device].values[index] = value;
    handle_each (CUmodule, module, &module_handles, NULL)
        if (module->library == kernel->library) TRY(apply_settings(kernel, module));
    return CUDA_SUCCESS;
}

CUresult cpu_cuKernelSetCacheConfig(CUkernel kernel, CUfunc_cache config, CUdevice device) {
    TRY(device_check(device));
    REQUIRE((unsigned)config <= CU_FUNC_CACHE_PREFER_EQUAL);
    return kernel_check(kernel);
}

#include "runtime/modules.h"

#include <dlfcn.h>

#include "driver/extensions.h"
#include "runtime/device_launches.h"

// Modules whose image is gone. They are unloaded when their context next loads one, so that a
// program that is only exiting does not wait for its kernels or call a driver that has shut down.
static Instance *retired;

void modules_retire(Image *image) {
    for (Instance *module; (module = image->modules); retired = module) {
        image->modules = module->next;
        module->next = retired;
    }
}

static void unload_retired(void) {
    for (Instance **link = &retired, *module; (module = *link);) {
        if (module->context != context_id) {
            link = &module->next;
            continue;
        }
        if (!module->status) cuModuleUnload(module->module);
        *link = module->next;
        free(module);
    }
}

static Instance *instance_here(Instance *list) {
    while (list && list->context != context_id) list = list->next;
    return list;
}

static Status add_instance(Instance **list, Instance value) {
    Instance *instance = malloc(sizeof *instance);
    if (!instance) return cudaErrorMemoryAllocation;
    *instance = value;
    instance->context = context_id;
    instance->next = *list;
    *list = instance;
    return cudaSuccess;
}

static Status link_and_load(CUmodule *module, CUlinkState linker, const void *const *parts) {
    for (; *parts; parts++) {
        Fatbin part;
        Error error;
        if (!fatbin_open(&part, *parts, IMAGE_SIZE_UNKNOWN, &error)) {
            tell_user("%s", error.message);
            return cudaErrorInvalidKernelImage;
        }
        TRY(cuLinkAddData(linker, CU_JIT_INPUT_FATBINARY, (void *)part.start, part.size,
                          "a relocatable part", 0, NULL, NULL));
    }
    void *linked;
    size_t size;
    TRY(cuLinkComplete(linker, &linked, &size));
    return cuModuleLoadData(module, linked);
}

static Status load(CUmodule *module, const FatbinWrapper *wrapper) {
    if (!wrapper || wrapper->magic != FATBIN_WRAPPER_MAGIC) return cudaErrorInvalidKernelImage;
    // nvcc's device linker writes only machine code, but lists the parts, which still hold PTX.
    bool has_parts = wrapper->version == 2 && wrapper->prelinked && *wrapper->prelinked;
    if (!has_parts || !anywarp_uses_cpu()) return cuModuleLoadData(module, wrapper->container);
    CUlinkState linker;
    TRY(cuLinkCreate(0, NULL, NULL, &linker));
    Status status = link_and_load(module, linker, wrapper->prelinked);
    cuLinkDestroy(linker);
    return status;
}

static void point_at_managed_variables(const Image *image, CUmodule module) {
    for (Symbol *symbol = image->symbols; symbol; symbol = symbol->next) {
        CUdeviceptr address;
        size_t size;
        if (!symbol->managed || cuModuleGetGlobal(&address, &size, module, symbol->name)) continue;
        if (symbol->managed_in) {
            tell_user("this device has its own copy of the __managed__ variable %s, which the host "
                      "does not see; "
                      "use cudaMallocManaged to share memory between devices",
                      symbol->name);
            continue;
        }
        *symbol->managed = (void *)address;
        symbol->managed_in = context_current();
    }
}

static Status module_find(CUmodule *module, Image *image) {
    if (!instance_here(image->modules)) {
        unload_retired();
        Instance loaded = {0};
        loaded.status = load(&loaded.module, image->wrapper);
        // A fault in the image is remembered, so that it is reported once and not at every launch.
        bool lasting =
            loaded.status >= cudaErrorInvalidKernelImage && loaded.status < cudaErrorInvalidSource;
        if (loaded.status && !lasting) return loaded.status;
        TRY(add_instance(&image->modules, loaded));
        if (!loaded.status) {
            point_at_managed_variables(image, loaded.module);
            device_launches_note(loaded.module);
        }
    }
    const Instance *here = instance_here(image->modules);
    *module = here->module;
    return here->status;
}

// Host code calls this before it first touches a __managed__ variable.
EXPORT char __cudaInitModule(Image *image) {
    Status status = image ? context_enter() : cudaErrorInitializationError;
    if (!status) {
        CUmodule module;
        pthread_mutex_lock(&registry_lock);
        status = module_find(&module, image);
        pthread_mutex_unlock(&registry_lock);
    }
    if (status)
        tell_user("__managed__ variables have no memory: %s",
                  cudaGetErrorString(status_record(status, "__managed__")));
    return !status;
}

void modules_forget(CUcontext context) {
    pthread_mutex_lock(&registry_lock);
    each_symbol(symbol) {
        if (symbol->managed_in != context) continue;
        symbol->managed_in = NULL;
        *symbol->managed = NULL;
    }
    pthread_mutex_unlock(&registry_lock);
}

static Status ask_driver(Instance *found, CUmodule module, const Symbol *symbol) {
    switch (symbol->kind) {
    case SYMBOL_KERNEL: return cuModuleGetFunction(&found->function, module, symbol->name);
    case SYMBOL_VARIABLE:
        return cuModuleGetGlobal(&found->address, &found->size, module, symbol->name);
    case SYMBOL_TEXTURE: return cuModuleGetTexRef(&found->texture, module, symbol->name);
    default: return cuModuleGetSurfRef(&found->surface, module, symbol->name);
    }
}

// Gives CUDA_ERROR_NOT_FOUND for a null symbol, and for one that its module lacks.
static Status resolve(Instance *found, Symbol *symbol) {
    if (!symbol) return CUDA_ERROR_NOT_FOUND;
    const Instance *known = instance_here(symbol->instances);
    if (known) {
        *found = *known;
        return cudaSuccess;
    }
    CUmodule module;
    TRY(module_find(&module, symbol->image));
    TRY(ask_driver(found, module, symbol));
    return add_instance(&symbol->instances, *found);
}

static Symbol *kernel_of_function(const void *function) {
    each_symbol(symbol) {
        if (symbol->kind != SYMBOL_KERNEL) continue;
        for (const Instance *instance = symbol->instances; instance; instance = instance->next)
            if (instance->function == function) return symbol;
    }
    return NULL;
}

void *kernel_host_address(CUfunction function) {
    pthread_mutex_lock(&registry_lock);
    const Symbol *symbol = kernel_of_function(function);
    void *host = symbol ? (void *)symbol->host : function;
    pthread_mutex_unlock(&registry_lock);
    return host;
}

typedef struct RecentKernel {
    const void *key;
    ContextId context;
    unsigned epoch;
    CUfunction function;
} RecentKernel;

static __attribute__((noinline)) Status kernel_find_slowly(CUfunction *function, const void *key,
                                                           RecentKernel *recent) {
    Instance found = {0};
    pthread_mutex_lock(&registry_lock);
    unsigned epoch = atomic_load(&registry_epoch);
    Symbol *symbol = registry_find(SYMBOL_KERNEL, key);
    if (!symbol) symbol = kernel_of_function(key);
    Status status = resolve(&found, symbol);
    // A buffer that held a name may hold another the next time.
    if (!status && (key == symbol->host || key == found.function))
        *recent = (RecentKernel){key, context_id, epoch, found.function};
    if (symbol && status == CUDA_ERROR_NOT_FOUND)
        tell_user(
            "kernel %s is missing from its device code; #if __CUDA_ARCH__ may have left it out",
            symbol->name);
    pthread_mutex_unlock(&registry_lock);
    *function = found.function;
    if (status != CUDA_ERROR_NOT_FOUND) return status;

    // What is left is a library's kernel, unless it lies in the program's own code or data.
    if (symbol || !key) return cudaErrorInvalidDeviceFunction;
    Dl_info place;
    return dladdr(key, &place) ? cudaErrorInvalidResourceHandle
                               : (Status)cuKernelGetFunction(function, (CUkernel)key);
}

// Repeated launches take no lock.
Status kernel_find(CUfunction *function, const void *key) {
    enum { RECENT_BITS = 6 };
    static _Thread_local RecentKernel recents[1 << RECENT_BITS];
    RecentKernel *recent =
        &recents[((uintptr_t)key + context_id) * 0x9E3779B97F4A7C15U >> (64 - RECENT_BITS)];
    if (recent->key != key || !recent->function || recent->context != context_id ||
        recent->epoch != atomic_load_explicit(&registry_epoch, memory_order_acquire))
        return kernel_find_slowly(function, key, recent);
    *function = recent->function;
    return cudaSuccess;
}

Status variable_find(void **address, size_t *size, const void *key) {
    Instance found = {0};
    pthread_mutex_lock(&registry_lock);
    Status status = resolve(&found, registry_find(SYMBOL_VARIABLE, key));
    pthread_mutex_unlock(&registry_lock);
    if (status) return status == CUDA_ERROR_NOT_FOUND ? cudaErrorInvalidSymbol : status;
    if (address) *address = (void *)found.address;
    if (size) *size = found.size;
    return cudaSuccess;
}

Status variable_range(void **address, const void *key, size_t offset, size_t count) {
    size_t size = 0;
    TRY(variable_find(address, &size, key));
    if (offset > size || count > size - offset) return cudaErrorInvalidValue;
    *address = (char *)*address + offset;
    return cudaSuccess;
}

Status reference_find(Reference *reference, SymbolKind kind, const void *key) {
    Instance found = {0};
    pthread_mutex_lock(&registry_lock);
    Symbol *symbol = registry_find(kind, key);
    Status status = resolve(&found, symbol);
    if (symbol)
        *reference =
            (Reference){symbol->host, symbol->reads_normalized, {status ? NULL : found.texture}};
    pthread_mutex_unlock(&registry_lock);
    if (!symbol) return kind == SYMBOL_TEXTURE ? cudaErrorInvalidTexture : cudaErrorInvalidSurface;
    return status == CUDA_ERROR_NOT_FOUND ? cudaSuccess : status;
}

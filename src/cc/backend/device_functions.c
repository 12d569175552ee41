// The linkage of device functions, and stand-ins for functions that only the other side has.
#include <anywarp/launch_queue.h>
#include <llvm-c/Comdat.h>
#include <string.h>

#include "cc/backend/backend.h"

static bool is_kernel(Unit *unit, LLVMValueRef function) {
    if (LLVMGetFunctionCallConv(function) == LLVMPTXKernelCallConv) return true;
    // Before release 20, LLVM lists kernels in metadata.
    static const char list[] = "nvvm.annotations";
    unsigned count = LLVMGetNamedMetadataNumOperands(unit->module, list);
    LLVMValueRef *nodes = arena_array(unit->arena, LLVMValueRef, count);
    LLVMGetNamedMetadataOperands(unit->module, list, nodes);
    for (unsigned i = 0; i < count; i++)
        if (LLVMGetOperand(nodes[i], 0) == function) return true;
    return false;
}

// Nothing outside a whole program calls its device functions, so LLVM may change or drop them.
void hide_device_functions(Unit *unit) {
    Values functions = functions_of(unit);
    vec_each (function, &functions) {
        if (LLVMIsDeclaration(function) || is_kernel(unit, function)) continue;
        LLVMSetLinkage(function, LLVMInternalLinkage);
        LLVMSetComdat(function, NULL);
    }
}

// With 32-bit local addresses, LLVM crashes on the address of a device function's struct parameter.
bool needs_long_pointers(Unit *unit) {
    unsigned by_value = LLVMGetEnumAttributeKindForName("byval", strlen("byval"));
    Values functions = functions_of(unit);
    vec_each (function, &functions) {
        if (LLVMIsDeclaration(function) || is_kernel(unit, function)) continue;
        for (unsigned i = 1; i <= LLVMCountParams(function); i++)
            if (LLVMGetEnumAttributeAtIndex(function, i, by_value)) return true;
    }
    return false;
}

// A kernel that another file defines looks like any other function, until it is launched.
static bool is_launched(Unit *unit, LLVMValueRef function) {
    LLVMValueRef launcher = LLVMGetNamedFunction(unit->module, "cudaLaunchDevice");
    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef call = LLVMIsACallInst(LLVMGetUser(use));
        if (call && LLVMGetCalledValue(call) == launcher && function != launcher) return true;
    }
    return false;
}

// clang lists the other files' kernels that the host launches. PTX would declare them as .func.
void forget_foreign_kernels(Unit *unit) {
    LLVMValueRef list = LLVMGetNamedGlobal(unit->module, "__clang_gpu_used_external");
    if (!list) return;
    LLVMValueRef old = LLVMGetInitializer(list);
    Values items = {0};
    for (int i = 0; i < LLVMGetNumOperands(old); i++) {
        LLVMValueRef item = LLVMGetOperand(old, i);
        vec_push(unit->arena, &items,
                 LLVMIsAFunction(item) ? LLVMConstNull(LLVMTypeOf(item)) : item);
    }
    if (items.count)
        LLVMSetInitializer(list, LLVMConstArray2(LLVMTypeOf(items.at[0]), items.at, items.count));
}

// In code that launches from the device, a kernel's address is that of its name, for the runtime.
void replace_kernel_addresses(Unit *unit) {
    if (!LLVMGetNamedGlobal(unit->module, __ANYWARP_LAUNCH_QUEUE_NAME)) return;
    Values functions = functions_of(unit);
    vec_each (kernel, &functions) {
        if (!LLVMGetFirstUse(kernel) || !(is_kernel(unit, kernel) || is_launched(unit, kernel)))
            continue;
        const char *name = name_of(unit, kernel);
        LLVMValueRef fields[] = {
            LLVMConstInt(LLVMInt32TypeInContext(unit->context), strlen(name), false),
            LLVMConstStringInContext(unit->context, name, strlen(name), false)};
        LLVMValueRef value =
            LLVMConstStructInContext(unit->context, fields, COUNT_OF(fields), false);
        LLVMValueRef variable = LLVMAddGlobalInAddressSpace(unit->module, LLVMTypeOf(value),
                                                            "__kernel_name", ADDRESS_SPACE_GLOBAL);
        LLVMSetInitializer(variable, value);
        LLVMSetLinkage(variable, LLVMInternalLinkage);
        LLVMReplaceAllUsesWith(kernel, LLVMConstAddrSpaceCast(variable, LLVMTypeOf(kernel)));
        if (LLVMGetLinkage(kernel) == LLVMLinkOnceODRLinkage)
            LLVMSetLinkage(kernel, LLVMWeakODRLinkage);
    }
}

static bool is_device_service(const char *name) {
    static const char *const services[] = {"vprintf", "malloc", "free", "__assertfail",
                                           "cudaGraphSetConditional"};
    for (size_t i = 0; i < COUNT_OF(services); i++)
        if (!strcmp(name, services[i])) return true;
    return !strncmp(name, "llvm.", 5) || !strncmp(name, "__anywarp", 9);
}

// Weak, in case another file has a real definition.
static LLVMLinkage stand_in_linkage(Unit *unit) {
    return unit->relocatable ? LLVMWeakAnyLinkage : LLVMInternalLinkage;
}

static void define_as_trap(Unit *unit, LLVMValueRef function) {
    if (!function || !LLVMIsDeclaration(function)) return;
    LLVMTypeRef procedure = LLVMFunctionType(LLVMVoidTypeInContext(unit->context), NULL, 0, false);
    LLVMPositionBuilderAtEnd(unit->builder,
                             LLVMAppendBasicBlockInContext(unit->context, function, ""));
    build_call(unit, declare_function(unit, "llvm.trap", procedure), NULL);
    LLVMBuildUnreachable(unit->builder);
    LLVMSetLinkage(function, stand_in_linkage(unit));
}

void define_missing_virtual_functions(Unit *unit) {
    define_as_trap(unit, LLVMGetNamedFunction(unit->module, "__cxa_pure_virtual"));
    define_as_trap(unit, LLVMGetNamedFunction(unit->module, "__cxa_deleted_virtual"));
}

// nvcc lets a __host__ __device__ function call host code, on paths that the device must not take.
void define_host_only_symbols(Unit *unit) {
    Values functions = functions_of(unit), variables = variables_of(unit);
    vec_each (function, &functions)
        if (!is_device_service(name_of(unit, function))) define_as_trap(unit, function);
    vec_each (variable, &variables) {
        bool in_global_memory =
            LLVMGetPointerAddressSpace(LLVMTypeOf(variable)) <= ADDRESS_SPACE_GLOBAL;
        if (!LLVMIsDeclaration(variable) || !in_global_memory) continue;
        LLVMSetInitializer(variable, LLVMConstNull(LLVMGlobalGetValueType(variable)));
        LLVMSetLinkage(variable, stand_in_linkage(unit));
    }
}

// Lets host code link without the function. Only its plain name is known, but a weak reference to
// a namesake still finds its definition.
void excuse_device_function(Unit *unit, const char *name) {
    const char *mangled =
        strcmp(name, "operator()") ? arena_format(unit->arena, "%zu%s", strlen(name), name) : "cl";
    Values functions = functions_of(unit);
    vec_each (function, &functions) {
        const char *symbol = name_of(unit, function), *at = strstr(symbol, mangled);
        while (at && *mangled == 'c' && at[2] != 'E' && at[2] != 'I') at = strstr(at + 1, mangled);
        if (LLVMIsDeclaration(function) && (at || !strcmp(symbol, name)))
            LLVMSetLinkage(function, LLVMExternalWeakLinkage);
    }
}

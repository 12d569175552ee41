// Changes to the code by which a host object tells the runtime about its device code.
#include <string.h>

#include "cc/backend/backend.h"

// The call __cudaRegisterVar(handle, variable, name, name, extern, size, constant, global); null if
// another file defines the variable.
static LLVMValueRef find_registration(Unit *unit, LLVMValueRef variable) {
    LLVMValueRef registrar = LLVMGetNamedFunction(unit->module, "__cudaRegisterVar");
    for (LLVMUseRef use = LLVMGetFirstUse(variable); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsACallInst(user) && LLVMGetCalledValue(user) == registrar) return user;
    }
    return NULL;
}

static LLVMValueRef add_pointer(Unit *unit, const char *name) {
    LLVMTypeRef type = LLVMPointerTypeInContext(unit->context, 0);
    LLVMValueRef pointer = LLVMAddGlobal(unit->module, type, name);
    LLVMSetInitializer(pointer, LLVMConstNull(type));
    LLVMSetLinkage(pointer, LLVMInternalLinkage);
    return pointer;
}

// Registers a pointer in place of the variable, and defines the accessor as
//     if (!address) __cudaInitModule(handle);
//     return address;
static void define_accessor(Unit *unit, LLVMValueRef accessor, LLVMValueRef registration) {
    LLVMBuilderRef builder = unit->builder;
    LLVMTypeRef pointer = LLVMPointerTypeInContext(unit->context, 0);
    LLVMValueRef address = add_pointer(unit, "managed.address");
    LLVMValueRef handle = add_pointer(unit, "managed.handle");
    LLVMPositionBuilderBefore(builder, registration);
    LLVMBuildStore(builder, LLVMGetOperand(registration, 0), handle);
    LLVMSetOperand(registration, 1, address);
    LLVMSetOperand(registration, LLVMGetNumOperands(registration) - 1,
                   declare_function(unit, "__cudaRegisterManagedVar",
                                    LLVMGetCalledFunctionType(registration)));

    LLVMBasicBlockRef entry = LLVMAppendBasicBlockInContext(unit->context, accessor, "");
    LLVMBasicBlockRef first_use = LLVMAppendBasicBlockInContext(unit->context, accessor, "");
    LLVMBasicBlockRef ready = LLVMAppendBasicBlockInContext(unit->context, accessor, "");
    LLVMPositionBuilderAtEnd(builder, entry);
    LLVMSetCurrentDebugLocation2(builder, NULL);
    LLVMBuildCondBr(builder,
                    LLVMBuildIsNull(builder, LLVMBuildLoad2(builder, pointer, address, ""), ""),
                    first_use, ready);
    LLVMPositionBuilderAtEnd(builder, first_use);
    LLVMTypeRef loader = LLVMFunctionType(LLVMInt8TypeInContext(unit->context), &pointer, 1, false);
    LLVMValueRef module = LLVMBuildLoad2(builder, pointer, handle, "");
    build_call(unit, declare_function(unit, "__cudaInitModule", loader), &module);
    LLVMBuildBr(builder, ready);
    LLVMPositionBuilderAtEnd(builder, ready);
    LLVMBuildRet(builder, LLVMBuildLoad2(builder, pointer, address, ""));
}

static LLVMValueRef call_accessor(Unit *unit, LLVMValueRef variable, void *accessor) {
    (void)variable;
    return build_call(unit, accessor, NULL);
}

// A managed variable lives where the driver puts it, so the host asks a function for its address.
void lower_managed_variables(Unit *unit) {
    LLVMTypeRef type = LLVMFunctionType(LLVMPointerTypeInContext(unit->context, 0), NULL, 0, false);
    Values variables = variables_of(unit);
    vec_each (variable, &variables) {
        if (!has_mark(variable, MANAGED_MARK)) continue;
        const char *name = arena_format(unit->arena, "__managed_%s", name_of(unit, variable));
        LLVMValueRef accessor = LLVMAddFunction(unit->module, name, type);
        LLVMValueRef registration = find_registration(unit, variable);
        if (registration) {
            define_accessor(unit, accessor, registration);
            LLVMSetLinkage(accessor, LLVMGetLinkage(variable));
        }
        replace_variable(unit, variable, call_accessor, accessor);
    }
}

// clang derives these names from the source's name alone, which two files of a program may share.
void make_linked_binary_unique(Unit *unit, const char *id) {
    static const char registrar[] = "__cudaRegisterLinkedBinary";
    Values functions = functions_of(unit);
    vec_each (function, &functions) {
        if (strncmp(name_of(unit, function), registrar, strlen(registrar)) != 0) continue;
        const char *name = arena_format(unit->arena, "%s_%s", registrar, id);
        LLVMSetValueName2(function, name, strlen(name));
    }
    for (LLVMValueRef alias = LLVMGetFirstGlobalAlias(unit->module); alias;
         alias = LLVMGetNextGlobalAlias(alias))
        if (strstr(name_of(unit, alias), "__fatbinwrap")) LLVMSetLinkage(alias, LLVMPrivateLinkage);
}

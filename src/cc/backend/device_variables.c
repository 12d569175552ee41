// The device variables that clang does not know: built-in, managed, and some shared ones.
#include <string.h>

#include "cc/backend/backend.h"

// A copy of the special register `context` in a new local variable, which LLVM then dissolves.
static LLVMValueRef read_special_register(Unit *unit, LLVMValueRef variable, void *context) {
    LLVMBuilderRef builder = unit->builder;
    LLVMBuilderRef at_entry = LLVMCreateBuilderInContext(unit->context);
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder));
    LLVMPositionBuilderBefore(at_entry, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
    LLVMTypeRef type = LLVMGlobalGetValueType(variable);
    LLVMValueRef copy = LLVMBuildAlloca(at_entry, type, "");
    LLVMDisposeBuilder(at_entry);

    LLVMTypeRef reader = LLVMFunctionType(LLVMInt32TypeInContext(unit->context), NULL, 0, false);
    for (unsigned axis = 0; axis < 3; axis++) {
        const char *name = arena_format(unit->arena, "llvm.nvvm.read.ptx.sreg.%s.%c",
                                        (const char *)context, "xyz"[axis]);
        LLVMBuildStore(builder, build_call(unit, declare_function(unit, name, reader), NULL),
                       LLVMBuildStructGEP2(builder, type, copy, axis, ""));
    }
    return copy;
}

void lower_builtin_variables(Unit *unit) {
    static const struct {
        const char *variable, *special;
    } builtins[] = {
        {"threadIdx", "tid"}, {"blockIdx", "ctaid"}, {"blockDim", "ntid"}, {"gridDim", "nctaid"}};
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        LLVMValueRef variable = LLVMGetNamedGlobal(unit->module, builtins[i].variable);
        if (variable)
            replace_variable(unit, variable, read_special_register, (void *)builtins[i].special);
    }
}

static LLVMValueRef generic_address(Unit *unit, LLVMValueRef variable, void *shared) {
    (void)variable;
    return LLVMConstAddrSpaceCast(shared, LLVMPointerTypeInContext(unit->context, 0));
}

void lower_marked_shared_variables(Unit *unit) {
    Values variables = variables_of(unit);
    vec_each (variable, &variables) {
        if (!has_mark(variable, DYNAMIC_SHARED_MARK)) continue;
        LLVMTypeRef type = LLVMArrayType2(LLVMInt8TypeInContext(unit->context), 0);
        const char *name = arena_format(unit->arena, "%s_$_shared", name_of(unit, variable));
        LLVMValueRef shared =
            LLVMAddGlobalInAddressSpace(unit->module, type, name, ADDRESS_SPACE_SHARED);
        LLVMSetAlignment(shared, LLVMGetAlignment(variable));
        replace_variable(unit, variable, generic_address, shared);
    }
}

// In relocatable code, a static variable gets a longer, unique name once clang sees the host use
// it. Kernels that come before that use are left with the short name.
void merge_renamed_variables(Unit *unit) {
    Values variables = variables_of(unit);
    vec_each (variable, &variables) {
        const char *name = name_of(unit, variable), *suffix = strstr(name, "__intern__");
        if (!suffix) suffix = strstr(name, "__static__");
        if (!suffix || LLVMIsDeclaration(variable)) continue;
        LLVMValueRef early =
            LLVMGetNamedGlobal(unit->module, arena_string(unit->arena, name, suffix - name));
        if (early) LLVMReplaceAllUsesWith(early, LLVMConstPointerCast(variable, LLVMTypeOf(early)));
    }
}

Names take_managed_marks(Unit *unit) {
    Names names = {0};
    Values variables = variables_of(unit);
    vec_each (variable, &variables) {
        if (!has_mark(variable, MANAGED_MARK)) continue;
        LLVMSetSection(variable, "");
        // Through a precompiled header, clang forgets that the section is writable.
        LLVMSetGlobalConstant(variable, false);
        vec_push(unit->arena, &names, name_of(unit, variable));
    }
    return names;
}

// Where the attribute belongs in the declaration of the global variable `name`; or null.
static const char *find_declaration(const char *ptx, const char *name) {
    static const char space[] = ".global ";
    size_t length = strlen(name);
    for (const char *at = ptx; (at = strstr(at, ".global .align ")); at++) {
        const char *end = at + strcspn(at, "[=;");
        if (end[-1] == ' ') end--;
        const char *start = end - length;
        if (start > at && start[-1] == ' ' && !memcmp(start, name, length))
            return at + strlen(space);
    }
    return NULL;
}

const char *mark_managed_in_ptx(Unit *unit, const char *ptx, Names names) {
    vec_each (name, &names) {
        const char *at = find_declaration(ptx, name);
        if (at)
            ptx =
                arena_format(unit->arena, "%.*s.attribute(.managed) %s", (int)(at - ptx), ptx, at);
    }
    return ptx;
}

// Small tools over LLVM's C interface.
#include <string.h>

#include "cc/backend/backend.h"

const char *name_of(Unit *unit, LLVMValueRef value) {
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    return arena_string(unit->arena, name, length);
}

bool has_mark(LLVMValueRef global, const char *section) {
    const char *its = LLVMGetSection(global);
    return its && !strcmp(its, section);
}

Values functions_of(Unit *unit) {
    Values all = {0};
    for (LLVMValueRef at = LLVMGetFirstFunction(unit->module); at; at = LLVMGetNextFunction(at))
        vec_push(unit->arena, &all, at);
    return all;
}

Values variables_of(Unit *unit) {
    Values all = {0};
    for (LLVMValueRef at = LLVMGetFirstGlobal(unit->module); at; at = LLVMGetNextGlobal(at))
        vec_push(unit->arena, &all, at);
    return all;
}

LLVMValueRef declare_function(Unit *unit, const char *name, LLVMTypeRef type) {
    LLVMValueRef function = LLVMGetNamedFunction(unit->module, name);
    return function ? function : LLVMAddFunction(unit->module, name, type);
}

LLVMValueRef build_call(Unit *unit, LLVMValueRef function, LLVMValueRef *arguments) {
    return LLVMBuildCall2(unit->builder, LLVMGlobalGetValueType(function), function, arguments,
                          LLVMCountParams(function), "");
}

static bool mentions(LLVMValueRef value, LLVMValueRef variable) {
    if (value == variable) return true;
    if (!LLVMIsAConstantExpr(value)) return false;
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (mentions(LLVMGetOperand(value, i), variable)) return true;
    return false;
}

// Rebuilds a constant expression as instructions, with `pointer` in place of `variable`.
static LLVMValueRef rebuild(Unit *unit, LLVMValueRef value, LLVMValueRef variable,
                            LLVMValueRef pointer) {
    if (value == variable) return pointer;
    if (!mentions(value, variable)) return value;
    unsigned count = LLVMGetNumOperands(value);
    LLVMValueRef *operands = arena_array(unit->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        operands[i] = rebuild(unit, LLVMGetOperand(value, i), variable, pointer);

    LLVMOpcode opcode = LLVMGetConstOpcode(value);
    if (opcode == LLVMGetElementPtr)
        return LLVMBuildGEP2(unit->builder, LLVMGetGEPSourceElementType(value), operands[0],
                             operands + 1, count - 1, "");
    if (opcode == LLVMAddrSpaceCast)
        return LLVMBuildPointerCast(unit->builder, operands[0], LLVMTypeOf(value), "");
    if (count == 1) return LLVMBuildCast(unit->builder, opcode, operands[0], LLVMTypeOf(value), "");
    return LLVMBuildBinOp(unit->builder, opcode, operands[0], operands[1], "");
}

static bool is_compilers_list(const char *name) {
    return !strncmp(name, "llvm.", strlen("llvm.")) ||
           !strncmp(name, "__clang_", strlen("__clang_"));
}

static void find_users(Unit *unit, LLVMValueRef value, LLVMValueRef variable, Values *found) {
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAInstruction(user))
            vec_push(unit->arena, found, user);
        else if (!LLVMIsAGlobalValue(user))
            find_users(unit, user, variable, found);
        else if (!is_compilers_list(name_of(unit, user)))
            arena_fail(unit->arena, ERROR_NOT_SUPPORTED,
                       "the address of '%s' is not a constant, so it cannot initialise '%s'; "
                       "assign it in a function instead",
                       name_of(unit, variable), name_of(unit, user));
    }
}

void replace_variable(Unit *unit, LLVMValueRef variable, Substitute *substitute, void *context) {
    Values users = {0};
    find_users(unit, variable, variable, &users);
    vec_each (user, &users) {
        for (int i = 0; i < LLVMGetNumOperands(user); i++) {
            LLVMValueRef operand = LLVMGetOperand(user, i);
            if (!mentions(operand, variable)) continue;
            LLVMPositionBuilderBefore(
                unit->builder, LLVMIsAPHINode(user)
                                   ? LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(user, i))
                                   : user);
            LLVMValueRef built =
                rebuild(unit, operand, variable, substitute(unit, variable, context));
            if (LLVMTypeOf(built) != LLVMTypeOf(operand))
                built = LLVMBuildPointerCast(unit->builder, built, LLVMTypeOf(operand), "");
            LLVMSetOperand(user, i, built);
        }
    }
    LLVMSetCurrentDebugLocation2(unit->builder, NULL);
    // Private and unused, it is dropped by LLVM, or costs a few bytes if a list still holds it.
    LLVMSetSection(variable, "");
    LLVMSetInitializer(variable, LLVMConstNull(LLVMGlobalGetValueType(variable)));
    LLVMSetLinkage(variable, LLVMPrivateLinkage);
}

// anywarp-backend: what the compiler does to LLVM's IR between clang's front end and the output.
// It is a program of its own so that `anywarp` never loads LLVM.
#ifndef ANYWARP_CC_BACKEND_BACKEND_H
#define ANYWARP_CC_BACKEND_BACKEND_H

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

#include "base/arena.h"
#include "cc/backend/marks.h"

enum { ADDRESS_SPACE_GLOBAL = 1, ADDRESS_SPACE_SHARED = 3 };

typedef VEC(LLVMValueRef) Values;

typedef struct Unit {
    Arena *arena;
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder;
    LLVMTargetMachineRef machine; // null for the host
    bool relocatable;
} Unit;

// values.c
const char *name_of(Unit *unit, LLVMValueRef value);
bool has_mark(LLVMValueRef global, const char *section);
Values functions_of(Unit *unit);
Values variables_of(Unit *unit);
LLVMValueRef declare_function(Unit *unit, const char *name, LLVMTypeRef type);
LLVMValueRef build_call(Unit *unit, LLVMValueRef function, LLVMValueRef *arguments);
// Builds a generic pointer to what stands for `variable`. The builder is just before the use.
typedef LLVMValueRef Substitute(Unit *unit, LLVMValueRef variable, void *context);
// Replaces the variable wherever an instruction uses it, and retires it. Fails if its address is
// part of another variable's initial value.
void replace_variable(Unit *unit, LLVMValueRef variable, Substitute *substitute, void *context);

// device_variables.c
void lower_builtin_variables(Unit *unit);
void lower_marked_shared_variables(Unit *unit);
void merge_renamed_variables(Unit *unit);
typedef VEC(const char *) Names;
Names take_managed_marks(Unit *unit);
// Returns the PTX with the attribute added to each of `names`.
const char *mark_managed_in_ptx(Unit *unit, const char *ptx, Names names);

// device_functions.c
void hide_device_functions(Unit *unit);
bool needs_long_pointers(Unit *unit);
void forget_foreign_kernels(Unit *unit);
void replace_kernel_addresses(Unit *unit);
void define_missing_virtual_functions(Unit *unit);
void define_host_only_symbols(Unit *unit);
void excuse_device_function(Unit *unit, const char *name);

// promote.c
void promote_short_lived_variables(Unit *unit, LLVMValueRef function);

// optimise.c
void optimise_device_code(Unit *unit, bool for_debugger);
void exempt_huge_host_functions(Unit *unit);

// host_registration.c
void lower_managed_variables(Unit *unit);
void make_linked_binary_unique(Unit *unit, const char *id);

#endif

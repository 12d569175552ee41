// LLVM's optimiser, kept away from functions so large that its quadratic parts would take minutes.
#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

#include "base/map.h"
#include "cc/backend/backend.h"

// In instructions: as clang emits them, and once the variables are in registers.
enum { HUGE_UNOPTIMISED = 40000, HUGE_SIMPLIFIED = 20000 };

// With few variables left to promote, these take time in proportion to the function's size.
#define CHEAP_PASSES "function(dce,sroa,instsimplify,early-cse,simplifycfg)"

static void run_passes(Unit *unit, const char *passes) {
    // Loop and SLP vectorisation stay off: the lanes of a warp are the vector.
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMPassBuilderOptionsSetLoopVectorization(options, false);
    LLVMPassBuilderOptionsSetLoopInterleaving(options, false);
    LLVMPassBuilderOptionsSetSLPVectorization(options, false);
    LLVMErrorRef error = LLVMRunPasses(unit->module, passes, unit->machine, options);
    LLVMDisposePassBuilderOptions(options);
    if (error)
        arena_fail(unit->arena, ERROR_NOT_SUPPORTED, "LLVM cannot run the passes %s: %s", passes,
                   LLVMGetErrorMessage(error));
}

static unsigned attribute_kind(const char *name) {
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

static bool is_always_inlined(LLVMValueRef function) {
    return LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                       attribute_kind("alwaysinline"));
}

// With the callees that must be inlined. `known` holds the sizes found so far.
static size_t size_of(Unit *unit, LLVMValueRef function, Map *known) {
    const size_t *found = map_get(known, (const void *)&function, sizeof(LLVMValueRef));
    if (found) return *found;
    size_t *size = arena_new(unit->arena, size_t);
    *map_slot(unit->arena, known, (const void *)&function, sizeof(LLVMValueRef)) = size;
    size_t total = 0;
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); at;
             at = LLVMGetNextInstruction(at)) {
            LLVMValueRef callee = LLVMIsACallInst(at) ? LLVMGetCalledValue(at) : NULL;
            bool inlined = callee && LLVMIsAFunction(callee) && is_always_inlined(callee);
            total += inlined ? size_of(unit, callee, known) : 1;
        }
    }
    return *size = total;
}

static Values functions_larger_than(Unit *unit, size_t limit) {
    Map known = {0};
    Values functions = functions_of(unit), large = {0};
    vec_each (function, &functions)
        if (size_of(unit, function, &known) > limit) vec_push(unit->arena, &large, function);
    return large;
}

static void exempt(Unit *unit, LLVMValueRef function) {
    static const char *const removed[] = {"alwaysinline", "optsize", "minsize"};
    static const char *const added[] = {"noinline", "optnone"};
    for (size_t i = 0; i < COUNT_OF(removed); i++)
        LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                       attribute_kind(removed[i]));
    for (size_t i = 0; i < COUNT_OF(added); i++)
        LLVMAddAttributeAtIndex(
            function, LLVMAttributeFunctionIndex,
            LLVMCreateEnumAttribute(unit->context, attribute_kind(added[i]), 0));
}

void optimise_device_code(Unit *unit, bool for_debugger) {
    run_passes(unit, "globaldce");
    if (for_debugger) {
        run_passes(unit, "default<O0>,globaldce");
        return;
    }
    Values large = functions_larger_than(unit, HUGE_UNOPTIMISED);
    vec_each (function, &large) promote_short_lived_variables(unit, function);
    if (large.count) {
        run_passes(unit, CHEAP_PASSES ",always-inline,globaldce," CHEAP_PASSES);
        Values huge = functions_larger_than(unit, HUGE_SIMPLIFIED);
        if (huge.count) run_passes(unit, "function(infer-address-spaces,dce)");
        vec_each (function, &huge) exempt(unit, function);
    }
    run_passes(unit, "default<O3>");
}

void exempt_huge_host_functions(Unit *unit) {
    // Callees first, since one that is no longer inlined leaves its callers small.
    Values huge = functions_larger_than(unit, HUGE_UNOPTIMISED);
    vec_each (function, &huge)
        if (is_always_inlined(function)) exempt(unit, function);
    huge = functions_larger_than(unit, HUGE_UNOPTIMISED);
    vec_each (function, &huge) exempt(unit, function);
}

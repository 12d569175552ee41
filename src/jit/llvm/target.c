#include "jit/llvm/target.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void initialise_llvm(void) {
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
}

static char *take_message(Arena *arena, char *message) {
    char *copy = arena_string(arena, message, strlen(message));
    LLVMDisposeMessage(message);
    return copy;
}

static bool has_feature(const char *features, const char *name) {
    const size_t length = strlen(name);
    for (const char *at = features; (at = strstr(at, name)); at += length)
        if (at[length] == ',' || !at[length]) return true;
    return false;
}

// By design, or since the microcode that mends Gather Data Sampling.
static bool gathers_slowly(const char *cpu) {
    static const char *const families[] = {"haswell", "skylake",   "cascadelake", "cooperlake",
                                           "icelake", "tigerlake", "rocketlake",  "bdver",
                                           "znver1",  "znver2"};
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (strncmp(cpu, families[i], strlen(families[i])) == 0) return true;
    return false;
}

void target_open(Target *target, Arena *arena, JitIsa isa, Tier tier) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, initialise_llvm);
    const char *triple = take_message(arena, LLVMGetDefaultTargetTriple());
    const char *cpu = take_message(arena, LLVMGetHostCPUName());
    const char *features = take_message(arena, LLVMGetHostCPUFeatures());
    const bool is_x86 = strncmp(triple, "x86_64", 6) == 0;
    if (is_x86 && isa == JIT_ISA_SSE2) {
        cpu = "x86-64";
        features = "";
    } else if (is_x86 && isa == JIT_ISA_AVX2 && has_feature(features, "+avx512f")) {
        cpu = "x86-64-v3";
        features = "+avx2,+fma,+f16c";
    }
    target->tier = tier;
    target->has_avx2 = has_feature(features, "+avx2");
    target->has_avx512 = has_feature(features, "+avx512bw") && has_feature(features, "+avx512vl");
    target->has_half_conversion = has_feature(features, "+f16c") || !strncmp(triple, "aarch64", 7);
    target->has_fast_gather = target->has_avx2 && !gathers_slowly(cpu);
    target->has_fma = !is_x86 || has_feature(features, "+fma");
    target->piece_lanes = target->has_avx512 ? 16 : 8;

    LLVMTargetRef architecture;
    char *message;
    if (LLVMGetTargetFromTriple(triple, &architecture, &message))
        arena_fail(arena, ERROR_NOT_SUPPORTED, "LLVM cannot compile for this CPU: %s",
                   take_message(arena, message));
    target->machine =
        LLVMCreateTargetMachine(architecture, triple, cpu, features,
                                tier == TIER_QUICK ? LLVMCodeGenLevelNone : LLVMCodeGenLevelDefault,
                                LLVMRelocPIC, LLVMCodeModelSmall);
}

void target_prepare(const Target *target, LLVMModuleRef module) {
    char *triple = LLVMGetTargetMachineTriple(target->machine);
    LLVMSetTarget(module, triple);
    LLVMDisposeMessage(triple);
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(target->machine);
    LLVMSetModuleDataLayout(module, layout);
    LLVMDisposeTargetData(layout);
}

// The code arrives in the form that is wanted, so only passes that tidy it run. In particular,
// instcombine would join the pieces of predicates into long vectors of i1, which most CPUs lack.
static const char *pipeline(Tier tier) {
    if (tier == TIER_QUICK) return "function(early-cse,adce)"; // mem2reg takes quadratic time
    return "function(mem2reg,early-cse<memssa>,simplifycfg,adce),always-inline,"
           "function(loop-mssa(licm),early-cse<memssa>,instsimplify,simplifycfg,adce)";
}

void target_optimise(const Target *target, Arena *arena, LLVMModuleRef module) {
    char *message;
    const bool is_broken = LLVMVerifyModule(module, LLVMReturnStatusAction, &message);
    const char *problem = take_message(arena, message);
    if (is_broken)
        arena_fail(arena, ERROR_INVALID_PTX, "a fault in Anywarp: its LLVM code is invalid: %s",
                   problem);
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(module, pipeline(target->tier), target->machine, options);
    LLVMDisposePassBuilderOptions(options);
    if (!error) return;
    char text[256], *reason = LLVMGetErrorMessage(error);
    snprintf(text, sizeof text, "%s", reason);
    LLVMDisposeErrorMessage(reason);
    arena_fail(arena, ERROR_NOT_SUPPORTED, "this LLVM cannot optimise the kernel: %s", text);
}

JitObject target_emit(const Target *target, Arena *arena, LLVMModuleRef module, bool as_text) {
    char *message;
    LLVMMemoryBufferRef buffer;
    if (LLVMTargetMachineEmitToMemoryBuffer(target->machine, module,
                                            as_text ? LLVMAssemblyFile : LLVMObjectFile, &message,
                                            &buffer))
        arena_fail(arena, ERROR_NOT_SUPPORTED, "LLVM cannot make machine code: %s",
                   take_message(arena, message));
    JitObject object = {malloc(LLVMGetBufferSize(buffer)), LLVMGetBufferSize(buffer)};
    if (object.bytes) memcpy(object.bytes, LLVMGetBufferStart(buffer), object.size);
    LLVMDisposeMemoryBuffer(buffer);
    if (!object.bytes) arena_fail(arena, ERROR_OUT_OF_MEMORY, "out of host memory");
    return object;
}

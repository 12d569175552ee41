// anywarp-backend INPUT.bc OUTPUT [OPTION]...
//
// With -arch, turns device code into PTX. Without, prepares host code and writes it as bitcode.
//   -arch compute_NN   LLVM's target         -features +ptxNN   the PTX version
//   -rdc ID            relocatable code      -debug             do not optimise
//   -host-calls        trap in undefined functions              -llvm OPTION   for LLVM itself
//   -device-only NAME  host code may mention this device function
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm-c/Support.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cc/backend/backend.h"

typedef struct Job {
    Arena arena;
    char **arguments;
    const char *input, *output, *architecture, *features, *unit_id;
    bool debug, host_calls;
    Names device_only;
} Job;

static void parse_arguments(Job *job) {
    Names llvm = {0};
    vec_push(&job->arena, &llvm, "anywarp-backend");
    for (char **at = job->arguments; *at; at++) {
        if (!strcmp(*at, "-debug"))
            job->debug = true;
        else if (!strcmp(*at, "-host-calls"))
            job->host_calls = true;
        else if (!strcmp(*at, "-arch") && at[1] && strchr(at[1], '_'))
            job->architecture = arena_format(&job->arena, "sm%s", strchr(*++at, '_'));
        else if (!strcmp(*at, "-features") && at[1])
            job->features = *++at;
        else if (!strcmp(*at, "-rdc") && at[1])
            job->unit_id = *++at;
        else if (!strcmp(*at, "-device-only") && at[1])
            vec_push(&job->arena, &job->device_only, *++at);
        else if (!strcmp(*at, "-llvm") && at[1])
            vec_push(&job->arena, &llvm, *++at);
        else if (**at == '-' || job->output)
            arena_fail(&job->arena, ERROR_INVALID_VALUE, "the back end does not know '%s'", *at);
        else
            *(job->input ? &job->output : &job->input) = *at;
    }
    if (!job->output) arena_fail(&job->arena, ERROR_INVALID_VALUE, "only `anywarp cc` runs this");
    LLVMParseCommandLineOptions((int)llvm.count, llvm.at, NULL);
}

static void stop(const char *reason) {
    fprintf(stderr, "error: %s\n", reason);
    _exit(1);
}

static void on_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *context) {
    (void)context;
    if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError)
        stop(LLVMGetDiagInfoDescription(diagnostic));
}

// With `short_pointers`, addresses in shared, local and constant memory have 32 bits.
static LLVMTargetMachineRef nvptx_machine(Job *job, const char *triple, bool short_pointers) {
    const char *option[] = {"",
                            short_pointers ? "-nvptx-short-ptr=true" : "-nvptx-short-ptr=false"};
    LLVMParseCommandLineOptions(COUNT_OF(option), option, NULL);
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    LLVMTargetRef target;
    char *message;
    if (LLVMGetTargetFromTriple(triple, &target, &message)) stop(message);
    return LLVMCreateTargetMachine(target, triple, job->architecture, job->features,
                                   job->debug ? LLVMCodeGenLevelNone : LLVMCodeGenLevelAggressive,
                                   LLVMRelocDefault, LLVMCodeModelDefault);
}

static void compile_device_code(Job *job, Unit *unit) {
    const bool short_pointers = strstr(LLVMGetDataLayoutStr(unit->module), "p3:32");
    unit->machine = nvptx_machine(job, LLVMGetTarget(unit->module), short_pointers);
    lower_builtin_variables(unit);
    merge_renamed_variables(unit);
    lower_marked_shared_variables(unit);
    Names managed = take_managed_marks(unit);
    forget_foreign_kernels(unit);
    replace_kernel_addresses(unit);
    if (!unit->relocatable) hide_device_functions(unit);
    define_missing_virtual_functions(unit);
    if (job->host_calls) define_host_only_symbols(unit);
    optimise_device_code(unit, job->debug);
    if (needs_long_pointers(unit))
        unit->machine = nvptx_machine(job, LLVMGetTarget(unit->module), false);

    LLVMMemoryBufferRef buffer;
    char *message;
    if (LLVMTargetMachineEmitToMemoryBuffer(unit->machine, unit->module, LLVMAssemblyFile, &message,
                                            &buffer))
        stop(message);
    const char *ptx = mark_managed_in_ptx(
        unit, arena_string(unit->arena, LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)),
        managed);
    FILE *file = fopen(job->output, "w");
    bool written = file && fputs(ptx, file) != EOF;
    if ((file && fclose(file)) || !written)
        arena_fail(unit->arena, ERROR_OPERATING_SYSTEM, "cannot write %s: %m", job->output);
}

static void prepare_host_code(Job *job, Unit *unit) {
    lower_managed_variables(unit);
    if (unit->relocatable) make_linked_binary_unique(unit, job->unit_id);
    vec_each (name, &job->device_only) excuse_device_function(unit, name);
    exempt_huge_host_functions(unit);
    if (LLVMWriteBitcodeToFile(unit->module, job->output))
        arena_fail(unit->arena, ERROR_OPERATING_SYSTEM, "cannot write %s", job->output);
}

static void run(void *context) {
    Job *job = context;
    parse_arguments(job);
    Unit unit = {&job->arena, LLVMContextCreate(), .relocatable = job->unit_id};
    unit.builder = LLVMCreateBuilderInContext(unit.context);
    LLVMInstallFatalErrorHandler(stop);
    LLVMContextSetDiagnosticHandler(unit.context, on_diagnostic, NULL);

    LLVMMemoryBufferRef bitcode;
    char *message;
    if (LLVMCreateMemoryBufferWithContentsOfFile(job->input, &bitcode, &message)) stop(message);
    if (LLVMParseBitcodeInContext2(unit.context, bitcode, &unit.module)) stop("bad bitcode");
    if (job->architecture)
        compile_device_code(job, &unit);
    else
        prepare_host_code(job, &unit);
}

int main(int argc, char **argv) {
    Job job = {.arguments = argv + (argc > 0), .features = ""};
    Error error;
    if (!arena_try(&job.arena, &error, run, &job)) stop(error.message);
    _exit(0); // tearing LLVM down would only take time
}

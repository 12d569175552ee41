// The whole pipeline, from a kernel's PTX to an object.
#include "jit/jit.h"

#include <stdlib.h>
#include <string.h>

#include "jit/llvm/emit.h"
#include "jit/lower/arith/flushing.h"
#include "jit/lower/lower.h"
#include "jit/passes/passes.h"

// In operations of the IR. LLVM's time grows faster than the size of a function.
enum { LARGEST_FULL_TIER = 4000, LARGEST_COMPACT_TIER = 8000 };

typedef struct Job {
    const struct PtxModule *module;
    const struct PtxFunction *kernel;
    const JitVariant *variant;
    Arena arena;
    Program program;
    Target target;
    Code code;
    JitObject object;
} Job;

static bool should_dump(const char *stage) {
    const char *stages = getenv("ANYWARP_DUMP");
    return stages && strstr(stages, stage);
}

static void check(const Program *program, const char *stage) {
    vec_each (function, &program->functions) {
        if (should_dump(stage)) ir_print(function, stderr);
        ir_validate(function, stage);
    }
}

static void run_pass(const Program *program, void (*pass)(Function *)) {
    vec_each (function, &program->functions) pass(function);
}

static LocalLayout transform(Program *program, const JitVariant *variant) {
    run_pass(program, make_reducible);
    run_pass(program, build_ssa);
    run_pass(program, optimise);
    inline_calls(program);
    vec_each (function, &program->functions) specialise(function, variant);
    run_pass(program, optimise);
    do {
        run_pass(program, infer_address_spaces);
        run_pass(program, optimise);
    } while (promote_locals(program));
    const LocalLayout locals = lay_out_locals(program, variant);
    run_pass(program, optimise);
    run_pass(program, contract_floats);
    run_pass(program, normalise_loops);
    insert_prefetches(program->functions.at[0]);
    place_park_points(program->functions.at[0]);
    run_pass(program, close_loops);
    return locals;
}

static Plan *plan_program(Program *program, Shapes *shapes) {
    Plan *plans = arena_array(program->arena, Plan, program->functions.count);
    vec_each (function, &program->functions) {
        Plan *plan = &plans[function_index];
        *plan = (Plan){function, shapes};
        plan_flow(plan);
        plan_gathers(plan);
        plan_lane_loops(plan);
        plan_regions(plan);
    }
    vec_each (function, &program->functions) plan_saved_values(&plans[function->index]);
    return plans;
}

static Tier choose_tier(const Program *program) {
    uint32_t size = 0;
    vec_each (function, &program->functions) size += ir_count_insts(function);
    if (getenv("AW_TIER")) return atoi(getenv("AW_TIER"));
    return size <= LARGEST_FULL_TIER      ? TIER_FULL
           : size <= LARGEST_COMPACT_TIER ? TIER_COMPACT
                                          : TIER_QUICK;
}

static void dump_assembly(Job *job) {
    LLVMModuleRef copy = LLVMCloneModule(job->code.module);
    const JitObject text = target_emit(&job->target, &job->arena, copy, true);
    LLVMDisposeModule(copy);
    fwrite(text.bytes, 1, text.size, stderr);
    free(text.bytes);
}

static void generate(Job *job, const Plan *plans, const KernelLayout *layout) {
    Code *code = &job->code;
    target_open(&job->target, &job->arena, (JitIsa)job->variant->isa, choose_tier(&job->program));
    code->target = &job->target;
    code->context = LLVMContextCreate();
    code->module = LLVMModuleCreateWithNameInContext("kernel", code->context);
    code->builder = LLVMCreateBuilderInContext(code->context);
    target_prepare(&job->target, code->module);
    emit_program(code, &job->program, plans, layout);
    target_optimise(&job->target, &job->arena, code->module);
    if (should_dump("llvm")) LLVMDumpModule(code->module);
    if (should_dump("assembly")) dump_assembly(job);
    job->object = target_emit(&job->target, &job->arena, code->module, false);
}

static void compile(void *context) {
    Job *job = context;
    Program *program = &job->program;
#ifdef __x86_64__
    program->flushes_subnormals = kernel_suits_flushing_mode(job->module, job->kernel);
#endif
    lower_kernel(program, job->module, job->kernel);
    check(program, "lowering");
    const LocalLayout locals = transform(program, job->variant);
    Shapes shapes = {&job->arena, job->variant, locals.bytes};
    const Plan *plans = plan_program(program, &shapes);
    check(program, "planning");
    const KernelLayout layout = {
        .warp_bytes = plans->warp_bytes,
        .scalar_bytes = plans->scalar_bytes,
        .local_bytes = locals.bytes,
        .may_split = plans->may_split,
        .may_spin = plans->may_spin,
        .has_points = plans->points.count != 0,
        .has_yields = plans->has_yields,
        .flushes_subnormals = program->flushes_subnormals,
    };
    generate(job, plans, &layout);
}

bool aw_jit_compile(const struct PtxModule *module, const struct PtxFunction *kernel,
                    const JitVariant *variant, JitObject *object, Error *error) {
    Job job = {module, kernel, variant};
    job.program = (Program){&job.arena, variant};
    const bool compiled = arena_try(&job.arena, error, compile, &job);
    if (job.code.builder) LLVMDisposeBuilder(job.code.builder);
    if (job.code.context) LLVMContextDispose(job.code.context); // and its modules
    if (job.target.machine) LLVMDisposeTargetMachine(job.target.machine);
    arena_free(&job.arena);
    *object = job.object;
    return compiled;
}

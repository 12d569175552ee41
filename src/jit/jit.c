// The whole pipeline, from a kernel's PTX to an object.
#include "jit/jit.h"

#include <stdlib.h>
#include <string.h>

#include "jit/llvm/emit.h"
#include "jit/lower/arith/flushing.h"
#include "jit/lower/lower.h"
#include "jit/passes/passes.h"
#include "jit/probes/check.h"

// In operations of the IR, each of which takes LLVM about 0.4 ms to optimise.
enum { LARGEST_OPTIMISED_AT_ONCE = 8000, OPERATIONS_PER_MS = 2 };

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

static void transform(Program *program, const PtxFunction *source, KernelLayout *layout) {
    const JitVariant *variant = program->variant;
    run_pass(program, make_reducible);
    run_pass(program, build_ssa);
    run_pass(program, optimise);
    inline_calls(program);
    vec_each (function, &program->functions) specialise(function, variant);
    run_pass(program, optimise);
    insert_check_probes(program, source);
    do {
        run_pass(program, infer_address_spaces);
        run_pass(program, optimise);
    } while (promote_locals(program));
    layout->local_bytes = lay_out_locals(program, variant);
    run_pass(program, optimise);
    run_pass(program, contract_floats);
    run_pass(program, normalise_loops);
    Function *kernel = program->functions.at[0];
    if (!variant->is_wary) assume_aligned_params(kernel, layout->assumed_zeros);
    layout->streamed_bytes = mark_streaming_stores(kernel);
    order_shared_reuse(kernel);
    run_pass(program, place_park_points);
    insert_prefetches(kernel);
    run_pass(program, close_loops);
}

static Plan *plan_program(Program *program, Shapes *shapes) {
    Plan *plans = arena_array(program->arena, Plan, program->functions.count);
    vec_each (function, &program->functions) {
        Plan *plan = &plans[function_index];
        *plan = (Plan){function, shapes};
        plan_flow(plan);
        plan_lane_ranges(plan);
        merge_accesses(plan);
        plan_addresses(plan);
        plan_regions(plan);
    }
    vec_each (function, &program->functions) plan_saved_values(&plans[function->index]);
    return plans;
}

static void describe_plan(const Plan *plan, KernelLayout *layout) {
    layout->warp_bytes = plan->warp_bytes;
    layout->scalar_bytes = plan->scalar_bytes;
    layout->may_split = plan->may_split;
    layout->may_spin = plan->may_spin;
    layout->has_points = plan->points.count != 0;
    layout->has_yields = plan->has_yields;
    vec_each (point, &plan->points) {
        if (point->first->op != OP_BARRIER) continue;
        layout->has_barriers = true;
        layout->repeats_barriers |= point->loop != NULL;
    }
}

static uint32_t postponed_ms(const Program *program) {
    uint32_t size = 0;
    vec_each (function, &program->functions) size += ir_count_insts(function);
    return size <= LARGEST_OPTIMISED_AT_ONCE || program->variant->is_hot ? 0
                                                                         : size / OPERATIONS_PER_MS;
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
    target_open(&job->target, &job->arena, (JitIsa)job->variant->isa,
                layout->optimising_ms ? TIER_QUICK : TIER_FULL);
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
    KernelLayout layout = {.flushes_subnormals = program->flushes_subnormals};
    transform(program, job->kernel, &layout);
    Shapes shapes = {&job->arena, job->variant, layout.local_bytes};
    const Plan *plans = plan_program(program, &shapes);
    check(program, "planning");
    describe_plan(plans, &layout);
    layout.optimising_ms = postponed_ms(program);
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

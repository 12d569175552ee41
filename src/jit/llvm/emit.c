// The functions of a kernel's module: one for each device function, one that runs a warp to its
// next stop, and the entry, which loops over warps.
#include "jit/llvm/emit.h"

#include "jit/llvm/emitter.h"

static Value add_function(const Code *c, const char *name, Type result, unsigned count,
                          LLVMTypeRef *params) {
    Value function = LLVMAddFunction(
        c->module, name, LLVMFunctionType(code_type(c, result, 0), params, count, false));
    LLVMSetLinkage(function, LLVMInternalLinkage);
    add_attribute(c, function, "nounwind", NULL);
    add_attribute(c, function, "no-builtins", "");
    // Without these LLVM aligns its spills to 16 bytes, and they straddle cache lines.
    add_attribute(c, function, "stackrealign", "");
    add_attribute(c, function, "frame-pointer", "all");
    add_attribute(c, function, "probe-stack", "inline-asm");
    add_attribute(c, function, "prefer-vector-width", "512");
    add_attribute(c, function, "min-legal-vector-width", "512");
    // The launch can be read anywhere, so LLVM may hoist its fields out of any loop.
    const unsigned kind =
        LLVMGetEnumAttributeKindForName("dereferenceable", sizeof "dereferenceable" - 1);
    LLVMAddAttributeAtIndex(function, 1, LLVMCreateEnumAttribute(c->context, kind, sizeof(Launch)));
    return function;
}

static void begin_function(Code *c, Value function) {
    c->function = function;
    place_label(c, new_label(c));
    fall_into(c, new_label(c));
}

static void prepare_homes(Emitter *e) {
    const Function *function = e->plan->function;
    for (uint32_t i = function->blocks.count; i--;) {
        const Block *block = function->blocks.at[i];
        for (const Inst *inst = block->last; inst; inst = inst->previous) {
            Home *home = home_of(e, inst);
            const bool steers = inst->op == OP_BRANCH || inst->op == OP_BALLOT || home->steers;
            vec_each (arg, &inst->args) {
                const Block *use = inst->op == OP_PHI ? block->predecessors.at[arg_index] : block;
                home_of(e, arg)->leaves_block |= arg->block != use;
                home_of(e, arg)->steers |= steers && arg->type == I1;
            }
            if (inst->op != OP_PHI) continue;
            home->incoming = arena_array(ir_arena(function), Value, component_count(inst->shape));
            for (unsigned k = 0; k < component_count(inst->shape); k++)
                home->incoming[k] = new_slot(e->code, component_type(e, inst->shape, k));
        }
    }
}

static Value zeroed_word(const Code *c) {
    Value slot = new_slot(c, code_type(c, I32, 0));
    store_slot(c, word(c, 0), slot);
    return slot;
}

static void prepare(Emitter *e, Value function) {
    Code *c = e->code;
    const Function *source = e->plan->function;
    begin_function(c, function);
    e->launch = LLVMGetParam(function, 0);
    e->warp = LLVMGetParam(function, 1);
    e->done = new_label(c);
    e->spin_lanes = zeroed_word(c);
    e->spin_turns = zeroed_word(c);
    e->blocks = arena_array(ir_arena(source), BlockCode, source->blocks.count);
    vec_each (block, &source->blocks)
        e->blocks[block->index] =
            (BlockCode){new_label(c), block->flow->point ? new_label(c) : NULL,
                        new_slot(c, code_type(c, I32, 0))};
    prepare_homes(e);
}

static void emit_device_function(Emitter *e, Value function) {
    const Code *c = e->code;
    prepare(e, function);
    store_slot(c, LLVMGetParam(function, 2), e->blocks[0].lanes);
    e->outside = LLVMGetParam(function, 3);
    e->frame_base = LLVMGetParam(function, 4);
    e->arguments = LLVMGetParam(function, 5);
    jump(c, e->blocks[0].entry);
    emit_blocks(e);
    place_label(c, e->done);
    LLVMBuildRetVoid(c->builder);
}

static void emit_warp_function(Emitter *e, Value function) {
    const Code *c = e->code;
    const BlockList *points = &e->plan->points;
    prepare(e, function);
    e->outside = e->frame_base = word(c, 0);
    e->step_flags = zeroed_word(c);
    store_slot(c, load_warp_word(e, offsetof(Warp, lanes)), e->blocks[0].lanes);
    Value point = LLVMGetParam(function, 2);
    Value dispatch = LLVMBuildSwitch(c->builder, point, e->blocks[0].entry, points->count);
    vec_each (block, points)
        LLVMAddCase(dispatch, word(c, block->flow->point), e->blocks[block->index].resume);
    emit_blocks(e);
    place_label(c, e->done);
    if (points->count) store(c, word(c, POINT_NONE), warp_field(e, offsetof(Warp, point)), 4);
    LLVMBuildRet(c->builder, load_slot(c, e->step_flags));
}

typedef struct Entry {
    Code *code;
    Value run_warp, flags, current; // the last two are slots
    uint32_t warp_bytes;
    Label end;
} Entry;

static Value current_point(const Entry *entry) {
    return load(entry->code, code_type(entry->code, I32, 0), load_slot(entry->code, entry->current),
                4);
}

static void run_current_warp(const Entry *entry, Value point) {
    const Code *c = entry->code;
    Value raised =
        call(c, entry->run_warp, 3,
             (Value[]){LLVMGetParam(c->function, 0), load_slot(c, entry->current), point});
    store_slot(c, binary(c, LLVMOr, load_slot(c, entry->flags), raised), entry->flags);
}

static void go_to_next_warp(const Entry *entry) {
    const Code *c = entry->code;
    Value following = offset_imm(c, load_slot(c, entry->current), entry->warp_bytes);
    store_slot(c, following, entry->current);
    require(c, compare_ints(c, LLVMIntNE, following, LLVMGetParam(c->function, 2)), entry->end,
            ODDS_LIKELY);
}

// Inlining with a constant point leaves just the code that can be reached from it.
static Label emit_region_loop(const Entry *entry, uint32_t point, Label dispatch) {
    const Code *c = entry->code;
    Label top = new_label(c);
    place_label(c, top);
    run_current_warp(entry, word(c, point));
    go_to_next_warp(entry);
    branch(c, compare_imm(c, LLVMIntEQ, current_point(entry), point), top, dispatch,
           ODDS_ALMOST_SURE);
    return top;
}

static void emit_entry(Code *c, Value run_warp, const Plan *plan) {
    LLVMTypeRef params[] = {c->pointer, c->pointer, c->pointer, code_type(c, I32, 0)};
    Value function = add_function(c, KERNEL_ENTRY, I32, 4, params);
    LLVMSetLinkage(function, LLVMExternalLinkage);
    begin_function(c, function);
    const Entry entry = {
        c, run_warp, zeroed_word(c), new_slot(c, c->pointer), plan->warp_bytes, new_label(c)};
    store_slot(c, LLVMGetParam(function, 1), entry.current);
    Label top = new_label(c), next = new_label(c);
    fall_into(c, top);
    Value point = plan->points.count ? current_point(&entry) : word(c, POINT_START);
    if (plan->points.count)
        require(c, compare_ints(c, LLVMIntUGE, point, LLVMGetParam(function, 3)), next,
                ODDS_LIKELY);
    if (plan->copies_regions && c->target->tier == TIER_FULL) {
        Value dispatch = LLVMBuildSwitch(c->builder, point, next, plan->points.count + 1);
        LLVMAddCase(dispatch, word(c, POINT_START), emit_region_loop(&entry, POINT_START, top));
        vec_each (block, &plan->points)
            LLVMAddCase(dispatch, word(c, block->flow->point),
                        emit_region_loop(&entry, block->flow->point, top));
    } else {
        run_current_warp(&entry, point);
        jump(c, next);
    }
    place_label(c, next);
    go_to_next_warp(&entry);
    jump(c, top);
    place_label(c, entry.end);
    LLVMBuildRet(c->builder, load_slot(c, entry.flags));
}

void emit_program(Code *code, const Program *program, const Plan *plans,
                  const KernelLayout *layout) {
    code->pointer = LLVMPointerTypeInContext(code->context, 0);
    LLVMTypeRef mask = code_type(code, I32, 0);
    // The launch and the warp; then the kernel's point, or a device function's lanes, the others,
    // frame and arguments.
    LLVMTypeRef params[] = {code->pointer, code->pointer, mask, mask, mask, code->pointer};
    Value *functions = arena_array(program->arena, Value, program->functions.count);
    vec_each (function, &program->functions) {
        const char *name = arena_format(program->arena, "device.%s", function->name);
        functions[function_index] =
            add_function(code, name, function_index ? VOID : I32, function_index ? 6 : 3, params);
    }
    // A huge kernel gains nothing from being copied into the loop.
    if (code->target->tier == TIER_FULL) add_attribute(code, functions[0], "alwaysinline", NULL);
    Home *homes = arena_array(program->arena, Home, program->inst_count);
    for (uint32_t i = 0; i < program->functions.count; i++) {
        Emitter e = {code, &plans[i], functions, layout->local_bytes, .homes = homes};
        (i ? emit_device_function : emit_warp_function)(&e, functions[i]);
    }
    emit_entry(code, functions[0], plans);
    for (Value at = LLVMGetFirstFunction(code->module); at; at = LLVMGetNextFunction(at))
        if (program->flushes_subnormals && !LLVMIsDeclaration(at))
            add_attribute(code, at, "denormal-fp-math", "preserve-sign");
    LLVMSetLinkage(add_constant_data(code, KERNEL_LAYOUT, layout, sizeof *layout),
                   LLVMExternalLinkage);
}

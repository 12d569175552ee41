// Calls: to device functions that were not inlined, and to the executor.
#include "jit/llvm/emitter.h"

static Value argument_place(Emitter *e, Value arguments, uint64_t index) {
    return offset_imm(e->code, arguments, (int64_t)index * VECTOR_BYTES);
}

// For an ARGUMENT, or the PART of a call.
void take_argument(Emitter *e, const Inst *inst, Value arguments) {
    define_one(e, inst,
               load(e->code, component_type(e, inst->shape, 0),
                    argument_place(e, arguments, inst->imm), 64));
}

// For a CALL or a RETURN.
void put_arguments(Emitter *e, const Inst *inst, Value arguments) {
    vec_each (arg, &inst->args)
        store(e->code, arg->type == I1 ? mask_of(e, arg) : vector_of(e, arg),
              argument_place(e, arguments, arg_index), 64);
}

static uint32_t vectors_exchanged(const Inst *inst) {
    uint32_t count = inst->args.count;
    vec_each (block, &inst->callee->blocks)
        if (block->last->op == OP_RETURN && block->last->args.count > count)
            count = block->last->args.count;
    return count;
}

void emit_call(Emitter *e, const Inst *inst) {
    const Code *c = e->code;
    // Even a function with no frame takes some stack, which bounds recursion.
    Value frame_base =
        binary_imm(c, LLVMAdd, e->frame_base, e->plan->function->frame_bytes + FRAME_ALIGNMENT);
    if (e->plan->function->index)
        fault_unless(
            e, compare_imm(c, LLVMIntULE, frame_base, e->local_bytes - inst->callee->frame_bytes),
            FAULT_STACK_OVERFLOW, e->mask);
    Value arguments =
        new_slot(c, LLVMArrayType2(code_type(c, I64, WARP_SIZE), vectors_exchanged(inst) + 1));
    put_arguments(e, inst, arguments);
    call(c, e->functions[inst->callee->index], 6,
         (Value[]){e->launch, e->warp, e->mask, other_lanes(e), frame_base, arguments});
    home_of(e, inst)->arguments = arguments;
}

typedef struct ServiceCall {
    Emitter *e;
    const Inst *inst;
} ServiceCall;

static Value call_service(Emitter *e, const Inst *inst, Value lane) {
    const Code *c = e->code;
    return call_executor(c, "aw_service", I64, 4,
                         (Value[]){e->warp, resize(c, lane, I32, false), word(c, inst->imm),
                                   buffer(e, BUFFER_ROWS)});
}

static void serve_lane(void *context, Value lane) {
    const ServiceCall *service = context;
    Emitter *e = service->e;
    Value data = buffer(e, BUFFER_DATA);
    for (unsigned i = 0; i < service->inst->args.count; i++)
        store_lane(e, load_lane(e, I64, argument_place(e, data, i), lane), buffer(e, BUFFER_ROWS),
                   word(e->code, i));
    store_lane(e, call_service(e, service->inst, lane), data, lane);
}

void emit_service(Emitter *e, const Inst *inst) {
    if (shape_is_uniform(inst->shape)) {
        define_one(e, inst, call_service(e, inst, word(e->code, 0)));
        return;
    }
    put_arguments(e, inst, buffer(e, BUFFER_DATA));
    for_each_lane(e->code, e->mask, serve_lane, &(ServiceCall){e, inst});
    define_one(e, inst,
               load(e->code, code_type(e->code, I64, WARP_SIZE), buffer(e, BUFFER_DATA), 64));
}

void emit_probe(Emitter *e, const Inst *inst) {
    const Code *c = e->code;
    Value args[] = {e->launch,
                    e->warp,
                    e->mask,
                    constant(c, I64, inst->imm),
                    word(c, inst->line),
                    buffer(e, BUFFER_DATA)};
    LLVMTypeRef types[COUNT_OF(args)];
    for (size_t i = 0; i < COUNT_OF(args); i++) types[i] = LLVMTypeOf(args[i]);
    put_arguments(e, inst, buffer(e, BUFFER_DATA));
    Value probe = load_invariant(c, c->pointer, offset_imm(c, e->launch, offsetof(Launch, probe)));
    LLVMBuildCall2(c->builder,
                   LLVMFunctionType(code_type(c, VOID, 0), types, COUNT_OF(args), false), probe,
                   args, COUNT_OF(args), "");
}

void emit_fault(Emitter *e, Fault fault, Value lanes) {
    const Code *c = e->code;
    call_executor(c, "aw_fault", VOID, 4,
                  (Value[]){e->warp, lanes, word(c, fault), word(c, e->line)});
    LLVMBuildUnreachable(c->builder);
}

void fault_unless(Emitter *e, Value condition, Fault fault, Value lanes) {
    if (is_always(condition)) return;
    Label fine = continue_unless(e->code, condition, ODDS_ALMOST_SURE);
    emit_fault(e, fault, lanes);
    place_label(e->code, fine);
}

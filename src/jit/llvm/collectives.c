// Shuffles, votes, matches and reductions, once the lanes that take part are known.
#include "jit/llvm/emitter.h"

static const Inst *members_of(const Inst *inst) { return ir_arg(inst, inst->args.count - 1); }

Value reduce_lanes(Emitter *e, Op op, Type type, Value vector, Value mask) {
    static const char *const names[OP_COUNT] = {
        [OP_ADD] = "llvm.vector.reduce.add",   [OP_AND] = "llvm.vector.reduce.and",
        [OP_OR] = "llvm.vector.reduce.or",     [OP_XOR] = "llvm.vector.reduce.xor",
        [OP_UMIN] = "llvm.vector.reduce.umin", [OP_UMAX] = "llvm.vector.reduce.umax",
        [OP_SMIN] = "llvm.vector.reduce.smin", [OP_SMAX] = "llvm.vector.reduce.smax"};
    const uint64_t all = type_mask(type);
    const uint64_t neutral = op == OP_AND || op == OP_UMIN ? all
                             : op == OP_SMIN               ? all / 2
                             : op == OP_SMAX               ? all / 2 + 1
                                                           : 0;
    Value taken = blend(e->code, mask, vector, constant_like(vector, neutral));
    return intrinsic(e->code, names[op], 1, &taken);
}

Value all_members(Emitter *e, const Inst *inst) {
    const Inst *members = members_of(inst);
    if (shape_is_uniform(members->shape)) return scalar_of(e, members);
    return reduce_lanes(e, OP_OR, I32, vector_of(e, members), e->mask);
}

Value collective_operand(Emitter *e, const Inst *inst) {
    return inst->op == OP_BALLOT ? mask_of(e, ir_arg(inst, 0)) : vector_of(e, ir_arg(inst, 0));
}

static Value permute_in_registers(const Code *c, Value values, Value sources) {
    const unsigned width = c->target->piece_lanes, count = WARP_SIZE / width;
    const char *name =
        c->target->has_avx512 ? "llvm.x86.avx512.permvar.si.512" : "llvm.x86.avx2.permd";
    Value function = declare_intrinsic(c, name, 0, NULL), results[MOST_PIECES];
    for (unsigned piece = 0; piece < count; piece++) {
        Value wanted = slice(c, sources, piece * width, width), choices[MOST_PIECES] = {0};
        for (unsigned i = 0; i < count; i++)
            choices[i] =
                call(c, function, 2, (Value[]){slice(c, values, i * width, width), wanted});
        for (unsigned step = 1; step < count; step *= 2) {
            Value bit = binary_imm(c, LLVMShl, wanted, (unsigned)__builtin_clz(step * width));
            for (unsigned i = 0; i < count; i += 2 * step)
                choices[i] =
                    choose(c, compare_imm(c, LLVMIntSLT, bit, 0), choices[i + step], choices[i]);
        }
        results[piece] = choices[0];
    }
    return concatenate(c, count, results);
}

static Value read_lane(Emitter *e, Value spilled, Value source) {
    return load_lane(e, I32, spilled, binary_imm(e->code, LLVMAnd, source, WARP_SIZE - 1));
}

static void emit_shuffle(Emitter *e, const Inst *inst, Value values) {
    const Code *c = e->code;
    const Inst *source = ir_arg(inst, 1);
    const unsigned rows = inst->shape->rows;
    Value results[MOST_ROWS];
    if (rows) {
        Value spilled = spill(e, BUFFER_DATA, 0, values);
        for (unsigned row = 0; row < rows; row++)
            results[row] = read_lane(e, spilled, row_of(e, source, rows, row));
    } else if (shape_is_constant(source->shape)) {
        unsigned sources[WARP_SIZE];
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            sources[lane] = source->shape->offsets[lane] % WARP_SIZE;
        results[0] = permute(c, values, WARP_SIZE, sources);
    } else if (c->target->has_avx2) {
        results[0] = permute_in_registers(c, values, vector_of(e, source));
    } else {
        Value spilled = spill(e, BUFFER_DATA, 0, values), sources = vector_of(e, source);
        results[0] = values;
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            results[0] = LLVMBuildInsertElement(c->builder, results[0],
                                                read_lane(e, spilled, lane_of(c, sources, lane)),
                                                word(c, lane), "");
    }
    define(e, inst, results);
}

typedef struct EachLane {
    Emitter *e;
    const Inst *inst;
    Value operand, came;
    Value operands, members; // spilled; the results take the members' place
} EachLane;

static void match_or_reduce_lane(void *context, Value lane) {
    const EachLane *each = context;
    Emitter *e = each->e;
    const Code *c = e->code;
    Value partners = binary(c, LLVMAnd, load_lane(e, I32, each->members, lane), each->came), result;
    if (each->inst->op == OP_MATCH) {
        Value mine =
            splat(c, load_lane(e, ir_arg(each->inst, 0)->type, each->operands, lane), WARP_SIZE);
        result = binary(c, LLVMAnd, compare_to_mask(c, LLVMIntEQ, each->operand, mine), partners);
    } else {
        result = reduce_lanes(e, (Op)each->inst->imm, I32, each->operand, partners);
    }
    store_lane(e, result, each->members, lane);
}

void emit_collective(Emitter *e, const Inst *inst, Value operand, Value came) {
    const Code *c = e->code;
    const Inst *members = members_of(inst);
    const bool is_uniform = shape_is_uniform(inst->shape);
    if (inst->op == OP_WARP_SYNC) return;
    if (inst->op == OP_SHUFFLE) {
        emit_shuffle(e, inst, operand);
    } else if (inst->op == OP_BALLOT) {
        Value votes = binary(c, LLVMAnd, operand, came);
        define_one(e, inst,
                   is_uniform
                       ? binary(c, LLVMAnd, votes, scalar_of(e, members))
                       : binary(c, LLVMAnd, splat(c, votes, WARP_SIZE), vector_of(e, members)));
    } else if (is_uniform) {
        define_one(e, inst,
                   reduce_lanes(e, (Op)inst->imm, I32, operand,
                                binary(c, LLVMAnd, came, scalar_of(e, members))));
    } else {
        EachLane each = {e,
                         inst,
                         operand,
                         came,
                         spill(e, BUFFER_DATA, 0, operand),
                         spill(e, BUFFER_DATA, 1, vector_of(e, members))};
        for_each_lane(c, e->mask, match_or_reduce_lane, &each);
        define_one(e, inst, load(c, code_type(c, I32, WARP_SIZE), each.members, 64));
    }
}

// A function that stayed a call cannot park, so there all the members must have come together.
void emit_collective_in_place(Emitter *e, const Inst *inst) {
    if (e->plan->function->index && !(inst->flags & INST_LOCKSTEP)) {
        Value missing = binary(e->code, LLVMAnd, all_members(e, inst), other_lanes(e));
        fault_unless(e, compare_imm(e->code, LLVMIntEQ, missing, 0), FAULT_WAIT_IN_CALL, e->mask);
    }
    emit_collective(e, inst, collective_operand(e, inst), e->mask);
}

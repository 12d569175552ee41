#include "jit/ir/build.h"

#include <string.h>

#include "jit/ir/simplify.h"

Builder ir_builder_before(Inst *inst) {
    return (Builder){inst->block->function, inst->block, inst, inst->line};
}

Inst *ir_emit(Builder *b, Op op, Type type, unsigned count, Inst *const *args) {
    Inst *inst = ir_new_inst(b->function->program, op, type, count, args);
    inst->line = b->line;
    ir_insert(b->block, b->before, inst);
    return inst;
}

static Inst *emit_with_imm(Builder *b, Op op, Type type, uint64_t imm, unsigned count,
                           Inst *const *args) {
    Inst *inst = ir_emit(b, op, type, count, args);
    inst->imm = imm;
    return inst;
}

static Inst *emit_pure(Builder *b, Op op, Type type, unsigned count, Inst **args) {
    Inst draft = {.op = op, .type = type, .args = {args, count, count}};
    Inst *simpler = ir_simplify(b, &draft);
    return simpler ? simpler : ir_emit(b, op, type, count, args);
}

static Inst *leaf(Builder *b, Op op, Type type, uint64_t imm) {
    return ir_leaf(b->function->program, op, type, imm);
}

Inst *ir_const(Builder *b, Type type, uint64_t bits) {
    return leaf(b, OP_CONST, type, bits & type_mask(type));
}

Inst *ir_float(Builder *b, Type type, double value) {
    union {
        uint64_t wide_bits;
        uint32_t narrow_bits;
        double wide;
        float narrow;
    } pun = {.wide = value};
    if (type == F64) return ir_const(b, type, pun.wide_bits);
    pun.narrow = (float)value;
    return ir_const(b, type, pun.narrow_bits);
}

Inst *ir_undef(Builder *b, Type type) { return leaf(b, OP_UNDEF, type, 0); }
Inst *ir_special(Builder *b, Special special) { return leaf(b, OP_SPECIAL, I32, special); }
Inst *ir_variable(Builder *b, uint32_t index) { return leaf(b, OP_VARIABLE, I64, index); }

Inst *ir_window(Builder *b, Space space) {
    return space_is_flat(space) ? ir_const(b, I64, 0) : leaf(b, OP_WINDOW, I64, space);
}

Inst *ir_frame(Builder *b, uint32_t offset) {
    return emit_with_imm(b, OP_FRAME, I32, offset, 0, NULL);
}

Inst *ir_unary(Builder *b, Op op, Inst *x) { return emit_pure(b, op, x->type, 1, &x); }

Inst *ir_binary(Builder *b, Op op, Inst *x, Inst *y) {
    return emit_pure(b, op, op_is(op, TRAIT_COMPARES) ? I1 : x->type, 2, (Inst *[]){x, y});
}

Inst *ir_binary_imm(Builder *b, Op op, Inst *x, uint64_t y) {
    return ir_binary(b, op, x, ir_const(b, x->type, y));
}

Inst *ir_contractible(Builder *b, Op op, Inst *x, Inst *y) {
    Inst *inst = ir_emit(b, op, x->type, 2, (Inst *[]){x, y});
    inst->flags = INST_CONTRACT;
    return inst;
}

Inst *ir_not(Builder *b, Inst *x) { return ir_binary_imm(b, OP_XOR, x, UINT64_MAX); }

Inst *ir_fma(Builder *b, Inst *x, Inst *y, Inst *addend) {
    return emit_pure(b, OP_FMA, x->type, 3, (Inst *[]){x, y, addend});
}

Inst *ir_select(Builder *b, Inst *condition, Inst *if_true, Inst *if_false) {
    return emit_pure(b, OP_SELECT, if_true->type, 3, (Inst *[]){condition, if_true, if_false});
}

Inst *ir_cast(Builder *b, Op op, Type type, Inst *x) {
    return x->type == type ? x : emit_pure(b, op, type, 1, &x);
}

Inst *ir_resize(Builder *b, Type type, Inst *x, bool is_signed) {
    Op widen = is_signed ? OP_SEXT : OP_ZEXT;
    return ir_cast(b, type_bits(type) < type_bits(x->type) ? OP_TRUNC : widen, type, x);
}

static void remember(Builder *b, Var *var, Inst *value) {
    var->value_block = b->before ? NULL : b->block;
    var->value = value;
}

Inst *ir_get(Builder *b, Var *var) {
    if (!b->before && var->value_block == b->block) return var->value;
    Inst *get = ir_emit(b, OP_GET, var->type, 0, NULL);
    get->var = var;
    remember(b, var, get);
    return get;
}

void ir_set(Builder *b, Var *var, Inst *value) {
    ir_emit(b, OP_SET, VOID, 1, &value)->var = var;
    remember(b, var, value);
}

static Inst *emit_access(Builder *b, Op op, Type type, Space space, Inst *address, unsigned count,
                         Inst *const *operands) {
    address = ir_resize(b, space_is_flat(space) ? I64 : I32, address, false);
    Inst *access = ir_emit(b, op, type, count + 1, NULL);
    access->space = space;
    access->args.at[0] = address;
    for (unsigned i = 0; i < count; i++) access->args.at[i + 1] = operands[i];
    return access;
}

Inst *ir_load(Builder *b, Type type, Space space, Inst *address, unsigned flags) {
    Inst *value = NULL;
    ir_load_vector(b, type, space, address, flags, 1, &value);
    return value;
}

void ir_load_vector(Builder *b, Type type, Space space, Inst *address, unsigned flags,
                    unsigned count, Inst **elements) {
    Inst *load = emit_access(b, OP_LOAD, type, space, address, 0, NULL);
    load->flags = flags | (space >= SPACE_CONST ? INST_INVARIANT : 0);
    load->imm = count;
    for (unsigned i = 0; i < count; i++) elements[i] = count > 1 ? ir_part(b, type, load, i) : load;
}

void ir_store(Builder *b, Space space, Inst *address, unsigned flags, unsigned count,
              Inst *const *elements) {
    emit_access(b, OP_STORE, VOID, space, address, count, elements)->flags = flags;
}

Inst *ir_atomic(Builder *b, AtomicOp op, Space space, Inst *address, Inst *operand,
                Inst *expected) {
    Inst *atomic = emit_access(b, OP_ATOMIC, operand->type, space, address, expected ? 2 : 1,
                               (Inst *[]){operand, expected});
    atomic->imm = op;
    atomic->flags = INST_VOLATILE;
    return atomic;
}

void ir_fence(Builder *b) { ir_emit(b, OP_FENCE, VOID, 0, NULL); }

Inst *ir_collective(Builder *b, Op op, unsigned variant, unsigned flags, Inst *const *args) {
    unsigned count = op == OP_SHUFFLE ? 3 : op == OP_WARP_SYNC ? 1 : 2;
    Inst *inst = emit_with_imm(b, op, op == OP_WARP_SYNC ? VOID : I32, variant, count, args);
    inst->flags = flags;
    return inst;
}

Inst *ir_active_mask(Builder *b) { return ir_emit(b, OP_ACTIVE_MASK, I32, 0, NULL); }

Inst *ir_barrier(Builder *b, BarrierKind kind, Inst *id, Inst *threads, Inst *vote) {
    Inst *args[] = {id, threads ? threads : ir_const(b, I32, 0), vote ? vote : ir_const(b, I1, 0)};
    Inst *inst = emit_with_imm(b, OP_BARRIER, kind == BARRIER_COUNT ? I32 : VOID, kind, 3, args);
    return kind == BARRIER_COUNT ? inst : NULL;
}

Inst *ir_call(Builder *b, Function *callee, unsigned count, Inst *const *args) {
    Inst *call = ir_emit(b, OP_CALL, VOID, count, args);
    call->callee = callee;
    return call;
}

Inst *ir_part(Builder *b, Type type, Inst *whole, unsigned index) {
    return emit_with_imm(b, OP_PART, type, index, 1, &whole);
}

Inst *ir_argument(Builder *b, Type type, unsigned index) {
    return emit_with_imm(b, OP_ARGUMENT, type, index, 0, NULL);
}

Inst *ir_service(Builder *b, Service service, unsigned count, Inst *const *args) {
    return emit_with_imm(b, OP_SERVICE, I64, service, count, args);
}

void ir_jump(Builder *b, Block *target) {
    ir_emit(b, OP_JUMP, VOID, 0, NULL);
    ir_add_edge(b->block, target);
}

void ir_branch(Builder *b, Inst *condition, Block *if_true, Block *if_false) {
    if (if_true == if_false) {
        ir_jump(b, if_true);
        return;
    }
    ir_emit(b, OP_BRANCH, VOID, 1, &condition);
    ir_add_edge(b->block, if_true);
    ir_add_edge(b->block, if_false);
}

void ir_return(Builder *b, unsigned count, Inst *const *results) {
    ir_emit(b, OP_RETURN, VOID, count, results);
}

void ir_exit(Builder *b) { ir_emit(b, OP_EXIT, VOID, 0, NULL); }
void ir_fault(Builder *b, Fault fault) { emit_with_imm(b, OP_FAULT, VOID, fault, 0, NULL); }

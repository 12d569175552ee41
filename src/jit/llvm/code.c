// Constants, scalars, memory, calls and branches. Vectors are in code_vectors.c.
#include "jit/llvm/code.h"

#include <string.h>

LLVMTypeRef code_type(const Code *c, Type type, unsigned lanes) {
    if (type == VOID) return LLVMVoidTypeInContext(c->context);
    LLVMTypeRef scalar = type == F32   ? LLVMFloatTypeInContext(c->context)
                         : type == F64 ? LLVMDoubleTypeInContext(c->context)
                                       : LLVMIntTypeInContext(c->context, type_bits(type));
    return lanes ? LLVMVectorType(scalar, lanes) : scalar;
}

unsigned lanes_of(Value value) {
    LLVMTypeRef type = LLVMTypeOf(value);
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 0;
}

LLVMTypeRef type_like(const Code *c, Type type, Value model) {
    return code_type(c, type, lanes_of(model));
}

Value constant(const Code *c, Type type, uint64_t bits) {
    LLVMTypeRef integer = code_type(c, integer_type(type_bits(type)), 0);
    return LLVMConstBitCast(LLVMConstInt(integer, bits & type_mask(type), false),
                            code_type(c, type, 0));
}

Value constant_vector(const Code *c, Type type, unsigned lanes, const uint64_t *bits) {
    Value elements[WARP_SIZE];
    for (unsigned i = 0; i < lanes; i++)
        elements[i] = i && bits[i] == bits[i - 1] ? elements[i - 1] : constant(c, type, bits[i]);
    return LLVMConstVector(elements, lanes);
}

static LLVMTypeRef element_type(Value model) {
    return lanes_of(model) ? LLVMGetElementType(LLVMTypeOf(model)) : LLVMTypeOf(model);
}

static Value repeat_like(Value model, Value scalar) {
    Value elements[WARP_SIZE];
    const unsigned lanes = lanes_of(model);
    for (unsigned i = 0; i < lanes; i++) elements[i] = scalar;
    return lanes ? LLVMConstVector(elements, lanes) : scalar;
}

Value constant_like(Value model, uint64_t bits) {
    LLVMTypeRef type = element_type(model);
    return repeat_like(model,
                       LLVMConstInt(type, bits & low_bits(LLVMGetIntTypeWidth(type)), false));
}

Value real_like(Value model, double number) {
    return repeat_like(model, LLVMConstReal(element_type(model), number));
}

Value binary(const Code *c, LLVMOpcode op, Value x, Value y) {
    const bool zero_is_neutral = op == LLVMAdd || op == LLVMOr || op == LLVMShl;
    return zero_is_neutral && LLVMIsNull(y) ? x : LLVMBuildBinOp(c->builder, op, x, y, "");
}

Value binary_imm(const Code *c, LLVMOpcode op, Value x, uint64_t y) {
    return op == LLVMMul && y == 1 ? x : binary(c, op, x, constant_like(x, y));
}

Value compare_ints(const Code *c, LLVMIntPredicate predicate, Value x, Value y) {
    return LLVMBuildICmp(c->builder, predicate, x, y, "");
}

Value compare_imm(const Code *c, LLVMIntPredicate predicate, Value x, uint64_t y) {
    return compare_ints(c, predicate, x, constant_like(x, y));
}

bool is_always(Value condition) { return LLVMIsAConstantInt(condition) && !LLVMIsNull(condition); }
bool is_never(Value condition) { return LLVMIsAConstantInt(condition) && LLVMIsNull(condition); }

Value choose(const Code *c, Value condition, Value if_true, Value if_false) {
    if (is_always(condition)) return if_true;
    return LLVMBuildSelect(c->builder, condition, if_true, if_false, "");
}

Value resize(const Code *c, Value x, Type type, bool is_signed) {
    return LLVMBuildIntCast2(c->builder, x, type_like(c, type, x), is_signed, "");
}

Value reinterpret(const Code *c, Value x, Type type) {
    return LLVMBuildBitCast(c->builder, x, type_like(c, type, x), "");
}

Value both(const Code *c, Value x, Value y) {
    if (is_always(x) || is_never(y)) return y;
    return is_always(y) || is_never(x) ? x : binary(c, LLVMAnd, x, y);
}

Value either(const Code *c, Value x, Value y) {
    if (is_never(x) || is_always(y)) return y;
    return is_always(x) ? x : binary(c, LLVMOr, x, y);
}

Value element_at(const Code *c, Type type, Value array, Value index) {
    return LLVMBuildGEP2(c->builder, code_type(c, type, 0), array, &index, 1, "");
}

Value offset_by(const Code *c, Value pointer, Value bytes) {
    return LLVMIsNull(bytes) && !lanes_of(bytes) ? pointer : element_at(c, I8, pointer, bytes);
}

Value offset_imm(const Code *c, Value pointer, int64_t bytes) {
    return offset_by(c, pointer, constant(c, I64, (uint64_t)bytes));
}

Value load(const Code *c, LLVMTypeRef type, Value pointer, unsigned alignment) {
    Value value = LLVMBuildLoad2(c->builder, type, pointer, "");
    LLVMSetAlignment(value, alignment);
    return value;
}

static void set_metadata(const Code *c, Value inst, const char *kind, unsigned count,
                         LLVMMetadataRef *items) {
    LLVMSetMetadata(
        inst, LLVMGetMDKindIDInContext(c->context, kind, (unsigned)strlen(kind)),
        LLVMMetadataAsValue(c->context, LLVMMDNodeInContext2(c->context, items, count)));
}

void mark_invariant(const Code *c, Value load) { set_metadata(c, load, "invariant.load", 0, NULL); }

void mark_streaming(const Code *c, Value store) {
    set_metadata(c, store, "nontemporal", 1, (LLVMMetadataRef[]){LLVMValueAsMetadata(word(c, 1))});
}

Value load_invariant(const Code *c, LLVMTypeRef type, Value pointer) {
    Value value = load(c, type, pointer, 1);
    mark_invariant(c, value);
    return value;
}

Value store(const Code *c, Value value, Value pointer, unsigned alignment) {
    Value inst = LLVMBuildStore(c->builder, value, pointer);
    LLVMSetAlignment(inst, alignment);
    return inst;
}

Value add_constant_data(const Code *c, const char *name, const void *bytes, size_t size) {
    Value data = LLVMConstStringInContext2(c->context, bytes, size, true);
    Value global = LLVMAddGlobal(c->module, LLVMTypeOf(data), name);
    LLVMSetInitializer(global, data);
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    LLVMSetAlignment(global, 8);
    return global;
}

// The entry block holds only slots and a jump.
Value new_slot(const Code *c, LLVMTypeRef type) {
    Label here = LLVMGetInsertBlock(c->builder);
    LLVMPositionBuilderBefore(c->builder,
                              LLVMGetLastInstruction(LLVMGetEntryBasicBlock(c->function)));
    Value slot = LLVMBuildAlloca(c->builder, type, "");
    if (LLVMGetAlignment(slot) > 64) LLVMSetAlignment(slot, 64);
    LLVMPositionBuilderAtEnd(c->builder, here);
    return slot;
}

Value load_slot(const Code *c, Value slot) {
    return load(c, LLVMGetAllocatedType(slot), slot, LLVMGetAlignment(slot));
}

void store_slot(const Code *c, Value value, Value slot) {
    store(c, value, slot, LLVMGetAlignment(slot));
}

Value declare_intrinsic(const Code *c, const char *name, unsigned count, LLVMTypeRef *overloads) {
    return LLVMGetIntrinsicDeclaration(c->module, LLVMLookupIntrinsicID(name, strlen(name)),
                                       overloads, count);
}

Value call(const Code *c, Value function, unsigned count, Value *args) {
    return LLVMBuildCall2(c->builder, LLVMGlobalGetValueType(function), function, args, count, "");
}

Value intrinsic(const Code *c, const char *name, unsigned count, Value *args) {
    LLVMTypeRef type = LLVMTypeOf(args[0]);
    return call(c, declare_intrinsic(c, name, 1, &type), count, args);
}

void add_attribute(const Code *c, Value function, const char *name, const char *text) {
    const unsigned length = (unsigned)strlen(name);
    LLVMAttributeRef attribute =
        text
            ? LLVMCreateStringAttribute(c->context, name, length, text, (unsigned)strlen(text))
            : LLVMCreateEnumAttribute(c->context, LLVMGetEnumAttributeKindForName(name, length), 0);
    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute);
}

Value call_executor(const Code *c, const char *name, Type result, unsigned count, Value *args) {
    Value function = LLVMGetNamedFunction(c->module, name);
    if (!function) {
        LLVMTypeRef types[8];
        for (unsigned i = 0; i < count; i++) types[i] = LLVMTypeOf(args[i]);
        function = LLVMAddFunction(c->module, name,
                                   LLVMFunctionType(code_type(c, result, 0), types, count, false));
        add_attribute(c, function, "nounwind", NULL);
    }
    return call(c, function, count, args);
}

Label new_label(const Code *c) {
    return LLVMAppendBasicBlockInContext(c->context, c->function, "");
}

void place_label(const Code *c, Label label) {
    Label last = LLVMGetLastBasicBlock(c->function);
    if (last != label) LLVMMoveBasicBlockAfter(label, last);
    LLVMPositionBuilderAtEnd(c->builder, label);
}

void jump(const Code *c, Label target) { LLVMBuildBr(c->builder, target); }

void fall_into(const Code *c, Label label) {
    jump(c, label);
    place_label(c, label);
}

void branch(const Code *c, Value condition, Label if_true, Label if_false, Odds odds) {
    Value inst = LLVMBuildCondBr(c->builder, condition, if_true, if_false);
    if (odds == ODDS_EVEN) return;
    LLVMMetadataRef weights[] = {
        LLVMMDStringInContext2(c->context, "branch_weights", strlen("branch_weights")),
        LLVMValueAsMetadata(word(c, odds == ODDS_LIKELY ? 15 : 4000)),
        LLVMValueAsMetadata(word(c, 1))};
    set_metadata(c, inst, "prof", 3, weights);
}

void require(const Code *c, Value condition, Label otherwise, Odds odds) {
    Label holds = new_label(c);
    branch(c, condition, holds, otherwise, odds);
    place_label(c, holds);
}

Label continue_if(const Code *c, Value condition, Odds odds) {
    Label fails = new_label(c);
    require(c, condition, fails, odds);
    return fails;
}

Label continue_unless(const Code *c, Value condition, Odds odds) {
    Label holds = new_label(c), fails = new_label(c);
    branch(c, condition, holds, fails, odds);
    place_label(c, fails);
    return holds;
}

void for_each_lane(const Code *c, Value mask, LaneBody *body, void *context) {
    Label before = LLVMGetInsertBlock(c->builder), top = new_label(c), after = new_label(c);
    fall_into(c, top);
    Value left = LLVMBuildPhi(c->builder, LLVMTypeOf(mask), "");
    Value lane = intrinsic(c, "llvm.cttz", 2, (Value[]){left, constant(c, I1, 1)});
    body(context, resize(c, lane, I64, false));
    Value rest = binary(c, LLVMAnd, left, binary_imm(c, LLVMAdd, left, ALL_LANES));
    LLVMAddIncoming(left, (Value[]){mask, rest}, (Label[]){before, LLVMGetInsertBlock(c->builder)},
                    2);
    branch(c, compare_imm(c, LLVMIntNE, rest, 0), top, after, ODDS_LIKELY);
    place_label(c, after);
}

void for_each_lane_quickly(const Code *c, Value mask, LaneBody *body, void *context) {
    enum { UNROLL = 8 };
    Label after = new_label(c);
    if (c->target->tier == TIER_FULL) {
        Label partial = continue_if(c, compare_imm(c, LLVMIntEQ, mask, ALL_LANES), ODDS_LIKELY);
        Label before = LLVMGetInsertBlock(c->builder), top = new_label(c);
        fall_into(c, top);
        Value first = LLVMBuildPhi(c->builder, code_type(c, I64, 0), "");
        for (unsigned i = 0; i < UNROLL; i++) body(context, binary_imm(c, LLVMAdd, first, i));
        Value next = binary_imm(c, LLVMAdd, first, UNROLL);
        LLVMAddIncoming(first, (Value[]){constant(c, I64, 0), next},
                        (Label[]){before, LLVMGetInsertBlock(c->builder)}, 2);
        branch(c, compare_imm(c, LLVMIntNE, next, WARP_SIZE), top, after, ODDS_EVEN);
        place_label(c, partial);
    }
    for_each_lane(c, mask, body, context);
    fall_into(c, after);
}

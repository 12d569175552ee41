// A thin layer over LLVM's builder, for scalars and vectors of any length. It knows no shapes.
#ifndef ANYWARP_JIT_CODE_H
#define ANYWARP_JIT_CODE_H

#include "jit/ir/ir.h"
#include "jit/llvm/target.h"

typedef LLVMValueRef Value;
typedef LLVMBasicBlockRef Label;

typedef struct Code {
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder;
    const Target *target;
    Value function;
    LLVMTypeRef pointer;
} Code;

// `lanes` is 0 for a scalar.
LLVMTypeRef code_type(const Code *c, Type type, unsigned lanes);
unsigned lanes_of(Value value);
LLVMTypeRef type_like(const Code *c, Type type, Value model); // with as many lanes

Value constant(const Code *c, Type type, uint64_t bits);
Value constant_vector(const Code *c, Type type, unsigned lanes, const uint64_t *bits);
Value constant_like(Value model, uint64_t bits); // of an integer type, in each lane
Value real_like(Value model, double number);
static inline Value word(const Code *c, uint64_t bits) { return constant(c, I32, bits); }

Value binary(const Code *c, LLVMOpcode op, Value x, Value y);
Value binary_imm(const Code *c, LLVMOpcode op, Value x, uint64_t y);
Value compare_ints(const Code *c, LLVMIntPredicate predicate, Value x, Value y);
Value compare_imm(const Code *c, LLVMIntPredicate predicate, Value x, uint64_t y);
Value choose(const Code *c, Value condition, Value if_true, Value if_false);
Value resize(const Code *c, Value x, Type type, bool is_signed);
Value reinterpret(const Code *c, Value x, Type type); // lane by lane
// AND and OR of truth values that fold constants, so that a known answer makes no branch.
Value both(const Code *c, Value x, Value y);
Value either(const Code *c, Value x, Value y);
bool is_always(Value condition);
bool is_never(Value condition);

Value splat(const Code *c, Value scalar, unsigned lanes);
Value lane_of(const Code *c, Value vector, unsigned lane);
Value permute(const Code *c, Value vector, unsigned lanes, const unsigned *sources);
Value slice(const Code *c, Value vector, unsigned first, unsigned lanes);
Value concatenate(const Code *c, unsigned count, const Value *vectors); // a power of two of them
// Eight vectors of four 32-bit elements, to four of eight, and back.
void items_to_elements(const Code *c, const Value *items, Value *elements);
void elements_to_items(const Code *c, const Value *elements, Value *items);
// Lanes [first, first + lanes) of an i32 mask, as a vector of i1.
Value mask_lanes(const Code *c, Value mask, unsigned first, unsigned lanes);
Value blend(const Code *c, Value mask, Value if_set, Value if_clear);
// Compares two whole vectors, for an i32 mask.
Value compare_to_mask(const Code *c, LLVMIntPredicate predicate, Value x, Value y);
Value pieces_to_mask(const Code *c, const Value *pieces);

Value offset_by(const Code *c, Value pointer, Value bytes);
Value offset_imm(const Code *c, Value pointer, int64_t bytes);
Value element_at(const Code *c, Type type, Value array, Value index);
Value load(const Code *c, LLVMTypeRef type, Value pointer, unsigned alignment);
Value load_invariant(const Code *c, LLVMTypeRef type, Value pointer);
Value store(const Code *c, Value value, Value pointer, unsigned alignment);
void mark_invariant(const Code *c, Value load);
void mark_streaming(const Code *c, Value store);
Value add_constant_data(const Code *c, const char *name, const void *bytes, size_t size);
Value new_slot(const Code *c, LLVMTypeRef type); // on the stack
Value load_slot(const Code *c, Value slot);
void store_slot(const Code *c, Value value, Value slot);

// An intrinsic that is overloaded on the type of its first argument.
Value intrinsic(const Code *c, const char *name, unsigned count, Value *args);
Value declare_intrinsic(const Code *c, const char *name, unsigned count, LLVMTypeRef *overloads);
// A masked load, gather or, given `stored`, store.
Value masked_move(const Code *c, LLVMTypeRef type, Value pointer, Value lanes, Value stored);
Value call(const Code *c, Value function, unsigned count, Value *args);
// Calls one of the executor's functions, declared from the arguments.
Value call_executor(const Code *c, const char *name, Type result, unsigned count, Value *args);
void add_attribute(const Code *c, Value function, const char *name, const char *text);

typedef enum Odds { ODDS_EVEN, ODDS_LIKELY, ODDS_ALMOST_SURE } Odds;
Label new_label(const Code *c);
void place_label(const Code *c, Label label);
void jump(const Code *c, Label target);
void fall_into(const Code *c, Label label);
void branch(const Code *c, Value condition, Label if_true, Label if_false, Odds odds);
// Goes on where the condition holds. Returns the label, yet to be placed, for where it does not.
Label continue_if(const Code *c, Value condition, Odds odds);
void require(const Code *c, Value condition, Label otherwise,
             Odds odds); // the same, to a known label
// Goes on where it does not hold, and returns the label for where it does.
Label continue_unless(const Code *c, Value condition, Odds odds);

// Calls `body` for the code of one lane, which then runs for each bit of a mask that is not 0.
typedef void LaneBody(void *context, Value lane);
void for_each_lane(const Code *c, Value mask, LaneBody *body, void *context);
// The same, with an unrolled path for a full mask.
void for_each_lane_quickly(const Code *c, Value mask, LaneBody *body, void *context);

#endif

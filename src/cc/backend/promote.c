// Short-lived variables into registers, in time proportional to their lives.
//
// LLVM's own promotion walks the rest of the function once for each variable, which is quadratic in
// a function of thousands of small scopes. This gives a variable a phi in every block where it is
// live on entry, and leaves the redundant ones for LLVM to remove.
#include <string.h>

#include "base/map.h"
#include "cc/backend/backend.h"

enum { LONGEST_LIFE_IN_BLOCKS = 64 };

typedef struct Place {
    LLVMValueRef variable;
    LLVMBasicBlockRef block;
} Place;

typedef struct Promoter {
    Unit *unit;
    Map numbers;    // of the blocks, in their order
    Map promoted;   // a set of variables
    Map last_write; // by place: a store, or the marker that starts or ends a life
    Map phis;       // by place
    VEC(Place) unfinished;
    Values writes;
} Promoter;

#define KEY(object) (const void *)&(object), sizeof(__typeof__(object))

static bool is_life_marker(LLVMValueRef instruction) {
    size_t length;
    return LLVMIsAIntrinsicInst(instruction) &&
           !strncmp(LLVMGetValueName2(LLVMGetCalledValue(instruction), &length), "llvm.lifetime",
                    13);
}

static bool is_promotable(Promoter *promoter, LLVMValueRef variable) {
    LLVMTypeRef type = LLVMGetAllocatedType(variable);
    uint32_t first = UINT32_MAX, last = 0;
    for (LLVMUseRef use = LLVMGetFirstUse(variable); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        LLVMValueRef value =
            LLVMIsAStoreInst(user) ? LLVMGetOperand(user, 0) : LLVMIsALoadInst(user);
        bool is_plain =
            value && value != variable && LLVMTypeOf(value) == type && !LLVMGetVolatile(user);
        if (!is_plain && !is_life_marker(user)) return false;
        LLVMBasicBlockRef block = LLVMGetInstructionParent(user);
        uint32_t number = *(uint32_t *)map_get(&promoter->numbers, KEY(block));
        if (number < first) first = number;
        if (number > last) last = number;
    }
    return last - first <= LONGEST_LIFE_IN_BLOCKS;
}

// What the variable holds after the writes to it that have been seen in the block.
static LLVMValueRef value_at(Promoter *promoter, Place place) {
    Unit *unit = promoter->unit;
    LLVMTypeRef type = LLVMGetAllocatedType(place.variable);
    LLVMValueRef write = map_get(&promoter->last_write, KEY(place));
    if (write && LLVMIsAStoreInst(write)) return LLVMGetOperand(write, 0);
    if (write || !LLVMGetFirstUse(LLVMBasicBlockAsValue(place.block))) return LLVMGetUndef(type);
    void **phi = map_slot(unit->arena, &promoter->phis, KEY(place));
    if (!*phi) {
        LLVMPositionBuilderBefore(unit->builder, LLVMGetFirstInstruction(place.block));
        *phi = LLVMBuildPhi(unit->builder, type, "");
        vec_push(unit->arena, &promoter->unfinished, place);
    }
    return *phi;
}

static void visit(Promoter *promoter, LLVMValueRef instruction) {
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        Place place = {LLVMGetOperand(instruction, i), LLVMGetInstructionParent(instruction)};
        if (!map_get(&promoter->promoted, KEY(place.variable))) continue;
        if (LLVMIsALoadInst(instruction)) {
            LLVMReplaceAllUsesWith(instruction, value_at(promoter, place));
            LLVMInstructionEraseFromParent(instruction);
        } else {
            *map_slot(promoter->unit->arena, &promoter->last_write, KEY(place)) = instruction;
            vec_push(promoter->unit->arena, &promoter->writes, instruction);
        }
        return;
    }
}

static void finish_phi(Promoter *promoter, Place place) {
    LLVMValueRef phi = map_get(&promoter->phis, KEY(place));
    for (LLVMUseRef edge = LLVMGetFirstUse(LLVMBasicBlockAsValue(place.block)); edge;
         edge = LLVMGetNextUse(edge)) {
        Place before = {place.variable, LLVMGetInstructionParent(LLVMGetUser(edge))};
        LLVMValueRef value = value_at(promoter, before);
        LLVMAddIncoming(phi, &value, &before.block, 1);
    }
}

void promote_short_lived_variables(Unit *unit, LLVMValueRef function) {
    Promoter promoter = {unit};
    uint32_t count = LLVMCountBasicBlocks(function);
    uint32_t *numbers = arena_array(unit->arena, uint32_t, count);
    LLVMBasicBlockRef *blocks = arena_array(unit->arena, LLVMBasicBlockRef, count);
    LLVMGetBasicBlocks(function, blocks);
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = i;
        *map_slot(unit->arena, &promoter.numbers, KEY(blocks[i])) = &numbers[i];
    }
    for (LLVMValueRef at = LLVMGetFirstInstruction(blocks[0]); at; at = LLVMGetNextInstruction(at))
        if (LLVMIsAAllocaInst(at) && is_promotable(&promoter, at))
            *map_slot(unit->arena, &promoter.promoted, KEY(at)) = at;

    for (uint32_t i = 0; i < count; i++) {
        for (LLVMValueRef at = LLVMGetFirstInstruction(blocks[i]), next; at; at = next) {
            next = LLVMGetNextInstruction(at);
            visit(&promoter, at);
        }
    }
    vec_each (place, &promoter.unfinished) finish_phi(&promoter, place);
    vec_each (write, &promoter.writes) LLVMInstructionEraseFromParent(write);
}

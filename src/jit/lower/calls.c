// Calls and returns. What crosses a call is the words of the callee's parameters and results.
#include "jit/function_pointer.h"
#include "jit/lower/parts.h"

// Visits the offset of each word.
#define each_word(at, storage)                                                                     \
    for (uint32_t at = 0; (at) < (storage)->size; (at) += type_bytes(word_type(storage, at)))

// In a parameter a predicate takes a byte.
static Type stored_type(const PtxOperand *operand) {
    return operand->type == PTX_TYPE_PRED ? I8 : integer_type(type_bits(piece_type(operand)));
}

static void store_operand(Lowering *l, Storage *storage, const PtxOperand *operand) {
    Inst *pieces[MAX_PIECES];
    Type type = stored_type(operand);
    read_pieces(l, operand, pieces);
    for (unsigned i = 0; i < piece_count(operand); i++)
        storage_write(l, storage, (int64_t)i * type_bytes(type),
                      u_resize(l->b, type, bits_of(l->b, pieces[i])));
}

static void load_operand(Lowering *l, Storage *storage, const PtxOperand *operand) {
    Inst *pieces[MAX_PIECES];
    Type type = stored_type(operand);
    for (unsigned i = 0; i < piece_count(operand); i++) {
        pieces[i] = storage_read(l, storage, (int64_t)i * type_bytes(type), type);
        if (operand->type == PTX_TYPE_PRED) pieces[i] = i_ne_k(l->b, pieces[i], 0);
    }
    write_pieces(l, operand, pieces);
}

// The registers of a .reg parameter.
static PtxOperand registers_of(Lowering *l, const PtxVariable *formal) {
    uint32_t count = (uint32_t)formal->size / ((ptx_bits(formal->type) + 7) / 8);
    PtxOperand *elements = arena_array(l->arena, PtxOperand, count);
    for (uint32_t i = 0; i < count; i++)
        elements[i] =
            (PtxOperand){PTX_OPERAND_REGISTER, formal->type, .reg = (uint32_t)formal->offset + i};
    return (PtxOperand){PTX_OPERAND_VECTOR, formal->type, .count = count, .elements = elements};
}

void receive_arguments(Lowering *l) {
    unsigned index = 0;
    vec_each (formal, &l->function->parameters) {
        Storage *storage = storage_of(l, formal);
        each_word (at, storage)
            storage_write(l, storage, at, ir_argument(l->b, word_type(storage, at), index++));
        if (formal->space != PTX_SPACE_REG) continue;
        PtxOperand registers = registers_of(l, formal);
        load_operand(l, storage, &registers);
    }
}

void leave_function(Lowering *l) {
    if (l->function->is_kernel) {
        ir_exit(l->b);
        return;
    }
    InstList words = {0};
    vec_each (formal, &l->function->results) {
        Storage *storage = storage_of(l, formal);
        if (formal->space == PTX_SPACE_REG) {
            PtxOperand registers = registers_of(l, formal);
            store_operand(l, storage, &registers);
        }
        each_word (at, storage)
            vec_push(l->arena, &words, storage_read(l, storage, at, word_type(storage, at)));
    }
    ir_return(l->b, words.count, words.at);
}

// A .param variable's own storage, or a fresh one for a register or a constant to pass through.
static Storage *storage_for(Lowering *l, const PtxOperand *actual, const PtxVariable *formal) {
    if (actual->kind == PTX_OPERAND_VARIABLE) return storage_of(l, actual->variable);
    Storage *storage = arena_new(l->arena, Storage);
    *storage = new_storage(l, formal->size, ptx_bits(actual->type) >= 64);
    return storage;
}

static InstList gather_arguments(Lowering *l, const PtxOperand *list, const PtxFunction *callee) {
    InstList words = {0};
    vec_each (formal, &callee->parameters) {
        const PtxOperand *actual = &list->elements[formal_index];
        const Storage *layout = &l->frames[callee->index][formal->index];
        Storage *storage = storage_for(l, actual, formal);
        if (actual->kind != PTX_OPERAND_VARIABLE) store_operand(l, storage, actual);
        each_word (at, layout) {
            Type type = word_type(layout, at);
            vec_push(l->arena, &words,
                     storage->size ? storage_read(l, storage, at, type)
                                   : ir_load(l->b, type, SPACE_PARAM,
                                             ir_const(l->b, I32, actual->variable->offset + at),
                                             INST_INVARIANT));
        }
    }
    return words;
}

// A system call's `outcome` is its one result; a function's holds them as parts.
static void scatter_results(Lowering *l, const PtxOperand *list, const PtxFunction *callee,
                            Inst *outcome) {
    unsigned index = 0;
    vec_each (formal, &callee->results) {
        const PtxOperand *actual = &list->elements[formal_index];
        const Storage *layout = &l->frames[callee->index][formal->index];
        Storage *storage = storage_for(l, actual, formal);
        each_word (at, layout) {
            Type type = word_type(layout, at);
            storage_write(l, storage, at,
                          callee->is_defined ? ir_part(l->b, type, outcome, index++)
                                             : u_resize(l->b, type, outcome));
        }
        if (actual->kind != PTX_OPERAND_VARIABLE) load_operand(l, storage, actual);
    }
}

static Inst *call_system(Lowering *l, const PtxFunction *callee, const InstList *words) {
    static const struct {
        Service service;
        unsigned declared, used; // parameters
    } calls[] = {[PTX_SYSTEM_VPRINTF] = {SERVICE_PRINTF, 2, 2},
                 [PTX_SYSTEM_MALLOC] = {SERVICE_MALLOC, 1, 1},
                 [PTX_SYSTEM_FREE] = {SERVICE_FREE, 1, 1},
                 [PTX_SYSTEM_ASSERTFAIL] = {SERVICE_ASSERT, 5, 4},
                 [PTX_SYSTEM_SET_CONDITIONAL] = {.declared = 2}};
    PtxSystemCall call = ptx_system_call(callee);
    if (!call) lower_fail(l, "`%s` is not defined; link the module that defines it", callee->name);
    if (call == PTX_SYSTEM_DEVICE_RUNTIME)
        lower_fail(l,
                   "`%s` is in NVIDIA's device runtime, which the CPU device lacks; rebuild with "
                   "`anywarp cc -rdc=true`, which has its own",
                   callee->name);
    if (words->count != calls[call].declared || callee->parameters.count != words->count)
        lower_fail(l, "`%s` must be declared with %u scalar parameters", callee->name,
                   calls[call].declared);
    if (call == PTX_SYSTEM_SET_CONDITIONAL) { // the handle is the address of the condition
        Inst *value = u_resize(l->b, I32, words->at[1]);
        ir_store(l->b, SPACE_GLOBAL, words->at[0], INST_VOLATILE, 1, &value);
        return value;
    }
    Inst *arguments[SERVICE_MAX_ARGUMENTS];
    for (unsigned i = 0; i < calls[call].used; i++)
        arguments[i] = u_resize(l->b, I64, words->at[i]);
    Inst *result = ir_service(l->b, calls[call].service, calls[call].used, arguments);
    if (call == PTX_SYSTEM_ASSERTFAIL) {
        ir_fault(l->b, FAULT_TRAP); // never reached: the service ends the launch
        l->b->block = ir_new_block(l->b->function);
    }
    return result;
}

static void call_directly(Lowering *l, const PtxInstruction *in, const PtxFunction *callee) {
    InstList words = gather_arguments(l, &in->operands[2], callee);
    Inst *outcome = callee->is_defined
                        ? ir_call(l->b, l->functions[callee->index], words.count, words.at)
                        : call_system(l, callee, &words);
    scatter_results(l, &in->operands[0], callee, outcome);
}

void lower_call(Lowering *l, const PtxInstruction *in) {
    if (in->operands[1].kind == PTX_OPERAND_FUNCTION) {
        call_directly(l, in, in->operands[1].function);
        return;
    }
    Inst *pointer = lower_read(l, &in->operands[1]);
    Block *done = ir_new_block(l->b->function);
    vec_each (callee, &l->kernel->reach) {
        if (!ptx_call_fits(in, callee)) continue;
        Block *next = branch_unless(l, i_eq_k(l->b, pointer, function_pointer(callee->index)));
        call_directly(l, in, callee);
        ir_jump(l->b, done);
        l->b->block = next;
    }
    ir_fault(l->b, FAULT_BAD_FUNCTION_POINTER);
    l->b->block = done;
}

// Lays out local memory. Interleaved, as on a GPU, one word of an array is one contiguous vector.
// That hides each thread's bytes from plain pointers, so it needs no generic address to be taken.
#include "jit/passes/passes.h"

enum { LEAST_RECURSION_BYTES = 16 << 10 };

typedef struct LocalLayout {
    uint32_t bytes; // for each thread
    unsigned word;  // the bytes of one lane before the next lane's; 0 if each has its own range
} LocalLayout;

bool local_address_escapes(const Program *program) {
    vec_each (function, &program->functions)
        vec_each (block, &function->blocks)
            each_inst (inst, block) {
                if (inst->op == OP_ATOMIC && inst->space == SPACE_LOCAL) return true;
                vec_each (arg, &inst->args)
                    if (arg->op == OP_WINDOW && arg->imm == SPACE_LOCAL) return true;
            }
    return false;
}

// Without recursion no function is on the stack twice, so the sum of the frames is enough.
static uint32_t stack_bytes(const Program *program, const JitVariant *variant) {
    uint64_t bytes = 0;
    bool recurses = false;
    vec_each (function, &program->functions) {
        bytes += function->frame_bytes + (function_index ? FRAME_ALIGNMENT : 0);
        recurses |= function->is_recursive;
    }
    if (recurses)
        bytes += variant->stack_bytes > LEAST_RECURSION_BYTES ? variant->stack_bytes
                                                              : LEAST_RECURSION_BYTES;
    if (bytes > UINT32_MAX / 2 / WARP_SIZE)
        arena_fail(program->arena, ERROR_LAUNCH_OUT_OF_RESOURCES,
                   "the kernel needs %llu bytes of local memory for each thread",
                   (unsigned long long)bytes);
    return (uint32_t)align_up(bytes, FRAME_ALIGNMENT);
}

static Inst *lane_offset(Builder *b, uint32_t stride) {
    return ir_binary_imm(b, OP_MUL, ir_special(b, SPECIAL_LANE), stride);
}

// Where the byte at `offset` of this thread lies.
static Inst *interleaved(Builder *b, Inst *offset, unsigned size, unsigned word) {
    Inst *start = size < word ? ir_binary_imm(b, OP_AND, offset, ~(uint64_t)(word - 1)) : offset;
    Inst *place = ir_binary_imm(b, OP_MUL, start, WARP_SIZE);
    place = ir_binary(b, OP_ADD, place, lane_offset(b, word));
    return size < word ? ir_binary(b, OP_ADD, place, ir_binary_imm(b, OP_AND, offset, word - 1))
                       : place;
}

static Inst *load_element(Builder *b, Type type, Inst *offset, unsigned flags, unsigned word) {
    if (type_bytes(type) <= word)
        return ir_load(b, type, SPACE_LOCAL, interleaved(b, offset, type_bytes(type), word), flags);
    Inst *low = load_element(b, I32, offset, flags, word);
    Inst *high = load_element(b, I32, ir_binary_imm(b, OP_ADD, offset, word), flags, word);
    high = ir_binary_imm(b, OP_SHL, ir_resize(b, I64, high, false), 32);
    return ir_cast(b, OP_BITCAST, type, ir_binary(b, OP_OR, high, ir_resize(b, I64, low, false)));
}

static void store_element(Builder *b, Inst *value, Inst *offset, unsigned flags, unsigned word) {
    if (type_bytes(value->type) <= word) {
        ir_store(b, SPACE_LOCAL, interleaved(b, offset, type_bytes(value->type), word), flags, 1,
                 &value);
        return;
    }
    Inst *bits = ir_cast(b, OP_BITCAST, I64, value);
    store_element(b, ir_resize(b, I32, bits, false), offset, flags, word);
    store_element(b, ir_resize(b, I32, ir_binary_imm(b, OP_LSHR, bits, 32), false),
                  ir_binary_imm(b, OP_ADD, offset, word), flags, word);
}

static void interleave_access(Inst *access, unsigned word) {
    Builder b = ir_builder_before(access);
    const Type type = ir_access_type(access);
    const unsigned flags = access->flags & ~(unsigned)INST_VOLATILE; // no other thread can look
    Inst *elements[MOST_ELEMENTS];
    ir_resolve_args(access);
    for (unsigned i = 0; i < ir_access_count(access); i++) {
        Inst *offset = ir_binary_imm(&b, OP_ADD, ir_arg(access, 0), (uint64_t)i * type_bytes(type));
        if (access->op == OP_LOAD)
            elements[i] = load_element(&b, type, offset, flags, word);
        else
            store_element(&b, ir_arg(access, i + 1), offset, flags, word);
    }
    if (access->op == OP_LOAD)
        ir_replace_load(access, elements);
    else
        ir_remove(access);
}

// An access of another size is split in two, or strided.
static unsigned choose_word(const Program *program) {
    int lead = 0;
    vec_each (function, &program->functions)
        vec_each (block, &function->blocks)
            each_inst (inst, block)
                if (ir_is_access(inst) && inst->space == SPACE_LOCAL)
                    lead += type_bytes(ir_access_type(inst)) == 8 ? 1 : -3;
    return lead > 0 ? 8 : 4;
}

static void rewrite_function(Function *function, LocalLayout layout) {
    InstList accesses = {0};
    vec_each (block, &function->blocks)
        each_inst (inst, block) {
            vec_each (arg, &inst->args)
                if (arg->op == OP_SPECIAL && arg->imm == SPECIAL_LOCAL_BYTES)
                    inst->args.at[arg_index] =
                        ir_leaf(function->program, OP_CONST, I32, layout.bytes);
            if (ir_is_access(inst) && inst->space == SPACE_LOCAL)
                vec_push(ir_arena(function), &accesses, inst);
        }
    vec_each (access, &accesses) {
        if (layout.word) {
            interleave_access(access, layout.word);
            continue;
        }
        Builder b = ir_builder_before(access);
        access->args.at[0] =
            ir_binary(&b, OP_ADD, lane_offset(&b, layout.bytes), ir_arg(access, 0));
    }
    ir_apply_replacements(function);
}

uint32_t lay_out_locals(Program *program, const JitVariant *variant) {
    LocalLayout layout = {stack_bytes(program, variant),
                          local_address_escapes(program) ? 0 : choose_word(program)};
    // Lanes a multiple of 128 bytes apart would share a few cache sets.
    if (!layout.word)
        layout.bytes = (uint32_t)align_up(layout.bytes, WINDOW_ALIGNMENT) | WINDOW_ALIGNMENT;
    vec_each (function, &program->functions) rewrite_function(function, layout);
    return layout.bytes;
}

// Unoptimised PTX keeps every variable in local memory, where each would be a vector of unknown
// shape. If all of a kernel's local accesses have constant offsets, its frame is just variables.
#include "jit/passes/passes.h"

typedef struct Cell {
    uint32_t size; // of the accesses that cover this byte
    bool is_mixed; // they do not all agree
    Var *var;
} Cell;

static bool is_local_access(const Inst *inst) {
    return ir_is_access(inst) && inst->space == SPACE_LOCAL;
}

static bool note_access(Cell *cells, uint32_t frame_bytes, const Inst *access) {
    const uint32_t size = type_bytes(ir_access_type(access)),
                   total = size * ir_access_count(access);
    const Inst *address = ir_arg(access, 0);
    if (access->op == OP_ATOMIC || !ir_is_const(address)) return false;
    if (address->imm % total || address->imm + total > frame_bytes) return false;
    for (uint32_t at = (uint32_t)address->imm; at < address->imm + total; at++) {
        cells[at].is_mixed |= cells[at].size && cells[at].size != size;
        cells[at].size = size;
    }
    return true;
}

static bool can_promote(const Cell *cells, const Inst *access) {
    const Cell *first = &cells[ir_arg(access, 0)->imm];
    for (uint32_t i = 0; i < type_bytes(ir_access_type(access)) * ir_access_count(access); i++)
        if (first[i].is_mixed) return false;
    return true;
}

// An access that must stay in memory keeps all its bytes there.
static bool spread_mixing(Cell *cells, const InstList *accesses) {
    bool changed = false;
    vec_each (access, accesses) {
        if (can_promote(cells, access)) continue;
        Cell *first = &cells[ir_arg(access, 0)->imm];
        for (uint32_t i = 0; i < type_bytes(ir_access_type(access)) * ir_access_count(access);
             i++) {
            changed |= !first[i].is_mixed;
            first[i].is_mixed = true;
        }
    }
    return changed;
}

static void promote(Cell *cells, Inst *access) {
    Builder b = ir_builder_before(access);
    const Type type = ir_access_type(access), bits = integer_type(type_bits(type));
    Inst *elements[MOST_ELEMENTS];
    for (size_t i = 0; i < ir_access_count(access); i++) {
        Cell *cell = &cells[ir_arg(access, 0)->imm + i * type_bytes(type)];
        if (!cell->var) cell->var = ir_new_var(b.function, bits);
        if (access->op == OP_LOAD)
            elements[i] = ir_cast(&b, OP_BITCAST, type, ir_get(&b, cell->var));
        else
            ir_set(&b, cell->var, ir_cast(&b, OP_BITCAST, bits, ir_arg(access, (unsigned)i + 1)));
    }
    if (access->op == OP_LOAD)
        ir_replace_load(access, elements);
    else
        ir_remove(access);
}

bool promote_locals(Program *program) {
    Function *kernel = program->functions.at[0];
    if (!kernel->frame_bytes || local_address_escapes(program)) return false;
    Cell *cells = arena_array(program->arena, Cell, kernel->frame_bytes);
    InstList accesses = {0};
    vec_each (function, &program->functions)
        vec_each (block, &function->blocks)
            each_inst (inst, block) {
                if (!is_local_access(inst)) continue;
                if (function != kernel || !note_access(cells, kernel->frame_bytes, inst))
                    return false;
                vec_push(program->arena, &accesses, inst);
            }
    while (spread_mixing(cells, &accesses)) {
    }
    vec_each (access, &accesses)
        if (can_promote(cells, access)) promote(cells, access);
    if (!kernel->vars.count) return false;
    ir_apply_replacements(kernel);
    build_ssa(kernel);
    return true;
}

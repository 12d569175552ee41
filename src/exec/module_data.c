// A module's variables live in one mapping between two guards: constant memory, then the rest.
#include <string.h>
#include <sys/mman.h>

#include "exec/checker.h"
#include "exec/module_state.h"
#include "jit/function_pointer.h"

enum {
    GUARD_BYTES = 64 << 10, // a whole number of pages on any system
    // All of a GPU's bank can be read, whatever was declared.
    CONSTANT_BANK_BYTES = 64 << 10,
    LEAST_ALIGNMENT = 64, // so that whole-warp accesses do not straddle cache lines needlessly
};

#define LARGEST_DATA_BYTES (UINT64_C(1) << 46)

static bool has_storage(const PtxVariable *variable) {
    return variable->space == PTX_SPACE_GLOBAL || variable->space == PTX_SPACE_CONST;
}

static uint64_t size_of(const PtxVariable *variable) {
    return is_image_reference(variable) ? sizeof(Texture) : variable->size;
}

static char *storage_of(const ExecModule *module, const PtxVariable *variable) {
    uint64_t address = module->addresses[variable->index];
    return variable->space == PTX_SPACE_CONST ? module->constants + address
                                              : (char *)(uintptr_t)address;
}

// Sets each address as an offset from the constants. Returns the size of it all.
static uint64_t lay_out(ExecModule *module, uint64_t *widest_alignment) {
    uint64_t constant_bytes = module->ptx->constant_bytes;
    uint64_t size = align_up(constant_bytes, CONSTANT_BANK_BYTES);
    vec_each (variable, &module->ptx->variables) {
        if (!has_storage(variable)) continue;
        if (size > LARGEST_DATA_BYTES || variable->size > LARGEST_DATA_BYTES)
            arena_fail(&module->arena, ERROR_OUT_OF_MEMORY, "the module's variables are too large");
        uint64_t alignment =
            variable->alignment > LEAST_ALIGNMENT ? variable->alignment : LEAST_ALIGNMENT;
        if (alignment > *widest_alignment) *widest_alignment = alignment;
        if (variable->space == PTX_SPACE_CONST) {
            module->addresses[variable->index] = variable->offset;
        } else {
            module->addresses[variable->index] = align_up(size, alignment);
            size = align_up(size, alignment) + size_of(variable);
            // So that an access that strays from it reaches no other variable.
            if (checker) size += size_of(variable) + GUARD_BYTES;
        }
        if (!size) size = 1; // an empty variable has an address too
    }
    return align_up(size, GUARD_BYTES);
}

static void map_data(ExecModule *module) {
    uint64_t alignment = GUARD_BYTES, size = lay_out(module, &alignment);
    if (!size) return;
    size_t mapping_bytes = GUARD_BYTES + alignment + size + GUARD_BYTES;
    char *mapping = mmap(NULL, mapping_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping != MAP_FAILED) {
        module->mapping = mapping;
        module->mapping_bytes = mapping_bytes;
        module->constants = (char *)align_up((uintptr_t)mapping + GUARD_BYTES, alignment);
    }
    if (mapping == MAP_FAILED || mprotect(module->constants, size, PROT_READ | PROT_WRITE) != 0)
        arena_fail(&module->arena, ERROR_OUT_OF_MEMORY,
                   "no memory for the module's %zu bytes of variables", (size_t)size);
    vec_each (variable, &module->ptx->variables) {
        if (variable->space == PTX_SPACE_GLOBAL)
            module->addresses[variable->index] += (uintptr_t)module->constants;
    }
}

static uint64_t target_of(ExecModule *module, const PtxVariable *holder, PtxRelocation relocation) {
    const PtxVariable *target = relocation.variable;
    if (!target) return function_pointer(relocation.function->index);
    if (!has_storage(target))
        arena_fail(&module->arena, ERROR_INVALID_PTX,
                   "line %u: %s is initialised with the address of %s, which has none until a "
                   "kernel runs",
                   holder->line, holder->name, target->name);
    return relocation.generic ? (uintptr_t)storage_of(module, target)
                              : module->addresses[target->index];
}

static void initialise(ExecModule *module, const PtxVariable *variable) {
    char *storage = storage_of(module, variable);
    if (variable->initial_size) memcpy(storage, variable->initial, variable->initial_size);
    vec_each (relocation, &variable->relocations) {
        uint64_t value = target_of(module, variable, relocation) + (uint64_t)relocation.addend;
        value >>= relocation.shift;
        memcpy(storage + relocation.offset, &value, relocation.size);
    }
}

static ExecVariableKind kind_of(const PtxVariable *variable) {
    if (variable->type == PTX_TYPE_SURFREF) return EXEC_VARIABLE_SURFACE;
    if (is_image_reference(variable)) return EXEC_VARIABLE_TEXTURE;
    if (variable->space == PTX_SPACE_CONST) return EXEC_VARIABLE_CONSTANT;
    return variable->managed ? EXEC_VARIABLE_MANAGED : EXEC_VARIABLE_GLOBAL;
}

void module_create_data(ExecModule *module) {
    Arena *arena = &module->arena;
    uint32_t count = module->ptx->variables.count;
    module->addresses = arena_array(arena, uint64_t, count);
    module->exposed_by_variable = arena_array(arena, ExecVariable *, count);
    map_data(module);
    vec_each (variable, &module->ptx->variables) {
        if (!has_storage(variable)) continue;
        if (!is_image_reference(variable)) initialise(module, variable);
        if (variable->owner) continue;
        ExecVariable *exposed = arena_new(arena, ExecVariable);
        *exposed = (ExecVariable){variable->name, kind_of(variable), storage_of(module, variable),
                                  size_of(variable)};
        module->exposed_by_variable[variable->index] = exposed;
        vec_push(arena, &module->exposed, exposed);
    }
}

// Puts a probe at each access and at each instruction that orders threads.
#include "jit/probes/check.h"

enum { MOST_DERIVED_VALUES = 64 };

typedef struct Probing {
    Function *function;
    const Map *internal_lines;
    bool checks_order;
    const CheckCode *origins; // by id, as is the next
    InstList *users;
} Probing;

// A place where a loaded value has an effect, if `condition` is null or equals `wanted`.
typedef struct Use {
    Inst *before, *condition;
    bool wanted;
} Use;
typedef VEC(Use) Uses;

static void probe(Builder *b, CheckCode code, unsigned count, Inst **args) {
    for (unsigned i = 0; i < count; i++) args[i] = ir_resize(b, I64, args[i], false);
    ir_emit(b, OP_PROBE, VOID, count, args)->imm = code.bits;
}

static Inst *condition_of(Builder *b, Use use) {
    if (!use.condition) return ir_const(b, I1, 1);
    return use.wanted ? use.condition : ir_not(b, use.condition);
}

static Use edge_use(const Block *from, const Block *to) {
    Inst *end = from->last;
    return (Use){end, end->op == OP_BRANCH ? ir_arg(end, 0) : NULL, from->successors[0] == to};
}

// Whether `user` is one. If not, it only derives another value.
static bool add_uses(Arena *arena, Uses *uses, const Inst *value, Inst *user) {
    if (user->op == OP_PHI) {
        vec_each (source, &user->block->predecessors)
            if (ir_arg(user, source_index) == value)
                vec_push(arena, uses, edge_use(source, user->block));
    } else if (user->op == OP_SELECT && ir_arg(user, 0) != value) {
        vec_push(arena, uses, (Use){user, ir_arg(user, 0), ir_arg(user, 1) == value});
    } else if (user->type == I1 && (user->op == OP_AND || user->op == OP_OR)) {
        vec_push(arena, uses,
                 (Use){user, ir_arg(user, ir_arg(user, 0) == value), user->op == OP_AND});
    } else if (user->op == OP_PART || op_is(user->op, TRAIT_PURE)) {
        return false;
    } else {
        vec_push(arena, uses, (Use){user});
    }
    return true;
}

// Whether the address is a constant distance from the start of a variable. Adds that to `offset`.
static bool is_fixed(const Inst *address, uint64_t *offset) {
    if (is_origin_mark(address) || address->op == OP_VARIABLE) return true;
    if (address->op == OP_ZEXT || address->op == OP_TRUNC)
        return is_fixed(ir_arg(address, 0), offset);
    if (address->op != OP_ADD && address->op != OP_SUB) return false;
    const Inst *left = ir_arg(address, 0), *right = ir_arg(address, 1);
    if (right->op == OP_WINDOW) return is_fixed(left, offset);
    if (address->op == OP_SUB) return false;
    if (left->op == OP_WINDOW) return is_fixed(right, offset);
    if (!ir_is_const(right)) return false;
    *offset += (uint64_t)sign_extend(right->imm, right->type);
    return is_fixed(left, offset);
}

static bool is_surely_valid(const Inst *address, CheckCode code) {
    const uint64_t bytes = 1U << (code.element_log + code.count_log);
    uint64_t offset = 0;
    return code.origin_space && is_fixed(address, &offset) && offset < code.origin_size &&
           offset + bytes <= code.origin_size && (code.origin_start + offset) % bytes == 0;
}

// The uses of a load whose value may go unused. Empty for any other load.
static Uses doubtful_uses(const Probing *p, Inst *load) {
    Arena *arena = ir_arena(p->function);
    Uses uses = {0};
    InstList derived = {0};
    // An optimiser hoists only loads that cannot fault.
    if (is_fixed(ir_arg(load, 0), &(uint64_t){0})) vec_push(arena, &derived, load);
    vec_each (value, &derived) {
        if (derived.count > MOST_DERIVED_VALUES) return (Uses){0};
        vec_each (user, &p->users[value->id])
            if (!add_uses(arena, &uses, value, user)) vec_push(arena, &derived, user);
    }
    vec_each (use, &uses)
        if (!use.condition && use.before->block == load->block) return (Uses){0};
    return uses;
}

static bool is_only_stored(const Probing *p, const Inst *value) {
    vec_each (user, &p->users[value->id]) {
        const bool passes_on = user->op == OP_PART || user->op == OP_BITCAST;
        if (passes_on ? !is_only_stored(p, user) : user->op != OP_STORE || ir_arg(user, 0) == value)
            return false;
    }
    return true;
}

// The usual compare-and-swap loop starts from a plain load, whose value it does not trust.
static bool is_first_guess(const Probing *p, const Inst *value, unsigned depth) {
    vec_each (user, &p->users[value->id]) {
        if (user->op == OP_ATOMIC && user->imm == ATOMIC_CAS && ir_arg(user, 2) == value)
            return true;
        const bool passes_on = user->op == OP_PHI || user->op == OP_BITCAST;
        if (passes_on && depth && is_first_guess(p, user, depth - 1)) return true;
    }
    return false;
}

static unsigned used_elements(const Probing *p, const Inst *access) {
    if (ir_access_count(access) == 1) return p->users[access->id].count != 0;
    unsigned used = 0;
    vec_each (part, &p->users[access->id]) used |= 1U << part->imm;
    return used;
}

static void probe_load(const Probing *p, Builder *b, Inst *load, CheckCode code) {
    code.is_copied = is_only_stored(p, load);
    code.is_strong |= is_first_guess(p, load, 3);
    const bool is_private = code.origin_space > SPACE_SHARED;
    const Uses uses =
        p->checks_order && !code.is_strong && !is_private ? doubtful_uses(p, load) : (Uses){0};
    code.event = uses.count ? CHECK_EARLY_READ : CHECK_READ;
    probe(b, code, 1, (Inst *[]){ir_arg(load, 0)});
    code.event = CHECK_USE;
    vec_each (use, &uses) {
        Builder at = ir_builder_before(use.before);
        probe(&at, code, 3,
              (Inst *[]){ir_arg(load, 0), ir_const(b, I64, load->line), condition_of(&at, use)});
    }
}

static void probe_store(const Probing *p, Builder *b, const Inst *store, CheckCode code) {
    Inst *args[PROBE_MAX_ARGUMENTS] = {ir_arg(store, 0)};
    unsigned count = 1;
    const unsigned bits = type_bits(ir_access_type(store));
    const bool needs_values = p->checks_order && store->space != SPACE_LOCAL;
    for (unsigned i = 0; needs_values && i < ir_access_count(store); i++) {
        Inst *element = ir_cast(b, OP_BITCAST, integer_type(bits), ir_arg(store, i + 1));
        element = ir_binary_imm(b, OP_SHL, ir_resize(b, I64, element, false), i * bits % 64);
        if (i * bits % 64)
            args[count - 1] = ir_binary(b, OP_OR, args[count - 1], element);
        else
            args[count++] = element;
    }
    code.event = CHECK_WRITE;
    probe(b, code, count, args);
}

static void probe_access(const Probing *p, Inst *access) {
    if (access->space == SPACE_PARAM) return;
    if (map_get(p->internal_lines, &access->line, sizeof access->line)) return;
    Builder b = ir_builder_before(access);
    Inst *address = ir_arg(access, 0);
    CheckCode code = p->origins[address->id];
    if (access->space != SPACE_GENERIC && access->space != code.origin_space) code.bits = 0;
    // The frame may yet be turned into values, and its size be lost.
    if (access->space == SPACE_LOCAL && !code.origin_space)
        code.origin_size = p->function->frame_bytes;
    code.space = access->space;
    code.element_log = (unsigned)__builtin_ctz(type_bytes(ir_access_type(access)));
    code.count_log = (unsigned)__builtin_ctz(ir_access_count(access));
    const bool has_shadow = p->checks_order && code.origin_space == SPACE_SHARED;
    if (!has_shadow && is_surely_valid(address, code)) return;
    code.is_strong = access->op == OP_ATOMIC || access->flags & INST_VOLATILE;
    code.used = used_elements(p, access);
    code.overwrites = access->op == OP_ATOMIC && access->imm == ATOMIC_EXCHANGE && !code.used;
    code.event = CHECK_UPDATE;
    if (access->op == OP_LOAD)
        probe_load(p, &b, access, code);
    else if (access->op == OP_STORE)
        probe_store(p, &b, access, code);
    else
        probe(&b, code, 1, &address);
}

static void probe_order(Inst *inst) {
    Builder b = ir_builder_before(inst), after = b;
    after.before = inst->next;
    if (inst->op == OP_FENCE) {
        probe(&b, (CheckCode){.event = CHECK_FENCE, .space = inst->space}, 0, NULL);
    } else if (inst->op == OP_BARRIER) {
        Inst *args[] = {ir_arg(inst, 0), ir_arg(inst, 1)};
        probe(&b, (CheckCode){.event = CHECK_ARRIVAL}, 2, args);
        if (inst->imm != BARRIER_ARRIVE)
            probe(&after, (CheckCode){.event = CHECK_DEPARTURE}, 2, args);
    } else if (op_is(inst->op, TRAIT_COLLECTIVE)) {
        Inst *members =
            inst->flags & INST_LOCKSTEP ? ir_active_mask(&b) : ir_arg(inst, inst->args.count - 1);
        probe(&b, (CheckCode){.event = CHECK_COLLECTIVE}, 1, &members);
        probe(&after, (CheckCode){.event = CHECK_WARP_SYNCED}, 1, &members);
    }
}

// What is left of a wait for a flag that is not volatile: a loop in which nothing changes.
static void probe_if_endless(Block *block) {
    if (block->successors[0] != block && block->successors[1] != block) return;
    each_inst (inst, block)
        if (!op_is(inst->op, TRAIT_PURE | TRAIT_ENDS)) return;
    if (block->successor_count == 1 && block->successors[0] != block) return;
    Builder b = ir_builder_before(block->last);
    probe(&b, (CheckCode){.event = CHECK_ENDLESS}, 1,
          (Inst *[]){condition_of(&b, edge_use(block, block))});
}

static void probe_function(Function *function, const Map *internal_lines) {
    Arena *arena = ir_arena(function);
    const Probing p = {function, internal_lines, function->program->variant->probes & PROBES_ORDER,
                       trace_variables(function),
                       arena_array(arena, InstList, function->program->inst_count)};
    InstList originals = {0};
    vec_each (block, &function->blocks)
        each_inst (inst, block) {
            vec_push(arena, &originals, inst);
            vec_each (arg, &inst->args) vec_push(arena, &p.users[arg->id], inst);
        }
    if (p.checks_order)
        vec_each (block, &function->blocks)
            if (block->successor_count) probe_if_endless(block);
    vec_each (inst, &originals)
        if (ir_is_access(inst))
            probe_access(&p, inst);
        else if (p.checks_order)
            probe_order(inst);
    vec_each (inst, &originals)
        if (is_origin_mark(inst)) ir_replace(inst, ir_arg(inst, 0));
    ir_apply_replacements(function);
}

void insert_check_probes(Program *program, const PtxFunction *kernel) {
    if (!(program->variant->probes & PROBES_BOUNDS)) return;
    // Textures and calls are lowered to accesses that are the engine's own.
    Map internal_lines = {0};
    vec_each (function, &kernel->reach)
        for (uint32_t i = 0; i < function->instructions.count; i++) {
            PtxInstruction *in = &function->instructions.at[i];
            if (in->opcode == PTX_OP_CALL || ptx_opcodes[in->opcode].family == PTX_FAMILY_TEXTURE)
                *map_slot(program->arena, &internal_lines, &in->line, sizeof in->line) = in;
        }
    vec_each (function, &program->functions) probe_function(function, &internal_lines);
}

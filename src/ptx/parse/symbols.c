// Names and their scopes.
#include "ptx/parse/parser.h"

static bool is_range(const Symbol *symbol) {
    return symbol->kind == SYMBOL_REGISTERS && symbol->registers.is_range;
}

static Symbol *declare_in(Parser *p, Map *map, Text name, SymbolKind kind) {
    Symbol *symbol = arena_new(p->arena, Symbol);
    *symbol = (Symbol){.kind = kind, .depth = p->scopes.count, .name = keep_text(p, name)};
    void **slot = map_slot(p->arena, map, name.at, name.size);
    symbol->shadowed = *slot;
    if (symbol->shadowed && symbol->shadowed->depth == symbol->depth)
        fail(p, "`%.*s` is already declared in this scope", TEXT_ARGS(name));
    *slot = symbol;
    if (symbol->depth) vec_push(p->arena, &p->declared, symbol);
    return symbol;
}

Symbol *declare_symbol(Parser *p, Text name, SymbolKind kind) {
    return declare_in(p, p->scopes.count ? &p->names : &p->module->symbols, name, kind);
}

Symbol *declare_registers(Parser *p, Text name, RegisterSet registers) {
    p->declared_registers += registers.count * registers.vector;
    if (p->declared_registers > MAX_REGISTERS)
        fail(p, "a function may declare at most %d registers", MAX_REGISTERS);
    Symbol *symbol =
        declare_in(p, registers.is_range ? &p->ranges : &p->names, name, SYMBOL_REGISTERS);
    symbol->registers = registers;
    p->has_numbered_range |= registers.is_range && is_digit(name.at[name.size - 1]);
    memset((void *)p->recent_ranges, 0, sizeof p->recent_ranges);
    return symbol;
}

static Symbol **recent_range(Parser *p, const char *prefix, size_t size) {
    return &p->recent_ranges[((unsigned char)prefix[size - 1] +
                              7 * (unsigned char)prefix[size / 2] + size) %
                             COUNT_OF(p->recent_ranges)];
}

// Most operands come from a handful of ranges, which are kept at hand.
static Symbol *find_range(Parser *p, Text prefix) {
    Symbol **recent = recent_range(p, prefix.at, prefix.size);
    if (*recent && text_is(prefix, (*recent)->name)) return *recent;
    Symbol *range = map_get(&p->ranges, prefix.at, prefix.size);
    if (range) *recent = range;
    return range;
}

// %r12 may be number 12 of %r<20>, or number 2 of %r1<5>.
static Symbol *find_in_ranges(Parser *p, Text name, uint32_t *number) {
    Symbol *best = NULL;
    uint32_t value = 0;
    for (uint32_t size = name.size - 1, scale = 1; size && scale <= MAX_REGISTERS; size--) {
        unsigned digit = (unsigned)(name.at[size] - '0');
        if (digit > 9) break;
        value += digit * scale;
        scale *= 10;
        if ((!digit && scale > 10) || (is_digit(name.at[size - 1]) && !p->has_numbered_range))
            continue;
        Symbol *range = find_range(p, (Text){name.at, size});
        while (range && value >= range->registers.count) range = range->shadowed;
        if (!range || (best && best->depth > range->depth)) continue;
        best = range;
        *number = value;
    }
    return best;
}

Symbol *find_symbol(Parser *p, Text name, uint32_t *number) {
    *number = 0;
    Symbol *range = find_in_ranges(p, name, number);
    if (range && range->depth == p->scopes.count) return range;
    Symbol *plain = map_get(&p->names, name.at, name.size);
    if (range && (!plain || plain->depth < range->depth)) return range;
    *number = 0;
    return plain ? plain : map_get(&p->module->symbols, name.at, name.size);
}

void record_use(Parser *p, Symbol *symbol, Text name) {
    if (p->outline && !symbol->depth && symbol->kind != SYMBOL_REGISTERS)
        vec_push(p->arena, &p->outline->marks,
                 (Mark){MARK_SYMBOL, name.at, name.at + name.size, symbol->name});
    if (symbol->kind != SYMBOL_VARIABLE || !p->function || symbol->last_user == p->function) return;
    symbol->last_user = p->function;
    PtxVariable *variable = symbol->variable;
    bool in_frame = variable->owner &&
                    (variable->space == PTX_SPACE_LOCAL || variable->space == PTX_SPACE_PARAM);
    if (!in_frame) vec_push(p->arena, &p->function->uses, variable);
}

Symbol *use_symbol(Parser *p, Text name, uint32_t *number) {
    Symbol *symbol = find_symbol(p, name, number);
    if (!symbol) fail(p, "`%.*s` is not declared", TEXT_ARGS(name));
    record_use(p, symbol, name);
    return symbol;
}

uint32_t register_index(Parser *p, Symbol *symbol, uint32_t number) {
    RegisterSet *set = &symbol->registers;
    if (symbol->last_user != p->function) {
        // ISA 1.x declares registers at module scope, and then seldom uses them.
        if (!symbol->depth && !p->function->is_kernel)
            fail(p, "`%s` is a register at module scope, which only kernels may use", symbol->name);
        symbol->last_user = p->function;
        set->indices = arena_array(p->arena, uint32_t, set->count);
    }
    if (!set->indices[number]) {
        set->indices[number] = p->registers.count + 1;
        for (unsigned i = 0; i < set->vector; i++)
            vec_push(p->arena, &p->registers,
                     (PtxRegister){symbol->name, set->is_range ? (int32_t)number : -1, set->type});
    }
    return set->indices[number] - 1;
}

void use_label(Parser *p, PtxOperand *operand, Text name) {
    vec_push(p->arena, &p->jumps, (Jump){operand, name, p->lexer->line});
}

void open_scope(Parser *p) {
    if (p->scopes.count == MAX_NESTING) fail(p, "scopes nest more than %d deep", MAX_NESTING);
    vec_push(p->arena, &p->scopes, (Scope){p->declared.count, p->jumps.count});
}

static void resolve_jumps(Parser *p, uint32_t first) {
    uint32_t kept = first;
    for (uint32_t i = first; i < p->jumps.count; i++) {
        Jump jump = p->jumps.at[i];
        bool wants_list = jump.operand->kind == PTX_OPERAND_LIST;
        const Symbol *symbol = map_get(&p->names, jump.name.at, jump.name.size);
        if (symbol && symbol->depth == p->scopes.count &&
            symbol->kind == (wants_list ? SYMBOL_BRANCH_TARGETS : SYMBOL_LABEL))
            *jump.operand = symbol->operand;
        else if (p->scopes.count > 1)
            p->jumps.at[kept++] = jump;
        else
            fail_at(p->lexer, jump.line, "there is no %s `%.*s` in scope",
                    wants_list ? ".branchtargets list" : "label", TEXT_ARGS(jump.name));
    }
    p->jumps.count = kept;
}

void close_scope(Parser *p) {
    Scope scope = p->scopes.at[p->scopes.count - 1];
    resolve_jumps(p, scope.first_jump);
    while (p->declared.count > scope.first_symbol) {
        Symbol *symbol = p->declared.at[--p->declared.count];
        Map *map = is_range(symbol) ? &p->ranges : &p->names;
        *map_slot(p->arena, map, symbol->name, strlen(symbol->name)) = symbol->shadowed;
    }
    memset((void *)p->recent_ranges, 0, sizeof p->recent_ranges);
    p->scopes.count--;
}

static const Symbol *find_at_module_scope(const PtxModule *module, const char *name,
                                          SymbolKind kind) {
    const Symbol *symbol = map_get(&module->symbols, name, strlen(name));
    return symbol && symbol->kind == kind ? symbol : NULL;
}

PtxFunction *ptx_find_function(const PtxModule *module, const char *name) {
    const Symbol *symbol = find_at_module_scope(module, name, SYMBOL_FUNCTION);
    return symbol ? symbol->function : NULL;
}

PtxVariable *ptx_find_variable(const PtxModule *module, const char *name) {
    const Symbol *symbol = find_at_module_scope(module, name, SYMBOL_VARIABLE);
    return symbol ? symbol->variable : NULL;
}

// Kernels and functions: their signatures, directives and bodies.
#include "ptx/parse/parser.h"

// ["(" [parameter, ...] ")"]. Returns whether there is a list.
static bool parse_parameters(Parser *p, PtxVariables *list) {
    if (!accept(p->lexer, '(')) return false;
    if (accept(p->lexer, ')')) return true;
    do {
        PtxVariable *parameter = parse_parameter(p);
        if (p->function->is_kernel)
            add_kernel_parameter(p, parameter);
        else
            vec_push(p->arena, list, parameter);
    } while (accept(p->lexer, ','));
    expect(p->lexer, ')');
    return true;
}

static void parse_extents(Parser *p, uint32_t extents[3]) {
    extents[0] = extents[1] = extents[2] = 1;
    for (int axis = 0; axis < 3 && (!axis || accept(p->lexer, ',')); axis++)
        if (!(extents[axis] = parse_plain_integer(p, "an extent")))
            fail(p, "an extent cannot be 0");
}

static void parse_tuning(Parser *p) {
    Lexer *lexer = p->lexer;
    PtxFunction *f = p->function;
    for (;;) {
        if (accept_word(lexer, "maxntid"))
            parse_extents(p, f->max_threads);
        else if (accept_word(lexer, "reqntid"))
            parse_extents(p, f->required_threads);
        else if (accept_word(lexer, "reqnctapercluster"))
            parse_extents(p, f->required_cluster);
        else if (accept_word(lexer, "minnctapersm") || accept_word(lexer, "maxnctapersm"))
            f->min_blocks_per_sm = parse_plain_integer(p, "a number of blocks");
        else if (accept_word(lexer, "maxnreg"))
            f->max_registers = parse_plain_integer(p, "a number of registers");
        else if (accept_word(lexer, "maxclusterrank"))
            f->max_cluster_rank = parse_plain_integer(p, "a number of blocks");
        else if (accept_word(lexer, "abi_preserve") || accept_word(lexer, "abi_preserve_control"))
            parse_plain_integer(p, "a number of registers");
        else if (accept_word(lexer, "explicitcluster") || accept_word(lexer, "blocksareclusters"))
            f->explicit_cluster = true;
        else if (accept_word(lexer, "noreturn"))
            f->no_return = true;
        else if (!f->is_kernel || !at_word(lexer, "pragma") || !parse_annotation(p))
            return;
    }
}

// [results] "_" [parameters] tuning
static PtxFunction *parse_prototype(Parser *p, Text name) {
    PtxFunction *caller = p->function, *prototype = arena_new(p->arena, PtxFunction);
    prototype->name = keep_text(p, name);
    p->function = prototype;
    open_scope(p);
    parse_parameters(p, &prototype->results);
    expect(p->lexer, '_');
    parse_parameters(p, &prototype->parameters);
    parse_tuning(p);
    close_scope(p);
    p->function = caller;
    return prototype;
}

static PtxFunction *parse_function_name(Parser *p) {
    Text name = expect_name(p->lexer, "a function");
    uint32_t number;
    const Symbol *symbol = use_symbol(p, name, &number);
    if (symbol->kind != SYMBOL_FUNCTION || symbol->function->is_kernel)
        fail(p, "`%.*s` is not a device function", TEXT_ARGS(name));
    return symbol->function;
}

static PtxFunction *parse_call_targets(Parser *p) {
    PtxFunction *target;
    do {
        target = parse_function_name(p);
        target->address_taken = true;
    } while (accept(p->lexer, ','));
    return target;
}

// (label | prefix "<" count ">"), ...
static PtxOperand parse_branch_targets(Parser *p) {
    enum { MAX_TARGETS = 1 << 16 };
    VEC(Text) names = {0};
    do {
        Text name = expect_name(p->lexer, "a label");
        if (!accept(p->lexer, '<')) {
            vec_push(p->arena, &names, name);
            continue;
        }
        uint32_t count = parse_plain_integer(p, "a count");
        if (count > MAX_TARGETS || names.count > MAX_TARGETS)
            fail(p, "a list may have at most %d branch targets", MAX_TARGETS);
        for (uint32_t i = 0; i < count; i++) {
            const char *label = arena_format(p->arena, "%.*s%u", (int)name.size, name.at, i);
            vec_push(p->arena, &names, (Text){label, (uint32_t)strlen(label)});
        }
        expect(p->lexer, '>');
    } while (accept(p->lexer, ','));
    PtxOperand list = {PTX_OPERAND_LIST, .count = names.count,
                       .elements = arena_array(p->arena, PtxOperand, names.count)};
    for (uint32_t i = 0; i < names.count; i++) use_label(p, &list.elements[i], names.at[i]);
    return list;
}

// After `name:`
static void parse_labelled(Parser *p, Text name) {
    Lexer *lexer = p->lexer;
    Symbol *symbol = declare_symbol(p, name, SYMBOL_LABEL);
    expect(lexer, ':');
    if (accept_word(lexer, "callprototype")) {
        symbol->function = parse_prototype(p, name);
        symbol->kind = SYMBOL_CALL_TARGETS;
    } else if (accept_word(lexer, "calltargets")) {
        symbol->function = parse_call_targets(p);
        symbol->kind = SYMBOL_CALL_TARGETS;
    } else if (accept_word(lexer, "branchtargets")) {
        symbol->operand = parse_branch_targets(p);
        symbol->kind = SYMBOL_BRANCH_TARGETS;
    } else {
        symbol->operand = (PtxOperand){PTX_OPERAND_LABEL, .target = p->instructions.count};
        vec_push(p->arena, &p->function->labels, (PtxLabel){symbol->name, p->instructions.count});
        return;
    }
    expect(lexer, ';');
}

static bool at_label(const Lexer *lexer) {
    if (*lexer->next == '.') return false;
    Lexer ahead = *lexer;
    lexer_advance(&ahead);
    return ahead.kind == ':';
}

// Runs from the body's `{` past its `}`. The parameters' scope is the outermost one.
static void parse_body(Parser *p) {
    Lexer *lexer = p->lexer;
    expect(lexer, '{');
    while (p->scopes.count) {
        if (lexer->kind == TOKEN_NAME && at_label(lexer)) {
            parse_labelled(p, expect_name(lexer, "a label"));
        } else if (lexer->kind == TOKEN_NAME) {
            parse_instruction(p, NULL);
        } else if (accept(lexer, '@')) {
            parse_instruction(p, parse_predicate(p));
        } else if (accept(lexer, '{')) {
            open_scope(p);
        } else if (accept(lexer, '}')) {
            close_scope(p);
        } else if (at_state_space(p)) {
            parse_variables(p, PTX_LINKAGE_INTERNAL);
        } else if (accept_word(lexer, "extern") && at_word(lexer, "shared")) {
            parse_variables(p, PTX_LINKAGE_EXTERN);
        } else if (!parse_annotation(p) && !accept(lexer, ';')) {
            fail_expected(lexer, "an instruction, a declaration or `}`");
        }
    }
    PtxFunction *f = p->function;
    f->instructions.count = f->instructions.capacity = p->instructions.count;
    f->instructions.at =
        keep_array(p, p->instructions.at, p->instructions.count, sizeof(PtxInstruction));
    f->registers.count = f->registers.capacity = p->registers.count;
    f->registers.at = keep_array(p, p->registers.at, p->registers.count, sizeof(PtxRegister));
}

static bool same_sizes(const PtxVariables *first, const PtxVariables *second) {
    if (first->count != second->count) return false;
    for (uint32_t i = 0; i < first->count; i++)
        if (first->at[i]->size != second->at[i]->size) return false;
    return true;
}

bool ptx_same_signature(const PtxFunction *first, const PtxFunction *second) {
    return first->is_kernel == second->is_kernel && same_sizes(&first->results, &second->results) &&
           same_sizes(&first->parameters, &second->parameters);
}

// Moves what has been read into the function's lasting place, which earlier calls may point to.
static void settle_function(Parser *p, PtxFunction *lasting, bool has_body) {
    const PtxFunction *read = p->function;
    if (lasting == read) return;
    if (!ptx_same_signature(lasting, read))
        fail_at(p->lexer, read->line, "`%s` differs from its declaration on line %u", read->name,
                lasting->line);
    if (!has_body) return;
    if (lasting->is_defined)
        fail_at(p->lexer, read->line, "`%s` is already defined on line %u", read->name,
                lasting->line);
    PtxFunction before = *lasting;
    *lasting = *read;
    lasting->index = before.index;
    lasting->address_taken = before.address_taken;
    vec_each (parameter, &lasting->frame) parameter->owner = lasting;
    vec_each (symbol, &p->declared)
        if (symbol->last_user) symbol->last_user = lasting;
    p->function = lasting;
}

static PtxFunction *declare_function(Parser *p, Text name) {
    PtxFunction *f = p->function;
    // Its results are declared already, but its name belongs to module scope.
    uint32_t depth = p->scopes.count;
    p->scopes.count = 0;
    Symbol *symbol = map_get(&p->module->symbols, name.at, name.size);
    if (!symbol || symbol->kind != SYMBOL_FUNCTION) {
        symbol = declare_symbol(p, name, SYMBOL_FUNCTION);
        symbol->function = f;
        f->index = p->module->functions.count;
        vec_push(p->arena, &p->module->functions, f);
    }
    p->scopes.count = depth;
    f->name = symbol->name;
    record_use(p, symbol, name);
    return symbol->function;
}

// (".entry" | ".func" [attributes] [results]) name [parameters] tuning (body | ";")
void parse_function(Parser *p, PtxLinkage linkage) {
    Lexer *lexer = p->lexer;
    Item item = {.start = lexer->start};
    PtxFunction *f = p->function = arena_new(p->arena, PtxFunction);
    *f = (PtxFunction){
        .linkage = linkage, .is_kernel = at_word(lexer, "entry"), .line = lexer->line};
    p->instructions.count = p->registers.count = p->declared_registers = 0;
    lexer_advance(lexer);
    open_scope(p);
    parse_attributes(p);
    if (!f->is_kernel) parse_parameters(p, &f->results);
    item.function = declare_function(p, expect_name(lexer, "a function's name"));
    bool has_list = parse_parameters(p, &f->parameters);
    p->has_old_parameters = f->is_kernel && !has_list && p->module->version < 20;
    item.head_end = lexer->previous_end;
    parse_tuning(p);
    if (!f->is_kernel) item.head_end = lexer->previous_end;
    while (at_word(lexer, "loc")) parse_annotation(p);

    item.is_definition = lexer->kind == '{';
    settle_function(p, item.function, item.is_definition);
    if (item.is_definition) {
        if (linkage == PTX_LINKAGE_EXTERN) fail(p, "an .extern function cannot have a body");
        p->function->is_defined = true;
        parse_body(p);
    } else {
        // ISA 1.x ends a declaration without a semicolon.
        if (!accept(lexer, ';') && lexer->kind != TOKEN_WORD) fail_expected(lexer, "`{` or `;`");
        close_scope(p);
    }
    item.end = lexer->previous_end;
    if (p->outline) vec_push(p->arena, &p->outline->items, item);
    p->function = NULL;
    p->location = NULL;
}

// ".alias" name "," name ";"
void parse_alias(Parser *p) {
    Item item = {.start = p->lexer->start, .is_definition = true};
    Alias alias = {.line = p->lexer->line};
    lexer_advance(p->lexer);
    item.function = alias.name = parse_function_name(p);
    expect(p->lexer, ',');
    alias.target = parse_function_name(p);
    expect(p->lexer, ';');
    vec_push(p->arena, &p->aliases, alias);
    item.end = p->lexer->previous_end;
    if (p->outline) vec_push(p->arena, &p->outline->items, item);
}

// An alias becomes a second function that shares the first one's body.
void resolve_aliases(Parser *p) {
    vec_each (alias, &p->aliases) {
        PtxFunction own = *alias.name;
        if (own.is_defined || !alias.target->is_defined || !ptx_same_signature(&own, alias.target))
            fail_at(p->lexer, alias.line,
                    "`%s` must have no body, and `%s` must have one and the same parameters",
                    own.name, alias.target->name);
        *alias.name = *alias.target;
        alias.name->name = own.name;
        alias.name->linkage = own.linkage == PTX_LINKAGE_EXTERN ? PTX_LINKAGE_VISIBLE : own.linkage;
        alias.name->index = own.index;
        alias.name->address_taken = own.address_taken;
    }
}

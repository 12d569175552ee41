// Declarations of registers, variables and parameters.
#include "ptx/parse/parser.h"

#define MAX_VARIABLE_BYTES (UINT64_C(1) << 40)
enum { MAX_ALIGNMENT = 1 << 23, MAX_PARAMETER_BYTES = 32764 };

// What the names of one declaration share.
typedef struct Specifier {
    PtxSpace space;
    PtxType type;
    uint8_t vector;
    bool managed;
    uint32_t alignment;
} Specifier;

bool at_state_space(const Parser *p) {
    return p->lexer->kind == TOKEN_WORD && (find_space(p->lexer->text) || at_word(p->lexer, "tex"));
}

// ".attribute" "(" (".managed" | ".unified" "(" id "," id ")"), ... ")"
bool parse_attributes(Parser *p) {
    Lexer *lexer = p->lexer;
    bool managed = false;
    if (!accept_word(lexer, "attribute")) return false;
    expect(lexer, '(');
    do {
        if (accept_word(lexer, "managed")) {
            managed = true;
            continue;
        }
        if (!accept_word(lexer, "unified")) fail_expected(lexer, ".managed or .unified");
        expect(lexer, '(');
        do parse_expression(p);
        while (accept(lexer, ','));
        expect(lexer, ')');
    } while (accept(lexer, ','));
    expect(lexer, ')');
    return managed;
}

static uint32_t parse_alignment(Parser *p) {
    uint32_t alignment = parse_plain_integer(p, "an alignment");
    if (!alignment || alignment & (alignment - 1) || alignment > MAX_ALIGNMENT)
        fail(p, "an alignment must be a power of two up to %d, not %u", MAX_ALIGNMENT, alignment);
    return alignment;
}

// ".ptr" [space] [".align" n] describes what a parameter points to, which changes nothing here.
static void skip_pointee(Parser *p) {
    if (at_state_space(p)) lexer_advance(p->lexer);
    if (accept_word(p->lexer, "align")) parse_alignment(p);
}

static void check_specifier(Parser *p, const Specifier *s) {
    if (!s->type) fail_expected(p->lexer, "a type");
    if (s->type == PTX_TYPE_PRED ? s->space != PTX_SPACE_REG : ptx_bits(s->type) < 8)
        fail(p, "a .%s variable cannot be .%s", ptx_space_names[s->space], ptx_types[s->type].name);
    if (s->managed && s->space != PTX_SPACE_GLOBAL)
        fail(p, "only .global variables can be managed");
}

// space {".align" n | attributes | ".v2" | ".v4" | type | pointee}
static Specifier parse_specifier(Parser *p) {
    Lexer *lexer = p->lexer;
    bool is_old_texture = at_word(lexer, "tex");
    Specifier s = {is_old_texture ? PTX_SPACE_GLOBAL : find_space(lexer->text), .vector = 1};
    lexer_advance(lexer);
    if (s.space == PTX_SPACE_CONST && accept(lexer, '[')) {
        parse_plain_integer(p, "a constant bank");
        expect(lexer, ']');
    }
    while (lexer->kind == TOKEN_WORD) {
        if (!s.type && (s.type = find_type(lexer->text))) {
            lexer_advance(lexer);
        } else if (accept_word(lexer, "align")) {
            s.alignment = parse_alignment(p);
        } else if (at_word(lexer, "v2") || at_word(lexer, "v4")) {
            s.vector = (uint8_t)(lexer->text.at[1] - '0');
            lexer_advance(lexer);
        } else if (at_word(lexer, "attribute")) {
            s.managed |= parse_attributes(p);
        } else if (s.space == PTX_SPACE_PARAM && accept_word(lexer, "ptr")) {
            skip_pointee(p);
        } else {
            fail_expected(lexer, s.type ? "a name" : "a type");
        }
    }
    check_specifier(p, &s);
    if (is_old_texture) s.type = PTX_TYPE_TEXREF;
    return s;
}

static void set_size(Parser *p, PtxVariable *variable, const Dimensions *dimensions) {
    uint64_t size = (ptx_bits(variable->type) + 7) / 8;
    for (unsigned i = dimensions->count; i-- > 0;)
        if (__builtin_mul_overflow(size, dimensions->extents[i], &size) ||
            size > MAX_VARIABLE_BYTES)
            fail(p, "`%s` is larger than 1 TiB", variable->name);
    variable->size = size;
}

// {"[" [extent] "]"}
static PtxVariable *new_variable(Parser *p, Text name, const Specifier *s, Dimensions *dimensions) {
    PtxVariable *variable = arena_new(p->arena, PtxVariable);
    uint32_t natural = (ptx_bits(s->type) + 7) / 8 * s->vector;
    *variable = (PtxVariable){.name = keep_text(p, name),
                              .space = s->space,
                              .type = s->type,
                              .managed = s->managed,
                              .alignment = s->alignment > natural ? s->alignment : natural,
                              .owner = p->function,
                              .line = p->lexer->line};
    *dimensions = (Dimensions){0};
    while (accept(p->lexer, '[')) {
        if (dimensions->count == MAX_DIMENSIONS - 1)
            fail(p, "an array may have at most %d dimensions", MAX_DIMENSIONS - 1);
        bool is_open = !dimensions->count && p->lexer->kind == ']';
        variable->unsized |= is_open;
        dimensions->extents[dimensions->count++] =
            is_open ? 0 : parse_integer(p, "an array's size", MAX_VARIABLE_BYTES);
        expect(p->lexer, ']');
    }
    if (s->vector > 1) dimensions->extents[dimensions->count++] = s->vector;
    set_size(p, variable, dimensions);
    return variable;
}

static void add_to(Parser *p, PtxVariables *list, PtxVariable *variable) {
    variable->index = list->count;
    vec_push(p->arena, list, variable);
}

void add_kernel_parameter(Parser *p, PtxVariable *parameter) {
    PtxFunction *kernel = p->function;
    if (parameter->space != PTX_SPACE_PARAM || parameter->unsized)
        fail(p, "a kernel's parameter must be a .param with a size");
    parameter->offset = align_up(kernel->parameter_bytes, parameter->alignment);
    if (parameter->offset + parameter->size > MAX_PARAMETER_BYTES)
        fail(p, "the parameters of `%s` take more than %d bytes", kernel->name,
             MAX_PARAMETER_BYTES);
    kernel->parameter_bytes = (uint32_t)(parameter->offset + parameter->size);
    vec_push(p->arena, &kernel->parameters, parameter);
}

// (".param" | ".reg") specifier (name | "_") dimensions
PtxVariable *parse_parameter(Parser *p) {
    Lexer *lexer = p->lexer;
    if (!at_word(lexer, "param") && !at_word(lexer, "reg")) fail_expected(lexer, ".param or .reg");
    Specifier s = parse_specifier(p);
    Text name = lexer->text;
    bool is_named = !accept(lexer, '_');
    if (is_named) expect_name(lexer, "a parameter's name");
    Dimensions dimensions;
    PtxVariable *parameter = new_variable(p, name, &s, &dimensions);
    add_to(p, &p->function->frame, parameter);
    if (s.space == PTX_SPACE_REG) {
        if (dimensions.count != (s.vector > 1)) fail(p, "a register cannot be an array");
        if (!is_named) return parameter;
        Symbol *symbol = declare_registers(p, name, (RegisterSet){s.type, s.vector, false, 1});
        parameter->offset = register_index(p, symbol, 0);
    } else if (is_named) {
        declare_symbol(p, name, SYMBOL_VARIABLE)->variable = parameter;
    }
    return parameter;
}

// A second declaration at module scope, where at most one is a definition. Returns the first.
static PtxVariable *redeclare(Parser *p, const Symbol *symbol, PtxVariable *variable) {
    PtxVariable *first = symbol->variable;
    if (symbol->kind != SYMBOL_VARIABLE ||
        (first->linkage != PTX_LINKAGE_EXTERN && variable->linkage != PTX_LINKAGE_EXTERN))
        fail(p, "`%s` is already defined", variable->name);
    if (first->space != variable->space ||
        (first->size != variable->size && !first->unsized && !variable->unsized))
        fail(p, "`%s` differs from its declaration on line %u", variable->name, first->line);
    if (variable->linkage == PTX_LINKAGE_EXTERN) return first;
    variable->index = first->index;
    *first = *variable;
    return first;
}

static PtxVariable *declare_variable(Parser *p, Text name, PtxVariable *variable) {
    bool is_private = variable->space == PTX_SPACE_LOCAL || variable->space == PTX_SPACE_PARAM;
    if (variable->space == PTX_SPACE_PARAM && !p->function)
        fail(p, "a .param variable must be inside a function");
    Symbol *symbol = p->function ? NULL : map_get(&p->module->symbols, name.at, name.size);
    if (symbol) {
        variable = redeclare(p, symbol, variable);
    } else {
        symbol = declare_symbol(p, name, SYMBOL_VARIABLE);
        symbol->variable = variable;
        add_to(p, p->function && is_private ? &p->function->frame : &p->module->variables,
               variable);
    }
    if (!p->function) record_use(p, symbol, name);
    if (p->function && p->has_old_parameters && variable->space == PTX_SPACE_PARAM)
        add_kernel_parameter(p, variable);
    return variable;
}

// name dimensions ["=" initializer]
static void parse_variable(Parser *p, Text name, const Specifier *s, PtxLinkage linkage,
                           Item *item) {
    Dimensions dimensions;
    PtxVariable *variable = new_variable(p, name, s, &dimensions);
    variable->linkage = linkage;
    item->variable = variable = declare_variable(p, name, variable);
    item->head_end = p->lexer->previous_end;
    if (accept(p->lexer, '=')) {
        if (linkage == PTX_LINKAGE_EXTERN ||
            (s->space != PTX_SPACE_GLOBAL && s->space != PTX_SPACE_CONST))
            fail(p, "only a definition in .global or .const space can have an initial value");
        parse_initializer(p, variable, &dimensions);
        variable->unsized = false;
        set_size(p, variable, &dimensions);
    }
    if (variable->unsized && linkage != PTX_LINKAGE_EXTERN && s->space != PTX_SPACE_SHARED)
        fail(p, "`%s` needs a size or an initial value", variable->name);
}

// ["<" count ">"]
static bool parse_range(Parser *p, uint32_t *count) {
    *count = 1;
    if (!accept(p->lexer, '<')) return false;
    *count = parse_plain_integer(p, "a count");
    if (*count > MAX_REGISTERS) fail(p, "a range may have at most %d names", MAX_REGISTERS);
    expect(p->lexer, '>');
    return true;
}

static void declare_variable_range(Parser *p, Text prefix, uint32_t count, const Specifier *s) {
    enum { MAX_COUNT = 4096 };
    if (!p->function || count > MAX_COUNT)
        fail(p, "a range of variables must be inside a function, with at most %d names", MAX_COUNT);
    for (uint32_t i = 0; i < count; i++) {
        const char *spelled = arena_format(p->arena, "%.*s%u", (int)prefix.size, prefix.at, i);
        Text name = {spelled, (uint32_t)strlen(spelled)};
        declare_variable(p, name, new_variable(p, name, s, &(Dimensions){0}));
    }
}

// specifier (name ["<" count ">"] | variable), ... ";"
void parse_variables(Parser *p, PtxLinkage linkage) {
    Lexer *lexer = p->lexer;
    Item item = {.is_definition = linkage != PTX_LINKAGE_EXTERN, .prefix = lexer->start};
    Specifier s = parse_specifier(p);
    item.prefix_end = lexer->previous_end;
    do {
        Text name = expect_name(lexer, "a name");
        uint32_t count;
        bool is_range = parse_range(p, &count);
        if (s.space == PTX_SPACE_REG)
            declare_registers(p, name, (RegisterSet){s.type, s.vector, is_range, count});
        else if (is_range)
            declare_variable_range(p, name, count, &s);
        else
            parse_variable(p, name, &s, linkage, &item);
        item.start = name.at;
        item.end = lexer->previous_end;
        if (p->outline && !p->function) vec_push(p->arena, &p->outline->items, item);
    } while (accept(lexer, ','));
    expect(lexer, ';');
}

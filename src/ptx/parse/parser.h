// What the files of the parser share.
#ifndef ANYWARP_PTX_PARSE_PARSER_H
#define ANYWARP_PTX_PARSE_PARSER_H

#include "ptx/parse/lexer.h"
#include "ptx/parse/outline.h"

enum {
    MAX_NESTING = 200, // of scopes, and of expressions
    MAX_OPERANDS = 8,
    MAX_REGISTERS = 1 << 22, // declared in one function
};

typedef enum SymbolKind {
    SYMBOL_REGISTERS,
    SYMBOL_VARIABLE,
    SYMBOL_FUNCTION,
    SYMBOL_LABEL,
    SYMBOL_BRANCH_TARGETS,
    SYMBOL_CALL_TARGETS, // a .callprototype or a .calltargets; `function` has the signature
} SymbolKind;

// `.reg .v2 .f32 %f<10>`. A register gets its index when it is first used.
typedef struct RegisterSet {
    PtxType type;
    uint8_t vector;
    bool is_range;
    uint32_t count;
    uint32_t *indices; // each plus one, so that zero is unused
} RegisterSet;

typedef struct Symbol {
    SymbolKind kind;
    uint32_t depth; // 0 at module scope
    const char *name;
    struct Symbol *shadowed;
    const PtxFunction *last_user;
    union {
        RegisterSet registers;
        PtxVariable *variable;
        PtxFunction *function;
        PtxOperand operand; // a label or branch targets
    };
} Symbol;

typedef struct Scope {
    uint32_t first_symbol, first_jump;
} Scope;

// A use of a label, which is resolved when the scope that defines the label closes.
typedef struct Jump {
    PtxOperand *operand;
    Text name;
    uint32_t line;
} Jump;

typedef struct Position {
    PtxLocation *location;
    uint32_t file;
} Position;

typedef struct Alias {
    PtxFunction *name, *target;
    uint32_t line;
} Alias;

typedef struct Parser {
    Lexer *lexer;
    Arena *arena;
    PtxModule *module;
    Outline *outline; // null unless the linker wants one

    Map mnemonics;
    Map files;
    VEC(Position) positions;
    VEC(Alias) aliases;

    Map names,
        ranges; // the symbols that are in scope within a function, and module-scope registers
    Symbol *recent_ranges[16];
    bool has_numbered_range; // such as %r1<5>
    VEC(Symbol *) declared;
    VEC(Scope) scopes;
    VEC(Jump) jumps;

    PtxFunction *function;
    const PtxLocation *location;
    uint32_t declared_registers;
    bool has_old_parameters; // ISA 1.x may declare a kernel's parameters in its body
    // Reused for each function, which gets an exact copy.
    VEC(PtxInstruction) instructions;
    VEC(PtxRegister) registers;
    VEC(PtxOperand) elements;
} Parser;

#define fail(p, ...) fail_at((p)->lexer, (p)->lexer->line, __VA_ARGS__)

static inline char *keep_text(Parser *p, Text text) {
    return arena_string(p->arena, text.at, text.size);
}

static inline void *keep_array(Parser *p, const void *items, size_t count, size_t size) {
    return count ? memcpy(arena_alloc(p->arena, count, size), items, count * size) : NULL;
}

// symbols.c
void open_scope(Parser *p);
void close_scope(Parser *p);
Symbol *declare_symbol(Parser *p, Text name, SymbolKind kind);
Symbol *declare_registers(Parser *p, Text name, RegisterSet registers);
// For a register out of a range, `*number` says which.
Symbol *find_symbol(Parser *p, Text name, uint32_t *number);
// Like find_symbol, but the name must exist, and the use is recorded.
Symbol *use_symbol(Parser *p, Text name, uint32_t *number);
void record_use(Parser *p, Symbol *symbol, Text name);
uint32_t register_index(Parser *p, Symbol *symbol, uint32_t number);
void use_label(Parser *p, PtxOperand *operand, Text name);

// constants.c. A literal's type is .s64, .u64, .f32 or .f64.
typedef struct Literal {
    PtxType type;
    uint64_t bits;
} Literal;
Literal parse_expression(Parser *p);
uint64_t parse_integer(Parser *p, const char *what, uint64_t limit);
uint32_t parse_plain_integer(Parser *p, const char *what); // one token
int64_t parse_offset(Parser *p);                           // of `+ 4` or `- 4`, if there is one
bool convert_literal(Literal literal, PtxType type, uint64_t *bits);

// variables.c
bool at_state_space(const Parser *p);
void parse_variables(Parser *p, PtxLinkage linkage);
PtxVariable *parse_parameter(Parser *p);
void add_kernel_parameter(Parser *p, PtxVariable *parameter);
bool parse_attributes(Parser *p); // whether it has .managed

// initializers.c
enum { MAX_DIMENSIONS = 9 };
typedef struct Dimensions {
    uint64_t extents[MAX_DIMENSIONS]; // the first is 0 for `[]`; a vector adds the last
    unsigned count;
} Dimensions;
void parse_initializer(Parser *p, PtxVariable *variable, Dimensions *dimensions);

// functions.c
void parse_function(Parser *p, PtxLinkage linkage);
void parse_alias(Parser *p);
void resolve_aliases(Parser *p);

// debug.c
bool parse_annotation(Parser *p); // .file, .loc, .section or .pragma, if one is next
void resolve_locations(Parser *p);

// instructions.c
void parse_instruction(Parser *p, PtxOperand *guard);

// operands.c. Until it is verified, an operand has its own type: a register's or a literal's.
PtxOperand parse_operand(Parser *p);
PtxOperand parse_list(Parser *p, PtxOperandKind kind, char closer);
PtxOperand *parse_predicate(Parser *p);

// mnemonics.c
PtxType find_type(Text name);
PtxSpace find_space(Text name);

// verify.c
struct Mnemonic;
void verify_operands(Parser *p, const struct Mnemonic *mnemonic, PtxInstruction *in);
void verify_call(Parser *p, PtxInstruction *in, const PtxFunction *signature);

#endif

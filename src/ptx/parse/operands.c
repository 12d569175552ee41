// The grammar of operands. verify.c decides whether they suit their instruction.
#include <stdlib.h>

#include "ptx/parse/parser.h"

// `.x` or `.r` is 0, and so on; -1 if no such word follows.
static int parse_axis(Parser *p) {
    static const char axes[] = "xyzwrgba";
    Lexer *lexer = p->lexer;
    const char *axis =
        lexer->kind == TOKEN_WORD && lexer->text.size == 1 ? strchr(axes, *lexer->text.at) : NULL;
    if (!axis) return -1;
    lexer_advance(lexer);
    return (int)(axis - axes) % 4;
}

// `first` is element 0 of a register or a special register that has `count`.
static PtxOperand parse_elements_of(Parser *p, PtxOperand first, unsigned count) {
    int axis = parse_axis(p);
    if (axis >= (int)count) fail(p, "this vector has only %u elements", count);
    PtxOperand elements[4];
    for (unsigned i = 0; i < count; i++) {
        elements[i] = first;
        if (first.kind == PTX_OPERAND_REGISTER)
            elements[i].reg += i;
        else
            elements[i].offset = i;
    }
    if (axis >= 0) return elements[axis];
    return (PtxOperand){PTX_OPERAND_VECTOR, .count = count,
                        .elements = keep_array(p, elements, count, sizeof *elements)};
}

static PtxOperand parse_special(Parser *p, Text name) {
    for (int i = 0; *name.at == '%' && i < PTX_SPECIAL_COUNT; i++) {
        const PtxSpecialInfo *info = &ptx_specials[i];
        PtxOperand operand = {PTX_OPERAND_SPECIAL, info->type, .special = (PtxSpecial)i};
        if (info->count == 1 || info->count == 4) {
            if (!text_is((Text){name.at + 1, name.size - 1}, info->name)) continue;
            return info->count == 4 ? parse_elements_of(p, operand, 4) : operand;
        }
        size_t size = strlen(info->name);
        const char *digits = name.at + 1 + size;
        if (strncmp(name.at + 1, info->name, size) != 0 || !is_digit(*digits)) continue;
        char *end;
        operand.offset = strtol(digits, &end, 10);
        if (i == PTX_SPECIAL_PM && strncmp(end, "_64", 3) == 0) end += 3;
        if (end == name.at + name.size && operand.offset < info->count) return operand;
    }
    fail(p, "`%.*s` is not declared", TEXT_ARGS(name));
}

// ".b3210" or ".h1"
static void parse_selector(Parser *p, PtxOperand *operand) {
    Text word = p->lexer->text;
    if ((*word.at != 'b' && *word.at != 'h') || word.size < 2 || word.size > 5 ||
        strspn(word.at + 1, "01234567") != word.size - 1)
        fail(p, "this register has no part .%.*s", TEXT_ARGS(word));
    operand->selector.unit = *word.at;
    operand->selector.count = (uint8_t)(word.size - 1);
    operand->selector.digits = (uint16_t)strtoul(word.at + 1, NULL, 16);
    lexer_advance(p->lexer);
}

static PtxOperand parse_register(Parser *p, Symbol *symbol, uint32_t number) {
    const RegisterSet *set = &symbol->registers;
    PtxOperand operand = {PTX_OPERAND_REGISTER, set->type,
                          .reg = register_index(p, symbol, number)};
    if (set->vector > 1) return parse_elements_of(p, operand, set->vector);
    if (p->lexer->kind == TOKEN_WORD) parse_selector(p, &operand);
    operand.offset = parse_offset(p);
    return operand;
}

// name ["[" index "]"] [offset]
static PtxOperand parse_variable(Parser *p, PtxVariable *variable) {
    PtxOperand operand = {PTX_OPERAND_VARIABLE, PTX_TYPE_U64, .variable = variable};
    uint64_t offset = 0;
    if (accept(p->lexer, '[')) {
        offset = parse_integer(p, "an index", UINT64_MAX) * (ptx_bits(variable->type) / 8);
        expect(p->lexer, ']');
    }
    operand.offset = (int64_t)(offset + (uint64_t)parse_offset(p));
    return operand;
}

static PtxOperand parse_named(Parser *p) {
    Text name = expect_name(p->lexer, "a name");
    uint32_t number;
    Symbol *symbol = find_symbol(p, name, &number);
    if (!symbol) {
        p->function->uses_reserved_shared |= strncmp(name.at, "%reserved_smem", 14) == 0;
        return parse_special(p, name);
    }
    if (symbol->kind == SYMBOL_REGISTERS) return parse_register(p, symbol, number);
    record_use(p, symbol, name);
    if (symbol->kind == SYMBOL_VARIABLE) return parse_variable(p, symbol->variable);
    if (symbol->kind != SYMBOL_FUNCTION)
        fail(p, "the label `%.*s` is not a value", TEXT_ARGS(name));
    symbol->function->address_taken = true;
    return (PtxOperand){PTX_OPERAND_FUNCTION, PTX_TYPE_U64, .function = symbol->function};
}

static bool at_symbol(const Lexer *lexer) {
    return lexer->kind == TOKEN_NAME && !at_name(lexer, "WARP_SZ");
}

// scalar = "_" | ["!" | "-"] name | expression. A `!` is `negated` on a predicate, a `-` on all
// else.
static PtxOperand parse_scalar(Parser *p) {
    Lexer *lexer = p->lexer;
    if (at_symbol(lexer)) return parse_named(p);
    if (accept(lexer, '_')) return (PtxOperand){PTX_OPERAND_SINK};
    int sign = lexer->kind;
    if (sign == '!' || sign == '-') {
        Lexer before = *lexer;
        lexer_advance(lexer);
        if (at_symbol(lexer)) {
            PtxOperand operand = parse_named(p);
            if ((sign == '!') != (operand.type == PTX_TYPE_PRED))
                fail(p, "`%c` cannot stand before this operand", sign);
            operand.negated = true;
            return operand;
        }
        *lexer = before;
    }
    Literal literal = parse_expression(p);
    return (PtxOperand){PTX_OPERAND_IMMEDIATE, literal.type, .bits = literal.bits};
}

// After the opener: [scalar, ...] closer
PtxOperand parse_list(Parser *p, PtxOperandKind kind, char closer) {
    p->elements.count = 0;
    if (kind == PTX_OPERAND_VECTOR || p->lexer->kind != closer) {
        do vec_push(p->arena, &p->elements, parse_scalar(p));
        while (accept(p->lexer, ','));
    }
    expect(p->lexer, closer);
    return (PtxOperand){kind, .count = p->elements.count,
                        .elements =
                            keep_array(p, p->elements.at, p->elements.count, sizeof(PtxOperand))};
}

static PtxOperand parse_value(Parser *p) {
    return accept(p->lexer, '{') ? parse_list(p, PTX_OPERAND_VECTOR, '}') : parse_scalar(p);
}

// After "[": scalar ["," value ["," value]] "]" [".unified"]
static PtxOperand parse_brackets(Parser *p) {
    PtxOperand parts[3] = {parse_scalar(p)};
    uint32_t count = 1;
    while (count < COUNT_OF(parts) && accept(p->lexer, ',')) parts[count++] = parse_value(p);
    expect(p->lexer, ']');
    accept_word(p->lexer, "unified");
    PtxOperand operand = {count > 1 ? PTX_OPERAND_IMAGE : PTX_OPERAND_ADDRESS, .count = count};
    if (count == 1 && parts[0].kind != PTX_OPERAND_SPECIAL) {
        operand.offset = parts[0].offset;
        parts[0].offset = 0;
    }
    operand.elements = keep_array(p, parts, count, sizeof *parts);
    return operand;
}

PtxOperand parse_operand(Parser *p) {
    return accept(p->lexer, '[') ? parse_brackets(p) : parse_value(p);
}

PtxOperand *parse_predicate(Parser *p) {
    PtxOperand operand = parse_scalar(p);
    if (operand.kind != PTX_OPERAND_REGISTER || operand.type != PTX_TYPE_PRED || operand.offset)
        fail(p, "a .pred register is needed here");
    return keep_array(p, &operand, 1, sizeof operand);
}

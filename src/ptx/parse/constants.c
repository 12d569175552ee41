// Constant expressions: C's operators over 64-bit integers and doubles.
#include <inttypes.h>

#include "ptx/parse/parser.h"

typedef union Real {
    double value;
    uint64_t bits;
} Real;

typedef union Single {
    float value;
    uint32_t bits;
} Single;

static bool is_real(Literal literal) { return ptx_kind(literal.type) == PTX_KIND_FLOAT; }
static Literal truth(bool value) { return (Literal){PTX_TYPE_S64, value}; }
static Literal real(double value) { return (Literal){PTX_TYPE_F64, (Real){value}.bits}; }

static double real_value(Literal literal) {
    switch (literal.type) {
    case PTX_TYPE_F32: return (Single){.bits = (uint32_t)literal.bits}.value;
    case PTX_TYPE_F64: return (Real){.bits = literal.bits}.value;
    case PTX_TYPE_S64: return (double)(int64_t)literal.bits;
    default: return (double)literal.bits;
    }
}

static uint64_t integer_value(Parser *p, Literal literal) {
    if (is_real(literal)) fail(p, "a floating-point constant stands where an integer is needed");
    return literal.bits;
}

// Zero for a token that is no binary operator.
static int precedence(int token) {
    switch (token) {
    case '*':
    case '/':
    case '%': return 10;
    case '+':
    case '-': return 9;
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT: return 8;
    case '<':
    case '>':
    case TOKEN_LESS_EQUAL:
    case TOKEN_GREATER_EQUAL: return 7;
    case TOKEN_EQUAL:
    case TOKEN_NOT_EQUAL: return 6;
    case '&': return 5;
    case '^': return 4;
    case '|': return 3;
    case TOKEN_AND: return 2;
    case TOKEN_OR: return 1;
    default: return 0;
    }
}

static Literal compare(int op, bool less, bool equal, bool greater) {
    switch (op) {
    case '<': return truth(less);
    case '>': return truth(greater);
    case TOKEN_LESS_EQUAL: return truth(less || equal);
    case TOKEN_GREATER_EQUAL: return truth(greater || equal);
    default: return truth(equal == (op == TOKEN_EQUAL));
    }
}

static Literal apply_to_reals(Parser *p, int op, double x, double y) {
    if (op == '+') return real(x + y);
    if (op == '-') return real(x - y);
    if (op == '*') return real(x * y);
    if (op == '/') return real(x / y);
    if (precedence(op) != precedence('<') && precedence(op) != precedence(TOKEN_EQUAL))
        fail(p, "this operator needs integers");
    return compare(op, x<y, x == y, x> y);
}

static PtxType common_type(Literal x, Literal y) {
    return x.type == y.type ? x.type : PTX_TYPE_U64;
}

static Literal apply(Parser *p, int op, Literal left, Literal right) {
    if (is_real(left) || is_real(right))
        return apply_to_reals(p, op, real_value(left), real_value(right));
    uint64_t x = left.bits, y = right.bits;
    PtxType type = common_type(left, right);
    bool is_signed = type == PTX_TYPE_S64;
    if ((op == '/' || op == '%') && !y) fail(p, "a constant expression divides by zero");
    switch (op) {
    case '+': return (Literal){type, x + y};
    case '-': return (Literal){type, x - y};
    case '*': return (Literal){type, x * y};
    case '/':
        if (!is_signed) return (Literal){type, x / y};
        return (Literal){type, y == UINT64_MAX ? -x : (uint64_t)((int64_t)x / (int64_t)y)};
    case '%': return (Literal){PTX_TYPE_S64, x % y};
    case '&': return (Literal){PTX_TYPE_U64, x & y};
    case '^': return (Literal){PTX_TYPE_U64, x ^ y};
    case '|': return (Literal){PTX_TYPE_U64, x | y};
    case TOKEN_AND: return truth(x && y);
    case TOKEN_OR: return truth(x || y);
    case TOKEN_SHIFT_LEFT: return (Literal){left.type, x << y % 64};
    case TOKEN_SHIFT_RIGHT:
        return (Literal){left.type, left.type == PTX_TYPE_S64 ? (uint64_t)((int64_t)x >> y % 64)
                                                              : x >> y % 64};
    default: {
        bool less = is_signed ? (int64_t)x < (int64_t)y : x < y;
        return compare(op, less, x == y, !less && x != y);
    }
    }
}

static Literal parse_conditional(Parser *p, int depth);

// unary = number | "WARP_SZ" | ("+" | "-" | "!" | "~" | "(.s64)" | "(.u64)") unary | "(" expr ")"
static Literal parse_unary(Parser *p, int depth) {
    static const PtxType types[] = {PTX_TYPE_S64, PTX_TYPE_U64, PTX_TYPE_F32, PTX_TYPE_F64};
    Lexer *lexer = p->lexer;
    int token = lexer->kind;
    if (depth > MAX_NESTING) fail(p, "an expression nests more than %d deep", MAX_NESTING);
    bool is_number = token >= TOKEN_SIGNED && token <= TOKEN_DOUBLE;
    if (is_number || at_name(lexer, "WARP_SZ")) {
        Literal literal = is_number ? (Literal){types[token - TOKEN_SIGNED], lexer->bits}
                                    : (Literal){PTX_TYPE_S64, 32};
        lexer_advance(lexer);
        return literal;
    }
    if (accept(lexer, '+')) return parse_unary(p, depth + 1);
    if (accept(lexer, '!')) return truth(!integer_value(p, parse_unary(p, depth + 1)));
    if (accept(lexer, '~'))
        return (Literal){PTX_TYPE_U64, ~integer_value(p, parse_unary(p, depth + 1))};
    if (accept(lexer, '-')) {
        Literal x = parse_unary(p, depth + 1);
        x.bits = is_real(x) ? x.bits ^ UINT64_C(1) << (ptx_bits(x.type) - 1) : -x.bits;
        return x;
    }
    if (!accept(lexer, '(')) fail_expected(lexer, "a value");
    PtxType cast = accept_word(lexer, "s64")   ? PTX_TYPE_S64
                   : accept_word(lexer, "u64") ? PTX_TYPE_U64
                                               : PTX_TYPE_NONE;
    Literal inner = cast ? truth(false) : parse_conditional(p, depth + 1);
    expect(lexer, ')');
    return cast ? (Literal){cast, integer_value(p, parse_unary(p, depth + 1))} : inner;
}

static Literal parse_binary(Parser *p, int lowest, int depth) {
    Literal left = parse_unary(p, depth);
    for (int op; precedence(op = p->lexer->kind) >= lowest;) {
        lexer_advance(p->lexer);
        left = apply(p, op, left, parse_binary(p, precedence(op) + 1, depth + 1));
    }
    return left;
}

static Literal parse_conditional(Parser *p, int depth) {
    Literal condition = parse_binary(p, 1, depth);
    if (!accept(p->lexer, '?')) return condition;
    Literal if_true = parse_conditional(p, depth + 1);
    expect(p->lexer, ':');
    Literal if_false = parse_conditional(p, depth + 1);
    Literal chosen = integer_value(p, condition) ? if_true : if_false;
    if (is_real(if_true) || is_real(if_false)) return real(real_value(chosen));
    return (Literal){common_type(if_true, if_false), chosen.bits};
}

Literal parse_expression(Parser *p) { return parse_conditional(p, 0); }

uint64_t parse_integer(Parser *p, const char *what, uint64_t limit) {
    uint64_t value = integer_value(p, parse_expression(p));
    if (value > limit) fail(p, "%s must be from 0 to %" PRIu64, what, limit);
    return value;
}

uint32_t parse_plain_integer(Parser *p, const char *what) {
    Lexer *lexer = p->lexer;
    uint64_t value = lexer->bits;
    if ((lexer->kind != TOKEN_SIGNED && lexer->kind != TOKEN_UNSIGNED) || value > UINT32_MAX)
        fail_expected(lexer, what);
    lexer_advance(lexer);
    return (uint32_t)value;
}

int64_t parse_offset(Parser *p) {
    if (p->lexer->kind != '+' && p->lexer->kind != '-') return 0;
    return (int64_t)integer_value(p, parse_expression(p));
}

bool convert_literal(Literal literal, PtxType type, uint64_t *bits) {
    unsigned width = ptx_bits(type);
    bool holds_real =
        ptx_kind(type) == PTX_KIND_FLOAT ||
        (is_real(literal) && (ptx_kind(type) == PTX_KIND_BITS || type == PTX_TYPE_TF32));
    if (holds_real && width == 32) {
        *bits =
            literal.type == PTX_TYPE_F32 ? literal.bits : (Single){(float)real_value(literal)}.bits;
    } else if (holds_real && width == 64) {
        *bits = real(real_value(literal)).bits;
    } else if (holds_real || is_real(literal) || width > 64) {
        return false;
    } else {
        *bits = width == 1 ? literal.bits != 0 : literal.bits & (UINT64_MAX >> (64 - width));
    }
    return true;
}

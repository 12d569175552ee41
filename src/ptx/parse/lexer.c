#include "ptx/parse/lexer.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static bool is_letter(char c) { return (unsigned)((c | 0x20) - 'a') < 26; }

static bool is_name_part(char c) {
    static const uint64_t members[4] = {0x03ff001000000000, 0x07fffffe87fffffe}; // $0-9, A-Z_a-z
    return members[(unsigned char)c / 64] >> ((unsigned char)c % 64) & 1;
}

void fail_at(const Lexer *lexer, uint32_t line, const char *format, ...) {
    Error reason;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&reason, ERROR_INVALID_PTX, format, arguments);
    va_end(arguments);
    const char *subject = lexer->subject;
    arena_fail(lexer->arena, reason.code, "PTX line %u: %.200s%s%s", line, subject ? subject : "",
               subject ? ": " : "", reason.message);
}

void fail_expected(const Lexer *lexer, const char *wanted) {
    if (lexer->kind == TOKEN_END)
        fail_at(lexer, lexer->line, "expected %s, but the text ends", wanted);
    Text found = {lexer->start, (uint32_t)(lexer->next - lexer->start)};
    fail_at(lexer, lexer->line, "expected %s, not `%.*s`", wanted, TEXT_ARGS(found));
}

void expect(Lexer *lexer, char punctuation) {
    if (!accept(lexer, punctuation)) fail_expected(lexer, (char[]){'`', punctuation, '`', 0});
}

Text expect_name(Lexer *lexer, const char *wanted) {
    Text name = lexer->text;
    if (!accept(lexer, TOKEN_NAME)) fail_expected(lexer, wanted);
    return name;
}

static const char *skip_block_comment(Lexer *lexer, const char *at) {
    uint32_t first_line = lexer->line;
    for (at += 2; at[0] != '*' || at[1] != '/'; at++) {
        if (!*at) fail_at(lexer, first_line, "this comment never ends");
        lexer->line += *at == '\n';
    }
    return at + 2;
}

// Of the preprocessor's lines, only the markers that it leaves behind can be ignored.
static const char *skip_line_marker(Lexer *lexer, const char *at) {
    const char *word = at + 1 + strspn(at + 1, " \t");
    if (!is_digit(*word) && strncmp(word, "line", 4) != 0 && strncmp(word, "file", 4) != 0)
        fail_at(lexer, lexer->line, "this `#` line needs the C preprocessor; run it first");
    return strchrnul(at, '\n');
}

static const char *skip_blanks(Lexer *lexer, const char *at) {
    for (;;) {
        switch (*at) {
        case '\n': lexer->line++; // fallthrough
        case ' ':
        case '\t':
        case '\r':
        case '\f':
        case '\v': at++; break;
        case '#': at = skip_line_marker(lexer, at); break;
        case '@':
            if (at[1] != '@') return at;
            at = strchrnul(at, '\n'); // @@DWARF, the debug data of ISA 1.x
            break;
        case '/':
            if (at[1] != '/' && at[1] != '*') return at;
            at = at[1] == '/' ? strchrnul(at, '\n') : skip_block_comment(lexer, at);
            break;
        default: return at;
        }
    }
}

static unsigned digit_value(char c) {
    return is_digit(c)    ? (unsigned)(c - '0')
           : is_letter(c) ? (unsigned)((c | 0x20) - 'a' + 10)
                          : 99;
}

static const char *scan_digits(Lexer *lexer, const char *at, unsigned base) {
    uint64_t value = 0;
    for (unsigned digit; (digit = digit_value(*at)) < base; at++)
        if (__builtin_mul_overflow(value, base, &value) ||
            __builtin_add_overflow(value, digit, &value))
            fail_at(lexer, lexer->line, "this number does not fit in 64 bits");
    lexer->bits = value;
    return at;
}

static const char *scan_decimal_float(Lexer *lexer, const char *at) {
    // The host program may have chosen a locale with a decimal comma.
    locale_t plain = newlocale(LC_NUMERIC_MASK, "C", (locale_t)0);
    if (!plain) arena_fail(lexer->arena, ERROR_OUT_OF_MEMORY, "out of host memory");
    char *end;
    double value = strtod_l(at, &end, plain);
    freelocale(plain);
    memcpy(&lexer->bits, &value, sizeof value);
    lexer->kind = TOKEN_DOUBLE;
    return end;
}

static const char *scan_number(Lexer *lexer, const char *at) {
    int marker = at[0] == '0' ? at[1] | 0x20 : 0;
    if (marker == 'f' || marker == 'd') {
        const char *end = scan_digits(lexer, at + 2, 16);
        int digits = marker == 'f' ? 8 : 16;
        if (end != at + 2 + digits)
            fail_at(lexer, lexer->line, "a 0%c constant needs exactly %d hexadecimal digits",
                    marker, digits);
        lexer->kind = marker == 'f' ? TOKEN_SINGLE : TOKEN_DOUBLE;
        return end;
    }
    if ((marker == 'x' || marker == 'b') && digit_value(at[2]) < 16) {
        at = scan_digits(lexer, at + 2, marker == 'x' ? 16 : 2);
    } else {
        const char *end = at;
        while (is_digit(*end)) end++;
        if (*end == '.' || (*end | 0x20) == 'e') return scan_decimal_float(lexer, at);
        at = scan_digits(lexer, at, *at == '0' ? 8 : 10);
    }
    lexer->kind = *at == 'U' || lexer->bits > INT64_MAX ? TOKEN_UNSIGNED : TOKEN_SIGNED;
    return at + (*at == 'U');
}

static const char *scan_word(const char *at) {
    for (;; at += 2) {
        while (is_name_part(*at)) at++;
        if (at[0] != ':' || at[1] != ':') return at;
    }
}

static const char *scan_string(Lexer *lexer, const char *at) {
    for (; *at != '"'; at++) {
        at += *at == '\\';
        if (!*at || *at == '\n') fail_at(lexer, lexer->line, "this string never ends");
    }
    return at;
}

static const char *scan_punctuation(Lexer *lexer, const char *at) {
    static const char pairs[][3] = {"<<", ">>", "<=", ">=", "==", "!=", "&&", "||"};
    lexer->kind = (unsigned char)*at;
    if (*at == ',' || *at == ';') return at + 1;
    if (!strchr("[](){}<>+-*/%!~&|^?:=@", *at))
        fail_at(lexer, lexer->line, "the byte 0x%02x has no meaning in PTX", lexer->kind);
    for (unsigned i = 0; i < COUNT_OF(pairs); i++) {
        if (at[0] != pairs[i][0] || at[1] != pairs[i][1]) continue;
        lexer->kind = TOKEN_SHIFT_LEFT + (int)i;
        return at + 2;
    }
    return at + 1;
}

void lexer_advance(Lexer *lexer) {
    lexer->previous_end = lexer->next;
    const char *start = skip_blanks(lexer, lexer->next), *end = start;
    lexer->start = start;
    if (is_digit(*start) || (*start == '.' && is_digit(start[1]))) {
        end = scan_number(lexer, start);
        if (is_name_part(*end))
            fail_at(lexer, lexer->line, "`%.*s` is not a number",
                    TEXT_ARGS(((Text){start, (uint32_t)(scan_word(end) - start)})));
    } else if (is_name_part(*start) || (*start == '%' && is_name_part(start[1]))) {
        do end++;
        while (is_name_part(*end));
        lexer->kind = *start == '_' && end == start + 1 ? '_' : TOKEN_NAME;
    } else if (*start == '.' && is_name_part(start[1])) {
        end = scan_word(++start);
        lexer->kind = TOKEN_WORD;
    } else if (*start == '"') {
        end = scan_string(lexer, ++start);
        lexer->kind = TOKEN_STRING;
    } else if (*start) {
        end = scan_punctuation(lexer, start);
    } else {
        lexer->kind = TOKEN_END;
    }
    lexer->text = (Text){start, (uint32_t)(end - start)};
    lexer->next = end + (lexer->kind == TOKEN_STRING);
}

void lexer_start(Lexer *lexer, Arena *arena, const char *text) {
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0) text += 3;
    *lexer = (Lexer){.arena = arena, .next = text, .line = 1};
    lexer_advance(lexer);
}

void lexer_join_words(Lexer *lexer) {
    const char *end = lexer->next;
    while (*end == '.' && is_name_part(end[1])) end = scan_word(end + 1);
    lexer->next = end;
    lexer->text.size = (uint32_t)(end - lexer->text.at);
}

Text lexer_skip_braces(Lexer *lexer) {
    if (lexer->kind != '{') fail_expected(lexer, "`{`");
    uint32_t first_line = lexer->line;
    const char *start = lexer->next, *at = start;
    for (; *(at = skip_blanks(lexer, at)) != '}'; at += 1 + strcspn(at + 1, "\n/}"))
        if (!*at) fail_at(lexer, first_line, "this `{` is never closed");
    lexer->next = at + 1;
    lexer_advance(lexer);
    return (Text){start, (uint32_t)(at - start)};
}

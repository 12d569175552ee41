// Splits PTX into tokens, one at a time.
#ifndef ANYWARP_PTX_PARSE_LEXER_H
#define ANYWARP_PTX_PARSE_LEXER_H

#include <string.h>

#include "base/arena.h"

// A token of one punctuation character has that character as its kind.
enum {
    TOKEN_END,
    TOKEN_NAME = 128,
    TOKEN_WORD, // `.reg`; its text leaves out the dot
    TOKEN_SIGNED,
    TOKEN_UNSIGNED,
    TOKEN_SINGLE, // 0f3F800000
    TOKEN_DOUBLE,
    TOKEN_STRING, // its text leaves out the quotes
    TOKEN_SHIFT_LEFT,
    TOKEN_SHIFT_RIGHT,
    TOKEN_LESS_EQUAL,
    TOKEN_GREATER_EQUAL,
    TOKEN_EQUAL,
    TOKEN_NOT_EQUAL,
    TOKEN_AND,
    TOKEN_OR,
};

typedef struct Text {
    const char *at;
    uint32_t size;
} Text;

// For "%.*s". Long names are cut, so that the rest of a message survives.
#define TEXT_ARGS(text) (int)((text).size < 300 ? (text).size : 300), (text).at

static inline bool text_is(Text text, const char *string) {
    uint32_t same = 0;
    while (same < text.size && text.at[same] == string[same]) same++;
    return same == text.size && !string[same];
}

static inline bool is_digit(char c) { return (unsigned)(c - '0') < 10; }

// A copy is a bookmark to come back to.
typedef struct Lexer {
    Arena *arena;
    const char *next; // the text ends in a zero byte
    const char *previous_end;
    const char *start; // of the current token
    uint32_t line;
    int kind;
    Text text;
    uint64_t bits;       // of a number
    const char *subject; // the instruction being read, for messages
} Lexer;

void lexer_start(Lexer *lexer, Arena *arena, const char *text);
void lexer_advance(Lexer *lexer);
// Grows the current name over the `.words` that touch it.
void lexer_join_words(Lexer *lexer);
// Skips from the current `{` past its `}`, and returns what lies between.
Text lexer_skip_braces(Lexer *lexer);

PRINTF_LIKE(3) _Noreturn void fail_at(const Lexer *lexer, uint32_t line, const char *format, ...);
_Noreturn void fail_expected(const Lexer *lexer, const char *wanted);

static inline bool accept(Lexer *lexer, int kind) {
    if (lexer->kind != kind) return false;
    lexer_advance(lexer);
    return true;
}

static inline bool at_word(const Lexer *lexer, const char *word) {
    return lexer->kind == TOKEN_WORD && text_is(lexer->text, word);
}

static inline bool at_name(const Lexer *lexer, const char *name) {
    return lexer->kind == TOKEN_NAME && text_is(lexer->text, name);
}

static inline bool accept_word(Lexer *lexer, const char *word) {
    return at_word(lexer, word) && accept(lexer, TOKEN_WORD);
}

void expect(Lexer *lexer, char punctuation);
Text expect_name(Lexer *lexer, const char *wanted);

#endif

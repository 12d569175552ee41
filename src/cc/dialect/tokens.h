// Preprocessed C++ as tokens, and edits to it. Every punctuation mark is a token of its own.
#ifndef ANYWARP_CC_DIALECT_TOKENS_H
#define ANYWARP_CC_DIALECT_TOKENS_H

#include "cc/text.h"

typedef enum TokenKind { TOKEN_END, TOKEN_WORD, TOKEN_LITERAL, TOKEN_MARK, TOKEN_PRAGMA } TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *start;
    uint32_t length;
    // Where clang says that it is.
    const char *file;
    uint32_t line, column;
} Token;

typedef struct Edit {
    const char *start;
    size_t length;
    const char *text;
} Edit;

// Tokens are handled by pointer. An end token stands before the first and after the last.
typedef struct Editor {
    Arena *arena;
    const char *text;
    const Token *first;
    VEC(Edit) edits;
} Editor;

Editor editor_open(Arena *arena, const char *text);
// Stores the edited text. False if there was no edit.
bool editor_apply(Editor *editor, const char **text);

// An edit that overlaps an earlier one, or repeats it, is dropped.
void replace_token(Editor *editor, const Token *token, const char *text);
void insert_before(Editor *editor, const Token *token, const char *text);
void insert_after(Editor *editor, const Token *token, const char *text);

// Whether the token is one of the words or marks in a list separated by spaces.
bool token_is(const Token *token, const char *list);
const char *token_text(Arena *arena, const Token *token);
const Token *token_at(const Editor *editor, const char *file, uint32_t line, uint32_t column);

// The token after this one, or after the brackets that it opens.
const Token *skip_group(const Token *token);
// The `{` of the block that holds the token; null if there is none.
const Token *enclosing_brace(const Token *token);

// A declaration or statement, up to its `;` or its first `{`.
typedef struct Span {
    const Token *first, *end;
} Span;
Span declaration_around(const Token *token);
// Outside any brackets; null if absent.
const Token *find_word(Span span, const char *list);
// The NAME of __attribute__((NAME)); null if absent.
const Token *find_attribute(Span span, const char *list);

#endif

#include "cc/dialect/tokens.h"

#include <ctype.h>
#include <stdlib.h>

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

static const char *end_of_quoted(const char *at) {
    char quote = *at++;
    for (; *at && *at != quote && *at != '\n'; at++)
        if (*at == '\\' && at[1]) at++;
    return at + (*at == quote);
}

// `at` is the quote of R"delimiter(...)delimiter".
static const char *end_of_raw_string(Arena *arena, const char *at) {
    const char *closing = arena_format(arena, ")%.*s\"", (int)strcspn(at + 1, "(\n"), at + 1);
    const char *end = strstr(at, closing);
    return end ? end + strlen(closing) : at + strlen(at);
}

static const char *scan_token(Arena *arena, const char *at, TokenKind *kind) {
    *kind = TOKEN_LITERAL;
    if (*at == '"' || *at == '\'') return end_of_quoted(at);
    if (!is_word_byte(*at)) return *kind = TOKEN_MARK, at + 1;
    bool is_number = isdigit((unsigned char)*at);
    while (is_word_byte(*at) || (is_number && (*at == '.' || *at == '\''))) at++;
    if (at[-1] == 'R' && *at == '"') return end_of_raw_string(arena, at);
    if (!is_number) *kind = TOKEN_WORD;
    return at;
}

// # LINE "FILE" FLAGS names the line that follows it.
static void read_line_marker(Arena *arena, const char *marker, Token *place) {
    char *name;
    place->line = strtoul(marker + 1, &name, 10) - 1;
    if (!starts_with(name, " \"")) return;
    Words file = words_split(arena, arena_string(arena, name, end_of_quoted(name + 1) - name), " ");
    if (file.count) place->file = file.at[0];
}

Editor editor_open(Arena *arena, const char *text) {
    VEC(Token) tokens = {0};
    Token token = {.file = "", .line = 1, .start = text};
    vec_push(arena, &tokens, token);
    for (const char *at = text, *line_start = text, *end; *at; at = end) {
        end = at + 1;
        if (*at == '#' && at == line_start + strspn(line_start, " \t")) {
            end = strchrnul(at, '\n');
            token.kind = starts_with(at, "# ") ? TOKEN_END : TOKEN_PRAGMA;
            if (!token.kind) read_line_marker(arena, at, &token);
        } else if (isspace((unsigned char)*at)) {
            token.kind = TOKEN_END;
        } else {
            end = scan_token(arena, at, &token.kind);
        }
        token.start = at;
        token.length = end - at;
        token.column = at - line_start + 1;
        if (token.kind) vec_push(arena, &tokens, token);
        for (const char *byte = at; byte < end; byte++)
            if (*byte == '\n') token.line++, line_start = byte + 1;
    }
    vec_push(arena, &tokens, (Token){.start = text + strlen(text), .file = ""});
    return (Editor){arena, text, tokens.at + 1};
}

// Keeps the edits in order of position.
static void add_edit(Editor *editor, Edit edit) {
    uint32_t place = 0;
    vec_each (other, &editor->edits) {
        if (other.start < edit.start + edit.length && edit.start < other.start + other.length)
            return;
        if (other.start == edit.start && !strcmp(other.text, edit.text)) return;
        place += other.start + other.length <= edit.start;
    }
    vec_push(editor->arena, &editor->edits, edit);
    Edit *slot = editor->edits.at + place;
    memmove(slot + 1, slot, (editor->edits.count - 1 - place) * sizeof edit);
    *slot = edit;
}

void replace_token(Editor *editor, const Token *token, const char *text) {
    add_edit(editor, (Edit){token->start, token->length, text});
}

void insert_before(Editor *editor, const Token *token, const char *text) {
    add_edit(editor, (Edit){token->start, 0, text});
}

void insert_after(Editor *editor, const Token *token, const char *text) {
    add_edit(editor, (Edit){token->start + token->length, 0, text});
}

bool editor_apply(Editor *editor, const char **text) {
    if (!editor->edits.count) return false;
    Text result = {0};
    const char *copied = editor->text;
    vec_each (edit, &editor->edits) {
        text_append(editor->arena, &result, copied, edit.start - copied);
        text_append(editor->arena, &result, edit.text, strlen(edit.text));
        copied = edit.start + edit.length;
    }
    text_append(editor->arena, &result, copied, strlen(copied));
    *text = result.at;
    return true;
}

bool token_is(const Token *token, const char *list) {
    char text[32] = "";
    if (!token->kind || token->length >= sizeof text) return false;
    return is_one_of(memcpy(text, token->start, token->length), list);
}

const char *token_text(Arena *arena, const Token *token) {
    return arena_string(arena, token->start, token->length);
}

const Token *token_at(const Editor *editor, const char *file, uint32_t line, uint32_t column) {
    for (const Token *at = editor->first; at->kind; at++)
        if (at->line == line && at->column <= column && column < at->column + at->length &&
            !strcmp(at->file, file))
            return at;
    return NULL;
}

const Token *skip_group(const Token *token) {
    int depth = 0;
    while (token->kind) {
        depth += token_is(token, "( [ {") - token_is(token, ") ] }");
        token++;
        if (depth <= 0) break;
    }
    return token;
}

const Token *enclosing_brace(const Token *token) {
    for (int depth = 0; (--token)->kind;) {
        depth += token_is(token, "}") - token_is(token, "{");
        if (depth < 0) return token;
    }
    return NULL;
}

static bool ends_declaration(const Token *token) {
    return !token->kind || token->kind == TOKEN_PRAGMA || token_is(token, "; { }") ||
           (token_is(token, ":") && token_is(token - 1, "public protected private"));
}

Span declaration_around(const Token *token) {
    Span span = {token, token};
    while (!ends_declaration(span.first - 1)) span.first--;
    while (span.end->kind && !token_is(span.end, "; { }")) span.end++;
    return span;
}

const Token *find_word(Span span, const char *list) {
    for (const Token *at = span.first; at < span.end; at = skip_group(at))
        if (token_is(at, list)) return at;
    return NULL;
}

const Token *find_attribute(Span span, const char *list) {
    for (const Token *at = span.first; at + 3 < span.end; at = skip_group(at))
        if (token_is(at, "__attribute__") && token_is(at + 3, list)) return at + 3;
    return NULL;
}

// Repairs that need no help from clang.
#include <ctype.h>

#include "cc/backend/marks.h"
#include "cc/dialect/repair.h"
#include "cc/dialect/tokens.h"

const char tolerated_by_nvcc[] =
    "-Wno-c++11-narrowing -Wno-register -Wno-deprecated-register "
    "-Wno-reserved-user-defined-literal "
    "-Wno-dynamic-exception-spec -Wno-invalid-constexpr -Wno-enum-constexpr-conversion "
    "-Wno-missing-template-arg-list-after-template-kw -Wno-error=non-pod-varargs "
    "-Wno-error=address-of-temporary -Wno-error=elaborated-enum-base -Wno-writable-strings "
    "-Wno-duplicate-decl-specifier -Wno-vla-cxx-extension -Wno-c99-designator -Wno-cuda-compat "
    "-Wno-c++14-extensions -Wno-c++17-extensions -Wno-c++20-extensions -Wno-pass-failed "
    "-Wno-nan-infinity-disabled -Wno-unknown-attributes";

static bool is_three(const Token *token, const char *mark) {
    return token_is(token, mark) && token_is(token + 1, mark) && token_is(token + 2, mark);
}

static void join_three(Editor *editor, const Token *token, const char *joined) {
    if (token[2].start == token->start + 2) return;
    replace_token(editor, token, joined);
    replace_token(editor, token + 1, "");
    replace_token(editor, token + 2, "");
}

// kernel << <grid, block >> >(...), as some editors format it.
static void repair_launch(Editor *editor, const Token *open) {
    if (token_is(open - 1, "operator <")) return;
    const Token *close = open + 3;
    while (close->kind && !token_is(close, "; }") &&
           !(is_three(close, ">") && token_is(close + 3, "(")))
        close = skip_group(close);
    if (!is_three(close, ">")) return;
    join_three(editor, open, "<<<");
    join_three(editor, close, ">>>");
}

static bool is_unroll(Arena *arena, const Token *token) {
    if (token->kind != TOKEN_PRAGMA) return false;
    Words words = words_split(arena, token_text(arena, token), " \t(");
    return words.count > 1 && is_one_of(words.at[1], "unroll nounroll");
}

// nvcc ignores a `#pragma unroll` that is not just before a loop.
static void repair_unroll(Editor *editor, const Token *pragma) {
    const Token *next = pragma + 1;
    while (next->kind == TOKEN_PRAGMA && !is_unroll(editor->arena, next)) next++;
    if (!token_is(next, "for while do")) replace_token(editor, pragma, "");
}

// In an asm with operands, %0 and %n0 are operands. nvcc takes any other, such as %laneid, as it
// is.
static void double_percent_signs(Editor *editor, const Token *string) {
    Text text = {0};
    for (const char *at = string->start; at < string->start + string->length; at++) {
        text_append(editor->arena, &text, at, 1);
        if (*at != '%') continue;
        bool is_name = (isalpha((unsigned char)at[1]) || at[1] == '_') &&
                       (!isdigit((unsigned char)at[2]) || strchr("rf", at[1]));
        if (at[1] == '%' || is_name) text_append(editor->arena, &text, "%", 1);
        if (at[1] == '%') at++;
    }
    if (text.count != string->length) replace_token(editor, string, text.at);
}

static void repair_asm(Editor *editor, const Token *keyword) {
    const Token *first = keyword + 1;
    while (token_is(first, "volatile __volatile __volatile__ inline")) first++;
    if (!token_is(first++, "(")) return;
    const Token *end = first;
    while (end->kind == TOKEN_LITERAL) end++;
    if (!token_is(end, ":")) return;
    // nvcc needs no comma between operands.
    for (const Token *at = end; at->kind && !token_is(at, ")"); at = skip_group(at))
        if (at->kind == TOKEN_LITERAL && token_is(at - 1, ")")) insert_before(editor, at, ", ");
    for (const Token *string = first; string < end; string++) double_percent_signs(editor, string);
}

static bool declares_unsized_array(Span declaration) {
    const Token *bracket = find_word(declaration, "[");
    return bracket && token_is(bracket + 1, "]");
}

static void repair_shared(Editor *editor, const Token *attribute) {
    Span declaration = declaration_around(attribute);
    const Token *device = find_attribute(declaration, "device");
    if (find_word(declaration, "extern") && !declares_unsized_array(declaration))
        replace_token(editor, attribute, "device, section(\"" DYNAMIC_SHARED_MARK "\")");
    else if (device)
        replace_token(editor, device, "");
}

// nvcc ignores the execution space of a member that is defaulted where it is declared.
static void repair_defaulted(Editor *editor, const Token *keyword) {
    Span declaration = declaration_around(keyword);
    const Token *host = find_attribute(declaration, "host"),
                *device = find_attribute(declaration, "device");
    if (!host != !device && !find_word(declaration, ":"))
        replace_token(editor, host ? host : device, "");
}

bool repair_syntax(Arena *arena, const char **text) {
    Editor editor = editor_open(arena, *text);
    for (const Token *at = editor.first; at->kind; at++) {
        if (is_three(at, "<"))
            repair_launch(&editor, at);
        else if (is_unroll(arena, at))
            repair_unroll(&editor, at);
        else if (token_is(at, "asm __asm __asm__"))
            repair_asm(&editor, at);
        else if (token_is(at, "default") && token_is(at - 1, "="))
            repair_defaulted(&editor, at);
        else if (token_is(at, "shared") && token_is(at - 1, "(") && token_is(at - 2, "(") &&
                 token_is(at - 3, "__attribute__"))
            repair_shared(&editor, at);
    }
    return editor_apply(&editor, text);
}

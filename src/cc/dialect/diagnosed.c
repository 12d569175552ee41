// Repairs that clang's errors point the way to.
#include <stdlib.h>

#include "cc/dialect/repair.h"
#include "cc/dialect/tokens.h"

typedef struct Complaint {
    const Token *at;
    const Token *note; // null if there is none
    bool relocatable;
} Complaint;

static bool is_in_function(const Token *token) {
    while ((token = enclosing_brace(token))) {
        Span heading = declaration_around(token);
        if (!find_word(heading, "namespace") && token[-1].kind != TOKEN_LITERAL) return true;
    }
    return false;
}

// `__shared__ T x` becomes a typedef for T, shared bytes, and a reference to them.
static void make_shared_bytes(Editor *editor, const Token *name, const Token *semicolon) {
    Arena *arena = editor->arena;
    const char *text = token_text(arena, name), *type = arena_format(arena, "__type_of_%s", text);
    replace_token(editor, name, type);
    insert_after(
        editor, semicolon,
        arena_format(
            arena,
            " __attribute__((shared, aligned(__alignof(%s)))) char __bytes_of_%s[sizeof(%s)];"
            " %s &%s = *(%s *)__bytes_of_%s;",
            type, text, type, type, text, type, text));
}

// nvcc never runs the constructor of a local shared variable, and so accepts any.
static void repair_shared_constructor(Editor *editor, const Complaint *complaint) {
    Span declaration = declaration_around(complaint->at);
    const Token *shared = find_attribute(declaration, "shared");
    const Token *storage = find_word(declaration, "static");
    if (!shared || find_word(declaration, "=") || !token_is(declaration.end, ";") ||
        !is_in_function(shared))
        return;
    if (storage) replace_token(editor, storage, "");
    insert_before(editor, declaration.first, "typedef ");
    replace_token(editor, shared, "");
    make_shared_bytes(editor, complaint->at, declaration.end);
}

static const Token *after_template_headings(const Token *at) {
    while (token_is(at, "template") && token_is(at + 1, "<")) {
        at++;
        int depth = 0;
        do {
            depth += token_is(at, "<") - token_is(at, ">");
            at = skip_group(at);
        } while (depth > 0 && at->kind);
    }
    if (token_is(at, "extern") && (at[1].kind == TOKEN_LITERAL || token_is(at + 1, "template")))
        return at + 2;
    return token_is(at, "template") ? at + 1 : at;
}

static void add_attribute(Editor *editor, Span declaration, const char *name) {
    if (!find_attribute(declaration, name))
        insert_before(editor, after_template_headings(declaration.first),
                      arena_format(editor->arena, "__attribute__((%s)) ", name));
}

// To nvcc, declarations that differ only in their execution spaces are of one function.
static void repair_execution_spaces(Editor *editor, const Complaint *complaint) {
    Span later = declaration_around(complaint->at);
    if (!complaint->note) {
        if (!find_attribute(later, "host device global")) add_attribute(editor, later, "device");
        return;
    }
    Span earlier = declaration_around(complaint->note);
    static const char *const spaces[] = {"host", "device", "global"};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        if (!find_attribute(earlier, spaces[i]) && !find_attribute(later, spaces[i])) continue;
        add_attribute(editor, earlier, spaces[i]);
        add_attribute(editor, later, spaces[i]);
    }
}

// clang takes `__device__ int f(); int f() {...}` as two functions.
static void repair_bare_definition(Editor *editor, const Complaint *complaint) {
    if (complaint->note && token_is(declaration_around(complaint->note).end, ";") &&
        !find_attribute(declaration_around(complaint->at), "host device global"))
        repair_execution_spaces(editor, complaint);
}

// An instantiation or a specialisation need not repeat its template's execution space.
static void repair_template_spaces(Editor *editor, const Complaint *complaint) {
    if (complaint->note) repair_execution_spaces(editor, complaint);
}

// In device code, nvcc lets a jump pass `int x = 1;`. C++ lets one pass `int x; x = 1;`.
static void repair_bypassed_variable(Editor *editor, const Complaint *complaint) {
    const Token *name = complaint->at;
    Span declaration = declaration_around(name), type = {declaration.first, name};
    if (!token_is(name + 1, "=") || !token_is(declaration.end, ";") ||
        find_word((Span){name, declaration.end}, ",") || find_word(type, "auto constexpr & = ("))
        return;
    const Token *constant = find_word(type, "*") ? name - 1 : find_word(type, "const");
    if (constant && token_is(constant, "const")) replace_token(editor, constant, "");
    insert_after(editor, name,
                 arena_format(editor->arena, "; %s", token_text(editor->arena, name)));
}

// clang checks an inline function only when a kernel uses it, and then only at the end of the file.
static void repair_host_call(Editor *editor, const Complaint *complaint) {
    const Token *host = NULL;
    Span function = {0};
    for (const Token *at = complaint->at; at; at = enclosing_brace(at)) {
        Span heading = declaration_around(at);
        const Token *attribute = find_attribute(heading, "host");
        if (attribute && !find_word((Span){heading.first, attribute - 3}, "["))
            host = attribute, function = heading;
    }
    bool is_template =
        host && token_is(function.first, "template") && !token_is(function.first + 2, ">");
    if (!host || is_template || find_word(function, "inline __inline __inline__ static constexpr"))
        return;
    insert_before(editor, host - 3,
                  complaint->relocatable ? "inline __attribute__((used)) " : "inline ");
}

static void repair_unroll_count(Editor *editor, const Complaint *complaint) {
    if (complaint->at->kind == TOKEN_PRAGMA && starts_with(complaint->at->start, "#pragma unroll"))
        replace_token(editor, complaint->at, "");
}

static const struct {
    const char *message;
    void (*repair)(Editor *editor, const Complaint *complaint); // null if the text may stay
    const char *note; // words of the note that the repair wants
} repairs[] = {
    {"error: initialization is not supported for __shared__", repair_shared_constructor},
    {"error: no matching constructor", repair_shared_constructor},
    {"does not match any declaration in", repair_execution_spaces, "nearly matches"},
    {"cannot overload __", repair_execution_spaces, "previous declaration"},
    {"target-attribute based function overloads", repair_bare_definition, "previous declaration"},
    {"error: explicit instantiation of", repair_template_spaces, "target attributes do not match"},
    {"error: no function template matches", repair_template_spaces,
     "target attributes do not match"},
    {"note: jump bypasses variable initialization", repair_bypassed_variable},
    {"error: reference to __host__ ", repair_host_call},
    {"error: reference to __device__ function", NULL},
    {"not an integral constant expression", repair_unroll_count},
    {"must be positive", repair_unroll_count},
};

bool may_be_repairable(const char *log) {
    for (size_t i = 0; i < COUNT_OF(repairs); i++)
        if (strstr(log, repairs[i].message)) return true;
    return false;
}

// The token that a line of the form "file:line:column: error: ..." points to; or null.
static const Token *locate(const Editor *editor, const char *line) {
    const char *end = strstr(line, ": error: ");
    if (!end) end = strstr(line, ": note: ");
    if (!end || *line == ' ') return NULL;
    char *file = arena_string(editor->arena, line, end - line);
    unsigned long numbers[2];
    for (int i = 1; i >= 0; i--) {
        char *colon = strrchr(file, ':');
        if (!colon) return NULL;
        *colon = 0;
        numbers[i] = strtoul(colon + 1, NULL, 10);
    }
    return token_at(editor, file, numbers[0], numbers[1]);
}

// Among the notes at the start of `log`.
static const Token *find_note(const Editor *editor, const char *log, const char *words) {
    for (const char *line;
         words && (line = next_line(editor->arena, &log)) && !strstr(line, ": error: ");)
        if (strstr(line, words)) return locate(editor, line);
    return NULL;
}

bool repair_from_diagnostics(Arena *arena, const char **text, const char *log, bool relocatable) {
    if (!may_be_repairable(log)) return false;
    Editor editor = editor_open(arena, *text);
    for (const char *line; (line = next_line(arena, &log));) {
        for (size_t i = 0; i < COUNT_OF(repairs); i++) {
            const Token *at = strstr(line, repairs[i].message) ? locate(&editor, line) : NULL;
            if (at && repairs[i].repair)
                repairs[i].repair(
                    &editor,
                    &(Complaint){at, find_note(&editor, log, repairs[i].note), relocatable});
        }
    }
    return editor_apply(&editor, text);
}

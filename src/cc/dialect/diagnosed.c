// Repairs that clang's errors point the way to.
#include <stdlib.h>

#include "cc/dialect/repair.h"
#include "cc/dialect/tokens.h"

#define HOST_CALL "in __host__ __device__ function"

typedef struct Complaint {
    const char *message;
    const Token *at;
    const Token *note; // where the first note points, or null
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
    return token_is(at, "extern") && at[1].kind == TOKEN_LITERAL ? at + 2 : at;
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
    void (*repair)(Editor *editor, const Complaint *complaint);
} repairs[] = {
    {"initialization is not supported for __shared__", repair_shared_constructor},
    {"does not match any declaration in", repair_execution_spaces},
    {"cannot overload __", repair_execution_spaces},
    {HOST_CALL, repair_host_call},
    {"not an integral constant expression", repair_unroll_count},
    {"must be positive", repair_unroll_count},
};

bool may_be_repairable(const char *log) {
    for (size_t i = 0; i < COUNT_OF(repairs); i++)
        if (strstr(log, repairs[i].message)) return true;
    return false;
}

// The token that a line of the form "file:line:column" + `severity` + "..." points to; or null.
static const Token *locate(const Editor *editor, const char *line, const char *severity) {
    const char *end = strstr(line, severity);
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

static const Token *first_note(const Editor *editor, const char *log) {
    for (const char *line; (line = next_line(editor->arena, &log));)
        if (*line != ' ' && !starts_with(line, "In file included"))
            return strstr(line, "defined here") ? NULL : locate(editor, line, ": note: ");
    return NULL;
}

bool repair_from_diagnostics(Arena *arena, const char **text, const char *log, bool relocatable) {
    if (!may_be_repairable(log)) return false;
    Editor editor = editor_open(arena, *text);
    for (const char *line; (line = next_line(arena, &log));) {
        for (size_t i = 0; i < COUNT_OF(repairs); i++) {
            const Token *at =
                strstr(line, repairs[i].message) ? locate(&editor, line, ": error: ") : NULL;
            if (at)
                repairs[i].repair(&editor,
                                  &(Complaint){line, at, first_note(&editor, log), relocatable});
        }
    }
    return editor_apply(&editor, text);
}

static bool is_host_call(const char *line) {
    return strstr(line, "error: reference to __host__ ") && strstr(line, HOST_CALL);
}

bool has_host_calls(const char *log) { return is_host_call(log); }

bool has_only_host_calls(Arena *arena, const char *log) {
    bool any = has_host_calls(log);
    for (const char *line; (line = next_line(arena, &log));)
        if (*line != ' ' && strstr(line, "error: ") && !is_host_call(line)) return false;
    return any;
}

const char *host_calls_as_warnings(Arena *arena, const char *log) {
    Text text = {0};
    for (const char *line; (line = next_line(arena, &log));) {
        const char *error = is_host_call(line) ? strstr(line, "error: ") : NULL;
        if (error)
            text_format(arena, &text, "%.*swarning%s; a device thread that gets here traps\n",
                        (int)(error - line), line, error + strlen("error"));
        else
            text_format(arena, &text, "%s\n", line);
    }
    return text_string(text);
}

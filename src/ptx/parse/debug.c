// Directives that do not change what a program does: .file, .loc, .section and .pragma.
#include "ptx/parse/parser.h"

static char *parse_string(Parser *p) {
    Text text = p->lexer->text;
    if (!accept(p->lexer, TOKEN_STRING)) fail_expected(p->lexer, "a string");
    char *string = keep_text(p, text), *out = string;
    for (const char *at = string; *at; out++) {
        bool is_escape = *at == '\\' && strchr("\\\"01234567", at[1]);
        at += is_escape;
        if (!is_escape || *at == '\\' || *at == '"') {
            *out = *at++;
            continue;
        }
        unsigned code = 0;
        for (int i = 0; i < 3 && *at >= '0' && *at <= '7'; i++)
            code = code * 8 + (unsigned)(*at++ - '0');
        *out = (char)code;
    }
    *out = 0;
    return string;
}

// number [folder] name ["," time "," size]
static void parse_file(Parser *p) {
    uint32_t number = parse_plain_integer(p, "a file's number");
    char *path = parse_string(p);
    if (p->lexer->kind == TOKEN_STRING) {
        char *name = parse_string(p);
        path = *name == '/' || !*path ? name : arena_format(p->arena, "%s/%s", path, name);
    }
    while (accept(p->lexer, ',')) parse_expression(p);
    *map_slot(p->arena, &p->files, &number, sizeof number) = path;
}

// file line column
static Position parse_position(Parser *p) {
    Position position = {arena_new(p->arena, PtxLocation),
                         parse_plain_integer(p, "a file's number")};
    position.location->line = parse_plain_integer(p, "a line number");
    position.location->column = parse_plain_integer(p, "a column");
    return position;
}

// The call site has had a .loc of its own, which may in turn be inlined somewhere.
static const PtxLocation *parse_call_site(Parser *p) {
    enum { MAX_SEARCH = 1000 };
    Position site = parse_position(p);
    for (uint32_t back = 1; back <= p->positions.count && back <= MAX_SEARCH; back++) {
        Position earlier = p->positions.at[p->positions.count - back];
        if (earlier.file == site.file && earlier.location->line == site.location->line &&
            earlier.location->column == site.location->column)
            return earlier.location;
    }
    vec_push(p->arena, &p->positions, site);
    return site.location;
}

// position ["," "function_name" label [offset] "," "inlined_at" position]
static void parse_location(Parser *p) {
    Lexer *lexer = p->lexer;
    Position position = parse_position(p);
    while (accept(lexer, ',')) {
        Text attribute = expect_name(lexer, "function_name or inlined_at");
        if (text_is(attribute, "inlined_at")) {
            position.location->inlined_at = parse_call_site(p);
        } else {
            if (!accept(lexer, TOKEN_WORD)) expect_name(lexer, "a label");
            parse_offset(p);
        }
    }
    vec_push(p->arena, &p->positions, position);
    p->location = position.location;
}

static void parse_section(Parser *p) {
    Text name = {p->lexer->start, (uint32_t)(p->lexer->next - p->lexer->start)};
    if (!accept(p->lexer, TOKEN_WORD)) expect_name(p->lexer, "a section's name");
    Text text = lexer_skip_braces(p->lexer);
    vec_push(p->arena, &p->module->sections, (PtxSection){keep_text(p, name), keep_text(p, text)});
}

bool parse_annotation(Parser *p) {
    Lexer *lexer = p->lexer;
    Mark mark = {MARK_DEBUG, lexer->start};
    if (accept_word(lexer, "loc")) {
        parse_location(p);
        mark.kind = MARK_LOCATION;
        mark.location = p->location;
    } else if (accept_word(lexer, "file")) {
        parse_file(p);
    } else if (accept_word(lexer, "section")) {
        parse_section(p);
    } else if (accept_word(lexer, "pragma")) {
        do parse_string(p);
        while (accept(lexer, ','));
        expect(lexer, ';');
        return true;
    } else {
        return false;
    }
    mark.end = lexer->previous_end;
    if (p->outline) vec_push(p->arena, &p->outline->marks, mark);
    return true;
}

void resolve_locations(Parser *p) {
    vec_each (position, &p->positions) {
        const char *file = map_get(&p->files, &position.file, sizeof position.file);
        position.location->file = file ? file : "?";
    }
}

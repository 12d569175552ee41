#include "cc/options.h"

#include <ctype.h>
#include <stdio.h>

typedef struct Parser {
    Arena *arena;
    Options *options;
    Words unknown;
    unsigned depth; // of options files
} Parser;

static void parse_words(Parser *parser, Words words);

#define usage_error(parser, ...) arena_fail((parser)->arena, ERROR_INVALID_VALUE, __VA_ARGS__)

static Words comma_list(Parser *parser, const char *value) {
    // Only a value that starts with a quote is taken as quoted: folders may have apostrophes.
    if (*value == '"') return words_split(parser->arena, value, ",");
    Words items = {0};
    for (size_t length; *value; value += length + (value[length] != 0)) {
        length = strcspn(value, ",");
        if (length) vec_push(parser->arena, &items, arena_string(parser->arena, value, length));
    }
    return items;
}

// Defines the function of a CALL row.
#define HANDLER(name) static void name(Parser *parser, const char *value __attribute__((unused)))

HANDLER(compile_relocatable) {
    if (parser->options->phase < PHASE_OBJECT) parser->options->phase = PHASE_OBJECT;
    parser->options->relocatable = CHOICE_TRUE;
}
HANDLER(add_dependencies) { parser->options->dependencies = DEPENDENCIES_ALL; }
HANDLER(add_user_dependencies) { parser->options->dependencies = DEPENDENCIES_USER; }
HANDLER(list_dependencies) {
    parser->options->phase = PHASE_DEPENDENCIES;
    add_dependencies(parser, value);
}
HANDLER(list_user_dependencies) {
    parser->options->phase = PHASE_DEPENDENCIES;
    add_user_dependencies(parser, value);
}
HANDLER(remap_file) {
    words_add(parser->arena, &parser->options->clang_flags, "-Xclang", "-remap-file", "-Xclang",
              value);
}
HANDLER(add_architecture) { targets_add(parser->arena, &parser->options->targets, value); }
HANDLER(add_generated_code) {
    targets_add_gencode(parser->arena, &parser->options->targets, value);
}
HANDLER(check_codes) { targets_check_codes(parser->arena, value); }
HANDLER(warn_of_reordering) { words_add(parser->arena, &parser->options->host_flags, "-Wreorder"); }
HANDLER(allow_deprecated) {
    words_add(parser->arena, &parser->options->host_flags, "-Wno-deprecated-declarations");
}

HANDLER(read_options_files) {
    enum { DEEPEST = 16 };
    if (++parser->depth > DEEPEST)
        usage_error(parser, "the options file %s includes itself", value);
    Words files = comma_list(parser, value);
    vec_each (file, &files)
        parse_words(parser,
                    words_split(parser->arena, read_file(parser->arena, file, NULL), " \t\r\n"));
    parser->depth--;
}

// A comma starts another macro, unless it is escaped, nested, or not followed by a name.
HANDLER(define_macros) {
    Text macro = {0};
    int depth = 0;
    bool quoted = false;
    for (const char *at = value; *at; at++) {
        if (*at == '"') quoted = !quoted;
        if (!quoted) depth += !!strchr("({[<", *at) - !!strchr(")}]>", *at);
        if (*at == ',' && !quoted && depth <= 0 &&
            (isalpha((unsigned char)at[1]) || at[1] == '_')) {
            words_add(parser->arena, &parser->options->defines, macro.at);
            macro = (Text){0};
            continue;
        }
        if (starts_with(at, "\\,")) at++;
        text_append(parser->arena, &macro, at, 1);
    }
    words_add(parser->arena, &parser->options->defines, macro.at);
}

HANDLER(take_assembler_options) {
    Words words = words_split(parser->arena, value, ", ");
    vec_each (word, &words) {
        if (is_one_of(word, "-v --verbose")) parser->options->resource_usage = true;
        if (ends_with(word, "-suppress-double-demote-warning"))
            parser->options->no_double_warning = true;
    }
}

HANDLER(check_machine) {
    if (!strcmp(value, "32"))
        usage_error(parser, "32-bit programs are not supported; build with -m64");
    if (strcmp(value, "64") != 0)
        words_add(parser->arena, &parser->options->host_flags,
                  arena_format(parser->arena, "-m%s", value));
}

static const char warning_kinds[] = "all-warnings cross-execution-space-call reorder "
                                    "default-stream-launch missing-launch-bounds "
                                    "ext-lambda-captures-this deprecated-declarations";

HANDLER(make_warnings_errors) {
    Words kinds = comma_list(parser, *value ? value : "all-warnings");
    vec_each (kind, &kinds) {
        if (!strcmp(kind, "all-warnings"))
            parser->options->warnings_are_errors = true;
        else if (!strcmp(kind, "cross-execution-space-call"))
            parser->options->no_crossing_calls = true;
        else if (!is_one_of(kind, warning_kinds) ||
                 is_one_of(kind, "reorder deprecated-declarations"))
            words_add(parser->arena, &parser->options->host_flags,
                      arena_format(parser->arena, "-Werror=%s", kind));
    }
}

typedef enum Kind {
    KIND_HEADING,
    KIND_FLAG,
    KIND_TEXT,
    KIND_CHOICE,
    KIND_LIST,
    KIND_WORDS,
    KIND_STOP,
    KIND_CALL,
    KIND_IGNORED,
    KIND_REFUSED,
} Kind;

typedef struct Option {
    Kind kind;
    const char *name, *short_name;
    const char *value; // null if it takes none
    const char *help;
    size_t field; // its offset in Options, or a Phase
    void (*call)(Parser *parser, const char *value);
} Option;

#define FIELD(field) offsetof(Options, field)
#define HEADING(text) {KIND_HEADING, "", "", NULL, text},
#define FLAG(name, brief, field, help) {KIND_FLAG, name, brief, NULL, help, FIELD(field)},
#define TEXT(name, brief, field, value, help) {KIND_TEXT, name, brief, value, help, FIELD(field)},
#define CHOICE(name, brief, field, help)                                                           \
    {KIND_CHOICE, name, brief, "true|false", help, FIELD(field)},
#define LIST(name, brief, field, value, help) {KIND_LIST, name, brief, value, help, FIELD(field)},
#define WORDS(name, brief, field, value, help) {KIND_WORDS, name, brief, value, help, FIELD(field)},
#define STOP(name, brief, phase, help) {KIND_STOP, name, brief, NULL, help, phase},
#define CALL(name, brief, function, value, help) {KIND_CALL, name, brief, value, help, 0, function},
#define IGNORED(name, brief, value) {KIND_IGNORED, name, brief, value},
#define REFUSED(name, brief, reason) {KIND_REFUSED, name, brief, NULL, reason},
static const Option table[] = {
#include "cc/options.def"
};

// Either name goes with one dash or two. Sets `value` if the word also holds it.
static const Option *find_option(const char *word, const char **value) {
    const char *name = word + 1 + (word[1] == '-');
    size_t length = strcspn(name, "=");
    for (const Option *option = table; length && option < table + COUNT_OF(table); option++) {
        for (int brief = 0; brief < 2; brief++) {
            const char *known = brief ? option->short_name : option->name;
            if (strncmp(known, name, length) != 0 || known[length]) continue;
            *value = name[length] ? name + length + 1 : NULL;
            return option;
        }
    }
    for (const Option *option = table; option < table + COUNT_OF(table); option++) {
        const char *brief = option->short_name;
        bool joins = is_one_of(brief, "D U I L l O o m x isystem MF MT") ||
                     (!strcmp(brief, "t") && isdigit((unsigned char)word[2]));
        if (!joins || !starts_with(word + 1, brief)) continue;
        *value = word + 1 + strlen(brief);
        return option;
    }
    return NULL;
}

// A value named as "a|b" must be one of those.
static void check_value(Parser *parser, const Option *option, const char *value) {
    if (strchr(option->value, '|') &&
        !words_contain(words_split(parser->arena, option->value, "|"), value))
        usage_error(parser, "-%s takes %s, not '%s'", option->short_name, option->value, value);
}

static void apply(Parser *parser, const Option *option, const char *value) {
    Arena *arena = parser->arena;
    void *field = (char *)parser->options + option->field;
    if (option->value) check_value(parser, option, value);
    switch (option->kind) {
    case KIND_FLAG: *(bool *)field = true; break;
    case KIND_TEXT: *(const char **)field = value; break;
    case KIND_CHOICE: *(Choice *)field = *value == 't' ? CHOICE_TRUE : CHOICE_FALSE; break;
    case KIND_LIST: words_extend(arena, field, comma_list(parser, value)); break;
    case KIND_WORDS: words_extend(arena, field, words_split(arena, value, ", \t")); break;
    case KIND_STOP:
        // -dlink -cubin asks for the linked image; otherwise the earliest stop wins.
        parser->options->link_image |= option->field == PHASE_DEVICE_LINK;
        if (option->field > parser->options->phase) parser->options->phase = (Phase)option->field;
        break;
    case KIND_CALL: option->call(parser, value); break;
    case KIND_REFUSED: usage_error(parser, "-%s is not supported: %s", option->name, option->help);
    case KIND_HEADING:
    case KIND_IGNORED: break;
    }
}

// The value of an option that may go without one, given the word after it; null to take that word.
static const char *default_value(const Option *option, const char *next) {
    if (option->call == make_warnings_errors)
        return next && starts_with_one_of(next, warning_kinds) && !strchr(next, '.') ? NULL : "";
    if (!strcmp(option->short_name, "O"))
        return next && isdigit((unsigned char)next[0]) && !next[1] ? NULL : "1";
    return NULL;
}

static void parse_words(Parser *parser, Words words) {
    for (uint32_t i = 0; i < words.count; i++) {
        const char *word = words.at[i], *next = i + 1 < words.count ? words.at[i + 1] : NULL;
        const char *value = NULL;
        const Option *option = NULL;
        if (*word == '@') {
            read_options_files(parser, word + 1);
        } else if (*word != '-' || !word[1]) {
            words_add(parser->arena, &parser->options->inputs, *word ? word : NULL);
        } else if (!(option = find_option(word, &value))) {
            words_add(parser->arena, &parser->options->host_flags, word);
            words_add(parser->arena, &parser->unknown, word);
        } else {
            if (value && !option->value) usage_error(parser, "-%s takes no value", option->name);
            if (option->value && !value && !(value = default_value(option, next))) {
                if (!next) usage_error(parser, "%s needs a value", word);
                value = words.at[++i];
            }
            apply(parser, option, value ? value : "");
        }
    }
}

void options_parse(Arena *arena, Options *options, Words arguments) {
    Parser parser = {arena, options};
    parse_words(&parser, arguments);
    vec_each (word, &parser.unknown)
        if (!options->forward_unknown && !starts_with_one_of(word, "-f -W -g -pthread -rdynamic"))
            usage_error(&parser,
                        "unknown option %s; if it is for the host compiler, write "
                        "-Xcompiler %s",
                        word, word);
    if (!options->targets.count) targets_add(arena, &options->targets, DEFAULT_ARCHITECTURE);
}

void options_print_help(void) {
    enum { COLUMN = 36 };
    puts("Usage: anywarp cc [OPTION]... FILE...\n\n"
         "Builds .cu, .c, .cpp and .ptx files, objects and libraries, with nvcc's options.\n"
         "Their long names work too, and those that steer NVIDIA's own tools are accepted.");
    for (const Option *option = table; option < table + COUNT_OF(table); option++) {
        if (option->kind == KIND_HEADING) {
            printf("\n%s:\n", option->help);
        } else if (option->help && option->kind != KIND_REFUSED) {
            int width = printf("  -%s %s", option->short_name, option->value ? option->value : "");
            if (width >= COLUMN) width = !putchar('\n');
            printf("%*s%s\n", COLUMN - width, "", option->help);
        }
    }
}

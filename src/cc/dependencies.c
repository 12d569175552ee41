#include "cc/dependencies.h"

#include "base/map.h"
#include "cc/toolkit.h"

// The name at *cursor, without make's escapes; null at the end of the rule.
static const char *next_name(Arena *arena, const char **cursor) {
    const char *at = *cursor;
    while (*at == ' ' || starts_with(at, "\\\n")) at += *at == ' ' ? 1 : 2;
    Text name = {0};
    for (; *at && *at != ' ' && *at != '\n'; at++) {
        if ((*at == '\\' && (at[1] == ' ' || at[1] == '#')) || starts_with(at, "$$")) at++;
        text_append(arena, &name, at, 1);
    }
    *cursor = at;
    return name.at;
}

void add_dependencies(Arena *arena, Words *files, const char *rule) {
    Map known = {0};
    vec_each (file, files) *map_slot(arena, &known, file, strlen(file)) = files;
    const char *cursor = strstr(rule, ": ");
    if (!cursor) return;
    cursor++;
    for (const char *name; (name = next_name(arena, &cursor));) {
        void **seen = map_slot(arena, &known, name, strlen(name));
        if (!*seen) words_add(arena, files, name);
        *seen = files;
    }
}

static const char *escaped(Arena *arena, const char *name) {
    Text text = {0};
    for (; *name; name++) {
        if (strchr(" #$", *name)) text_append(arena, &text, *name == '$' ? "$" : "\\", 1);
        text_append(arena, &text, name, 1);
    }
    return text_string(text);
}

const char *dependency_rule(Arena *arena, const Options *options, const char *target, Words files) {
    Words system = {0};
    if (options->dependencies == DEPENDENCIES_USER) {
        words_add(arena, &system, "/usr/include", "/usr/lib", "/usr/local/include",
                  toolkit_path(arena, "include"));
        words_extend(arena, &system, options->system_folders);
    }
    Text rule = {0}, phony = {0};
    text_format(arena, &rule, "%s :",
                options->dependency_target ? options->dependency_target : escaped(arena, target));
    vec_each (file, &files) {
        bool is_system = false;
        vec_each (folder, &system)
            is_system |= starts_with(file, folder) && file[strlen(folder)] == '/';
        if (file_index && is_system) continue;
        text_format(arena, &rule, "%s %s", file_index ? " \\\n   " : "", escaped(arena, file));
        if (file_index && options->phony_targets)
            text_format(arena, &phony, "\n%s:\n", escaped(arena, file));
    }
    return arena_format(arena, "%s\n%s", rule.at, text_string(phony));
}

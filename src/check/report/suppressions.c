// Each line of a suppression file is a kind, or *, and a pattern for FILE:LINE or a kernel's name.
#include <fnmatch.h>

#include "check/report/report.h"

#define BLANKS " \t\r"

static bool is_kind(const char *word) {
    for (Kind kind = KIND_NONE + 1; kind < KIND_COUNT; kind++)
        if (!strcmp(word, kind_names[kind])) return true;
    return !strcmp(word, "*");
}

void read_suppressions(Report *report, const char *path) {
    Arena *arena = report->arena;
    const char *cursor = read_file(arena, path, NULL), *line;
    for (unsigned number = 1; (line = next_line(arena, &cursor)); number++) {
        line += strspn(line, BLANKS);
        if (!*line || *line == '#') continue;
        const char *kind = arena_string(arena, line, strcspn(line, BLANKS));
        const char *pattern = line + strlen(kind) + strspn(line + strlen(kind), BLANKS);
        size_t length = strlen(pattern);
        while (length && strchr(BLANKS, pattern[length - 1])) length--;
        if (!is_kind(kind) || !length)
            arena_fail(arena, ERROR_INVALID_VALUE,
                       "%s:%u: expected a kind of finding, such as global-race, and then FILE:LINE "
                       "or a kernel's name",
                       path, number);
        vec_push(arena, &report->suppressions,
                 (Suppression){kind, arena_string(arena, pattern, length)});
    }
}

// The pattern may leave out a file's folders, and a kernel's result type and parameters.
static bool matches(Arena *arena, const char *pattern, Place place) {
    if (!place.site) return false;
    const char *kernel = place.site->kernel;
    if (*kernel && !fnmatch(pattern, kernel, 0)) return true;
    if (starts_with(kernel, "void ")) kernel += strlen("void ");
    if (*kernel && !fnmatch(pattern, arena_string(arena, kernel, strcspn(kernel, "<(")), 0))
        return true;
    return place.file && !fnmatch(arena_format(arena, *pattern == '/' ? "*%s" : "*/%s", pattern),
                                  arena_format(arena, "/%s:%u", place.file, place.line), 0);
}

bool is_suppressed(const Report *report, const Entry *entry) {
    vec_each (rule, &report->suppressions) {
        if (fnmatch(rule.kind, kind_names[entry->kind], 0)) continue;
        if (matches(report->arena, rule.pattern, entry->places[ROLE_MAIN]) ||
            matches(report->arena, rule.pattern, entry->places[ROLE_OTHER]))
            return true;
    }
    return false;
}

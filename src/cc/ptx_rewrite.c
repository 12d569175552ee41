#include "cc/ptx_rewrite.h"

#include <stdlib.h>

#include "base/map.h"

static const char *with_directive(Arena *arena, const char *ptx, const char *name,
                                  const char *value) {
    const char *at = strstr(ptx, name);
    if (!at) return ptx;
    at += strlen(name);
    return arena_format(arena, "%.*s%s%s", (int)(at - ptx), ptx, value, at + strcspn(at, ",\n"));
}

const char *with_target(Arena *arena, const char *ptx, ArchTarget target, unsigned version) {
    ptx = with_directive(arena, ptx, "\n.version ",
                         arena_format(arena, "%u.%u", version / 10, version % 10));
    return with_directive(arena, ptx, "\n.target sm_", arch_target_name(target).text);
}

// The start of the statement whose opcode is at `opcode`: its guard, if it has one.
static const char *statement_start(const char *ptx, const char *opcode) {
    const char *at = opcode;
    while (at > ptx && strchr(" \t\n", at[-1])) at--;
    while (at > ptx && !strchr(" \t\n;{}:@", at[-1])) at--;
    return at > ptx && at[-1] == '@' ? at - 1 : opcode;
}

const char *with_warp_masks(Arena *arena, const char *ptx) {
    Text result = {0};
    const char *copied = ptx;
    for (const char *at = ptx + 1; (at = strpbrk(at, "sv/\"")); at++) {
        if (*at == '"' || starts_with(at, "//")) {
            at += strcspn(at + 1, *at == '"' ? "\"\n" : "\n") + 1;
            if (!*at) break;
            continue;
        }
        if (!(starts_with(at, "shfl.") || starts_with(at, "vote.")) || !strchr(" \t\n;{}:", at[-1]))
            continue;
        const char *suffixes = at + strlen("shfl"), *end = strchr(at, ';');
        if (!end || memmem(suffixes, strcspn(suffixes, " \t\n"), ".sync", strlen(".sync")))
            continue;
        const char *start = statement_start(copied, at);
        int guard = (int)(at - start);
        text_append(arena, &result, copied, start - copied);
        text_format(arena, &result,
                    "{ .reg .b32 %%active_lanes; %.*sactivemask.b32 %%active_lanes; "
                    "%.*s.sync%.*s, %%active_lanes; }",
                    guard, start, (int)(suffixes - start), start, (int)(end - suffixes), suffixes);
        copied = end + 1;
        at = end;
    }
    return result.count ? arena_format(arena, "%s%s", result.at, copied) : ptx;
}

const char *with_direct_references(Arena *arena, const char *ptx) {
    if (!strstr(ptx, ".texref ") && !strstr(ptx, ".surfref ")) return ptx;
    // `holds` maps a register to its reference. One that is assigned in two places holds neither.
    Map references = {0}, holds = {0};
    Text result = {0};
    for (const char *line; (line = next_line(arena, &ptx));) {
        Words words = words_split(arena, line, " \t,;");
        const char *last = words.count ? words.at[words.count - 1] : "",
                   *bracket = strchr(line, '[');
        if (words_contain(words, ".texref") || words_contain(words, ".surfref")) {
            *map_slot(arena, &references, last, strlen(last)) = (void *)last;
        } else if (words_contain(words, ".entry") || words_contain(words, ".func")) {
            holds = (Map){0};
        } else if (words.count == 3 && starts_with(words.at[0], "mov.")) {
            void **held = map_slot(arena, &holds, words.at[1], strlen(words.at[1]));
            void *reference = map_get(&references, last, strlen(last));
            *held = *held || !reference ? "" : reference;
        } else if (bracket) {
            size_t length = strcspn(bracket + 1, ",] ");
            const char *name = map_get(&holds, bracket + 1, length);
            if (name && *name)
                line = arena_format(arena, "%.*s[%s%s", (int)(bracket - line), line, name,
                                    bracket + 1 + length);
        }
        text_format(arena, &result, "%s\n", line);
    }
    return result.at;
}

const char *source_location(Arena *arena, const char *ptx, unsigned line) {
    unsigned long file = 0, row = 0;
    for (const char *at = ptx; *at && line--; at = strchrnul(at + 1, '\n')) {
        if (!starts_with(at, "\n\t.loc\t")) continue;
        char *end;
        unsigned long its_file = strtoul(at + strlen("\n\t.loc\t"), &end, 10);
        unsigned long its_row = strtoul(end, NULL, 10);
        if (its_row) file = its_file, row = its_row;
    }
    const char *name = strstr(ptx, arena_format(arena, "\t.file\t%lu \"", file));
    if (!row || !name) return NULL;
    name = strchr(name, '"') + 1;
    return arena_format(arena, "%.*s:%lu", (int)strcspn(name, "\""), name, row);
}

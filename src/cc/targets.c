#include "cc/targets.h"

#include <ctype.h>
#include <stdlib.h>

#include "cc/toolkit.h"

// What the CPU device reports by default, and the oldest that `all` stands for in CUDA 13.
enum { CPU_ARCHITECTURE = 80, FIRST_OF_ALL = 75 };

void targets_insert(Arena *arena, Targets *targets, ArchTarget target) {
    uint32_t place = 0;
    vec_each (other, targets) {
        if (other.number == target.number && other.suffix == target.suffix) return;
        place += other.number == target.number ? other.suffix < target.suffix
                                               : other.number < target.number;
    }
    vec_push(arena, targets, target);
    memmove(targets->at + place + 1, targets->at + place,
            (targets->count - 1 - place) * sizeof target);
    targets->at[place] = target;
}

static ArchTarget parse_target(Arena *arena, const char *name) {
    ArchTarget target;
    const char *number = starts_with(name, "lto_") ? name + strlen("lto_") : name;
    if (!arch_target_parse(number, &target) || !arch_find(target.number))
        arena_fail(arena, ERROR_INVALID_VALUE,
                   "there is no architecture '%s'; --list-gpu-code lists them", name);
    if (target.number == 21) target.number = 20; // sm_21 has no virtual architecture of its own
    return target;
}

void targets_add(Arena *arena, Targets *targets, const char *name) {
    if (is_one_of(name, "all all-major")) {
        size_t count;
        const Arch *all = arch_table(&count);
        for (const Arch *arch = all; arch < all + count; arch++)
            if (arch->number == FIRST_OF_ALL ||
                (arch->number > FIRST_OF_ALL && (!strcmp(name, "all") || arch->number % 10 == 0)))
                targets_insert(arena, targets, (ArchTarget){arch->number});
    } else if (!strcmp(name, "native")) {
        unsigned number = toolkit_native_architecture(arena);
        targets_insert(arena, targets, (ArchTarget){number ? number : CPU_ARCHITECTURE});
    } else {
        Words unquoted = words_split(arena, name, "");
        targets_insert(arena, targets, parse_target(arena, unquoted.count ? unquoted.at[0] : name));
    }
}

// Lists come bare, in brackets, or in quotes that may have been escaped once too often.
static Words list_items(Arena *arena, const char *list) {
    char *copy = arena_string(arena, list, strlen(list));
    for (char *at = copy; (at = strpbrk(at, "[]\"'\\"));) *at = ' ';
    return words_split(arena, copy, ", ");
}

void targets_check_codes(Arena *arena, const char *list) {
    Words codes = list_items(arena, list);
    vec_each (code, &codes) parse_target(arena, code);
}

void targets_add_gencode(Arena *arena, Targets *targets, const char *specification) {
    Words items = list_items(arena, specification);
    bool in_arch = false, found = false;
    vec_each (item, &items) {
        if (starts_with_one_of(item, "arch= code=")) {
            in_arch = *item == 'a';
            item = strchr(item, '=') + 1;
        }
        if (!*item) continue;
        ArchTarget target = parse_target(arena, item);
        if (in_arch) targets_insert(arena, targets, target);
        found |= in_arch;
    }
    if (!found)
        arena_fail(arena, ERROR_INVALID_VALUE,
                   "-gencode takes arch=compute_NN,code=sm_NN, not '%s'", specification);
}

typedef VEC(unsigned long) Cuts; // values of __CUDA_ARCH__ at which the source changes

static bool is_test_of_definition(const char *text, const char *macro) {
    while (macro > text && strchr(" \t(", macro[-1])) macro--;
    return (macro - text >= 7 && starts_with(macro - 7, "defined")) ||
           (macro - text >= 5 && starts_with_one_of(macro - 5, "ifdef fndef"));
}

static bool is_in_line_comment(const char *text, const char *at) {
    while (at > text && *at != '\n' && !starts_with_one_of(at, "// /*")) at--;
    return *at == '/';
}

// Returns whether the macro is also used in some way other than comparing it with a number.
static bool find_cuts(Arena *arena, const char *text, Cuts *cuts) {
    static const char macro[] = "__CUDA_ARCH__";
    bool other_use = false;
    for (const char *at = text; (at = strstr(at, macro)); at++) {
        if (is_test_of_definition(text, at)) continue;
        const char *relation = at + strlen(macro);
        relation += strspn(relation, " \t)");
        const char *number = relation + strspn(relation, "<>=! \t(");
        if (!strchr("<>=!", *relation) || !isdigit((unsigned char)*number)) {
            other_use |= !is_in_line_comment(text, at);
            continue;
        }
        unsigned long value = strtoul(number, NULL, 10);
        bool below = starts_with(relation, ">=") || (*relation == '<' && relation[1] != '=');
        if (below || *relation == '=' || *relation == '!') vec_push(arena, cuts, value);
        if (!below) vec_push(arena, cuts, value + 1);
    }
    return other_use;
}

Targets targets_told_apart(Arena *arena, Targets targets, Words sources) {
    if (targets.count == 1) return targets;
    Cuts cuts = {0};
    bool other_use = false;
    vec_each (source, &sources)
        other_use |= find_cuts(arena, read_file(arena, source, NULL), &cuts);

    Targets distinct = {0};
    vec_each (target, &targets) {
        const ArchTarget *last = distinct.count ? &distinct.at[distinct.count - 1] : NULL;
        bool differs = !last || last->suffix || target.suffix;
        vec_each (cut, &cuts)
            differs |= last && last->number * 10 < cut && cut <= target.number * 10;
        // Any target might differ. Serve exactly the CPU device and the newest card.
        bool is_last = target_index + 1 == targets.count;
        if (other_use && (is_last || (target.number <= CPU_ARCHITECTURE &&
                                      targets.at[target_index + 1].number > CPU_ARCHITECTURE)))
            differs = true;
        if (differs) vec_push(arena, &distinct, target);
    }
    return distinct;
}

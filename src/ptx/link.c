// Links by editing text, so that the result also suits NVIDIA's driver. It has, in this order, the
// source files, a prototype of each function, the variables, and the functions' bodies.
#include "ptx/link.h"

#include <stdlib.h>
#include <string.h>

#include "ptx/parse/outline.h"

typedef struct Unit {
    const PtxLinkInput *input;
    const char *text;
    PtxModule *module;
    Outline outline;
    bool included;
    Map symbols; // by the name in this unit
} Unit;

// A function or a variable of the result, and the statement that stands for it there.
typedef struct Entity {
    const char *name;
    const Unit *unit;
    const Item *item;
    const Item *declaration; // in the same unit; differs from `item` only for an .alias
    bool address_taken;
    bool started, declared; // a variable, in the result
} Entity;

typedef struct Linker {
    Arena arena;
    PtxLinkMode mode;
    Unit *units;
    size_t count;
    Map names; // of the result
    VEC(Entity *) entities;
    Map files;
    VEC(char) text;
} Linker;

static const char *name_of(const Item *item) {
    return item->function ? item->function->name : item->variable ? item->variable->name : NULL;
}

static PtxLinkage linkage_of(const Item *item) {
    return item->function ? item->function->linkage : item->variable->linkage;
}

static Entity *find(const Map *map, const char *name) { return map_get(map, name, strlen(name)); }

static void enter(Linker *k, Map *map, const char *name, Entity *entity) {
    *map_slot(&k->arena, map, name, strlen(name)) = entity;
}

static Entity *add_entity(Linker *k, const char *name, const Unit *unit, const Item *item) {
    Entity *entity = arena_new(&k->arena, Entity);
    *entity = (Entity){name, unit, item, item};
    enter(k, &k->names, name, entity);
    vec_push(&k->arena, &k->entities, entity);
    return entity;
}

static void adopt(Entity *entity, const Unit *unit, const Item *item) {
    entity->unit = unit;
    entity->item = item;
    if (item->head_end) entity->declaration = item;
}

static int strength(const Item *item) {
    PtxLinkage linkage = linkage_of(item);
    return !item->is_definition            ? 0
           : linkage == PTX_LINKAGE_WEAK   ? 1
           : linkage == PTX_LINKAGE_COMMON ? 2
                                           : 3;
}

static bool agree(const Item *first, const Item *second) {
    if (first->function || second->function)
        return first->function && second->function &&
               ptx_same_signature(first->function, second->function);
    const PtxVariable *x = first->variable, *y = second->variable;
    bool sizes_may_differ = x->unsized || y->unsized || x->linkage == PTX_LINKAGE_COMMON ||
                            y->linkage == PTX_LINKAGE_COMMON;
    return x->space == y->space && (x->size == y->size || sizes_may_differ);
}

static bool outranks(const Item *item, const Item *holder) {
    if (strength(item) != strength(holder)) return strength(item) > strength(holder);
    if (!item->variable) return false;
    return item->is_definition ? item->variable->size > holder->variable->size
                               : item->variable->alignment > holder->variable->alignment;
}

static void add_external(Linker *k, Unit *unit, const Item *item) {
    const char *name = name_of(item);
    Entity *entity = find(&k->names, name);
    if (!entity) {
        entity = add_entity(k, name, unit, item);
    } else if (!agree(item, entity->item)) {
        arena_fail(&k->arena, ERROR_INVALID_PTX, "`%.300s` has one type in %s and another in %s",
                   name, entity->unit->input->name, unit->input->name);
    } else if (strength(item) == 3 && strength(entity->item) == 3) {
        arena_fail(&k->arena, ERROR_INVALID_PTX,
                   "`%.300s` is defined in both %s and %s; make it static or inline, or keep one",
                   name, entity->unit->input->name, unit->input->name);
    } else if (outranks(item, entity->item)) {
        adopt(entity, unit, item);
    }
    entity->address_taken |= item->function && item->function->address_taken;
    enter(k, &unit->symbols, name, entity);
}

#define each_item(item, unit)                                                                      \
    for (const Item *item = (unit)->outline.items.at;                                              \
         (item) && (item) < (unit)->outline.items.at + (unit)->outline.items.count; (item)++)

static void include(Linker *k, Unit *unit) {
    unit->included = true;
    each_item (item, unit) {
        if (name_of(item) && linkage_of(item) != PTX_LINKAGE_INTERNAL) add_external(k, unit, item);
    }
}

static bool is_wanted(const Linker *k, const Unit *unit) {
    if (!unit->input->from_archive) return true;
    each_item (item, unit) {
        if (!name_of(item) || !item->is_definition) continue;
        if (item->function && item->function->is_kernel) return true;
        const Entity *entity = find(&k->names, name_of(item));
        if (entity && !entity->item->is_definition && linkage_of(item) != PTX_LINKAGE_INTERNAL)
            return true;
    }
    return false;
}

static void add_internals(Linker *k, Unit *unit) {
    each_item (item, unit) {
        const char *name = name_of(item), *unique = name;
        if (!name || linkage_of(item) != PTX_LINKAGE_INTERNAL) continue;
        Entity *entity = find(&unit->symbols, name);
        if (!entity) {
            while (find(&k->names, unique))
                unique = arena_format(&k->arena, "%s$%td", unique, unit - k->units);
            entity = add_entity(k, unique, unit, item);
            entity->address_taken = item->function && item->function->address_taken;
            enter(k, &unit->symbols, name, entity);
        }
        if (item->is_definition) adopt(entity, unit, item);
    }
}

static void put(Linker *k, const char *start, const char *end) {
    size_t size = (size_t)(end - start);
    while (k->text.capacity - k->text.count <= size)
        k->text.at = vec_grow(&k->arena, k->text.at, &k->text.capacity, 1);
    memcpy(k->text.at + k->text.count, start, size);
    k->text.count += (uint32_t)size;
}

static void put_text(Linker *k, const char *text) { put(k, text, strchr(text, 0)); }

static const Mark *first_mark(const Unit *unit, const char *start) {
    uint32_t low = 0, high = unit->outline.marks.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (unit->outline.marks.at[middle].start < start)
            low = middle + 1;
        else
            high = middle;
    }
    return &unit->outline.marks.at[low];
}

#define each_mark(mark, unit, from, to)                                                            \
    for (const Mark *mark = first_mark(unit, from);                                                \
         (mark) < (unit)->outline.marks.at + (unit)->outline.marks.count && (mark)->start < (to);  \
         (mark)++)

static void put_file(Linker *k, const char *path) {
    void **slot = map_slot(&k->arena, &k->files, path, strlen(path));
    if (*slot) return;
    *slot = arena_format(&k->arena, "%u", k->files.count);
    put_text(k, arena_format(&k->arena, ".file %u \"", k->files.count));
    for (const char *at = path; *at; at++) {
        if (*at == '"' || *at == '\\' || *at == '\n')
            put_text(k, arena_format(&k->arena, "\\%03o", *at));
        else
            put(k, at, at + 1);
    }
    put_text(k, "\"\n");
}

// Copies a unit's text with its symbols renamed. Of the debug data, only source lines survive.
static void put_edited(Linker *k, const Unit *unit, const char *start, const char *end) {
    each_mark (mark, unit, start, end) {
        put(k, start, mark->start);
        start = mark->end;
        if (mark->kind == MARK_SYMBOL) put_text(k, find(&unit->symbols, mark->name)->name);
        if (mark->kind != MARK_LOCATION) continue;
        const PtxLocation *at = mark->location;
        put_text(k, arena_format(&k->arena, ".loc %s %u %u",
                                 (const char *)map_get(&k->files, at->file, strlen(at->file)),
                                 at->line, at->column));
    }
    put(k, start, end);
}

static void put_statement(Linker *k, const Unit *unit, const Item *item, PtxLinkage linkage,
                          const char *end) {
    static const char *const linkages[] = {[PTX_LINKAGE_INTERNAL] = "",
                                           [PTX_LINKAGE_VISIBLE] = ".visible ",
                                           [PTX_LINKAGE_WEAK] = ".weak ",
                                           [PTX_LINKAGE_COMMON] = ".common ",
                                           [PTX_LINKAGE_EXTERN] = ".extern "};
    put_text(k, linkages[linkage]);
    if (item->prefix) {
        put(k, item->prefix, item->prefix_end);
        put_text(k, " ");
    }
    put_edited(k, unit, item->start, end);
    put_text(k, item->function && item->is_definition && end == item->end ? "\n\n" : ";\n");
}

static void put_header(Linker *k) {
    PtxModule all = {.version = 14, .target = 10, .map_f64_to_f32 = true};
    for (const Unit *unit = k->units; unit < k->units + k->count; unit++) {
        const PtxModule *module = unit->module;
        if (!unit->included) continue;
        if (all.address_size && module->address_size && all.address_size != module->address_size)
            arena_fail(&k->arena, ERROR_INVALID_PTX, "%s has %u-bit addresses, unlike the others",
                       unit->input->name, module->address_size);
        if (module->address_size) all.address_size = module->address_size;
        if (module->version > all.version) all.version = module->version;
        if (module->target > all.target ||
            (module->target == all.target && module->target_suffix)) {
            all.target = module->target;
            all.target_suffix = module->target_suffix;
        }
        all.map_f64_to_f32 &= module->map_f64_to_f32;
        all.independent_textures |= module->independent_textures;
    }
    put_text(k, arena_format(&k->arena, ".version %u.%u\n.target sm_%u%s%s%s\n", all.version / 10,
                             all.version % 10, all.target, (char[]){all.target_suffix, 0},
                             all.map_f64_to_f32 ? ", map_f64_to_f32" : "",
                             all.independent_textures ? ", texmode_independent" : ""));
    if (all.address_size)
        put_text(k, arena_format(&k->arena, ".address_size %u\n", all.address_size));
}

// Source files, and the registers that ISA 1.x declares at module scope.
static void put_preamble(Linker *k, const Unit *unit, Map *registers) {
    vec_each (mark, &unit->outline.marks)
        if (mark.location) put_file(k, mark.location->file);
    each_item (item, unit) {
        if (name_of(item)) continue;
        void **seen =
            map_slot(&k->arena, registers, item->start, strcspn(item->start, "<,; \t\r\n"));
        if (!*seen) put_statement(k, unit, item, PTX_LINKAGE_INTERNAL, item->end);
        *seen = k;
    }
}

// An initial value may name only variables that are declared before it. In a cycle, one of them
// must be declared ahead of its definition.
static void put_variable(Linker *k, Entity *entity, unsigned depth) {
    enum { MAX_DEPTH = 200 };
    const Item *item = entity->item;
    if (entity->started) return;
    entity->started = true;
    each_mark (mark, entity->unit, item->head_end, item->end) {
        Entity *target = find(&entity->unit->symbols, mark->name);
        if (target == entity || !target->item->variable) continue;
        if (depth < MAX_DEPTH) put_variable(k, target, depth + 1);
        if (!target->declared)
            put_statement(k, target->unit, target->item, PTX_LINKAGE_EXTERN,
                          target->item->head_end);
        target->declared = true;
    }
    put_statement(k, entity->unit, item, linkage_of(item), item->end);
    entity->declared = true;
}

static void put_module(Linker *k) {
    Map registers = {0};
    put_header(k);
    for (const Unit *unit = k->units; unit < k->units + k->count; unit++)
        if (unit->included) put_preamble(k, unit, &registers);
    vec_each (entity, &k->entities) {
        const Item *item = entity->declaration;
        if (item->function && (!item->function->is_kernel || entity->address_taken))
            put_statement(k, entity->unit, item, linkage_of(entity->item), item->head_end);
    }
    vec_each (entity, &k->entities)
        if (entity->item->variable) put_variable(k, entity, 0);
    vec_each (entity, &k->entities) {
        const Item *item = entity->item;
        if (item->function && item->is_definition && item->head_end)
            put_statement(k, entity->unit, item, linkage_of(item), item->end);
    }
    vec_each (entity, &k->entities) {
        if (!entity->item->head_end)
            put_statement(k, entity->unit, entity->item, PTX_LINKAGE_INTERNAL, entity->item->end);
    }
}

static bool is_missing(const Item *item) {
    if (item->is_definition) return false;
    if (item->function) return !ptx_system_call(item->function);
    return item->variable->space != PTX_SPACE_SHARED || !item->variable->unsized;
}

static void check_references(Linker *k, const Entity *user) {
    if (!user->item->is_definition) return;
    each_mark (mark, user->unit, user->item->start, user->item->end) {
        if (mark->kind == MARK_SYMBOL && is_missing(find(&user->unit->symbols, mark->name)->item))
            arena_fail(&k->arena, ERROR_INVALID_PTX,
                       "undefined reference to `%.300s` from `%.300s` in %s; link the file that "
                       "defines it, compiled with -rdc=true",
                       mark->name, name_of(user->item), user->unit->input->name);
    }
}

static void read_unit(Linker *k, Unit *unit) {
    const PtxLinkInput *input = unit->input;
    Error error;
    unit->text = arena_string(&k->arena, input->text, strnlen(input->text, input->size));
    unit->module = ptx_parse_outlined(unit->text, &unit->outline, &error);
    if (!unit->module) arena_fail(&k->arena, error.code, "%s: %s", input->name, error.message);
}

static void link_units(void *context) {
    Linker *k = context;
    Unit *end = k->units + k->count, *last = NULL;
    size_t included = 0;
    for (Unit *unit = k->units; unit < end; unit++) read_unit(k, unit);
    // Objects come first, so that an archive's member never stands in for what one of them has.
    for (size_t pass = 0, before = 0; pass < 2 || included > before; pass++) {
        before = included;
        for (Unit *unit = k->units; unit < end; unit++) {
            if (unit->included || (!pass && unit->input->from_archive) || !is_wanted(k, unit))
                continue;
            include(k, last = unit);
            included++;
        }
    }
    for (Unit *unit = k->units; unit < end; unit++)
        if (unit->included) add_internals(k, unit);
    if (k->mode == PTX_LINK_COMPLETE)
        vec_each (entity, &k->entities) check_references(k, entity);
    // A module on its own keeps all its debug data.
    if (included == 1)
        put_text(k, last->text);
    else
        put_module(k);
}

char *ptx_link(const PtxLinkInput *inputs, size_t count, PtxLinkMode mode, Error *error) {
    Linker k = {.mode = mode, .units = calloc(count + 1, sizeof(Unit)), .count = count};
    char *result = NULL;
    error_set(error, ERROR_OUT_OF_MEMORY, "out of host memory");
    if (!k.units) return NULL;
    for (size_t i = 0; i < count; i++) k.units[i].input = &inputs[i];
    if (arena_try(&k.arena, error, link_units, &k)) result = strndup(k.text.at, k.text.count);
    if (result) *error = (Error){0};
    for (size_t i = 0; i < count; i++) ptx_free(k.units[i].module);
    free(k.units);
    arena_free(&k.arena);
    return result;
}

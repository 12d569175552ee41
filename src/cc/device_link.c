// An object with relocatable device code calls __cudaRegisterLinkedBinary<its id> at start-up. The
// device link makes an object that defines those functions, and holds the linked image.
#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

#include "cc/demangle.h"
#include "cc/device.h"
#include "cc/link.h"
#include "image/elf.h"
#include "image/image.h"
#include "ptx/link.h"

#define REGISTRAR "__cudaRegisterLinkedBinary"

typedef struct Unit {
    const char *name;
    Fatbin fatbin;
    bool from_archive;
} Unit;

typedef struct Scan {
    Build *build;
    const char *file;
    VEC(Unit) units;
    Words called, defined; // registrars
} Scan;

static bool note_unit(void *context, const FoundFatbin *found, Error *error) {
    (void)error;
    Scan *scan = context;
    Arena *arena = scan->build->arena;
    const char *name =
        found->member ? arena_format(arena, "%s(%s)", scan->file, found->member) : scan->file;
    if (found->relocatable)
        vec_push(arena, &scan->units, (Unit){name, found->fatbin, found->member});
    return true;
}

static bool note_registrars(void *context, const ArchiveMember *object, Error *error) {
    Scan *scan = context;
    ElfFile elf;
    ElfSection table;
    if (!elf_open(&elf, object->data, object->size, error) ||
        !elf_find_section(&elf, ".symtab", &table))
        return true;
    for (ElfSymbol symbol = {0}; elf_next_symbol(&elf, &table, &symbol);) {
        Words *list = symbol.section ? &scan->defined : &scan->called;
        if (starts_with(symbol.name, REGISTRAR) && !words_contain(*list, symbol.name))
            words_add(scan->build->arena, list, symbol.name);
    }
    return true;
}

// What is neither an object nor an archive is left for the host's linker to judge.
static void scan_file(Scan *scan, const char *path) {
    Arena *arena = scan->build->arena;
    Error error;
    MappedFile file; // stays mapped until the process ends
    if (strstr(path_name(path), ".so") || !mapped_file_open(&file, path, &error)) return;
    scan->file = path;
    ImageKind kind = image_kind(file.data, file.size);
    if (kind == IMAGE_ARCHIVE)
        archive_visit(file.data, file.size, note_registrars, scan, &error);
    else if (kind == IMAGE_HOST_ELF)
        note_registrars(scan, &(ArchiveMember){"", file.data, file.size}, &error);
    else
        return;
    if (memmem(file.data, file.size, "__nv_relfatbin", strlen("__nv_relfatbin")) &&
        !image_visit_fatbins(file.data, file.size, note_unit, scan, &error))
        arena_fail(arena, error.code, "%s: %s", path, error.message);
}

static void scan_library(Scan *scan, const char *name) {
    Arena *arena = scan->build->arena;
    vec_each (folder, &scan->build->options.library_folders) {
        const char *path = *name == ':' ? arena_format(arena, "%s/%s", folder, name + 1)
                                        : arena_format(arena, "%s/lib%s.a", folder, name);
        if (access(path, R_OK)) continue;
        // NVIDIA's device runtime is machine code, and not ours to link.
        if (strcmp(name, "cudadevrt") != 0) scan_file(scan, path);
        return;
    }
}

// The last PTX in the unit that `target` runs.
static bool choose_ptx(const Unit *unit, ArchTarget target, FatbinEntry *chosen) {
    bool found = false;
    for (FatbinEntry entry = {0}; fatbin_next(&unit->fatbin, &entry);) {
        bool fits = entry.kind == FATBIN_PTX && arch_runs_ptx(target.number, entry.target) &&
                    (!entry.target.suffix || target.suffix);
        if (fits && (!found || entry.target.number >= chosen->target.number)) *chosen = entry;
        found |= fits;
    }
    return found;
}

static const char *keep_text(Arena *arena, char *allocated, const Error *error) {
    if (!allocated)
        arena_fail(arena, ERROR_INVALID_PTX, "device link: %s",
                   with_demangled_names(arena, error->message));
    const char *copy = arena_string(arena, allocated, strlen(allocated));
    free(allocated);
    return copy;
}

// Null if some unit has nothing for the target.
static const char *link_for(Scan *scan, ArchTarget target) {
    Arena *arena = scan->build->arena;
    VEC(PtxLinkInput) inputs = {0};
    Error error;
    vec_each (unit, &scan->units) {
        FatbinEntry entry;
        if (!choose_ptx(&unit, target, &entry)) return NULL;
        const char *ptx = keep_text(arena, fatbin_unpack(&entry, NULL, &error), &error);
        vec_push(arena, &inputs, (PtxLinkInput){unit.name, ptx, strlen(ptx), unit.from_archive});
    }
    return keep_text(arena, ptx_link(inputs.at, inputs.count, PTX_LINK_COMPLETE, &error), &error);
}

static Text link_image(Scan *scan, const char *name) {
    Arena *arena = scan->build->arena;
    Targets targets = {0};
    vec_each (unit, &scan->units) {
        bool has_ptx = false;
        for (FatbinEntry entry = {0}; fatbin_next(&unit.fatbin, &entry);) {
            if (entry.kind == FATBIN_PTX) targets_insert(arena, &targets, entry.target);
            has_ptx |= entry.kind == FATBIN_PTX;
        }
        if (!has_ptx)
            arena_fail(arena, ERROR_NO_BINARY_FOR_GPU,
                       "device link: %s holds machine code and no PTX; compile it again",
                       unit.name);
    }
    DeviceCodes codes = {0};
    vec_each (target, &targets) {
        const char *ptx = link_for(scan, target);
        if (ptx) vec_push(arena, &codes, (DeviceCode){target, ptx});
    }
    if (!codes.count)
        arena_fail(
            arena, ERROR_NO_BINARY_FOR_GPU,
            "device link: the objects have no architecture in common; give all the same -arch");
    return pack_device_code(arena, codes, name);
}

static const char registration[] =
    "void **__cudaRegisterFatBinary(const void *wrapper);\n"
    "void __cudaRegisterFatBinaryEnd(void **handle), __cudaUnregisterFatBinary(void **handle);\n"
    "int atexit(void (*)(void));\n"
    "__attribute__((section(\".nvFatBinSegment\"), aligned(8))) static const struct {\n"
    "    unsigned magic, version;\n"
    "    const void *image, *unused;\n"
    "} wrapper = {0x466243B1, 1, image};\n"
    "static void **handle;\n"
    "static void unregister(void) { __cudaUnregisterFatBinary(handle); }\n"
    "static void add(void (*register_symbols)(void **handle)) {\n"
    "    if (!handle) handle = __cudaRegisterFatBinary(&wrapper), atexit(unregister);\n"
    "    register_symbols(handle);\n"
    "    __cudaRegisterFatBinaryEnd(handle);\n"
    "}\n";

static const char *registration_source(Scan *scan, Text image) {
    Arena *arena = scan->build->arena;
    Text source = {0};
    text_format(
        arena, &source,
        "__attribute__((section(\".nv_fatbin\"), aligned(8))) static const char image[%u] = \"",
        image.count);
    vec_each (byte, &image) {
        unsigned char code = byte;
        char octal[] = {'\\', '0' + (code >> 6), '0' + (code >> 3 & 7), '0' + (code & 7)};
        bool plain = code >= ' ' && code <= '~' && !strchr("\"\\?", code);
        text_append(arena, &source, plain ? &byte : octal, plain ? 1 : sizeof octal);
    }
    text_format(arena, &source, "\";\n%s", registration);
    vec_each (name, &scan->called) {
        for (const char *at = name; *at; at++)
            if (!isalnum((unsigned char)*at) && *at != '_')
                arena_fail(arena, ERROR_INVALID_IMAGE,
                           "device link: an input has a damaged symbol");
        // Weak, since a library and the program that uses it may each link the same code.
        text_format(arena, &source,
                    "__attribute__((weak, visibility(\"hidden\")))\n"
                    "void %s(void (*register_symbols)(void **)) { add(register_symbols); }\n",
                    name);
    }
    return source.at;
}

bool link_device_code(Build *build, Words inputs, const char *output, bool always) {
    Arena *arena = build->arena;
    Scan scan = {build};
    vec_each (input, &inputs) scan_file(&scan, input);
    vec_each (name, &build->options.libraries) scan_library(&scan, name);
    bool awaited = false;
    vec_each (name, &scan.called) awaited |= !words_contain(scan.defined, name);
    if (!awaited && !always) return false;

    Text image = scan.units.count ? link_image(&scan, output) : (Text){0};
    if (build->options.phase > PHASE_OBJECT) {
        if (!image.count && !build->options.dry_run)
            arena_fail(arena, ERROR_INVALID_VALUE, "no input has relocatable device code; use -dc");
        build_write(build, output, image.at, image.count);
        return true;
    }
    const char *source = arena_format(arena, "%s.link.c", build_scratch_stem(build, output));
    write_text(arena, source, image.count ? registration_source(&scan, image) : "");
    Words command = {0};
    words_add(arena, &command, CLANG_PATH, "--cuda-path=/dev/null", "-w", "-fPIC", "-c", source,
              "-o", output);
    build_run(build, command);
    return true;
}

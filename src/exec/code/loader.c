#include "exec/code/loader.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arena.h"
#include "exec/code/relocate.h"
#include "image/elf.h"

#if defined(__x86_64__)
enum { HOST_MACHINE = EM_X86_64 };
#else
enum { HOST_MACHINE = EM_AARCH64 };
#endif

enum { SECTION_ALIGNMENT = 256 }; // that of the widest vector, 32 doubles

// The mapping holds a stub for each symbol, then the sections.
typedef struct Loader {
    Arena arena;
    const Symbol *imports;
    Symbol *exports;
    Code *code;
    ElfFile elf;
    ElfSection symbols;
    size_t symbol_count;
    size_t *offsets; // of each section in the mapping; 0 for one that is left out
} Loader;

static _Noreturn void refuse(Loader *loader, const char *reason, const char *name) {
    arena_fail(&loader->arena, ERROR_INVALID_IMAGE, "cannot load compiled code: %s %s", reason,
               name);
}

static Stub *stubs(const Loader *loader) { return (Stub *)loader->code->start; }

// Null for a section that is left out.
static uint8_t *section_start(const Loader *loader, size_t index) {
    if (index >= loader->elf.section_count || !loader->offsets[index]) return NULL;
    return loader->code->start + loader->offsets[index];
}

static size_t lay_out(Loader *loader) {
    loader->offsets = arena_array(&loader->arena, size_t, loader->elf.section_count);
    size_t size = (loader->symbol_count + 1) * sizeof(Stub);
    ElfSection section;
    for (size_t i = 1; elf_section(&loader->elf, i, &section); i++) {
        if (!(section.flags & SHF_ALLOC) || strcmp(section.name, ".eh_frame") == 0) continue;
        bool is_constant = !(section.flags & SHF_WRITE) || strstr(section.name, ".data.rel.ro");
        if (section.size && !(is_constant && section.data))
            refuse(loader, "it has writable data in", section.name);
        loader->offsets[i] = align_up(size, SECTION_ALIGNMENT);
        size = loader->offsets[i] + section.size;
    }
    return size;
}

static void map_sections(Loader *loader) {
    size_t size = lay_out(loader);
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) arena_fail(&loader->arena, ERROR_OUT_OF_MEMORY, "out of host memory");
    *loader->code = (Code){start, size};
    ElfSection section;
    for (size_t i = 1; elf_section(&loader->elf, i, &section); i++)
        if (loader->offsets[i] && section.size)
            memcpy(loader->code->start + loader->offsets[i], section.data, section.size);
}

static void *resolve(Loader *loader, const ElfSymbol *symbol) {
    if (symbol->section != SHN_UNDEF) {
        uint8_t *section = section_start(loader, symbol->section);
        return section ? section + symbol->value : NULL;
    }
    for (const Symbol *import = loader->imports; import->name; import++)
        if (strcmp(import->name, symbol->name) == 0) return import->address;
    if (strcmp(symbol->name, "_GLOBAL_OFFSET_TABLE_") == 0) return stubs(loader);
    refuse(loader, "it needs the unknown symbol", symbol->name);
}

static void bind_symbols(Loader *loader) {
    for (ElfSymbol symbol = {0}; elf_next_symbol(&loader->elf, &loader->symbols, &symbol);) {
        void *address = resolve(loader, &symbol);
        stubs(loader)[symbol.index] = stub_for(HOST_MACHINE, (uintptr_t)address);
        for (Symbol *export = loader->exports; export->name; export++)
            if (strcmp(export->name, symbol.name) == 0) export->address = address;
    }
    for (const Symbol *export = loader->exports; export->name; export++)
        if (!export->address) refuse(loader, "it does not define", export->name);
}

static void apply_relocations(Loader *loader, const ElfSection *table) {
    uint8_t *start = section_start(loader, table->info);
    ElfSection target;
    if (!start || !elf_section(&loader->elf, table->info, &target)) return;
    Elf64_Rela entry;
    for (size_t at = 0; at + sizeof entry <= table->size; at += sizeof entry) {
        memcpy(&entry, table->data + at, sizeof entry);
        size_t symbol = ELF64_R_SYM(entry.r_info);
        unsigned type = ELF64_R_TYPE(entry.r_info);
        if (symbol >= loader->symbol_count || entry.r_offset > target.size ||
            !relocate(HOST_MACHINE, type, start + entry.r_offset, target.size - entry.r_offset,
                      &stubs(loader)[symbol], entry.r_addend))
            refuse(loader, arena_format(&loader->arena, "a relocation of type %u fails in", type),
                   target.name);
    }
}

static void load(void *argument) {
    Loader *loader = argument;
    ElfFile *elf = &loader->elf;
    if (!elf->is_64_bit || elf->type != ET_REL || elf->machine != HOST_MACHINE ||
        !elf_find_section(elf, ".symtab", &loader->symbols))
        refuse(loader, "it is no object for", "this machine");
    loader->symbol_count = loader->symbols.size / sizeof(Elf64_Sym);
    map_sections(loader);
    bind_symbols(loader);
    ElfSection section;
    for (size_t i = 1; elf_section(elf, i, &section); i++)
        if (section.type == SHT_RELA) apply_relocations(loader, &section);

    char *start = (char *)loader->code->start;
    if (mprotect(start, loader->code->size, PROT_READ | PROT_EXEC) != 0)
        arena_fail(&loader->arena, ERROR_OPERATING_SYSTEM,
                   "this system forbids running generated code: %s", strerror(errno));
    __builtin___clear_cache(start, start + loader->code->size);
}

// perf fixes the path. Since anyone may have put a file there, it must be ours.
static void extend_perf_map(const Loader *loader, const char *name) {
    char path[32];
    snprintf(path, sizeof path, "/tmp/perf-%d.map", getpid());
    int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK,
                    S_IRUSR | S_IWUSR);
    if (file < 0) return;
    struct stat status;
    bool is_ours = fstat(file, &status) == 0 && status.st_uid == geteuid();
    for (ElfSymbol symbol = {0}; elf_next_symbol(&loader->elf, &loader->symbols, &symbol);)
        if (is_ours && symbol.type == STT_FUNC && symbol.section != SHN_UNDEF)
            dprintf(file, "%" PRIx64 " %" PRIx64 " %s:%s\n", stubs(loader)[symbol.index].target,
                    symbol.size, name, symbol.name);
    close(file);
}

bool code_load(Code *code, JitObject object, const Symbol *imports, Symbol *exports,
               const char *perf_name, Error *error) {
    *code = (Code){0};
    Loader loader = {.imports = imports, .exports = exports, .code = code};
    bool loaded = elf_open(&loader.elf, object.bytes, object.size, error) &&
                  arena_try(&loader.arena, error, load, &loader);
    if (!loaded) code_unload(code);
    if (loaded && perf_name) extend_perf_map(&loader, perf_name);
    arena_free(&loader.arena);
    return loaded;
}

void code_unload(Code *code) {
    if (code->start) munmap(code->start, code->size);
    *code = (Code){0};
}

// libelf is not used because the driver, which reads cubins, must need nothing but libc.
#include "image/elf.h"

#include <elf.h>

#include "image/fatbin_format.h"

// Copies a record of either class into the 64-bit form, field by field.
#define READ_RECORD(elf, Record, source, FIELDS)                                                   \
    Elf64_##Record record = {0};                                                                   \
    if ((elf)->is_64_bit) {                                                                        \
        memcpy(&record, source, sizeof record);                                                    \
    } else {                                                                                       \
        Elf32_##Record narrow;                                                                     \
        memcpy(&narrow, source, sizeof narrow);                                                    \
        FIELDS                                                                                     \
    }
#define WIDEN(field) record.field = narrow.field;
#define RECORD_SIZE(elf, Record)                                                                   \
    ((elf)->is_64_bit ? sizeof(Elf64_##Record) : sizeof(Elf32_##Record))

static Elf64_Shdr section_header(const ElfFile *elf, size_t index) {
    READ_RECORD(elf, Shdr, elf->data + elf->section_table + index * RECORD_SIZE(elf, Shdr),
                WIDEN(sh_name) WIDEN(sh_type) WIDEN(sh_flags) WIDEN(sh_addr) WIDEN(sh_offset)
                    WIDEN(sh_size) WIDEN(sh_link) WIDEN(sh_info))
    return record;
}

static bool lies_in_file(const ElfFile *elf, const Elf64_Shdr *header) {
    return header->sh_type != SHT_NULL && header->sh_type != SHT_NOBITS &&
           range_fits(header->sh_offset, header->sh_size, elf->size);
}

// The empty string if the offset or the table is bad.
static const char *string_at(const ElfFile *elf, size_t table_index, uint64_t offset) {
    if (table_index >= elf->section_count) return "";
    Elf64_Shdr table = section_header(elf, table_index);
    if (!lies_in_file(elf, &table) || offset >= table.sh_size) return "";
    const char *text = (const char *)elf->data + table.sh_offset + offset;
    return memchr(text, '\0', table.sh_size - offset) ? text : "";
}

static bool damaged(Error *error, const char *part) {
    return error_set(error, ERROR_INVALID_IMAGE,
                     "the ELF file is damaged or cut short: %s lies outside it", part);
}

static bool check_sections(ElfFile *elf, Error *error) {
    size_t entry_size = RECORD_SIZE(elf, Shdr);
    if (!range_fits(elf->section_table, entry_size, elf->size))
        return damaged(error, "its section table");
    // Counts too large for the file header are kept in section 0.
    Elf64_Shdr first = section_header(elf, 0);
    if (elf->section_count == 0) elf->section_count = first.sh_size;
    if (elf->names_section == SHN_XINDEX) elf->names_section = first.sh_link;
    if (elf->section_count > (elf->size - elf->section_table) / entry_size)
        return damaged(error, "its section table");

    for (size_t i = 0; i < elf->section_count; i++) {
        Elf64_Shdr header = section_header(elf, i);
        // In a cubin, some of the processor's own section types take no room in the file.
        bool may_be_empty = header.sh_type == SHT_NULL || header.sh_type == SHT_NOBITS ||
                            (elf->machine == EM_CUDA && header.sh_type >= SHT_LOPROC);
        if (!may_be_empty && !lies_in_file(elf, &header)) return damaged(error, "a section");
    }
    return true;
}

bool elf_open(ElfFile *elf, const void *data, size_t size, Error *error) {
    *elf = (ElfFile){data, size};
    if (size < EI_NIDENT || strncmp(data, ELFMAG, SELFMAG) != 0)
        return error_set(error, ERROR_INVALID_IMAGE, "not an ELF file");
    if (elf->data[EI_DATA] != ELFDATA2LSB)
        return error_set(error, ERROR_INVALID_IMAGE, "big-endian ELF files are not supported");
    elf->is_64_bit = elf->data[EI_CLASS] == ELFCLASS64;
    if (size < RECORD_SIZE(elf, Ehdr)) return damaged(error, "its header");

    READ_RECORD(elf, Ehdr, data,
                WIDEN(e_type) WIDEN(e_machine) WIDEN(e_flags) WIDEN(e_shoff) WIDEN(e_shnum)
                    WIDEN(e_shstrndx))
    elf->type = record.e_type;
    elf->machine = record.e_machine;
    elf->abi_version = elf->data[EI_ABIVERSION];
    elf->flags = record.e_flags;
    if (!record.e_shoff) return true;
    elf->section_table = record.e_shoff;
    elf->section_count = record.e_shnum;
    elf->names_section = record.e_shstrndx;
    return check_sections(elf, error);
}

bool elf_section(const ElfFile *elf, size_t index, ElfSection *section) {
    if (index >= elf->section_count) return false;
    Elf64_Shdr header = section_header(elf, index);
    *section = (ElfSection){
        .index = index,
        .name = string_at(elf, elf->names_section, header.sh_name),
        .type = header.sh_type,
        .link = header.sh_link,
        .info = header.sh_info,
        .flags = header.sh_flags,
        .address = header.sh_addr,
        .size = header.sh_size,
        .data = lies_in_file(elf, &header) ? elf->data + header.sh_offset : NULL,
    };
    return true;
}

bool elf_find_section(const ElfFile *elf, const char *name, ElfSection *section) {
    for (size_t i = 1; elf_section(elf, i, section); i++)
        if (strcmp(section->name, name) == 0) return true;
    return false;
}

bool elf_next_symbol(const ElfFile *elf, const ElfSection *table, ElfSymbol *symbol) {
    size_t index = symbol->index + 1;
    if (!table->data || index >= table->size / RECORD_SIZE(elf, Sym)) return false;
    READ_RECORD(elf, Sym, table->data + index * RECORD_SIZE(elf, Sym),
                WIDEN(st_name) WIDEN(st_value) WIDEN(st_size) WIDEN(st_info) WIDEN(st_other)
                    WIDEN(st_shndx))
    *symbol = (ElfSymbol){
        .index = index,
        .name = string_at(elf, table->link, record.st_name),
        .value = record.st_value,
        .size = record.st_size,
        .type = ELF64_ST_TYPE(record.st_info),
        .binding = ELF64_ST_BIND(record.st_info),
        .other = record.st_other,
        .section = record.st_shndx,
    };
    return true;
}

bool elf_find_symbol(const ElfFile *elf, const char *name, ElfSymbol *symbol) {
    ElfSection table;
    for (size_t i = 1; elf_section(elf, i, &table); i++) {
        if (table.type != SHT_SYMTAB && table.type != SHT_DYNSYM) continue;
        for (*symbol = (ElfSymbol){0}; elf_next_symbol(elf, &table, symbol);)
            if (symbol->section && strcmp(symbol->name, name) == 0) return true;
    }
    return false;
}

const char *elf_needed_library(const ElfFile *elf, const char *prefix) {
    ElfSection dynamic;
    if (!elf_find_section(elf, ".dynamic", &dynamic) || !dynamic.data) return NULL;
    for (size_t i = 0; i < dynamic.size / RECORD_SIZE(elf, Dyn); i++) {
        READ_RECORD(elf, Dyn, dynamic.data + i * RECORD_SIZE(elf, Dyn),
                    WIDEN(d_tag) WIDEN(d_un.d_val))
        if (record.d_tag != DT_NEEDED) continue;
        const char *name = string_at(elf, dynamic.link, record.d_un.d_val);
        if (strncmp(name, prefix, strlen(prefix)) == 0) return name;
    }
    return NULL;
}

// Since ABI version 8 the suffix is recorded only in ptxas's command line.
static char suffix_in_tool_note(const ElfFile *elf) {
    static const char option[] = "-arch sm_";
    ElfSection note;
    if (!elf_find_section(elf, ".note.nv.tkinfo", &note) || !note.data) return 0;
    const uint8_t *next = memmem(note.data, note.size, option, strlen(option));
    if (!next) return 0;
    const uint8_t *end = note.data + note.size;
    for (next += strlen(option); next < end; next++)
        if (*next < '0' || *next > '9') return *next == 'a' || *next == 'f' ? (char)*next : 0;
    return 0;
}

bool elf_cubin_entry(FatbinEntry *entry, const void *data, size_t size, Error *error) {
    enum { OLD_ABI_TARGET_A = 0x800 };
    ElfFile elf;
    if (!elf_open(&elf, data, size, error)) return false;
    if (elf.machine != EM_CUDA) return error_set(error, ERROR_INVALID_IMAGE, "not a cubin");
    *entry =
        (FatbinEntry){.kind = FATBIN_CUBIN, .payload = data, .size = size, .unpacked_size = size};
    if (elf.abi_version >= 8)
        entry->target = (ArchTarget){elf.flags >> 8 & 0xFF, suffix_in_tool_note(&elf)};
    else
        entry->target = (ArchTarget){elf.flags & 0xFF, elf.flags & OLD_ABI_TARGET_A ? 'a' : 0};
    return true;
}

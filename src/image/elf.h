// Sections, symbols and fat binaries in ELF files, and the members of archives.
//
// All of it works on views of a file's bytes, allocates nothing, and checks every offset.
#ifndef ANYWARP_IMAGE_ELF_H
#define ANYWARP_IMAGE_ELF_H

#include "image/fatbin.h"

// A 32-bit or 64-bit little-endian ELF file, for the host or a GPU.
typedef struct ElfFile {
    const uint8_t *data;
    size_t size;
    bool is_64_bit;
    unsigned type, machine, abi_version; // ET_*, EM_*
    uint32_t flags;
    size_t section_table, section_count, names_section;
} ElfFile;

typedef struct ElfSection {
    size_t index;
    const char *name;
    uint32_t type, link, info;
    uint64_t flags, address, size;
    const uint8_t *data; // null if it takes no room in the file
} ElfSection;

typedef struct ElfSymbol {
    size_t index;
    const char *name;
    uint64_t value, size;
    unsigned type, binding, other; // STT_*, STB_*, st_other
    unsigned section;              // 0 if undefined
} ElfSymbol;

// Checks the header and that every section lies in the file. `size` may be IMAGE_SIZE_UNKNOWN.
bool elf_open(ElfFile *elf, const void *data, size_t size, Error *error);

// False if there is no such section.
bool elf_section(const ElfFile *elf, size_t index, ElfSection *section);
bool elf_find_section(const ElfFile *elf, const char *name, ElfSection *section);

// Steps through ".symtab" or ".dynsym": for (ElfSymbol s = {0}; elf_next_symbol(&elf, &table, &s);)
bool elf_next_symbol(const ElfFile *elf, const ElfSection *table, ElfSymbol *symbol);
// A defined symbol, from either table.
bool elf_find_symbol(const ElfFile *elf, const char *name, ElfSymbol *symbol);
// Whether a shared library whose soname starts with `prefix` is among those the file needs.
// Returns that soname, or null.
const char *elf_needed_library(const ElfFile *elf, const char *prefix);

// Describes a cubin as an entry, from its header. Keeps the pointer.
bool elf_cubin_entry(FatbinEntry *entry, const void *data, size_t size, Error *error);

// A visitor returns false, with the error set, to stop the walk and make it fail.
typedef struct ArchiveMember {
    char name[256];
    const void *data;
    size_t size;
} ArchiveMember;
typedef bool ArchiveVisitor(void *context, const ArchiveMember *member, Error *error);
bool archive_visit(const void *data, size_t size, ArchiveVisitor *visit, void *context,
                   Error *error);

typedef struct FoundFatbin {
    Fatbin fatbin;
    const char *member; // its name in the archive, valid during the visit; or null
    bool relocatable;   // made with -rdc=true, and still to be linked
} FoundFatbin;
typedef bool FatbinVisitor(void *context, const FoundFatbin *found, Error *error);

// Visits every fat binary in an executable, shared library, object, archive or .fatbin file.
bool image_visit_fatbins(const void *data, size_t size, FatbinVisitor *visit, void *context,
                         Error *error);

// A file mapped read-only.
typedef struct MappedFile {
    const void *data;
    size_t size;
} MappedFile;
bool mapped_file_open(MappedFile *file, const char *path, Error *error);
void mapped_file_close(MappedFile *file);

#endif

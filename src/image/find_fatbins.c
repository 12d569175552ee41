#include "image/elf.h"
#include "image/fatbin_format.h"
#include "image/image.h"

typedef struct Search {
    FatbinVisitor *visit;
    void *context;
    FoundFatbin found;
} Search;

// The linker joins the containers of all objects, with padding between them.
static bool search_bytes(Search *search, const uint8_t *data, size_t size, Error *error) {
    for (size_t offset = 0; offset < size;) {
        if (!has_magic(data + offset, size - offset, FATBIN_MAGIC)) {
            offset++;
            continue;
        }
        if (!fatbin_open(&search->found.fatbin, data + offset, size - offset, error) ||
            !search->visit(search->context, &search->found, error))
            return false;
        offset += search->found.fatbin.size;
    }
    return true;
}

static bool search_elf(Search *search, const void *data, size_t size, Error *error) {
    ElfFile elf;
    if (!elf_open(&elf, data, size, error)) return false;
    ElfSection section;
    for (size_t i = 1; elf_section(&elf, i, &section); i++) {
        search->found.relocatable = strcmp(section.name, "__nv_relfatbin") == 0;
        if (!search->found.relocatable && strcmp(section.name, ".nv_fatbin") != 0) continue;
        if (section.data && !search_bytes(search, section.data, section.size, error)) return false;
    }
    return true;
}

static bool search_member(void *context, const ArchiveMember *member, Error *error) {
    Search *search = context;
    search->found.member = member->name;
    return image_kind(member->data, member->size) != IMAGE_HOST_ELF ||
           search_elf(search, member->data, member->size, error);
}

bool image_visit_fatbins(const void *data, size_t size, FatbinVisitor *visit, void *context,
                         Error *error) {
    Search search = {visit, context};
    switch (image_kind(data, size)) {
    case IMAGE_HOST_ELF: return search_elf(&search, data, size, error);
    case IMAGE_ARCHIVE: return archive_visit(data, size, search_member, &search, error);
    case IMAGE_FATBIN:
        if (!fatbin_open(&search.found.fatbin, data, size, error)) return false;
        return size == IMAGE_SIZE_UNKNOWN ? visit(context, &search.found, error)
                                          : search_bytes(&search, data, size, error);
    default: return true;
    }
}

// The kernels of a cubin and their resources.
//
// NVIDIA does not document the .nv.info sections. What is read here was found by comparing them
// with the output of `ptxas -v`.
#include <elf.h>

#include "base/map.h"
#include "cc/text.h"
#include "inspect/inventory.h"

enum { SYMBOL_IS_KERNEL = 0x10, FORMAT_WITH_PAYLOAD = 4 };

enum {
    ATTRIBUTE_MAX_THREADS = 0x05,
    ATTRIBUTE_STACK_SIZE = 0x12,
    ATTRIBUTE_PARAMETER_BYTES = 0x19,
    ATTRIBUTE_REGISTERS = 0x2F,
    ATTRIBUTE_CUDA_VERSION = 0x37,
};

// Four bytes, and then `value` more if the format has a payload.
typedef struct Record {
    uint8_t format, attribute;
    uint16_t value;
    uint32_t words[3];
} Record;

static bool next_record(const ElfSection *section, size_t *offset, Record *record) {
    *record = (Record){0};
    if (!section->data || *offset + 4 > section->size) return false;
    memcpy(record, section->data + *offset, 4);
    size_t payload = record->format == FORMAT_WITH_PAYLOAD ? record->value : 0;
    if (*offset + 4 + payload > section->size) return false;
    memcpy(record->words, section->data + *offset + 4,
           payload < sizeof record->words ? payload : sizeof record->words);
    *offset += 4 + payload;
    return true;
}

// A kernel's own section describes it; the common one names it by its symbol's index.
static void read_attributes(Image *image, const ElfSection *section, Kernel *own,
                            const Map *by_index) {
    Record record;
    for (size_t offset = 0; next_record(section, &offset, &record);) {
        if (record.attribute == ATTRIBUTE_CUDA_VERSION && record.words[0] < 1000)
            image->cuda = record.words[0] / 10 * 1000 + record.words[0] % 10 * 10;
        Kernel *kernel = own ? own : map_get(by_index, &record.words[0], sizeof(uint32_t));
        if (!kernel) continue;
        if (record.attribute == ATTRIBUTE_REGISTERS) kernel->registers = record.words[1];
        if (record.attribute == ATTRIBUTE_PARAMETER_BYTES) kernel->parameter_bytes = record.value;
        if (record.attribute == ATTRIBUTE_STACK_SIZE) // all ones for recursive code
            kernel->local_bytes = (int32_t)record.words[1];
        if (record.attribute == ATTRIBUTE_MAX_THREADS)
            kernel->max_threads = record.words[0] * record.words[1] * record.words[2];
    }
}

static Kernel *kernel_of(const Map *by_name, const ElfSection *section, const char *prefix) {
    if (!starts_with(section->name, prefix)) return NULL;
    const char *name = section->name + strlen(prefix);
    return map_get(by_name, name, strlen(name));
}

static void list_kernels(Arena *arena, Image *image, const ElfFile *elf, Map *by_name,
                         Map *by_index) {
    ElfSection table, code;
    if (!elf_find_section(elf, ".symtab", &table)) return;
    VEC(uint32_t) indices = {0};
    for (ElfSymbol symbol = {0}; elf_next_symbol(elf, &table, &symbol);) {
        if (symbol.type != STT_FUNC || !(symbol.other & SYMBOL_IS_KERNEL) || !symbol.section)
            continue;
        Kernel kernel = {arena_string(arena, symbol.name, strlen(symbol.name)), UNKNOWN, UNKNOWN,
                         .lowest_architecture = image->entry.target.number};
        // Older cubins have the count only here.
        if (elf_section(elf, symbol.section, &code) && code.info >> 24)
            kernel.registers = code.info >> 24;
        vec_push(arena, &image->kernels, kernel);
        vec_push(arena, &indices, (uint32_t)symbol.index);
    }
    vec_each (index, &indices) {
        Kernel *kernel = &image->kernels.at[index_index];
        *map_slot(arena, by_name, kernel->name, strlen(kernel->name)) = kernel;
        *map_slot(arena, by_index, &index, sizeof index) = kernel;
    }
}

void cubin_read(Arena *arena, Image *image, const void *bytes, size_t size) {
    ElfFile elf;
    Error error;
    if (!elf_open(&elf, bytes, size, &error)) {
        image->problem = arena_format(arena, "%s", error.message);
        return;
    }
    Map by_name = {0}, by_index = {0};
    list_kernels(arena, image, &elf, &by_name, &by_index);

    // From sm_90, a kernel's section counts the shared memory that the system reserves.
    ElfSection section;
    const Arch *arch = arch_find(image->entry.target.number);
    bool counts_reserved = arch && arch->number >= 90 && elf.type == ET_EXEC;
    int64_t reserved = counts_reserved ? arch->limits.shared_reserved : 0;

    image->is_empty = elf.section_count > 0;
    for (size_t i = 1; elf_section(&elf, i, &section); i++) {
        Kernel *kernel;
        if (starts_with(section.name, ".text")) image->is_empty = false;
        if ((kernel = kernel_of(&by_name, &section, ".nv.shared.")))
            kernel->shared_bytes =
                (int64_t)section.size - ((int64_t)section.size >= reserved) * reserved;
        if ((kernel = kernel_of(&by_name, &section, ".nv.info.")) ||
            !strcmp(section.name, ".nv.info"))
            read_attributes(image, &section, kernel, &by_index);
    }
}

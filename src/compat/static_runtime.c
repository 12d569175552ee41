#include "compat/static_runtime.h"

#include <elf.h>
#include <string.h>

bool is_runtime_function(const ElfSymbol *symbol) {
    if (symbol->type != STT_FUNC || !symbol->section) return false;
    const char *name = symbol->name + (strncmp(symbol->name, "__", 2) == 0 ? 2 : 0);
    return strncmp(name, "cuda", 4) == 0 && name[4] >= 'A' && name[4] <= 'Z';
}

// Each release has a function that those before it lack.
StaticRuntime static_runtime_in(const ElfFile *elf) {
    ElfSection table;
    if (!elf_find_section(elf, ".symtab", &table)) return STATIC_RUNTIME_NOT_SEEN;
    bool any = false, has_12 = false, has_13 = false;
    for (ElfSymbol symbol = {0}; elf_next_symbol(elf, &table, &symbol);) {
        if (symbol.section && strcmp(symbol.name, "__anywarpBestBlockSize") == 0)
            return STATIC_RUNTIME_OURS;
        if (!is_runtime_function(&symbol)) continue;
        any |= strcmp(symbol.name, "cudaGetExportTable") == 0;
        has_12 |= strcmp(symbol.name, "cudaGetDeviceProperties_v2") == 0;
        has_13 |= strcmp(symbol.name, "cudaMemGetDefaultMemPool") == 0;
    }
    if (!any) return STATIC_RUNTIME_NOT_SEEN;
    return has_13 ? STATIC_RUNTIME_13 : has_12 ? STATIC_RUNTIME_12 : STATIC_RUNTIME_BEFORE_12;
}

// It names its errors, and its shared memory files.
bool static_runtime_traces(const ElfFile *elf) {
    static const char file[] = "/cudart.shm.", status[] = "cudaErrorCudartUnloading";
    ElfSection data;
    return elf_find_section(elf, ".rodata", &data) && data.data &&
           memmem(data.data, data.size, file, strlen(file)) &&
           memmem(data.data, data.size, status, strlen(status));
}

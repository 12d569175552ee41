// libanywarp-redirect.so, which `anywarp run` preloads. NVIDIA's static runtime talks to the driver
// through private tables, so it cannot work with ours. This overwrites the start of each of its
// public functions, in memory, with a jump to our runtime's.
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/arena.h"
#include "compat/static_runtime.h"

enum { JUMP_SIZE = 16 };

static void write_jump(uint8_t *code, const void *target) {
#if defined(__x86_64__)
    const uint8_t through_next_word[8] = {0xff, 0x25, 2, 0, 0, 0, 0xcc, 0xcc}; // jmp *2(%rip)
#elif defined(__aarch64__)
    const uint32_t through_next_word[2] = {0x58000050, 0xd61f0200}; // ldr x16, .+8; br x16
#endif
    memcpy(code, through_next_word, sizeof through_next_word);
    memcpy(code + sizeof through_next_word, (const void *)&target, sizeof target);
    __builtin___clear_cache((char *)code, (char *)code + JUMP_SIZE);
}

// A short function may have padding after it.
static bool has_room(const ElfFile *elf, const ElfSection *table, const ElfSection *text,
                     const ElfSymbol *function) {
    if (function->size >= JUMP_SIZE) return true;
    uint64_t end = function->value + JUMP_SIZE;
    for (ElfSymbol other = {0}; elf_next_symbol(elf, table, &other);)
        if (other.section == text->index && other.value > function->value && other.value < end)
            return false;
    return end <= text->address + text->size;
}

typedef struct Jump {
    uint8_t *from;
    const void *to;
    ElfSymbol function;
} Jump;

static bool is_global_or_hidden(const ElfSymbol *symbol) {
    return symbol->binding != STB_LOCAL || ELF64_ST_VISIBILITY(symbol->other) != STV_DEFAULT;
}

// A program may have static functions with the API's names: CUDA 12's headers have such a wrapper
// of cudaLaunchKernel. Linkers list those before the runtime's, or else leave the runtime's marked.
static size_t add_jump(Jump *jumps, size_t count, Jump jump) {
    for (Jump *old = jumps; old < jumps + count; old++) {
        if (old->to != jump.to || strcmp(old->function.name, jump.function.name) != 0) continue;
        if (!is_global_or_hidden(&old->function)) *old = jump;
        return count;
    }
    jumps[count] = jump;
    return count + 1;
}

// The code cannot run while it is writable, so nothing here may call into the module, which might
// have its own malloc.
static bool write_jumps(const Jump *jumps, size_t count, uintptr_t code, size_t code_size,
                        Error *error) {
    uintptr_t page = sysconf(_SC_PAGESIZE), start = code / page * page;
    size_t size = align_up(code + code_size, page) - start;
    bool writable = !mprotect((void *)start, size, PROT_READ | PROT_WRITE);
    for (size_t i = 0; writable && i < count; i++) write_jump(jumps[i].from, jumps[i].to);
    if (writable && !mprotect((void *)start, size, PROT_READ | PROT_EXEC)) return true;
    return error_set(error, ERROR_OPERATING_SYSTEM, "its code cannot be changed: %s",
                     strerror(errno));
}

// Not inlined, so that only modules with a runtime pay for its large frame.
__attribute__((noinline)) static bool redirect(const ElfFile *elf, uintptr_t base, void *runtime,
                                               Error *error) {
    ElfSection table, text;
    if (!elf_find_section(elf, ".symtab", &table) || !elf_find_section(elf, ".text", &text))
        return error_set(error, ERROR_INVALID_IMAGE, "it has no .text section");
    enum { MOST_JUMPS = 1024 }; // twice what the runtime exports
    Jump jumps[MOST_JUMPS];
    size_t count = 0;
    for (ElfSymbol symbol = {0}; count < MOST_JUMPS && elf_next_symbol(elf, &table, &symbol);) {
        if (!is_runtime_function(&symbol) || symbol.section != text.index) continue;
        const void *ours = dlsym(runtime, symbol.name);
        if (dlerror()) continue; // the program's own, or private to NVIDIA's runtime
        count = add_jump(jumps, count, (Jump){(uint8_t *)(base + symbol.value), ours, symbol});
    }
    for (const Jump *jump = jumps; jump < jumps + count; jump++)
        if (!has_room(elf, &table, &text, &jump->function))
            return error_set(error, ERROR_NOT_SUPPORTED, "there is no room for a jump in %s",
                             jump->function.name);
    return write_jumps(jumps, count, base + text.address, text.size, error);
}

// The stand-in for that release lies beside this library.
static void *open_runtime(StaticRuntime release, Error *error) {
    Dl_info self;
    char path[4096];
    const char *slash = dladdr((void *)open_runtime, &self) ? strrchr(self.dli_fname, '/') : NULL;
    snprintf(path, sizeof path, "%.*slibcudart.so.%d",
             slash ? (int)(slash + 1 - self.dli_fname) : 0, slash ? self.dli_fname : "",
             release == STATIC_RUNTIME_12 ? 12 : 13);
    void *runtime = dlopen(path, RTLD_LAZY);
    if (!runtime) error_set(error, ERROR_FILE_NOT_FOUND, "%s", dlerror());
    return runtime;
}

static void redirect_module(const struct link_map *module) {
    bool is_program = !*module->l_name;
    MappedFile file;
    ElfFile elf;
    Error error;
    if (!mapped_file_open(&file, is_program ? "/proc/self/exe" : module->l_name, &error)) return;
    StaticRuntime release = elf_open(&elf, file.data, file.size, &error) ? static_runtime_in(&elf)
                                                                         : STATIC_RUNTIME_NOT_SEEN;
    if (release == STATIC_RUNTIME_12 || release == STATIC_RUNTIME_13) {
        void *runtime = open_runtime(release, &error);
        if (!runtime || !redirect(&elf, module->l_addr, runtime, &error))
            tell_user("cannot take over the static CUDA runtime in %s: %s. Link it with `nvcc "
                      "-cudart shared`.",
                      is_program ? program_invocation_name : module->l_name, error.message);
    }
    mapped_file_close(&file);
}

// Kernels are registered by constructors, and those of shared libraries run before ours. But every
// module's _init calls this profiling hook, if it exists, ahead of that module's constructors.
__attribute__((visibility("default"))) void __gmon_start__(void) {
    Dl_info unused;
    struct link_map *module;
    int saved = errno;
    if (dladdr1(__builtin_return_address(0), &unused, (void **)&module, RTLD_DL_LINKMAP) &&
        *module->l_name)
        redirect_module(module);
    errno = saved;
}

// The program may have a hook of its own, and its constructors do run after ours.
__attribute__((constructor)) static void redirect_program(void) {
    int saved = errno;
    redirect_module(_r_debug.r_map);
    errno = saved;
}
